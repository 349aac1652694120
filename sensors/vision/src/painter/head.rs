//! The face and hair. The detector finds people by their faces, so these need more care than the
//! rest.

use glam::{Vec2, Vec3};

use super::{Look, colour};

const EYE: Vec2 = Vec2::new(0.4, 0.06);
const MOUTH: Vec2 = Vec2::new(0.0, -0.5);

/// The colour at a point of a ball of radius 1 that faces +Z.
pub fn colour_at(point: Vec3, look: &Look) -> Vec3 {
    let skin = colour(look.skin);
    let hair = colour(look.hair);
    if point.y > hairline(point) {
        let strands = (point.x * 9.0 + point.z * 3.0 + 16.0).fract() - 0.5;
        return hair * (0.85 + 0.6 * strands.abs()) + 6.0;
    }
    if point.z < 0.0 {
        return skin;
    }
    let at = Vec2::new(point.x.abs(), point.y);
    // The result is below 1 inside an ellipse. `bend` curves the ellipse into an arch.
    let ellipse = |centre: Vec2, half: [f32; 2], bend: f32| {
        let offset = at - centre;
        (Vec2::new(offset.x, offset.y + bend * offset.x * offset.x) / Vec2::from(half))
            .length_squared()
    };
    let blush = |colour: Vec3, tint: Vec3, distance: f32| {
        colour.lerp(colour * tint, (1.0 - distance).max(0.0))
    };
    if ellipse(EYE, [0.18, 0.085], 0.6) < 1.0 {
        if ellipse(EYE, [0.095, 0.095], 0.0) < 1.0 {
            Vec3::new(38.0, 26.0, 22.0)
        } else {
            Vec3::splat(232.0)
        }
    } else if ellipse(EYE + Vec2::Y * 0.03, [0.205, 0.095], 0.9) < 1.0 {
        skin * 0.3
    } else if ellipse(EYE + Vec2::new(0.02, 0.24), [0.24, 0.042], 1.1) < 1.0 {
        hair * 0.8
    } else if ellipse(MOUTH, [0.3, 0.025], -0.8) < 1.0 {
        skin * Vec3::new(0.42, 0.24, 0.26)
    } else if ellipse(MOUTH - Vec2::Y * 0.01, [0.29, 0.085], -0.8) < 1.0 {
        skin * Vec3::new(0.86, 0.6, 0.66)
    } else {
        let socket = blush(
            skin,
            Vec3::new(0.76, 0.72, 0.72),
            ellipse(EYE, [0.33, 0.24], 0.0),
        );
        let cheek = blush(
            socket,
            Vec3::new(1.0, 0.88, 0.88),
            ellipse(Vec2::new(0.55, -0.27), [0.28, 0.22], 0.0),
        );
        blush(
            cheek,
            Vec3::splat(0.55),
            ellipse(Vec2::new(0.0, -0.28), [0.22, 0.08], 0.0),
        )
    }
}

/// How high the hair begins: a fringe in front, above the ears at the sides, the nape behind.
fn hairline(point: Vec3) -> f32 {
    if point.z > 0.0 {
        (0.12 + 0.75 * point.z).min(0.56 + 0.06 * point.x)
    } else {
        (0.12 + 2.2 * point.z).max(-0.6)
    }
}
