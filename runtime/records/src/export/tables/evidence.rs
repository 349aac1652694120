//! The tables of what was measured, what scorers said, and how each goal stands.

use body::Side;
use measures::{Angle, Measures, Reach};
use serde_json::json;

use super::{Column, Kind, Table, percent, tenths, thousandths};
use crate::{Apart, Change, Goal, Probe, Revision, Session, Standing, word};

/// One child's goals, judged on all their real sessions or on all their simulated ones.
pub struct JudgedGoals {
    pub child: String,
    pub identity: String,
    pub simulated: bool,
    pub goals: Vec<(Goal, Standing)>,
}

/// One row of the table of measures. It has the value that suits its name.
#[derive(Default)]
struct Measured {
    name: String,
    degrees: Option<f64>,
    reach_cm: Option<f64>,
    lean: Option<f64>,
    use_s: Option<f64>,
}

pub(super) fn of_measures(sessions: &[Session]) -> Table {
    let mut rows = Vec::new();
    for session in sessions {
        if let Some(measures) = &session.measures {
            let seen = all_seen(measures).into_iter();
            rows.extend(seen.map(|measured| (session, measures, measured)));
        }
    }
    table! { "measures", key 2, for (session, measures, measured) in rows.into_iter();
        session: Text = session.id, "The session's ID";
        measure: Text = measured.name, "A joint such as left-shoulder, a reach such as left-out, or an arm's use such as left-use. What was not seen has no row";
        child: Text = session.child, "The child's pseudonym, or guest";
        date: Date = session.date(), "The session's day";
        game: Text = session.game, "The game's name";
        simulated: Truth = session.simulated, "No real child played";
        flat: Truth = measures.flat, "The camera had no depth. Never compare such a value with one that had";
        seen_ms: Whole = thousandths(measures.seen_s), "How long the child was measured for";
        degrees_tenths: Whole = measured.degrees.map(tenths), "For a joint, its greatest angle";
        reach_mm: Whole = measured.reach_cm.map(tenths), "For a reach, the greatest";
        lean_tenths: Whole = measured.lean.map(tenths), "For a reach, how far the trunk leaned to get there, in tenths of a degree";
        use_ms: Whole = measured.use_s.map(thousandths), "For an arm's use, how long it was in use";
    }
}

fn all_seen(measures: &Measures) -> Vec<Measured> {
    let angles = Angle::ALL.map(|angle| Measured {
        name: angle.name(),
        degrees: measures.angle(angle),
        ..Measured::default()
    });
    let reaches = Reach::all().map(|reach| Measured {
        name: reach.name(),
        reach_cm: measures.reach(reach),
        lean: measures.lean_at(reach),
        ..Measured::default()
    });
    let uses = Side::BOTH.map(|side| Measured {
        name: format!("{}-use", word(side)),
        use_s: measures.arm_use(side),
        ..Measured::default()
    });
    let was_seen = |it: &Measured| it.degrees.or(it.reach_cm).or(it.use_s).is_some();
    let all = angles.into_iter().chain(reaches).chain(uses);
    all.filter(was_seen).collect()
}

pub(super) fn of_scores(sessions: &[Session]) -> Table {
    let mut rows = Vec::new();
    for session in sessions {
        for scores in &session.scores {
            rows.extend(scores.given.iter().map(|given| (session, scores, given)));
        }
    }
    table! { "scores", key 3, for (session, scores, given) in rows.into_iter();
        session: Text = session.id, "The session's ID";
        trial: Whole = given.trial, "The trial's place in the session";
        scorer: Text = scores.scorer, "Who scored it blind. Only their latest scores of a session are given";
        score: Whole = given.score, "2 correct, 1 approximate, 0 missed, or empty if they could not tell. It has changed no verdict unless there is a correction too";
        kept: Moment = scores.at, "When the scores were kept, in UTC";
        kept_by: Text = scores.by, "Who kept them";
    }
}

