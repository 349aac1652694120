//! Games as they were played. Each version is kept once, and linked into every session that used it.

use std::fs;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use game::GameFiles;
use pack::GAME;

use crate::files::{names_in, private_folder};
use crate::{DataFolder, game_zip};

pub(crate) const PLAYED: &str = "played";

impl DataFolder {
    /// Puts the game with this `hash` into a session's `folder`.
    pub(crate) fn keep_game(&self, files: &GameFiles, hash: &str, folder: &Path) -> io::Result<()> {
        let shared = self.join(PLAYED).join(format!("{hash}.zip"));
        // There may be no such file yet, or it may have as many links as the file system allows.
        if fs::hard_link(&shared, folder.join(GAME)).is_ok() {
            return Ok(());
        }
        self.check_spare_room(
            files.script.len() + files.all().map(|(_, bytes)| bytes.len()).sum::<usize>(),
        )?;
        game_zip::write(&folder.join(GAME), files)?;
        private_folder().recursive(true).create(self.join(PLAYED))?;
        fs::remove_file(&shared).ok();
        fs::hard_link(folder.join(GAME), shared).ok();
        Ok(())
    }

    /// Removes the games that no session uses any more, since a game may hold a child's name or picture.
    pub(crate) fn drop_unused_games(&self) -> io::Result<()> {
        let folder = self.join(PLAYED);
        for path in names_in(&folder)?.into_iter().map(|name| folder.join(name)) {
            if fs::metadata(&path)?.nlink() == 1 {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}
