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

/// 7-Zip takes no longer password for a zip.
const LONGEST: usize = 99;

impl Password {
    /// Accepts only printable ASCII, because a zip does not say how its password was encoded.
    pub fn new(text: &str) -> Result<Self, Error> {
        let is_printable = text.bytes().all(|byte| (b' '..=b'~').contains(&byte));
        if (SHORTEST..=LONGEST).contains(&text.len()) && is_printable {
            return Ok(Self(text.into()));
        }
        Err(Error::Refused(crate::tr_format!(
            "a password is {fewest} to {most} letters, digits, spaces and signs, without accents; four unrelated \
             words make a good one",
            fewest = SHORTEST,
            most = LONGEST
        )))
    }
}

/// An encrypted zip that is being written.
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
        let is_compressed = [".gz", ".jpg", ".zip"]
            .iter()
            .any(|ending| name.ends_with(ending));
        if is_compressed {
            options = options.compression_method(zip::CompressionMethod::Stored);
        }
        self.zip.start_file(
            name,
            options.with_aes_encryption(AesMode::Aes256, &self.password.0),
        )?;
        io::copy(&mut content, &mut self.zip).map(drop)
    }
}

/// Makes the zip at `path` from what `fill` adds. If a stick is pulled out half-way, any earlier
/// zip of that name is still whole.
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
    if let Some(folder) = path.parent() {
        private_folder()
            .recursive(true)
            .create(folder)
            .map_err(Error::writing(path))?;
    }
    replace(path, write).map_err(Error::writing(path))
}
