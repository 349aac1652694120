//! A simulated child's pointing arm. The child watches the cursor and corrects, as a real one does.

use std::time::Duration;

use body::{Build, Side, Stance};
use glam::{Vec2, Vec3};

#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    /// Where the hand is from the shoulder as the screen shows it, in arm lengths.
    hand: Vec2,
    /// How long the child has wanted to point at something.
    wanted_for: Duration,
}

const HANGING: Vec2 = Vec2::new(0.0, -0.95);
const REACTION: Duration = Duration::from_millis(700);
/// The hand's top speed, in arm lengths a second.
const FASTEST: f32 = 1.3;
/// The hand's speed for each unit of the board by which the cursor is off, in arm lengths a second.
const GAIN: f32 = 0.2;

impl Aim {
    pub fn new() -> Self {
        Self {
            hand: HANGING,
            wanted_for: Duration::ZERO,
        }
    }

    /// Moves toward bringing the `cursor` to the `target`, or with none, back to rest.
    pub fn advance(&mut self, dt: Duration, target: Option<Vec2>, cursor: Option<Vec2>) {
        self.wanted_for = if target.is_some() {
            self.wanted_for + dt
        } else {
            Duration::ZERO
        };
        let target = if self.wanted_for > REACTION {
            target
        } else {
            None
        };
        let goal = match (target, cursor) {
            (Some(target), Some(cursor)) => self.hand + (target - cursor) * GAIN * dt.as_secs_f32(),
            (Some(_), None) => Vec2::ZERO,
            (None, _) => HANGING,
        };
        self.hand = self
            .hand
            .move_towards(goal.clamp_length_max(0.95), FASTEST * dt.as_secs_f32());
    }

    /// Bends the arm on `side` so that its hand is where it is aimed, with the elbow down.
    pub fn apply(&self, stance: &mut Stance, side: Side, build: &Build) {
        if self.hand == HANGING {
            return;
        }
        let forward = (0.3 - self.hand.length_squared() * 0.3).max(0.0).sqrt();
        bend_arm(stance, side, build, self.hand.extend(forward));
    }
}

/// Bends the arm on `side`, with the elbow down, so that its hand is so many arm lengths from the
/// shoulder: to the right and up as the screen shows it, and forward.
pub(super) fn bend_arm(stance: &mut Stance, side: Side, build: &Build, hand: Vec3) {
    let upper = build.upper_arm;
    let lower = build.forearm + build.hand;
    let hand = hand.with_x(-hand.x).clamp_length_max(0.99) * (upper + lower);
    let span = hand.length();
    let along = hand.normalize_or(Vec3::Z);
    let across = Vec3::new(0.6 * side.sign(), -1.0, -0.1)
        .reject_from_normalized(along)
        .normalize_or(Vec3::NEG_Y);
    let elbow_along = (upper * upper - lower * lower + span * span) / (2.0 * span);
    let elbow =
        along * elbow_along + across * (upper * upper - elbow_along * elbow_along).max(0.0).sqrt();
    let forearm = (hand - elbow).normalize_or(along);
    stance.arms[side.index()] = [elbow.normalize_or(along), forearm, forearm];
}
