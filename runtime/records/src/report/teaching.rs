//! The points in a child's record at which their teaching, a game or the judge changed. Every chart
//! gives each of them the same number.

use std::collections::BTreeMap;

use game::Language;
use jiff::civil::Date;
use maud::{Markup, html};
use serde_json::Value;

use super::words;
use crate::{Filter, Session};

/// What changed between one session and the next.
pub struct Mark {
    /// Its place among all the child's marks, from 1.
    pub number: usize,
    /// The day of the first session after the change.
    pub date: Date,
    /// How many of the sessions that the page shows were played before the change.
    pub sessions_before: usize,
    /// What changed, in words.
    pub changes: String,
    pub is_new_judge: bool,
}

const MOST_CHANGES_NAMED: usize = 6;
const MOST_MARKS_LISTED: usize = 40;
/// Settings that make no try easier or harder.
const UNMARKED: [&str; 2] = ["photos", "name"];

/// The marks among all of a child's `sessions`, oldest first. The page shows those that `filter`
/// takes, and `retell` makes a text fit for its reader.
pub fn marks(sessions: &[&Session], filter: &Filter, retell: impl Fn(&str) -> String) -> Vec<Mark> {
    let mut marks = Vec::new();
    let mut game_hashes = BTreeMap::new();
    let mut previous: Option<&Session> = None;
    let mut sessions_before = 0;
    for &session in sessions {
        let mut changes = Vec::new();
        let is_new_judge = previous.is_some_and(|previous| previous.judge != session.judge);
        if is_new_judge {
            changes.push("the judge was updated".into());
        }
        let earlier_hash = game_hashes.insert(&session.game, &session.game_hash);
        if earlier_hash.is_some_and(|hash| *hash != session.game_hash) {
            changes.push(format!("{} was edited", session.game));
        }
        if let Some(previous) = previous {
            changes.extend(differences(&previous.profile, &session.profile));
        }
        if changes.len() > MOST_CHANGES_NAMED {
            changes.truncate(MOST_CHANGES_NAMED);
            changes.push("and more".into());
        }
        if !changes.is_empty() {
            marks.push(Mark {
                number: marks.len() + 1,
                date: session.date(),
                sessions_before,
                changes: retell(&changes.join("; ")),
                is_new_judge,
            });
        }
        previous = Some(session);
        sessions_before += usize::from(filter.takes(session));
    }
    marks
}

/// Says what each number on the charts stands for.
pub fn list(marks: &[Mark]) -> Markup {
    let listed = &marks[marks.len().saturating_sub(MOST_MARKS_LISTED)..];
    html! {
        @if let Some(first) = listed.first() {
            div.changes {
                h3 { "Where teaching changed" @if listed.len() < marks.len() { ": the latest " (listed.len()) " times" } }
                ol.marks start=(first.number) { @for mark in listed { li { (words::date(mark.date)) ", " (mark.changes) } } }
            }
        }
    }
}

/// The settings of `after` that are not those of `before`, in words.
pub fn differences(before: &Value, after: &Value) -> Vec<String> {
    let mut changes = Vec::new();
    for (name, value) in after.as_object().into_iter().flatten() {
        // A setting that is missing from `before` came with a later version of Playwall, so it does
        // not count as changed.
        let is_changed = before
            .get(name)
            .is_some_and(|was| was != value && plain(was) != plain(value));
        if is_changed && !UNMARKED.contains(&name.as_str()) {
            changes.push(setting(name, value));
        }
    }
    changes
}

fn setting(name: &str, value: &Value) -> String {
    let text = plain(value);
    match (name, value.as_f64()) {
        ("wait_s", _) => format!("time to answer: {text} s"),
        ("hold_s", _) => format!("time to hold: {text} s"),
        ("longest_min", _) => format!("longest session in minutes: {text}"),
        ("work_arm", _) => format!("arm to work: {text}"),
        ("mix", Some(share)) => format!("mastered postures: {:.0}%", share * 100.0),
        ("mix", None) => "mastered postures: no set share".into(),
        ("language", _) => match Language::built_in(&text) {
            Some(language) => format!("language: {}", language.name()),
            None => format!("language: {text}"),
        },
        _ => format!("{}: {}", name.replace('_', " "), words::spaced(&text)),
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::Bool(true) => "yes".into(),
        Value::Bool(false) => "no".into(),
        Value::Number(number) => {
            ((number.as_f64().unwrap_or(0.0) * 1000.0).round() / 1000.0).to_string()
        }
        Value::String(text) => text.clone(),
        Value::Array(items) if !items.is_empty() => {
            let names: Vec<&str> = items.iter().filter_map(Value::as_str).collect();
            names.join(", ")
        }
        _ => "none".into(),
    }
}
