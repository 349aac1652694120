//! What pages say of play in a group, and of waiting for turns.

use maud::{Markup, html};

use super::page::{self, table, text};
use super::words::{self, count};
use crate::{Session, Tally, Waiting};

/// Tells the reader of one session that the child did not play alone.
pub fn notice(session: &Session) -> Markup {
    html! {
        @if let Some(group) = words::group(session) {
            p.notice {
                strong { "Played " (group) "." }
                " These figures are this child's own, but they may have copied another player, and not Max. "
                "The session counts only toward a goal that names its game."
            }
        }
    }
}

/// The part of a session's page on waiting, if the child had to.
pub fn of_session(tally: &Tally) -> Markup {
    html! { @if tally.waiting.turns() > 0 { section { h2 { "Waiting for turns" } (waiting(tally.waiting)) } } }
}

/// The part of a child's page that sets their play in a group beside their play alone.
pub fn of_child(sessions: &[&Session]) -> Markup {
    let (together, alone): (Vec<&Session>, Vec<&Session>) =
        sessions.iter().partition(|session| session.is_in_group());
    if together.is_empty() {
        return html! {};
    }
    let heads = ["Played", "Sessions", "Min.", "Unprompted", "Response"];
    let rows = [row("Alone", &alone), row("In a group", &together)];
    let waits = Tally::of(together).waiting;
    html! {
        section {
            h2 { "In a group" }
            p {
                "A child in a group may copy another player, and not Max. These sessions are in the figures above and in the charts over time. "
                "They are in no claim of a change, and count only toward a goal that names their game."
            }
            (table("alone and in a group", &heads, rows))
            @if waits.turns() > 0 { (waiting(waits)) }
        }
    }
}

/// For the case notes: how many of `sessions` were in a group, if any was.
pub fn share_of_sessions(sessions: &[&Session]) -> Option<String> {
    let together = sessions.iter().filter(|it| it.is_in_group()).count();
    (together > 0).then(|| format!("Played in a group: {}.", count(together, "session")))
}

/// For the case notes: how the child waited, if they had to.
pub fn sentence(waiting: Waiting) -> Option<String> {
    if waiting.turns() == 0 {
        return None;
    }
    Some(format!(
        "Others' turns waited through without going out of turn: {}. The waits took {:.0} s in all.",
        words::share(waiting.patient),
        waiting.seconds
    ))
}

fn waiting(waiting: Waiting) -> Markup {
    let patient = waiting.patient;
    let turns = (
        waiting.turns().to_string(),
        "Turns waited",
        format!("{:.0} s in all", waiting.seconds),
    );
    let patient = (
        words::percent(patient),
        "Without going out of turn",
        format!("{} of {}", patient.hits, count(patient.of, "wait")),
    );
    html! {
        (page::tiles(&[turns, patient]))
        p.quiet { "A child goes out of turn by doing what was asked of another player. That is never a miss." }
    }
}

fn row(name: &str, sessions: &[&Session]) -> Vec<Markup> {
    let tally = Tally::of(sessions.iter().copied());
    let minutes: f64 = sessions.iter().map(|session| session.minutes()).sum();
    vec![
        text(name),
        text(sessions.len()),
        text(minutes.round() as u64),
        text(words::share(tally.unprompted)),
        text(words::seconds(tally.response_s())),
    ]
}
