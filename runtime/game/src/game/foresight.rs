//! Finds out which trial a script is about to open.
//!
//! Many scripts read `TryNumber` first, and only then say what the trial is of. Under most-to-least
//! prompting and time delay the answer depends on that. So the step is first played on a copy.

use std::time::Duration;

use super::Game;
use crate::vocabulary::Name;

impl Game {
    /// Call this straight before the script's step, with the same `dt` and `events`.
    pub(super) fn foresee_help(&mut self, dt: Duration, events: &[(usize, acta::Value)]) {
        if !self.play.fades_anyones_help() || !self.package.uses(Name::TryNumber) {
            return;
        }
        let mut ahead = self.copy_to_play_ahead();
        ahead.step_script(dt, events);
        self.play.expect_trials_of(&mut ahead.play, &self.package);
        // A replay has to foresee the same, so the copy's decisions are part of the step's course.
        self.play.group.course = ahead.play.group.course;
    }

    /// A copy whose script can be played on. It perceives nothing, and nobody watches it.
    pub(super) fn copy_to_play_ahead(&self) -> Self {
        let mut ahead = Self::of_parts(self.package.clone(), self.play.clone(), Vec::new());
        ahead.machine = self.machine.clone();
        ahead
    }
}
