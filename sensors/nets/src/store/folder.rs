//! Writing to the store so that no reader, second fetch or power cut meets half a file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Error;

/// The sole right to write to a store's folder, until it is dropped.
pub(super) struct Folder {
    dir: PathBuf,
    _lock: File,
}

const UNFINISHED: &str = ".unfinished";

impl Folder {
    /// Waits for any other fetch to end, then clears what a killed one left.
    pub fn lock(dir: &Path) -> Result<Self, Error> {
        let open = || {
            fs::create_dir_all(dir)?;
            let lock = File::create(dir.join(".lock"))?;
            lock.lock()?;
            let folder = Self {
                dir: dir.to_owned(),
                _lock: lock,
            };
            folder.sweep();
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
        let (draft, path) = (self.workspace().join(name), self.dir.join(name));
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

    fn sweep(&self) {
        // Leftovers only waste space, and the next fetch tries again.
        let _ = fs::remove_dir_all(self.workspace());
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        self.sweep();
    }
}
