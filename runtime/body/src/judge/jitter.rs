//! Tells a sensor's jitter from a small movement of the same size.

use std::time::Duration;

use crate::smoothing_factor;

/// Compares how far a measurement travels with how far a smoothed copy of it does. A limb moves
/// smoothly, so the two are nearly the same. Jitter turns round from frame to frame, and most of
/// its travel is smoothed away.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Jitter {
    /// The latest measurement and its smoothed copy.
    pub(super) latest: Option<[f32; 2]>,
    /// How far each has travelled lately.
    pub(super) travelled: [f32; 2],
}

const SMOOTHING_S: f32 = 0.05;
const MEMORY_S: f32 = 0.6;
/// A wave at three a second travels 1.4 times as far as its smoothed copy.
const MOST_TRAVEL: f32 = 1.8;
const SMOOTH_TRAVEL: f32 = 1.28;

impl Jitter {
    /// Takes in the measurement that stood for the last `dt`.
    pub fn follow(&mut self, dt: Duration, measured: f32) {
        let before = self.latest.unwrap_or([measured; 2]);
        let smoothed = before[1] + (measured - before[1]) * smoothing_factor(dt, SMOOTHING_S);
        let now = [measured, smoothed];
        let kept = 1.0 - smoothing_factor(dt, MEMORY_S);
        self.travelled = [0, 1].map(|at| self.travelled[at] * kept + (now[at] - before[at]).abs());
        self.latest = Some(now);
    }

    /// Whether the measurement's latest changes are mostly jitter.
    pub fn is_high(&self) -> bool {
        self.travelled[0] > MOST_TRAVEL * self.travelled[1]
    }

    /// Whether they have next to no jitter in them.
    pub fn is_low(&self) -> bool {
        self.travelled[0] < SMOOTH_TRAVEL * self.travelled[1]
    }
}
