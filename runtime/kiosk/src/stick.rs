//! Games on a stick: found, checked, tried with simulated children, and reported on.

mod folder;
mod found_game;
pub(crate) mod language;
mod mounts;
mod page;
pub(crate) mod scores;
mod search;

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail};
use game::GameFiles;
use records::{DataFolder, tr_format};
use runner::games;

pub(crate) use self::folder::{FolderEntry, folder_entries};
pub use self::found_game::{FoundGame, Verdict};
use self::language::LanguageFolder;
pub(crate) use self::mounts::paths_in;
pub use self::mounts::{await_release, mounted};
pub use self::page::plain_lines;
use self::page::write_problems_page;

/// What a stick holds.
#[derive(Default)]
pub struct StickContents {
    pub games: Vec<FoundGame>,
    /// It has a language's folder too.
    pub(crate) has_language: bool,
    /// It has a file from the page for scoring blind.
    pub(crate) has_scores: bool,
    /// What limited the search, or could not be written.
    pub remarks: Vec<String>,
}

/// How the examination of a stick is going, for another thread to show or to cancel.
#[derive(Default)]
pub struct Progress {
    place: Mutex<Option<String>>,
    is_cancelled: AtomicBool,
}

/// A stick's new games are all held in memory until they are installed. This limits their size.
const MAX_MEGABYTES: usize = 300;

/// Checks every game under `root`, and writes each one's problems beside it. It installs nothing.
pub fn examine(root: &Path, data: &DataFolder, progress: &Progress) -> Result<StickContents> {
    let search = search::find_games(root)?;
    let sheets = scores::sheets_on(root);
    let mut contents = StickContents {
        games: Vec::new(),
        has_language: !LanguageFolder::all_on(root).is_empty(),
        has_scores: sheets.iter().any(|path| scores::is_named_as_scores(path)),
        remarks: search.remarks,
    };
    let mut valid_games = Vec::new();
    let mut bytes_left = MAX_MEGABYTES * 1_000_000;
    for path in search.games {
        let mut game = FoundGame::unchecked(&path, root);
        *progress.lock_place() = Some(game.place.clone());
        match load(&path, root, bytes_left) {
            Ok(mut files) => {
                let bytes = size_in_bytes(&files);
                files.script_path = without_root(&files.script_path, root);
                game.check(files, data, &mut valid_games, &|| progress.is_cancelled());
                if matches!(game.verdict, Verdict::Ready { .. }) {
                    bytes_left -= bytes;
                }
            }
            Err(error) => {
                let problem = without_root(&error.to_string(), root);
                game.errors.push(format!("error: {problem}"));
            }
        }
        if progress.is_cancelled() {
            bail!("the stick was not read to the end");
        }
        if let Err(cause) = write_problems_page(&game, &path) {
            contents.remark_once(tr_format!(
                "The page of problems could not be written on the stick ({cause}); it may be full \
                 or read-only.",
                cause
            ));
        }
        contents.add(game);
    }
    Ok(contents)
}

impl StickContents {
    /// Lists a game. A second one of the same name is listed only if it has problems to show.
    fn add(&mut self, game: FoundGame) {
        let is_repeat = self.games.iter().any(|other| other.name == game.name);
        if game.has_problems() || !is_repeat {
            self.games.push(game);
        }
    }

    fn remark_once(&mut self, remark: String) {
        self.remarks.retain(|other| *other != remark);
        self.remarks.push(remark);
    }
}

/// Waits until all that was written to the stick at `root` is on it.
pub fn sync(root: &Path) {
    if let Ok(folder) = fs::File::open(root) {
        rustix::fs::syncfs(folder).ok();
    }
}

impl Progress {
    /// The path on the stick of the game that is being tried.
    pub fn place(&self) -> Option<String> {
        self.lock_place().clone()
    }

    fn lock_place(&self) -> MutexGuard<'_, Option<String>> {
        self.place.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

/// Loads the game at `path`, unless it is a link or is larger than `bytes_left`.
fn load(path: &Path, root: &Path, bytes_left: usize) -> Result<GameFiles> {
    if path.is_symlink() {
        bail!(
            "{} is a link; put the game itself on the stick",
            path.display()
        );
    }
    let mut files = games::load(path)?;
    // A main script is named after its folder. At the top of a stick, that folder is named after
    // the device, which would be a poor name for a game.
    if path.parent() == Some(root)
        && games::is_main_script(&path.to_string_lossy())
        && mounts::is_mount_point(root)
    {
        files.name = "game".into();
    }
    if files.name.len() > 100 {
        bail!(
            "the name of {} is too long; give it one of a few words",
            path.display()
        );
    }
    if size_in_bytes(&files) > bytes_left {
        bail!(
            "the stick holds more than {MAX_MEGABYTES} MB of new games; bring {} by itself",
            path.display()
        );
    }
    Ok(files)
}

/// Takes the stick's mount point out of the paths in `text`, since it means nothing to a therapist.
fn without_root(text: &str, root: &Path) -> String {
    let root_with_slash = root.join("");
    text.replace(&*root_with_slash.to_string_lossy(), "")
}

fn size_in_bytes(files: &GameFiles) -> usize {
    files.script.len() + files.all().map(|(_, bytes)| bytes.len()).sum::<usize>()
}
