//! A simulated child's pointing arm. They watch the cursor and correct, as a real one does.

use std::time::Duration;

use body::{Build, Side, Stance};
use glam::{Vec2, Vec3};

/// Where the hand is from the shoulder as the screen shows it, in arm lengths, and how long they have meant to point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    hand: Vec2,
    meant: Duration,
}

const HANGING: Vec2 = Vec2::new(0.0, -0.95);
const REACTION: Duration = Duration::from_millis(700);
/// In arm lengths a second, and the same for each unit by which the cursor is off.
const FASTEST: f32 = 1.3;
const KEENNESS: f32 = 0.2;

impl Aim {
    pub fn new() -> Self {
        Self {
            hand: HANGING,
            meant: Duration::ZERO,
        }
    }

    /// Moves toward bringing the `cursor` to the `target`, or with none, back to rest.
    pub fn advance(&mut self, dt: Duration, target: Option<Vec2>, cursor: Option<Vec2>) {
        self.meant = if target.is_some() {
            self.meant + dt
        } else {
            Duration::ZERO
        };
        let goal = match (target.filter(|_| self.meant > REACTION), cursor) {
            (Some(target), Some(cursor)) => {
                self.hand + (target - cursor) * KEENNESS * dt.as_secs_f32()
            }
            (Some(_), None) => Vec2::ZERO,
            (None, _) => HANGING,
        };
        self.hand = self
            .hand
            .move_towards(goal.clamp_length_max(0.95), FASTEST * dt.as_secs_f32());
    }

    /// Bends the arm on `side` to it, with the elbow down.
    pub fn apply(&self, stance: &mut Stance, side: Side, build: &Build) {
        if self.hand == HANGING {
            return;
        }
        let (upper, lower) = (build.upper_arm, build.forearm + build.hand);
        let forward = (0.3 - self.hand.length_squared() * 0.3).max(0.0).sqrt();
        let hand =
            Vec3::new(-self.hand.x, self.hand.y, forward).clamp_length_max(0.99) * (upper + lower);
        let (span, along) = (hand.length(), hand.normalize_or(Vec3::Z));
        let across = Vec3::new(0.6 * side.sign(), -1.0, -0.1)
            .reject_from_normalized(along)
            .normalize_or(Vec3::NEG_Y);
        let run = (upper * upper - lower * lower + span * span) / (2.0 * span);
        let elbow = along * run + across * (upper * upper - run * run).max(0.0).sqrt();
        let forearm = (hand - elbow).normalize_or(along);
        stance.arms[side.index()] = [elbow.normalize_or(along), forearm, forearm];
    }
}
