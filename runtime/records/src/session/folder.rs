//! The files in a session's folder: finding its photos, erasing it, and waiting for its log.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::{LOG, SESSIONS};
use crate::DataFolder;
use crate::files::{DRAFT, names_in, remove, sync_folder};

impl DataFolder {
    /// Waits until the log's writer has let go of a session that has just been ended.
    pub fn await_end(&self, id: &str) {
        let path = self.join(SESSIONS).join(id).join(LOG);
        if let Ok(log) = File::open(path) {
            log.lock_shared().ok();
        }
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

/// Removes the photos from a session's folder.
pub(crate) fn erase_photos(folder: &Path) -> io::Result<()> {
    for photo in photos_in(folder) {
        remove(&photo)?;
    }
    sync_folder(folder);
    Ok(())
}

/// Removes a session's folder, beginning with its photos.
pub(crate) fn erase_session(folder: &Path) -> io::Result<()> {
    erase_photos(folder)?;
    // The log goes last, with the folder, because it says whose the other files are.
    for name in names_in(folder).unwrap_or_default() {
        if name != LOG {
            remove(&folder.join(name))?;
        }
    }
    remove(folder)
}
