//! A session from left to right, with each try on the row of its level of help.

use game::Outcome;
use maud::{Markup, html};

use super::{facts, words};
use crate::{Session, Trial};

const LEFT: f64 = 52.0;
const WIDTH: f64 = 840.0;
const ROW: f64 = 26.0;
/// With more tries than this, there is no room for a number beside a short one.
const MOST_NUMBERED: usize = 36;

pub fn timeline(session: &Session) -> Markup {
    let rows = session
        .trials
        .iter()
        .map(|trial| trial.logged.level)
        .max()
        .unwrap_or(1)
        .clamp(2, 4);
    let length_s = session.length_s.max(1.0);
    let floor = f64::from(rows) * ROW + 6.0;
    let x = |t: f64| (LEFT + WIDTH * (t / length_s).clamp(0.0, 1.0)).round();
    let y = |level: u32| floor - f64::from(level.clamp(1, rows)) * ROW;
    let tick_s = [5.0, 10.0, 30.0, 60.0, 120.0, 300.0, 600.0]
        .into_iter()
        .find(|step| length_s / step <= 12.0);
    let tick_s = tick_s.unwrap_or((length_s / 600.0).ceil() * 60.0);
    html! {
        svg.timeline viewBox={ "0 0 910 " (floor + 34.0) } role="img" aria-label="Timeline of the tries that the table lists" {
            @for level in 1..=rows {
                line.grid x1=(LEFT) x2=(LEFT + WIDTH) y1=(y(level) + 11.0) y2=(y(level) + 11.0) {}
                text x="0" y=(y(level) + 15.0) { "Try " (level) }
            }
            @for tick in (0..=(length_s / tick_s) as u32).map(|count| f64::from(count) * tick_s) {
                text x=(x(tick)) y=(floor + 30.0) text-anchor="middle" { (words::clock(tick)) }
            }
            @for heard in session.remarks.iter().filter(|remark| remark.is_answer()) {
                path.heard d={ "M" (x(heard.t)) " " (floor + 2.0) "l5 9h-10z" } { title { "Answered: " (heard.text) } }
            }
            @for trial in &session.trials {
                @let from = x(trial.t - trial.logged.length_s);
                @let top = y(trial.logged.level);
                @let width = (x(trial.t) - from - 1.0).max(3.0);
                g class=(class(trial)) {
                    title { (facts::of_trial(trial)) }
                    rect x=(from) y=(top) width=(width) height="22" rx="4" {}
                    @if width >= 18.0 {
                        text x=(from + width / 2.0) y=(top + 15.0) text-anchor="middle" { (trial.logged.number) }
                    } @else if session.trials.len() <= MOST_NUMBERED {
                        text.beside x=(from + width + 2.0) y=(top + 15.0) { (trial.logged.number) }
                    }
                }
            }
        }
        ul.legend {
            li { span.key.matched {} "Matched" } li { span.key.missed {} "Missed" }
            li { span.key.apart {} "Not counted" } li { "▲ The child answered a question" }
        }
    }
}

/// The CSS class that colours a trial by its outcome.
pub fn class(trial: &Trial) -> &'static str {
    match trial.outcome {
        _ if !trial.counts() => "apart",
        Outcome::Matched => "matched",
        _ => "missed",
    }
}
