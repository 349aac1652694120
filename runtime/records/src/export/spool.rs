//! Temporary storage for a table's rows until the export is written.

use std::io::{self, Read, Seek, Write};

use tempfile::SpooledTempFile;

use crate::DataFolder;

/// A small table stays in memory, so a full disk does not stop a small export. A large one goes to
/// a file with no name in the data folder: nothing unencrypted touches a stick, and a crash leaves
/// nothing behind.
pub(super) struct Spool {
    file: SpooledTempFile,
    is_empty: bool,
}

const MOST_IN_MEMORY: usize = 1 << 20;

impl Spool {
    pub fn new(data: &DataFolder) -> Self {
        Self {
            file: tempfile::spooled_tempfile_in(MOST_IN_MEMORY, data.join("")),
            is_empty: true,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    pub fn add(&mut self, bytes: &[u8]) -> io::Result<()> {
        if !bytes.is_empty() {
            self.is_empty = false;
        }
        self.file.write_all(bytes)
    }

    /// A reader of everything that was added.
    pub fn read(mut self) -> io::Result<impl Read> {
        self.file.rewind()?;
        Ok(self.file)
    }
}
