//! The places along a chart: one for each session, or for each day, week or month once there are too many.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde_json::Value;

use super::words;
use crate::{Session, Tally};

pub struct TimeAxis {
    /// What each place is.
    pub unit: &'static str,
    pub periods: Vec<Period>,
    /// Changes of profile or game: the index of the first place after each, and what changed.
    pub marks: Vec<(usize, String)>,
}

pub struct Period {
    pub date: Date,
    pub tally: Tally,
}

const MOST_PERIODS: usize = 72;
/// Settings that make no try easier or harder.
const UNMARKED: [&str; 2] = ["photos", "name"];

impl TimeAxis {
    /// `sessions` are in the order in which they were played.
    pub fn of(sessions: &[&Session]) -> Self {
        let by = |pattern: &str| {
            let keys: Vec<_> = sessions
                .iter()
                .map(|it| it.date().strftime(pattern).to_string())
                .collect();
            keys.chunk_by(|a, b| a == b).map(<[_]>::len).collect()
        };
        let evenly = |size: usize| {
            sessions
                .chunks(size.max(1))
                .map(<[_]>::len)
                .collect::<Vec<_>>()
        };
        let units = [
            ("session", ""),
            ("day", "%F"),
            ("week", "%G%V"),
            ("month", "%Y%m"),
        ]
        .into_iter();
        let (unit, sizes) = units
            .map(|(unit, pattern)| {
                (
                    unit,
                    if pattern.is_empty() {
                        evenly(1)
                    } else {
                        by(pattern)
                    },
                )
            })
            .find(|(_, sizes)| sizes.len() <= MOST_PERIODS && sizes.len() >= sessions.len().min(6))
            .unwrap_or_else(|| {
                (
                    "run of sessions",
                    evenly(sessions.len().div_ceil(MOST_PERIODS)),
                )
            });

        let (mut axis, mut rest) = (
            Self {
                unit,
                periods: Vec::new(),
                marks: Vec::new(),
            },
            sessions,
        );
        let (mut before, mut hashes) = (None::<&Session>, BTreeMap::new());
        for size in sizes {
            let (these, mut changes) = (rest.split_off(..size).unwrap_or_default(), Vec::new());
            for session in these {
                let is_edited = hashes
                    .insert(&session.game, &session.game_hash)
                    .is_some_and(|hash| *hash != session.game_hash);
                if let Some(before) = before.replace(session) {
                    changes.extend(
                        (before.game != session.game).then(|| format!("game: {}", session.game)),
                    );
                    changes.extend(is_edited.then(|| format!("{} was edited", session.game)));
                    changes.extend(
                        (before.judge != session.judge).then(|| "the judge was updated".into()),
                    );
                    changes.extend(differences(&before.profile, &session.profile));
                }
            }
            if !changes.is_empty() {
                let mut seen = std::collections::BTreeSet::new();
                changes.retain(|change| seen.insert(change.clone()));
                let more = if changes.len() > 6 { "; and more" } else { "" };
                axis.marks.push((
                    axis.periods.len(),
                    changes[..changes.len().min(6)].join("; ") + more,
                ));
            }
            axis.periods.push(Period {
                date: these[0].date(),
                tally: Tally::of(these.iter().copied()),
            });
        }
        axis
    }
}

/// The settings of `after` that are not those of `before`, in words.
pub fn differences(before: &Value, after: &Value) -> Vec<String> {
    let plain = |value: &Value| match value {
        Value::Bool(truth) => if *truth { "yes" } else { "no" }.to_owned(),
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
        // A setting that the earlier version of Playwall did not have has not been changed.
        let is_changed = before
            .get(name)
            .is_some_and(|was| was != value && plain(was) != plain(value));
        let name = Some(name.as_str()).filter(|name| is_changed && !UNMARKED.contains(name))?;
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
