//! The games that a new one can start from. Besides the wall's own, some are only in the studio,
//! because they are there to be filled with a therapist's things.

use game::GameFiles;
use pack::visit::art;

use crate::tasks;

/// The name of the game in which Max offers the therapist's own choices.
pub const CHOOSE: &str = "choose";

pub fn game(name: &str) -> Option<GameFiles> {
    match name {
        "task" => Some(tasks::blank()),
        CHOOSE => choose(),
        _ => game::content::game(name),
    }
}

/// It has stickers to choose among, until the therapist puts their own pictures in.
fn choose() -> Option<GameFiles> {
    let script = include_bytes!("../../../content/starters/choose.acta");
    let mut game = GameFiles::new(CHOOSE, "game.acta", script);
    game.add("cover.svg", art::art("choice")?);
    for name in ["car", "balloon", "cake"] {
        game.add(&format!("{name}.svg"), art::sticker(name)?);
    }
    Some(game)
}
