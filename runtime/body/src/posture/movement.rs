//! What makes a posture a movement: going to and fro between two poses.

use std::f32::consts::PI;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Check, Pose, PostureError};
use crate::{NormalisedBody, Side, Stance};

/// The `movement` part of a file. A movement goes to and fro between a near end and a far end. The
/// file's own `pose` and `checks` describe the far end.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Movement {
    /// The pose at the near end.
    #[serde(default)]
    pub from: Pose,
    /// What must hold at the near end.
    #[serde(default)]
    pub from_checks: Vec<Check>,
    /// What must change in every stroke, each by at least its number. The first sets the rhythm.
    pub swings: Vec<Check>,
    /// Strokes that are only this share of the first swing count a little, if they keep time.
    #[serde(default)]
    pub faint: Option<f32>,
    /// What must change by less than its number in a stroke.
    #[serde(default)]
    pub steady: Vec<Check>,
    /// What must hold all the way.
    #[serde(default)]
    pub throughout: Vec<Check>,
    /// How many strokes in a row complete the movement. There and back is two.
    pub strokes: u32,
    /// The longest that a stroke, or the wait for the next, may take.
    pub slowest_s: f32,
    /// How long Max takes over a stroke.
    pub beat_s: f32,
    /// How long Max rests at the near end.
    #[serde(default)]
    pub pause_s: f32,
    /// How much the first swing changes as Max goes out: negative if it falls.
    #[serde(skip)]
    pub reach: f32,
}

/// How a body shows a posture or a movement, from moment to moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Routine {
    ends: [Stance; 2],
    beat_s: f32,
    pause_s: f32,
    rounds: u32,
}

impl Movement {
    /// Makes sure that a child who moved between `near` and `far` as Max does would be accepted,
    /// and works out `reach`.
    pub fn prepare(
        &mut self,
        near: &NormalisedBody,
        far: &NormalisedBody,
    ) -> Result<(), PostureError> {
        let is_time = |seconds: f32| (0.1..=30.0).contains(&seconds);
        let are_times =
            is_time(self.beat_s) && is_time(self.slowest_s) && (0.0..=30.0).contains(&self.pause_s);
        // Max's pause falls between two strokes only if there are more than two.
        let longest_gap_s = self.beat_s + self.pause_s * f32::from(self.strokes > 2);
        if !are_times || !(1..=20).contains(&self.strokes) || longest_gap_s > self.slowest_s {
            return Err(PostureError::Rhythm);
        }
        Check::ideals(&self.from_checks, near)?;
        Check::ideals(&self.throughout, near)?;
        Check::ideals(&self.throughout, far)?;
        let change = |check: &Check| {
            Some(check.measure(far, Side::Left, far)? - check.measure(near, Side::Left, far)?)
        };
        let falls_short = |check: &Check| {
            !change(check).is_some_and(|change| (0.5..=change.abs()).contains(&check.limit()))
        };
        let strays =
            |check: &Check| !change(check).is_some_and(|change| change.abs() < check.limit());
        let is_faint_out_of_range = self
            .faint
            .is_some_and(|faint| !(0.1..=1.0).contains(&faint));
        if is_faint_out_of_range
            || self.swings.iter().any(falls_short)
            || self.steady.iter().any(strays)
        {
            return Err(PostureError::Swings);
        }
        self.reach = self
            .swings
            .first()
            .and_then(change)
            .ok_or(PostureError::Swings)?;
        Ok(())
    }

    pub fn routine(&self, ends: [Stance; 2]) -> Routine {
        Routine {
            ends,
            beat_s: self.beat_s,
            pause_s: self.pause_s,
            rounds: self.strokes.div_ceil(2),
        }
    }
}

impl Routine {
    /// A routine that only holds `stance`.
    pub fn holding(stance: Stance) -> Self {
        Self {
            ends: [stance; 2],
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
        self.ends[0].blend(&self.ends[1], (1.0 - libm::cosf(beats * PI)) / 2.0)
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
            ..self
        }
    }

    fn period_s(&self) -> f32 {
        2.0 * self.beat_s + self.pause_s
    }
}
