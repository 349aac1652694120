//! Loading the game that a command names. Its problems are printed on the way.

use std::path::Path;

use anyhow::Result;
use game::content::Library;
use game::{GameFiles, Package};
use records::DataFolder;
use runner::{games, languages};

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

/// The code of the language that `--language` names, if that flag was given.
pub fn chosen_language(
    typed: Option<&str>,
    game: &Package,
    data: &DataFolder,
) -> Result<Option<String>> {
    let Some(typed) = typed else { return Ok(None) };
    if game.fixed_language() == Some(&acta::fold(typed)) {
        return Ok(None);
    }
    let code = languages::code_of(typed, data)?;
    if let Some(fixed) = game.fixed_language() {
        if fixed != code {
            let name = &game.files.name;
            log::warn!("{name} is always played in {fixed}, so --language changes nothing");
        }
        return Ok(None);
    }
    Ok(Some(code))
}

/// The postures that `game` knows, or without a game, the built-in ones.
pub fn library(game: Option<&Package>) -> &Library {
    match game {
        Some(game) => &game.library,
        None => Library::builtin(),
    }
}
