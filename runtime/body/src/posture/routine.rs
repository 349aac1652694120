//! How a body shows a posture or a movement, from moment to moment.

use std::f32::consts::PI;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Stance;

/// A stance to hold, or a movement with its timing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Routine {
    /// The near end and the far end.
    pub(super) ends: [Stance; 2],
    /// The stances half-way out and half-way back, if the movement does not go straight.
    #[serde(default)]
    pub(super) via: Option<[Stance; 2]>,
    pub(super) beat_s: f32,
    pub(super) pause_s: f32,
    pub(super) rounds: u32,
}

impl Routine {
    /// A routine that only holds `stance`.
    pub fn holding(stance: Stance) -> Self {
        Self {
            ends: [stance; 2],
            via: None,
            beat_s: 0.0,
            pause_s: 0.0,
            rounds: 0,
        }
    }

    /// The stance to take before the routine begins.
    pub fn start(&self) -> Stance {
        self.ends[0]
    }

    /// How long the routine takes to show once. A held posture takes no time.
    pub fn length(&self) -> Duration {
        Duration::from_secs_f32(self.rounds as f32 * self.period_s())
    }

    /// The stance at this age. A movement goes on for ever.
    pub fn at(&self, age: Duration) -> Stance {
        if self.rounds == 0 {
            return self.ends[0];
        }
        let beats = ((age.as_secs_f32() % self.period_s() - self.pause_s) / self.beat_s).max(0.0);
        let [near, far] = self.ends;
        let Some([out, back]) = self.via else {
            return near.blend(&far, (1.0 - libm::cosf(beats * PI)) / 2.0);
        };
        // A loop keeps an even pace, unless it has to slow down for a pause.
        let angle = if self.pause_s > 0.0 {
            beats * PI - libm::sinf(beats * PI)
        } else {
            beats * PI
        };
        Stance::round_the_loop(&[near, out, far, back], angle)
    }

    /// The near end, the far end, and any stances that are passed between them.
    pub fn stances(&self) -> impl Iterator<Item = Stance> {
        self.ends.into_iter().chain(self.via.into_iter().flatten())
    }

    /// The same routine, taking `factor` times as long.
    pub fn slowed(self, factor: f32) -> Self {
        Self {
            beat_s: self.beat_s * factor,
            pause_s: self.pause_s * factor,
            ..self
        }
    }

    /// The same routine on a chair.
    pub fn seated(self) -> Self {
        Self {
            ends: self.ends.map(Stance::seated),
            via: self.via.map(|via| via.map(Stance::seated)),
            ..self
        }
    }

    /// How long one round takes, there and back. A held posture takes no time.
    pub fn period_s(&self) -> f32 {
        2.0 * self.beat_s + self.pause_s
    }
}
