//! Disk space that is set aside while there is some, and released for logs once the disk is full.

use std::fs::OpenOptions;
use std::io::{self, ErrorKind};

use rustix::fs::{FallocateFlags, fallocate, statvfs};

use crate::DataFolder;
use crate::files::private_file;

/// The name of the file that holds the space. Its content means nothing.
pub(crate) const RESERVE: &str = "reserve";
/// Enough for the logs of some hundreds of sessions.
const RESERVE_BYTES: u64 = 4 << 20;
/// How much of the reserve is released for each retry of a write.
const PORTION_BYTES: u64 = 32 << 10;
/// Anything that matters less than a log leaves this much free.
const MARGIN_BYTES: u64 = 256 << 10;

impl DataFolder {
    /// The free space on the disk, if the file system reports it.
    pub fn free_bytes(&self) -> Option<u64> {
        statvfs(self.join("."))
            .ok()
            .map(|disk| disk.f_bavail.saturating_mul(disk.f_frsize))
    }

    /// Tops the reserve up, from at most half of what is free.
    pub(crate) fn top_up_reserve(&self) {
        let Ok(file) = private_file().open(self.join(RESERVE)) else {
            return;
        };
        let held = file.metadata().map_or(0, |metadata| metadata.len());
        let spare = self.free_bytes().unwrap_or(0).saturating_sub(MARGIN_BYTES);
        let wanted = RESERVE_BYTES.min(held + spare / 2);
        if wanted > held {
            fallocate(&file, FallocateFlags::empty(), 0, wanted).ok();
        }
    }

    /// Runs `write`. While it fails on a full disk, a portion of the reserve is released and
    /// `write` is run again.
    pub(crate) fn with_reserve<T>(
        &self,
        mut write: impl FnMut() -> io::Result<T>,
    ) -> io::Result<T> {
        loop {
            match write() {
                Err(cause)
                    if is_full(&cause) && self.release_portion().is_ok_and(|given| given) => {}
                other => return other,
            }
        }
    }

    /// Fails as a full disk does, unless `bytes` can be written without taking a log's room.
    pub(crate) fn check_spare_room(&self, bytes: usize) -> io::Result<()> {
        let is_tight = self
            .free_bytes()
            .is_some_and(|free| free < bytes as u64 + MARGIN_BYTES);
        if is_tight {
            Err(rustix::io::Errno::NOSPC.into())
        } else {
            Ok(())
        }
    }

    /// Shrinks the reserve by one portion. Returns false if it was already empty.
    fn release_portion(&self) -> io::Result<bool> {
        let file = OpenOptions::new().write(true).open(self.join(RESERVE))?;
        let held = file.metadata()?.len();
        file.set_len(held.saturating_sub(PORTION_BYTES))?;
        // A journalling file system hands freed blocks out only once that has been committed.
        file.sync_all()?;
        Ok(held > 0)
    }
}

pub(crate) fn is_full(cause: &io::Error) -> bool {
    matches!(
        cause.kind(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_gets_the_reserve_a_portion_at_a_time_until_none_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let data = DataFolder::new(folder.path().into());
        let held = || std::fs::metadata(data.join(RESERVE)).unwrap().len();
        data.top_up_reserve();
        let write_needing = |bytes: u64| {
            data.with_reserve(|| {
                if RESERVE_BYTES - held() >= bytes {
                    Ok(())
                } else {
                    Err(ErrorKind::StorageFull.into())
                }
            })
        };
        write_needing(PORTION_BYTES + 1).unwrap();
        assert_eq!(held(), RESERVE_BYTES - 2 * PORTION_BYTES);
        assert!(is_full(&write_needing(RESERVE_BYTES + 1).unwrap_err()));
        assert_eq!(held(), 0);
    }
}
