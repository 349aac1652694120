//! The outlines of common shapes, for a canvas to fill. Y points down.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, vec2};

/// The direction in which a clock's hand points after this many turns.
pub fn clock_direction(turns: f32) -> Vec2 {
    let (sin, cos) = (turns * TAU).sin_cos();
    vec2(sin, -cos)
}

/// A box with round corners.
pub fn rounded_box(centre: Vec2, half: Vec2, radius: f32) -> Vec<Vec2> {
    const STEPS: usize = 8;
    let radius = radius.min(half.min_element() * 0.999);
    let corners = [vec2(1.0, -1.0), Vec2::ONE, vec2(-1.0, 1.0), Vec2::NEG_ONE];
    let mut points = Vec::new();
    for (quarter, corner) in corners.into_iter().enumerate() {
        let along = |i: usize| clock_direction((quarter as f32 + i as f32 / STEPS as f32) / 4.0);
        points.extend((0..=STEPS).map(|i| centre + corner * (half - radius) + along(i) * radius));
    }
    points
}

/// A polygon with each corner rounded off over `share` of the sides that meet there.
pub fn rounded_polygon(corners: &[Vec2], share: f32) -> Vec<Vec2> {
    let count = corners.len();
    let round = |i: usize| {
        let [from, to] = [i + count - 1, i + 1].map(|j| corners[i].lerp(corners[j % count], share));
        curve(from, corners[i], to, 3)
    };
    (0..count).flat_map(round).collect()
}

/// A quadratic Bézier curve, as `steps` straight segments.
pub fn curve(from: Vec2, toward: Vec2, to: Vec2, steps: usize) -> Vec<Vec2> {
    let at = |t: f32| from.lerp(toward, t).lerp(toward.lerp(to, t), t);
    (0..=steps).map(|i| at(i as f32 / steps as f32)).collect()
}

/// A plump five-pointed star.
pub fn star(centre: Vec2, radius: f32) -> Vec<Vec2> {
    let corner = |i: usize| centre + clock_direction(i as f32 / 10.0) * radius * [1.1, 0.54][i % 2];
    rounded_polygon(&std::array::from_fn::<_, 10, _>(corner), 0.24)
}

/// A four-pointed twinkle.
pub fn sparkle(centre: Vec2, radius: f32) -> Vec<Vec2> {
    (0..8)
        .map(|i| centre + clock_direction(i as f32 / 8.0) * radius * [1.0, 0.34][i % 2])
        .collect()
}

/// A heart about two units wide.
pub fn heart() -> Vec<Vec2> {
    let point = |t: f32| {
        let down = 13.0 * t.cos() - 5.0 * (2.0 * t).cos() - 2.0 * (3.0 * t).cos() - (4.0 * t).cos();
        vec2(t.sin().powi(3), -down / 16.0)
    };
    (0..26)
        .map(|i| point(TAU * (i as f32 + 0.5) / 26.0))
        .collect()
}

/// The outline of everything within `radius` of `path`. It runs out along one side of the path and
/// back along the other.
pub fn stroke_outline(path: &[Vec2], radius: f32, cap_steps: usize) -> Vec<Vec2> {
    let Some(last) = path.len().checked_sub(1) else {
        return Vec::new();
    };
    let heading =
        |i: usize| (path[(i + 1).min(last)] - path[i.saturating_sub(1)]).normalize_or(Vec2::X);
    let cap = |step: usize| (FRAC_PI_2 * (step as f32 + 0.5) / (cap_steps as f32 + 0.5)).sin_cos();
    let side = |sign: f32| {
        let point = move |i: usize, across: f32, along: f32| {
            path[i] + (heading(i).perp() * across * sign + heading(i) * along) * radius
        };
        let start = (0..cap_steps)
            .map(cap)
            .map(move |(sin, cos)| point(0, sin, -cos));
        let end = (0..cap_steps)
            .rev()
            .map(cap)
            .map(move |(sin, cos)| point(last, sin, cos));
        start
            .chain((0..=last).map(move |i| point(i, 1.0, 0.0)))
            .chain(end)
    };
    side(1.0).chain(side(-1.0).rev()).collect()
}
