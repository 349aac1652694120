//! Where things lie on an installed disk.
//!
//! ```text
//! | table | area 0: boot, system | area 1: boot, system | records | table |
//! ```
//!
//! The table lists the partitions of only one area, so the firmware sees only that one. An upgrade
//! fills the other area, and then changes the table.

use anyhow::{Result, ensure};

use crate::table::{EFI_TYPE, Entry, LINUX_TYPE, SECTOR_BYTES, Table};

pub const BOOT: &str = "playwall-boot";
pub const SYSTEM: &str = "playwall-system";
pub const RECORDS: &str = "playwall-records";
/// A partition of records has this name until it is ready.
pub const UNFINISHED: &str = "playwall-unfinished";
/// On a stick: the records of a first-release kiosk, for as long as its upgrade lasts.
pub const CARRIED: &str = "playwall-carried";

/// Disks that are sold as 16 GB hold a little less.
pub const SMALLEST_DISK_BYTES: u64 = 15_000_000_000;

// These are in sectors. Every later release must find the areas where they are now.
const MIB: u64 = (1 << 20) / SECTOR_BYTES;
const AREA_SIZE: u64 = 4096 * MIB;
const AREA_STARTS: [u64; 2] = [MIB, MIB + AREA_SIZE];
const RECORDS_START: u64 = MIB + 2 * AREA_SIZE;

/// The partition of records for a new installation.
pub fn new_records(disk_bytes: u64) -> Entry {
    rest_of_disk(RECORDS_START, disk_bytes)
}

/// Partition 3, from `start` to the last whole megabyte before the table's second copy.
pub fn rest_of_disk(start: u64, disk_bytes: u64) -> Entry {
    let end = (disk_bytes / SECTOR_BYTES / MIB - 1) * MIB;
    Entry {
        node: "p3".into(),
        start,
        size: end.saturating_sub(start),
        kind: LINUX_TYPE.into(),
        uuid: None,
        name: UNFINISHED.into(),
    }
}

/// The disk's `current` table, with the stick's system placed in an area that is not in use.
pub fn with_new_system(current: &Table, stick: &Table) -> Result<Table> {
    let old_boot = current.entry(BOOT).ok();
    let old_system = current.entry(SYSTEM).ok();
    let is_first_in_use = old_boot.is_some_and(|boot| boot.start < AREA_STARTS[1]);
    let area_start = AREA_STARTS[usize::from(is_first_in_use)];

    // The partitions keep their IDs, because the firmware's list of systems goes by them.
    let boot = Entry {
        node: "p1".into(),
        start: area_start,
        size: stick.entry(BOOT)?.size,
        kind: EFI_TYPE.into(),
        uuid: old_boot.and_then(|old| old.uuid.clone()),
        name: BOOT.into(),
    };
    let system = Entry {
        node: "p2".into(),
        start: boot.end(),
        size: stick.entry(SYSTEM)?.size,
        kind: LINUX_TYPE.into(),
        uuid: old_system.and_then(|old| old.uuid.clone()),
        name: SYSTEM.into(),
    };
    ensure!(
        system.end() <= area_start + AREA_SIZE,
        "This Playwall is larger than the 4 GB that a disk keeps for it"
    );
    let is_in_the_way = |entry: &Entry| entry.start < system.end() && entry.end() > boot.start;
    ensure!(
        !current.entries.iter().any(is_in_the_way),
        "The disk's partitions have been moved. Back up, and install afresh"
    );

    let mut next = current.clone();
    next.entries
        .retain(|entry| entry.name != BOOT && entry.name != SYSTEM);
    next.entries.splice(0..0, [boot, system]);
    Ok(next)
}

#[cfg(test)]
mod tests {
    use super::*;

    const DISK_BYTES: u64 = 15_634_268_160;

    fn stick(system_mib: u64) -> Table {
        let entry = |name: &str, size| Entry {
            name: name.into(),
            size,
            ..new_records(DISK_BYTES)
        };
        Table {
            id: None,
            entries: vec![entry(BOOT, 64 * MIB), entry(SYSTEM, system_mib * MIB)],
        }
    }

    fn blank_table() -> Table {
        Table {
            id: None,
            entries: vec![new_records(DISK_BYTES)],
        }
    }

    #[test]
    fn each_upgrade_leaves_the_working_system_and_the_records_untouched() {
        let disk = tempfile::NamedTempFile::new().unwrap();
        disk.as_file().set_len(DISK_BYTES).unwrap();
        let store = |table: Table| {
            table.write(disk.path()).unwrap();
            Table::read(disk.path()).unwrap()
        };
        let blank = store(blank_table());
        assert!(blank.entries[0].node.ends_with('3'));
        let mut current = store(with_new_system(&blank, &stick(900)).unwrap());

        for system_mib in [4032, 4032, 700] {
            let next = store(with_new_system(&current, &stick(system_mib)).unwrap());
            assert_eq!(next.id, blank.id);
            assert_eq!(next.entries[2], blank.entries[0]);
            assert_eq!(next.entries[1].size, system_mib * MIB);
            for (new, old) in next.entries.iter().zip(&current.entries) {
                assert_eq!((&new.uuid, &new.node), (&old.uuid, &old.node));
            }
            for new in &next.entries[..2] {
                for old in &current.entries {
                    assert!(new.end() <= old.start || new.start >= old.end());
                }
            }
            current = next;
        }
    }

    #[test]
    fn a_system_that_would_overwrite_something_is_refused() {
        assert!(with_new_system(&blank_table(), &stick(4033)).is_err());

        let mut moved = with_new_system(&blank_table(), &stick(900)).unwrap();
        moved.entries[2].start = AREA_STARTS[1];
        assert!(with_new_system(&moved, &stick(900)).is_err());
    }
}
