//! Opening the records, at each start of an installed wall.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::chip::Chip;
use crate::recovery_key::RecoveryKey;
use crate::tool::Tool;
use crate::vault::{CACHE_FOLDER, DATA_FOLDER, Vault};
use crate::{keys, screen};

/// `playwall doctor` reads this.
const PROTECTION_NOTE: &str = "/run/playwall-disk/protection";

const CHIP_REFUSED: &str = "The wall has not unlocked the children's records by itself. That \
    happens after a change to the computer or its firmware, and sometimes after an upgrade.\n\n\
    If a stick is plugged in, pull it out and restart first. If you know of no change, ask your \
    technician: somebody may have tampered with it.\n\n\
    Otherwise type the disk's recovery key. Nothing has been lost.";
const CHIP_MISSING: &str = "The computer's security chip (TPM) is missing or switched off, so the \
    wall cannot unlock the children's records by itself.\n\n\
    Switch it on in the firmware's settings, or type the disk's recovery key. Nothing has been lost.";

/// The kiosk's first picture takes the place of this.
const STARTING: &str = "Max will be here in a moment.\n\n\
    If this stays for more than five minutes, try another HDMI socket. If that does not help, \
    Playwall cannot use this computer's graphics.";

/// What will open the records at the next start.
#[derive(Clone, Copy)]
enum Protection {
    Chip,
    Passphrase,
    RecoveryKey,
}

/// Returns once the kiosk's folders are those in the vault on `partition`.
pub fn open_records(partition: &Path, chip: Option<&Chip>) -> Result<()> {
    let vault = Vault::at(partition, "records");
    let protection = if chip.is_some() && vault.try_chip()? {
        Protection::Chip
    } else if vault.has_passphrase()? {
        open_with_passphrase(&vault)?
    } else {
        open_with_recovery_key(&vault, chip)?
    };
    screen::show_busy("Starting", STARTING)?;
    // Anybody can put a vault of their own on the disk. So the chip is shut before it is read.
    if let Some(chip) = chip {
        chip.refuse_until_restart()?;
    }

    let mounted = vault.mount()?;
    let folders = [
        (DATA_FOLDER, "/var/lib/playwall"),
        (CACHE_FOLDER, "/var/cache/playwall"),
    ];
    for (inside, outside) in folders {
        let inside = mounted.join(inside);
        fs::create_dir_all(&inside)?;
        fs::create_dir_all(outside)?;
        Tool::new("mount")
            .arg("--bind")
            .arg(inside)
            .arg(outside)
            .run()?;
    }

    let word = match protection {
        Protection::Chip => "tpm",
        Protection::Passphrase => "passphrase",
        Protection::RecoveryKey => "recovery",
    };
    fs::write(PROTECTION_NOTE, word)?;
    eprintln!("the records are open; protection: {word}");
    Ok(())
}

fn open_with_passphrase(vault: &Vault) -> Result<Protection> {
    let mut remark = "";
    loop {
        let text = format!(
            "{remark}Type the passphrase to unlock the children's records.\n\n\
             If it is forgotten, press Esc."
        );
        if let Some(typed) = screen::ask_secret("Passphrase", &text)? {
            screen::show_busy("Unlocking", "This takes a few seconds.")?;
            if !typed.is_empty() && vault.try_passphrase(&typed)? {
                return Ok(Protection::Passphrase);
            }
            remark = "THAT WAS NOT THE PASSPHRASE. ";
            continue;
        }
        let reason = "Type the disk's recovery key. You can then choose a new passphrase.";
        if let Some(key) = keys::ask_for_recovery_key(vault, reason)? {
            if let Some(passphrase) = keys::choose_passphrase()? {
                screen::show_busy("Unlocking", "This takes a few seconds.")?;
                vault.set_passphrase(&key, &passphrase)?;
            }
            vault.open_with_recovery_key(&key)?;
            return Ok(Protection::Passphrase);
        }
    }
}

fn open_with_recovery_key(vault: &Vault, chip: Option<&Chip>) -> Result<Protection> {
    let reason = if chip.is_some() {
        CHIP_REFUSED
    } else {
        CHIP_MISSING
    };
    let key = loop {
        if let Some(key) = keys::ask_for_recovery_key(vault, reason)? {
            break key;
        }
    };
    screen::show_busy("Unlocking", "This takes a few seconds.")?;
    vault.open_with_recovery_key(&key)?;
    // A chip that fails must not keep the children from playing.
    match chip.map(|chip| bind_again(vault, &key, chip)) {
        Some(Ok(())) => return Ok(Protection::Chip),
        Some(Err(error)) => eprintln!("the security chip cannot be used: {error:#}"),
        None => {}
    }
    offer_passphrase(vault, &key)
}

fn offer_passphrase(vault: &Vault, key: &RecoveryKey) -> Result<Protection> {
    let text = "Until the security chip works, the wall asks for the recovery key at each start. \
                You can choose a passphrase to type instead.";
    if screen::choose("No security chip", text, &["Not now", "Use a passphrase"])? == Some(1)
        && let Some(passphrase) = keys::choose_passphrase()?
    {
        screen::show_busy("Unlocking", "This takes a few seconds.")?;
        vault.set_passphrase(key, &passphrase)?;
        return Ok(Protection::Passphrase);
    }
    Ok(Protection::RecoveryKey)
}

/// This start may be the usual one on this machine, or a stick may have made it odd. Both are bound.
fn bind_again(vault: &Vault, key: &RecoveryKey, chip: &Chip) -> Result<()> {
    vault.drop_bindings()?;
    vault.add_binding(key, &chip.this_start())?;
    vault.add_binding(key, &chip.plain_start())
}
