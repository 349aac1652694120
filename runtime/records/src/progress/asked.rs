//! What play asked of each side. A side that was never asked to go some way may be able to, so its
//! figure cannot be set against the other's.

use body::Side;
use game::SideUsed;
use game::content::Library;
use measures::{Direction, Measures};

use super::Attendance;
use super::goals::forces_one_arm;
use crate::{Bend, Goal, Measure, Session, Trial, word};

impl Session {
    /// Whether a try that counts called for a reach or a joint's range on the child's `side`.
    pub(super) fn asks(&self, measure: Measure, side: Side) -> bool {
        let library = Library::builtin();
        let postures = goal_of(measure).postures_to_ask(library);
        let bubbles = bubbles_for(measure, side);
        let is_side = |used| {
            matches!(
                (used, side),
                (SideUsed::Left, Side::Left) | (SideUsed::Right, Side::Right)
            )
        };
        let calls_for_it = |trial: &Trial| {
            let name = &trial.logged.posture;
            if !postures.contains(name) {
                return bubbles.contains(name);
            }
            // A child may answer a one-sided posture with either side, so only the one used is known.
            let is_for_both = library.posture(name).is_some_and(|it| !it.has_a_side());
            is_for_both || trial.logged.side.is_some_and(is_side)
        };
        self.trials
            .iter()
            .filter(|it| it.counts())
            .any(calls_for_it)
    }

    /// Whether the child was free to choose which arm to use.
    pub(super) fn leaves_arms_free(&self) -> bool {
        goal_of(Measure::ArmUse).is_measured_by(&self.game) && !forces_one_arm(self)
    }
}

impl Attendance<'_> {
    /// The peaks of all its games.
    pub fn measures(&self) -> Measures {
        joined(self.sessions.iter().copied())
    }

    /// The measures of the games that left the choice of arm to the child. Arm use comes from these.
    pub fn free_measures(&self) -> Measures {
        let sessions = self.sessions.iter().copied();
        joined(sessions.filter(|it| it.leaves_arms_free()))
    }

    /// Whether the left side may be set against the right, in a reach or a joint's range.
    pub fn asks_both_sides(&self, measure: Measure) -> bool {
        let is_asked = |side| self.sessions.iter().any(|it| it.asks(measure, side));
        Side::BOTH.into_iter().all(is_asked)
    }
}

pub(super) fn goal_of(measure: Measure) -> Goal {
    Goal {
        measure,
        ..Goal::default()
    }
}

/// The names of the trials of Bubbles that call for `measure`. A bubble comes near only to an arm
/// that was asked to reach and did not, so that stands for every way.
fn bubbles_for(measure: Measure, side: Side) -> Vec<String> {
    let way = match measure {
        Measure::Reach(Direction::Up | Direction::UpOut) | Measure::Range(Bend::Shoulder) => "up",
        Measure::Reach(Direction::Out) => "out",
        Measure::Reach(Direction::Across) => "across",
        _ => return Vec::new(),
    };
    [way, "near"]
        .map(|way| format!("reach {} {way}", word(side)))
        .into()
}

fn joined<'a>(sessions: impl Iterator<Item = &'a Session>) -> Measures {
    let mut all = Measures::default();
    for own in sessions.flat_map(|session| &session.measures) {
        all.include(own);
    }
    all
}
