//! The time axis of a chart. It has a period for each session, or for each day, week or month once
//! there are too many sessions.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde_json::Value;

use super::words;
use crate::{Session, Tally};

pub struct TimeAxis {
    /// What each period is, such as "session" or "week".
    pub unit: &'static str,
    pub periods: Vec<Period>,
    pub marks: Vec<Mark>,
}

/// A change of profile, game or judge.
pub struct Mark {
    /// The index of the first period that has a session after the change.
    pub at: usize,
    /// What changed, in words.
    pub changes: String,
    pub is_new_judge: bool,
}

pub struct Period {
    pub date: Date,
    pub tally: Tally,
}

const FEWEST_PERIODS: usize = 6;
const MOST_PERIODS: usize = 72;
const MOST_CHANGES_NAMED: usize = 6;
/// Settings that make no try easier or harder.
const UNMARKED: [&str; 2] = ["photos", "name"];

impl TimeAxis {
    /// `sessions` are in the order in which they were played.
    pub fn of(sessions: &[&Session]) -> Self {
        let (unit, sizes) = choose_periods(sessions);
        let mut periods = Vec::new();
        let mut marks = Vec::new();
        let mut rest = sessions;
        let mut previous: Option<&Session> = None;
        let mut game_hashes = BTreeMap::new();
        for size in sizes {
            let in_period = rest.split_off(..size).unwrap_or_default();
            let mut changes = Vec::new();
            let mut is_new_judge = false;
            for &session in in_period {
                let earlier_hash = game_hashes.insert(&session.game, &session.game_hash);
                let is_edited = earlier_hash.is_some_and(|hash| *hash != session.game_hash);
                if let Some(previous) = previous {
                    changes.extend(changes_between(previous, session, is_edited));
                    is_new_judge |= previous.judge != session.judge;
                }
                previous = Some(session);
            }
            if is_new_judge {
                // It comes first, so that a long list of changes never crowds it out.
                changes.insert(0, "the judge was updated".into());
            }
            if !changes.is_empty() {
                marks.push(Mark {
                    at: periods.len(),
                    changes: summary(changes),
                    is_new_judge,
                });
            }
            periods.push(Period {
                date: in_period[0].date(),
                tally: Tally::of(in_period.iter().copied()),
            });
        }
        Self {
            unit,
            periods,
            marks,
        }
    }
}

/// Chooses the finest unit that gives neither too many periods nor too few. Returns its name, and
/// the number of sessions in each period.
fn choose_periods(sessions: &[&Session]) -> (&'static str, Vec<usize>) {
    if sessions.len() <= MOST_PERIODS {
        return ("session", vec![1; sessions.len()]);
    }
    for (unit, pattern) in [("day", "%F"), ("week", "%G%V"), ("month", "%Y%m")] {
        let keys: Vec<_> = sessions
            .iter()
            .map(|session| session.date().strftime(pattern).to_string())
            .collect();
        let sizes: Vec<usize> = keys.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
        if (FEWEST_PERIODS..=MOST_PERIODS).contains(&sizes.len()) {
            return (unit, sizes);
        }
    }
    let size = sessions.len().div_ceil(MOST_PERIODS);
    (
        "run of sessions",
        sessions.chunks(size).map(<[_]>::len).collect(),
    )
}

/// What makes the game or the profile of `session` unlike the one `before` it. `is_edited` says
/// that its game has changed since that game was last played.
fn changes_between(before: &Session, session: &Session, is_edited: bool) -> Vec<String> {
    let mut changes = Vec::new();
    if before.game != session.game {
        changes.push(format!("game: {}", session.game));
    }
    if is_edited {
        changes.push(format!("{} was edited", session.game));
    }
    changes.extend(differences(&before.profile, &session.profile));
    changes
}

/// Names the first few of `changes`, each once.
fn summary(mut changes: Vec<String>) -> String {
    let mut seen = BTreeSet::new();
    changes.retain(|change| seen.insert(change.clone()));
    if changes.len() > MOST_CHANGES_NAMED {
        changes.truncate(MOST_CHANGES_NAMED);
        changes.push("and more".into());
    }
    changes.join("; ")
}

/// The settings of `after` that are not those of `before`, in words.
pub fn differences(before: &Value, after: &Value) -> Vec<String> {
    let plain = |value: &Value| match value {
        Value::Bool(true) => "yes".to_owned(),
        Value::Bool(false) => "no".to_owned(),
        Value::Number(number) => {
            ((number.as_f64().unwrap_or(0.0) * 1000.0).round() / 1000.0).to_string()
        }
        Value::String(text) => text.clone(),
        Value::Array(items) if !items.is_empty() => items
            .iter()
            .filter_map(Value::as_str)
            .collect::<Vec<_>>()
            .join(", "),
        _ => "none".into(),
    };
    let describe = |(name, value): (&String, &Value)| {
        // A setting that is missing from `before` came with a later version of Playwall, so it does
        // not count as changed.
        let is_changed = before
            .get(name)
            .is_some_and(|was| was != value && plain(was) != plain(value));
        let name = name.as_str();
        if !is_changed || UNMARKED.contains(&name) {
            return None;
        }
        Some(match name {
            "wait_s" => format!("time to answer: {} s", plain(value)),
            "hold_s" => format!("time to hold: {} s", plain(value)),
            "longest_min" => format!("longest session in minutes: {}", plain(value)),
            _ => format!(
                "{}: {}",
                name.replace('_', " "),
                words::spaced(&plain(value))
            ),
        })
    };
    after
        .as_object()
        .into_iter()
        .flatten()
        .filter_map(describe)
        .collect()
}
