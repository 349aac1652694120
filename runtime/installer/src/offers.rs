//! What a stick offers to do, and the questions that come before any disk is changed.

use anyhow::Result;

use crate::chip::Chip;
use crate::disks::{self, Contents, Disk};
use crate::install::Installation;
use crate::system::System;
use crate::{first_release, keys, pin, screen, upgrade};

#[derive(Clone, Copy, PartialEq)]
enum Work {
    Upgrade,
    ResetPin,
    Install,
}

struct Offer<'a> {
    work: Work,
    disk: &'a Disk,
}

/// Returns when it is time to switch off.
pub fn show(system: &System, chip: Option<&Chip>) -> Result<()> {
    if first_release::resume(system, &disks::list()?, chip)? {
        return say_done(Work::Upgrade);
    }
    loop {
        let mut disks = disks::list()?;
        disks.retain(|disk| !disk.is_on_usb());
        let offers = offers_for(&disks);
        let mut rows: Vec<String> = offers.iter().map(Offer::label).collect();
        rows.push("Look for disks again".into());
        rows.push("Switch off, and change nothing".into());
        let rows: Vec<&str> = rows.iter().map(String::as_str).collect();

        let Some(row) = screen::choose("Welcome", &welcome(system, &disks), &rows)? else {
            continue;
        };
        if row == rows.len() - 1 {
            return Ok(());
        }
        if let Some(offer) = offers.get(row)
            && offer.carry_out(system, chip)?
        {
            return say_done(offer.work);
        }
    }
}

/// Erasing comes last, so that the cursor starts on a row that loses nothing, if there is one.
fn offers_for(disks: &[Disk]) -> Vec<Offer<'_>> {
    let mut offers = Vec::new();
    for work in [Work::Upgrade, Work::ResetPin, Work::Install] {
        for disk in disks {
            let is_possible = match work {
                Work::Upgrade => has_records(disk),
                Work::ResetPin => disk.contents() == Contents::Playwall,
                Work::Install => true,
            };
            if is_possible && disk.obstacle().is_none() {
                offers.push(Offer { work, disk });
            }
        }
    }
    offers
}

fn has_records(disk: &Disk) -> bool {
    matches!(disk.contents(), Contents::Playwall | Contents::FirstRelease)
}

fn welcome(system: &System, disks: &[Disk]) -> String {
    let mut text = format!("This is {}.\n", system.title);
    if disks.is_empty() {
        text += "\nNo disk was found inside this computer. Check that one is fitted, and that the \
                 firmware's settings list it. Disks on USB are never used.";
    }
    for disk in disks {
        let state = match disk.obstacle() {
            Some(obstacle) => format!("It cannot be used: {obstacle}."),
            None if disk.path == system.disk.path => "It holds this installer.".into(),
            None => format!("It holds {}.", disk.contents().words()),
        };
        text += &format!("\nDisk: {}\n      {state}", disk.description());
    }
    text
}

impl Offer<'_> {
    fn label(&self) -> String {
        let device = self.disk.path.file_name().unwrap_or_default().display();
        match self.work {
            Work::Upgrade => format!("Upgrade Playwall on {device}, and keep the records"),
            Work::ResetPin => format!("Take away a forgotten PIN on {device}"),
            Work::Install => format!("Erase {device}, and install Playwall"),
        }
    }

    /// Whether the work was done. It is not if the caretaker goes back.
    fn carry_out(&self, system: &System, chip: Option<&Chip>) -> Result<bool> {
        match (self.work, self.disk.contents()) {
            (Work::Upgrade, Contents::FirstRelease) => {
                let text = "This wall's records are not encrypted yet. The upgrade copies them to \
                    this stick, erases the disk, and puts them back encrypted.\n\n\
                    If the power fails meanwhile, the records may be on this stick alone. Do not \
                    write over it. Start from it again to finish.";
                if !screen::confirm("Upgrade and encrypt?", text, "Yes, upgrade")? {
                    return Ok(false);
                }
                first_release::upgrade(system, self.disk, chip)
            }
            (Work::Upgrade, _) => upgrade::run(system, self.disk, chip),
            (Work::ResetPin, _) => pin::reset(self.disk),
            (Work::Install, _) => self.install(system, chip),
        }
    }

    fn install(&self, system: &System, chip: Option<&Chip>) -> Result<bool> {
        if !self.is_sure_twice()? {
            return Ok(false);
        }
        let Some(lock) = keys::choose_lock(chip)? else {
            return Ok(false);
        };
        let Some(key) = keys::give_recovery_key()? else {
            return Ok(false);
        };
        system.check()?;
        let installation = Installation {
            system,
            disk: self.disk,
            lock,
            key: &key,
            records: None,
        };
        installation.run()?;
        Ok(true)
    }

    fn is_sure_twice(&self) -> Result<bool> {
        let disk = self.disk.description();
        let contents = self.disk.contents().words();
        let first = format!("This disk will be erased:\n\n    {disk}\n\nIt holds {contents}.");
        let loss = if has_records(self.disk) {
            "EVERY CHILD'S RECORDS on this wall will be lost for good, unless you have a backup."
        } else {
            "Everything on it will be lost for good."
        };
        let second = format!("This is the last question about {disk}.\n\n{loss}");
        Ok(
            screen::confirm("Erase this disk?", &first, "Yes, erase it")?
                && screen::confirm("Are you sure?", &second, "Yes, erase it and install")?,
        )
    }
}

fn say_done(work: Work) -> Result<()> {
    let (title, next) = match work {
        Work::Install => (
            "Installed",
            "A guide on the wall then leads you through the rest.",
        ),
        Work::ResetPin => ("Done", "Then press F1 at once, and choose a new PIN."),
        Work::Upgrade => (
            "Upgraded",
            "The records, games and settings are as they were.",
        ),
    };
    let text = format!(
        "When the computer has switched off, pull out the stick and switch on again.\n\n{next}"
    );
    screen::tell(title, &text, "Switch off")
}
