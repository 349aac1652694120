//! The measures that reports are made of. `docs/records.md` defines each.

mod asked;
mod attendance;
mod change;
mod goals;
mod movement;

use std::collections::{BTreeMap, BTreeSet};

use body::Side;
use game::{Outcome, Shown, SideUsed};

pub use self::attendance::Attendance;
pub use self::change::{Change, Comparison};
pub use self::goals::{Apart, GoalDay, Probe, Review, Standing};
pub use self::movement::{Movement, Series};
use crate::wording::list;
use crate::{Session, Trial, Wait};

/// A number of successes out of a number of tries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    pub hits: u32,
    pub of: u32,
}

/// How a child has waited through the turns of others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Waiting {
    /// The share of those turns in which the child did not go out of turn.
    pub patient: Share,
    /// How long they lasted, all together.
    pub seconds: f64,
}

/// What some trials add up to.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The share of first tries that were matched unprompted, among those that count.
    pub unprompted: Share,
    /// The unprompted share for each kind of posture.
    pub kinds: BTreeMap<String, Share>,
    /// First tries that were helped or unscorable.
    pub first_tries_apart: u32,
    /// How many postures were matched at try 1, 2, 3, and 4 or later, and then how many were tried
    /// and never matched.
    pub help: [u32; 5],
    /// The profile's prompting has set the level of some try, so `help` counts levels, not tries.
    pub began_with_help: bool,
    /// The share of trials that were matched, among all that count.
    pub matched: Share,
    pub helped: u32,
    pub unscorable: u32,
    /// Trials that were interrupted or skipped.
    pub unfinished: u32,
    /// One-sided postures matched with the child's left, and with their right.
    pub sides: [u32; 2],
    /// Matches that began during the demonstration, and so have no response time.
    pub early: u32,
    /// The longest timed hold of each posture, with each side leading if it has sides.
    pub longest_holds_s: BTreeMap<(String, Option<Side>), f64>,
    /// The most steps that were done in order in one sequence. `None` if no sequence counts.
    pub most_steps: Option<u32>,
    pub waiting: Waiting,
    similarities: Vec<f64>,
    responses_s: Vec<f64>,
    /// What the trials were of.
    sorts: BTreeSet<Sort>,
}

/// What a trial asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Posture,
    /// Several postures in a row, from memory or along with Max.
    Routine,
    /// A step of a task.
    Step,
    /// Something that a game's script judges, such as popping a bubble.
    Turn,
}

/// Unprompted success in a child's first visits against that in their latest. No visit is in both.
pub(crate) struct Trend {
    /// How many visits each side has: three, or half of them if there are fewer than six.
    pub visits: usize,
    pub first: Share,
    pub latest: Share,
}

impl Trend {
    /// `None` with fewer than two visits that have a first try. Those without one are passed
    /// over.
    pub fn of(sessions: &[&Session]) -> Option<Self> {
        let scored = Attendance::of(&with_first_tries(sessions));
        let each = (scored.len() / 2).min(3);
        if each == 0 {
            return None;
        }
        let share = |visits: &[Attendance]| {
            let sessions = visits.iter().flat_map(|visit| &visit.sessions);
            Tally::of(sessions.copied()).unprompted
        };
        Some(Self {
            visits: each,
            first: share(&scored[..each]),
            latest: share(&scored[scored.len() - each..]),
        })
    }
}

/// Those of `sessions` that have a figure for unprompted success. A group's are left out, since a
/// child there may have copied another player.
pub(crate) fn with_first_tries<'a>(sessions: &[&'a Session]) -> Vec<&'a Session> {
    sessions
        .iter()
        .copied()
        .filter(|session| !session.is_in_group())
        .filter(|session| session.trials.iter().any(Trial::is_first_try))
        .collect()
}

impl Sort {
    fn of(trial: &Trial) -> Self {
        match trial.logged.shown {
            Shown::Script if trial.prompt.is_some() => Self::Step,
            Shown::Script => Self::Turn,
            _ if trial.logged.steps.is_empty() => Self::Posture,
            _ => Self::Routine,
        }
    }

    fn plural(self) -> &'static str {
        match self {
            Self::Posture => "postures",
            Self::Routine => "routines",
            Self::Step => "steps",
            Self::Turn => "turns",
        }
    }
}

impl Share {
    /// The share as a percentage, or `None` if there was nothing to count.
    pub fn percent(self) -> Option<f64> {
        if self.of == 0 {
            return None;
        }
        Some(f64::from(self.hits) * 100.0 / f64::from(self.of))
    }

    pub(crate) fn include(&mut self, other: Share) {
        self.hits += other.hits;
        self.of += other.of;
    }

    fn add(&mut self, is_hit: bool) {
        self.hits += u32::from(is_hit);
        self.of += 1;
    }
}

impl Waiting {
    /// How many turns were waited through.
    pub fn turns(self) -> u32 {
        self.patient.of
    }

    fn add(&mut self, wait: &Wait) {
        self.patient.add(!wait.went_out_of_turn);
        self.seconds += wait.seconds;
    }
}

