//! Which sticks are plugged in.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// The file systems that a stick may have. `autofs` stands for a stick that the system mounts on
/// demand, and unmounts when it is idle.
const FILE_SYSTEMS: [&str; 6] = ["vfat", "exfat", "ntfs", "ntfs3", "fuseblk", "autofs"];

/// The sticks that are plugged in. If a `sticks_folder` is given, each entry in it counts as one.
///
/// This reads nothing on any stick, so it does not keep one mounted.
pub fn mounted(sticks_folder: Option<&Path>) -> Vec<PathBuf> {
    let mut sticks = match sticks_folder {
        Some(folder) => paths_in(folder),
        None => sticks_in(&mount_table()),
    };
    sticks.sort();
    sticks.dedup();
    sticks
}

/// The entries of `folder` that can be read.
pub fn paths_in(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else {
        return Vec::new();
    };
    entries.flatten().map(|entry| entry.path()).collect()
}

/// Waits for the system to unmount any stick that it mounted on demand. If the stick is pulled out
/// sooner, Windows says that it needs repair.
pub fn await_release() {
    if !holds_a_stick(&mount_table()) {
        return;
    }
    let deadline = Instant::now() + Duration::from_secs(8);
    while holds_a_stick(&mount_table()) && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(100));
    }
    // The kernel takes a stick out of that table before it makes its last write to it.
    std::thread::sleep(Duration::from_secs(1));
}

pub fn is_mount_point(folder: &Path) -> bool {
    let device = |path: &Path| fs::metadata(path).map(|about| about.dev()).ok();
    device(folder) != device(&folder.join(".."))
}

fn mount_table() -> String {
    let bytes = fs::read("/proc/self/mounts").unwrap_or_default();
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Whether some stick has both an `autofs` line and a real mount. Counting its lines would not do,
/// since a service's own table may list each mount more than once.
fn holds_a_stick(mounts: &str) -> bool {
    let is_on_demand = |line: &&str| line.split(' ').nth(2) == Some("autofs");
    let (on_demand, real): (Vec<_>, Vec<_>) = mounts.lines().partition(is_on_demand);
    let on_demand = sticks_in(&on_demand.join("\n"));
    let real = sticks_in(&real.join("\n"));
    real.iter().any(|place| on_demand.contains(place))
}

fn sticks_in(mounts: &str) -> Vec<PathBuf> {
    mounts.lines().filter_map(stick_on_line).collect()
}

/// The mount point in one line of the mount table, if it is a stick's.
fn stick_on_line(line: &str) -> Option<PathBuf> {
    let mut fields = line.split(' ');
    let place = fields.nth(1)?;
    let file_system = fields.next()?;
    let is_removable = place.starts_with("/media/") || place.starts_with("/run/media/");
    if !is_removable || !FILE_SYSTEMS.contains(&file_system) {
        return None;
    }
    // The table writes spaces, tabs and backslashes as octal escapes.
    let place = place
        .replace("\\040", " ")
        .replace("\\011", "\t")
        .replace("\\134", "\\");
    Some(place.into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_stick_is_held_only_while_it_is_mounted_on_demand() {
        let waiting = "systemd-1 /media/playwall/sda autofs rw 0 0\n";
        let held = "/dev/sda /media/playwall/sda vfat rw 0 0\n";
        let cases = [waiting.repeat(2), held.into(), [waiting, held].concat()];
        assert_eq!(
            cases.map(|mounts| super::holds_a_stick(&mounts)),
            [false, false, true]
        );
    }

    #[test]
    fn the_boot_partition_and_other_disks_are_not_sticks() {
        let mounts = "/dev/sda1 /boot/efi vfat rw 0 0\n/dev/sdb1 /media/clinic/MY\\040GAMES exfat rw 0 0\n\
                      systemd-1 /media/playwall/sdc1 autofs rw 0 0\n/dev/sdd1 /media/archive ext4 rw 0 0\n";
        assert_eq!(
            super::sticks_in(mounts),
            ["/media/clinic/MY GAMES", "/media/playwall/sdc1"].map(std::path::Path::new)
        );
    }
}
