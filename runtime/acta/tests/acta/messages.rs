//! What an author is told. Each snapshot shows scripts beside their messages.

use acta::Severity;
use insta::assert_snapshot;

use crate::{
    cases,
    game::{Play, STEP, TOUR, check},
};

fn beside(source: &str, messages: &str) -> String {
    format!(
        "{}\n{source}\n\n{}\n\n",
        "=".repeat(80),
        messages.trim_end()
    )
}

/// Each source has one slip, which must make one message. Its fix, if it has one, must leave none.
fn one_each(severity: Severity, sources: &[&str]) -> String {
    let show = |source: &&str| {
        let compiled = check(source);
        let shown = beside(source, &compiled.render("game.acta", source));
        let [problem] = &compiled.diagnostics[..] else {
            panic!("not one message:\n{shown}")
        };
        assert_eq!(
            (problem.severity, compiled.script.is_some()),
            (severity, !problem.is_error()),
            "{shown}"
        );
        if let Some(fix) = &problem.fix {
            assert_eq!(check(&fix.apply(source)).diagnostics, [], "{shown}");
        }
        shown
    };
    sources.iter().map(show).collect()
}

#[test]
fn sound_scripts_get_no_message() {
    let sources = [
        TOUR,
        "var seen = false; when (Present && !seen) { seen = true; }",
        "var best = 0; when (Distance > best) { best = Distance; }",
        "var n = 0; when (IsDoing(\"squat\")) { if (n < 5) { n += 1; } }",
        "var a = null; when (Heard) { a = Heard; } when (Present) { a = 1; Log(a == 1); }",
        "when (true) { Log(1,2); }",
        r#"State "A" { when (Present) { NextState = "B"; } } State "B" { when (!Present) { NextState = "A"; } }"#,
    ];
    for source in sources {
        assert_eq!(check(source).render("game.acta", source), "");
    }
}

#[test]
fn slips_of_punctuation() {
    assert_snapshot!(one_each(
        Severity::Error,
        &[
            "when (Present) {\n    Say(\"Hello\")\n    Say(\"again\");\n}",
            "when (Present) { Say(\"Hello\"; }",
            "when (Present { Say(\"Hello\"); }",
            "when Present { Say(\"Hello\"); }",
            "when (Present) Say(\"Hello\");",
            "when (Present) Say(\"Hello\"); }",
            "when (Present); { Say(\"Hello\"); }",
            "when (Present) && (Distance < 2) { Finish(); }",
            "State \"A\" {\n    when (Present) {\n        Finish();\n    when (Time == 5) { Finish(); }\n}",
            "State \"A\" {\n    when (Present) { Finish(); }}\n    when (Time == 5) { Finish(); }\n}",
            "when (Heard == \"yes) { Say(\"Good\"); }",
            "when (Present) { Say(“Hello\"); }",
            "when (Present) { Say('Hello'); }",
            "when (Present) { Say(Hello there); }",
            "/* to do\nwhen (Present) { Finish(); }",
            "# my game",
            "when (Present) { Finish; }",
            "var price = 5€;",
        ]
    ));
}

#[test]
fn habits_from_other_languages() {
    assert_snapshot!(one_each(
        Severity::Error,
        &[
            "when (Heard = \"yes\") { Finish(); }",
            "var n = 0; when (Present) { n == 1; }",
            "when (Time == 2,5) { Finish(); }",
            "when (Present) { Wait(2,5); }",
            "when (Present and Distance < 2) { Finish(); }",
            "when (not Present) { Finish(); }",
            "when (Distance => 2) { Finish(); }",
            "var n = 0; when (Present) { n++; }",
            "when (Present) { Finish(); } else { Say(\"Come back\"); }",
        ]
    ));
}

#[test]
fn things_out_of_place() {
    assert_snapshot!(one_each(
        Severity::Error,
        &[
            "Say(\"Hello\");",
            "State \"A\" { var n = 0; }",
            "when (Present) { when (Time == 1) { Finish(); } }",
            "State Welcome { }",
            "wehn (Present) { Finish(); }",
            "when (Present) { } with: Priorty=1",
            "when (Present) { } with: Reevaluation=Once",
            "when (Present) { } with: Priority=1, Priority=2",
        ]
    ));
}

#[test]
fn names_that_are_unknown_or_taken() {
    assert_snapshot!(one_each(
        Severity::Error,
        &[
            "when (Presnet) { Finish(); }\nwhen (!Presnet) { Say(\"Bye\"); }",
            "when (Present) { Sya(\"Hello\"); }",
            "when (Present) { stars = 1; }",
            "State \"A\" { when (Present) { NextState = \"Levle2\"; } }\nState \"Level2\" { Finish(); }",
            "State \"Level1\" { when (Present) { NextState = \"Level2\"; } }",
            "State \"A\" { when (Present) { NextState = End; } }\nState \"End\" { Finish(); }",
            "when (Present) { When_SetActive(false, \"hnit\"); } with: Name=\"hint\"",
            "State \"End\" { Finish(); }\nState \"END\" { Finish(); }",
            "when (Present) { } with: Name=\"a\"\nwhen (Heard) { } with: Name=\"A\"",
            "var n = 0;\nvar N = 1;",
            "var distance = 0;",
            "var a = b;\nvar b = 1;",
        ]
    ));
}

