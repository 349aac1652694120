//! A game as bytes, wherever they came from.

mod bringing;

use std::collections::BTreeMap;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use crate::{BuiltIn, Phrasebook, Words};

/// A game's script and the files that go with it. A game can reach nothing else.
#[derive(Clone, Debug)]
pub struct GameFiles {
    /// What logs call the game.
    pub name: String,
    /// What messages call the script.
    pub script_path: String,
    /// The script as it was saved.
    pub script: Arc<[u8]>,
    /// The postures and words that come with Playwall. A stored session has those of its own day.
    pub built_in: Arc<BuiltIn>,
    /// A warning for each thing that had to be guessed when the game was brought. A stored game has
    /// none.
    pub guesses: Vec<String>,
    /// The language that the game's name stands for, as with `mimesis-es`.
    pub(crate) fixed_language: Option<&'static str>,
    files: BTreeMap<String, Arc<[u8]>>,
}

/// The endings of the pictures that a game can show.
pub const PICTURE_ENDINGS: [&str; 8] = ["png", "jpg", "jpeg", "jfif", "webp", "gif", "bmp", "svg"];
/// The endings of the sounds that a game can play.
pub const SOUND_ENDINGS: [&str; 20] = [
    "wav", "mp3", "ogg", "m4a", "opus", "oga", "aac", "flac", "amr", "awb", "3gp", "3gpp", "3ga",
    "caf", "aif", "aiff", "wma", "webm", "weba", "tune",
];
/// This many of those endings were known to the first release.
const FIRST_SOUND_ENDINGS: usize = 4;

/// The endings of ontologies.
pub const ONTOLOGY_ENDINGS: [&str; 4] = ["ttl", "owl", "owx", "rdf"];
/// The part of a game's world that is made from its ontologies, ahead of play.
pub const IMPORTED_WORLD: &str = "imported.world.ron";

const TASK_SCRIPT: &str = include_str!("../../../content/tasks/game.acta");
const OBJECTS_PATH: &str = "objects.world.ron";
const OBJECTS: &str = include_str!("../../../content/tasks/objects.world.ron");

impl GameFiles {
    /// A game that is only a script, so far.
    pub fn new(name: &str, script_path: &str, script: &[u8]) -> Self {
        Self {
            name: name.into(),
            script_path: script_path.into(),
            script: script.into(),
            built_in: BuiltIn::current().clone(),
            guesses: Vec::new(),
            fixed_language: None,
            files: BTreeMap::new(),
        }
    }

    /// A game that is a task, with the built-in script for tasks. The task's own file is still to
    /// be added.
    pub fn for_task(name: &str) -> Self {
        Self::new(
            name,
            "the built-in script for tasks",
            TASK_SCRIPT.as_bytes(),
        )
    }

    /// Whether a file of this name is of a kind that a game can use.
    pub fn uses(path: &str) -> bool {
        let path = normalise_path(path);
        is_ron(&path)
            || world::task::is_task_file(&path)
            || is_phrasebook(&path)
            || [&PICTURE_ENDINGS[..], &SOUND_ENDINGS, &ONTOLOGY_ENDINGS]
                .iter()
                .any(|endings| has_ending(&path, endings))
    }

    /// Adds the file at `path` in the game's folder, if it is of a kind that a game can use.
    pub fn add(&mut self, path: &str, bytes: Arc<[u8]>) {
        if Self::uses(path) {
            self.files.insert(normalise_path(path), bytes);
        }
        // A task carries a copy of the built-in objects, so that it plays the same even if a later
        // release changes them.
        if world::task::is_task_file(path) {
            self.files
                .entry(OBJECTS_PATH.into())
                .or_insert_with(|| OBJECTS.as_bytes().into());
        }
    }

    /// The file with one of `endings` that a script means by `name`. The folder and the ending may
    /// be left off. Letter case and the kind of slash do not matter, since they did not on the
    /// laptop where the script was written.
    pub fn find(&self, name: &str, endings: &[&str]) -> Option<(&str, &Arc<[u8]>)> {
        let wanted = normalise_path(name);
        let is_wanted = |path: &str| {
            path == wanted
                || path
                    .rsplit_once('.')
                    .is_some_and(|(stem, _)| stem == wanted)
        };
        self.with_endings(endings)
            .filter(|(path, _)| is_wanted(path) || is_wanted(file_name(path)))
            .min_by_key(|(path, _)| (is_later_kind(path), !is_wanted(path)))
    }

