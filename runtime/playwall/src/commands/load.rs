//! Loading the game that a command names. Its problems are printed on the way.

use std::path::Path;

use anyhow::Result;
use game::content::Library;
use game::{GameFiles, Package};
use runner::games;

/// Checks a game, and fails if it has errors.
pub fn checked(files: GameFiles) -> Result<Package> {
    let (package, _warning_count) = games::check(files);
    package
}

/// Loads the game that `--game` names, if that flag was given.
pub fn optional_game(path: Option<&Path>) -> Result<Option<Package>> {
    match path {
        Some(path) => Ok(Some(checked(games::load(path)?)?)),
        None => Ok(None),
    }
}

/// The postures that `game` knows, or without a game, the built-in ones.
pub fn library(game: Option<&Package>) -> &Library {
    match game {
        Some(game) => &game.library,
        None => Library::builtin(),
    }
}
