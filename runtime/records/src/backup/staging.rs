//! Unpacks a backup into a staging folder, from which a restore moves files into place.

use std::fs;
use std::io::{self, BufReader, Read};
use std::path::Path;

use zip::{ZipArchive, result::ZipError};

use super::MANIFEST;
use crate::files::{open, private_file, private_folder};
use crate::{DataFolder, Error, Password};

pub(super) const WRONG_PASSWORD: &str = "the password is wrong";

impl DataFolder {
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
                let (path, size) = (self.join(checked_name(&name)?), entry.size());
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

pub(super) fn checked_name(name: &str) -> io::Result<&str> {
    let is_plain = name
        .split('/')
        .all(|part| !part.is_empty() && !part.starts_with('.'));
    if is_plain {
        Ok(name)
    } else {
        Err(io::Error::other("it points outside the backup"))
    }
}

pub(super) fn move_into_place(from: &Path, to: &Path) -> Result<(), Error> {
    let made = private_folder()
        .recursive(true)
        .create(to.parent().unwrap_or(to));
    made.and_then(|()| fs::rename(from, to))
        .map_err(Error::writing(to))
}
