//! What reports say of timed holds, sequences and following along.

use body::Side;
use game::TrialRecord;
use maud::{Markup, html};

use super::chart::{self, Chart};
use super::words::{self, seconds, spaced};
use crate::translation::{decimal, tr};
use crate::{Goal, Measure, Tally, tr_count, tr_format, word};

/// A child within this many seconds of Max is in time with him.
const IN_TIME_S: f64 = 0.15;

/// What was measured in a trial, beyond whether it was matched.
pub fn measures(logged: &TrialRecord) -> Vec<String> {
    let mut parts = Vec::new();
    let is_plain_miss = logged.score == Some(0) && logged.instead.is_none();
    match (logged.held_s, logged.to_hold_s) {
        (Some(held_s), Some(asked_s)) => parts.push(tr_format!(
            "held for {time} of {asked}",
            time = seconds(Some(held_s)),
            asked = seconds(Some(asked_s))
        )),
        (Some(held_s), None) if held_s > 0.0 && is_plain_miss => {
            parts.push(tr_format!(
                "held for only {time}",
                time = seconds(Some(held_s))
            ));
        }
        _ => {}
    }
    if let (Some(done), Some(score)) = (logged.steps_done, logged.score) {
        let steps = tr_count!(logged.steps.len(), "1 step", "{count} steps");
        parts.push(tr_format!("{done} of {steps} in order", done, steps));
        if let Some(next) = logged.steps.get(done as usize).filter(|_| score == 0) {
            parts.push(tr_format!(
                "stopped before {posture}",
                posture = spaced(words::posture(next))
            ));
        }
    }
    if let Some(similarity) = logged.similarity {
        let number = decimal(hundredths(similarity));
        parts.push(tr_format!("similarity {number}", number));
    }
    parts.extend(logged.lag_s.map(timing));
    if let Some(reach_cm) = logged.reach_cm {
        parts.push(tr_format!(
            "target {distance} cm from the shoulder",
            distance = reach_cm.round()
        ));
    }
    parts
}

/// Sentences for the case notes.
pub fn sentences(tally: &Tally) -> Vec<String> {
    let mut sentences = Vec::new();
    let holds = tally.longest_holds_s.iter();
    let holds: Vec<String> = holds
        .map(|(what, held_s)| format!("{} {}", hold_name(what), Measure::Hold.format(*held_s)))
        .collect();
    if !holds.is_empty() {
        sentences.push(format!("Longest holds: {}.", words::list(&holds)));
    }
    if let Some(steps) = tally.most_steps {
        sentences.push(format!("Most steps done in order from memory: {steps}."));
    }
    if let Some(similarity) = tally.similarity() {
        sentences.push(format!(
            "Following along had a median similarity of {} ({} likeness), where standing still scores 0 and a perfect copy 1.",
            hundredths(similarity),
            Measure::Following.format(similarity * 100.0)
        ));
    }
    sentences
}

/// A chart over time for each of these measures that `all` has. `frame` gives their size and axis.
pub fn charts(frame: &Chart, all: &Tally) -> Markup {
    let mut charts = Vec::new();
    let longest = |tally: &Tally| tally.longest_holds_s.values().copied().fold(0.0, f64::max);
    for what in all.longest_holds_s.keys() {
        let chart = Chart {
            title: &format!("Longest hold: {}", hold_name(what)),
            top: chart::top(frame.axis, longest),
            unit: " s",
            ..*frame
        };
        charts.push(chart.line(|tally| tally.longest_holds_s.get(what).copied()));
    }
    if all.most_steps.is_some() {
        let steps = |tally: &Tally| tally.most_steps.map(f64::from);
        let chart = Chart {
            title: "Most steps done in order from memory",
            top: chart::top(frame.axis, |tally| steps(tally).unwrap_or(0.0)),
            unit: "",
            ..*frame
        };
        charts.push(chart.line(steps));
    }
    if all.similarity().is_some() {
        let chart = Chart {
            title: "Following along: similarity to Max (median)",
            top: 100.0,
            unit: "%",
            ..*frame
        };
        charts.push(chart.line(|tally| Some(tally.similarity()? * 100.0)));
    }
    html! {
        @if !charts.is_empty() {
            section.long { h2 { "Holds, sequences and following along" } div.halves { @for chart in charts { (chart) } } }
        }
    }
}

/// A stance on one leg is named by the leg that is stood on, as it is in a goal.
fn hold_name((posture, leading): &(String, Option<Side>)) -> String {
    let name = spaced(posture);
    let goal = Goal {
        postures: vec![posture.clone()],
        ..Goal::default()
    };
    match leading {
        Some(side) if goal.is_on_one_leg() => {
            format!("{name} (standing on the {})", word(side.other()))
        }
        Some(side) => format!("{name} ({})", word(side)),
        None => name,
    }
}

/// Rounded down, so that a miss never reads as the 0.50 that a match needs.
fn hundredths(similarity: f64) -> String {
    format!(
        "{:.2}",
        ((similarity * 1000.0).round() / 10.0).floor() / 100.0
    )
}

fn timing(lag_s: f64) -> String {
    if lag_s.abs() < IN_TIME_S {
        return tr("in time with Max").into();
    }
    let time = seconds(Some(lag_s.abs()));
    if lag_s > 0.0 {
        tr_format!("{time} behind Max", time)
    } else {
        tr_format!("{time} ahead of Max", time)
    }
}
