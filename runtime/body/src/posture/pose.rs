//! How a posture looks: where each limb points and what each hand touches.

use glam::{Quat, Vec3};
use serde::Deserialize;

use super::Spot;
use crate::{Build, Figure, Joint, Side, Stance};

/// A pose for a body of any size. Whatever it does not mention is at rest.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pose {
    arm: Option<LimbPose>,
    other_arm: Option<LimbPose>,
    leg: Option<LimbPose>,
    other_leg: Option<LimbPose>,
    trunk: Option<Direction>,
    /// How far the shoulders are turned toward the leading side, while the hips stay.
    turn_deg: f32,
    /// Where the top of the head points, from the trunk.
    head: Option<Direction>,
    /// How far both feet are off the floor.
    jump_cm: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct LimbPose {
    /// The upper arm or thigh. For an arm that touches something, the way its elbow sticks out.
    upper: Direction,
    /// The forearm or shin; in line with `upper` if absent.
    #[serde(default)]
    lower: Option<Direction>,
    /// The fingers; in line with the forearm if absent.
    #[serde(default)]
    hand: Option<Direction>,
    #[serde(default)]
    touch: Option<Spot>,
}

/// A unit vector for the left side of the body.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Amounts")]
struct Direction(Vec3);

/// A direction as a mix of plain words: `(up: 1, out: 0.4)`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Amounts {
    up: f32,
    down: f32,
    out: f32,
    across: f32,
    forward: f32,
    back: f32,
}

/// The share of the shoulders' turn that the head undoes.
const HEAD_TURNS_BACK: f32 = 0.6;

impl Pose {
    pub(crate) fn jumps(&self) -> bool {
        self.jump_cm > 0.0
    }

    /// How a body of this build takes the pose, leading with `side`.
    pub(crate) fn stance(&self, build: &Build, side: Side, both_sides: bool) -> Stance {
        let pair = |leading: Option<LimbPose>, other: Option<LimbPose>| {
            let other = if both_sides { other.or(leading) } else { other };
            Side::BOTH.into_iter().zip([leading, other])
        };
        let turn = |to: Option<Direction>| {
            to.map_or(Quat::IDENTITY, |to| Quat::from_rotation_arc(Vec3::Y, to.0))
        };
        let mut stance = Stance {
            trunk: turn(self.trunk) * Quat::from_rotation_y(self.turn_deg.to_radians()),
            // The face stays nearly to the front, so that Max keeps his eyes on the child.
            head: Quat::from_rotation_y(-HEAD_TURNS_BACK * self.turn_deg.to_radians())
                * turn(self.head),
            ..Stance::rest()
        };
        stance.lift = (self.jump_cm / 100.0 / Build::standard().trunk).clamp(0.0, 1.0);
        for (side, leg) in pair(self.leg, self.other_leg) {
            if let Some(leg) = leg {
                let [thigh, shin, _] = leg.bones(side);
                stance.legs[side.index()] = [thigh, shin];
            }
        }
        for (side, arm) in pair(self.arm, self.other_arm) {
            let Some(arm) = arm else { continue };
            let bones = arm.bones(side);
            stance.arms[side.index()] = bones;
            if let Some(spot) = arm.touch {
                let figure = Figure::new(build, &stance);
                stance.arms[side.index()] = reach(&figure, side, spot, bones);
            }
        }
        if side == Side::Left {
            stance
        } else {
            stance.mirrored()
        }
    }
}

impl LimbPose {
    fn bones(&self, side: Side) -> [Vec3; 3] {
        let lower = self.lower.unwrap_or(self.upper);
        [self.upper, lower, self.hand.unwrap_or(lower)]
            .map(|bone| bone.0 * Vec3::new(side.sign(), 1.0, 1.0))
    }
}

/// Bends an arm so that its hand lies on `spot`, or comes as near as it can.
fn reach(figure: &Figure, side: Side, spot: Spot, [elbow_out, _, hand]: [Vec3; 3]) -> [Vec3; 3] {
    let build = &figure.build;
    let shoulder = figure.at(Joint::Shoulder(side));
    let spot_at = spot
        .locate(side, build, figure.trunk, |joint| Some(figure.at(joint)))
        .unwrap_or(shoulder);
    let contact = build.hand * if spot.is_small() { 1.75 } else { 0.9 };
    let wrist = figure.trunk.inverse() * (spot_at - shoulder) - hand * contact;

    // The upper arm, the forearm and the line from shoulder to wrist form a triangle. The law of
    // cosines gives how far along that line the elbow lies.
    let upper = build.upper_arm;
    let lower = build.forearm;
    let span = wrist
        .length()
        .clamp((upper - lower).abs() + 1e-3, upper + lower - 1e-4);
    let along = wrist.normalize_or(Vec3::NEG_Y);
    let across = elbow_out
        .reject_from_normalized(along)
        .normalize_or(along.any_orthonormal_vector());
    let elbow_along = (upper * upper - lower * lower + span * span) / (2.0 * span);
    let elbow =
        along * elbow_along + across * (upper * upper - elbow_along * elbow_along).max(0.0).sqrt();
    [
        elbow.normalize_or(along),
        (along * span - elbow).normalize_or(along),
        hand,
    ]
}

impl TryFrom<Amounts> for Direction {
    type Error = &'static str;

    fn try_from(a: Amounts) -> Result<Self, Self::Error> {
        let direction =
            Vec3::new(a.out - a.across, a.up - a.down, a.forward - a.back).try_normalize();
        direction
            .map(Self)
            .ok_or("this direction points nowhere; write something like (up: 1, out: 0.5)")
    }
}
