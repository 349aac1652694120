//! Numbers, dates and names as reports and the menu write them.

use std::collections::BTreeSet;

use jiff::civil::Date;

use super::Context;
pub use crate::wording::{count, line_numbers, list, no_consent};
use crate::{Child, Filter, GUEST, Share};

/// Stands where there was nothing to measure.
pub const NOTHING: &str = "–";

pub fn date(date: Date) -> String {
    date.strftime("%-d %b %Y").to_string()
}

/// Rounded down, so that 89.6% never reads as a goal of 90% met.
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
        Some(seconds) if seconds > 0.0 && seconds < 0.05 => "under 0.1 s".into(),
        Some(seconds) => format!("{seconds:.1} s"),
    }
}

/// From the first of `days` to the last.
pub(super) fn span(days: BTreeSet<Date>, is_filtered: bool) -> String {
    match days.first().zip(days.last()) {
        Some((first, last)) => format!("{} to {}", date(*first), date(*last)),
        None if is_filtered => "No session fits the filter".into(),
        None => "No sessions yet".into(),
    }
}

/// What a filter keeps, beyond one child's sessions and one sort. `None` if it keeps them all.
pub(super) fn filter(filter: &Filter) -> Option<String> {
    let parts = [
        filter.game.as_ref().map(|game| format!("the game {game}")),
        filter
            .therapist
            .as_ref()
            .map(|therapist| format!("the therapist {therapist}")),
        filter.from.map(|from| format!("from {}", date(from))),
        filter.to.map(|to| format!("up to {}", date(to))),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

pub fn clock(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}

/// Each of a plan's beats, with its time.
pub fn timeline(plan: &game::plan::Plan) -> String {
    let beats = plan
        .beats
        .iter()
        .map(|it| format!("{} {}", clock(it.at_s.into()), it.name));
    beats.collect::<Vec<_>>().join(", ")
}

/// What an objective gets, against what was asked for.
pub fn intensity(aim: &game::plan::Aim) -> String {
    aim.desired
        .map_or(format!("gets {}", aim.achieved), |desired| {
            format!("gets {} of {desired} wanted", aim.achieved)
        })
}

pub fn minutes(minutes: f64) -> String {
    if minutes < 0.5 {
        "under a minute".into()
    } else {
        count(minutes.round() as u64, "minute")
    }
}

/// "left-arm" as "left arm".
pub fn spaced(name: &str) -> String {
    name.replace('-', " ")
}

pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

pub fn who(id: &str, child: Option<&Child>, context: &Context) -> String {
    match child
        .and_then(|child| child.profile.name.as_ref())
        .filter(|_| context.with_names)
    {
        Some(name) => format!("{name} ({id})"),
        None if id == GUEST => "A guest".into(),
        None => format!("Child {id}"),
    }
}
