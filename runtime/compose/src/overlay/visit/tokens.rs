//! The token board, which fills upward toward its prize along the right edge. Lengths are in the
//! layout's units, from the top right corner.

use glam::{FloatExt, Vec2, vec2};

use super::cards::card;
use crate::{
    animation::{ease_out_back, smoothstep},
    canvas::{Canvas, outline},
    palette::{AMBER, CORAL, CREAM, Colour, GOLD, INK, MIST, WHITE},
    picture::LoadPicture,
    visit_view::TokenBoard,
};

const PRIZE_AT: Vec2 = vec2(-5.8, 5.8);
/// The length that the tokens' places share, and the most that one of them takes.
const LENGTH: f32 = 54.0;
const WIDEST_STEP: f32 = 7.0;
/// A new token appears here, large, and flies to its place between these two times.
const APPEARS_AT: Vec2 = vec2(-21.0, 20.0);
const FLIGHT_S: [f32; 2] = [0.7, 1.4];

pub fn draw(canvas: &mut Canvas, board: &TokenBoard, calm: bool, load: &mut LoadPicture) {
    let step = (LENGTH / board.size as f32).min(WIDEST_STEP);
    let radius = step * 0.45;
    let place =
        |token: u32| PRIZE_AT + Vec2::Y * (5.6 + step * ((board.size - token) as f32 - 0.5));
    let half_width = step / 2.0 + 0.7;
    let half = vec2(half_width, (place(0).y - PRIZE_AT.y) / 2.0 + half_width);
    let strip = outline::rounded_box(PRIZE_AT.midpoint(place(0)), half, half_width);
    canvas.blurred(&strip, 1.0, INK.with_w(0.18));
    canvas.fill(&strip, CREAM);
    let is_full = board.tokens >= board.size;
    let frame = if is_full { GOLD } else { WHITE };
    card(canvas, PRIZE_AT, 4.8, &board.prize, frame, load);
    for token in 0..board.size {
        canvas.with_transform(place(token), radius * 0.92, 0.0, |canvas| {
            canvas.disc(Vec2::ZERO, 1.0, MIST);
            heart(canvas, WHITE);
        });
    }
    let tokens = board.tokens.min(board.size);
    for token in 0..tokens {
        if token + 1 < tokens {
            coin(canvas, place(token), radius);
        } else if calm {
            let grown = smoothstep(0.0, FLIGHT_S[1], board.age_s);
            coin(canvas, place(token), radius * grown);
        } else {
            let flown = smoothstep(FLIGHT_S[0], FLIGHT_S[1], board.age_s);
            let large = 9.0 * ease_out_back(board.age_s / 0.4);
            let centre = APPEARS_AT.lerp(place(token), flown);
            coin(canvas, centre, large.lerp(radius, flown));
        }
    }
}

/// A token has a heart on it, so that it is not taken for a star of the game's own trail.
fn coin(canvas: &mut Canvas, centre: Vec2, radius: f32) {
    canvas.with_transform(centre, radius.max(0.01), 0.0, |canvas| {
        canvas.disc(Vec2::ZERO, 1.0, AMBER);
        canvas.disc(Vec2::ZERO, 0.86, GOLD);
        heart(canvas, CORAL);
        canvas.disc(vec2(-0.26, -0.22), 0.11, WHITE.with_w(0.85));
    });
}

fn heart(canvas: &mut Canvas, colour: Colour) {
    canvas.with_transform(vec2(0.0, -0.04), 0.56, 0.0, |canvas| {
        canvas.fill(&outline::heart(), colour);
    });
}
