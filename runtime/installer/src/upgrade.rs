//! Upgrading an installed wall. The old system works until the table is written, and the new one
//! works from then on.

use anyhow::Result;

use crate::chip::Chip;
use crate::disks::Disk;
use crate::layout::{self, RECORDS};
use crate::system::System;
use crate::table::Table;
use crate::vault::Vault;
use crate::{firmware, keys, screen};

const WHY_THE_KEY: &str = "Type the disk's recovery key, which was written down when the wall was \
    installed. It shows that this upgrade is the clinic's own.\n\n\
    If the key is lost, start the wall without this stick and back up. Then install afresh, and \
    restore the backup.";

/// Whether the wall was upgraded. It is not if the caretaker goes back.
pub fn run(system: &System, disk: &Disk, chip: Option<&Chip>) -> Result<bool> {
    let current = Table::read(&disk.path)?;
    let planned = layout::with_new_system(&current, &system.table()?)?;
    let device = current.entry(RECORDS)?.attach(&disk.path)?;
    let vault = Vault::at(&device.path, "records");
    // The chip gives the key to the old system alone, so this one needs it from a person.
    let Some(key) = keys::ask_for_recovery_key(&vault, WHY_THE_KEY)? else {
        return Ok(false);
    };
    let binding = if vault.is_without_chip()? {
        None
    } else {
        chip.map(Chip::plain_start)
    };

    system.copy_to(&disk.path, &planned, "Upgrading")?;
    screen::show_busy("Finishing", "Leave the stick in, and the power on.")?;
    // Both systems can open the records while the table changes.
    if let Some(binding) = &binding {
        vault.add_binding(&key, binding)?;
    }
    planned.write(&disk.path)?;
    if let Some(binding) = &binding {
        vault.keep_only_binding(&key, binding)?;
    }
    firmware::start_first(&disk.path);
    Ok(true)
}
