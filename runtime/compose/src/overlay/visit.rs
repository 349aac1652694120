//! What a visit shows: the schedule in one corner, the tokens in the other, and the large pictures
//! between two games. None of it has a word or a number.

mod cards;
mod features;
mod schedule;
mod tokens;

use game::scene::Scene;
use glam::{Vec2, vec2};

pub use self::features::draw as feature;
use crate::{canvas::Canvas, layout::Layout, picture::LoadPicture, visit_view::VisitView};

/// A world fills the screen and has its stop bubble in the top right corner. So the token board is
/// this much smaller there, and this many of the layout's units lower.
const SIZE_IN_A_WORLD: f32 = 0.62;
const DROP_IN_A_WORLD: f32 = 14.0;
/// On a narrow screen the schedule is this much lower, under the trail.
const DROP_UNDER_TRAIL: f32 = 11.0;

/// Draws the schedule, the count-down and the tokens.
pub fn corners(
    canvas: &mut Canvas,
    layout: &Layout,
    scene: &Scene,
    visit: &VisitView,
    load: &mut LoadPicture,
) {
    let unit = layout.unit;
    let is_narrow = layout.trail.centre.x - layout.trail.half.x < schedule::WIDTH * unit;
    let drop = if is_narrow { DROP_UNDER_TRAIL } else { 0.0 };
    let max_is_small = scene.world.is_some() || scene.playfield.is_centred;
    canvas.with_transform(vec2(0.0, drop * unit), unit, 0.0, |canvas| {
        schedule::draw(canvas, visit, load);
        schedule::countdown(canvas, visit, max_is_small, load);
    });

    let Some(board) = &visit.board else {
        return;
    };
    let (size, drop) = match scene.world {
        Some(_) => (SIZE_IN_A_WORLD, DROP_IN_A_WORLD),
        None => (1.0, 0.0),
    };
    let corner = vec2(layout.size.x, drop * unit);
    canvas.with_transform(corner, unit * size, 0.0, |canvas| {
        tokens::draw(canvas, board, scene.calm, load);
    });
}

/// How far the badge moves aside for the schedule, in pixels.
pub fn badge_offset(layout: &Layout) -> Vec2 {
    vec2(schedule::WIDTH * layout.unit, 0.0)
}
