//! Games as they were played. Each version is kept once, and linked into every session that used
//! it.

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
        // Linking fails if this version has not been stored yet, or already has as many links as
        // the file system allows. A new copy is then written.
        if fs::hard_link(&shared, folder.join(GAME)).is_ok() {
            return Ok(());
        }
        let asset_bytes: usize = files.all().map(|(_, bytes)| bytes.len()).sum();
        self.check_spare_room(files.script.len() + asset_bytes)?;
        game_zip::write(&folder.join(GAME), files)?;
        private_folder().recursive(true).create(self.join(PLAYED))?;
        fs::remove_file(&shared).ok();
        fs::hard_link(folder.join(GAME), shared).ok();
        Ok(())
    }

    /// Removes the games that no session uses any more, since a game may hold a child's name or
    /// picture.
    pub(crate) fn drop_unused_games(&self) -> io::Result<()> {
        let folder = self.join(PLAYED);
        for name in names_in(&folder)? {
            let path = folder.join(name);
            if fs::metadata(&path)?.nlink() == 1 {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}
