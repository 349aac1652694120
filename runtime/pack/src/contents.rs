//! Picks a game's files out of a folder or zip, within limits on their number and size.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use game::{GameFiles, task};

use crate::Error;

/// The files that have been read so far from a folder or zip, by their paths inside it.
pub struct Contents {
    place: PathBuf,
    files: BTreeMap<String, Vec<u8>>,
    /// The paths whose encoding was not known.
    pub(crate) guessed_names: Vec<String>,
    entries: usize,
    bytes: u64,
}

const MAX_ENTRIES: usize = 2_000;
const MAX_DEPTH: usize = 8;
const MAX_MEGABYTES: u64 = 200;

impl Contents {
    /// Starts with no files. Messages call the folder or zip `place`.
    pub fn new(place: &Path) -> Self {
        Self {
            place: place.into(),
            files: BTreeMap::new(),
            guessed_names: Vec::new(),
            entries: 0,
            bytes: 0,
        }
    }

    /// Counts one more file or folder, and says whether it is one that a game could use.
    pub fn meet(&mut self, path: &str) -> Result<bool, Error> {
        self.entries += 1;
        if self.entries > MAX_ENTRIES {
            return Err(self.too_much(&format!("{MAX_ENTRIES} files")));
        }
        if path.split('/').count() > MAX_DEPTH {
            return Err(self.too_much(&format!("{MAX_DEPTH} levels of folders")));
        }
        Ok(is_script(path) || GameFiles::uses(path))
    }

