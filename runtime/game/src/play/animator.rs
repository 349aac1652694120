//! Moves a body smoothly into a posture or a movement, and keeps it up.

use std::time::Duration;

use body::{Routine, Stance};
use serde::{Deserialize, Serialize};

/// A body on its way into a routine, or in it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Animator {
    from: Stance,
    routine: Routine,
    age: Duration,
    /// How long it takes to reach the routine's start.
    lead_in: Duration,
}

impl Animator {
    /// A body that is already holding `stance`.
    pub fn at(stance: Stance) -> Self {
        Self {
            from: stance,
            routine: Routine::holding(stance),
            age: Duration::ZERO,
            lead_in: Duration::ZERO,
        }
    }

    /// Starts moving from the present stance into `routine`, unless that is already the routine.
    pub fn go(&mut self, routine: Routine, lead_in: Duration) {
        if routine != self.routine {
            *self = Self {
                from: self.stance(),
                routine,
                age: Duration::ZERO,
                lead_in,
            };
        }
    }

    pub fn advance(&mut self, dt: Duration) {
        self.age += dt;
    }

    /// Whether the posture has been reached, or the movement made once.
    pub fn has_shown(&self) -> bool {
        self.age >= self.lead_in + self.routine.length()
    }

    pub fn stance(&self) -> Stance {
        if self.age >= self.lead_in {
            return self.routine.at(self.age - self.lead_in);
        }
        let progress = self.age.div_duration_f32(self.lead_in);
        self.from.blend(&self.routine.start(), ease(progress))
    }
}

/// Eases in and out, drawing back a little first and overshooting a little last, as a living body
/// does.
fn ease(progress: f32) -> f32 {
    const SWAY: f32 = 0.9;
    let half = |x: f32| x * x * ((SWAY + 1.0) * x - SWAY) / 2.0;
    if progress < 0.5 {
        half(2.0 * progress)
    } else {
        1.0 - half(2.0 - 2.0 * progress)
    }
}
