//! Chooses the page that `report` writes.

use anyhow::{Result, anyhow, bail};
use records::report::{self, Context};
use records::{AuditAction, AuditEntry, DataFolder, Filter, GUEST, Session};
use runner::languages;

use crate::cli::records::{Purpose, Report};

/// A page, and its entry in the audit.
type Page = (String, AuditEntry);

pub fn page(args: &Report, data: &DataFolder) -> Result<Page> {
    let context = Context {
        today: jiff::ZonedDateTime::now().date(),
        with_names: args.names,
    };
    let filter = args.which.filter();
    super::check_dates(&filter)?;
    if args.language.is_some() && args.purpose != Some(Purpose::Parent) {
        bail!("only a parent's page is translated; add --for parent, or leave out --language");
    }
    match (args.purpose, args.session.as_deref()) {
        (None, Some(name)) => session_report(&session(name, data)?, &context, data),
        (None, None) => progress_report(&filter, &context, data),
        (Some(Purpose::Parent), None) => parent_page(args, &context, data),
        (Some(Purpose::Parent), Some(_)) => {
            bail!("a parent's page is about a child; give --child ID in place of the session")
        }
        (Some(Purpose::Note), Some(name)) => note(&session(name, data)?, &context, data),
        (Some(Purpose::Note), None) => note(&latest_session(&filter, data)?, &context, data),
        (Some(Purpose::Scorer), None) => {
            bail!(
                "a page for scoring is about one session; name it, as in `report last --for scorer`"
            )
        }
        (Some(Purpose::Scorer), Some(_)) if args.names => {
            bail!("a page for scoring never names the child; leave out --names")
        }
        (Some(Purpose::Scorer), Some(name)) => scoring_page(&session(name, data)?, data),
        (Some(Purpose::Caseload), None) if filter.child.is_none() => {
            let page = report::caseload(data, &filter, &context)?;
            Ok((page, entry("the caseload", None)))
        }
        (Some(Purpose::Caseload), _) => {
            bail!("the caseload is about every child; name no session, and leave out --child")
        }
    }
}

fn session(name: &str, data: &DataFolder) -> Result<Session> {
    let session = data.session(name)?;
    super::warn_of_damage(&session);
    Ok(session)
}

fn entry(detail: impl Into<String>, child: Option<&str>) -> AuditEntry {
    AuditEntry::new(AuditAction::Report, "", detail).about(child)
}

fn session_report(session: &Session, context: &Context, data: &DataFolder) -> Result<Page> {
    let page = report::session(data, session, context);
    let detail = format!("session {}", session.id);
    Ok((page, entry(detail, Some(&session.child))))
}

fn scoring_page(session: &Session, data: &DataFolder) -> Result<Page> {
    let page = report::scoring_page(data, session)?;
    let detail = format!("session {} for a scorer", session.id);
    Ok((page, entry(detail, Some(&session.child))))
}

/// The page for many sessions.
fn progress_report(filter: &Filter, context: &Context, data: &DataFolder) -> Result<Page> {
    // The report is given all of the child's sessions, and applies the rest of the filter itself.
    let by_child = Filter {
        child: filter.child.clone(),
        ..Filter::default()
    };
    let session_list = super::session_list(&by_child, data)?;
    let (page, shown) = report::progress(data, session_list, filter, context)?;
    let detail = format!("sessions: {shown}");
    Ok((page, entry(detail, filter.child.as_deref())))
}

fn parent_page(args: &Report, context: &Context, data: &DataFolder) -> Result<Page> {
    let Some(id) = &args.which.child else {
        bail!("a parent's page is about one child; name them with --child ID");
    };
    if id.as_str() == GUEST {
        bail!("guests are many children; give their sessions to one with `playwall sessions move`");
    }
    let filter = args.which.filter();
    let language = match &args.language {
        Some(typed) => languages::load(&languages::code_of(typed, data)?, data)?,
        None => languages::of_family(id, kiosk::Memory::load(data).language(), data),
    };
    // This warns of damaged logs, and catches an ID that was mistyped.
    super::session_list(&filter, data)?;
    let page = report::parent_page(data, id, &filter, context, &language)?;
    if let Some(warning) = page.warning {
        log::warn!("{warning}");
    }
    Ok((page.html, entry("parent's page", Some(id.as_str()))))
}

fn note(session: &Session, context: &Context, data: &DataFolder) -> Result<Page> {
    let note = report::progress_note(data, session, context)?;
    let detail = format!("progress note on the visit of session {}", session.id);
    Ok((note, entry(detail, Some(&session.child))))
}

/// The last session of the filter's child. A real one comes before any that was simulated.
fn latest_session(filter: &Filter, data: &DataFolder) -> Result<Session> {
    let Some(child) = &filter.child else {
        bail!("a progress note is about one visit; name one of its sessions, or give --child ID");
    };
    let sessions = super::session_list(filter, data)?.sessions.into_iter();
    let latest = sessions.max_by_key(|session| !session.simulated);
    latest.ok_or_else(|| {
        anyhow!("there is no such session of {child}; `playwall sessions --child {child}` lists them all")
    })
}
