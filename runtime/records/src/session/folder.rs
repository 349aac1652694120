//! The files in a session's folder: finding its photos, erasing it, and waiting for its log.

use std::io;
use std::path::{Path, PathBuf};

use super::{LOG, SESSIONS};
use crate::DataFolder;
use crate::files::{DRAFT, names_in, remove, sync_folder};

impl DataFolder {
    /// Waits until the log's writer has let go of a session that has just been ended.
    pub fn await_end(&self, id: &str) {
        std::fs::File::open(self.join(SESSIONS).join(id).join(LOG))
            .and_then(|log| log.lock_shared())
            .ok();
    }
}

/// A session's photos, and any draft that may be one.
pub(crate) fn photos_in(folder: &Path) -> Vec<PathBuf> {
    let names = names_in(folder).unwrap_or_default().into_iter();
    names
        .filter(|name| name.ends_with(".jpg") || name.starts_with(DRAFT))
        .map(|name| folder.join(name))
        .collect()
}

pub(crate) fn erase_in(folder: &Path, only_photos: bool) -> io::Result<()> {
    photos_in(folder)
        .iter()
        .try_for_each(|photo| remove(photo))?;
    sync_folder(folder);
    if only_photos {
        return Ok(());
    }
    // The log goes last, for it says whose the rest is.
    let others = names_in(folder)
        .unwrap_or_default()
        .into_iter()
        .filter(|name| name != LOG);
    others
        .map(|name| folder.join(name))
        .chain([folder.into()])
        .try_for_each(|path| remove(&path))
}
