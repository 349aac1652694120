//! What is new for a child. Each item is either a fact of the log, or a [`Change`].

use std::cmp::Reverse;

use body::{Limb, Side};
use jiff::ToSpan;
use jiff::civil::Date;
use measures::Direction;

use super::poses::{Pose, tries_by_posture};
use super::{Record, games, is_about_all_copying};
use crate::calendar::date;
use crate::report::words;
use crate::translation::tr;
use crate::{Bend, Change, Comparison, Goal, Measure, Session, Standing, Trial, tr_format};

pub struct News {
    /// A sentence or two on how things stand as a whole.
    pub summary: String,
    pub items: Vec<Item>,
}

pub struct Item {
    pub kind: Kind,
    /// What the child did.
    pub title: String,
    /// When, or by how much.
    pub detail: String,
    /// The address of Max's picture.
    pub picture: String,
}

/// The kinds of item, with the best news first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    GoalReached,
    Growing,
    FirstTime,
    /// Nothing new, but something that the child can do.
    Strength,
    /// Something that the child does alone at times. It is shown only if there is nothing else.
    Sometimes,
}

/// An item whose picture has not been drawn, since it may not be chosen.
struct Candidate<'a> {
    kind: Kind,
    day: Date,
    title: String,
    detail: String,
    pose: Option<Pose<'a>>,
}

const MOST_ITEMS: usize = 3;
/// For how many weeks something that was first done on one day is news.
const NEW_FOR_WEEKS: i32 = 4;
/// A strength was done alone in all of its latest tries, up to this many.
const TRIES_OF_A_STRENGTH: usize = 3;

pub fn news(record: &Record, retell: &dyn Fn(&str) -> String) -> News {
    let first_day = record.shown[0].date();
    let last_day = record.shown[record.shown.len() - 1].date();
    let new_since = first_day.max(last_day.saturating_sub(NEW_FOR_WEEKS.weeks()));
    let unstated = unstated_goals(record);
    let stated = record.goals.iter().map(|(goal, it)| (*goal, Some(it)));
    let goals = stated.chain(unstated.iter().map(|goal| (goal, None)));

    let mut candidates = Vec::new();
    let mut changes = Vec::new();
    for (goal, standing) in goals {
        let change = change(goal, &record.history, last_day);
        changes.push(change);
        let reached = standing
            .filter(|it| is_a_lasting_gain(goal, it))
            .and_then(|it| it.mastered)
            .filter(|day| *day >= first_day);
        let (kind, detail) = match (reached, change) {
            (Some(_), Change::Rose(by)) => (Kind::GoalReached, growth(goal, by)),
            (Some(day), _) if day >= new_since => (Kind::GoalReached, date(day)),
            (None, Change::Rose(by)) => (Kind::Growing, growth(goal, by)),
            _ => continue,
        };
        let (title, pose) = topic(goal, record, retell);
        candidates.push(Candidate {
            kind,
            day: reached.unwrap_or(last_day),
            title,
            detail,
            pose,
        });
    }
    candidates.extend(postures(record, new_since));
    if candidates.iter().any(|it| it.kind != Kind::Sometimes) {
        candidates.retain(|it| it.kind != Kind::Sometimes);
    }
    candidates.sort_by_key(|it| (it.kind, Reverse(it.day)));

    let mut items: Vec<Item> = Vec::new();
    for candidate in candidates {
        if items.len() < MOST_ITEMS && items.iter().all(|it| it.title != candidate.title) {
            items.push(Item {
                kind: candidate.kind,
                title: candidate.title,
                detail: candidate.detail,
                picture: record.poses.picture(candidate.pose),
            });
        }
    }
    News {
        summary: summary(&changes, items.first().map(|item| item.kind)),
        items,
    }
}

impl Kind {
    pub fn label(self) -> &'static str {
        match self {
            Self::GoalReached => tr("Goal reached!"),
            Self::Growing => tr("Getting better"),
            Self::FirstTime => tr("Done alone for the first time"),
            Self::Strength => tr("Can do alone"),
            Self::Sometimes => tr("Can sometimes do alone"),
        }
    }
}

