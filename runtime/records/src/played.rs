//! Games as they were played. Each version is kept once, and linked into every session that used it.

use std::fs;
use std::io::{self, Read, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use game::GameFiles;
use pack::{GAME, archive::SCRIPT};
use zip::ZipArchive;

use crate::data::{names_in, open, private_folder, replace};
use crate::{DataFolder, Error};

pub(crate) const PLAYED: &str = "played";
const FORMAT_FILE: &str = "format";
const FORMAT: u32 = 1;
const MOST_BYTES: u64 = 256 << 20;

impl DataFolder {
    /// Puts the game with this `hash` into a session's `folder`.
    pub(crate) fn keep_game(&self, files: &GameFiles, hash: &str, folder: &Path) -> io::Result<()> {
        let shared = self.join(PLAYED).join(format!("{hash}.zip"));
        // There may be no such file yet, or it may have as many links as the file system allows.
        if fs::hard_link(&shared, folder.join(GAME)).is_ok() {
            return Ok(());
        }
        self.spare_room(
            files.script.len() + files.all().map(|(_, bytes)| bytes.len()).sum::<usize>(),
        )?;
        write(&folder.join(GAME), files)?;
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

/// Stores a game as one zip, all at once.
pub(crate) fn write(path: &Path, files: &GameFiles) -> io::Result<()> {
    let zip = pack::archive::write(files, &[(FORMAT_FILE, FORMAT.to_string().as_bytes())])?;
    replace(path, |file| file.write_all(&zip))
}

/// Whether the file at `path` is a whole game, even one in a later format.
pub(crate) fn is_sound(path: &Path) -> bool {
    !matches!(read(path, "", ""), Err(Error::Damaged { .. }))
}

/// The game that [`write`] stored at `path`.
pub(crate) fn read(path: &Path, name: &str, remedy: &'static str) -> Result<GameFiles, Error> {
    let unpack = || -> io::Result<(u32, GameFiles)> {
        let (mut zip, mut room) = (ZipArchive::new(open(path, MOST_BYTES)?)?, MOST_BYTES);
        let (mut format, mut files) = (0, GameFiles::new(name, &format!("{name}/{SCRIPT}"), &[]));
        for index in 0..zip.len() {
            let (mut entry, mut bytes) = (zip.by_index(index)?, Vec::new());
            room -= (&mut entry).take(room).read_to_end(&mut bytes)? as u64;
            match &*entry.name()? {
                FORMAT_FILE => {
                    format = String::from_utf8_lossy(&bytes)
                        .trim()
                        .parse()
                        .map_err(io::Error::other)?
                }
                SCRIPT => files.script = bytes.into(),
                other => files.add(other, bytes.into()),
            }
        }
        Ok((format, files))
    };
    match unpack().map_err(|cause| Error::Damaged {
        path: path.into(),
        problem: cause.to_string(),
        remedy,
    })? {
        (format, _) if format > FORMAT => Err(Error::Newer(path.into())),
        (_, files) => Ok(files),
    }
}
