//! The folder that holds what a clinic owns, and the ways of writing in it that survive a power
//! cut.

mod lock;
mod reserve;

use std::io::Write;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use serde::Serialize;

pub(crate) use self::lock::Lock;
pub(crate) use self::reserve::{RESERVE, is_full};
use crate::Error;
use crate::files::{private_file, private_folder, replace};
use crate::versioned::json_bytes;

/// The data folder, which need not exist yet.
#[derive(Clone, Debug)]
pub struct DataFolder(PathBuf);

impl DataFolder {
    /// The data folder at `path`.
    pub fn new(path: PathBuf) -> Self {
        Self(path)
    }

    /// The path of `name` inside the data folder.
    pub fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.join(name)
    }

    /// Makes the subfolder called `name` if it does not exist, and returns its path.
    pub fn make(&self, name: &str) -> Result<PathBuf, Error> {
        let path = self.join(name);
        self.with_reserve(|| private_folder().recursive(true).create(&path))
            .map_err(Error::writing(&path))?;
        Ok(path)
    }

    /// Stores a small file. If the power fails, either the old file or the new one is there, whole.
    pub fn store(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        self.make("")?;
        self.with_reserve(|| replace(path, |file| file.write_all(bytes)))
            .map_err(Error::writing(path))
    }

    /// Stores `content` as JSON that says which `format` it has.
    pub fn store_json(
        &self,
        path: &Path,
        format: u32,
        content: &impl Serialize,
    ) -> Result<(), Error> {
        self.store(path, &json_bytes(path, format, content)?)
    }

    /// Adds JSON lines to the file at `path`. A last line that a power cut left torn is ended
    /// first, so that it spoils no other.
    pub(crate) fn append_lines(&self, path: &Path, lines: &[impl Serialize]) -> Result<(), Error> {
        if lines.is_empty() {
            return Ok(());
        }
        let append = || {
            let mut file = self.with_reserve(|| private_file().append(true).open(path))?;
            file.lock()?;
            let length = file.metadata()?.len();
            let mut last_byte = *b"\n";
            file.read_at(&mut last_byte, length.saturating_sub(1))?;
            let mut text = String::new();
            if last_byte != *b"\n" {
                text.push('\n');
            }
            for line in lines {
                text += &serde_json::to_string(line)?;
                text.push('\n');
            }
            self.with_reserve(|| {
                let written = file.write_all(text.as_bytes());
                if written.is_err() {
                    // A write that fails half-way must not leave part of a line.
                    file.set_len(length).ok();
                }
                written
            })?;
            file.sync_data()
        };
        append().map_err(Error::writing(path))
    }
}
