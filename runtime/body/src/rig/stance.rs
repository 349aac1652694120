//! Which way each bone points, whatever the body's size.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3, Vec4};
use serde::{Deserialize, Serialize};

use crate::Side;

/// The directions of a body's bones. Pairs are stored as left, right.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[ts(type = "{ readonly opaque: 'stance' }")]
pub struct Stance {
    /// How the trunk is turned from upright.
    pub trunk: Quat,
    /// How the head is turned on the trunk.
    pub head: Quat,
    /// Upper arm, forearm and hand, as unit vectors that turn with the trunk.
    pub arms: [[Vec3; 3]; 2],
    /// Thigh and shin, as unit vectors that do not turn with the trunk.
    pub legs: [[Vec3; 2]; 2],
    /// How far the lower foot is off the floor, in trunk lengths.
    pub lift: f32,
}

impl Stance {
    /// Standing at ease.
    pub fn rest() -> Self {
        let down = |side: Side, out: f32, forward: f32| {
            Vec3::new(out * side.sign(), -1.0, forward).normalize()
        };
        Self {
            trunk: Quat::IDENTITY,
            head: Quat::IDENTITY,
            arms: Side::BOTH.map(|side| {
                [
                    down(side, 0.24, 0.0),
                    down(side, 0.14, 0.16),
                    down(side, 0.1, 0.16),
                ]
            }),
            legs: Side::BOTH.map(|side| [down(side, 0.06, 0.02), down(side, 0.03, -0.02)]),
            lift: 0.0,
        }
    }

    /// The same stance on a chair.
    pub fn seated(mut self) -> Self {
        let bones = |side: Side| {
            [
                Vec3::new(0.2 * side.sign(), -0.12, 1.0),
                Vec3::new(0.0, -1.0, 0.08),
            ]
        };
        self.legs = Side::BOTH.map(|side| bones(side).map(Vec3::normalize));
        self.lift = 0.0;
        self
    }

    /// The stance `amount` of the way to `other`. A little beyond 0 or 1 overshoots.
    pub fn blend(&self, other: &Self, amount: f32) -> Self {
        let mut blended = *self;
        blended.trunk = self.trunk.slerp(other.trunk, amount).normalize();
        blended.head = self.head.slerp(other.head, amount).normalize();
        blended.lift = (self.lift + (other.lift - self.lift) * amount).max(0.0);
        for side in Side::BOTH {
            let at = side.index();
            let bones = blended.arms[at].iter_mut().chain(&mut blended.legs[at]);
            for (bone, to) in bones.zip(other.arms[at].iter().chain(&other.legs[at])) {
                *bone = swing(*bone, *to, amount, side);
            }
        }
        blended
    }

    /// The stance `angle` radians along a smooth loop that passes through each of `stances` in
    /// turn, a quarter of the way round apart.
    pub(crate) fn round_the_loop(stances: &[Self; 4], angle: f32) -> Self {
        // With these weights, four points of a circle give the whole circle.
        let weights = [0.0, 1.0, 2.0, 3.0].map(|quarter| {
            let away = angle - quarter * FRAC_PI_2;
            (1.0 + 2.0 * libm::cosf(away) + libm::cosf(2.0 * away)) / 4.0
        });
        let mix = |part: &dyn Fn(&Self) -> Vec4| -> Vec4 {
            let weighted = stances.iter().zip(weights);
            weighted.map(|(stance, weight)| part(stance) * weight).sum()
        };
        let bone = |part: &dyn Fn(&Self) -> Vec3| {
            let mixed = mix(&|stance| part(stance).extend(0.0)).truncate();
            mixed.normalize_or(part(&stances[0]))
        };
        let turn = |part: &dyn Fn(&Self) -> Quat| {
            Quat::from_vec4(mix(&|stance| part(stance).into()).normalize_or(Vec4::W))
        };
        let lift = mix(&|stance| Vec4::splat(stance.lift)).x;
        Self {
            trunk: turn(&|stance| stance.trunk),
            head: turn(&|stance| stance.head),
            arms: [0, 1].map(|side| [0, 1, 2].map(|at| bone(&|stance| stance.arms[side][at]))),
            legs: [0, 1].map(|side| [0, 1].map(|at| bone(&|stance| stance.legs[side][at]))),
            lift: lift.max(0.0),
        }
    }

    /// The same stance on the other side of the body.
    pub fn mirrored(&self) -> Self {
        let turn = |q: Quat| Quat::from_xyzw(q.x, -q.y, -q.z, q.w);
        let flip = |v: Vec3| Vec3::new(-v.x, v.y, v.z);
        Self {
            trunk: turn(self.trunk),
            head: turn(self.head),
            arms: [self.arms[1].map(flip), self.arms[0].map(flip)],
            legs: [self.legs[1].map(flip), self.legs[0].map(flip)],
            lift: self.lift,
        }
    }
}

/// Turns a bone toward another direction. A wide swing goes round the outside and front of the
/// body, since the shortest way may lead through it.
fn swing(from: Vec3, to: Vec3, amount: f32, side: Side) -> Vec3 {
    let wide = (-from.dot(to)).max(0.0);
    let by_way_of = (from + to + Vec3::new(side.sign(), 0.0, 0.35) * wide).normalize_or(Vec3::Z);
    let turned = if amount < 0.5 {
        from.slerp(by_way_of, amount * 2.0)
    } else {
        by_way_of.slerp(to, amount * 2.0 - 1.0)
    };
    turned.normalize_or(to)
}
