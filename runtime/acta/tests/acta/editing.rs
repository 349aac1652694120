//! `format`, and what editors ask.

use acta::assist::{Colour, Draft, Endpoint, Offsets};
use acta::{Arity, Fix, Kind, Param, Span, Type, Vocabulary, Word, format};
use proptest::prelude::*;

use crate::cases::{scripts, trace};

fn draft(marked: &str) -> (Draft, usize) {
    let posture = Param {
        domain: Some("Poses".into()),
        ..Param::new("posture", Type::Text, Arity::One)
    };
    let words = vec![
        Word {
            params: vec![posture],
            help: "Shows it.".into(),
            ..Word::new("Show", Kind::Command, Type::Any)
        },
        Word {
            ends: true,
            ..Word::new("End", Kind::Command, Type::Any)
        },
        Word::new("Here", Kind::Value, Type::Truth),
    ];
    let vocabulary =
        Vocabulary::new(words).with_choices("Poses", [("bow".into(), "I bow.".into())]);
    (
        Draft::new(marked.replacen('^', "", 1), vocabulary),
        marked.find('^').unwrap_or(0),
    )
}

fn offered(marked: &str) -> Vec<String> {
    let (draft, at) = draft(marked);
    draft
        .complete(at)
        .items
        .into_iter()
        .map(|item| item.label)
        .collect()
}

fn renamed(marked: &str, name: &str) -> Result<String, String> {
    let (draft, at) = draft(marked);
    Ok(Fix {
        edits: draft.rename(at, name)?,
    }
    .apply(draft.source()))
}

#[test]
fn a_script_is_laid_out_with_its_comments_and_its_short_blocks() {
    let untidy = "VAR n=-1 ;   // counts\n\n\n\nstate “A”\n{\n\n Say( - n,1-2 ) ;Say(!n);\n/* why */\nWHEN(n>0&&\nn<3){n+=1;}with:Name=\"x\",Priority=-1\n\
                  when(true){if(n){\nGo();}\nelse{ }\n\n} }state\"B\"{Go(); // last\n}";
    let tidy = "var n = -1;   // counts\n\nState \"A\" {\n    Say(-n, 1 - 2);\n    Say(!n);\n    /* why */\n    when (n > 0 &&\n        n < 3) { n += 1; } \
                with: Name = \"x\", Priority = -1\n    when (true) {\n        if (n) {\n            Go();\n        } else {}\n    }\n}\n\n\
                State \"B\" {\n    Go(); // last\n}\n";
    assert_eq!(format(untidy).unwrap(), tidy);
    assert!(
        format(&format!("when (a) {{ {} }}", "Go(); ".repeat(30)))
            .unwrap()
            .lines()
            .count()
            == 32
    );
    assert!(format("when (a = 1) { Go() }").unwrap_err().len() == 2);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: prop::test_runner::RngSeed::Fixed(8), failure_persistence: None, ..Default::default() })]

    #[test]
    fn however_a_case_is_spaced_and_commented_its_layout_is_settled_and_plays_alike(gaps in prop::collection::vec(0usize..14, 97)) {
        let fillers = ["\n", "\n\n\n", "\t", " // note\n", "\n// note\n", " /* note */ ", "\n/* two\n  notes */"];
        for (path, bytes) in scripts() {
            let source = acta::text::decode("case", &bytes).unwrap();
            let tokens = acta::syntax::parse(&source).tokens;
            let inputs = crate::cases::inputs(&path);
            let spaced = tokens.iter().zip(gaps.iter().cycle()).map(|(token, gap)| {
                let is_last_on_line = token.kind == acta::syntax::TokenKind::Comment;
                let filler = match fillers.get(*gap) {
                    Some(filler) if !is_last_on_line => *filler,
                    _ => "",
                };
                token.span.of(&source).to_owned() + filler
            });
            let spaced: String = spaced.collect();
            let Ok(tidy) = format(&spaced) else {
                prop_assert!(trace("case", &spaced, &inputs).1.failed, "{spaced}");
                continue;
            };
            prop_assert_eq!(&format(&tidy).unwrap(), &tidy);
            prop_assert_eq!(tidy.matches("note").count(), spaced.matches("note").count());
            prop_assert_eq!(trace("case", &tidy, &inputs).0, trace("case", &spaced, &inputs).0);
        }
    }

    #[test]
    fn no_place_in_any_text_upsets_an_editors_question(text in "(State|when|var|NextState|Show|é|😀|\"|=|\\(|\\)|\\{|\\}|;|,| |\r\n|//){0,30}") {
        let (draft, _) = draft(&text);
        let offsets = Offsets::new(&text);
        draft.diagram();
        for units in 0..text.encode_utf16().count() + 2 {
            let at = offsets.byte(units);
            prop_assert_eq!(offsets.units(at), text[..at].encode_utf16().count());
            let (line, column) = offsets.line_and_column(at);
            prop_assert_eq!(offsets.byte_at(line, column), at);
            let _ = (draft.complete(at), draft.help(at), draft.rename(at, "x"), draft.colours(Span::new(at, at)));
        }
    }
}

