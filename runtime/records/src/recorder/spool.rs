//! A file that is only appended to, and that keeps in memory what the disk refuses.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use crate::files::private_file;

/// The file, once it has been opened, and the bytes that the disk has not yet taken.
#[derive(Default)]
pub(super) struct Spool {
    file: Option<File>,
    pub unwritten: Vec<u8>,
}

impl Spool {
    /// Gives the disk all that is waiting. The file stays locked, which is how readers know that
    /// play goes on.
    pub fn flush(&mut self, path: &Path) -> io::Result<()> {
        if self.unwritten.is_empty() {
            return Ok(());
        }
        let file = match &mut self.file {
            Some(open) => open,
            None => {
                let file = private_file().append(true).open(path)?;
                file.lock().ok();
                self.file.insert(file)
            }
        };
        // A write that is cut short goes on from that very byte, so no line is torn or doubled.
        while !self.unwritten.is_empty() {
            let taken = file.write(&self.unwritten)?;
            if taken == 0 {
                return Err(io::ErrorKind::WriteZero.into());
            }
            self.unwritten.drain(..taken);
        }
        Ok(())
    }

    /// Waits until a power cut could not undo what was flushed.
    pub fn sync(&self) -> io::Result<()> {
        match &self.file {
            Some(file) => file.sync_data(),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_full_disk_refuses_waits_and_is_written_once_there_is_room() {
        let mut spool = Spool {
            file: File::options().write(true).open("/dev/full").ok(),
            unwritten: b"one\n".into(),
        };
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        assert!(crate::data::is_full(&spool.flush(&path).unwrap_err()));
        spool.unwritten.extend(b"two\n");
        spool.file = None;
        spool.flush(&path).unwrap();
        assert_eq!(std::fs::read(path).unwrap(), b"one\ntwo\n");
    }
}
