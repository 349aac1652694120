//! The spot that a player stands on: a low drum in their colour and pattern, with their name under
//! it. Lengths are in metres from the middle of its top, with Y down.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, vec2};

use crate::{
    canvas::{Canvas, Triangulation, outline},
    kit::{Kit, Pattern},
    layout::Spot,
    palette::{CREAM, INK, WHITE},
    scenery::FLOOR_SQUASH,
    typeset::Typesetter,
};

const RADIUS_M: f32 = 0.42;
const DEPTH_M: f32 = 0.115;
/// The feet stand a little behind the middle of the top.
const TOP_M: Vec2 = vec2(0.0, -0.005);
/// Font sizes to try for a name, in the layout's units, until it fits.
const NAME_SIZES: [f32; 2] = [3.5, 2.6];

/// Draws the drum.
pub fn draw(canvas: &mut Canvas, spot: Spot, kit: Kit) {
    canvas.with_transform(spot.pixel(TOP_M), spot.scale, 0.0, |canvas| {
        let radii = vec2(1.0, FLOOR_SQUASH) * RADIUS_M;
        let shadow = canvas.ellipse(Vec2::Y * (DEPTH_M + 0.012), radii * 1.05);
        canvas.blurred(&shadow, 0.04, INK.with_w(0.22));
        let side = band(-1.0, 1.0, 24);
        canvas.fill_shaded(&side, Triangulation::Strip, 0.0, |point| {
            kit.deep(0.3 * (point.x / RADIUS_M - 0.1).powi(2))
        });
        if let Some(pattern) = kit.pattern {
            decorate(canvas, pattern);
        }
        canvas.fill(&canvas.ellipse(Vec2::ZERO, radii), kit.pale(0.4));
        canvas.fill(&canvas.ellipse(Vec2::ZERO, radii * 0.88), kit.pale(0.82));
    });
}

/// A point of the drum's side. `round` runs from -1 at its left edge to 1 at its right, and `down`
/// from 0 at its top to 1 at its bottom.
fn on_side(round: f32, down: f32) -> Vec2 {
    let (sin, cos) = (round * FRAC_PI_2).sin_cos();
    vec2(sin, cos * FLOOR_SQUASH) * RADIUS_M + Vec2::Y * down * DEPTH_M
}

/// The outline of the side between two places round it, as a strip.
fn band(from: f32, to: f32, steps: usize) -> Vec<Vec2> {
    let round = |step: usize| from + (to - from) * step as f32 / steps as f32;
    let top = (0..=steps).map(|step| on_side(round(step), 0.0));
    let bottom = (0..=steps).rev().map(|step| on_side(round(step), 1.0));
    top.chain(bottom).collect()
}

fn decorate(canvas: &mut Canvas, pattern: Pattern) {
    match pattern {
        Pattern::Stars => repeat(canvas, &outline::star(Vec2::ZERO, 0.047)),
        Pattern::Dots => {
            for sign in [-1.0, 1.0] {
                let dot = canvas.ellipse(vec2(0.039, 0.023) * sign, Vec2::splat(0.021));
                repeat(canvas, &dot);
            }
        }
        Pattern::Stripes => {
            for stripe in -4..=4 {
                let round = stripe as f32 * 0.19;
                canvas.fill(&band(round - 0.04, round + 0.04, 1), WHITE);
            }
        }
        Pattern::Zigzags => {
            let corner = |at: i32| on_side(at as f32 * 0.095, [0.27, 0.73][at as usize % 2]);
            for at in -8..8 {
                canvas.stroke(&[corner(at), corner(at + 1)], 0.021, WHITE);
            }
        }
    }
}

/// Fills copies of a small `shape` round the side. They narrow as the side turns away.
fn repeat(canvas: &mut Canvas, shape: &[Vec2]) {
    for copy in -3..=3 {
        let round = copy as f32 * 0.235;
        let place = |point: &Vec2| {
            let further_round = point.x / RADIUS_M / FRAC_PI_2;
            on_side(round + further_round, 0.52 + point.y / DEPTH_M)
        };
        canvas.fill(&shape.iter().map(place).collect::<Vec<_>>(), WHITE);
    }
}

/// Draws a player's name on a tag under their drum. `unit` is the layout's.
pub fn name(
    canvas: &mut Canvas,
    typesetter: &mut dyn Typesetter,
    spot: Spot,
    unit: f32,
    kit: Kit,
    name: &str,
) {
    let padding = vec2(1.5, 0.0) * unit;
    let width = 2.0 * (RADIUS_M * spot.scale - padding.x);
    let fits = |size: &f32| typesetter.set(name, size * unit, width, 2).lines <= 1;
    let size = NAME_SIZES.into_iter().find(fits).unwrap_or(NAME_SIZES[1]);
    let block = typesetter.set(name, size * unit, width, 1);
    if block.size.x <= 0.0 {
        return;
    }
    let half = vec2(block.size.x / 2.0, 2.0 * unit) + padding;
    let centre = spot.pixel(TOP_M) + on_side(0.0, 1.0) * spot.scale + Vec2::Y * half.y;
    let rim = outline::rounded_box(centre, half + 0.35 * unit, half.y + 0.35 * unit);
    canvas.fill(&rim, kit.deep(0.15));
    canvas.fill(&outline::rounded_box(centre, half, half.y), CREAM);
    canvas.label(block, centre, INK);
}
