//! The firmware's list of systems to start.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::tool::Tool;

/// The usual place is kept empty, as the initrd explains.
const VARIABLES: &str = "/run/playwall-disk/efi-variables/";

/// Puts `disk` first in the list. Then a stick that is left in changes nothing in how the wall
/// starts. Firmware that refuses still finds the disk by itself.
pub fn start_first(disk: &Path) {
    if let Err(error) = add_entry(disk) {
        eprintln!("the firmware's list of systems is unchanged: {error:#}");
    }
}

fn add_entry(disk: &Path) -> Result<()> {
    fs::create_dir_all(VARIABLES)?;
    Tool::new("mount")
        .flags("--types efivarfs efivarfs")
        .arg(VARIABLES)
        .run()?;
    let efibootmgr = || {
        Tool::new("efibootmgr")
            .env("EFIVARFS_PATH", VARIABLES)
            .flags("--quiet --label Playwall")
    };
    // This fails if there is no earlier entry.
    efibootmgr().arg("--delete-bootnum").run().ok();
    efibootmgr()
        .flags(r"--create --part 1 --loader \EFI\BOOT\BOOTX64.EFI --disk")
        .arg(disk)
        .run()?;
    Ok(())
}
