//! Reads the files that users name, within a limit, and says in plain words when it cannot.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Result, anyhow, bail};

/// A text file's bytes. Of one that is too large, only enough is read to show that it is.
pub fn read_text(path: &Path) -> Result<Vec<u8>> {
    read_at_most(path, acta::MAX_SCRIPT_BYTES as u64 + 1)
}

/// The first bytes of an ordinary file.
pub fn read_at_most(path: &Path, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = open(path)?.take(most).read_to_end(&mut bytes);
    read.map_err(|cause| unreadable(path, &cause))?;
    Ok(bytes)
}

/// Opens an ordinary file. The kind of file is checked first, since opening a pipe would wait for
/// ever.
pub fn open(path: &Path) -> Result<File> {
    let metadata = fs::metadata(path).map_err(|cause| unreadable(path, &cause))?;
    if !metadata.is_file() {
        bail!(
            "{} is a folder, a pipe or a device; name an ordinary file",
            path.display()
        );
    }
    File::open(path).map_err(|cause| unreadable(path, &cause))
}

pub(crate) fn unreadable(path: &Path, cause: &std::io::Error) -> anyhow::Error {
    match cause.kind() {
        ErrorKind::NotFound => {
            anyhow!(
                "there is no file called {}; check its name and folder",
                path.display()
            )
        }
        _ => anyhow!(
            "cannot read {} ({cause}); check its permissions and the disk that it is on",
            path.display()
        ),
    }
}
