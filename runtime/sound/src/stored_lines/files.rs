//! Names, lists and writes the files of stored lines.

use std::fs::{self, DirBuilder};
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};

/// The ending of a sentence that has been made.
pub(super) const SPEECH: &str = "speech";
/// The ending of a line that waits to be made.
pub(super) const WAITING: &str = "waiting";

/// A file name that stands for `text`, and does not show it.
pub(super) fn name(text: &str, ending: &str) -> String {
    let hash = Sha256::digest(text);
    let digits: String = hash[..16]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    format!("{digits}.{ending}")
}

/// Every file in these folders. A folder that cannot be read has none.
pub(super) fn all_in<'a>(folders: impl IntoIterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
    let entries = folders.into_iter().flat_map(fs::read_dir).flatten();
    entries.flatten().map(|entry| entry.path()).collect()
}

/// Makes a folder that only its owner can read.
pub(super) fn make_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// Writes a file so that no reader finds half of it. It is not synced, because a file that a power
/// cut damages is made again.
pub(super) fn write(path: &Path, bytes: &[u8], modified: SystemTime) -> io::Result<()> {
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    draft.write_all(bytes)?;
    draft.as_file().set_modified(modified)?;
    draft.persist(path)?;
    Ok(())
}

/// When the file was last changed, or `None` if it has gone.
pub(super) fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}