/// Whether a goal was mastered from clearly below its target, and the child has stayed there.
fn is_a_lasting_gain(goal: &Goal, standing: &Standing) -> bool {
    let Some((baseline, latest)) = standing.baseline.zip(standing.latest) else {
        return false;
    };
    let has_gained = !standing.was_met_at_baseline() && latest - baseline > goal.measure.noise();
    let has_lasted = standing.days.last().is_some_and(|day| day.is_met);
    !standing.is_open() && has_gained && has_lasted
}

/// Copying and reach are looked at for every child, unless their own goals already do that.
fn unstated_goals(record: &Record) -> Vec<Goal> {
    let own = || record.goals.iter().map(|(goal, _)| *goal);
    let mut goals = Vec::new();
    if !own().any(is_about_all_copying) {
        goals.push(Goal::default());
    }
    if !own().any(|goal| goal.measure.is_of_the_body()) {
        goals.extend(Side::BOTH.map(|side| Goal {
            measure: Measure::Reach(Direction::Up),
            side: Some(side),
            ..Goal::default()
        }));
    }
    goals.retain(|goal: &Goal| goal.suits(record.poses.profile));
    goals
}

/// A report can mark where the judge was updated. This page cannot, so it compares only what one
/// judge scored.
fn change(goal: &Goal, history: &[&Session], today: Date) -> Change {
    let mut by_judge = history.chunk_by(|a, b| a.judge == b.judge || goal.measure.is_of_the_body());
    goal.standing(by_judge.next_back().unwrap_or_default(), today)
        .change
}

fn summary(changes: &[Change], best: Option<Kind>) -> String {
    let has_good_news = best.is_some_and(|kind| kind <= Kind::Growing);
    let judged = changes.iter().filter(|it| **it != Change::TooEarly).count();
    let fallen = changes.iter().filter(|it| matches!(it, Change::Fell(_)));
    let is_early = judged == 0;
    // Among many measures, one will fall by chance. That is no reason to worry a family.
    let has_fallen = !is_early && fallen.count() * 4 >= judged;
    let harder = tr(
        "Some things have been harder lately. That can happen, and your therapist can tell you more.",
    );
    let good = || tr("There is good news to share. Tell your child how proud you are!");
    match (has_good_news, has_fallen) {
        (true, true) => format!("{} {harder}", good()),
        (true, false) => good().into(),
        (false, true) => harder.into(),
        (false, false) if is_early => {
            tr("It is too soon to tell what is changing. Joining in is what counts, and every try is practice.").into()
        }
        (false, false) => {
            tr("Most things are about the same for now. Children often stay at one level for a while, and every try is still practice.").into()
        }
    }
}

/// The postures that were first done alone on a day from `new_since`, after an earlier day on which
/// they were not, and have been since. Then those that the child keeps doing alone, or does at times.
fn postures<'a>(record: &'a Record, new_since: Date) -> Vec<Candidate<'a>> {
    let mut candidates = Vec::new();
    for (name, tries) in tries_by_posture(&record.history) {
        let Some(pose) = record.poses.allowed(name, None) else {
            continue;
        };
        let Some((first_alone, _)) = tries.iter().find(|(_, trial)| trial.is_unprompted()) else {
            continue;
        };
        let first_day = first_alone.date();
        let is_being_learned = record.goals.iter().any(|(goal, standing)| {
            standing.is_open() && goal.postures.iter().any(|it| it == name)
        });
        let last_day = tries[tries.len() - 1].0.date();
        let mut latest = tries.iter().rev().take(TRIES_OF_A_STRENGTH);
        let is_new = first_day >= new_since && first_day > tries[0].0.date();
        let (kind, day, detail) = if is_new && has_lasted(&tries, first_day) {
            (Kind::FirstTime, first_day, date(first_day))
        } else if last_day >= new_since
            && !is_being_learned
            && latest.clone().all(|(_, trial)| trial.is_unprompted())
        {
            (Kind::Strength, last_day, String::new())
        } else if last_day >= new_since && latest.any(|(_, trial)| trial.is_unprompted()) {
            (Kind::Sometimes, last_day, String::new())
        } else {
            continue;
        };
        candidates.push(Candidate {
            kind,
            day,
            title: record.poses.command(&pose),
            detail,
            pose: Some(pose),
        });
    }
    candidates
}

