//! Reads, replaces and removes files. Whatever is made here is private to its owner.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::Path;

/// Begins the name of a file or folder that is not yet whole.
pub(crate) const DRAFT: &str = ".draft-";

/// Opens an ordinary file of at most `most_bytes`. The kind of file is checked first, because
/// opening a pipe would wait for ever.
pub(crate) fn open(path: &Path, most_bytes: u64) -> io::Result<File> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    if metadata.len() > most_bytes {
        return Err(io::Error::other(format!(
            "it is over the limit of {} MiB",
            most_bytes >> 20
        )));
    }
    File::open(path)
}

pub(crate) fn read(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path, most_bytes)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Replaces the file at `path` with what `write` writes. If the power fails, either the old file or
/// the new one is there, whole. Only its owner can read the new file.
pub fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let folder = match path.parent() {
        Some(folder) if folder != Path::new("") => folder,
        _ => Path::new("."),
    };
    // The library's own errors would name the draft, which means nothing to the user.
    let create = |draft: &Path| private_file().create_new(true).open(draft);
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT)
        .make_in(folder, create)?;
    write(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    sync_folder(folder);
    Ok(())
}

/// Syncs a folder's list of names, without which a new file may not survive a power cut. Failure is
/// ignored, because not every file system can sync a folder.
pub(crate) fn sync_folder(folder: &Path) {
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
}

/// Waits until everything that was written to the file system of `folder` is on the disk.
pub(crate) fn sync_file_system(folder: &Path) -> io::Result<()> {
    rustix::fs::syncfs(File::open(folder)?)?;
    Ok(())
}

/// The names in a folder, sorted. A folder that does not exist has none.
pub(crate) fn names_in(folder: &Path) -> io::Result<Vec<String>> {
    let entries = match fs::read_dir(folder) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        other => other?,
    };
    let names = entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.sort();
    Ok(names)
}

/// Makes folders that only their owner can enter.
pub(crate) fn private_folder() -> DirBuilder {
    let mut builder = DirBuilder::new();
    builder.mode(0o700);
    builder
}

/// Makes files that only their owner can read.
pub(crate) fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.mode(0o600).read(true).write(true).create(true);
    options
}

/// Removes a file or a whole folder. It is no error if there is none.
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    let removed = if path.is_dir() {
        fs::remove_dir_all(path)
    } else {
        fs::remove_file(path)
    };
    match removed {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        other => other,
    }
}

/// Whether both files can be read, and hold the same bytes.
pub(crate) fn have_same_bytes(first: &Path, second: &Path) -> bool {
    let length = |path: &Path| fs::metadata(path).ok().map(|metadata| metadata.len());
    length(first).is_some()
        && length(first) == length(second)
        && fs::read(first).ok() == fs::read(second).ok()
}
