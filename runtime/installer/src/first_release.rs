//! Upgrading a wall that has the first release's image.
//!
//! That image fills its disk with one unencrypted partition, so there is no room for a second system.
//! The records are therefore carried on the stick, encrypted, while the disk is installed afresh. If
//! the power fails meanwhile, starting from the same stick finishes the work.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::chip::Chip;
use crate::disks::{Contents, Disk};
use crate::install::Installation;
use crate::keys::{self, Lock};
use crate::layout::{self, CARRIED, SYSTEM};
use crate::recovery_key::RecoveryKey;
use crate::screen;
use crate::system::System;
use crate::table::{Entry, Table};
use crate::tool::Tool;
use crate::vault::{self, DATA_FOLDER, Vault};

const OLD_ROOT: &str = "/mnt/first-release";

/// Whether the wall was upgraded. It is not if the caretaker goes back.
pub fn upgrade(system: &System, disk: &Disk, chip: Option<&Chip>) -> Result<bool> {
    let Some(lock) = keys::choose_lock(chip)? else {
        return Ok(false);
    };
    let Some(key) = keys::give_recovery_key()? else {
        return Ok(false);
    };
    system.check()?;
    screen::show_busy(
        "Copying the records",
        "Leave the stick in, and the power on.",
    )?;
    carry(system, disk, &key).context(
        "The records cannot be copied to the stick, so nothing has been changed. \
         Write the image to another stick, with more room",
    )?;
    install_with_carried_records(system, disk, lock, &key)?;
    Ok(true)
}

/// Deals with records that an interrupted upgrade has left on the stick. It gives whether it has
/// finished that upgrade.
pub fn resume(system: &System, disks: &[Disk], chip: Option<&Chip>) -> Result<bool> {
    let Some(carried) = system.disk.partition_named(CARRIED) else {
        return Ok(false);
    };
    let Some(disk) = disks.iter().find(|disk| disk.id == carried.id) else {
        bail!(
            "This stick holds the records of another wall, whose upgrade was cut short. \
             Start that wall from it first, and do not erase the stick."
        );
    };
    // The disk was not yet erased, or was already finished. Either way its own records are newer.
    if disk.contents() != Contents::Unfinished {
        remove_carried_records(system)?;
        return Ok(false);
    }

    let reason = "The upgrade was cut short. The children's records are safe on this stick. \
                  Type the disk's recovery key to finish.";
    let device = system.table()?.entry(CARRIED)?.attach(&system.disk.path)?;
    let vault = Vault::at(&device.path, "carried");
    loop {
        let Some(key) = keys::ask_for_recovery_key(&vault, reason)? else {
            continue;
        };
        if let Some(lock) = keys::choose_lock(chip)? {
            drop(device);
            install_with_carried_records(system, disk, lock, &key)?;
            return Ok(true);
        }
    }
}

/// Copies the disk's records to the stick's free space. They appear in its table once they are whole.
fn carry(system: &System, disk: &Disk, key: &RecoveryKey) -> Result<()> {
    let old_root = &disk
        .first_release_root()
        .context("The disk has changed")?
        .path;
    vault::check_file_system(old_root)?;
    fs::create_dir_all(OLD_ROOT)?;
    Tool::new("mount")
        .flags("--types ext4 --options ro,nodev,nosuid,noexec")
        .arg(old_root)
        .arg(OLD_ROOT)
        .run()?;

    let mut table = system.table()?;
    let entry = Entry {
        name: CARRIED.into(),
        // This says whose records they are.
        uuid: disk.id.clone(),
        ..layout::rest_of_disk(table.entry(SYSTEM)?.end(), system.disk.bytes)
    };
    let device = entry.attach(&system.disk.path)?;
    let vault = Vault::at(&device.path, "carried");
    vault.create(key)?;
    let data_folder = vault.mount()?.join(DATA_FOLDER);
    let records = Path::new(OLD_ROOT).join("var/lib/playwall");
    vault.take_in(&records, key, &system.disk.path)?;
    carry_region(Path::new(OLD_ROOT), &data_folder)?;
    vault.close()?;
    Tool::new("umount").arg(OLD_ROOT).run()?;

    table.entries.push(entry);
    table.write(&system.disk.path)
}

/// The first release kept its time zone and keyboard layout in its system. Now the data folder has them.
fn carry_region(old_root: &Path, data_folder: &Path) -> Result<()> {
    if let Ok(link) = fs::read_link(old_root.join("etc/localtime"))
        && let Ok(zone) = link.strip_prefix("/usr/share/zoneinfo")
    {
        fs::write(
            data_folder.join("timezone"),
            format!("{}\n", zone.display()),
        )?;
    }
    if let Ok(setting) = fs::read_to_string(old_root.join("etc/default/playwall"))
        && let Some(layout) = setting.strip_prefix("XKB_DEFAULT_LAYOUT=")
    {
        fs::write(data_folder.join("keyboard"), layout)?;
    }
    Ok(())
}

fn install_with_carried_records(
    system: &System,
    disk: &Disk,
    lock: Lock,
    key: &RecoveryKey,
) -> Result<()> {
    let device = system.table()?.entry(CARRIED)?.attach(&system.disk.path)?;
    let vault = Vault::at(&device.path, "carried");
    vault.open_with_recovery_key(key)?;
    let records = vault.mount()?.join(DATA_FOLDER);
    let installation = Installation {
        system,
        disk,
        lock,
        key,
        records: Some(&records),
    };
    installation.run().context(
        "The children's records are safe on this stick. Keep it, and start from it again",
    )?;
    vault.close()?;
    drop(device);
    remove_carried_records(system)
}

fn remove_carried_records(system: &System) -> Result<()> {
    let mut table: Table = system.table()?;
    let device = table.entry(CARRIED)?.attach(&system.disk.path)?;
    Vault::at(&device.path, "carried").destroy()?;
    table.entries.retain(|entry| entry.name != CARRIED);
    table.write(&system.disk.path)
}