    /// Every file but the script, by its path in lower case.
    pub fn all(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files
            .iter()
            .map(|(path, bytes)| (path.as_str(), &**bytes))
    }

    /// Every file with one of `endings`, by its path in lower case.
    pub fn with_endings<'a>(
        &'a self,
        endings: &[&str],
    ) -> impl Iterator<Item = (&'a str, &'a Arc<[u8]>)> {
        self.files
            .iter()
            .filter(move |(path, _)| has_ending(path, endings))
            .map(|(path, bytes)| (path.as_str(), bytes))
    }

    /// The game's own posture files: each one's path, the posture's name and the bytes.
    pub fn postures(&self) -> impl Iterator<Item = (&str, &str, &[u8])> {
        let files = self.all().filter(|(path, _)| is_posture(path));
        files.map(|(path, bytes)| {
            let name = file_name(path)
                .trim_end_matches(".txt")
                .trim_end_matches(".ron");
            (path, name, bytes)
        })
    }

    /// The files that define the game's world.
    pub fn worlds(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.all().filter(|(path, _)| is_world(path))
    }

    /// The paths of the game's pictures, which its world may show.
    pub fn picture_paths(&self) -> Vec<&str> {
        let pictures = self.with_endings(&PICTURE_ENDINGS);
        pictures.map(|(path, _)| path).collect()
    }

    /// The game's task files. More than one is a mistake.
    pub fn tasks(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.all()
            .filter(|(path, _)| world::task::is_task_file(path))
    }

    pub(crate) fn beats(&self) -> Option<(&str, &[u8])> {
        self.all().find(|(path, _)| is_beats(path))
    }

    /// The game's own words file: its path and bytes.
    pub(crate) fn words(&self) -> Option<(&str, &[u8])> {
        self.all().find(|(path, _)| is_words(path))
    }

    /// What that file says.
    pub(crate) fn own_words(&self) -> Result<Option<Words>, String> {
        let Some((path, bytes)) = self.words() else {
            return Ok(None);
        };
        let text = acta::text::decode_stored(path, bytes).map_err(|error| error.to_string())?;
        let words = Words::from_ron(&text).map_err(|problem| format!("{path}: {problem}"))?;
        Ok(Some(words))
    }

    /// The game's own spreadsheets of translations: each one's path and bytes.
    pub(crate) fn phrasebooks(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.all().filter(|(path, _)| is_phrasebook(path))
    }

    /// The `shared` rows of a language, with the game's own over them. For a region's language,
    /// such as `es-mx`, the game's rows for `es` count too.
    pub(crate) fn phrasebook(&self, shared: &Phrasebook, code: &str) -> Phrasebook {
        let mut book = shared.clone();
        for code in [code.split('-').next().unwrap_or(code), code] {
            if let Some(bytes) = self.files.get(&format!("languages/{code}/games.csv"))
                && let Ok(own) = Phrasebook::read(bytes)
            {
                book.merge(&own);
            }
        }
        book
    }

    /// The recording that stands in for `line`: a sound file whose name has the same letters and
    /// digits.
    pub fn recording_of(&self, line: &str) -> Option<&Arc<[u8]>> {
        self.files.get(self.recording_path(line)?)
    }

    /// The path of the recording that [`Self::recording_of`] gives.
    pub fn recording_path(&self, line: &str) -> Option<&str> {
        let wanted = letters_and_digits(line);
        if wanted.is_empty() {
            return None;
        }
        let is_wanted = |path: &&str| {
            file_name(path)
                .rsplit_once('.')
                .is_some_and(|(stem, _)| letters_and_digits(stem) == wanted)
        };
        self.with_endings(&SOUND_ENDINGS)
            .map(|(path, _)| path)
            // A tune has no words, so "pop.tune" must not silence the line "Pop!".
            .filter(|path| !has_ending(path, &["tune"]))
            .filter(is_wanted)
            .min_by_key(|path| is_later_kind(path))
    }

    /// SHA-256 over every file and the script's decoded `source`. A script that is saved in another
    /// encoding therefore keeps its hash.
    pub(crate) fn hash(&self, source: &str) -> String {
        let mut hash = Sha256::new();
        hash.update(source);
        for (path, bytes) in &self.files {
            hash.update(format!("\0{path}\0{}\0", bytes.len()));
            hash.update(bytes);
        }
        hash.finalize()
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect()
    }
}

