//! The commands for a clinic's records.

mod agree;
mod erase;
mod replay;
mod reports;
mod sessions;
mod transfers;

use anyhow::{Result, bail};
use game::Outcome;
use nets::Store;
use records::{Amendment, Correction, DataFolder, Filter, GUEST, SessionList, report};
use runner::messages;

use crate::cli::records::{Correct, Records, Sessions};

pub fn run(command: Records, data: &DataFolder, store: &Store) -> Result<()> {
    match command {
        Records::Sessions { listing, command } => {
            sessions::run(command.unwrap_or(Sessions::List(listing)), data)
        }
        Records::Replay(args) => replay::replay(&args, data, store),
        Records::Correct(args) => correct(args, data),
        Records::Agree(args) => agree::agree(&args, data),
        Records::Report(args) => transfers::report(&args, data),
        Records::Export(args) => transfers::export(&args, data),
        Records::Erase(args) => erase::erase(&args, data),
        Records::Retention { days, author } => {
            erase::retention(days.as_deref(), &author.name(), data)
        }
        Records::Backup {
            out,
            secret,
            author,
        } => transfers::backup(&out, &secret, &author.name(), data),
        Records::Restore {
            backup,
            secret,
            author,
        } => transfers::restore(&backup, &secret, &author.name(), data),
        Records::Audit => audit(data),
    }
}

fn correct(args: Correct, data: &DataFolder) -> Result<()> {
    let trial = args.trial;
    let mut correction = match args.score {
        Some(score) => Correction::scoring(trial, score),
        None => Correction {
            trial,
            outcome: args.unscorable.then_some(Outcome::Unscorable),
            ..Correction::default()
        },
    };
    correction.helped = args.helped;
    correction.why = args.why;
    let session = data.session(&args.session)?;
    data.amend(
        &session,
        Amendment::Correction(correction),
        &args.author.name(),
    )?;
    // The session is read again, so that the trial is shown as it now stands.
    let session = data
        .name_filter()
        .for_reader(data.session(&args.session)?, false);
    let described = report::describe_trial(session.trial(trial)?);
    messages::result(messages::one_line(&format!("{trial}. {described}")))
}

/// The sessions that match `filter`. There is a warning for each one that is damaged.
fn session_list(filter: &Filter, data: &DataFolder) -> Result<SessionList> {
    check_dates(filter)?;
    let session_list = data.sessions(filter)?;
    for (_, error) in &session_list.unreadable {
        log::warn!("{error}");
    }
    for session in &session_list.sessions {
        warn_of_damage(session);
    }
    if session_list.sessions.is_empty() {
        check_child_is_known(filter, data)?;
    }
    Ok(session_list)
}

fn check_dates(filter: &Filter) -> Result<()> {
    if let Some((from, to)) = filter.from.zip(filter.to)
        && from > to
    {
        bail!("--from {from} is later than --to {to}; swap them");
    }
    Ok(())
}

/// Call this when no session matches `filter`. If its child has no profile either, the ID has
/// probably been mistyped.
fn check_child_is_known(filter: &Filter, data: &DataFolder) -> Result<()> {
    if let Some(child) = &filter.child
        && child != GUEST
        && let Ok(id) = child.parse()
        && !data.children().contains(&id)
    {
        return Err(data.unknown_child(&id).into());
    }
    Ok(())
}

fn warn_of_damage(session: &records::Session) {
    if let Some(damage) = session.damage() {
        log::warn!("{damage}");
    }
}

fn audit(data: &DataFolder) -> Result<()> {
    let audit = data.audit()?;
    if let Some(damage) = audit.damage() {
        log::warn!("{damage}");
    }
    audit
        .entries
        .iter()
        .try_for_each(|entry| messages::result(serde_json::json!(entry)))
}
