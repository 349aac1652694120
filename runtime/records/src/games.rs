//! The clinic's own games. Each is one zip, so that installing it is one rename.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use game::GameFiles;
use rustix::fs::{CWD, RenameFlags, renameat_with};

use crate::files::{DRAFT, names_in, sync_folder};
use crate::{DataFolder, Error, game_zip};

const GAMES: &str = "games";
const EARLIER: &str = "games/earlier";

impl DataFolder {
    /// The names of the installed games.
    pub fn games(&self) -> Vec<String> {
        let names = names_in(&self.join(GAMES)).unwrap_or_default();
        names
            .iter()
            .filter_map(|name| Some(name.strip_suffix(".zip")?.to_owned()))
            .collect()
    }

    /// The installed game called `name`, if there is one.
    pub fn game(&self, name: &str) -> Result<Option<GameFiles>, Error> {
        if !self.games().iter().any(|installed| installed == name) {
            return Ok(None);
        }
        let path = self.game_path(GAMES, name);
        game_zip::read(&path, name, "Install it again from its stick").map(Some)
    }

    /// Installs a game, and keeps the version that it replaces. Whatever fails, one of the two is
    /// there, whole.
    pub fn install(&self, files: &GameFiles) -> Result<(), Error> {
        let _lock = self.lock()?;
        let [path, earlier] = self.game_paths(&files.name);
        let folder = self.make(EARLIER)?;
        let kept = folder.join(format!("{DRAFT}kept"));
        let install = || {
            fs::remove_file(&kept).ok();
            let replaces = path.exists();
            if replaces {
                fs::hard_link(&path, &kept).or_else(|_| fs::copy(&path, &kept).map(drop))?;
            }
            game_zip::write(&path, files)?;
            if replaces {
                fs::rename(&kept, &earlier)
            } else {
                Ok(())
            }
        };
        install().map_err(Error::writing(&path))
    }

    /// Whether the game has a version to go back to.
    pub fn has_earlier_game(&self, name: &str) -> bool {
        self.game_path(EARLIER, name).exists()
    }

    /// Exchanges a game with its earlier version, so that doing it again undoes it.
    pub fn swap_with_earlier_game(&self, name: &str) -> Result<(), Error> {
        let _lock = self.lock()?;
        let [path, earlier] = self.game_paths(name);
        renameat_with(CWD, &path, CWD, &earlier, RenameFlags::EXCHANGE)
            .map_err(|cause| Error::writing(&path)(cause.into()))?;
        sync_folder(&self.join(GAMES));
        Ok(())
    }

    /// Takes a game away, in both its versions. Sessions keep their own copies.
    pub fn remove_game(&self, name: &str) -> Result<(), Error> {
        let _lock = self.lock()?;
        let [current, earlier] = self.game_paths(name);
        for path in [earlier, current] {
            if let Err(cause) = fs::remove_file(&path)
                && cause.kind() != ErrorKind::NotFound
            {
                return Err(Error::writing(&path)(cause));
            }
        }
        Ok(())
    }

    /// The paths of a game's current version and of its earlier one.
    pub(crate) fn game_paths(&self, name: &str) -> [PathBuf; 2] {
        [GAMES, EARLIER].map(|folder| self.game_path(folder, name))
    }

    fn game_path(&self, folder: &str, name: &str) -> PathBuf {
        self.join(folder).join(format!("{name}.zip"))
    }
}
