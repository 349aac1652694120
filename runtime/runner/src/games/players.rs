//! How many can play a game.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use anyhow::{Result, bail};
use game::{GameFiles, Package, content};
use records::DataFolder;

/// How many players a game takes. One that has a mistake counts as a game for one.
pub fn players_of(files: &GameFiles) -> RangeInclusive<usize> {
    // Checking a game takes time, and only a script with this word in it can be for several.
    let script = acta::text::decode(&files.script_path, &files.script).unwrap_or_default();
    if !acta::fold(&script).contains("forplayers") {
        return 1..=1;
    }
    let package = Package::check(files.clone()).package;
    package.map_or(1..=1, |package| package.players())
}

/// The built-in and installed games that `count` players can play, in order of name.
pub fn names_for(count: usize, data: &DataFolder) -> BTreeSet<String> {
    let built_in = content::game_names().filter(|name| content::alias(name).is_none());
    let mut names: BTreeSet<String> = built_in.map(String::from).chain(data.games()).collect();
    names.retain(|name| {
        let installed = data.game(name).ok().flatten();
        let files = installed.or_else(|| content::game(name));
        files.is_some_and(|files| players_of(&files).contains(&count))
    });
    names
}

/// Fails unless `count` players can play `game`.
pub fn check_players(game: &Package, count: usize, data: &DataFolder) -> Result<()> {
    if game.players().contains(&count) {
        return Ok(());
    }
    let name = &game.files.name;
    let takes = match game.players().into_inner() {
        (_, 1) => "one player".into(),
        (least, most) if least == most => format!("{most} players"),
        (least, most) => format!("{least} to {most} players"),
    };
    if count == 1 {
        bail!("{name} is for {takes}; choose a group for it, or another game");
    }
    let others = Vec::from_iter(names_for(count, data)).join(", ");
    bail!("{name} is for {takes}, not {count}; a group of {count} can play {others}")
}
