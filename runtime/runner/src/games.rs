//! Finds a game by its name or path, and reads it within limits.

mod folder;
pub mod ontologies;
mod players;

use std::fs;
use std::io::{BufReader, ErrorKind};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use game::{GameFiles, PICTURE_ENDINGS, Package, Proof, SOUND_ENDINGS, content};
use rayon::prelude::*;
use records::DataFolder;

pub use self::players::{check_players, names_for, players_of};
use crate::files::{open, read_text};
use crate::messages::{self, Reported};
pub use pack::{is_junk, is_main_script, is_script};

/// The game that a user means by `path`. An installed game of that name comes first, unless a file
/// has that path. Otherwise it is whatever [`load`] gives.
pub fn find(path: &Path, data: &DataFolder) -> Result<GameFiles> {
    if !path.exists()
        && let Some(name) = path.to_str()
        && let Some(installed) = data.game(&name.to_lowercase())?
    {
        return Ok(installed);
    }
    load(path)
}

/// The built-in game of that name, or else the script, folder or zip at that path.
pub fn load(path: &Path) -> Result<GameFiles> {
    if let Some(builtin) = path.to_str().and_then(content::game) {
        if path.exists() {
            log::warn!(
                "this is the built-in {0}; for the one in this folder, write ./{0}",
                path.display()
            );
        }
        return Ok(builtin);
    }
    ontologies::imported(read(path)?.brought())
}

/// Like [`load`], for a game that was found on a stick. There, a script of any name takes the files
/// of its folder, if it is the only script in it and needs them. So a script that merely lies among
/// holiday photos does not bring them along.
pub fn load_with_neighbours(path: &Path) -> Result<GameFiles> {
    match whole_folder_of(path) {
        Some(game) => ontologies::imported(game),
        None => load(path),
    }
}

fn whole_folder_of(script: &Path) -> Option<GameFiles> {
    let file_name = script.file_name()?.to_string_lossy();
    if !script.is_file() || !is_script(&file_name) || is_main_script(&file_name) {
        return None;
    }
    let home = script.parent()?;
    let contents = folder::read(home).ok()?;
    if contents.script_count() != 1 {
        return None;
    }
    let game = contents.into_game(home, &name(script)).ok()?.brought();
    game.needs_its_files().then_some(game)
}

fn read(path: &Path) -> Result<GameFiles> {
    if fs::metadata(path).is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        let nearest = acta::nearest(&path.to_string_lossy(), content::game_names());
        let built_in = content::game_names().collect::<Vec<_>>().join(", ");
        let remedy = nearest.map_or_else(
            || format!("give the path of a script, folder or zip, or a built-in name: {built_in}"),
            |name| format!("did you mean \"{name}\"?"),
        );
        bail!("there is no game called \"{}\"; {remedy}", path.display());
    }
    if path.is_dir() {
        return Ok(folder::read(path)?.into_game(path, &name(path))?);
    }
    if path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
    {
        return Ok(
            pack::archive::read(BufReader::new(open(path)?), path)?.into_game(path, &name(path))?
        );
    }
    let script = read_text(path)?;
    let shown = path.to_string_lossy();
    let home = path
        .parent()
        .filter(|folder| *folder != Path::new(""))
        .unwrap_or(Path::new("."));
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    if !is_main_script(&file_name) {
        return Ok(pack::single_file_game(&name(path), &shown, &script));
    }
    // Naming game.acta is naming its folder, unless that is plainly no game's own, such as
    // Downloads.
    let mut game = pack::single_file_game(&name(home), &shown, &script);
    match folder::read(home) {
        Ok(contents) => contents.add_to(&mut game, "")?,
        Err(error) if matches!(error.downcast_ref(), Some(pack::Error::TooMuch(_))) => {
            log::warn!("{error}. Only the script is used")
        }
        Err(error) => return Err(error),
    }
    Ok(game)
}

/// Whether a zip names a script, or cannot be read to tell.
pub fn may_be_a_zipped_game(path: &Path) -> bool {
    open(path)
        .ok()
        .is_none_or(|file| pack::archive::may_hold_a_game(BufReader::new(file)))
}

/// What simulated children find in a game: its errors, its warnings, and the proof itself.
///
/// It stops early, with what has been found so far, once `should_stop`.
pub fn prove(
    package: &Arc<Package>,
    should_stop: &dyn Fn() -> bool,
) -> (Vec<String>, Vec<String>, Proof) {
    let mut proof = Proof::new(package.clone());
    while !should_stop() && proof.advance() {}
    let (errors, warnings): (Vec<_>, _) = proof
        .findings()
        .into_iter()
        .partition(|it| it.diagnostic.is_error());
    let [errors, warnings] =
        [errors, warnings].map(|all| all.iter().map(|it| it.render(package)).collect());
    (errors, warnings, proof)
}

/// Shows a game's problems. Gives the game, unless it has errors, and the number of warnings.
pub fn check(files: GameFiles) -> (Result<Package>, usize) {
    let checked = Package::check(files);
    for problem in checked.errors.iter().chain(&checked.warnings) {
        messages::problem(problem);
    }
    (
        checked.package.ok_or(Reported.into()),
        checked.warnings.len(),
    )
}

/// Play goes on without a picture or sound that it cannot read, so these are warnings.
pub fn damaged_media(files: &GameFiles) -> Vec<String> {
    let pictures = files
        .with_endings(&PICTURE_ENDINGS)
        .filter_map(|(name, bytes)| {
            Some(format!("{name}: {}", stage::check_picture(bytes).err()?))
        });
    // Each sound needs a decoder of its own, which is slow to start, so they are read side by side.
    let sounds: Vec<_> = files.with_endings(&SOUND_ENDINGS).collect();
    let sounds: Vec<String> = sounds
        .into_par_iter()
        .filter_map(|(name, bytes)| Some(format!("{name}: {}", sound_problem(name, bytes)?)))
        .collect();
    pictures.chain(sounds).collect()
}

fn sound_problem(name: &str, bytes: &[u8]) -> Option<sound::Error> {
    if sound::is_tune(name) {
        sound::check_tune(bytes).err()
    } else {
        sound::check_audio(bytes).err()
    }
}

/// A game's pictures, as the stage takes them.
pub(crate) fn pictures(package: &Package) -> stage::Pictures {
    let pictures = package.files.with_endings(&PICTURE_ENDINGS);
    pictures
        .map(|(name, bytes)| (name.into(), bytes.clone()))
        .collect()
}

/// The name of a game's file or folder, in lower case and without endings.
pub fn name(path: &Path) -> String {
    let mut path = path.to_owned();
    // A path such as ".." shows its name only once it is resolved.
    if path.file_name().is_none()
        && let Ok(resolved) = fs::canonicalize(&path)
    {
        path = resolved;
    }
    pack::game_name(&path.file_name().unwrap_or_default().to_string_lossy())
}
