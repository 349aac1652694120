//! The light on the player whose turn it is.

use glam::{Vec2, vec2};

use crate::{
    canvas::{Canvas, outline::clock_direction},
    layout::Layout,
    palette::rgb,
    scenery,
};

/// Where the light falls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Beam {
    /// In metres from the middle of the row.
    pub x: f32,
    /// From 0 on everyone's turn to 1.
    pub strength: f32,
}

/// Half the beam's width at the top of the screen, and where it meets the floor, in metres.
const TOP_HALF_M: f32 = 0.22;
const POOL_HALF_M: f32 = 0.62;
/// The middle of the pool of light is this far under the player's feet, in metres.
const POOL_DOWN_M: f32 = 0.11;
/// In calm mode the light and the shade are this share as strong.
const CALM_SHARE: f32 = 0.7;

/// Shades the scenery a little, and lights it again round one player. The figures are drawn later,
/// so nobody is ever left in the dark.
pub fn draw(canvas: &mut Canvas, layout: &Layout, beam: Beam, calm: bool) {
    if beam.strength <= 0.0 {
        return;
    }
    let strength = beam.strength * if calm { CALM_SHARE } else { 1.0 };
    scenery::cover(canvas, layout, rgb(0x1f55d0).with_w(0.19 * strength));
    let pool = layout.child.pixel(vec2(beam.x, -POOL_DOWN_M));
    let metre = layout.child.scale;
    let top_m = -pool.y / metre - 0.2;
    let radii = vec2(1.0, 1.3 * scenery::FLOOR_SQUASH) * POOL_HALF_M;
    let near_edge = (0..=12).map(|step| clock_direction(0.25 + step as f32 / 24.0) * radii);
    let mut cone = vec![vec2(-TOP_HALF_M, top_m), vec2(TOP_HALF_M, top_m)];
    cone.extend(near_edge);
    canvas.with_transform(pool, metre, 0.0, |canvas| {
        let light = rgb(0xfff8cf);
        canvas.blurred(&cone, 0.07, light.with_w(0.72 * strength));
        let floor = canvas.ellipse(Vec2::ZERO, radii);
        canvas.blurred(&floor, 0.04, light.with_w(0.7 * strength));
    });
}
