//! Taking away the menu's PIN, for a clinic that has lost both it and its recovery code.

use std::os::unix::fs::MetadataExt;

use anyhow::Result;

use crate::disks::Disk;
use crate::keys;
use crate::layout::RECORDS;
use crate::table::Table;
use crate::tool::Tool;
use crate::vault::{DATA_FOLDER, Vault};

/// Whether the PIN was taken away. It is not if the caretaker goes back.
pub fn reset(disk: &Disk) -> Result<bool> {
    let device = Table::read(&disk.path)?
        .entry(RECORDS)?
        .attach(&disk.path)?;
    let vault = Vault::at(&device.path, "records");
    let reason =
        "Type the disk's recovery key, which was written down when the wall was installed.";
    let Some(key) = keys::ask_for_recovery_key(&vault, reason)? else {
        return Ok(false);
    };
    vault.open_with_recovery_key(&key)?;
    let data_folder = vault.mount()?.join(DATA_FOLDER);
    // A wall that has never been started has no data folder, and so no PIN.
    if let Ok(owner) = data_folder.metadata() {
        // Playwall itself does it, so that the audit record says so.
        Tool::new("setpriv")
            .flags(&format!(
                "--reuid {} --regid {} --clear-groups",
                owner.uid(),
                owner.gid()
            ))
            .flags("playwall --data")
            .arg(&data_folder)
            .flags("pin --reset")
            .env("HOME", &data_folder)
            .env("USER", "the installer")
            .run()?;
    }
    vault.close()?;
    Ok(true)
}
