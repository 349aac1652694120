//! The folder that holds what a clinic owns, and the ways of writing in it that survive a power cut.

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

    /// The path of `name` inside it.
    pub fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.join(name)
    }

    /// The folder called `name` inside it, made if need be.
    pub fn make(&self, name: &str) -> Result<PathBuf, Error> {
        let path = self.join(name);
        self.with_reserve(|| private_folder().recursive(true).create(&path))
            .map_err(Error::writing(&path))?;
        Ok(path)
    }

    /// Stores a small file. If the power fails, the old one or the new one is there, whole.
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

    /// Adds lines to the file at `path`. One that a power cut left torn is closed first, so that it spoils no other.
    pub(crate) fn append_lines(&self, path: &Path, lines: &[impl Serialize]) -> Result<(), Error> {
        let append = || {
            let mut file = self.with_reserve(|| private_file().append(true).open(path))?;
            file.lock()?;
            let length = file.metadata()?.len();
            let mut last = *b"\n";
            file.read_at(&mut last, length.saturating_sub(1))?;
            let mut text = String::from(if last == *b"\n" { "" } else { "\n" });
            for line in lines {
                text += &serde_json::to_string(line)?;
                text.push('\n');
            }
            self.with_reserve(|| {
                file.write_all(text.as_bytes())
                    .inspect_err(|_| _ = file.set_len(length))
            })?;
            file.sync_data()
        };
        if lines.is_empty() {
            Ok(())
        } else {
            append().map_err(Error::writing(path))
        }
    }
}