/// A name for the file that holds a recording of `line`, without its ending.
pub fn recording_name(line: &str) -> String {
    let plain = acta::fold(line).replace(['\'', '’'], "");
    plain
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-")
}

/// Whether `name` points out of the game's own folder.
pub fn leaves_folder(name: &str) -> bool {
    let path = normalise_path(name);
    path.starts_with(['/', '~']) || path.contains(':') || path.split('/').any(|part| part == "..")
}

/// The path by which a game knows one of its files.
pub fn normalise_path(path: &str) -> String {
    path.trim()
        .replace('\\', "/")
        .trim_start_matches("./")
        .to_lowercase()
        // Notepad adds its own ending to a name.
        .replace(".tune.txt", ".tune")
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn letters_and_digits(text: &str) -> String {
    acta::fold(text)
        .chars()
        .filter(|letter| letter.is_alphanumeric())
        .collect()
}

/// Any RON file that has no other role is a posture.
fn is_posture(path: &str) -> bool {
    is_ron(path) && !is_words(path) && !is_world(path) && !is_beats(path)
}

/// Whether `path` is `languages/CODE/games.csv`. The game may itself be in a folder of a zip.
fn is_phrasebook(path: &str) -> bool {
    let mut parts = path.rsplit('/');
    parts.next() == Some("games.csv") && parts.nth(1) == Some("languages")
}

fn is_beats(path: &str) -> bool {
    file_name(path).trim_end_matches(".txt") == "beats.ron"
}

fn is_world(path: &str) -> bool {
    let name = file_name(path).trim_end_matches(".txt");
    name == "world.ron" || name.ends_with(".world.ron")
}

fn is_ron(path: &str) -> bool {
    path.ends_with(".ron") || path.ends_with(".ron.txt")
}

fn is_words(path: &str) -> bool {
    ["words.ron", "words.ron.txt"].contains(&file_name(path))
}

/// Whether the first release ignored a file of this kind. Such a file gives way to another of the
/// same name, so that a game which has both plays as it did.
fn is_later_kind(path: &str) -> bool {
    has_ending(path, &SOUND_ENDINGS[FIRST_SOUND_ENDINGS..]) || has_ending(path, &["svg", "jfif"])
}

fn has_ending(path: &str, endings: &[&str]) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, ending)| endings.contains(&ending))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sound_that_the_first_release_ignored_does_not_displace_the_one_that_it_played() {
        let mut files = GameFiles::new("farm", "game.acta", b"");
        for path in ["moo.aac", "sounds/moo.wav", "Baa.OPUS"] {
            files.add(path, Arc::from([]));
        }
        let found = |name: &str| files.find(name, &SOUND_ENDINGS).map(|(path, _)| path);
        assert_eq!(found("moo"), Some("sounds/moo.wav"));
        assert_eq!(found("moo.aac"), Some("moo.aac"));
        assert_eq!(files.recording_path("Moo!"), Some("sounds/moo.wav"));
        assert_eq!(files.recording_path("Baa!"), Some("baa.opus"));
    }

    #[test]
    fn a_tune_is_a_sound_but_never_the_recording_of_a_line() {
        let mut files = GameFiles::new("farm", "game.acta", b"");
        files.add("Pop.tune.txt", Arc::from([]));
        let found = files.find("pop", &SOUND_ENDINGS).map(|(path, _)| path);
        assert_eq!(found, Some("pop.tune"));
        assert_eq!(files.recording_path("Pop!"), None);
    }
}
