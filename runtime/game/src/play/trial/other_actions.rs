//! What the child did during a trial, apart from what it asked for.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use body::{Build, Posture, Side};
use perception::PlayerPercept;

use crate::content::Library;

/// Watches every posture and movement but the one that is asked for.
#[derive(Clone, Debug, Default)]
pub(super) struct OtherActions {
    age: Duration,
    /// What the child was already doing at the start, each with the age at which it was last seen.
    /// `None` before the first step.
    carried_over: Option<BTreeMap<String, Duration>>,
    /// What the child is doing now, by name.
    under_way: BTreeMap<String, Action>,
    /// What the child has completed, and is no longer doing.
    over: Vec<Action>,
}

/// One hold of a posture, or one run of a movement.
#[derive(Clone, Debug)]
struct Action {
    name: String,
    is_movement: bool,
    /// The names of whatever is only a part of this.
    includes: Vec<String>,
    /// The ages between which the child was doing it.
    span: Range<Duration>,
    /// The age at which it had been held long enough, or made once.
    completed_at: Option<Duration>,
}

/// A posture that is left for no longer than this, and taken again, was not begun anew.
const WOBBLE: Duration = Duration::from_millis(400);
/// A posture that was held for less than this outside any movement was only passed through.
const PASSING: Duration = Duration::from_millis(500);
/// A trial may stay open for hours, so it remembers only this many actions.
const MOST_REMEMBERED: usize = 200;

impl OtherActions {
    /// Takes in what the child was doing for the last `dt`.
    pub fn observe(
        &mut self,
        dt: Duration,
        percept: &PlayerPercept,
        asked: &str,
        library: &Library,
    ) {
        self.age += dt;
        self.follow_carried_over(percept);
        self.end_actions(percept);
        for (name, reading) in &percept.postures {
            let is_carried_over = self.carried_over.iter().any(|all| all.contains_key(name));
            if !reading.is_doing || is_carried_over || name == asked {
                continue;
            }
            let Some(posture) = library.posture(name) else {
                continue;
            };
            let action = self
                .under_way
                .entry(name.clone())
                .or_insert_with(|| Action::noticed_at(self.age, posture));
            action.span.end = self.age;
            if reading.is_done {
                action.completed_at.get_or_insert(self.age);
            }
        }
    }

    /// The name of what the child completed and spent longest on. `None` unless that was more than
    /// twice as long as they spent on anything else.
    pub fn most_sustained(&self) -> Option<&str> {
        let mut times = BTreeMap::<&str, Duration>::new();
        for action in self.whole_actions() {
            if let Some(time) = self.time_spent_on(action) {
                *times.entry(&action.name).or_default() += time;
            }
        }
        let (&name, &longest) = times.iter().max_by_key(|(_, time)| **time)?;
        times.remove(name);
        let is_clear = times.values().all(|&other| 2 * other < longest);
        is_clear.then_some(name)
    }

    /// Whether the child completed any of `names` more than `ago` before now.
    pub fn completed_any_of(&self, names: &[String], ago: Duration) -> bool {
        let limit = self.age.saturating_sub(ago);
        self.whole_actions().any(|action| {
            names.contains(&action.name) && action.completed_at.is_some_and(|at| at < limit)
        })
    }

    fn completed(&self) -> impl Iterator<Item = &Action> {
        let all = self.over.iter().chain(self.under_way.values());
        all.filter(|action| action.completed_at.is_some())
    }

    /// What was completed, and was not just a part of something else, as a step is of a run.
    fn whole_actions(&self) -> impl Iterator<Item = &Action> {
        self.completed().filter(|action| {
            let is_part_of = |other: &Action| {
                other.includes.contains(&action.name) && !other.overlap(action).is_zero()
            };
            !self.completed().any(is_part_of)
        })
    }

    /// The time that belongs to `action`. Time in which a movement was being made belongs to that
    /// movement, and `None` is for a posture that a movement only passed through.
    fn time_spent_on(&self, action: &Action) -> Option<Duration> {
        let length = action.span.end - action.span.start;
        if action.is_movement {
            return Some(length);
        }
        let movements = self.whole_actions().filter(|other| other.is_movement);
        let moving: Duration = movements.map(|other| other.overlap(action)).sum();
        let own = length.saturating_sub(moving);
        if !moving.is_zero() && own < PASSING {
            return None;
        }
        Some(own)
    }

    fn follow_carried_over(&mut self, percept: &PlayerPercept) {
        let age = self.age;
        let carried_over = self.carried_over.get_or_insert_with(|| {
            let doing = percept.postures.iter().filter(|(_, it)| it.is_doing);
            doing.map(|(name, _)| (name.clone(), age)).collect()
        });
        carried_over.retain(|name, seen_at| {
            if percept.posture(name).is_doing {
                *seen_at = age;
            }
            age - *seen_at <= WOBBLE
        });
    }

    fn end_actions(&mut self, percept: &PlayerPercept) {
        for (name, action) in std::mem::take(&mut self.under_way) {
            if percept.posture(&name).is_doing {
                self.under_way.insert(name, action);
            } else if action.completed_at.is_some() && self.over.len() < MOST_REMEMBERED {
                self.over.push(action);
            }
        }
    }
}

impl Action {
    /// A movement is noticed only once it has been made, so it is taken to have begun as long
    /// before as Max takes to show it.
    fn noticed_at(age: Duration, posture: &Posture) -> Self {
        let unnoticed = posture.routine(&Build::standard(), Side::Left).length();
        Self {
            name: posture.name.clone(),
            is_movement: posture.is_movement(),
            includes: posture.includes.clone(),
            span: age.saturating_sub(unnoticed)..age,
            completed_at: None,
        }
    }

    /// For how long the child was doing both.
    fn overlap(&self, other: &Self) -> Duration {
        let end = self.span.end.min(other.span.end);
        end.saturating_sub(self.span.start.max(other.span.start))
    }
}
