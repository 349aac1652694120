//! Which sticks are plugged in.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// The last is a stick that the system mounts whenever it is used, and lets go of between times.
const KINDS: [&str; 6] = ["vfat", "exfat", "ntfs", "ntfs3", "fuseblk", "autofs"];

/// The folders in `place`, or with none, the sticks that are mounted where a system puts them.
///
/// It touches no stick, so it keeps none mounted.
pub fn mounted(place: Option<&Path>) -> Vec<PathBuf> {
    let mut sticks = match place {
        Some(place) => fs::read_dir(place)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .collect(),
        None => sticks_in(&String::from_utf8_lossy(
            &fs::read("/proc/self/mounts").unwrap_or_default(),
        )),
    };
    sticks.sort();
    sticks.dedup();
    sticks
}

/// Waits for the system to let go of any stick that it mounts only while in use: only then does
/// Windows find it clean.
pub fn await_release() {
    let is_held = || {
        holds_a_stick(&String::from_utf8_lossy(
            &fs::read("/proc/self/mounts").unwrap_or_default(),
        ))
    };
    let deadline = Instant::now() + Duration::from_secs(8);
    while is_held() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(100));
    }
}

pub fn is_mount_point(folder: &Path) -> bool {
    let device = |path: &Path| fs::metadata(path).map(|about| about.dev()).ok();
    device(folder) != device(&folder.join(".."))
}

/// A service's own view of the mounts may list each more than once.
fn holds_a_stick(mounts: &str) -> bool {
    let (waiting, held): (Vec<_>, Vec<_>) = mounts
        .lines()
        .partition(|line| line.split(' ').nth(2) == Some("autofs"));
    let waiting = sticks_in(&waiting.join("\n"));
    sticks_in(&held.join("\n"))
        .iter()
        .any(|place| waiting.contains(place))
}

fn sticks_in(mounts: &str) -> Vec<PathBuf> {
    let stick = |line: &str| {
        let [_, place, kind, ..] = line.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let is_stick = KINDS.contains(&kind)
            && ["/media/", "/run/media/"]
                .iter()
                .any(|it| place.starts_with(it));
        is_stick.then(|| {
            place
                .replace("\\040", " ")
                .replace("\\011", "\t")
                .replace("\\134", "\\")
                .into()
        })
    };
    mounts.lines().filter_map(stick).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_stick_is_held_only_while_it_is_mounted_on_demand() {
        let waiting = "systemd-1 /media/playwall/sda autofs rw 0 0\n";
        let held = "/dev/sda /media/playwall/sda vfat rw 0 0\n";
        let cases = [waiting.repeat(2), held.into(), [waiting, held].concat()];
        assert_eq!(
            cases.map(|it| super::holds_a_stick(&it)),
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