pub(super) fn of_goals(children: &[JudgedGoals]) -> Table {
    table! { "child_goals", key 3, for (child, place, goal, standing) in goals(children);
        child_identity: Text = child.identity, "The same for one child on every kiosk";
        simulated: Truth = child.simulated, "The goal is judged here on simulated sessions. Leave these out of any analysis";
        goal: Whole = place, "Its place among the child's goals today, from 1";
        child: Text = child.child, "The child's pseudonym";
        name: Text = goal.name, "What the therapist calls it";
        sentence: Text = goal.sentence(), "The goal in words";
        measure: Text = goal.measure, "success, hold, repetitions, reach- and a direction, shoulder, elbow, knee, arm-use, steps, sequence or following";
        unit: Text = unit_of(goal), "The unit of the goal's values: percent, seconds, centimetres, degrees or count";
        postures: Text = goal.postures.join(" "), "The postures that count, with spaces between them. If there are none, all do";
        kind: Text = goal.kind, "The only kind of posture that counts";
        game: Text = goal.game, "The only game that counts";
        side: Text = goal.side, "The child's own side. In a stance on one leg, the leg that they stand on";
        most_help: Text = goal.help, "The most help with which a try counts: none, spoken, visual, full or adult";
        most_lean_tenths: Whole = goal.most_lean.map(tenths), "How far the trunk may lean in a reach, in tenths of a degree";
        baseline_hundredths: Whole = standing.baseline.map(percent), "Where the child began";
        baseline_typed: Truth = goal.baseline.is_some(), "The therapist gave the baseline. Otherwise it is the mean of the first three days";
        target_hundredths: Whole = percent(standing.target), "The value that a day must reach";
        days_needed: Whole = goal.sessions, "On how many days";
        in_a_row: Truth = !goal.on_any_days, "Those must be days of play in a row";
        from_date: Date = goal.from, "Sessions before this day do not count";
        by_date: Date = goal.by, "The day by which it is to be mastered";
        mastered: Date = standing.mastered, "The day on which it was first mastered";
        probe_weeks: Whole = goal.probe_weeks, "How long after mastery it is probed. With 0 it never is";
        probe: Text = standing.probe.map(|probe| probe_of(probe).0), "to-come, kept or lost";
        probe_date: Date = standing.probe.map(|probe| probe_of(probe).1), "When the probe falls due, or was played";
        levels_hundredths: Text = standing.levels.map(|levels| levels.map(|level| percent(level).to_string()).join(" ")), "Under goal attainment scaling, the value of each of the five levels from the lowest, with spaces between them";
        attainment: Whole = standing.attainment, "The level that the child has reached, from minus 2 to 2";
        change: Text = name_of(standing.change), "too-early, rose, fell, or steady if the difference is within the noise";
        first_hundredths: Whole = standing.change.comparison().map(|it| percent(it.first)), "The mean of the first days";
        latest_hundredths: Whole = standing.change.comparison().map(|it| percent(it.latest)), "The mean of the latest days";
        margin_hundredths: Whole = standing.change.comparison().map(|it| percent(it.margin)), "The greatest difference between those two that noise would explain";
        stalled: Truth = standing.is_stalled, "The goal is open, and six weeks or more of play show no rise";
        met_at_baseline: Truth = standing.was_met_at_baseline(), "The baseline meets the target, so mastery shows no gain";
        revised: Date = goal.changes().last().map(|(revision, _)| revision.on), "The day of its latest revision";
        earlier_rules: Text = earlier_rules(goal), "Each earlier rule in words, after the day on which it was revised, oldest first";
        mastered_before_revision: Date = standing.mastered_before_revision, "The day of mastery under an earlier rule, if a revision opened the goal again";
    }
}

pub(super) fn of_goal_days(children: &[JudgedGoals]) -> Table {
    let rows = goals(children).flat_map(|(child, place, _, standing)| {
        standing.days.iter().map(move |day| (child, place, day))
    });
    table! { "child_goal_days", key 4, for (child, place, day) in rows;
        child_identity: Text = child.identity, "The same for one child on every kiosk";
        simulated: Truth = child.simulated, "No real child played";
        goal: Whole = place, "The goal's place in child_goals";
        date: Date = day.date, "A day of play that counts toward it";
        child: Text = child.child, "The child's pseudonym";
        value_hundredths: Whole = percent(day.value), "The day's value, in the goal's unit";
        successes: Whole = day.share.map(|share| share.hits), "For success and for a task's steps, how many were managed";
        out_of: Whole = day.share.map(|share| share.of), "Out of how many";
        met: Truth = day.is_met, "The day met the rule that the goal had then";
        probe: Truth = day.is_probe, "The day was the probe after mastery";
        set_apart: Text = day.apart.map(reason_for), "Why it is in no baseline, attainment or change: leaned, other-rule if the goal now counts other tries, or other-camera if only one of it and the latest day had depth";
    }
}

fn goals(children: &[JudgedGoals]) -> impl Iterator<Item = (&JudgedGoals, u32, &Goal, &Standing)> {
    children.iter().flat_map(|child| {
        let numbered = (1..).zip(&child.goals);
        numbered.map(move |(place, (goal, standing))| (child, place, goal, standing))
    })
}

fn earlier_rules(goal: &Goal) -> String {
    let dated = |(it, _): (&Revision, _)| format!("{}: {}", it.on, it.before.sentence());
    goal.changes().map(dated).collect::<Vec<_>>().join(" ")
}

fn unit_of(goal: &Goal) -> &'static str {
    match goal.measure.unit().trim() {
        "%" => "percent",
        "s" => "seconds",
        "cm" => "centimetres",
        "°" => "degrees",
        _ => "count",
    }
}

/// Whether a probe is due depends on the day of the export, so the table gives only its date.
fn probe_of(probe: Probe) -> (&'static str, jiff::civil::Date) {
    match probe {
        Probe::Waiting(date) | Probe::Due(date) => ("to-come", date),
        Probe::Kept(date) => ("kept", date),
        Probe::Lost(date) => ("lost", date),
    }
}

fn name_of(change: Change) -> &'static str {
    match change {
        Change::TooEarly => "too-early",
        Change::Rose(_) => "rose",
        Change::Fell(_) => "fell",
        Change::Steady(_) => "steady",
    }
}

fn reason_for(apart: Apart) -> &'static str {
    match apart {
        Apart::Leaned => "leaned",
        Apart::OtherCamera => "other-camera",
        Apart::OtherRule => "other-rule",
    }
}
