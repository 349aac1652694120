//! What `check` refuses, and the text form.

use world::Chance;
use world::task::text::{read, write};

use crate::room::{MACARONI, check};

#[test]
fn a_task_that_cannot_be_done_is_refused_with_the_reason() {
    let cases = [
        (
            "    Object \"can opener\" with: In = \"cupboard\";\n",
            "",
            "the scene has no \"can opener\"",
        ),
        (
            "Name = \"dress it\"",
            "Name = \"dress it\", Need = 3",
            "needs 3 of its blocks, and has only 2",
        ),
        (
            "Name = \"serve it\"",
            "Name = \"serve it\", NeededBy = \"dress it\"",
            "circle",
        ),
        (
            "NeededBy = \"dress it\"",
            "Permanent = true",
            "\"serve it\" cannot be done",
        ),
        (
            "Is = \"can\"",
            "Is = \"can\", Full = false",
            "the tomato sauce starts with full = false",
        ),
        (
            "Do \"sprinkle\"",
            "Do \"sprinkel\"",
            "did you mean \"sprinkle\"",
        ),
        (
            "Using = \"cheese\"",
            "Using = \"milk\"",
            "cannot \"sprinkle\" the macaroni using the milk",
        ),
        (
            "Object \"apple\"",
            "Object \"aple\"",
            "did you mean \"apple\"",
        ),
        (
            "Object \"apple\" with: In = \"counter\"",
            "Object \"apple\" with: In = \"fridge\"",
            "the fridge is full",
        ),
        (
            "Object \"apple\" with: In = \"counter\"",
            "Object \"apple\"",
            "nowhere to be",
        ),
        (
            "Object \"table\";",
            "Object \"table\"; Object \"basin\";",
            "not wide enough",
        ),
        ("Force = true", "Forse = true", "did you mean \"Force\""),
        ("Force = true", "MaxTime = -1", "a number from 1 to 240"),
        (
            "\"making macaroni\"",
            "\"m\" with: Score = \"Points / Wrong\"",
            "in `Score`",
        ),
        (
            "\"making macaroni\";",
            "\"making macaroni\"",
            "`;` is missing",
        ),
        (
            "target of open the can",
            "target of open the tin",
            "no earlier step",
        ),
    ];
    for (from, to, reason) in cases {
        assert!(MACARONI.contains(from), "{from}");
        let problem = check(&MACARONI.replacen(from, to, 1)).unwrap_err();
        assert!(
            problem.contains(reason) && problem.contains("game.task:"),
            "{problem}"
        );
    }
    assert!(
        check(&"InOrder {".repeat(100_000))
            .unwrap_err()
            .contains("deep")
    );
}

#[test]
fn writing_keeps_every_word_and_comment() {
    assert_eq!(write(&read(MACARONI).unwrap()), MACARONI);
    let untidy = "task “a \\\"b\\\"” /* one */ with : Slow=1.5 ; scene{// two\n}// three";
    assert_eq!(
        write(&read(untidy).unwrap()),
        "// one\ntask \"a \\\"b\\\"\" with: Slow = 1.5;\n\nscene {\n    // two\n}\n\n// three\n"
    );
}

#[test]
fn no_mangled_task_panics_and_each_that_reads_is_written_stably() {
    let words: Vec<&str> = MACARONI.split_inclusive([' ', ';', '"', '\n']).collect();
    for seed in 0..300 {
        let mut chance = Chance::new(seed);
        let mut words = words.clone();
        for _ in 0..=seed % 3 {
            let at = chance.below(words.len());
            let other = chance.below(words.len());
            words[at] = words[other];
        }
        let text = words.concat();
        _ = check(&text);
        if let Ok(once) = read(&text).map(|it| write(&it)) {
            assert_eq!(write(&read(&once).unwrap()), once);
        }
    }
}
