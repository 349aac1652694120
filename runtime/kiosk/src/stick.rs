//! Games on a stick: found, checked, tried with simulated children, and reported on.

mod mounts;
mod page;
mod search;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, anyhow, bail};
use game::{GameFiles, Package};
use records::{DataFolder, report::words::count};
use runner::games;

pub use self::{mounts::await_release, mounts::mounted, page::plain_lines};

/// What a stick holds.
#[derive(Default)]
pub struct Findings {
    pub games: Vec<FoundGame>,
    /// What limited the search, or could not be written.
    pub remarks: Vec<String>,
}

/// One game on a stick.
pub struct FoundGame {
    pub name: String,
    /// Where it is on the stick.
    pub place: String,
    pub verdict: Verdict,
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
}

pub enum Verdict {
    /// It can be installed. It is held in memory, so the stick is no longer needed.
    Ready {
        files: Arc<GameFiles>,
        replaces: bool,
        tried: String,
    },
    Unchanged,
    Broken,
}

/// How the examination of a stick is going, for another thread to show or to cancel.
#[derive(Default)]
pub struct Progress {
    place: Mutex<Option<String>>,
    is_cancelled: AtomicBool,
}

/// The games of one stick that are held in memory together.
const MOST_MEGABYTES: usize = 300;

/// Looks at every game under `root`, and writes each one's problems beside it. It installs nothing.
pub fn examine(root: &Path, data: &DataFolder, progress: &Progress) -> Result<Findings> {
    let (paths, remarks) = search::games_in(root)?;
    let mut findings = Findings {
        games: Vec::new(),
        remarks,
    };
    let mut seen = Vec::new();
    let mut bytes = 0;
    for path in paths {
        let place = path
            .strip_prefix(root)
            .unwrap_or(&path)
            .to_string_lossy()
            .into_owned();
        *progress
            .place
            .lock()
            .unwrap_or_else(PoisonError::into_inner) = Some(place.clone());
        let mut found = FoundGame {
            name: games::name(&path),
            place,
            verdict: Verdict::Broken,
            errors: Vec::new(),
            warnings: Vec::new(),
        };
        let shorten =
            |text: String| text.replace(&root.join("").to_string_lossy().into_owned(), "");
        match load(&path, root, MOST_MEGABYTES * 1_000_000 - bytes) {
            Ok(mut files) => {
                let size = size(&files);
                files.script_path = shorten(files.script_path);
                found.judge(files, data, &mut seen, progress);
                if matches!(found.verdict, Verdict::Ready { .. }) {
                    bytes += size;
                }
            }
            Err(error) => found
                .errors
                .push(format!("error: {}", shorten(error.to_string()))),
        }
        if progress.is_cancelled() {
            bail!("the stick was not read to the end");
        }
        if let Err(cause) = found.write_page(&path) {
            let remark = format!(
                "The page of problems could not be written on the stick ({cause}); it may be full or read-only."
            );
            findings.remarks.retain(|other| *other != remark);
            findings.remarks.push(remark);
        }
        if found.errors.len() + found.warnings.len() > 0
            || !findings.games.iter().any(|it| it.name == found.name)
        {
            findings.games.push(found);
        }
    }
    Ok(findings)
}

/// Waits until all that was written to the stick at `root` is on it.
pub fn sync(root: &Path) {
    fs::File::open(root).map(rustix::fs::syncfs).ok();
}

impl Progress {
    /// Where on the stick the game is that is being tried.
    pub fn place(&self) -> Option<String> {
        self.place
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

impl FoundGame {
    /// `seen` has the name, hash and place of each sound game so far.
    fn judge(
        &mut self,
        files: GameFiles,
        data: &DataFolder,
        seen: &mut Vec<[String; 3]>,
        progress: &Progress,
    ) {
        self.name.clone_from(&files.name);
        let damaged = games::damaged_media(&files)
            .into_iter()
            .map(|problem| format!("warning: {problem}"));
        let checked = Package::check(files);
        self.errors = checked.errors;
        self.warnings = checked.warnings.into_iter().chain(damaged).collect();
        let Some(package) = checked.package.map(Arc::new) else {
            return;
        };
        if !package.does_anything() {
            return self.errors.push(format!(
                "error: {} is empty, or never tells Max to do anything; it may not have been saved or copied whole, so copy it again",
                self.place
            ));
        }
        let earlier = seen.iter().find(|[name, ..]| *name == self.name);
        if let Some([_, _, place]) = earlier.filter(|[_, hash, _]| *hash != package.hash) {
            return self.errors.push(format!(
                "error: {place} has the same name and is a different game; rename one of them"
            ));
        }
        let installed = data
            .game(&self.name)
            .unwrap_or_default()
            .or_else(|| game::content::game(&self.name));
        let installed = installed.map(|files| Package::check(files).package.map(|it| it.hash));
        if earlier.is_some() || installed == Some(Some(package.hash.clone())) {
            self.verdict = Verdict::Unchanged;
        } else {
            let (errors, warnings, proof) = games::prove(&package, &|| progress.is_cancelled());
            self.warnings.extend(warnings);
            if !errors.is_empty() {
                return self.errors.extend(errors);
            }
            let (trials, length) = proof.first_session();
            if trials == 0 && length.as_secs() == 0 {
                self.warnings.push(format!(
                    "warning: {} ends at once, before a child can do anything",
                    self.place
                ));
            }
            let tried = format!(
                "{} in {} s of simulated play",
                count(trials, "trial"),
                length.as_secs()
            );
            self.verdict = Verdict::Ready {
                files: package.files.clone(),
                replaces: installed.is_some(),
                tried,
            };
        }
        seen.push([self.name.clone(), package.hash.clone(), self.place.clone()]);
    }

    /// Writes the page beside the game at `path`, or takes an old one away.
    fn write_page(&self, path: &Path) -> std::io::Result<()> {
        let page = self.page_path(path);
        if self.errors.is_empty() && self.warnings.is_empty() {
            fs::remove_file(page).ok();
            return Ok(());
        }
        records::replace(&page, |file| {
            std::io::Write::write_all(file, page::page(self).as_bytes())
        })
    }

    fn page_path(&self, path: &Path) -> PathBuf {
        let name: String = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .chars()
            .take(50)
            .collect();
        path.with_file_name(format!("{name} - problems.html"))
    }
}

/// The game at `path`, unless it is a link or needs more than `room` bytes.
fn load(path: &Path, root: &Path, room: usize) -> Result<GameFiles> {
    if path.is_symlink() {
        return Err(anyhow!(
            "{} is a link; put the game itself on the stick",
            path.display()
        ));
    }
    let mut files = games::load(path)?;
    // A stick is mounted under its device's name, which is no name for a game.
    if path.parent() == Some(root)
        && games::is_main_script(&path.to_string_lossy())
        && mounts::is_mount_point(root)
    {
        files.name = "game".into();
    }
    if files.name.len() > 100 {
        return Err(anyhow!(
            "the name of {} is too long; give it one of a few words",
            path.display()
        ));
    } else if size(&files) > room {
        return Err(anyhow!(
            "the stick holds more than {MOST_MEGABYTES} MB of new games; bring {} by itself",
            path.display()
        ));
    }
    Ok(files)
}

fn size(files: &GameFiles) -> usize {
    files.script.len() + files.all().map(|(_, bytes)| bytes.len()).sum::<usize>()
}
