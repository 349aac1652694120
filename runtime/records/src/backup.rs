//! Backs up the whole data folder as one encrypted zip, and restores such a zip.

mod inventory;
mod matching;
mod merge;
mod restored;
mod sessions;
mod staging;

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use serde::{Deserialize, Serialize};

pub use self::restored::Restored;
use self::staging::WRONG_PASSWORD;
use crate::data::RESERVE;
use crate::encrypted_zip::{EncryptedZip, write_encrypted_zip};
use crate::files::{DRAFT, names_in, sync_file_system};
use crate::versioned::Versioned;
use crate::{AuditAction, AuditEntry, DataFolder, Error, Password};

#[derive(Default, Serialize, Deserialize)]
struct Manifest {
    /// The hard links that are not in the zip, each with the file in the zip that has its content.
    links: BTreeMap<String, String>,
}

const MANIFEST: &str = "backup.json";
const FORMAT: u32 = 1;
const REMEDY: &str = "Nothing was changed; try another copy of the backup";

impl Error {
    /// Whether a backup could not be restored because its password was wrong.
    pub fn is_wrong_password(&self) -> bool {
        matches!(self, Self::Damaged { problem, .. } if problem == WRONG_PASSWORD)
    }
}

impl DataFolder {
    /// Writes everything to the zip at `path`, and gives the number of sessions.
    pub fn back_up(&self, path: &Path, password: &Password, by: &str) -> Result<usize, Error> {
        let _lock = self.lock()?;
        self.kiosk()?;
        let sessions = self.session_ids()?.len();
        let mut names = Vec::new();
        self.files_in("", &mut names)
            .map_err(Error::reading(&self.join("")))?;
        // A backup that lies in the data folder would otherwise hold the one before it.
        if let Ok(itself) = path.canonicalize() {
            names.retain(|name| self.join(name).canonicalize().ok().as_ref() != Some(&itself));
        }
        write_encrypted_zip(path, password, |zip| self.add_to_zip(&names, zip))?;
        let detail = format!(
            "{} to {}",
            crate::wording::count(sessions, "session"),
            self.path_without_names(path)
        );
        self.record(&AuditEntry::new(AuditAction::Backup, by, detail))?;
        Ok(sessions)
    }

    /// Adds what the backup at `path` holds. The backup is unpacked and checked whole before
    /// anything changes.
    pub fn restore(&self, path: &Path, password: &Password, by: &str) -> Result<Restored, Error> {
        let lock = self.lock()?;
        let root = self.join("");
        let staging = tempfile::Builder::new()
            .prefix(DRAFT)
            .tempdir_in(&root)
            .map_err(Error::writing(&root))?;
        let staged = DataFolder::new(staging.path().join("backup"));
        staged.unpack(path, password).map_err(|problem| {
            let remedy = if problem == WRONG_PASSWORD {
                "Nothing was changed; type it again"
            } else {
                REMEDY
            };
            Error::Damaged {
                path: path.into(),
                problem,
                remedy,
            }
        })?;
        staged.apply_manifest(path)?;
        // The unpacked files are synced before they are moved into place. Otherwise a power cut
        // could leave empty files in the data folder.
        sync_file_system(&root).map_err(Error::writing(&root))?;
        let restored = self.merge(&staged, &lock)?;
        let detail = format!(
            "{} from {}",
            restored.summary(),
            self.path_without_names(path)
        );
        self.record(&AuditEntry::new(AuditAction::Restore, by, detail))?;
        Ok(restored)
    }

    /// Adds the files called `names`, and then the manifest. Files that are hard links to each
    /// other are stored once.
    fn add_to_zip(&self, names: &[String], zip: &mut EncryptedZip) -> io::Result<()> {
        let mut manifest = Manifest::default();
        let mut first_names = HashMap::<u64, &String>::new();
        for name in names {
            let file = match File::open(self.join(name)) {
                Err(cause) if cause.kind() == ErrorKind::NotFound => continue,
                other => other.map_err(|cause| io::Error::other(format!("{name}: {cause}")))?,
            };
            let inode = file.metadata()?.ino();
            let first = *first_names.entry(inode).or_insert(name);
            if first == name {
                zip.add(name, file)?;
            } else {
                manifest.links.insert(name.clone(), first.clone());
            }
        }
        let bytes = serde_json::to_vec(&Versioned {
            format: FORMAT,
            content: manifest,
        })?;
        zip.add(MANIFEST, bytes.as_slice())
    }

    /// Adds the name of every stored file under `folder`.
    fn files_in(&self, folder: &str, names: &mut Vec<String>) -> io::Result<()> {
        for name in names_in(&self.join(folder))? {
            if name.starts_with('.') {
                continue;
            }
            let name = format!("{folder}{name}");
            if self.join(&name).is_dir() {
                self.files_in(&format!("{name}/"), names)?;
            } else if name != RESERVE && self.join(&name).is_file() {
                names.push(name);
            }
        }
        Ok(())
    }
}
