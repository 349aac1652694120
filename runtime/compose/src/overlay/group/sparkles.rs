//! One player's cheer, and what sparkles between two. All of it is small, and nothing flashes.

use game::scene::Celebration;
use glam::{Vec2, vec2};

use crate::{
    animation::{ease_out_back, pseudo_random, sine_wave, smoothstep},
    canvas::{Canvas, outline},
    kit::Kit,
    layout::Spot,
    palette::{AMBER, Colour, GOLD, PINK, WHITE},
};

/// How many stars a cheer has.
const STARS: u32 = 11;
const CALM_STARS: u32 = 3;

/// Stars in a player's own colour, which fan out over their head. They keep to that player's share
/// of the stage. In `calm` mode there are only a few, which stay put.
pub fn cheer(canvas: &mut Canvas, spot: Spot, kit: Kit, celebration: &Celebration, calm: bool) {
    let age_s = celebration.age_s;
    if !(0.0..Celebration::LENGTH_S).contains(&age_s) {
        return;
    }
    let left = 1.0 - smoothstep(Celebration::LENGTH_S - 0.8, Celebration::LENGTH_S, age_s);
    let (count, flown, grown) = if calm {
        (CALM_STARS, 1.0, smoothstep(0.0, 0.6, age_s))
    } else {
        let flown = 1.0 - (-4.0 * age_s).exp() + 0.05 * age_s;
        (STARS, flown, ease_out_back(age_s / 0.3))
    };
    for piece in 0..count {
        let [reach, size] =
            [0, 1].map(|draw| pseudo_random(celebration.variation, 2 * piece + draw));
        let turns = (piece as f32 - (count - 1) as f32 / 2.0) * 0.6 / count.max(6) as f32;
        let away = outline::clock_direction(turns) * vec2(0.45, -0.62) * (0.8 + 0.25 * reach);
        let at = spot.pixel(vec2(0.0, 0.88) + away * flown);
        let radius = (0.055 + 0.03 * size) * grown * left * spot.scale;
        let colour = if piece % 2 == 0 { kit.colour } else { GOLD };
        canvas.with_transform(at, radius, turns * 2.0 * flown, |canvas| {
            rimmed_star(canvas, colour);
        });
    }
}

/// A heart over the pixel `at`, where two players touch, in a ring of twinkles that slowly turns.
/// `metre` is in pixels, and `grown` runs from 0 to 1.
pub fn touch(canvas: &mut Canvas, at: Vec2, metre: f32, grown: f32, time_s: f64) {
    canvas.with_transform(at, metre * grown, 0.0, |canvas| {
        let turned = (time_s / 12.0).fract() as f32;
        for piece in 0..7 {
            let place = outline::clock_direction(piece as f32 / 7.0 + turned) * 0.16;
            canvas.fill(&outline::sparkle(place, 0.052), WHITE);
            canvas.fill(&outline::sparkle(place, 0.038), AMBER);
        }
        let above = vec2(0.0, -0.31 + 0.012 * sine_wave(time_s, 2.0));
        for (radius, colour) in [(0.105, WHITE), (0.085, PINK)] {
            canvas.with_transform(above, radius, 0.0, |canvas| {
                canvas.fill(&outline::heart(), colour);
            });
        }
    });
}

/// An arch of stars between the heads of two players who match, in their colours by turns. The
/// `ends` and the `metre` are in pixels, and `grown` runs from 0 to 1.
pub fn arch(
    canvas: &mut Canvas,
    ends: [Vec2; 2],
    kits: [Kit; 2],
    metre: f32,
    grown: f32,
    time_s: f64,
) {
    let [from, to] = ends;
    let steps = (from.distance(to) / metre / 0.16).round().max(2.0) as usize;
    let bend = from.midpoint(to) - Vec2::Y * 0.45 * metre;
    for (step, at) in outline::curve(from, bend, to, steps)
        .into_iter()
        .enumerate()
    {
        let swell = 1.0 + 0.15 * sine_wave(time_s - 0.25 * step as f64, 2.5);
        canvas.with_transform(at, 0.058 * metre * grown * swell, 0.0, |canvas| {
            rimmed_star(canvas, kits[step % 2].colour);
        });
    }
}

/// A star of radius 1, whose white rim shows it on any backdrop.
fn rimmed_star(canvas: &mut Canvas, colour: Colour) {
    canvas.fill(&outline::star(Vec2::ZERO, 1.0), WHITE);
    canvas.fill(&outline::star(Vec2::ZERO, 0.74), colour);
}
