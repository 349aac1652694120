//! A new installation. The disk cannot be started until the last step, which writes its table.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::disks::Disk;
use crate::keys::Lock;
use crate::layout::{self, RECORDS, UNFINISHED};
use crate::recovery_key::RecoveryKey;
use crate::system::System;
use crate::table::{Entry, Table};
use crate::tool::Tool;
use crate::vault::{DATA_FOLDER, Vault};
use crate::{firmware, screen};

/// Settings that were given when the image was made.
const FIRST_SETTINGS: &str = "/usr/share/playwall/first-device.ron";

pub struct Installation<'a> {
    pub system: &'a System,
    pub disk: &'a Disk,
    pub lock: Lock<'a>,
    pub key: &'a RecoveryKey,
    /// A data folder for the new wall to begin with.
    pub records: Option<&'a Path>,
}

impl Installation<'_> {
    pub fn run(&self) -> Result<()> {
        // The image may have been written straight to the computer's own disk.
        let mut table = if self.disk.path == self.system.disk.path {
            self.make_room()?
        } else {
            self.erase_and_copy()?
        };
        screen::show_busy("Encrypting", "Leave the stick in, and the power on.")?;
        self.create_vault(table.entry(UNFINISHED)?)?;
        table.rename(UNFINISHED, RECORDS);
        table.write(&self.disk.path)?;
        firmware::start_first(&self.disk.path);
        Ok(())
    }

    /// Gives the table of a disk that has its system already.
    fn make_room(&self) -> Result<Table> {
        let mut table = self.system.table()?;
        // A stick that is made from the same image must not be mistaken for this disk.
        table.id = None;
        for entry in &mut table.entries {
            entry.uuid = None;
        }
        table.entries.push(layout::new_records(self.disk.bytes));
        Ok(table)
    }

    /// Gives the table that the disk is to have.
    fn erase_and_copy(&self) -> Result<Table> {
        let disk = &self.disk.path;
        screen::show_busy("Erasing", "Leave the stick in, and the power on.")?;
        // An upgrade that is cut short finds its disk again by the ID.
        let blank = Table {
            id: self.records.and(self.disk.id.clone()),
            entries: vec![layout::new_records(self.disk.bytes)],
        };
        if self.records.is_none() {
            Tool::new("wipefs").flags("--all --force").arg(disk).run()?;
        }
        blank.write(disk)?;
        self.erase_up_to(blank.entry(UNFINISHED)?)?;

        let planned = layout::with_new_system(&Table::read(disk)?, &self.system.table()?)?;
        self.system.copy_to(disk, &planned, "Installing")?;
        Ok(planned)
    }

    /// Tells the disk to forget all that lies between the two copies of its table.
    fn erase_up_to(&self, last: &Entry) -> Result<()> {
        let start = 1 << 20;
        let length = last.start_bytes() + last.size_bytes() - start;
        let blkdiscard = || {
            Tool::new("blkdiscard")
                .flags(&format!("--force --offset {start} --length {length}"))
                .arg(&self.disk.path)
        };
        let has_forgotten = blkdiscard().status()? == Some(0);
        // Writing zeros can take an hour, which is worth it only to be rid of unencrypted records.
        if !has_forgotten && self.records.is_some() {
            screen::show_busy(
                "Erasing",
                "This disk is slow to erase. It can take an hour.",
            )?;
            blkdiscard().arg("--zeroout").run()?;
        }
        Ok(())
    }

    fn create_vault(&self, entry: &Entry) -> Result<()> {
        let device = entry.attach(&self.disk.path)?;
        let vault = Vault::at(&device.path, "records");
        vault.create(self.key)?;
        let data_folder = vault.mount()?.join(DATA_FOLDER);
        if let Some(records) = self.records {
            vault.take_in(records, self.key, &self.disk.path)?;
        } else if Path::new(FIRST_SETTINGS).exists() {
            fs::create_dir(&data_folder)?;
            fs::copy(FIRST_SETTINGS, data_folder.join("device.ron"))?;
        }
        vault.close()?;

        match &self.lock {
            Lock::Passphrase(passphrase) => vault.set_passphrase(self.key, passphrase),
            Lock::Chip(chip) => vault
                .add_binding(self.key, &chip.plain_start())
                .context("The security chip refuses. Clear the TPM in the firmware's settings"),
        }
    }
}
