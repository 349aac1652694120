//! How much a body is moving.

use std::time::Duration;

use glam::Vec2;
use glam::Vec3Swizzles;
use serde::{Deserialize, Serialize};

use crate::{Joint, Side, Skeleton};

/// Measures movement across the picture, where every sensor is at its best.
///
/// Each joint is followed quickly and slowly. Steady movement pulls the two apart in proportion to
/// its speed, and a tracker's jitter hardly does.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Motion {
    /// For each watched joint that is in view, its quickly and its slowly smoothed position.
    followers: [Option<[Vec2; 2]>; WATCHED.len()],
    speed: f32,
    still_for: Duration,
}

const WATCHED: [Joint; 10] = {
    use {Joint::*, Side::*};
    [
        Head,
        Pelvis,
        Elbow(Left),
        Elbow(Right),
        Wrist(Left),
        Wrist(Right),
        Knee(Left),
        Knee(Right),
        Ankle(Left),
        Ankle(Right),
    ]
};
const QUICK_S: f32 = 0.06;
const SLOW_S: f32 = 0.2;
/// This and the next are root mean square speeds of the standard child's joints, in metres a
/// second.
const STILL_SPEED: f32 = 0.08;
const DANCING_SPEED: f32 = 0.6;
const STILL_AFTER: Duration = Duration::from_millis(500);

impl Motion {
    /// Takes in the last `dt`: the skeleton, if one was seen, and its size in standard children.
    pub fn update(&mut self, dt: Duration, seen: Option<(&Skeleton, f32)>) {
        let Some((skeleton, size)) = seen else {
            *self = Self::default();
            return;
        };
        let mut squared_gaps = 0.0f32;
        let mut joints_seen = 0.0f32;
        let mut widest_wrist_gap = 0.0f32;
        for (joint, follower) in WATCHED.into_iter().zip(&mut self.followers) {
            let Some(position) = skeleton.get(joint) else {
                *follower = None;
                continue;
            };
            let position = position.xy();
            let [quick, slow] = follower.get_or_insert([position; 2]);
            *quick = quick.lerp(position, smoothing_factor(dt, QUICK_S));
            *slow = slow.lerp(position, smoothing_factor(dt, SLOW_S));
            squared_gaps += quick.distance_squared(*slow);
            joints_seen += 1.0;
            if matches!(joint, Joint::Wrist(_)) {
                widest_wrist_gap = widest_wrist_gap.max(quick.distance(*slow));
            }
        }
        let typical_gap = (squared_gaps / joints_seen.max(1.0)).sqrt();
        // One waving hand is little of the whole body, but it is not stillness.
        let gap = typical_gap.max(0.7 * widest_wrist_gap);
        let speed = gap / (SLOW_S - QUICK_S) / size;
        self.speed += (speed - self.speed) * smoothing_factor(dt, SLOW_S);
        self.still_for = if self.speed < STILL_SPEED {
            self.still_for + dt
        } else {
            Duration::ZERO
        };
    }

    /// How much the body is moving, from 0 (frozen) to 1 (dancing).
    pub fn amount(&self) -> f32 {
        (self.speed / DANCING_SPEED).min(1.0)
    }

    /// Whether the body is in view, and has hardly moved for the last half second.
    pub fn is_still(&self) -> bool {
        self.still_for >= STILL_AFTER
    }
}

/// How much of the way to its target a smoothed value goes in `dt`, whatever the rate of steps.
pub fn smoothing_factor(dt: Duration, time_constant_s: f32) -> f32 {
    1.0 - libm::expf(-dt.as_secs_f32() / time_constant_s)
}
