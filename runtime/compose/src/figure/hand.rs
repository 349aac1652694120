//! Builds a hand from a palm, four fingers and a thumb.

use body::Side;
use glam::{FloatExt, Quat, Vec3};

use super::{
    Mesh,
    arm::Arm,
    look::Paint,
    part::{PartBuilder, Shape},
};

/// The fingers, from the first to the little one. Each has how far toward the thumb it starts and
/// how long it is, in palm lengths, and how far it spreads, in radians.
const FINGERS: [[f32; 3]; 4] = [
    [0.31, 0.74, 0.24],
    [0.105, 0.82, 0.04],
    [-0.105, 0.75, -0.16],
    [-0.3, 0.58, -0.42],
];

/// Adds the hand at the end of `arm`, with a palm `size` metres long.
pub fn model(builder: &mut PartBuilder, arm: &Arm, side: Side, size: f32, paint: Paint) {
    let wrist = arm.wrist;
    let along = arm.along;
    let palm = arm.palm;
    let thumbward = palm.cross(along) * side.sign();
    let at = |forward: f32, aside: f32| wrist + (along * forward + thumbward * aside) * size;
    let shape = Shape::straight(at(0.3, 0.0), at(0.66, 0.0), [0.4 * size, 0.46 * size]);
    builder.add(
        Mesh::Tube,
        Shape {
            across: thumbward,
            flat: 0.52,
            domes: [1.0, 0.65],
            ..shape
        },
        paint,
    );

    let paint = Paint {
        unlined: 0.3,
        ..paint
    };
    let mut digit = |root: Vec3, heading: Vec3, length: f32, curl: f32, girth: f32| {
        let axis = heading.cross(palm).normalize_or(thumbward);
        let [first, second] = [0.55, 1.7]
            .map(|share| Quat::from_axis_angle(axis, curl * share) * heading * length * size / 2.0);
        let radii = [1.05, 1.0, 0.92].map(|taper| taper * girth * size);
        builder.add(
            Mesh::Finger,
            Shape::bent([root, root + first, root + first + second], radii, 1.0),
            paint,
        );
    };
    for (finger, [aside, length, spread]) in FINGERS.into_iter().enumerate() {
        let is_first = finger == 0;
        let pointing_curl = if is_first { 0.05 } else { 1.9 };
        let curl = (0.08 + 0.4 * arm.relaxed).lerp(pointing_curl, arm.pointing);
        let least_spread = if is_first { -0.8 } else { 0.0 };
        let pointing_spread = (1.0 - 1.8 * arm.pointing).max(least_spread);
        let angle = spread * (1.0 - 0.55 * arm.relaxed) * pointing_spread;
        let (sin, cos) = angle.sin_cos();
        digit(
            at(0.8, aside),
            along * cos + thumbward * sin,
            length,
            curl,
            0.135,
        );
    }
    let thumb_angle = (1.05 - 0.35 * arm.relaxed).lerp(0.45, arm.pointing);
    let (sin, cos) = thumb_angle.sin_cos();
    digit(
        at(0.3, 0.24),
        along * cos + thumbward * sin,
        0.66,
        (0.15 + 0.2 * arm.relaxed).lerp(0.9, arm.pointing),
        0.155,
    );
}
