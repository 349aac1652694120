//! Lone expressions and blocks.

use acta::{compile_block, compile_expression};

use crate::game::{Game, id, vocabulary};

#[test]
fn a_lone_expression_reads_values_and_events() {
    let expression = compile_expression("Heard + Distance * 2", &vocabulary())
        .script
        .unwrap();
    let mut game = Game::new();
    game.set("Distance", 1.5);
    assert_eq!(
        expression.evaluate(&[(id("Heard"), "m".into())], &mut game),
        Ok("m3".into())
    );
}

#[test]
fn a_lone_block_runs_its_commands() {
    let block = compile_block(
        "Log(1); if (Present) { Log(2); } else { Log(3); }",
        &vocabulary(),
    )
    .script
    .unwrap();
    let mut game = Game::new();
    block.run(&[], &mut game).unwrap();
    assert_eq!(game.log, ["1", "3"]);
}

#[test]
fn fragments_are_checked_as_scripts_are() {
    for source in ["", "1 2", "Presnet", "Distance == \"far\""] {
        assert!(
            compile_expression(source, &vocabulary()).script.is_none(),
            "{source}"
        );
    }
    for source in [
        "Say(1);",
        "var a = 1;",
        "when (true) { }",
        "NextState = \"A\";",
        "State \"A\" { }",
    ] {
        assert!(
            compile_block(source, &vocabulary()).script.is_none(),
            "{source}"
        );
    }
}
