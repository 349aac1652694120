//! What a visit shows: the schedule in one corner, the tokens in the other, and the large pictures
//! between two games. None of it has a word or a number.

mod cards;
mod features;
mod schedule;
mod tokens;

use game::scene::Scene;
use glam::{Vec2, vec2};

use crate::{canvas::Canvas, layout::Layout, picture::LoadPicture, visit_view::VisitView};

/// In a world the schedule is drawn smaller, to leave room for the card above Max.
const SIZE_IN_A_WORLD: f32 = 0.62;

/// Draws all of it, in front of the game.
pub fn draw(
    canvas: &mut Canvas,
    layout: &Layout,
    scene: &Scene,
    visit: &VisitView,
    load: &mut LoadPicture,
) {
    let size = if scene.world.is_some() {
        SIZE_IN_A_WORLD
    } else {
        1.0
    };
    canvas.with_transform(Vec2::ZERO, layout.unit * size, 0.0, |canvas| {
        schedule::draw(canvas, visit, load);
    });
    if let Some(board) = &visit.board {
        canvas.with_transform(vec2(layout.size.x, 0.0), layout.unit, 0.0, |canvas| {
            tokens::draw(canvas, board, scene.calm, load);
        });
    }
    features::draw(canvas, layout, visit, scene.calm, load);
}

/// How far the badge moves aside for the schedule, in pixels.
pub fn badge_offset(layout: &Layout) -> Vec2 {
    vec2(schedule::WIDTH * layout.unit, 0.0)
}
