//! Max's copy of the child. A tracker jitters and loses joints, so the copy is steadied, and kept
//! within what a body can do.

use std::time::Duration;

use body::{Side, Stance, smoothing_factor};
use glam::{Quat, Vec3};

use crate::easing::ease;

#[derive(Clone, Debug, Default)]
pub(super) struct Mimic {
    /// The child's stance after one smoothing and after two. `None` while Max is not copying.
    stances: Option<[Stance; 2]>,
    /// How much of Max's stance is the copy, from 0 to 1.
    share: f32,
}

/// Each smoothing takes the longer time for a bone that is nearly in place, which hides jitter. It
/// takes the shorter for one that is [`FAR`] out, so that Max keeps up with a swing.
const STEADY_S: f32 = 0.2;
const QUICK_S: f32 = 0.06;
/// In radians.
const FAR: f32 = 0.6;
/// How long Max takes to begin copying, or to stop.
const CHANGING_S: f32 = 0.4;
/// The most that each joint bends, in radians.
const MOST_ELBOW: f32 = 2.4;
const MOST_KNEE: f32 = 2.3;
const MOST_TRUNK: f32 = 1.2;
const MOST_HEAD: f32 = 0.35;
/// The furthest that an upper arm or a thigh points behind the body, as a share of its length.
const MOST_BEHIND: f32 = 0.5;

impl Mimic {
    /// Follows `child`. Without one, the copy gives way to Max's own stance.
    pub fn advance(&mut self, dt: Duration, child: Option<Stance>) {
        let change = dt.as_secs_f32() / CHANGING_S;
        let Some(child) = child.map(possible) else {
            self.share = (self.share - change).max(0.0);
            if self.share == 0.0 {
                self.stances = None;
            }
            return;
        };
        self.share = (self.share + change).min(1.0);
        let [first, second] = self.stances.get_or_insert([child; 2]);
        *first = follow(dt, first, &child);
        *second = follow(dt, second, first);
    }

    /// Max's stance, if his `own` is as given.
    pub fn apply(&self, own: Stance) -> Stance {
        let Some([_, copy]) = self.stances else {
            return own;
        };
        possible(own.blend(&copy, ease(self.share)))
    }
}

/// Moves each bone of `stance` toward `goal`, at a pace that suits how far out it is.
fn follow(dt: Duration, stance: &Stance, goal: &Stance) -> Stance {
    let factor = |angle: f32| {
        let farness = (angle / FAR).min(1.0);
        smoothing_factor(dt, STEADY_S + (QUICK_S - STEADY_S) * farness)
    };
    let turn = |from: Quat, to: Quat| from.slerp(to, factor(from.angle_between(to))).normalize();
    let mut next = Stance {
        trunk: turn(stance.trunk, goal.trunk),
        head: turn(stance.head, goal.head),
        lift: stance.lift + (goal.lift - stance.lift) * factor(FAR),
        ..*stance
    };
    for side in Side::BOTH {
        let at = side.index();
        let bones = next.arms[at].iter_mut().chain(&mut next.legs[at]);
        for (bone, to) in bones.zip(goal.arms[at].iter().chain(&goal.legs[at])) {
            let angle = bone.angle_between(*to);
            *bone = bone
                .rotate_towards(*to, angle * factor(angle))
                .normalize_or(*to);
        }
    }
    next
}

/// The nearest stance that breaks no joint, and puts no arm through the body.
fn possible(mut stance: Stance) -> Stance {
    stance.trunk = Quat::IDENTITY.rotate_towards(stance.trunk, MOST_TRUNK);
    stance.head = Quat::IDENTITY.rotate_towards(stance.head, MOST_HEAD);
    for side in Side::BOTH {
        let [upper, lower, _] = stance.arms[side.index()];
        let upper = clear_of_body(upper, side, -MOST_BEHIND);
        let lower = clear_of_body(lower, side, -1.0);
        let lower = upper.rotate_towards(lower, MOST_ELBOW);
        // Hands are the noisiest joints, so Max keeps his wrists straight.
        stance.arms[side.index()] = [upper, lower, lower];

        let [thigh, shin] = stance.legs[side.index()];
        let thigh = thigh.with_z(thigh.z.max(-MOST_BEHIND)).normalize_or(thigh);
        // A knee does not bend forward.
        let kneecap = thigh.cross(Vec3::X).normalize_or_zero();
        let shin = shin - kneecap * shin.dot(kneecap).max(0.0);
        let shin = thigh.rotate_towards(shin.normalize_or(thigh), MOST_KNEE);
        stance.legs[side.index()] = [thigh, shin];
    }
    stance
}

/// A bone of the arm that points no further back than `least_z`, and passes in front of the body
/// as far as it points across it.
fn clear_of_body(bone: Vec3, side: Side, least_z: f32) -> Vec3 {
    let across = -bone.x * side.sign();
    let least_z = (1.5 * across - 0.45).clamp(least_z, 0.45);
    bone.with_z(bone.z.max(least_z)).normalize_or(bone)
}
