//! A word for how one goal is going, and a word for how a child is. Both only sum up what each
//! goal's [`Standing`] says.

use crate::progress::{Change, Probe, Standing};
use crate::translation::tr;

/// How one goal is going, from the most pressing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Course {
    /// It was lost at its probe, or it fell and is below its target.
    Slipping,
    Stalled,
    /// The child has played on for weeks since it was last measured.
    Unmeasured,
    /// No change is clear, but that has not gone on for long enough to be a stall.
    Steady,
    TooEarly,
    Moving,
    Mastered,
}

/// How a child is doing, from the most urgent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Slipping,
    Stalled,
    /// A goal has stalled, but another is moving, or was mastered from below its target.
    PartlyStalled,
    Away,
    /// The child comes, but an open goal is not being measured and none is moving.
    NotMeasured,
    NoGoal,
    NotStarted,
    Steady,
    TooEarly,
    Moving,
    Mastered,
}

/// A child with no visit for this many weeks is away.
const AWAY_WEEKS: i32 = 3;

impl Course {
    pub fn of(standing: &Standing) -> Self {
        let is_lost = matches!(standing.probe, Some(Probe::Lost(_)));
        let is_below = standing.days.last().is_some_and(|day| !day.is_met);
        match standing.change {
            _ if is_lost => Self::Slipping,
            _ if standing.unmeasured_since.is_some() => Self::Unmeasured,
            Change::Fell(_) if is_below => Self::Slipping,
            _ if !standing.is_open() => Self::Mastered,
            _ if standing.is_stalled => Self::Stalled,
            Change::Rose(_) => Self::Moving,
            Change::TooEarly => Self::TooEarly,
            Change::Steady(_) | Change::Fell(_) => Self::Steady,
        }
    }

    /// What follows a number of goals, in the wall's language.
    pub fn label(self) -> &'static str {
        match self {
            Self::Slipping => tr("slipping"),
            Self::Stalled => tr("stalled"),
            Self::Unmeasured => tr("not measured lately"),
            Self::Steady => tr("unclear"),
            Self::TooEarly => tr("too early to tell"),
            Self::Moving => tr("moving"),
            Self::Mastered => tr("mastered"),
        }
    }
}

impl Status {
    /// `weeks_since_visit` is `None` for a child who has never come.
    pub(super) fn of(goals: &[&Standing], weeks_since_visit: Option<i32>) -> Self {
        let has = |course| goals.iter().any(|it| Course::of(it) == course);
        let was_learnt = |it: &&Standing| !it.is_open() && !it.was_met_at_baseline();
        let has_gained = has(Course::Moving) || goals.iter().any(was_learnt);
        match weeks_since_visit {
            None => Self::NotStarted,
            Some(AWAY_WEEKS..) => Self::Away,
            _ if goals.is_empty() => Self::NoGoal,
            _ if has(Course::Slipping) => Self::Slipping,
            _ if has(Course::Stalled) && has_gained => Self::PartlyStalled,
            _ if has(Course::Stalled) => Self::Stalled,
            _ if has(Course::Moving) => Self::Moving,
            _ if has(Course::Unmeasured) => Self::NotMeasured,
            _ if has(Course::Steady) => Self::Steady,
            _ if has(Course::TooEarly) => Self::TooEarly,
            _ => Self::Mastered,
        }
    }

    /// Whether a therapist should do something about it.
    pub fn is_a_concern(self) -> bool {
        self <= Self::NoGoal
    }

    /// What the therapist reads for it, in the wall's language.
    pub fn label(self) -> &'static str {
        match self {
            Self::Slipping => tr("Slipping"),
            Self::Stalled => tr("Stalled"),
            Self::PartlyStalled => tr("Partly stalled"),
            Self::Away => tr("Not coming"),
            Self::NotMeasured => tr("Not measured"),
            Self::NoGoal => tr("No goal"),
            Self::NotStarted => tr("Not started"),
            Self::Steady => tr("No clear change"),
            Self::TooEarly => tr("Too early"),
            Self::Moving => tr("Moving"),
            Self::Mastered => tr("All mastered"),
        }
    }
}
