//! Makes the file that goes to the wall, and says what the wall will make of it.

use std::sync::Arc;

use game::{GameFiles, ONTOLOGY_ENDINGS, Package, content};
use pack::archive;
use serde::Serialize;
use ts_rs::TS;

use crate::admission::{damaged_sounds, portable};
use crate::files::read_game;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Saved {
    file_name: String,
    /// Why the wall will refuse the game. What the proof finds is not among these.
    errors: Vec<String>,
    /// What else may go wrong there, apart from what the list of problems shows.
    warnings: Vec<String>,
}

/// Puts the game in `out`, as a script or as a zip. That file is then read back as the wall reads
/// it. A game that the wall would refuse is still saved, so that no work is lost.
pub fn save(name: &str, game: &GameFiles, out: &mut Vec<u8>) -> Result<Saved, String> {
    let stem = file_stem(name);
    let file_name = if game.all().next().is_none() {
        *out = game.script.to_vec();
        format!("{stem}.acta")
    } else {
        *out = archive::write(game, &[]).map_err(|cause| cause.to_string())?;
        format!("{stem}.zip")
    };
    let errors = match read_game(&file_name, out) {
        Ok(read_back) => errors_of(read_back),
        Err(error) => vec![error],
    };
    Ok(Saved {
        file_name,
        errors,
        warnings: warnings_of(game),
    })
}

/// What may go wrong on the wall, apart from what the list of problems shows.
pub fn warnings_of(game: &GameFiles) -> Vec<String> {
    let mut warnings = damaged_sounds(game);
    if has_own_ontologies(game) {
        warnings.push(
            "the wall reads the game's ontologies afresh, and the studio cannot check them; if \
             the wall refuses one, it leaves a page of problems on the stick"
                .into(),
        );
    }
    warnings
}

fn errors_of(game: GameFiles) -> Vec<String> {
    let checked = Package::check(game);
    match checked.package {
        Some(package) if !package.does_anything() => {
            vec!["the script never tells Max to do anything; give it a command".into()]
        }
        _ => checked.errors,
    }
}

/// Whether the game has ontologies, other than those of a built-in game.
fn has_own_ontologies(game: &GameFiles) -> bool {
    let own = ontologies(game);
    let mut built_in = content::game_names().filter_map(content::game);
    !own.is_empty() && !built_in.any(|other| ontologies(&other) == own)
}

fn ontologies(game: &GameFiles) -> Vec<Arc<[u8]>> {
    let files = game.with_endings(&ONTOLOGY_ENDINGS);
    files.map(|(_, bytes)| bytes.clone()).collect()
}

/// A name that a stick can hold, and under which the wall finds the game there.
pub fn file_stem(name: &str) -> String {
    let mut stem = portable(name);
    if stem.is_empty() {
        stem = "game".into();
    }
    // The wall takes game.acta for part of a folder, and "playwall-" for one of its own exports.
    let is_main = pack::is_main_script(&format!("{stem}.acta"));
    if is_main || stem.to_lowercase().starts_with("playwall-") {
        stem.insert_str(0, "my-");
    }
    while stem.to_lowercase().len() > pack::MAX_NAME_BYTES {
        stem.pop();
    }
    if pack::programme::is_programme(&stem) {
        stem = stem.replace('.', "-");
    }
    stem
}
