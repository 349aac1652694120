//! Times how long the child keeps up what a trial asks for.

use std::time::Duration;

use body::Verdict;
use perception::TrialReading;

/// The present hold, and the longest so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HoldTimer {
    /// From the start of the present hold to the last moment at which it was kept up.
    pub held: Duration,
    pub longest: Duration,
    /// The verdict on the present hold. `None` if there is no hold.
    pub verdict: Option<Verdict>,
    /// The present hold has lasted long enough to be a match in an ordinary trial.
    pub counts: bool,
    /// How long ago the present hold was last kept up.
    lapsed: Duration,
}

/// A wobble, or a fault of the tracker's, that lasts no longer than this does not end a hold.
const FORGIVEN: Duration = Duration::from_millis(300);

impl HoldTimer {
    /// Takes in the last `dt`. If the posture `has_a_side`, changing sides ends a hold.
    pub fn observe(&mut self, dt: Duration, reading: &TrialReading, has_a_side: bool) {
        let is_same_side =
            |now: &Verdict| !has_a_side || self.verdict.is_none_or(|held| held.side == now.side);
        let is_accepted = reading.now.is_some_and(|now| now.accepted());
        let Some(verdict) = reading.held.filter(is_same_side).filter(|_| is_accepted) else {
            self.lapse(dt);
            return;
        };
        self.held = if self.verdict.is_some() {
            self.held + self.lapsed + dt
        } else {
            reading.held_for
        };
        self.lapsed = Duration::ZERO;
        self.longest = self.longest.max(self.held);
        self.verdict = Some(verdict);
        self.counts |= reading.is_done;
    }

    /// Whether a hold that counts has come to an end.
    pub fn has_let_go(&self) -> bool {
        self.counts && self.lapsed > FORGIVEN
    }

    /// How long ago the present hold began.
    pub fn age(&self) -> Duration {
        self.held + self.lapsed
    }

    /// A hold that ends before it counts is forgotten, so that the child can try again.
    fn lapse(&mut self, dt: Duration) {
        self.lapsed += dt;
        if !self.counts && self.lapsed > FORGIVEN {
            *self = Self {
                longest: self.longest,
                ..Self::default()
            };
        }
    }
}
