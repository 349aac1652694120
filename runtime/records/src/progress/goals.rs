//! Judges a child's sessions against the rule of one of their goals.

mod day;
mod help_given;
mod tries;
mod unmeasured;
mod words;

use std::ops::Range;

use jiff::civil::Date;
use jiff::{Span, ToSpan};

pub use self::day::{Apart, GoalDay};
pub(super) use self::day::{arm_share, forces_one_arm};
use self::unmeasured::Unmeasured;
use super::change::mean;
use super::{Change, Comparison};
use crate::{Goal, Scale, Session};

/// How far a child has come with a goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    /// Each day that counts, oldest first.
    pub days: Vec<GoalDay>,
    /// What was typed, or else the mean of the first three days.
    pub baseline: Option<f64>,
    /// The mean of the latest three days.
    pub latest: Option<f64>,
    pub target: f64,
    /// From the baseline on the first day to the target on the goal's date.
    pub aim_line: Option<[(Date, f64); 2]>,
    /// How many days count toward mastery now. If they must be in a row, those are the latest.
    pub run: u32,
    /// The first day on which there were enough.
    pub mastered: Option<Date>,
    /// `None` before mastery, and for a goal that is never probed.
    pub probe: Option<Probe>,
    /// The value of each level from −2 to +2, if the goal is scaled.
    pub levels: Option<[f64; 5]>,
    /// The highest level that the mean of the latest three days has reached. Anything lower is −2.
    pub attainment: Option<i8>,
    pub change: Change,
    /// The goal is open, its target was not met on the latest day, and six or more days that span
    /// six weeks show no sign of a rise. Only the latest twelve weeks of play are looked at.
    pub is_stalled: bool,
    /// The latest day that counts, if the goal is open and the child has played on for weeks since.
    pub unmeasured_since: Option<Date>,
    /// Why the therapist should look at the goal now, if they should.
    pub review: Option<Review>,
    /// Sessions that could not count, because their first tries came with too much help.
    pub started_with_help: u32,
    /// The day of mastery under an earlier rule, if a revision has opened the goal again.
    pub mastered_before_revision: Option<Date>,
    /// The latest day of play, whether or not it counts.
    last_played: Option<Date>,
    unmeasured: Option<Unmeasured>,
}

/// The check that a mastered skill has lasted. It is the first day that counts once it is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    /// It falls due on this day.
    Waiting(Date),
    /// It has been due since this day.
    Due(Date),
    Kept(Date),
    /// The goal is open again, until it has been mastered anew.
    Lost(Date),
}

/// A reason to review a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Review {
    /// The goal is not mastered, and its date is within two weeks.
    DateNear(Date),
    /// The goal is not mastered, and its date has passed.
    DatePassed(Date),
    ProbeDue(Date),
    ProbeLost(Date),
}

/// How many of the first days give the baseline, and how many of the latest give the attainment.
const DAYS_OF_A_MEAN: usize = 3;
const NOTICE_WEEKS: i32 = 2;
const UNMEASURED_WEEKS: i32 = 3;
const STALL_LEAST_DAYS: usize = 6;
const STALL_LEAST_WEEKS: i32 = 6;
const STALL_MOST_WEEKS: i32 = 12;

impl Goal {
    /// How far the child has come with this goal. `sessions` are all the child's own, oldest first.
    pub fn standing(&self, sessions: &[&Session], today: Date) -> Standing {
        let (days, started_with_help) = self.days(sessions);
        let comparable: Vec<GoalDay> = days
            .iter()
            .copied()
            .filter(GoalDay::is_comparable)
            .collect();
        let baseline = self.baseline.or(mean_of_first(comparable.iter()));
        let levels = match self.scale {
            Scale::None => None,
            Scale::Usual => baseline.and_then(|baseline| self.usual_levels(baseline)),
            Scale::Levels(levels) => Some(levels),
        };
        let latest = mean_of_first(comparable.iter().rev());
        let mut standing = Standing {
            days,
            baseline,
            latest,
            target: self.target(),
            aim_line: self.aim_line(baseline, &comparable),
            run: 0,
            mastered: None,
            probe: None,
            levels,
            attainment: levels
                .zip(latest)
                .map(|(levels, latest)| level_of(latest, levels)),
            change: self.change(&comparable),
            is_stalled: false,
            unmeasured_since: None,
            review: None,
            started_with_help,
            mastered_before_revision: None,
            last_played: sessions.last().map(|session| session.date()),
            unmeasured: None,
        };
        standing.find_mastery(self, today);
        standing.is_stalled = standing.is_open() && self.has_stalled(&comparable);
        if standing.is_open()
            && let Some((day, session)) = standing.days.last().zip(sessions.last())
            && session.date() >= day.date.saturating_add(UNMEASURED_WEEKS.weeks())
        {
            standing.unmeasured_since = Some(day.date);
        }
        if standing.needs_play() {
            let latest = standing.days.last().map(|day| day.date);
            let is_overdue = latest.is_none() || standing.unmeasured_since.is_some();
            // One visit without the goal's game is no news, but one that was played in vain is.
            let is_news =
                |why: &Unmeasured| is_overdue || matches!(why, Unmeasured::TooMuchHelp(_));
            standing.unmeasured = self.unmeasured(sessions, latest).filter(is_news);
        }
        standing.review = standing.reason_to_review(self, today);
        standing
    }

    fn probe_delay(&self) -> Span {
        i64::from(self.probe_weeks).weeks()
    }

    fn probe_after(&self, mastered: Date) -> Option<Probe> {
        let due = mastered.saturating_add(self.probe_delay());
        (self.probe_weeks > 0).then_some(Probe::Waiting(due))
    }

