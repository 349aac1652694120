//! No text makes the language panic, hang or lose a byte.

use acta::{
    Span, compile_block, compile_expression,
    syntax::{self, ItemKind},
    text::decode,
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

use crate::{
    cases,
    game::{Game, Play, STEP, TOUR, check, vocabulary},
};

const PIECES: &str = "var State when with if else true false null Name Priority Reevaluation Active Never not and \
    Time Count NextState PreviousState CurrentState When_SetActive When_SetReevaluation Present Distance Heard Say \
    Log Start IsDoing score \"Ask\" \"far\" \"\" 0 1 2.5 2,5 . ( ) { } ; , : = == += ! - + * / % < && || // /* */ \
    \" “ ” „ ' \\ # é 点 🙂 \u{301} \u{a0} \u{200b} \u{202e} \u{1b} \0 \t \r \n \n";

fn piece() -> impl Strategy<Value = &'static str> {
    select(PIECES.split(' ').chain([" "; 8]).collect::<Vec<_>>())
}

fn scripts() -> Vec<String> {
    let cases = cases::scripts()
        .into_iter()
        .map(|(_, bytes)| decode("case.acta", &bytes).unwrap());
    cases.chain(vec![TOUR.to_owned(); 30]).collect()
}

/// A working script with a few tokens dropped, doubled, swapped or replaced, or with its end cut
/// off.
fn mutated_script() -> impl Strategy<Value = String> {
    (
        select(scripts()),
        vec((0..9, any::<Index>(), any::<Index>(), piece()), 1..4),
    )
        .prop_map(|(source, edits)| {
            let mut tokens: Vec<&str> = syntax::parse(&source)
                .tokens
                .iter()
                .map(|token| token.span.of(&source))
                .collect();
            for (kind, at, other, piece) in edits {
                let at = at.index(tokens.len());
                let other = other.index(tokens.len());
                match kind {
                    0 => tokens.truncate(at + 1),
                    1 | 2 => tokens[at] = "",
                    3 => tokens.insert(at, tokens[at]),
                    4 => tokens.swap(at, other),
                    5 | 6 => tokens.insert(at, piece),
                    _ => tokens[at] = piece,
                }
            }
            tokens.concat()
        })
}

/// Scripts that are well formed, so that it is the checker and the machine that are tried.
fn grammatical_script() -> impl Strategy<Value = String> {
    let leaves = [
        "a",
        "b",
        "0",
        "1",
        "0.2",
        "\"B\"",
        "null",
        "true",
        "Time",
        "Count",
        "Heard",
        "Distance",
        "PreviousState",
    ];
    let signs = [
        "||", "&&", "==", "!=", "<", ">=", "+", "-", "*", "/", "%", "&& !", "+ -",
    ];
    let expression = select(leaves.to_vec())
        .prop_map(str::to_owned)
        .prop_recursive(2, 4, 2, move |inner| {
            (inner.clone(), select(signs.to_vec()), inner)
                .prop_map(|(a, sign, b)| format!("({a} {sign} {b})"))
        });
    let forms = [
        "a = @;",
        "b += @;",
        "Log(@);",
        "Start();",
        "NextState = \"A\";",
        "NextState = PreviousState;",
        "if (@) { NextState = \"B\"; } else { a = null; }",
        "When_SetActive(!@, \"r\");",
        "When_SetPriority(Count, \"r\");",
    ];
    let statement = (select(forms.to_vec()), expression.clone())
        .prop_map(|(form, value)| form.replace('@', &value));
    let block = vec(statement, 0..3).prop_map(|statements| statements.concat());
    let rule = (expression, block.clone())
        .prop_map(|(condition, body)| format!("when ({condition}) {{ {body} }}\n"));
    (vec(rule, 4), block).prop_map(|(rules, entry)| {
        let [own, a, b, c] = &rules[..] else { unreachable!() };
        format!("var a = null; var b = 1; {own} with: Name=\"r\" State \"A\" {{ {a} {b} }} State \"B\" {{ {entry} {c} }}")
    })
}