    /// Reads a file. A zip can lie about `size`, so reading stops at the limit whatever that says.
    pub fn add(&mut self, path: &str, size: u64, file: impl Read) -> Result<(), Error> {
        let room = MAX_MEGABYTES * 1_000_000 - self.bytes;
        // One byte past the limit is enough for the checker to report that a script is too large.
        let wanted = if is_script(path) {
            acta::MAX_SCRIPT_BYTES as u64 + 1
        } else {
            u64::MAX
        };
        let too_large = || self.too_much(&format!("{MAX_MEGABYTES} MB, counting {path}"));
        if size.min(wanted) > room {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        if let Err(cause) = file.take(wanted.min(room + 1)).read_to_end(&mut bytes) {
            return Err(Error::Unusable(format!(
                "cannot read {path} in {} ({cause}); copy the game again",
                self.place.display()
            )));
        }
        if bytes.len() as u64 > room {
            return Err(too_large());
        }
        self.bytes += bytes.len() as u64;
        self.files.insert(path.to_owned(), bytes);
        Ok(())
    }

    /// Makes the game whose script is `game.acta`, or else the only script there is. The script may
    /// be inside a folder, as it often is in a zip, and the game's other files are then taken from
    /// there.
    pub fn into_game(mut self, place: &Path, name: &str) -> Result<GameFiles, Error> {
        let guessed_names = std::mem::take(&mut self.guessed_names);
        let script = self.main_script(place)?;
        let mut game = if task::is_task_file(script) {
            GameFiles::for_task(name)
        } else {
            let shown_path = place.join(script);
            GameFiles::new(name, &shown_path.to_string_lossy(), &self.files[script])
        };
        let folder_end = script.rfind('/').map_or(0, |slash| slash + 1);
        let folder = script[..folder_end].to_owned();
        self.add_to(&mut game, &folder)?;
        let inside = guessed_names
            .iter()
            .filter_map(|path| path.strip_prefix(&folder));
        let warning = warning_of_names(&game, inside.collect(), place);
        game.guesses.extend(warning);
        Ok(game)
    }

    /// How many scripts and tasks have been read.
    pub fn script_count(&self) -> usize {
        self.files.keys().filter(|path| is_script(path)).count()
    }

    /// The path of the one script that ranks before all others.
    fn main_script(&self, place: &Path) -> Result<&str, Error> {
        let paths = self.files.keys().map(String::as_str);
        let mut scripts: Vec<&str> = paths.filter(|path| is_script(path)).collect();
        let best = scripts.iter().copied().map(script_rank).min();
        scripts.retain(|path| Some(script_rank(path)) == best);
        let shown = place.display();
        match scripts[..] {
            [script] => Ok(script),
            [] => Err(Error::Unusable(format!(
                "{shown} has no game.acta; save the game's script there under that name"
            ))),
            _ => Err(Error::Unusable(format!(
                "{shown} holds several scripts ({}); name one of them",
                scripts.join(", ")
            ))),
        }
    }

    /// Adds to `game` the files under `folder`, which is empty or ends with `/`.
    pub fn add_to(self, game: &mut GameFiles, folder: &str) -> Result<(), Error> {
        let mut seen = BTreeMap::new();
        for (path, bytes) in self.files {
            let Some(inside) = path.strip_prefix(folder) else {
                continue;
            };
            if !GameFiles::uses(inside) {
                continue;
            }
            if let Some(earlier) = seen.insert(inside.to_lowercase(), path.clone()) {
                return Err(Error::Unusable(format!(
                    "{earlier} and {path} in {} differ only in letter case; rename one",
                    self.place.display()
                )));
            }
            game.add(inside, bytes.into());
        }
        Ok(())
    }

    /// The error for a link, or for a path that leads out of the game's folder.
    pub fn escapes(&self, path: &str, how: &str) -> Error {
        Error::Unusable(format!(
            "{path:?} in {} {how}; put the file itself in the game's folder",
            self.place.display()
        ))
    }

    fn too_much(&self, limit: &str) -> Error {
        let place = self.place.display();
        Error::TooMuch(format!(
            "{place} holds more than {limit}; keep only the game's own files in it"
        ))
    }
}

/// Warns of the `guessed` paths that may be wrong. One that the script names was guessed rightly.
fn warning_of_names(game: &GameFiles, mut guessed: Vec<&str>, place: &Path) -> Option<String> {
    if guessed.is_empty() {
        return None;
    }
    let named = game.named_media();
    guessed.retain(|path| !is_script(path) && !named.contains(&*game::normalise_path(path)));
    let first = guessed.first()?;
    Some(format!(
        "{} does not say which encoding its files' names are in, so their accents are a guess. One \
         was read as \"{first}\". If that is wrong, use the game's folder in place of the zip",
        place.display()
    ))
}

/// Makes a game from a single script or task. Messages call the file `path`.
pub fn single_file_game(name: &str, path: &str, bytes: &[u8]) -> GameFiles {
    if !task::is_task_file(path) {
        return GameFiles::new(name, path, bytes);
    }
    let mut game = GameFiles::for_task(name);
    let file_name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    game.add(file_name, bytes.into());
    game
}

/// Whether a file or folder is one that Windows, macOS or an editor leaves behind.
pub fn is_junk(name: &str) -> bool {
    name.starts_with(['.', '~', '$']) || ["__MACOSX", "System Volume Information"].contains(&name)
}

/// Whether a file is `game.acta` or `game.task`, in any letter case, and with or without the `.txt`
/// that Notepad adds.
pub fn is_main_script(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    ["game.acta", "game.task"].contains(&name.trim_end_matches(".txt"))
}

/// Whether a file could be a game's script. A task counts, because it can be a game by itself. So
/// does a script that was saved from a word processor, so that its author is told what is wrong
/// with it.
pub fn is_script(path: &str) -> bool {
    let endings = [".acta", ".acta.txt", ".acta.rtf", ".acta.docx"];
    task::is_task_file(path)
        || endings
            .iter()
            .any(|ending| path.to_lowercase().ends_with(ending))
}

/// Orders the candidates for a game's script, best first: by depth of folder, then scripts before
/// tasks, then `game.acta` before other names, then `.acta` before other endings.
fn script_rank(path: &str) -> (usize, bool, bool, bool) {
    (
        path.matches('/').count(),
        task::is_task_file(path),
        !is_main_script(path),
        has_extra_ending(path),
    )
}

fn has_extra_ending(path: &str) -> bool {
    !path.to_lowercase().ends_with(".acta")
}

/// The name by which logs know the game in a file or folder: `file_name` in lower case, without its
/// endings.
pub fn game_name(file_name: &str) -> String {
    let name = file_name.to_lowercase();
    let mut name = name.as_str();
    while let Some((stem, "txt" | "acta" | "task" | "zip")) = name.rsplit_once('.') {
        name = stem;
    }
    if name.is_empty() { "game" } else { name }.to_owned()
}
