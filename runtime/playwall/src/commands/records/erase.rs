//! `erase` and `retention`.

use std::io::{IsTerminal, Write};

use anyhow::{Result, anyhow, bail};
use jiff::Timestamp;
use records::{AuditAction, DataFolder};
use runner::messages;

use crate::cli::records::Erase;

pub fn erase(args: &Erase, data: &DataFolder) -> Result<()> {
    let child = args.id.as_ref().or(args.child.as_ref());
    let erasure = match (child, &args.session) {
        (Some(id), _) => data.erasure_of_child(id, args.photos)?,
        (_, Some(name)) => data.erasure_of_session(name, args.photos)?,
        _ => {
            let days = data.kiosk()?.retention_days;
            let days = days.ok_or(anyhow!(
                "there is no retention period; set one with `playwall retention DAYS`"
            ))?;
            data.erasure_of_old(days, Timestamp::now())?
        }
    };
    let sessions = erasure.sessions.len();
    let photos = erasure.photos;
    let what = match (child, args.photos) {
        (_, true) => format!("{photos} photos"),
        (Some(id), _) => {
            format!("the profile of \"{id}\", {sessions} sessions and {photos} photos")
        }
        (None, _) => format!("{sessions} sessions and {photos} photos"),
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
    let copies = data
        .audit()?
        .entries
        .iter()
        .filter(|entry| {
            matches!(
                entry.act,
                AuditAction::Export | AuditAction::Report | AuditAction::Backup
            )
        })
        .count();
    if copies > 0 {
        log::info!(
            "earlier exports, reports and backups ({copies} in all) are not touched; `playwall audit` says where they went"
        );
    }
    messages::result(format!("erased {what}"))
}

pub fn retention(days: Option<&str>, by: &str, data: &DataFolder) -> Result<()> {
    if let Some(text) = days {
        let days = text.parse().ok().filter(|days| (1..=36_500).contains(days));
        if days.is_none() && !["off", "0"].contains(&text) {
            bail!("\"{text}\" is no retention period; give a number of days up to 36500, or off");
        }
        data.set_retention(days, by)?;
    }
    let kiosk = data.kiosk()?;
    let expired = kiosk
        .retention_days
        .map(|days| data.erasure_of_old(days, Timestamp::now()))
        .transpose()?;
    if let Some(count @ 1..) = expired.map(|erasure| erasure.sessions.len()) {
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