#[test]
fn completion_offers_what_fits_the_place() {
    assert_eq!(offered("St^"), ["State", "var", "when"]);
    assert_eq!(offered("State \"A\" { Show(\"b^\"); }"), ["\"bow\""]);
    assert_eq!(
        offered("State \"A\" { NextState = \"^\n} State \"B\" {}"),
        ["\"A\"", "\"B\""]
    );
    assert_eq!(
        offered("when (Here) { When_SetActive(true, \"^\"); } with: Name = \"r\""),
        ["\"r\""]
    );
    let statements = offered("var n = 0; State \"A\" { Sh^ }");
    let values = offered("var n = 0; when (!^");
    let has = |all: &[String]| {
        ["Show", "NextState", "n", "Here", "Time"].map(|it| all.contains(&it.into()))
    };
    assert_eq!(
        [has(&statements), has(&values)],
        [
            [true, true, true, false, false],
            [false, false, true, true, true]
        ]
    );
    assert!(offered("// Sh^").is_empty() && offered("State \"A\" { Say(\"Sh^\"); }").is_empty());
}

#[test]
fn renaming_reaches_every_use_and_no_other_text() {
    let script = r#"var to = "a"; State "A^" { Say("A"); NextState = ("a"); when (CurrentState != "A") { NextState = to; } }"#;
    let wanted = r#"var to = "B\""; State "B\"" { Say("A"); NextState = ("B\""); when (CurrentState != "B\"") { NextState = to; } }"#;
    assert_eq!(renamed(script, "B\"").unwrap(), wanted);
    let script = "var n = 0; var m = 0; when (N^ > 1) { n += Max(n); Say(\"n\"); } // n";
    assert_eq!(
        renamed(script, "é").unwrap(),
        "var é = 0; var m = 0; when (é > 1) { é += Max(é); Say(\"n\"); } // n"
    );
    assert!(
        ["m", "Here", "time", "when", "two words", " "]
            .iter()
            .all(|name| renamed(script, name).is_err())
    );
    assert!(renamed("when (He^re) {}", "x").is_err());
}

#[test]
fn help_colours_and_pairs_know_what_each_thing_is() {
    let help = |marked| {
        let (draft, at) = draft(marked);
        draft.help(at).map(|help| help.text)
    };
    assert_eq!(
        help("State \"A\" { sh^ow(\"bow\"); }").unwrap(),
        "Shows it."
    );
    assert_eq!(help("State \"A\" { Show(\"b^ow\"); }").unwrap(), "I bow.");
    assert_eq!(
        help("\nvar n = 0; when (n^) {}").unwrap(),
        "Your own variable, on line 2."
    );
    let (draft, _) = draft("State \"A\" { Show(\":)\"); } // }");
    let colours: Vec<_> = draft
        .colours(Span::new(0, 99))
        .into_iter()
        .map(|it| it.1)
        .collect();
    assert_eq!(
        colours,
        [
            Colour::Keyword,
            Colour::State,
            Colour::Command,
            Colour::Text,
            Colour::Comment
        ]
    );
    assert_eq!(draft.pairs(), [Span::new(16, 22), Span::new(10, 25)]);
}

#[test]
fn the_diagram_has_every_way_on_with_its_conditions() {
    let (draft, _) = draft(
        r#"when (!Here) { NextState = "b"; } State "A" { when (Here) { if (Time > 1) { End(); } else { NextState = CurrentState; } } }
           State "B" { NextState = PreviousState; Oops }"#,
    );
    let ways: Vec<_> = draft
        .diagram()
        .transitions
        .into_iter()
        .map(|it| (it.from, it.to, it.conditions.join(", ")))
        .collect();
    let a = Endpoint::State(0);
    let b = Endpoint::State(1);
    let wanted = [
        (Endpoint::Anywhere, b, "!Here"),
        (a, Endpoint::End, "Here, Time > 1"),
        (a, a, "Here, else"),
        (b, Endpoint::Back, ""),
    ];
    assert_eq!(
        ways,
        wanted.map(|(from, to, when)| (from, to, when.to_owned()))
    );
}