    fn aim_line(&self, baseline: Option<f64>, days: &[GoalDay]) -> Option<[(Date, f64); 2]> {
        let start = days.first().map(|day| day.date).or(self.from)?;
        let end = self.by.filter(|by| *by > start)?;
        Some([(start, baseline?), (end, self.target())])
    }

    fn change(&self, days: &[GoalDay]) -> Change {
        let noise = self.measure.noise();
        let shares = days.iter().map(|day| Some((day.date, day.share?)));
        if let Some(shares) = shares.collect::<Option<Vec<_>>>() {
            return Change::of_shares(&shares, noise);
        }
        let values: Vec<_> = days.iter().map(|day| (day.date, day.value)).collect();
        // A value that only shows how much was asked for cannot be the lower end of a change.
        let is_in_doubt = |days: &[GoalDay]| days.iter().any(|day| day.is_at_least);
        match Change::of(&values, noise) {
            Change::Rose(it) if is_in_doubt(&days[..it.days]) => Change::Steady(it),
            Change::Fell(it) if is_in_doubt(&days[days.len() - it.days..]) => Change::Steady(it),
            change => change,
        }
    }

    fn has_stalled(&self, days: &[GoalDay]) -> bool {
        let Some(last) = days.last().filter(|last| !last.is_met) else {
            return false;
        };
        let before_last = |weeks: i32| last.date.saturating_sub(weeks.weeks());
        let older = days.partition_point(|day| day.date < before_last(STALL_MOST_WEEKS));
        let recent = &days[older..];
        // A gain that is too small to be proved may still be real, and is no stall.
        let has_not_gained =
            |it: Comparison| it.latest - it.first <= self.measure.noise().max(it.standard_error);
        recent.len() >= STALL_LEAST_DAYS
            && recent[0].date <= before_last(STALL_LEAST_WEEKS)
            && self.change(recent).comparison().is_some_and(has_not_gained)
    }
}

impl Standing {
    /// Whether the goal has yet to be mastered, or has been lost since.
    pub fn is_open(&self) -> bool {
        self.mastered.is_none() || matches!(self.probe, Some(Probe::Lost(_)))
    }

    /// Whether visits should work on the goal: it is open, or its probe is due.
    pub fn needs_play(&self) -> bool {
        self.is_open() || matches!(self.probe, Some(Probe::Due(_)))
    }

    /// Whether the child met the target from the start, so that mastering it shows no gain.
    pub fn was_met_at_baseline(&self) -> bool {
        self.baseline.is_some_and(|it| it >= self.target - 1e-9)
    }

    /// Goes through the days and the revisions, and notes the run, mastery and the probe.
    fn find_mastery(&mut self, goal: &Goal, today: Date) {
        let mut next = 0;
        for (revision, after) in goal.changes() {
            let end = self.days.partition_point(|day| day.date < revision.on);
            self.follow(&revision.before, next..end);
            self.revise(&revision.before, after);
            next = end;
        }
        self.follow(goal, next..self.days.len());
        if let Some(Probe::Waiting(due)) = self.probe
            && due <= today
        {
            self.probe = Some(Probe::Due(due));
        }
    }

    /// Takes in the `days` for which `rule` held.
    fn follow(&mut self, rule: &Goal, days: Range<usize>) {
        for day in &mut self.days[days] {
            if day.is_met {
                self.run += 1;
            } else if !rule.on_any_days {
                self.run = 0;
            }
            match self.probe {
                Some(Probe::Waiting(due)) if day.date >= due => {
                    day.is_probe = true;
                    if day.is_met {
                        self.probe = Some(Probe::Kept(day.date));
                    } else {
                        self.probe = Some(Probe::Lost(day.date));
                        self.run = 0;
                    }
                }
                None | Some(Probe::Lost(_)) if day.is_met && self.run >= rule.sessions => {
                    self.mastered.get_or_insert(day.date);
                    self.probe = rule.probe_after(day.date);
                }
                _ => {}
            }
        }
    }

    /// A rule that asks for more, or for something else, has to be mastered afresh.
    fn revise(&mut self, before: &Goal, after: &Goal) {
        if !after.carries_on_from(before) {
            self.mastered_before_revision = self.mastered.take().or(self.mastered_before_revision);
            self.run = 0;
            self.probe = None;
        }
        self.probe = match self.probe {
            Some(Probe::Waiting(due)) => {
                after.probe_after(due.saturating_sub(before.probe_delay()))
            }
            None => self.mastered.and_then(|on| after.probe_after(on)),
            played => played,
        };
    }

    fn reason_to_review(&self, goal: &Goal, today: Date) -> Option<Review> {
        match self.probe {
            Some(Probe::Due(since)) => return Some(Review::ProbeDue(since)),
            Some(Probe::Lost(on)) => return Some(Review::ProbeLost(on)),
            _ => {}
        }
        let by = goal.by.filter(|_| self.is_open())?;
        if by < today {
            return Some(Review::DatePassed(by));
        }
        let is_near = by <= today.saturating_add(NOTICE_WEEKS.weeks());
        is_near.then_some(Review::DateNear(by))
    }
}

fn mean_of_first<'a>(days: impl Iterator<Item = &'a GoalDay>) -> Option<f64> {
    let values: Vec<f64> = days.take(DAYS_OF_A_MEAN).map(|day| day.value).collect();
    (!values.is_empty()).then(|| mean(&values))
}

/// The highest level that `value` has reached. A target at the top of its measure leaves no room
/// for the levels above it.
fn level_of(value: f64, levels: [f64; 5]) -> i8 {
    let is_reached = |pair: &&[f64]| pair[1] > pair[0] && value >= pair[1] - 1e-9;
    levels.windows(2).filter(is_reached).count() as i8 - 2
}
