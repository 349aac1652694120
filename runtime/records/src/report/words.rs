//! Numbers, dates and names as reports and the menu write them.

use std::collections::BTreeSet;

use body::Limb;
use game::Outcome;
use jiff::civil::Date;
use measures::Direction;

use super::Context;
pub use crate::calendar::{date, day_and_month};
pub use crate::translation::posture;
use crate::translation::{self, decimal, tenths, tr};
pub use crate::wording::{count, line_numbers, list, no_consent};
use crate::{Attendance, Child, Filter, GUEST, Series, Session, Share, tr_format};

/// Stands where there was nothing to measure.
pub const NOTHING: &str = "–";

/// The share as a percentage. It is rounded down, so that 89.6% never reads as a goal of 90% met.
pub fn percent(share: Share) -> String {
    share
        .percent()
        .map_or(NOTHING.into(), |percent| format!("{}%", percent.floor()))
}

pub fn share(share: Share) -> String {
    if share.of == 0 {
        NOTHING.into()
    } else {
        format!("{} of {} ({})", share.hits, share.of, percent(share))
    }
}

pub fn seconds(seconds: Option<f64>) -> String {
    match seconds {
        None => NOTHING.into(),
        Some(seconds) if seconds > 0.0 && seconds < 0.05 => tr("under 0.1 s").into(),
        Some(seconds) => tr_format!("{seconds} s", seconds = tenths(seconds)),
    }
}

/// A report's subtitle, which runs from the first of `days` to the last.
pub(super) fn span(days: BTreeSet<Date>, is_filtered: bool) -> String {
    match days.first().zip(days.last()) {
        Some((first, last)) if first == last => date(*first),
        Some((first, last)) => format!("{} to {}", date(*first), date(*last)),
        None if is_filtered => "No session fits the filter".into(),
        None => "No sessions yet".into(),
    }
}

/// What each of `visits` is called. For a child who has had no visit, it is a session.
pub(super) fn entry(visits: &[Attendance]) -> &'static str {
    if visits.iter().any(|visit| visit.first().visit.is_some()) {
        "visit"
    } else {
        "session"
    }
}

/// As in "in a group of 3". `None` if the child played alone.
pub fn group(session: &Session) -> Option<String> {
    let players = session.group.as_ref()?.players;
    Some(tr_format!("in a group of {players}", players))
}

/// A session's game, and the size of its group if it had one.
pub fn game(session: &Session) -> String {
    match group(session) {
        Some(group) => format!("{} {group}", session.game),
        None => session.game.clone(),
    }
}

/// What a filter keeps, beyond one child's sessions and one sort. `None` if it keeps them all.
pub(super) fn filter(filter: &Filter) -> Option<String> {
    let mut parts = Vec::new();
    if let Some(game) = &filter.game {
        parts.push(format!("the game {game}"));
    }
    if let Some(therapist) = &filter.therapist {
        parts.push(format!("the therapist {therapist}"));
    }
    if let Some(from) = filter.from {
        parts.push(format!("from {}", date(from)));
    }
    if let Some(to) = filter.to {
        parts.push(format!("up to {}", date(to)));
    }
    if parts.is_empty() {
        return None;
    }
    Some(parts.join(", "))
}

/// A measure of the body, rounded down as a goal's values are.
pub(super) fn whole(value: f64) -> i32 {
    // A mean of whole numbers can come out a hair below one.
    (value + 1e-6).floor() as i32
}

/// As in "31 → 40 cm", or "40 cm" if it is too early for a first figure.
pub(super) fn first_and_latest(series: &Series, unit: &str) -> String {
    let latest = whole(series.latest);
    match series.first {
        Some(first) => format!("{} → {latest}{unit}", whole(first)),
        None => format!("{latest}{unit}"),
    }
}

pub(super) fn direction(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "Up",
        Direction::UpOut => "Up and out",
        Direction::Out => "Out",
        Direction::Across => "Across",
        Direction::Forward => "Forward",
    }
}

/// Minutes and seconds, as in "3:07".
pub fn clock(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}

/// Each of a plan's beats, with its time.
pub fn timeline(plan: &game::plan::Plan) -> String {
    let beats = plan
        .beats
        .iter()
        .map(|beat| format!("{} {}", clock(beat.at_s.into()), posture(&beat.name)));
    beats.collect::<Vec<_>>().join(", ")
}

/// The intensity that a plan gives an objective, against what was asked for.
pub fn intensity(aim: &game::plan::Aim) -> String {
    let amount = decimal(aim.achieved);
    match aim.desired {
        Some(desired) => tr_format!(
            "gets {amount} of {desired} wanted",
            amount,
            desired = decimal(desired)
        ),
        None => tr_format!("gets {amount}", amount),
    }
}

pub fn minutes(minutes: f64) -> String {
    if minutes < 0.5 {
        "under a minute".into()
    } else {
        count(minutes.round() as u64, "minute")
    }
}

/// The name of a built-in plan's objective in the wall's language. Any other stays as it is.
pub fn objective(name: &str) -> &str {
    translation::row(&format!("objective: {name}")).unwrap_or(name)
}

pub fn limb(limb: Limb) -> &'static str {
    match limb {
        Limb::LeftArm => tr("left arm"),
        Limb::RightArm => tr("right arm"),
        Limb::LeftLeg => tr("left leg"),
        Limb::RightLeg => tr("right leg"),
        Limb::Trunk => tr("trunk"),
    }
}

pub fn outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Matched => tr("matched"),
        Outcome::Missed => tr("missed"),
        Outcome::Unscorable => tr("unscorable"),
        Outcome::Interrupted => tr("interrupted"),
        Outcome::Skipped => tr("skipped"),
    }
}

/// Turns "left-arm" into "left arm".
pub fn spaced(name: &str) -> String {
    name.replace('-', " ")
}

pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    let Some(first) = letters.next() else {
        return String::new();
    };
    first.to_uppercase().chain(letters).collect()
}

/// What a report calls the child with this `id`.
pub fn who(id: &str, child: Option<&Child>, context: &Context) -> String {
    match child.and_then(|child| child.profile.name.as_ref()) {
        Some(name) if context.with_names => format!("{name} ({id})"),
        _ if id == GUEST => "A guest".into(),
        _ => format!("Child {id}"),
    }
}
