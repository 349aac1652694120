//! Decides what a figure's pose leaves open: the angle from which it is seen, and where its head
//! looks.

use body::{Figure, Joint, Side};
use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use super::Character;
use crate::{animation::smoothstep, layout::Spot};

/// Where a figure is on the screen.
#[derive(Clone, Copy)]
pub struct Placement {
    pub spot: Spot,
    /// How far the figure is turned toward the viewer's right, in radians.
    pub turn: f32,
    /// How far the whole drawing of the figure leans clockwise, in radians.
    pub lean: f32,
    /// How far the camera looks down, in radians.
    pub pitch: f32,
}

/// On the stage the camera looks down by this many radians: enough to see the floor, and too little
/// to move a hand noticeably from where the game's hit-testing has it. There is no perspective, for
/// the same reason.
pub const PITCH: f32 = 0.13;

/// How far to turn a figure, in radians, so that a bend, a stride or a reach toward the viewer can
/// be seen. From the front it would be foreshortened.
pub fn showing_turn(figure: &Figure, seated: bool) -> f32 {
    let forward = |side: Side| {
        (figure.at(Joint::Knee(side)) - figure.at(Joint::Hip(side)))
            .normalize_or_zero()
            .z
    };
    let knees = if seated {
        0.2
    } else {
        0.62 * smoothstep(0.25, 0.85, forward(Side::Left).max(forward(Side::Right)))
    };
    // A lean to one side is seen best from the front.
    let spine = (figure.trunk * Vec3::Y).with_x(0.0).normalize_or(Vec3::Y);
    let bend = smoothstep(0.35, 1.5, spine.angle_between(Vec3::Y));

    let ahead = |joint: Joint, of: Joint| figure.at(joint).z - figure.at(of).z;
    let stride = ahead(Joint::Ankle(Side::Left), Joint::Ankle(Side::Right)).abs();
    let stride = smoothstep(0.4, 0.8, stride / figure.build.leg());
    let [left, right] = Side::BOTH.map(|side| ahead(Joint::Hand(side), Joint::Shoulder(side)));
    let reach = 0.9 * smoothstep(0.85, 0.94, left.max(right) / figure.build.arm());
    knees.max(bend).max(stride).max(reach)
}

impl Placement {
    /// An upright figure on the stage that faces the viewer, as a mirror shows people.
    pub fn facing_front(spot: Spot) -> Self {
        Self {
            spot,
            turn: 0.0,
            lean: 0.0,
            pitch: PITCH,
        }
    }

    /// The transform from the figure's metres to pixels, with Y up and Z toward the viewer.
    pub fn view_from_figure(&self) -> Affine3A {
        let rotation = Quat::from_rotation_z(-self.lean)
            * Quat::from_rotation_x(self.pitch)
            * Quat::from_rotation_y(self.turn);
        let origin = vec3(self.spot.origin.x, -self.spot.origin.y, 0.0);
        Affine3A::from_scale_rotation_translation(Vec3::splat(self.spot.scale), rotation, origin)
    }

    /// The pixel at which a point of the figure appears.
    pub fn pixel(&self, point: Vec3) -> Vec2 {
        let seen = self.view_from_figure().transform_point3(point);
        vec2(seen.x, -seen.y)
    }
}

impl Character<'_> {
    /// The transform from the unit ball to the head. The head turns back toward the child when the
    /// body is turned or bent.
    pub(super) fn head_frame(&self) -> Affine3A {
        let figure = self.figure;
        let expression = &self.expression;
        let radius = figure.build.head * self.look.head;
        let neck = figure.at(Joint::Neck);
        let centre = figure.at(Joint::Head);
        // A head that a hand is touching has to stay where the hand is.
        let nearest = Side::BOTH
            .map(|side| figure.at(Joint::Hand(side)).distance(centre))
            .into_iter()
            .fold(f32::MAX, f32::min);
        let free = smoothstep(1.5, 2.1, nearest / figure.build.head);
        let at_child = Quat::from_rotation_y(-self.placement.turn * 0.72)
            * Quat::from_rotation_x(-self.placement.pitch);
        let bent = smoothstep(0.1, 0.9, (figure.trunk * Vec3::Y).angle_between(Vec3::Y));
        let facing = (Quat::IDENTITY.slerp(at_child, 0.4 + 0.6 * free) * figure.head)
            .slerp(at_child, 0.72 * bent);
        let mood = Quat::from_rotation_z(expression.tilt * free)
            * Quat::from_rotation_x(expression.nod * free);
        // A head drawn larger than it is keeps its chin where it was.
        let lift = (radius - figure.build.head) * 0.45 + 0.002 * self.breath + self.look.rise;
        let centre = centre + (centre - neck).normalize_or_zero() * lift;
        Affine3A::from_scale_rotation_translation(Vec3::splat(radius), facing * mood, centre)
    }
}
