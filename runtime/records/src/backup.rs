//! The whole data folder as one encrypted zip, and back.

mod matching;
mod merge;
mod sessions;

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use serde::{Deserialize, Serialize};
use zip::{ZipArchive, result::ZipError};

pub use self::merge::Restored;
use crate::data::{DRAFT, Versioned, names_in, open, private_file, private_folder};
use crate::parcel::seal;
use crate::reserve::RESERVE;
use crate::{Act, DataFolder, Deed, Error, Password};

#[derive(Default, Serialize, Deserialize)]
struct Manifest {
    /// Files that are not in the zip, each with the one that it is the same as.
    links: BTreeMap<String, String>,
}

const MANIFEST: &str = "backup.json";
const FORMAT: u32 = 1;
const WRONG_PASSWORD: &str = "the password is wrong";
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
        seal(path, password, |zip| {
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
        self.record(&Deed::new(
            Act::Backup,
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
            let link = staged.join(plain(name)?);
            private_folder()
                .recursive(true)
                .create(link.parent().unwrap_or(&link))?;
            let first = staged.join(plain(first)?);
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
        self.record(&Deed::new(Act::Restore, by, detail))?;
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

    fn unpack(&self, path: &Path, password: &Password) -> Result<(), String> {
        let file = open(path, u64::MAX).map_err(|cause| cause.to_string())?;
        let mut zip = ZipArchive::new(BufReader::new(file))
            .map_err(|_| "it is not a zip, or is cut short")?;
        zip.index_for_name(MANIFEST)
            .ok_or("it is not a backup that `playwall backup` made")?;
        private_folder()
            .create(self.join(""))
            .map_err(|cause| cause.to_string())?;
        let needed = zip.decompressed_size().unwrap_or(0);
        if self
            .free_bytes()
            .is_some_and(|free| u128::from(free) < needed)
        {
            return Err(format!(
                "it needs {} MB, which this disk does not have",
                needed.div_ceil(1_000_000)
            ));
        }
        for index in 0..zip.len() {
            let entry = zip
                .by_index_decrypt(index, password.0.as_bytes())
                .map_err(|cause| match cause {
                    ZipError::InvalidPassword => WRONG_PASSWORD.into(),
                    other => other.to_string(),
                })?;
            let name = entry
                .name()
                .map_err(|cause| cause.to_string())?
                .into_owned();
            let write = || {
                let (path, size) = (self.join(plain(&name)?), entry.size());
                private_folder()
                    .recursive(true)
                    .create(path.parent().unwrap_or(&path))?;
                // One byte more reaches the end, where the entry's seal is checked.
                io::copy(
                    &mut entry.take(size.saturating_add(1)),
                    &mut private_file().open(&path)?,
                )
            };
            if !name.ends_with('/') {
                write().map_err(|cause| format!("{name} cannot be unpacked ({cause})"))?;
            }
        }
        Ok(())
    }
}

fn plain(name: &str) -> io::Result<&str> {
    let is_plain = name
        .split('/')
        .all(|part| !part.is_empty() && !part.starts_with('.'));
    if is_plain {
        Ok(name)
    } else {
        Err(io::Error::other("it points outside the backup"))
    }
}
