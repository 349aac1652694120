//! The screens that give out the recovery key, and that ask for it or for a passphrase.

use anyhow::Result;

use crate::chip::Chip;
use crate::recovery_key::{DIGITS, RecoveryKey};
use crate::screen;
use crate::vault::Vault;

const SHORTEST_PASSPHRASE: usize = 12;

/// What opens the records at each start.
pub enum Lock<'a> {
    Chip(&'a Chip),
    Passphrase(String),
}

/// Takes the chip if there is one, and otherwise offers a passphrase. It is `None` for going back.
pub fn choose_lock(chip: Option<&Chip>) -> Result<Option<Lock<'_>>> {
    let cause = match chip {
        Some(chip) if chip.works()? => return Ok(Some(Lock::Chip(chip))),
        Some(_) => {
            "This computer's security chip (TPM) refuses to keep a key. Choose \"Clear TPM\" in the \
             firmware's settings, and start from this stick again."
        }
        None => {
            "This computer has no security chip (TPM 2.0), or it is switched off. Most computers \
             have one. Look in the firmware's settings for TPM, PTT or fTPM, switch it on, and \
             start from this stick again."
        }
    };
    let text = format!(
        "{cause}\n\nWithout the chip, the wall cannot unlock the children's records by itself. \
         You can use a passphrase instead. Somebody must then type it each time that the wall is \
         switched on."
    );
    let rows = ["Go back", "Use a passphrase"];
    if screen::choose("No security chip", &text, &rows)? != Some(1) {
        return Ok(None);
    }
    Ok(choose_passphrase()?.map(Lock::Passphrase))
}

pub fn choose_passphrase() -> Result<Option<String>> {
    let mut remark = "";
    loop {
        let text = format!(
            "{remark}Type at least {SHORTEST_PASSPHRASE} characters. Four unrelated words are good."
        );
        let Some(passphrase) = screen::ask_secret("Choose a passphrase", &text)? else {
            return Ok(None);
        };
        if passphrase.chars().count() < SHORTEST_PASSPHRASE {
            remark = "That was too short. ";
            continue;
        }
        let repeated = screen::ask_secret("The same again", "Type the passphrase once more.")?;
        if repeated.as_ref() == Some(&passphrase) {
            return Ok(Some(passphrase));
        }
        remark = "The two were not the same. ";
    }
}

/// Shows a new recovery key until it has been typed back. It is `None` for going back.
pub fn give_recovery_key() -> Result<Option<RecoveryKey>> {
    let key = RecoveryKey::draw()?;
    let text = format!(
        "The children's records will be encrypted. This is the disk's recovery key:\n\n\
         {:^70}\n\n\
         You need it for each upgrade, and whenever the wall cannot unlock the records by itself. \
         It is never shown again, and nobody can make another.\n\n\
         Write it down. Keep it in a locked place, away from this room.",
        key.text()
    );
    loop {
        if screen::choose("Write this down", &text, &["I have written it down"])?.is_none() {
            return Ok(None);
        }
        let reason = "Type the key from your paper, to check it. Esc shows the key again.";
        if ask_until_right("Check the recovery key", reason, |it| Ok(*it == key))?.is_some() {
            return Ok(Some(key));
        }
    }
}

/// Asks until the vault's recovery key is typed. It is `None` for going back.
pub fn ask_for_recovery_key(vault: &Vault, reason: &str) -> Result<Option<RecoveryKey>> {
    ask_until_right("Recovery key", reason, |key| vault.accepts(key))
}

/// A wrong key stays on the screen, so that one digit can be put right.
fn ask_until_right(
    title: &str,
    reason: &str,
    is_right: impl Fn(&RecoveryKey) -> Result<bool>,
) -> Result<Option<RecoveryKey>> {
    let mut remark =
        format!("Type its {DIGITS} digits without Shift. You may leave out the dashes.");
    let mut typed = String::new();
    loop {
        let Some(answer) = screen::ask(title, &format!("{reason}\n\n{remark}"), &typed)? else {
            return Ok(None);
        };
        typed = answer;
        remark = match RecoveryKey::parse(&typed) {
            Some(key) if is_right(&key)? => return Ok(Some(key)),
            Some(_) => "THAT IS NOT THE KEY. Compare it with your paper.".into(),
            None => format!("THAT IS NOT {DIGITS} DIGITS. Compare it with your paper."),
        };
    }
}