impl Tally {
    /// Adds up all the trials and waits of `sessions`.
    pub fn of<'a>(sessions: impl IntoIterator<Item = &'a Session>) -> Self {
        let mut tally = Self::default();
        for session in sessions {
            for trial in &session.trials {
                tally.add(trial);
            }
            for tries in session.trials.chunk_by(is_another_try) {
                tally.add_posture(tries);
            }
            for wait in &session.waits {
                tally.waiting.add(wait);
            }
        }
        tally
    }

    /// Adds up trials that are taken out of their sessions. `help` stays empty, because it needs
    /// the tries at a posture in order.
    pub(crate) fn of_trials<'a>(trials: impl IntoIterator<Item = &'a Trial>) -> Self {
        let mut tally = Self::default();
        for trial in trials {
            tally.add(trial);
        }
        tally
    }

    /// The median time that the child took to begin, in the matches that count.
    pub fn response_s(&self) -> Option<f64> {
        median(&self.responses_s)
    }

    /// The median similarity to Max, in the trials of following along that count.
    pub fn similarity(&self) -> Option<f64> {
        median(&self.similarities)
    }

    /// How many trials do not count.
    pub fn set_apart(&self) -> u32 {
        self.helped + self.unscorable + self.unfinished
    }

    /// What the trials were of, as the subject of a sentence.
    pub(crate) fn noun(&self) -> String {
        let names: Vec<String> = self.sorts.iter().map(|sort| sort.plural().into()).collect();
        if names.is_empty() {
            return "Postures".into();
        }
        let names = list(&names);
        names[..1].to_uppercase() + &names[1..]
    }

    /// Whether any trial was a game's own turn.
    pub(crate) fn has_turns(&self) -> bool {
        self.sorts.contains(&Sort::Turn)
    }

    fn add(&mut self, trial: &Trial) {
        self.sorts.insert(Sort::of(trial));
        self.began_with_help |= trial.logged.try_number.is_some();
        let is_first = trial.comes_first();
        if !trial.counts() {
            let is_apart = trial.helped || trial.outcome == Outcome::Unscorable;
            self.first_tries_apart += u32::from(is_first && is_apart);
            if trial.helped {
                self.helped += 1;
            } else if trial.outcome == Outcome::Unscorable {
                self.unscorable += 1;
            } else {
                self.unfinished += 1;
            }
            return;
        }
        self.matched.add(trial.outcome == Outcome::Matched);
        self.add_measures(trial);
        if is_first {
            self.unprompted.add(trial.is_unprompted());
            for kind in &trial.logged.kinds {
                self.kinds
                    .entry(kind.clone())
                    .or_default()
                    .add(trial.is_unprompted());
            }
        }
        if trial.outcome == Outcome::Matched {
            self.responses_s.extend(trial.response_s());
            self.early += u32::from(trial.began_early());
            self.sides[0] += u32::from(trial.logged.side == Some(SideUsed::Left));
            self.sides[1] += u32::from(trial.logged.side == Some(SideUsed::Right));
        }
    }

    /// Takes in what was measured in a timed hold, a sequence or following along.
    fn add_measures(&mut self, trial: &Trial) {
        if trial.is_overruled() {
            return;
        }
        let logged = &trial.logged;
        self.similarities.extend(logged.similarity);
        self.most_steps = self.most_steps.max(logged.steps_done);
        if trial.outcome == Outcome::Matched
            && logged.to_hold_s.is_some()
            && let Some(held_s) = logged.held_s
        {
            let side = match logged.side.filter(|_| logged.shown_side.is_some()) {
                Some(SideUsed::Left) => Some(Side::Left),
                Some(SideUsed::Right) => Some(Side::Right),
                _ => None,
            };
            let hold = (logged.posture.clone(), side);
            let longest_s = self.longest_holds_s.entry(hold).or_default();
            *longest_s = longest_s.max(held_s);
        }
    }

    /// Counts in `help` the run of `tries` at one posture.
    fn add_posture(&mut self, tries: &[Trial]) {
        let last = tries
            .iter()
            .position(|trial| trial.outcome == Outcome::Matched)
            .unwrap_or(tries.len() - 1);
        let was_helped_before = tries[..last].iter().any(|trial| trial.helped);
        let deciding = &tries[last];
        if !deciding.counts() || was_helped_before {
            return;
        }
        if deciding.outcome == Outcome::Matched {
            let level = deciding.logged.level.clamp(1, 4) as usize;
            self.help[level - 1] += 1;
        } else {
            self.help[4] += 1;
        }
    }
}

fn median(values: &[f64]) -> Option<f64> {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    let upper = values.get(values.len() / 2)?;
    let lower = values[(values.len() - 1) / 2];
    Some(upper.midpoint(lower))
}

/// Whether the second trial is a further try at the posture of the first. This goes by the log,
/// whatever has been corrected since.
fn is_another_try(
    Trial { logged: before, .. }: &Trial,
    Trial { logged: next, .. }: &Trial,
) -> bool {
    let next_attempt = match before.outcome {
        Outcome::Missed => before.attempt().saturating_add(1),
        Outcome::Unscorable | Outcome::Interrupted => before.attempt(),
        Outcome::Matched | Outcome::Skipped => return false,
    };
    before.posture == next.posture && next.attempt() == next_attempt
}
