//! The machine's disks, and what is on each, as `lsblk` describes them.

use std::path::PathBuf;

use anyhow::Result;
use serde::Deserialize;

use crate::layout;
use crate::table::SECTOR_BYTES;
use crate::tool::Tool;

#[derive(Clone, Deserialize)]
pub struct Disk {
    pub path: PathBuf,
    #[serde(rename = "size")]
    pub bytes: u64,
    /// The ID of the disk's partition table.
    #[serde(rename = "ptuuid")]
    pub id: Option<String>,
    #[serde(default, rename = "children")]
    pub partitions: Vec<Partition>,
    #[serde(rename = "type")]
    kind: String,
    model: Option<String>,
    #[serde(rename = "tran")]
    bus: Option<String>,
    #[serde(rename = "ro")]
    is_read_only: bool,
    #[serde(rename = "log-sec")]
    sector_bytes: u64,
    #[serde(rename = "fstype")]
    file_system: Option<String>,
}

#[derive(Clone, Deserialize)]
pub struct Partition {
    pub path: PathBuf,
    #[serde(rename = "partuuid")]
    pub id: Option<String>,
    /// The name in the partition table.
    #[serde(rename = "partlabel")]
    name: Option<String>,
    /// The name in the file system.
    label: Option<String>,
    #[serde(rename = "fstype")]
    file_system: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contents {
    Playwall,
    /// The first release's image, whose records are not encrypted.
    FirstRelease,
    /// An installation that was cut short, and that never held records of its own.
    Unfinished,
    Windows,
    Other,
    Nothing,
}

#[derive(Deserialize)]
struct Listing {
    blockdevices: Vec<Disk>,
}

pub fn list() -> Result<Vec<Disk>> {
    // lsblk reads what udev has found. A device that never settles must not hide the others.
    Tool::new("udevadm").flags("settle --timeout=15").status()?;
    let json = Tool::new("lsblk")
        .flags("--json --bytes --tree --output")
        .arg("PATH,SIZE,PTUUID,TYPE,MODEL,TRAN,RO,LOG-SEC,FSTYPE,PARTUUID,PARTLABEL,LABEL")
        .run()?;
    parse(&json)
}

fn parse(json: &str) -> Result<Vec<Disk>> {
    let mut disks = serde_json::from_str::<Listing>(json)?.blockdevices;
    disks.retain(|disk| disk.kind == "disk" && disk.bytes > 0 && !disk.is_read_only);
    Ok(disks)
}

impl Disk {
    pub fn partition_named(&self, name: &str) -> Option<&Partition> {
        self.partitions
            .iter()
            .find(|partition| partition.name.as_deref() == Some(name))
    }

    /// The partition that holds the first release's system and records.
    pub fn first_release_root(&self) -> Option<&Partition> {
        let [boot, root] = &self.partitions[..] else {
            return None;
        };
        let labels = (boot.label.as_deref(), root.label.as_deref());
        (labels == (Some("PLAYWALLEFI"), Some("playwall"))).then_some(root)
    }

    pub fn contents(&self) -> Contents {
        let is_windows = |partition: &Partition| {
            matches!(partition.file_system.as_deref(), Some("ntfs" | "BitLocker"))
        };
        if self.partition_named(layout::RECORDS).is_some() {
            Contents::Playwall
        } else if self.partition_named(layout::UNFINISHED).is_some() {
            Contents::Unfinished
        } else if self.first_release_root().is_some() {
            Contents::FirstRelease
        } else if self.partitions.iter().any(is_windows) {
            Contents::Windows
        } else if self.partitions.is_empty() && self.file_system.is_none() {
            Contents::Nothing
        } else {
            Contents::Other
        }
    }

    /// Such a disk is never offered, since it may well be the clinic's backup.
    pub fn is_on_usb(&self) -> bool {
        self.bus.as_deref() == Some("usb")
    }

    /// Why Playwall cannot be installed here, if it cannot.
    pub fn obstacle(&self) -> Option<&'static str> {
        if self.bytes < layout::SMALLEST_DISK_BYTES {
            Some("it is smaller than 16 GB")
        } else if self.sector_bytes != SECTOR_BYTES {
            Some("its sectors are not of 512 bytes")
        } else {
            None
        }
    }

    /// The disk as a caretaker would know it, such as "Samsung SSD 980, 256 GB (nvme0n1)".
    pub fn description(&self) -> String {
        let model = self.model.as_deref().map(str::trim);
        let model = model.filter(|it| !it.is_empty()).unwrap_or("Built-in disk");
        let gigabytes = self.bytes as f64 / 1e9;
        let device = self.path.file_name().unwrap_or_default().display();
        format!("{model}, {gigabytes:.0} GB ({device})")
    }
}

impl Contents {
    pub fn words(self) -> &'static str {
        match self {
            Self::Playwall | Self::FirstRelease => "Playwall, with children's records",
            Self::Unfinished => "an installation of Playwall that was not finished",
            Self::Windows => "Windows, and any files saved in it",
            Self::Other => "another system, or somebody's files",
            Self::Nothing => "nothing",
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn disk(changes: Value) -> Option<Disk> {
        let mut disk = json!({
            "path": "/dev/nvme0n1", "size": 256_060_514_304u64, "type": "disk", "ro": false,
            "model": "Samsung SSD 980  ", "tran": "nvme", "log-sec": 512,
        });
        for (field, value) in changes.as_object().unwrap() {
            disk[field] = value.clone();
        }
        let listing = json!({ "blockdevices": [disk] });
        parse(&listing.to_string()).unwrap().pop()
    }

    #[test]
    fn each_kind_of_disk_is_recognised() {
        let boot = json!({"path": "p1", "fstype": "vfat", "label": "PLAYWALLEFI"});
        let cases = [
            (json!([]), Contents::Nothing),
            (
                json!([{"path": "p1", "fstype": "BitLocker"}]),
                Contents::Windows,
            ),
            (
                json!([{"path": "p1", "label": "playwall"}]),
                Contents::Other,
            ),
            (
                json!([boot, {"path": "p2", "label": "playwall"}]),
                Contents::FirstRelease,
            ),
            (
                json!([boot, {"path": "p3", "partlabel": layout::RECORDS}]),
                Contents::Playwall,
            ),
            (
                json!([{"path": "p3", "partlabel": layout::UNFINISHED}]),
                Contents::Unfinished,
            ),
        ];
        for (children, contents) in cases {
            let disk = disk(json!({ "children": children })).unwrap();
            assert_eq!(disk.contents(), contents);
        }
        let unpartitioned = disk(json!({"fstype": "ext4"})).unwrap();
        assert_eq!(unpartitioned.contents(), Contents::Other);
    }

    #[test]
    fn only_a_disk_that_can_hold_playwall_is_offered() {
        let usual = disk(json!({})).unwrap();
        assert_eq!(usual.description(), "Samsung SSD 980, 256 GB (nvme0n1)");
        assert_eq!(usual.obstacle(), None);
        // A "16 GB" eMMC has about this many bytes.
        assert_eq!(
            disk(json!({"size": 15_634_268_160u64})).unwrap().obstacle(),
            None
        );
        for unfit in [json!({"size": 8_000_000_000u64}), json!({"log-sec": 4096})] {
            assert!(disk(unfit).unwrap().obstacle().is_some());
        }
        for no_disk in [
            json!({"type": "rom"}),
            json!({"ro": true}),
            json!({"size": 0}),
        ] {
            assert!(disk(no_disk).is_none());
        }
    }
}
