//! Writes the AES-256 zips in which backups and exports leave the kiosk.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use zip::{AesMode, ZipWriter, write::SimpleFileOptions};

use crate::Error;
use crate::files::{private_folder, replace};

/// A password that 7-Zip can be given on any computer.
pub struct Password(pub(crate) String);

const SHORTEST: usize = 8;

/// 7-Zip takes no longer one for a zip.
const LONGEST: usize = 99;

impl Password {
    /// A zip does not say how its password was encoded, so only plain letters are safe.
    pub fn new(text: &str) -> Result<Self, Error> {
        if (SHORTEST..=LONGEST).contains(&text.len())
            && text.bytes().all(|byte| (b' '..=b'~').contains(&byte))
        {
            return Ok(Self(text.into()));
        }
        Err(Error::Refused(format!(
            "a password is {SHORTEST} to {LONGEST} letters, digits, spaces and signs, without accents; four unrelated \
             words make a good one"
        )))
    }
}

/// An encrypted zip in the making.
pub(crate) struct EncryptedZip<'a> {
    zip: ZipWriter<BufWriter<&'a mut File>>,
    password: &'a Password,
}

impl EncryptedZip<'_> {
    pub fn add(&mut self, name: &str, mut content: impl Read) -> io::Result<()> {
        let now = jiff::ZonedDateTime::now()
            .datetime()
            .try_into()
            .unwrap_or_default();
        let mut options = SimpleFileOptions::default()
            .unix_permissions(0o600)
            .last_modified_time(now);
        if [".gz", ".jpg", ".zip"]
            .iter()
            .any(|ending| name.ends_with(ending))
        {
            options = options.compression_method(zip::CompressionMethod::Stored);
        }
        self.zip.start_file(
            name,
            options.with_aes_encryption(AesMode::Aes256, &self.password.0),
        )?;
        io::copy(&mut content, &mut self.zip).map(drop)
    }
}

/// Makes the zip at `path` from what `fill` adds. A stick that is pulled out half-way keeps any earlier one.
pub(crate) fn write_encrypted_zip(
    path: &Path,
    password: &Password,
    fill: impl FnOnce(&mut EncryptedZip) -> io::Result<()>,
) -> Result<(), Error> {
    let write = |file: &mut File| {
        let mut encrypted = EncryptedZip {
            zip: ZipWriter::new(BufWriter::new(file)),
            password,
        };
        fill(&mut encrypted)?;
        encrypted.zip.finish()?.flush()
    };
    let made = path
        .parent()
        .into_iter()
        .try_for_each(|folder| private_folder().recursive(true).create(folder));
    made.and_then(|()| replace(path, write))
        .map_err(Error::writing(path))
}
