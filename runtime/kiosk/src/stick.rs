//! Games, plans and visits on a stick: found, checked, tried with simulated children, and reported on.

mod folder;
mod found_game;
pub(crate) mod language;
mod mounts;
mod page;
mod programmes;
pub(crate) mod scores;
mod search;

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail};
use game::GameFiles;
pub use pack::programme::{Programme, is_programme};
use records::{DataFolder, tr_format};
use runner::games;

pub(crate) use self::folder::{FolderEntry, folder_entries};
use self::found_game::ValidGame;
pub use self::found_game::{FoundGame, Verdict};
use self::language::LanguageFolder;
pub(crate) use self::mounts::paths_in;
pub use self::mounts::{await_release, mounted};
pub use self::page::plain_lines;
use self::page::write_problems_page;
pub use self::programmes::{BrokenProgramme, FoundProgramme, goals_of};

/// What a stick holds.
#[derive(Default)]
pub struct StickContents {
    pub games: Vec<FoundGame>,
    pub programmes: Vec<FoundProgramme>,
    pub broken_programmes: Vec<BrokenProgramme>,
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

/// The examination of one stick, while it is under way.
struct Examination<'a> {
    root: &'a Path,
    data: &'a DataFolder,
    progress: &'a Progress,
    contents: StickContents,
    valid_games: Vec<ValidGame>,
    bytes_left: usize,
}

/// Checks every game, plan and visit under `root`, and writes each game's problems beside it. It
/// installs nothing.
pub fn examine(root: &Path, data: &DataFolder, progress: &Progress) -> Result<StickContents> {
    let search = search::find_games(root)?;
    let sheets = scores::sheets_on(root);
    let mut examination = Examination::new(root, data, progress);
    examination.contents = StickContents {
        has_language: !LanguageFolder::all_on(root).is_empty(),
        has_scores: sheets.iter().any(|path| scores::is_named_as_scores(path)),
        remarks: search.remarks,
        ..StickContents::default()
    };
    for path in &search.games {
        examination.add_game(path, || load(path, root))?;
    }
    for path in &search.programmes {
        examination.add_programme(path)?;
    }
    Ok(examination.contents)
}

/// The same for the one plan or visit at `path`, and the games that it carries.
pub fn examine_programme(path: &Path, data: &DataFolder) -> Result<StickContents> {
    let progress = Progress::default();
    let mut examination = Examination::new(path.parent().unwrap_or(path), data, &progress);
    examination.add_programme(path)?;
    Ok(examination.contents)
}

impl<'a> Examination<'a> {
    fn new(root: &'a Path, data: &'a DataFolder, progress: &'a Progress) -> Self {
        Self {
            root,
            data,
            progress,
            contents: StickContents::default(),
            valid_games: Vec::new(),
            bytes_left: MAX_MEGABYTES * 1_000_000,
        }
    }

    /// Checks the game that `load` gives. Its page of problems is named after `path`.
    fn add_game(&mut self, path: &Path, load: impl FnOnce() -> Result<GameFiles>) -> Result<()> {
        let progress = self.progress;
        let mut game = FoundGame::unchecked(path, self.root);
        *progress.lock_place() = Some(game.place.clone());
        match load().and_then(|files| within_limits(files, path, self.bytes_left)) {
            Ok(mut files) => {
                let bytes = size_in_bytes(&files);
                files.script_path = self.without_root(&files.script_path);
                let should_stop = || progress.is_cancelled();
                game.check(files, self.data, &mut self.valid_games, &should_stop);
                if matches!(game.verdict, Verdict::Ready { .. }) {
                    self.bytes_left -= bytes;
                }
            }
            Err(error) => {
                let problem = self.without_root(&error.to_string());
                game.errors.push(format!("error: {problem}"));
            }
        }
        if progress.is_cancelled() {
            bail!("the stick was not read to the end");
        }
        if let Err(cause) = write_problems_page(&game, path) {
            self.contents.remark_once(tr_format!(
                "The page of problems could not be written on the stick ({cause}); it may be full \
                 or read-only.",
                cause
            ));
        }
        self.contents.add(game);
        Ok(())
    }

    /// Checks the plan or visit at `path`, after the games that it carries.
    fn add_programme(&mut self, path: &Path) -> Result<()> {
        let place = self.without_root(&path.to_string_lossy());
        let file = match programmes::read(path) {
            Ok(file) => file,
            Err(error) => {
                self.add_broken_programme(place, &error);
                return Ok(());
            }
        };
        let mut found = FoundProgramme {
            name: file.name,
            place,
            programme: file.programme,
            brings: file.games.iter().map(|game| game.name.clone()).collect(),
        };
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        for game in file.games {
            let shown_path = path.with_file_name(format!("{} in {file_name}", game.name));
            self.add_game(&shown_path, || games::ontologies::imported(game))?;
        }
        match found.check(&self.contents.games, self.data) {
            Ok(()) => self.contents.programmes.push(found),
            Err(error) => self.add_broken_programme(found.place, &error),
        }
        Ok(())
    }

    fn add_broken_programme(&mut self, place: String, error: &anyhow::Error) {
        let problem = self.without_root(&error.to_string());
        let broken = BrokenProgramme { place, problem };
        self.contents.broken_programmes.push(broken);
    }

    /// Takes the stick's mount point out of the paths in `text`, since it means nothing to a
    /// therapist.
    fn without_root(&self, text: &str) -> String {
        let root_with_slash = self.root.join("");
        text.replace(&*root_with_slash.to_string_lossy(), "")
    }
}

impl StickContents {
    /// Whether it has no game, plan or visit, not even a broken one.
    pub fn is_empty(&self) -> bool {
        self.games.is_empty() && self.programmes.is_empty() && self.broken_programmes.is_empty()
    }

    pub(crate) fn games_brought_by(&self, found: &FoundProgramme) -> Vec<&FoundGame> {
        let is_brought = |game: &&FoundGame| found.brings.contains(&game.name);
        self.games.iter().filter(is_brought).collect()
    }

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

/// Loads the game at `path`, unless it is a link.
fn load(path: &Path, root: &Path) -> Result<GameFiles> {
    if path.is_symlink() {
        bail!(
            "{} is a link; put the game itself on the stick",
            path.display()
        );
    }
    let mut files = games::load_with_neighbours(path)?;
    // A main script is named after its folder. At the top of a stick, that folder is named after
    // the device, which would be a poor name for a game.
    if path.parent() == Some(root)
        && games::is_main_script(&path.to_string_lossy())
        && mounts::is_mount_point(root)
    {
        files.name = "game".into();
    }
    Ok(files)
}

/// The game, unless its name is too long or it is larger than `bytes_left`.
fn within_limits(files: GameFiles, path: &Path, bytes_left: usize) -> Result<GameFiles> {
    if files.name.len() > pack::MAX_NAME_BYTES {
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

fn size_in_bytes(files: &GameFiles) -> usize {
    files.script.len() + files.all().map(|(_, bytes)| bytes.len()).sum::<usize>()
}
