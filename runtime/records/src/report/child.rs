//! The report on one child's progress over time.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::chart::{self, Chart};
use super::page::{self, table, text};
use super::time_axis::TimeAxis;
use super::{
    Context, Scope, Subject, agreement, facts, goals, groups, judges, long_trials, movement,
    teaching, visits, words,
};
use crate::{Attendance, Child, Movement, Session, Tally, Trial, word};

pub fn page(subject: &Subject, scope: &Scope, context: &Context) -> String {
    let sessions = subject.sessions();
    let tally = Tally::of(sessions.iter().copied());
    let visits = Attendance::of(&sessions);
    let axis = TimeAxis::of(&visits, &subject.marks);
    let movements = Movement::by_camera(&sessions);
    let damaged = sessions
        .iter()
        .filter(|session| !session.damaged_lines.is_empty());
    let body = html! {
        (page::damage(&damaged.map(|session| session.id.clone()).collect::<Vec<_>>()))
        (goals::section(subject))
        (teaching::list(&subject.marks))
        (judges::notice(&sessions))
        (movement::of_child(&movements))
        section {
            h2 { "Play as a whole" }
            (page::tiles_of(&tally, attendance_tile(&visits)))
            @if tally.has_turns() {
                p.quiet { "These figures are for all games together. A turn is something that a game asks for itself, such as popping a bubble, and in some games it cannot be missed." }
            }
            @if let Some(remark) = facts::start_level(&sessions) { p.notice { (remark) } }
            @if let Some(remark) = facts::prompting(&tally) { p.notice { (remark) } }
        }
        (groups::of_child(&sessions))
        (page::case_note(&facts::of_child(subject, scope, &tally, &movements, context)))
        @if !sessions.is_empty() {
            (charts(&axis, &tally, facts::chosen_sides(&sessions, &tally, subject.has_goal_for_a_side())))
            (super::tasks::independence(&sessions))
            (postures(&sessions))
            (visits::list(&visits))
            (agreement::section(&sessions))
        }
        @if let Some(child) = &subject.child { (consents(child)) }
        (page::signature())
    };
    let span = words::span(
        sessions.iter().map(|session| session.date()).collect(),
        subject.has_hidden_sessions,
    );
    page::page(
        &format!("{}: progress", subject.who),
        &span,
        scope,
        context,
        body,
    )
}

fn attendance_tile(visits: &[Attendance]) -> (String, &'static str, String) {
    let minutes = words::minutes(visits.iter().map(Attendance::minutes).sum());
    let name = match words::entry(visits) {
        "visit" => "Visits",
        _ => "Sessions",
    };
    (visits.len().to_string(), name, minutes)
}

fn charts(axis: &TimeAxis, all: &Tally, on_sides: Option<&str>) -> Markup {
    let half = Chart {
        axis,
        title: "",
        width: 445.0,
        height: 185.0,
        top: 100.0,
        unit: "%",
    };
    let needing = |level: usize| {
        move |tally: &Tally| {
            f64::from(tally.help[level]) * 100.0 / f64::from(tally.help.iter().sum::<u32>().max(1))
        }
    };
    let side = |side: usize| {
        move |tally: &Tally| {
            f64::from(tally.sides[side]) * 100.0
                / f64::from((tally.sides[0] + tally.sides[1]).max(1))
        }
    };
    let response_top = chart::top(axis, |tally| tally.response_s().unwrap_or(0.0));
    let apart_top = chart::top(axis, |tally| tally.set_apart().into());
    html! {
        section.long {
            h2 { "Over time" }
            p {
                "Each point or bar is one " (axis.unit) "."
                @if axis.periods.iter().any(|period| !period.marks.is_empty()) { " A numbered line marks where teaching changed." }
                @if axis.periods.iter().any(|period| period.other_game.is_some()) { " A faint dotted line marks a change of game, or of how many played." }
                @if let Some(remark) = on_sides { " " (remark) }
            }
            (Chart { title: "Unprompted success", width: 910.0, height: 210.0, ..half }.line(|tally| tally.unprompted.percent()))
            div.halves {
                (Chart { title: "Help needed: the try at which a posture was matched", ..half }.bars(&[
                    ("try1", "1st", &needing(0)), ("try2", "2nd", &needing(1)), ("try3", "3rd", &needing(2)),
                    ("try4", "4th", &needing(3)), ("never", "Not matched", &needing(4)),
                ]))
                (Chart { title: "Response time (median)", top: response_top, unit: " s", ..half }.line(Tally::response_s))
                (Chart { title: "Left against right: the side used in one-sided matches", ..half }.bars(&[
                    ("left", &format!("Left ({})", all.sides[0]), &side(0)), ("right", &format!("Right ({})", all.sides[1]), &side(1)),
                ]))
                (Chart { title: "Tries set apart, which count toward nothing", top: apart_top, unit: "", ..half }.bars(&[
                    ("helped", "An adult helped", &|tally| tally.helped.into()), ("never", "Unscorable", &|tally| tally.unscorable.into()),
                    ("try2", "Interrupted or skipped", &|tally| tally.unfinished.into()),
                ]))
                @if all.waiting.turns() > 0 {
                    (Chart { title: "Waits without going out of turn", ..half }.line(|tally| tally.waiting.patient.percent()))
                }
            }
        }
        (long_trials::charts(&half, all))
        @if !all.kinds.is_empty() {
            section {
                h2 { "Unprompted success by kind of posture" }
                div.thirds {
                    @for (kind, share) in &all.kinds {
                        @let title = format!("{}: {}", words::capital(&words::spaced(kind)), words::share(*share));
                        (Chart { title: &title, width: 290.0, height: 135.0, ..half }.line(|tally| tally.kinds.get(kind)?.percent()))
                    }
                }
            }
        }
    }
}

fn postures(sessions: &[&Session]) -> Markup {
    let mut by_posture = BTreeMap::<&str, Vec<&Trial>>::new();
    for trial in sessions.iter().flat_map(|session| &session.trials) {
        by_posture
            .entry(&trial.logged.posture)
            .or_default()
            .push(trial);
    }
    let row = |(posture, trials): (&&str, &Vec<&Trial>)| {
        let tally = Tally::of_trials(trials.iter().copied());
        let firsts = trials
            .iter()
            .copied()
            .rev()
            .filter(|trial| trial.is_first_try());
        let cells = [
            words::spaced(posture),
            words::share(tally.unprompted),
            words::share(Tally::of_trials(firsts.take(5)).unprompted),
            words::seconds(tally.response_s()),
            if tally.sides == [0, 0] {
                words::NOTHING.into()
            } else {
                format!("{} / {}", tally.sides[0], tally.sides[1])
            },
            tally.set_apart().to_string(),
        ];
        cells.map(text).into()
    };
    let heads = [
        "Asked for",
        "Unprompted",
        "Latest five",
        "Response",
        "Left / right",
        "Set apart",
    ];
    html! { section.long { h2 { "Each posture and step" } (table("postures", &heads, by_posture.iter().take(200).map(row))) } }
}

fn consents(child: &Child) -> Markup {
    let rows = child.consents.iter().map(|consent| {
        let what = if consent.given { "Given" } else { "Withdrawn" };
        [
            words::date(consent.on),
            words::capital(&words::spaced(&word(consent.to))),
            what.into(),
        ]
        .map(text)
        .into()
    });
    html! {
        section {
            h2 { "Consent" }
            @if child.lacks_consent() { p { "No consent to keeping records is on record." } }
            @if !child.consents.is_empty() { (table("consent", &["On", "To", "What"], rows)) }
        }
    }
}
