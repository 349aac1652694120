//! The list of a child's visits, each with its games under it.

use maud::{Markup, html};

use super::page::{self, table, text};
use super::words;
use crate::{Attendance, Ending, Session, Tally};

const MOST_LISTED: usize = 40;

pub fn list(visits: &[Attendance]) -> Markup {
    let heads = [
        "When",
        "Game",
        "Therapist",
        "Min.",
        "Unprompted",
        "Response",
        "Set apart",
        "Ending",
        "Note",
    ];
    let mut rows = Vec::new();
    for visit in visits.iter().rev().take(MOST_LISTED) {
        rows.push(row(visit));
        if visit.first().visit.is_some() {
            rows.push(vec![games(visit)]);
        }
    }
    html! {
        section.long.visits {
            h2 { (words::capital(words::entry(visits))) "s" }
            @if visits.len() > MOST_LISTED { p { "These are the latest " (MOST_LISTED) ". An export has them all." } }
            @if visits.iter().any(|visit| visit.first().visit.is_some()) {
                p { "Under each visit are its games, with their minutes and the first tries that were matched unprompted." }
            }
            (table("sessions", &heads, rows))
        }
    }
}

fn row(visit: &Attendance) -> Vec<Markup> {
    let first = visit.first();
    let tally = visit.tally();
    let doubt = if first.after.is_some() {
        " (clock in doubt)"
    } else {
        ""
    };
    let played = match first.visit {
        Some(_) => words::count(visit.games().len(), "game"),
        None => words::game(first),
    };
    let last = visit.sessions.last().unwrap_or(&first);
    let mut notes = Vec::new();
    for session in &visit.sessions {
        notes.extend(session.details.note.as_deref());
    }
    // A note that was given for a whole visit is in each of its sessions.
    notes.dedup();
    vec![
        text(page::when(first) + doubt),
        text(played),
        text(visit.therapists().join(", ")),
        text(visit.minutes().round()),
        text(words::share(tally.unprompted)),
        text(words::seconds(tally.response_s())),
        text(tally.set_apart()),
        text(words::capital(&words::spaced(last.status()))),
        html! { span.note { (notes.join("\n")) } },
    ]
}

fn games(visit: &Attendance) -> Markup {
    html! { ul.games { @for session in &visit.sessions { li { strong { (session.game) } " " (summary(session)) } } } }
}

/// One game of a visit, as in "4 min, 12 of 15".
fn summary(session: &Session) -> String {
    let mut parts = vec![format!("{} min", session.minutes().round())];
    let unprompted = Tally::of([session]).unprompted;
    if unprompted.of > 0 {
        parts.push(format!("{} of {}", unprompted.hits, unprompted.of));
    }
    if session.ending == Ending::CutShort {
        parts.push(session.status().into());
    }
    parts.join(", ")
}
