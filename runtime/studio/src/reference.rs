//! Tells the page what there is to work with: the built-in games and pictures, and ACTA's words.

use std::collections::BTreeSet;

use game::PICTURE_ENDINGS;
use pack::visit::art;
use serde::Serialize;
use ts_rs::TS;

use crate::files::FileEntry;

#[derive(Serialize, TS)]
pub struct About {
    version: &'static str,
    /// The name and summary of each built-in game that a new one can start from.
    templates: Vec<[String; 2]>,
    /// The title of each section of words, with each word's signature and help.
    words: Vec<(&'static str, Vec<[String; 2]>)>,
}

pub fn about() -> About {
    let mut sections = Vec::new();
    let builtins = ("ACTA's own", acta::builtin_words());
    for (title, words) in game::sections().into_iter().chain([builtins]) {
        let entries = words
            .iter()
            .map(|word| [word.signature(), word.help.clone()])
            .collect();
        sections.push((title, entries));
    }
    let keywords = acta::assist::keywords().map(|entry| entry.map(String::from));
    sections.push(("States and rules", keywords.collect()));
    About {
        version: env!("CARGO_PKG_VERSION"),
        templates: game::content::game_names().filter_map(template).collect(),
        words: sections,
    }
}

/// A built-in game's name, and the comment on the first line of its task or script.
fn template(name: &str) -> Option<[String; 2]> {
    if game::content::alias(name).is_some() {
        return None;
    }
    let game = game::content::game(name)?;
    let script = game.tasks().next().map_or(&*game.script, |(_, task)| task);
    let script = String::from_utf8_lossy(script);
    let summary = script.lines().next()?.trim_start_matches(['/', ' ']);
    Some([name.to_owned(), summary.to_owned()])
}

/// Lists the stickers and the built-in games' pictures, each once, and appends them to `out`. Each
/// is named after its place, as in `safari/lion.svg`.
pub fn built_in_pictures(out: &mut Vec<u8>) -> Vec<FileEntry> {
    let mut pictures = Vec::new();
    for name in art::sticker_names() {
        pictures.extend(art::sticker(name).map(|bytes| (format!("stickers/{name}.svg"), bytes)));
    }
    for game in game::content::game_names().filter_map(game::content::game) {
        for (path, bytes) in game.with_endings(&PICTURE_ENDINGS) {
            pictures.push((format!("{}/{path}", game.name), bytes.clone()));
        }
    }
    let mut seen = BTreeSet::new();
    let mut listed = Vec::new();
    for (name, bytes) in pictures {
        if seen.insert(bytes.clone()) {
            out.extend_from_slice(&bytes);
            let size = bytes.len();
            listed.push(FileEntry { name, size });
        }
    }
    listed
}
