//! What the page shows as pictures to choose from: the built-in games, and Max in each posture.

use body::{Build, Figure, Side};
use game::content::{self, Library};
use game::{GameFiles, Package};
use pack::visit::art;
use serde::Serialize;
use ts_rs::TS;

use crate::starters;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct GameCard {
    name: &'static str,
    title: String,
    sentence: String,
    /// The cover, as SVG.
    cover: String,
    is_task: bool,
    /// The fewest and the most who can play.
    players: (usize, usize),
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PostureCard {
    name: String,
    is_movement: bool,
    /// A movement is shown at its far end.
    figure: Figure,
}

pub fn games() -> Vec<GameCard> {
    let names = content::game_names().filter(|name| content::alias(name).is_none());
    names
        .chain([starters::CHOOSE])
        .filter_map(game_card)
        .collect()
}

pub fn postures(library: &Library) -> Vec<PostureCard> {
    let build = Build::standard();
    let mut cards = Vec::new();
    for posture in library.postures() {
        cards.push(PostureCard {
            name: posture.name.clone(),
            is_movement: posture.is_movement(),
            figure: Figure::new(&build, &posture.stance(&build, Side::Left)),
        });
    }
    cards
}

/// A game's task or script opens with a comment such as "Statues: dance while the music plays."
fn game_card(name: &'static str) -> Option<GameCard> {
    let game = starters::game(name)?;
    let task = game.tasks().next().map(|(_, task)| task);
    let text = String::from_utf8_lossy(task.unwrap_or(&game.script));
    let lines = text.lines().map_while(|line| line.strip_prefix("//"));
    let comment = lines.map(str::trim).collect::<Vec<_>>().join(" ");
    let (title, summary) = comment.split_once(": ")?;
    let sentence = summary.split_inclusive(['.', '!', '?']).next()?;
    Some(GameCard {
        name,
        title: title.into(),
        sentence: sentence.into(),
        cover: String::from_utf8_lossy(&art::cover(&game)).into_owned(),
        is_task: task.is_some(),
        players: players_of(&game),
    })
}

/// Checking a game takes a while, so that is done only for one that may be for a group.
fn players_of(game: &GameFiles) -> (usize, usize) {
    if !String::from_utf8_lossy(&game.script).contains("ForPlayers") {
        return (1, 1);
    }
    let package = Package::check(game.clone()).package;
    package.map_or((1, 1), |package| package.players().into_inner())
}
