//! `erase` and `retention`.

use std::io::{IsTerminal, Write};

use anyhow::{Result, bail};
use jiff::Timestamp;
use records::report::words::count;
use records::{AuditAction, DataFolder, Erasure};
use runner::messages;

use crate::cli::records::Erase;

pub fn erase(args: &Erase, data: &DataFolder) -> Result<()> {
    let child = args.id.as_ref().or(args.child.as_ref());
    let erasure = if let Some(id) = child {
        data.erasure_of_child(id, args.photos)?
    } else if let Some(name) = &args.session {
        data.erasure_of_session(name, args.photos)?
    } else {
        erasure_of_expired(data)?
    };
    let sessions = count(erasure.sessions.len(), "session");
    let photos = count(erasure.photos, "photo");
    let what = if args.photos {
        photos
    } else if let Some(id) = child {
        format!("the profile of \"{id}\", {sessions} and {photos}")
    } else {
        format!("{sessions} and {photos}")
    };
    if !args.yes {
        confirm(&what)?;
    }
    data.erase(&erasure, &args.author.name())?;
    for id in &erasure.doubtful {
        log::warn!(
            "session {id} is too damaged to say whose it is or when it was played, and is still there; remove it with `playwall erase --session {id}`"
        );
    }
    let copies = count_copies(data)?;
    if copies > 0 {
        log::info!(
            "earlier exports, reports and backups ({copies} in all) are not touched; `playwall audit` says where they went"
        );
    }
    messages::result(format!("erased {what}"))
}

fn erasure_of_expired(data: &DataFolder) -> Result<Erasure> {
    let Some(days) = data.kiosk()?.retention_days else {
        bail!("there is no retention period; set one with `playwall retention DAYS`");
    };
    Ok(data.erasure_of_old(days, Timestamp::now())?)
}

/// How many exports, reports and backups have ever been made.
fn count_copies(data: &DataFolder) -> Result<usize> {
    let copying = [
        AuditAction::Export,
        AuditAction::Report,
        AuditAction::Backup,
    ];
    let entries = data.audit()?.entries;
    Ok(entries
        .iter()
        .filter(|entry| copying.contains(&entry.act))
        .count())
}

/// Sets the retention period if `days` is given, and prints the period that is in force.
pub fn retention(days: Option<&str>, by: &str, data: &DataFolder) -> Result<()> {
    if let Some(text) = days {
        let days = match text.parse() {
            Ok(days @ 1..=36_500) => Some(days),
            _ if ["off", "0"].contains(&text) => None,
            _ => bail!(
                "\"{text}\" is no retention period; give a number of days up to 36500, or off"
            ),
        };
        data.set_retention(days, by)?;
    }
    let kiosk = data.kiosk()?;
    let count = match kiosk.retention_days {
        Some(days) => data.erasure_of_old(days, Timestamp::now())?.sessions.len(),
        None => 0,
    };
    if count > 0 {
        log::warn!(
            "{count} sessions are older than that. Play erases them; `playwall erase --expired` does so now"
        );
    }
    messages::result(format!("sessions are kept {}", kiosk.retention_rule()))
}

fn confirm(what: &str) -> Result<()> {
    if !std::io::stdin().is_terminal() {
        bail!("this would erase {what}, for good; add --yes to go ahead");
    }
    write!(
        std::io::stderr(),
        "This erases {what}, for good. Type yes to go ahead: "
    )?;
    let answer = std::io::stdin()
        .lines()
        .next()
        .transpose()?
        .unwrap_or_default();
    if acta::fold(&answer) != "yes" {
        bail!("nothing was erased");
    }
    Ok(())
}
