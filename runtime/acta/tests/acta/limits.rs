//! Each limit lets the largest script through, and refuses the next by name.

use acta::{
    MAX_DIAGNOSTICS, MAX_HISTORY, MAX_NESTING, MAX_SCRIPT_BYTES, MAX_TEXT_BYTES, text::decode,
};

use crate::game::{Play, STEP, check};

fn nested(depth: usize) -> [String; 4] {
    let around =
        |open: &str, inside: &str, close: &str| open.repeat(depth) + inside + &close.repeat(depth);
    [
        format!("var a = {};", around("(", "1", ")")),
        format!("var a = {};", around("!", "1", "")),
        format!("var a = {};", around("-", "1", "")),
        format!(
            "when (true) {{ {} }}",
            around("if (true) { ", "Log(1);", " }")
        ),
    ]
}

fn text_of(bytes: usize) -> String {
    format!("var a = \"{}\";", "x".repeat(bytes))
}

#[test]
fn scripts_at_each_limit_play() {
    let largest = " ".repeat(MAX_SCRIPT_BYTES);
    for source in nested(MAX_NESTING)
        .into_iter()
        .chain([text_of(MAX_TEXT_BYTES), largest])
    {
        Play::new(&decode("game.acta", source.as_bytes()).unwrap()).step();
    }
}

#[test]
fn scripts_past_a_limit_get_one_message_that_names_it() {
    let too_large = " ".repeat(MAX_SCRIPT_BYTES + 1);
    let mut shown = decode("game.acta", too_large.as_bytes())
        .unwrap_err()
        .to_string()
        + "\n\n";
    for source in nested(MAX_NESTING + 1)
        .into_iter()
        .chain([text_of(MAX_TEXT_BYTES + 1), too_large])
    {
        let compiled = check(&source);
        assert!(
            compiled.script.is_none() && compiled.diagnostics.len() == 1,
            "{:?}",
            compiled.diagnostics
        );
        shown += &compiled.render("game.acta", &source);
    }
    insta::assert_snapshot!(shown);
}

#[test]
fn nesting_far_past_the_limit_does_not_overflow_the_stack() {
    for source in nested(50_000) {
        assert_eq!(check(&source).diagnostics.len(), 1);
    }
    for piece in [
        "{",
        "(",
        "when (true) {",
        "State \"A\" {",
        "else {",
        "if (a) ",
        "Log(",
        "a(b) c(d) {",
    ] {
        assert!(check(&piece.repeat(50_000)).script.is_none(), "{piece}");
    }
}

#[test]
fn long_chains_are_not_nesting() {
    let sum = format!("when (true) {{ Log(0{}); }}", " + 1".repeat(50_000));
    assert_eq!(Play::new(&sum).step(), "50000");
    let choice = format!(
        "when (true) {{ {} {{ Log(1); }} }}",
        "if (Present) { } else ".repeat(20_000)
    );
    assert_eq!(Play::new(&choice).step(), "1");
}

#[test]
fn a_text_that_keeps_growing_stops_at_the_limit() {
    let error = Play::new("var a = \"x\"; when (a != \"\") { a += a; }")
        .try_step(STEP, None)
        .unwrap_err();
    assert!(error.message.contains("64 KiB"), "{error}");
}

#[test]
fn a_step_may_fire_a_thousand_times_and_no_more() {
    let count_to =
        |n| Play::new(&format!("var n = 0; when (n < {n}) {{ n += 1; }}")).try_step(STEP, None);
    assert!(count_to(1000).is_ok());
    assert!(count_to(1001).is_err());
}

#[test]
fn only_the_latest_states_are_remembered() {
    let mut play = Play::new(
        r#"when (Heard == "back") { Log(PreviousState != null); NextState = PreviousState; }
           State "A" { when (Heard == "on") { NextState = "B"; } }
           State "B" { when (Heard == "on") { NextState = "A"; } }"#,
    );
    for _ in 0..100 {
        play.hear("on");
    }
    assert_eq!(
        (0..100).filter(|_| play.hear("back") == "true").count(),
        MAX_HISTORY
    );
}

#[test]
fn a_flood_of_errors_is_cut_short_and_counted() {
    let source: String = (0..MAX_DIAGNOSTICS + 7)
        .map(|n| format!("var a{n} = {n}\n"))
        .collect();
    let problems = check(&source).diagnostics;
    assert_eq!(problems.len(), MAX_DIAGNOSTICS + 1);
    assert!(problems[MAX_DIAGNOSTICS].message.contains("7 of them"));
}
