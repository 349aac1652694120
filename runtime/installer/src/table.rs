//! A disk's partition table, which `sfdisk` reads and writes.
//!
//! A disk has two copies of its table, each with a checksum, and sfdisk finishes one before it
//! begins the other. So whenever the power fails, the old table or the new one is in force.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::tool::Tool;

/// The tests run it too, as a user who may not have this folder on their path.
const SFDISK: &str = "/usr/sbin/sfdisk";

pub const SECTOR_BYTES: u64 = 512;
pub const EFI_TYPE: &str = "C12A7328-F81F-11D2-BA4B-00A0C93EC93B";
pub const LINUX_TYPE: &str = "0FC63DAF-8483-4772-8E79-3D69D8477DE4";

#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
pub struct Table {
    /// With `None`, an ID is drawn when the table is written.
    pub id: Option<String>,
    #[serde(default, rename = "partitions")]
    pub entries: Vec<Entry>,
}

/// One partition. Its start and size are in sectors.
#[derive(Clone, Debug, Deserialize, PartialEq)]
pub struct Entry {
    /// Any text that ends in the partition's number.
    pub node: String,
    pub start: u64,
    pub size: u64,
    #[serde(rename = "type")]
    pub kind: String,
    /// With `None`, an ID is drawn when the table is written.
    pub uuid: Option<String>,
    #[serde(default)]
    pub name: String,
}

#[derive(Deserialize)]
struct Dump {
    partitiontable: Table,
}

impl Table {
    pub fn read(disk: &Path) -> Result<Self> {
        let json = Tool::new(SFDISK).arg("--json").arg(disk).run()?;
        Ok(serde_json::from_str::<Dump>(&json)?.partitiontable)
    }

    /// The kernel is not told, since the disk may be in use. [`Entry::attach`] needs no telling.
    pub fn write(&self, disk: &Path) -> Result<()> {
        Tool::new(SFDISK)
            .flags("--quiet --no-reread --no-tell-kernel --wipe never --wipe-partitions never")
            .arg(disk)
            .input(&self.script()?)
            .run()
            .context("The disk's table of partitions cannot be written")?;
        Ok(())
    }

    pub fn entry(&self, name: &str) -> Result<&Entry> {
        let entry = self.entries.iter().find(|entry| entry.name == name);
        entry.with_context(|| format!("The partition {name} is missing"))
    }

    pub fn rename(&mut self, old_name: &str, new_name: &str) {
        for entry in &mut self.entries {
            if entry.name == old_name {
                entry.name = new_name.into();
            }
        }
    }

    fn script(&self) -> Result<String> {
        let mut script = String::from("label: gpt\n");
        if let Some(id) = &self.id {
            writeln!(script, "label-id: {id}")?;
        }
        for entry in &self.entries {
            write!(script, "{} : start={}, ", entry.node, entry.start)?;
            write!(script, "size={}, type={}, ", entry.size, entry.kind)?;
            if let Some(uuid) = &entry.uuid {
                write!(script, "uuid={uuid}, ")?;
            }
            writeln!(script, "name=\"{}\"", entry.name)?;
        }
        Ok(script)
    }
}

impl Entry {
    pub fn start_bytes(&self) -> u64 {
        self.start * SECTOR_BYTES
    }

    pub fn size_bytes(&self) -> u64 {
        self.size * SECTOR_BYTES
    }

    pub fn end(&self) -> u64 {
        self.start + self.size
    }

    /// Makes a device for this part of `disk`, whether or not the kernel knows the partition.
    pub fn attach(&self, disk: &Path) -> Result<LoopDevice> {
        let path = Tool::new("losetup")
            .flags("--find --show")
            .arg(format!("--offset={}", self.start_bytes()))
            .arg(format!("--sizelimit={}", self.size_bytes()))
            .arg(disk)
            .run()?;
        Ok(LoopDevice {
            path: path.trim().into(),
        })
    }
}

pub struct LoopDevice {
    pub path: PathBuf,
}

impl Drop for LoopDevice {
    fn drop(&mut self) {
        Tool::new("losetup")
            .arg("--detach")
            .arg(&self.path)
            .run()
            .ok();
    }
}
