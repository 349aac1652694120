//! Ribbons of paint, and the small things that fly out of a burst.

use game::scene::Burst;
use glam::{Vec2, Vec3, vec2};

use super::{Field, rectangle};
use crate::{
    animation::{pseudo_random, smoothstep},
    canvas::{Canvas, outline},
    palette::{BRIGHT_COLOURS, WHITE},
    picture::LoadPicture,
};

/// How many things fly out of a burst, and how far, in metres.
const PIECES: u32 = 10;
const CALM_PIECES: u32 = 5;
const FLIGHT_M: f32 = 0.26;
/// They start this far out, so that the first frame already shows them round the hand.
const START_M: f32 = 0.07;

/// Draws each ribbon with a pale edge, so that it shows on any backdrop.
pub fn paint(canvas: &mut Canvas, field: &Field) {
    const EDGE: f32 = 1.22;
    let spot = field.layout.child;
    let paleness = if field.calm { 0.35 } else { 0.0 };
    for (swell, paleness) in [(EDGE, 0.75), (1.0, paleness)] {
        for dab in &field.playfield.paint {
            let colour = (Vec3::from(dab.colour.map(f32::from)) / 255.0).extend(1.0);
            let ends = [dab.from, dab.to].map(|end| spot.pixel(end));
            let radius = dab.width * swell * spot.scale / 2.0;
            let stroke = outline::stroke_outline(&ends, radius, 2);
            canvas.fill(&stroke, colour.lerp(WHITE, paleness));
        }
    }
}

/// Draws every burst. Each is a function of its age alone, and nothing in it flashes.
pub fn bursts(canvas: &mut Canvas, field: &Field, load: &mut LoadPicture) {
    let spot = field.layout.child;
    let count = if field.calm { CALM_PIECES } else { PIECES };
    for burst in &field.playfield.bursts {
        let progress = burst.age_s / Burst::LENGTH_S;
        let flown = 1.0 - (1.0 - progress).powi(3);
        let left = 1.0 - smoothstep(0.5, 1.0, progress);
        let picture = burst.picture.as_deref();
        let picture = picture.and_then(|name| Some((name, load(name)?)));
        for piece in 0..count {
            let [a, b, c] = [0, 1, 2].map(|draw| pseudo_random(burst.serial, 3 * piece + draw));
            let direction = outline::clock_direction((piece as f32 + 0.6 * a) / count as f32);
            let distance = START_M + FLIGHT_M * (0.55 + 0.45 * b) * flown;
            let fallen = vec2(0.0, -0.1 * progress * progress);
            let at = spot.pixel(burst.centre + direction * distance + fallen);
            let radius = (0.028 + 0.018 * c) * left * spot.scale;
            canvas.with_transform(
                at,
                radius,
                3.0 * (c - 0.5) * flown,
                |canvas| match picture {
                    Some((name, pixels)) => {
                        let half = 1.3 * pixels / pixels.max_element();
                        canvas.picture(&rectangle(Vec2::ZERO, half), name, Vec2::ZERO, half);
                    }
                    None => {
                        let colour = BRIGHT_COLOURS[piece as usize % BRIGHT_COLOURS.len()];
                        canvas.fill(&outline::star(Vec2::ZERO, 1.0), WHITE);
                        canvas.fill(&outline::star(Vec2::ZERO, 0.72), colour);
                    }
                },
            );
        }
    }
}
