//! Deciding whether one game on a stick can be installed.

use std::path::Path;
use std::sync::Arc;

use game::{GameFiles, Package};
use records::{DataFolder, report::words::count};
use runner::games;

/// One game on a stick.
pub struct FoundGame {
    pub name: String,
    /// Where it is on the stick.
    pub place: String,
    pub verdict: Verdict,
    pub errors: Vec<String>,
    pub warnings: Vec<String>,
}

/// Whether a game on a stick can be installed.
pub enum Verdict {
    /// It can be installed. It is held in memory, so the stick is no longer needed.
    Ready {
        files: Arc<GameFiles>,
        /// Whether it takes the place of an installed or built-in game.
        replaces: bool,
        /// What happened when a simulated child played it.
        simulated_play: String,
    },
    /// The same game is installed already, or came earlier on the stick.
    Unchanged,
    /// It has errors.
    Broken,
}

/// A game that came earlier on the same stick, and had no errors.
pub(super) struct ValidGame {
    name: String,
    hash: String,
    place: String,
}

impl FoundGame {
    /// The game at `path`, which counts as broken until it has been checked.
    pub(super) fn unchecked(path: &Path, root: &Path) -> Self {
        let place = path.strip_prefix(root).unwrap_or(path);
        Self {
            name: games::name(path),
            place: place.to_string_lossy().into_owned(),
            verdict: Verdict::Broken,
            errors: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Its files, if it is ready to be installed.
    pub(crate) fn new_files(&self) -> Option<&GameFiles> {
        match &self.verdict {
            Verdict::Ready { files, .. } => Some(files.as_ref()),
            Verdict::Unchanged | Verdict::Broken => None,
        }
    }

    pub(super) fn has_problems(&self) -> bool {
        !self.errors.is_empty() || !self.warnings.is_empty()
    }

    /// Finds the game's errors and warnings, and its verdict. If it has no errors, it is added to
    /// `valid_games`.
    pub(super) fn check(
        &mut self,
        files: GameFiles,
        data: &DataFolder,
        valid_games: &mut Vec<ValidGame>,
        should_stop: &dyn Fn() -> bool,
    ) {
        let Some(package) = self.check_files(files) else {
            return;
        };
        let earlier = valid_games.iter().find(|other| other.name == self.name);
        if let Some(earlier) = earlier
            && earlier.hash != package.hash
        {
            self.errors.push(format!(
                "error: {} has the same name and is a different game; rename one of them",
                earlier.place
            ));
            return;
        }
        let installed = data.game(&self.name).unwrap_or_default();
        let installed = installed.or_else(|| game::content::game(&self.name));
        let replaces = installed.is_some();
        let installed = installed.and_then(|files| Package::check(files).package);
        let is_installed = installed.is_some_and(|installed| installed.hash == package.hash);
        if earlier.is_some() || is_installed {
            self.verdict = Verdict::Unchanged;
        } else {
            let Some(simulated_play) = self.simulate(&package, should_stop) else {
                return;
            };
            self.verdict = Verdict::Ready {
                files: package.files.clone(),
                replaces,
                simulated_play,
            };
        }
        valid_games.push(ValidGame {
            name: self.name.clone(),
            hash: package.hash.clone(),
            place: self.place.clone(),
        });
    }

    /// Notes the problems that show without playing the game. Returns it if none is an error.
    fn check_files(&mut self, files: GameFiles) -> Option<Arc<Package>> {
        self.name.clone_from(&files.name);
        // Each session stores its game, so a phone's photo would otherwise be stored many times.
        let files = files.with_copied_pictures(stage::small_copy);
        let damaged_media = games::damaged_media(&files);
        let checked = Package::check(files);
        self.errors = checked.errors;
        self.warnings = checked.warnings;
        for problem in damaged_media {
            self.warnings.push(format!("warning: {problem}"));
        }
        let package = checked.package?;
        if !package.does_anything() {
            self.errors.push(format!(
                "error: {} is empty, or never tells Max to do anything; it may not have been saved or copied whole, so copy it again",
                self.place
            ));
            return None;
        }
        Some(Arc::new(package))
    }

    /// Has simulated children play the game, and notes the problems that they meet. Returns a
    /// summary of their first session if none is an error.
    fn simulate(
        &mut self,
        package: &Arc<Package>,
        should_stop: &dyn Fn() -> bool,
    ) -> Option<String> {
        let (errors, warnings, proof) = games::prove(package, should_stop);
        self.warnings.extend(warnings);
        if !errors.is_empty() {
            self.errors.extend(errors);
            return None;
        }
        let (trials, length) = proof.first_session();
        let seconds = length.as_secs();
        if trials == 0 && seconds == 0 {
            self.warnings.push(format!(
                "warning: {} ends at once, before a child can do anything",
                self.place
            ));
        }
        let trials = count(trials, "trial");
        Some(format!("{trials} in {seconds} s of simulated play"))
    }
}