#[test]
fn words_used_in_the_wrong_way() {
    assert_snapshot!(one_each(
        Severity::Error,
        &[
            "when (Present) { Say(); }",
            "when (Present) { Say(\"a\", \"b\"); }",
            "when (IsDoing) { Finish(); }",
            "when (Present) { Wait(\"two\"); }",
            "var score = 0; when (Present) { Say(score); }",
            "when (Heard == 3) { Finish(); }",
            "when (Heard) { Present = false; }",
            "when (Heard) { Time = 0; }",
            "when (Heard(\"yes\")) { Finish(); }",
            "when (Finish()) { }",
            "when (Present) { Praise(); }",
            "when (Present) { NextState = 2; }",
            "when (Present) { When_SetReevaluation(\"Once\", \"r\"); } with: Name=\"r\"",
        ]
    ));
}

#[test]
fn warnings_about_states() {
    assert_snapshot!(one_each(
        Severity::Warning,
        &[
            "State \"A\" { Finish(); }\nState \"Bonus\" { Finish(); }",
            "State \"A\" { when (Present) { NextState = \"B\"; } }\nState \"B\" { Say(\"Hello\"); }",
            "State \"A\" { NextState = \"B\"; }\nState \"B\" { when (true) { NextState = \"A\"; } }",
            "State \"A\" { when (Present) { NextState = \"B\"; } }\nState \"B\" { when (Present) { NextState = \"A\"; } }",
            "when (CurrentState == \"Paly\") { Finish(); }\nState \"Play\" { }",
        ]
    ));
}

#[test]
fn warnings_about_rules() {
    assert_snapshot!(one_each(
        Severity::Warning,
        &[
            "when (Heard == \"yes\" && Heard == \"no\") { Finish(); }",
            "when (Distance > 3 && Distance < 2) { Finish(); }",
            "when (Present) { Finish(); } with: Active=false",
            "var done = false;\nwhen (done) { Finish(); }",
            "State \"A\" {\n    when (Time == 5) { NextState = \"A\"; }\n    when (Time == 8) { Finish(); }\n}",
            "var jumps = 0;\nwhen (IsDoing(\"squat\") && jumps < 10) { jumps += 1; }",
            "when (Heard == \"yes\" || \"ok\") { Finish(); }",
            "when (IsDoing(\"arm-up\")) { Finish(); }",
            "when (Posture == \"cartwheel\") { Finish(); }",
            "when (Present == \"true\") { Finish(); }",
            "when (1 < Distance < 2) { Finish(); }",
            "when (Present) { Say(\"C:\\sounds\"); }",
        ]
    ));
}

#[test]
fn all_of_a_files_problems_come_at_once_in_order() {
    let source = "var n = 0\nState \"A\" {\n    Sya(\"Hi\");\n    when (n = 1) { NextState = \"Nowhere\"; }\n    Wait(\"2\");\n}";
    let compiled = check(source);
    let lines: Vec<_> = compiled
        .diagnostics
        .iter()
        .map(|problem| problem.span.position(source).line)
        .collect();
    assert_eq!(lines, [1, 3, 4, 4, 5]);
}

#[test]
fn errors_in_play() {
    let sources = [
        "var n = 0;\nwhen (true) { Log(6 / n); }",
        "when (true) { Log(Distance + 1); }",
        "var a = null;\nwhen (true) { a = 1; Say(a); }",
        "when (true) { Fail(); }",
        "var n = 0;\nwhen (n >= 0) { n += 1; } with: Name=\"count\"",
        "State \"A\" { NextState = \"B\"; }\nState \"B\" { NextState = \"A\"; }",
    ];
    let show = |source| {
        beside(
            source,
            &Play::new(source)
                .try_step(STEP, None)
                .unwrap_err()
                .render("game.acta", source),
        )
    };
    assert_snapshot!(sources.map(show).concat());
}

#[test]
fn mistakes_in_a_traces_inputs() {
    let files = [
        "0 Go = true",
        "Go = true\n1 end",
        "0.25 Go ! 1\n1 end",
        "0,5 Go ! 1\n1 end",
        "0 Go = yes\n1 end",
        "0 Time = 1\n1 end",
        "99999 end",
    ];
    let show = |inputs| {
        let (lines, outcome) = cases::trace("game.acta", "when (Go) { Went(); }", inputs);
        assert!(outcome.failed && lines.is_empty());
        beside(inputs, &outcome.problems)
    };
    assert_snapshot!(files.map(show).concat());
}
