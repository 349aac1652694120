//! Lets the kiosk and any number of commands share one data folder, with one writer at a time.
//!
//! Whatever reads stored data in order to change it holds the lock from the reading to the writing.
//! Play only adds sessions of its own, so it never waits for the lock.

use std::fs::{self, File};

use crate::files::{DRAFT, names_in};
use crate::{DataFolder, Error};

/// Proof that no other writer is at work. The system releases the lock if the process dies.
pub(crate) struct Lock {
    _folder: File,
}

impl DataFolder {
    /// Takes the lock, waiting for any other writer to finish.
    pub(crate) fn lock(&self) -> Result<Lock, Error> {
        let path = self.make("")?;
        let folder = File::open(&path).map_err(Error::writing(&path))?;
        folder.lock().map_err(Error::writing(&path))?;
        Ok(self.locked(folder))
    }

    /// Takes the lock, or returns `None` while another writer is at work.
    pub(crate) fn try_lock(&self) -> Option<Lock> {
        let folder = File::open(self.join("")).ok()?;
        folder.try_lock().ok()?;
        Some(self.locked(folder))
    }

    /// Removes what an interrupted restore or import left behind, unless one is under way.
    pub fn remove_leftovers(&self) {
        drop(self.try_lock());
    }

    /// Finishes taking the lock, by removing the draft folders at the top of the data folder. Only
    /// the lock's holder makes those, so any that exists now was left by a writer that died.
    fn locked(&self, folder: File) -> Lock {
        let names = names_in(&self.join("")).unwrap_or_default();
        for name in names.iter().filter(|name| name.starts_with(DRAFT)) {
            let draft = self.join(name);
            if draft.is_dir()
                && let Err(cause) = fs::remove_dir_all(&draft)
            {
                log::warn!(
                    "cannot remove {} ({cause}); delete it, for it may hold names",
                    draft.display()
                );
            }
        }
        Lock { _folder: folder }
    }
}
