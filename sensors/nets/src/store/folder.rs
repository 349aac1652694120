//! Writes to the store in such a way that no reader, second fetch or power cut finds half a file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Error;

/// A store's folder, locked against other writers until this is dropped.
pub(super) struct LockedFolder {
    dir: PathBuf,
    _lock: File,
}

const UNFINISHED: &str = ".unfinished";

impl LockedFolder {
    /// Waits for any other fetch to end, then removes whatever a killed fetch left behind.
    pub fn lock(dir: &Path) -> Result<Self, Error> {
        let open = || {
            fs::create_dir_all(dir)?;
            let lock = File::create(dir.join(".lock"))?;
            lock.lock()?;
            let folder = Self {
                dir: dir.to_owned(),
                _lock: lock,
            };
            folder.remove_workspace();
            fs::create_dir_all(folder.workspace())?;
            Ok(folder)
        };
        open().map_err(|cause| Error::Io {
            action: "write to",
            path: dir.to_owned(),
            cause,
            remedy: "choose another folder with `--models DIR`",
        })
    }

    /// A place for downloads and half-written files, on the store's own file system.
    pub fn workspace(&self) -> PathBuf {
        self.dir.join(UNFINISHED)
    }

    pub fn install(&self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let draft = self.workspace().join(name);
        let path = self.dir.join(name);
        let write = || -> io::Result<()> {
            let mut file = File::create(&draft)?;
            file.write_all(bytes)?;
            file.sync_all()?;
            fs::rename(&draft, &path)
        };
        write().map_err(|cause| format!("cannot write {}: {cause}", path.display()))?;
        // Some file systems cannot sync a folder. The worst outcome is a file to fetch again.
        let _ = File::open(&self.dir).and_then(|dir| dir.sync_all());
        Ok(())
    }

    fn remove_workspace(&self) {
        // A failure is ignored, since leftovers only waste space and the next fetch tries again.
        let _ = fs::remove_dir_all(self.workspace());
    }
}

impl Drop for LockedFolder {
    fn drop(&mut self) {
        self.remove_workspace();
    }
}
