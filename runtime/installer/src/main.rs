//! The first program of the disk image. It runs as root, on the text console, before the kiosk.
//!
//! A stick and an installed disk hold the same system. A disk also has a partition of records. If
//! the machine was started from such a disk, this program opens the records and ends. Otherwise it
//! offers to install or upgrade, and then switches the machine off.

mod chip;
mod copy;
mod disks;
mod firmware;
mod first_release;
mod install;
mod keys;
mod layout;
mod measurements;
mod offers;
mod pin;
mod recovery_key;
mod screen;
mod system;
mod table;
mod tool;
mod unlock;
mod upgrade;
mod vault;

use std::process::ExitCode;

use anyhow::Result;

use self::chip::Chip;
use self::system::System;
use self::tool::Tool;

fn main() -> ExitCode {
    match start() {
        Ok(Next::Play) => return ExitCode::SUCCESS,
        Ok(Next::SwitchOff) => {}
        Err(error) => report(&error),
    }
    Tool::new("systemctl").arg("poweroff").run().ok();
    // The kiosk starts only if this program succeeds.
    ExitCode::FAILURE
}

enum Next {
    Play,
    SwitchOff,
}

fn start() -> Result<Next> {
    let system = System::running()?;
    let chip = Chip::find();
    if let Some(records) = system.disk.partition_named(layout::RECORDS) {
        unlock::open_records(&records.path, chip.as_ref())?;
        return Ok(Next::Play);
    }
    // Installing needs no key from the chip.
    if let Some(chip) = &chip {
        chip.refuse_until_restart()?;
    }
    offers::show(&system, chip.as_ref())?;
    Ok(Next::SwitchOff)
}

fn report(error: &anyhow::Error) {
    eprintln!("error: {error:#}");
    let text = format!(
        "{error:#}\n\nSwitch off, and try again. If this comes back, photograph this screen for \
         whoever helps you."
    );
    screen::tell("That did not work", &text, "Switch off").ok();
}
