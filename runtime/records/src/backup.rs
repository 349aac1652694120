//! The whole data folder as one encrypted zip, and back.

mod inventory;
mod matching;
mod merge;
mod restored;
mod sessions;
mod staging;

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use serde::{Deserialize, Serialize};

pub use self::restored::Restored;
use self::staging::{WRONG_PASSWORD, checked_name};
use crate::data::RESERVE;
use crate::encrypted_zip::write_encrypted_zip;
use crate::files::{DRAFT, names_in, private_folder};
use crate::versioned::Versioned;
use crate::{AuditAction, AuditEntry, DataFolder, Error, Password};

#[derive(Default, Serialize, Deserialize)]
struct Manifest {
    /// Files that are not in the zip, each with the one that it is the same as.
    links: BTreeMap<String, String>,
}

const MANIFEST: &str = "backup.json";
const FORMAT: u32 = 1;
const REMEDY: &str = "Nothing was changed; try another copy of the backup";

impl DataFolder {
    /// Writes everything to the zip at `path`, and gives the number of sessions.
    pub fn back_up(&self, path: &Path, password: &Password, by: &str) -> Result<usize, Error> {
        let _lock = self.lock()?;
        self.kiosk()?;
        let (mut names, sessions) = (Vec::new(), self.session_ids()?.len());
        self.files_in("", &mut names)
            .map_err(Error::reading(&self.join("")))?;
        // A backup that lies in the data folder would otherwise hold the one before it.
        let itself = path.canonicalize().ok();
        names.retain(|name| itself.is_none() || self.join(name).canonicalize().ok() != itself);
        write_encrypted_zip(path, password, |zip| {
            let (mut manifest, mut seen) = (Manifest::default(), HashMap::<u64, &String>::new());
            for name in &names {
                let file = match File::open(self.join(name)) {
                    Err(cause) if cause.kind() == ErrorKind::NotFound => continue,
                    other => other.map_err(|cause| io::Error::other(format!("{name}: {cause}")))?,
                };
                match *seen.entry(file.metadata()?.ino()).or_insert(name) {
                    first if first == name => zip.add(name, file)?,
                    first => _ = manifest.links.insert(name.clone(), first.clone()),
                }
            }
            zip.add(
                MANIFEST,
                &serde_json::to_vec(&Versioned {
                    format: FORMAT,
                    content: manifest,
                })?[..],
            )
        })?;
        self.record(&AuditEntry::new(
            AuditAction::Backup,
            by,
            format!("{sessions} sessions to {}", self.place_for_the_record(path)),
        ))?;
        Ok(sessions)
    }

    /// Adds what the backup at `path` holds. It is unpacked and checked whole before anything changes.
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
        let manifest = staged.join(MANIFEST);
        let text = fs::read(&manifest).map_err(Error::reading(path))?;
        let Versioned::<serde_json::Value> { format, content } =
            serde_json::from_slice(&text).map_err(|cause| Error::reading(path)(cause.into()))?;
        if format > FORMAT {
            return Err(Error::Newer(path.into()));
        }
        let link = |(name, first): (&String, &String)| {
            let link = staged.join(checked_name(name)?);
            private_folder()
                .recursive(true)
                .create(link.parent().unwrap_or(&link))?;
            let first = staged.join(checked_name(first)?);
            fs::hard_link(&first, &link).or_else(|_| fs::copy(&first, &link).map(drop))
        };
        let links = serde_json::from_value::<Manifest>(content)
            .map_err(io::Error::from)
            .and_then(|it| it.links.iter().try_for_each(link));
        links
            .and_then(|()| fs::remove_file(&manifest))
            .map_err(Error::reading(path))?;
        // Nothing may be moved into place that a power cut could still leave empty.
        File::open(&root)
            .and_then(|root| Ok(rustix::fs::syncfs(root)?))
            .map_err(Error::writing(&root))?;
        let restored = self.merge(&staged, &lock)?;
        let detail = format!(
            "{} from {}",
            restored.summary(),
            self.place_for_the_record(path)
        );
        self.record(&AuditEntry::new(AuditAction::Restore, by, detail))?;
        Ok(restored)
    }

    /// Adds the name of every stored file under `folder`.
    fn files_in(&self, folder: &str, names: &mut Vec<String>) -> io::Result<()> {
        for name in names_in(&self.join(folder))?
            .into_iter()
            .filter(|name| !name.starts_with('.'))
        {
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
