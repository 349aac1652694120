//! Unpacks a backup into a staging folder, from which a restore moves files into place.

use std::fs;
use std::io::{self, BufReader, Read};
use std::path::Path;

use zip::{ZipArchive, result::ZipError};

use super::{FORMAT, MANIFEST, Manifest};
use crate::files::{open, private_file, private_folder};
use crate::versioned::Versioned;
use crate::{DataFolder, Error, Password};

pub(super) const WRONG_PASSWORD: &str = "the password is wrong";

impl DataFolder {
    /// Unpacks the zip at `path` into this folder, which must not exist yet.
    pub(super) fn unpack(&self, path: &Path, password: &Password) -> Result<(), String> {
        let file = open(path, u64::MAX).map_err(|cause| cause.to_string())?;
        let mut zip = ZipArchive::new(BufReader::new(file))
            .map_err(|_| "it is not a zip, or is cut short")?;
        zip.index_for_name(MANIFEST)
            .ok_or("it is not a backup that `playwall backup` made")?;
        private_folder()
            .create(self.join(""))
            .map_err(|cause| cause.to_string())?;
        let needed = zip.decompressed_size().unwrap_or(0);
        if let Some(free) = self.free_bytes()
            && u128::from(free) < needed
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
                let path = self.join(checked_name(&name)?);
                let size = entry.size();
                make_parent(&path)?;
                // One byte more reaches the end, where the zip reader checks that the entry is
                // authentic.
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

    /// Makes the links that the unpacked manifest lists, and removes the manifest. Errors name
    /// `backup`, the zip that the user chose.
    pub(super) fn apply_manifest(&self, backup: &Path) -> Result<(), Error> {
        let path = self.join(MANIFEST);
        let bytes = fs::read(&path).map_err(Error::reading(backup))?;
        let parse_error = |cause: serde_json::Error| Error::reading(backup)(cause.into());
        let Versioned::<serde_json::Value> { format, content } =
            serde_json::from_slice(&bytes).map_err(parse_error)?;
        if format > FORMAT {
            return Err(Error::Newer(backup.into()));
        }
        let manifest: Manifest = serde_json::from_value(content).map_err(parse_error)?;
        for (name, original) in &manifest.links {
            self.link_or_copy(name, original)
                .map_err(Error::reading(backup))?;
        }
        fs::remove_file(&path).map_err(Error::reading(backup))
    }

    fn link_or_copy(&self, name: &str, original: &str) -> io::Result<()> {
        let link = self.join(checked_name(name)?);
        make_parent(&link)?;
        let original = self.join(checked_name(original)?);
        if fs::hard_link(&original, &link).is_err() {
            fs::copy(&original, &link)?;
        }
        Ok(())
    }
}

/// Refuses a name from a backup that is hidden, or that could lead outside the staging folder.
fn checked_name(name: &str) -> io::Result<&str> {
    let is_plain = name
        .split('/')
        .all(|part| !part.is_empty() && !part.starts_with('.'));
    if is_plain {
        Ok(name)
    } else {
        Err(io::Error::other("it points outside the backup"))
    }
}

/// Moves a file or folder out of the staging folder, making the folders above `to` if need be.
pub(super) fn move_into_place(from: &Path, to: &Path) -> Result<(), Error> {
    make_parent(to).map_err(Error::writing(to))?;
    fs::rename(from, to).map_err(Error::writing(to))
}

fn make_parent(path: &Path) -> io::Result<()> {
    private_folder()
        .recursive(true)
        .create(path.parent().unwrap_or(path))
}
