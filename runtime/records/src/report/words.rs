//! Numbers, dates and names as reports and the menu write them.

use std::collections::BTreeSet;

use jiff::civil::Date;

use super::Context;
use crate::{Child, Filter, GUEST, Share};

/// Stands where there was nothing to measure.
pub const NOTHING: &str = "–";

/// "1 session", "2 sessions".
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(0);
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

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

/// "line 4", or "lines 4, 9 and 12". `None` if there are none.
pub fn line_numbers(numbers: &[u32]) -> Option<String> {
    let named = some_of(numbers.iter().map(u32::to_string).collect())?;
    Some(format!(
        "{} {named}",
        if numbers.len() == 1 { "line" } else { "lines" }
    ))
}

/// The warning for children whose families have not been recorded as agreeing. `None` if there are none.
pub fn no_consent(ids: impl IntoIterator<Item = impl std::fmt::Display>) -> Option<String> {
    let named = some_of(ids.into_iter().map(|id| format!("\"{id}\"")).collect())?;
    Some(format!(
        "no consent to keeping records is on record for {named}; enter it under Consent in the menu, or with `playwall child consent`"
    ))
}

/// A list that names only the first few.
pub(crate) fn some_of(mut items: Vec<String>) -> Option<String> {
    const MOST_NAMED: usize = 10;
    if items.len() > MOST_NAMED {
        let more = items.split_off(MOST_NAMED).len();
        items.push(format!("{more} more"));
    }
    (!items.is_empty()).then(|| list(&items))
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

/// "a, b and c".
pub fn list(items: &[String]) -> String {
    match items {
        [before @ .., last] if !before.is_empty() => format!("{} and {last}", before.join(", ")),
        _ => items.concat(),
    }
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
