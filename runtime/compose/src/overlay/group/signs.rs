//! Signs without words over a player's spot: come here, wait a moment, and who is this?

use body::{Figure, Joint};
use glam::{Vec2, Vec3Swizzles, vec2};

use crate::{
    animation::{sine_wave, smoothstep},
    canvas::{Canvas, outline},
    kit::Kit,
    layout::Spot,
    palette::{AMBER, GOLD, INK, WHITE, rgb},
    playfield::silhouette,
};

/// A shape to step into has limbs this share as thick as a hole in a wall has.
const SLIM_SHARE: f32 = 0.68;
/// A sign floats this far from the middle of the figure's head, clear of its leaves.
const FROM_HEAD_M: Vec2 = vec2(0.31, 0.29);
const SIGN_RADIUS_M: f32 = 0.125;
/// The sand takes this many seconds to run, and then the glass takes one more to turn over.
const SAND_S: f64 = 7.0;

/// A pale shape of `figure` on an empty spot, for a child to step into.
pub fn shape_to_fill(canvas: &mut Canvas, spot: Spot, kit: Kit, figure: &Figure) {
    for (grow_m, colour) in [(0.018, WHITE), (0.0, kit.pale(0.5))] {
        for (from, to, radius_m) in silhouette() {
            let ends = [from, to].map(|joint| spot.pixel(figure.at(joint).xy()));
            let share = if from == Joint::Head { 1.0 } else { SLIM_SHARE };
            let radius = (radius_m * share + grow_m) * spot.scale;
            canvas.fill(&outline::stroke_outline(&ends, radius, 6), colour);
        }
    }
}

/// An arrow that bobs over a spot, and points down at it.
pub fn come_here(canvas: &mut Canvas, spot: Spot, kit: Kit, time_s: f64, calm: bool) {
    let bob_m = if calm { 0.01 } else { 0.035 };
    let at = spot.pixel(vec2(0.0, 1.37 + bob_m * sine_wave(time_s, 1.8)));
    canvas.with_transform(at, 0.1 * spot.scale, 0.0, |canvas| {
        for (grow, colour) in [(0.2, WHITE), (0.0, kit.colour)] {
            let half = vec2(0.42, 0.6) + grow;
            canvas.fill(&outline::rounded_box(vec2(0.0, -0.5), half, 0.25), colour);
            let head = [vec2(-1.15, -0.45), vec2(1.15, -0.45), vec2(0.0, 0.8)]
                .map(|corner| corner * (1.0 + 1.9 * grow) + Vec2::Y * 0.3);
            canvas.fill(&outline::rounded_polygon(&head, 0.16), colour);
        }
    });
}

/// Draws an empty thought bubble over the head of `figure`, and whatever `inside` puts in it, in
/// radii. It is `grown` from 0 to 1.
pub fn thought(
    canvas: &mut Canvas,
    spot: Spot,
    figure: &Figure,
    grown: f32,
    inside: impl FnOnce(&mut Canvas),
) {
    if grown < 0.05 {
        return;
    }
    let head = figure.at(Joint::Head).xy();
    let at = spot.pixel(head + FROM_HEAD_M);
    canvas.with_transform(at, SIGN_RADIUS_M * spot.scale * grown, 0.0, |canvas| {
        let discs = [
            (Vec2::ZERO, 1.0),
            (vec2(-0.35, 1.3), 0.2),
            (vec2(-0.72, 1.68), 0.12),
        ];
        for (centre, radius) in discs {
            canvas.disc(centre, radius + 0.05, rgb(0xb9c7de));
            canvas.disc(centre, radius, WHITE);
        }
        inside(canvas);
    });
}

/// A sand timer, about one unit from its middle to each end. It keeps turning over, since nobody
/// knows how long the wait will be.
pub fn sand_timer(canvas: &mut Canvas, kit: Kit, time_s: f64, calm: bool) {
    let into_s = if calm {
        SAND_S / 2.0
    } else {
        time_s.rem_euclid(SAND_S + 1.0)
    };
    let run = (into_s / SAND_S).min(1.0) as f32;
    let turned = smoothstep(0.0, 1.0, (into_s - SAND_S) as f32);
    let angle = std::f32::consts::PI * turned;
    canvas.with_transform(Vec2::ZERO, 0.62, angle, |canvas| {
        // A stretch of one bulb, between two distances from the waist. Those above are negative.
        let bulb = |from: f32, to: f32| {
            let half_width = |y: f32| 0.1 + 0.62 * (y.abs() * 1.7).min(1.57).sin();
            let edge = |step: i32| {
                let y = from + (to - from) * step as f32 / 5.0;
                vec2(half_width(y), y)
            };
            let left = (0..=5).rev().map(|step| edge(step) * vec2(-1.0, 1.0));
            (0..=5).map(edge).chain(left).collect::<Vec<_>>()
        };
        for end in [-1.0, 1.0] {
            canvas.fill(&bulb(0.0, end), rgb(0xcfe4f7));
        }
        if run < 1.0 {
            canvas.stroke(&[Vec2::ZERO, Vec2::Y * 0.9], 0.09, AMBER);
            canvas.fill(&bulb(0.0, -0.75 * (1.0 - run)), GOLD);
        }
        canvas.fill(&bulb(1.0 - 0.7 * run - 0.05, 1.0), GOLD);
        for end in [-1.0, 1.0] {
            let cap = [vec2(-0.74, end), vec2(0.74, end)];
            canvas.stroke(&cap, 0.26, kit.colour);
        }
    });
}

/// A question mark, about as large as the sand timer.
pub fn question_mark(canvas: &mut Canvas) {
    let colour = INK.lerp(WHITE, 0.35);
    let mut hook = canvas.arc(vec2(0.0, -0.27), 0.3, -0.22, 0.4);
    hook.extend([vec2(0.04, 0.08), vec2(0.0, 0.2)]);
    canvas.stroke(&hook, 0.19, colour);
    canvas.disc(vec2(0.0, 0.55), 0.125, colour);
}
