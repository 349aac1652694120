//! A script's own names win over words that were added after it was written.

use acta::assist::{Colour, CompletionKind, Draft};
use acta::{Fix, Kind, Span, Type, Vocabulary, Word, compile, compile_expression};

use crate::game::{Play, check, vocabulary};

const SCRIPT: &str = r#"var stars = "a";
var next = STARS + 1;
State "A" { Stars = "b"; stars += next; if (stars == "x") { Log(0); } Log(stars); Finish(); }"#;

/// The game's words, and then `word`.
fn vocabulary_with(word: Word) -> Vocabulary {
    let released = vocabulary();
    let names = released.words().iter().map(|word| word.name.as_str());
    Vocabulary::new([released.words(), &[word]].concat())
        .with_reserved(names)
        .with_choices("colour", [("gold".into(), String::new())])
}

/// A later word of every kind, each called `Stars`.
fn later_words() -> Vec<Word> {
    let mut words = Vec::new();
    for kind in [Kind::Value, Kind::Event, Kind::Function, Kind::Command] {
        words.push(Word::new("Stars", kind, Type::Text));
    }
    words.push(Word {
        can_be_set: true,
        domain: Some("colour".into()),
        ..Word::new("Stars", Kind::Value, Type::Text)
    });
    words
}

fn draft(word: Word) -> Draft {
    Draft::new(SCRIPT.into(), vocabulary_with(word))
}

fn place_of(text: &str) -> usize {
    SCRIPT.find(text).unwrap()
}

#[test]
fn a_script_checks_and_plays_as_it_did() {
    let before = check(SCRIPT).render("game.acta", SCRIPT);
    for word in later_words() {
        let compiled = compile(SCRIPT, &vocabulary_with(word));
        assert_eq!(compiled.render("game.acta", SCRIPT), before);
        let script = compiled.script.unwrap();
        assert!(!script.calls(vocabulary().words().len()));
        assert_eq!(Play::of(script).step(), Play::new(SCRIPT).step());
    }
    assert!(Play::new(SCRIPT).step().starts_with("ba1"));
}

#[test]
fn a_script_without_the_variable_gets_the_word() {
    let later = vocabulary_with(Word::new("Stars", Kind::Value, Type::Number));
    let compiled = compile("when (stars > 1) { Finish(); }", &later);
    assert!(compiled.script.unwrap().calls(later.id("Stars").unwrap()));
}

#[test]
fn a_declaration_without_var_gets_the_message_that_it_did() {
    let source = "stars = 0;\nwhen (Present) { stars += 1; }";
    let before = check(source).render("game.acta", source);
    for word in later_words() {
        let compiled = compile(source, &vocabulary_with(word));
        assert_eq!(compiled.render("game.acta", source), before);
    }
}

#[test]
fn a_reserved_name_is_still_refused() {
    let names = "DISTANCE heard Praise Time count CurrentState PreviousState Resumed NextState \
        When_SetActive When_SetPriority When_SetReevaluation";
    for name in names.split(' ') {
        let compiled = check(&format!("var {name} = 0;"));
        let message = &compiled.diagnostics[0].message;
        assert!(message.contains("is already a name of"), "{message}");
    }
}

#[test]
fn hover_and_colour_show_the_variable() {
    let at = place_of("Stars = ");
    for word in later_words() {
        let draft = draft(word);
        assert_eq!(draft.help(at).unwrap().title, "var stars = \"a\";");
        let colours = draft.colours(Span::new(at + 1, at + 1));
        assert_eq!(colours[0].1, Colour::Variable);
    }
}

#[test]
fn completion_offers_the_variable_and_not_the_word_that_it_hides() {
    for word in later_words() {
        if word.kind == Kind::Command {
            continue;
        }
        let draft = draft(word);
        for at in [place_of("stars += next"), place_of("stars); Finish")] {
            let mut items = draft.complete(at).items;
            items.retain(|item| item.label.eq_ignore_ascii_case("stars"));
            let kinds: Vec<_> = items.iter().map(|item| item.kind).collect();
            assert_eq!(kinds, [CompletionKind::Variable]);
        }
        assert_eq!(draft.complete(place_of("x\")")).items, []);
    }
}

#[test]
fn the_variable_can_be_renamed_even_to_another_letter_case() {
    for word in later_words() {
        let draft = draft(word);
        for name in ["points", "sTaRs"] {
            let edits = draft.rename(place_of("stars"), name).unwrap();
            let renamed = Fix { edits }.apply(SCRIPT);
            assert_eq!(renamed.matches(name).count(), 6, "{renamed}");
        }
    }
}

#[test]
fn a_word_that_the_author_named_hides_only_a_later_word() {
    let words = ["Gap", "Ball", "gap", "ball"].map(|name| Word::new(name, Kind::Value, Type::Any));
    let vocabulary = Vocabulary::new(words.into())
        .with_reserved(["Gap"])
        .with_authors_word(2)
        .with_authors_word(3);
    let expression = compile_expression("GAP + BALL", &vocabulary)
        .script
        .unwrap();
    assert_eq!(expression.words(), [0, 3]);
}
