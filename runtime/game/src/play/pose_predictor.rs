//! Predicts where the child's limbs will be when the picture reaches their eyes.

use std::time::Duration;

use body::Stance;
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// Extrapolates from the last two stances that were seen. Only the picture uses this, never the
/// judge.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PosePredictor {
    seen: [Stance; 2],
    /// The time between the two stances.
    gap: Duration,
    /// The time since the second stance arrived.
    since: Duration,
}

/// Drawing, and then the display, take about this long.
const SHOWING: Duration = Duration::from_millis(25);
/// Further ahead than this, a guess overshoots more than it helps.
const FURTHEST: Duration = Duration::from_millis(90);
/// Limbs that turn more slowly than this are only jittering, and are not extrapolated. In radians a
/// second.
const JITTER_SPEED: f32 = 0.6;
/// Limbs that turn at least this quickly are extrapolated in full.
const TRUSTED_SPEED: f32 = 1.8;

impl PosePredictor {
    pub fn new() -> Self {
        Self {
            seen: [Stance::rest(); 2],
            gap: Duration::MAX,
            since: Duration::ZERO,
        }
    }

    /// Takes in the newest stance, which was captured `lag` before it first came, and gives the one
    /// to show.
    pub fn follow(&mut self, dt: Duration, newest: Stance, lag: Duration) -> Stance {
        self.since += dt;
        if newest != self.seen[1] {
            self.seen = [self.seen[1], newest];
            self.gap = self.since;
            self.since = Duration::ZERO;
        }
        if self.gap.is_zero() || self.gap.max(self.since) > FURTHEST {
            return newest;
        }
        let [before, now] = self.seen.map(limb_bones);
        let turns = before.zip(now).map(|(from, to)| from.distance(to));
        let speed = turns.fold(0.0, f32::max) / self.gap.as_secs_f32();
        let trust = ((speed - JITTER_SPEED) / (TRUSTED_SPEED - JITTER_SPEED)).clamp(0.0, 1.0);
        let ahead = (self.since + lag + SHOWING)
            .min(FURTHEST)
            .div_duration_f32(self.gap);
        self.seen[0].blend(&newest, 1.0 + trust * ahead.min(3.0))
    }
}

fn limb_bones(stance: Stance) -> impl Iterator<Item = Vec3> {
    let arms = stance.arms.into_iter().flatten();
    let legs = stance.legs.into_iter().flatten();
    arms.chain(legs)
}

#[cfg(test)]
mod tests {
    use body::{Build, Side};

    use super::*;
    use crate::content::Library;

    #[test]
    fn a_flapping_arm_is_shown_much_nearer_to_where_it_is_by_then() {
        let routine = Library::builtin()
            .posture("flap")
            .unwrap()
            .routine(&Build::standard(), Side::Left);
        let mut predictor = PosePredictor::new();
        let dt = Duration::from_micros(16_667);
        let lag = Duration::from_millis(20);
        let mut predicted = 0.0;
        let mut stale = 0.0;
        for step in 2..240 {
            let newest = routine.at(dt * (step / 2 * 2) - lag);
            let error = |stance: Stance| {
                stance.arms[0][0].distance(routine.at(dt * step + SHOWING).arms[0][0])
            };
            predicted += error(predictor.follow(dt, newest, lag));
            stale += error(newest);
        }
        assert!(predicted < 0.4 * stale, "{predicted} {stale}");
    }

    #[test]
    fn jitter_is_not_made_larger() {
        let mut predictor = PosePredictor::new();
        let mut stance = Stance::rest();
        for step in 0..30 {
            stance.arms[0][0] = Vec3::new(0.24 + 0.015 * (step % 2) as f32, -1.0, 0.0).normalize();
            let shown =
                predictor.follow(Duration::from_millis(33), stance, Duration::from_millis(20));
            assert!(shown.arms[0][0].distance(stance.arms[0][0]) < 1e-3);
        }
    }
}
