//! Tells a USB stick, or another removable disk, from a fixed one.

use std::path::Path;

/// Whether `path`, which need not exist, is where removable disks are mounted or on a stick's kind
/// of file system.
pub fn is_on_a_stick(path: &Path) -> bool {
    /// FAT, exFAT, the two NTFS drivers, and FUSE, through which the last two are often mounted.
    const KINDS: [rustix::fs::FsWord; 5] =
        [0x4d44, 0x2011_bab0, 0x5346_544e, 0x7366_746e, 0x6573_5546];
    let path = std::path::absolute(path).unwrap_or_default();
    let Some(folder) = path
        .ancestors()
        .find_map(|folder| folder.canonicalize().ok())
    else {
        return false;
    };
    let is_under_media = folder.starts_with("/media") || folder.starts_with("/run/media");
    is_under_media || rustix::fs::statfs(&folder).is_ok_and(|disk| KINDS.contains(&disk.f_type))
}
