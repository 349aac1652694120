//! How much a body is moving.

use std::time::Duration;

use glam::Vec2;
use glam::Vec3Swizzles;
use serde::{Deserialize, Serialize};

use crate::{Joint, Side, Skeleton};

/// Measures movement across the picture, where every sensor is at its best.
///
/// Each joint is followed quickly and slowly. Steady movement pulls the two apart in proportion to its
/// speed, and a tracker's jitter hardly does.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Motion {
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
/// Speeds of the standard child's joints (root mean square), in metres a second.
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
        let (mut squares, mut count, mut hands) = (0.0, 0.0f32, 0.0f32);
        for (joint, follower) in WATCHED.into_iter().zip(&mut self.followers) {
            *follower = skeleton.get(joint).map(|at| {
                let [quick, slow] = follower.unwrap_or([at.xy(); 2]);
                [
                    quick.lerp(at.xy(), smoothing_factor(dt, QUICK_S)),
                    slow.lerp(at.xy(), smoothing_factor(dt, SLOW_S)),
                ]
            });
            if let Some([quick, slow]) = *follower {
                squares += quick.distance_squared(slow);
                count += 1.0;
                hands = if matches!(joint, Joint::Wrist(_)) {
                    hands.max(quick.distance(slow))
                } else {
                    hands
                };
            }
        }
        // One waving hand is little of the whole body, but it is not stillness.
        let speed = (squares / count.max(1.0)).sqrt().max(0.7 * hands) / (SLOW_S - QUICK_S) / size;
        self.speed += (speed - self.speed) * smoothing_factor(dt, SLOW_S);
        self.still_for = if self.speed < STILL_SPEED {
            self.still_for + dt
        } else {
            Duration::ZERO
        };
    }

    /// From 0, frozen, to 1, dancing.
    pub fn amount(&self) -> f32 {
        (self.speed / DANCING_SPEED).min(1.0)
    }

    /// In view, and hardly moving for the last half second.
    pub fn is_still(&self) -> bool {
        self.still_for >= STILL_AFTER
    }
}

/// How much of the way to its target a smoothed value goes in `dt`, whatever the rate of steps.
pub fn smoothing_factor(dt: Duration, time_constant_s: f32) -> f32 {
    1.0 - libm::expf(-dt.as_secs_f32() / time_constant_s)
}
