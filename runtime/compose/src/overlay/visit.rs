//! What a visit shows: the schedule in one corner, the tokens in the other, and the large pictures
//! between two games. None of it has a word or a number.

mod cards;
mod features;
mod schedule;
mod tokens;

use game::scene::Scene;
use glam::{Vec2, vec2};

use super::celebration;
use crate::{
    canvas::Canvas,
    layout::Layout,
    picture::LoadPicture,
    visit_view::{Feature, VisitView},
};

/// A world fills the screen. It has a card in the top left corner and its stop bubble in the top
/// right. So the schedule and the token board are smaller there, and move aside by so many of the
/// layout's units.
const SCHEDULE_IN_A_WORLD: (f32, Vec2) = (0.75, vec2(30.0, 0.0));
const BOARD_IN_A_WORLD: (f32, Vec2) = (0.62, vec2(0.0, 14.0));
/// On a narrow screen the schedule goes under the trail.
const SCHEDULE_UNDER_TRAIL: (f32, Vec2) = (1.0, vec2(0.0, 11.0));
const AS_USUAL: (f32, Vec2) = (1.0, Vec2::ZERO);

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
    let (schedule_place, board_place) = match scene.world {
        Some(_) => (SCHEDULE_IN_A_WORLD, BOARD_IN_A_WORLD),
        None if is_narrow => (SCHEDULE_UNDER_TRAIL, AS_USUAL),
        None => (AS_USUAL, AS_USUAL),
    };
    let (size, offset) = schedule_place;
    canvas.with_transform(offset * unit, size * unit, 0.0, |canvas| {
        schedule::draw(canvas, visit, load);
        schedule::countdown(canvas, visit, scene.playfield.is_centred, load);
    });
    if let Some(board) = &visit.board {
        let (size, offset) = board_place;
        let corner = vec2(layout.size.x, 0.0) + offset * unit;
        canvas.with_transform(corner, size * unit, 0.0, |canvas| {
            tokens::draw(canvas, board, scene.calm, load);
        });
    }
}

/// Draws the large picture between two games, if there is one.
pub fn feature(
    canvas: &mut Canvas,
    layout: &Layout,
    scene: &Scene,
    visit: &VisitView,
    load: &mut LoadPicture,
) {
    features::draw(canvas, layout, visit, scene.calm, load);
    // The album's page lies over the place where a celebration is drawn.
    if let (Some(Feature::Album { .. }), Some(celebration)) = (&visit.feature, &scene.celebration) {
        celebration::draw(canvas, layout, celebration, scene.calm);
    }
}

/// How far the badge moves aside for the schedule, in pixels.
pub fn badge_offset(layout: &Layout, scene: &Scene) -> Vec2 {
    match scene.world {
        Some(_) => Vec2::ZERO,
        None => vec2(schedule::WIDTH * layout.unit, 0.0),
    }
}
