//! How long a posture has been held.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Verdict;

/// Times the hold of one posture, and forgives the odd bad frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Hold {
    held: Duration,
    lapsed: Duration,
    age: Duration,
    /// The sum of quality times seconds over the accepted moments, from which the mean is taken.
    quality_s: f32,
    latest: Option<Verdict>,
}

/// A lapse no longer than this neither ends a hold nor adds to it.
const FORGIVEN: Duration = Duration::from_millis(150);

impl Hold {
    /// Takes in the verdict that stood for the last `dt`.
    pub fn update(&mut self, dt: Duration, verdict: Option<Verdict>) {
        match verdict.filter(Verdict::accepted) {
            Some(verdict) => {
                self.held += dt;
                self.lapsed = Duration::ZERO;
                self.quality_s += verdict.quality * dt.as_secs_f32();
                self.latest = Some(verdict);
            }
            None => self.lapsed += dt,
        }
        self.age += dt;
        if self.latest.is_none() || self.lapsed > FORGIVEN {
            *self = Self::default();
        }
    }

    /// How long the posture has been held, lapses aside.
    pub fn held(&self) -> Duration {
        self.held
    }

    /// How long ago the hold began.
    pub fn age(&self) -> Duration {
        self.age
    }

    /// The verdict on the hold so far, with its mean quality.
    pub fn verdict(&self) -> Option<Verdict> {
        let latest = self.latest?;
        let mean = if self.held.is_zero() {
            latest.quality
        } else {
            self.quality_s / self.held.as_secs_f32()
        };
        Some(Verdict {
            quality: mean.clamp(Verdict::APPROXIMATE, 1.0),
            ..latest
        })
    }
}
