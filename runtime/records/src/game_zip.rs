//! Stores a game as one zip, and reads it back.

use std::io::{self, Read, Write};
use std::path::Path;

use game::GameFiles;
use pack::archive::SCRIPT;
use zip::ZipArchive;

use crate::Error;
use crate::files::{open, replace};

const FORMAT_FILE: &str = "format";
const FORMAT: u32 = 1;
const MOST_BYTES: u64 = 256 << 20;

/// Stores a game as one zip, all at once.
pub(crate) fn write(path: &Path, files: &GameFiles) -> io::Result<()> {
    let zip = pack::archive::write(files, &[(FORMAT_FILE, FORMAT.to_string().as_bytes())])?;
    replace(path, |file| file.write_all(&zip))
}

/// Whether the file at `path` is an undamaged game, even one in a later format.
pub(crate) fn is_intact(path: &Path) -> bool {
    !matches!(read(path, "", ""), Err(Error::Damaged { .. }))
}

/// Reads the game that [`write()`] stored at `path`. The error for a damaged file ends with
/// `remedy`.
pub(crate) fn read(path: &Path, name: &str, remedy: &'static str) -> Result<GameFiles, Error> {
    let (format, files) = unpack(path, name).map_err(|cause| Error::Damaged {
        path: path.into(),
        problem: cause.to_string(),
        remedy,
    })?;
    if format > FORMAT {
        return Err(Error::Newer(path.into()));
    }
    Ok(files)
}

/// Returns the version of the zip's format, and the game.
fn unpack(path: &Path, name: &str) -> io::Result<(u32, GameFiles)> {
    let mut zip = ZipArchive::new(open(path, MOST_BYTES)?)?;
    let mut bytes_left = MOST_BYTES;
    let mut format = 0;
    let mut files = GameFiles::new(name, &format!("{name}/{SCRIPT}"), &[]);
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index)?;
        let mut bytes = Vec::new();
        bytes_left -= (&mut entry).take(bytes_left).read_to_end(&mut bytes)? as u64;
        match &*entry.name()? {
            FORMAT_FILE => {
                let text = String::from_utf8_lossy(&bytes);
                format = text.trim().parse().map_err(io::Error::other)?;
            }
            SCRIPT => files.script = bytes.into(),
            other => files.add(other, bytes.into()),
        }
    }
    Ok((format, files))
}