fn assert_lossless(source: &str) {
    let parse = syntax::parse(source);
    assert_eq!(
        parse
            .tokens
            .iter()
            .map(|token| token.span.of(source))
            .collect::<String>(),
        source
    );
    assert!(
        parse
            .tokens
            .iter()
            .all(|token| token.span.start < token.span.end)
    );
    assert!(parse.tree.is_sorted_by(|a, b| a.span.end <= b.span.start));
    if parse.diagnostics().is_empty() {
        for token in parse.tokens.iter().filter(|token| !token.kind.is_trivia()) {
            let holds = |span: Span| span.start <= token.span.start && token.span.end <= span.end;
            assert!(
                parse.tree.iter().any(|item| holds(item.span)),
                "no item holds {token:?}"
            );
        }
    }
}

/// Parses, checks, renders and, if it can, plays.
fn survive(source: &str) {
    assert_lossless(source);
    let compiled = check(source);
    assert_eq!(
        compiled.script.is_none(),
        compiled
            .diagnostics
            .iter()
            .any(|problem| problem.is_error())
    );
    assert!(compiled.script.is_none() || syntax::parse(source).complete);
    for problem in &compiled.diagnostics {
        let edits = problem
            .fix
            .iter()
            .flat_map(|fix| &fix.edits)
            .map(|edit| edit.span);
        for Span { start, end } in edits.chain([problem.span]) {
            assert!(source.get(start..end).is_some(), "{problem:?}");
        }
        assert!(
            !problem.message.is_empty() && !problem.remedy.is_empty(),
            "{problem:?}"
        );
    }
    assert!(
        !compiled
            .render("game.acta", source)
            .contains(|c: char| c.is_control() && c != '\n' && c != '\t')
    );
    if let Some(mut play) = compiled.script.map(Play::of) {
        for n in 0..8 {
            play.game.set("Distance", f64::from(n));
            let heard = if n % 3 == 1 { Some("yes") } else { None };
            if let Err(error) = play.try_step(STEP, heard) {
                error.render("game.acta", source);
            }
        }
    }
}

#[test]
fn the_tree_holds_each_item_as_written() {
    assert_lossless(TOUR);
    let tree = syntax::parse(TOUR).tree;
    assert_eq!(tree[0].span.of(TOUR), "var score = 0;");
    assert!(tree[3].span.of(TOUR).ends_with("Priority=-1;"));
    assert_eq!(
        tree.iter()
            .filter(|item| matches!(item.kind, ItemKind::State { .. }))
            .count(),
        3
    );
}

#[test]
fn a_script_cut_off_anywhere_is_survived() {
    for (end, _) in TOUR.char_indices() {
        survive(&TOUR[..end]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_are_survived(bytes in vec(any::<u8>(), 0..60)) {
        if let Ok(source) = decode("game.acta", &bytes) {
            survive(&source);
        }
    }

    #[test]
    fn any_characters_are_survived(characters in vec(any::<char>(), 0..40)) {
        survive(&String::from_iter(characters));
    }

    #[test]
    fn any_words_and_signs_are_survived(pieces in vec(piece(), 0..30), gap in select(vec!["", " "])) {
        let source = pieces.join(gap);
        survive(&source);
        if let Some(expression) = compile_expression(&source, &vocabulary()).script {
            let _ = expression.evaluate(&[], &mut Game::new());
        }
        if let Some(block) = compile_block(&source, &vocabulary()).script {
            let _ = block.run(&[], &mut Game::new());
        }
    }

    #[test]
    fn mutated_scripts_are_survived(source in mutated_script()) {
        survive(&source);
        let (_, outcome) = cases::trace("game.acta", &source, "0 Present = true\n0.2 Heard ! \"yes\"\n1 end");
        prop_assert!(!outcome.failed || outcome.problems.contains("error"));
    }

    #[test]
    fn grammatical_scripts_parse_and_are_survived(source in grammatical_script()) {
        prop_assert_eq!(syntax::parse(&source).diagnostics(), []);
        survive(&source);
    }

    #[test]
    fn any_inputs_are_survived(pieces in vec(piece(), 0..8)) {
        let (_, outcome) = cases::trace("game.acta", "when (true) { Go(); }", format!("1 {}\n2 end", pieces.join(" ")));
        prop_assert!(!outcome.failed || outcome.problems.contains("game.inputs"));
    }
}
