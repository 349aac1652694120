//! Copying a partition, and checking the copy.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use crate::table::Entry;
use crate::tool::Tool;

const CHUNK_BYTES: u64 = 8 << 20;

/// A run of bytes on a disk.
pub struct Place {
    disk: PathBuf,
    start: u64,
    length: u64,
}

/// Is told what percent of the work is done.
type Progress<'a> = &'a mut dyn FnMut(u64);

impl Place {
    pub fn of(disk: &Path, entry: &Entry) -> Self {
        Self {
            disk: disk.into(),
            start: entry.start_bytes(),
            length: entry.size_bytes(),
        }
    }

    /// Gives each chunk to `take`, with its offset in this place.
    fn read(
        &self,
        progress: Progress,
        mut take: impl FnMut(u64, &[u8]) -> Result<()>,
    ) -> Result<()> {
        let unreadable = || format!("{} cannot be read. Was it pulled out?", self.disk.display());
        let file = File::open(&self.disk).with_context(unreadable)?;
        let mut chunk = Vec::new();
        for offset in (0..self.length).step_by(CHUNK_BYTES as usize) {
            let length = CHUNK_BYTES.min(self.length - offset);
            chunk.resize(length as usize, 0);
            file.read_exact_at(&mut chunk, self.start + offset)
                .with_context(unreadable)?;
            take(offset, &chunk)?;
            progress((offset + length) * 100 / self.length);
        }
        Ok(())
    }
}

pub fn copy(from: &Place, to: &Place, progress: Progress) -> Result<()> {
    let unwritable = "The computer's disk cannot be written. It may be worn out";
    let file = File::options()
        .write(true)
        .open(&to.disk)
        .context(unwritable)?;
    from.read(progress, |offset, chunk| {
        file.write_all_at(chunk, to.start + offset)
            .context(unwritable)?;
        // Waiting for each chunk keeps the progress bar truthful.
        file.sync_data().context(unwritable)
    })
}

pub fn sha256(place: &Place, progress: Progress) -> Result<String> {
    let mut hasher = Sha256::new();
    place.read(progress, |_, chunk| {
        hasher.update(chunk);
        Ok(())
    })?;
    Ok(hex(&hasher.finalize()))
}

pub fn check(place: &Place, expected_sha256: &str, progress: Progress) -> Result<()> {
    ensure!(
        sha256(place, progress)? == expected_sha256,
        "The copy of Playwall on {} is damaged, so it will not be used. Write the image to \
         another stick. If that does not help, the computer's disk is worn out.",
        place.disk.display()
    );
    Ok(())
}

/// Makes the next reads come from the device itself, and not from what the kernel remembers of it.
pub fn forget_cached(device: &Path) -> Result<()> {
    Tool::new("blockdev").arg("--flushbufs").arg(device).run()?;
    Ok(())
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_copy_stays_in_its_place_and_one_wrong_bit_is_found() {
        let folder = tempfile::tempdir().unwrap();
        let length = CHUNK_BYTES + 1024;
        let place = |name: &str, start| Place {
            disk: folder.path().join(name),
            start,
            length,
        };
        let (from, to) = (place("stick", 512), place("disk", 2048));
        let stick: Vec<u8> = (0..length + 4096).map(|at| (at % 251) as u8).collect();
        let system = &stick[512..][..length as usize];
        fs::write(&from.disk, &stick).unwrap();
        fs::write(&to.disk, vec![7; stick.len()]).unwrap();

        let mut percents = Vec::new();
        copy(&from, &to, &mut |percent| percents.push(percent)).unwrap();
        let mut disk = fs::read(&to.disk).unwrap();
        assert!(disk == [&[7; 2048], system, &[7; 2048]].concat());
        assert_eq!(percents, [99, 100]);

        let expected = hex(&Sha256::digest(system));
        check(&to, &expected, &mut |_| {}).unwrap();
        disk[2047 + length as usize] ^= 1;
        fs::write(&to.disk, disk).unwrap();
        assert!(check(&to, &expected, &mut |_| {}).is_err());
    }
}