/// Whether a posture was tried again after the day on which it was first done alone, and every try
/// on those later days was done alone.
fn has_lasted(tries: &[(&Session, &Trial)], first_alone: Date) -> bool {
    let later = &tries[tries.partition_point(|(session, _)| session.date() <= first_alone)..];
    !later.is_empty() && later.iter().all(|(_, trial)| trial.is_unprompted())
}

/// What a goal is about in everyday words, and a pose to show for it.
fn topic<'a>(
    goal: &Goal,
    record: &'a Record,
    retell: &dyn Fn(&str) -> String,
) -> (String, Option<Pose<'a>>) {
    let poses = &record.poses;
    let allowed = |name: &str| poses.allowed(name, goal.leading_side(name));
    if let [name] = &goal.postures[..]
        && let Some(pose) = allowed(name)
    {
        return (poses.command(&pose), Some(pose));
    }
    let arm = || words::limb(Limb::arm(goal.side.unwrap_or(Side::Left)));
    let (title, picture): (String, &str) = match (goal.measure, &goal.game) {
        (Measure::Success | Measure::Steps, Some(game)) => (games::title(game, retell), "wave"),
        (Measure::Success, None) if is_about_all_copying(goal) => {
            (tr("Copying Max").into(), "arms-up")
        }
        (Measure::Success, None) => (tr("Copying the moves being practised").into(), "clap"),
        (Measure::Hold, _) => (tr("Holding a pose").into(), "arms-out"),
        (Measure::Repetitions, _) => (tr("Keeping a movement going").into(), "flap"),
        (Measure::Reach(_), _) => (
            tr_format!("Reaching with the {arm}", arm = arm()),
            "one-arm-out",
        ),
        (Measure::Range(Bend::Shoulder), _) => {
            (tr_format!("Lifting the {arm}", arm = arm()), "one-arm-up")
        }
        (Measure::Range(Bend::Elbow), _) => {
            (tr_format!("Bending the {arm}", arm = arm()), "hand-on-nose")
        }
        (Measure::Range(Bend::Knee), _) => (tr("Bending the knee").into(), "squat"),
        (Measure::ArmUse, _) => (tr_format!("Using the {arm}", arm = arm()), "wave"),
        (Measure::Steps, None) => (tr("Everyday jobs, step by step").into(), "hands-on-hips"),
        (Measure::Sequence, _) => (tr("Remembering moves in order").into(), "hands-on-head"),
        (Measure::Following, _) => (tr("Moving along with Max").into(), "flap"),
    };
    (title, allowed(picture).or_else(|| allowed("wave")))
}

/// How much a goal's measure has grown, in terms that need no explaining.
fn growth(goal: &Goal, by: Comparison) -> String {
    let in_units = |unit: f64| [by.first, by.latest].map(|value| (value / unit).round());
    match (goal.measure, in_units(10.0), in_units(1.0)) {
        (Measure::Success | Measure::Steps, [first, latest], _)
            if first < latest && latest > 1.0 =>
        {
            tr_format!(
                "About {latest} times in 10, up from {first}.",
                first,
                latest
            )
        }
        (Measure::Hold, _, [first, latest]) if first < latest && latest > 1.0 => {
            tr_format!("About {latest} seconds, up from {first}.", first, latest)
        }
        (Measure::Reach(_), _, [first, latest]) => {
            tr_format!(
                "About {gain} cm further than at the start.",
                gain = latest - first
            )
        }
        _ => tr("More than at the start.").into(),
    }
}
