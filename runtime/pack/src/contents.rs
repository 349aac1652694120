//! The files of a folder or zip: which are a game's, and how many there may be.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use game::{GameFiles, task};

use crate::Error;

/// The useful files met so far, by their paths inside the game.
pub struct Contents {
    place: PathBuf,
    files: BTreeMap<String, Vec<u8>>,
    entries: usize,
    bytes: u64,
}

const MAX_ENTRIES: usize = 2_000;
const MAX_DEPTH: usize = 8;
const MAX_MEGABYTES: u64 = 200;

impl Contents {
    /// Messages will call the folder or zip `place`.
    pub fn new(place: &Path) -> Self {
        Self {
            place: place.into(),
            files: BTreeMap::new(),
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

    /// Reads a file. `size` is only what it claims, so reading stops at the limit whatever it says.
    pub fn add(&mut self, path: &str, size: u64, file: impl Read) -> Result<(), Error> {
        let room = MAX_MEGABYTES * 1_000_000 - self.bytes;
        let wanted = if is_script(path) {
            acta::MAX_SCRIPT_BYTES as u64 + 1
        } else {
            u64::MAX
        };
        let mut bytes = Vec::new();
        if size.min(wanted) <= room {
            file.take(wanted.min(room + 1))
                .read_to_end(&mut bytes)
                .map_err(|cause| {
                    Error::Unusable(format!(
                        "cannot read {path} in {} ({cause}); copy the game again",
                        self.place.display()
                    ))
                })?;
        }
        if size.min(wanted).max(bytes.len() as u64) > room {
            return Err(self.too_much(&format!("{MAX_MEGABYTES} MB, counting {path}")));
        }
        self.bytes += bytes.len() as u64;
        self.files.insert(path.to_owned(), bytes);
        Ok(())
    }

    /// The game whose script is `game.acta`, or else the only script there is. Zips often wrap it in a folder.
    pub fn into_game(self, place: &Path, name: &str) -> Result<GameFiles, Error> {
        let rank = |path: &str| {
            (
                path.matches('/').count(),
                task::is_one(path),
                !is_main_script(path),
                has_extra_ending(path),
            )
        };
        let best = self
            .files
            .keys()
            .filter(|path| is_script(path))
            .map(|path| rank(path))
            .min();
        let scripts: Vec<&str> = self
            .files
            .keys()
            .map(String::as_str)
            .filter(|path| is_script(path) && Some(rank(path)) == best)
            .collect();
        let [script] = scripts[..] else {
            let shown = place.display();
            match scripts[..] {
                [] => {
                    return Err(Error::Unusable(format!(
                        "{shown} has no game.acta; save the game's script there under that name"
                    )));
                }
                _ => {
                    return Err(Error::Unusable(format!(
                        "{shown} holds several scripts ({}); name one of them",
                        scripts.join(", ")
                    )));
                }
            }
        };
        let mut game = match task::is_one(script) {
            true => GameFiles::for_task(name),
            false => GameFiles::new(
                name,
                &place.join(script).to_string_lossy(),
                &self.files[script],
            ),
        };
        let folder = script[..script.rfind('/').map_or(0, |slash| slash + 1)].to_owned();
        self.add_to(&mut game, &folder)?;
        Ok(game)
    }

    /// Gives `game` the files under the folder `home`.
    pub fn add_to(self, game: &mut GameFiles, folder: &str) -> Result<(), Error> {
        let mut seen = BTreeMap::new();
        for (path, bytes) in self.files {
            let Some(inside) = path
                .strip_prefix(folder)
                .filter(|inside| GameFiles::uses(inside))
            else {
                continue;
            };
            if let Some(earlier) = seen.insert(inside.to_lowercase(), path.clone()) {
                return Err(Error::Unusable(format!(
                    "{twin} and {path} in {} differ only in letter case; rename one",
                    self.place.display()
                )));
            }
            game.add(inside, bytes.into());
        }
        Ok(())
    }

    /// The refusal of a link, or of a path that leads out of the game.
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

/// The game of one script or task, whose `path` messages show.
pub fn single_file_game(name: &str, path: &str, bytes: &[u8]) -> GameFiles {
    if !task::is_one(path) {
        return GameFiles::new(name, path, bytes);
    }
    let mut game = GameFiles::for_task(name);
    game.add(
        path.rsplit(['/', '\\']).next().unwrap_or(path),
        bytes.into(),
    );
    game
}

/// What Windows, macOS and editors leave behind.
pub fn is_junk(name: &str) -> bool {
    name.starts_with(['.', '~', '$']) || ["__MACOSX", "System Volume Information"].contains(&name)
}

/// `game.acta` or `game.task`, in any letter case, and with the ending that Notepad adds.
pub fn is_main_script(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    ["game.acta", "game.task"].contains(&name.trim_end_matches(".txt"))
}

/// A task counts, since it can be a game by itself. So does a script saved from a word processor, so that its author is told what is wrong with it.
pub fn is_script(path: &str) -> bool {
    let endings = [".acta", ".acta.txt", ".acta.rtf", ".acta.docx"];
    task::is_one(path)
        || endings
            .iter()
            .any(|ending| path.to_lowercase().ends_with(ending))
}

fn has_extra_ending(path: &str) -> bool {
    !path.to_lowercase().ends_with(".acta")
}

/// What logs call the game in a file or folder of this name: that, in lower case and without endings.
pub fn game_name(file_name: &str) -> String {
    let name = file_name.to_lowercase();
    let mut name = name.as_str();
    while let Some((stem, "txt" | "acta" | "task" | "zip")) = name.rsplit_once('.') {
        name = stem;
    }
    if name.is_empty() { "game" } else { name }.to_owned()
}
