//! The pictures in bubbles, each within the unit circle and each with a shape of its own.
//!
//! No is a thumb and Stop is a hand: a cross or a red sign would read as a mistake.

use game::scene::Icon;
use glam::{Vec2, vec2};

use crate::{
    canvas::{Canvas, outline},
    palette::{AMBER, BLUE, Colour, GOLD, GREEN, INK, PINK, TEAL, VIOLET, WHITE, rgb},
};

/// A line with round ends: its two ends and its width.
type Bar = ([f32; 2], [f32; 2], f32);

/// Draws `icon`. Returns false for a picture or a letter, which the caller must draw.
pub fn draw(canvas: &mut Canvas, icon: &Icon) -> bool {
    match *icon {
        Icon::Yes => thumb(canvas, GREEN, 1.0),
        Icon::No => thumb(canvas, BLUE, -1.0),
        Icon::Stop => open_hand(canvas),
        Icon::Go => {
            canvas.disc(Vec2::ZERO, 0.74, GREEN);
            canvas.fill(
                &outline::rounded_polygon(
                    &[vec2(-0.26, -0.46), vec2(0.52, 0.0), vec2(-0.26, 0.46)],
                    0.16,
                ),
                WHITE,
            );
        }
        Icon::Again => {
            canvas.disc(Vec2::ZERO, 0.74, VIOLET);
            canvas.stroke(&canvas.arc(Vec2::ZERO, 0.38, 0.24, 1.0), 0.17, WHITE);
            canvas.fill(
                &outline::rounded_polygon(
                    &[vec2(-0.02, -0.64), vec2(0.38, -0.34), vec2(-0.06, -0.1)],
                    0.16,
                ),
                WHITE,
            );
        }
        Icon::More => {
            canvas.disc(Vec2::ZERO, 0.74, TEAL);
            bars(
                canvas,
                &[
                    ([-0.36, 0.0], [0.36, 0.0], 0.22),
                    ([0.0, -0.36], [0.0, 0.36], 0.22),
                ],
                0.0,
                1.0,
                WHITE,
            );
        }
        Icon::Help => {
            canvas.disc(Vec2::ZERO, 0.74, PINK);
            let mut hook = canvas.arc(vec2(0.0, -0.2), 0.23, -0.24, 0.38);
            hook.extend([vec2(0.06, 0.04), vec2(0.01, 0.1), vec2(0.0, 0.16)]);
            canvas.stroke(&hook, 0.17, WHITE);
            canvas.disc(vec2(0.0, 0.44), 0.11, WHITE);
        }
        Icon::Dots(count) => dots(canvas, count),
        Icon::Colour([red, green, blue]) => {
            splash(canvas, rgb(u32::from_be_bytes([0, red, green, blue])))
        }
        Icon::Toy => {}
        Icon::Picture(_) | Icon::Letter => return false,
    }
    true
}

/// A fist with its thumb up, or down when `up` is -1.
fn thumb(canvas: &mut Canvas, cuff: Colour, up: f32) {
    let fist: [Bar; 3] = [
        ([-0.12, 0.1], [-0.12, 0.28], 0.46),
        ([-0.14, 0.02], [0.02, -0.26], 0.28),
        ([0.02, -0.26], [0.04, -0.52], 0.25),
    ];
    let fingers: [Bar; 4] = [
        ([0.1, 0.44], [0.32, 0.44], 0.17),
        ([0.1, 0.28], [0.39, 0.28], 0.18),
        ([0.1, 0.11], [0.44, 0.11], 0.19),
        ([0.1, -0.06], [0.45, -0.06], 0.19),
    ];
    bars(canvas, &fist, 0.08, up, HAND_LINE);
    bars(canvas, &fingers, 0.08, up, HAND_LINE);
    bars(canvas, &fist, 0.0, up, GOLD);
    bars(canvas, &fingers, 0.0, up, GOLD);
    bars(
        canvas,
        &[0.025, 0.195, 0.36].map(|y| ([0.2, y], [0.42 - y * 0.2, y], 0.035)),
        0.0,
        up,
        HAND_LINE,
    );
    canvas.fill(
        &outline::rounded_box(vec2(-0.46, 0.2 * up), vec2(0.14, 0.35), 0.08),
        cuff,
    );
}

const HAND_LINE: Colour = rgb(0xb9690c);

fn open_hand(canvas: &mut Canvas) {
    let hand: [Bar; 6] = [
        ([0.06, 0.14], [0.06, 0.24], 0.72),
        ([-0.2, 0.1], [-0.23, -0.42], 0.18),
        ([-0.03, 0.0], [-0.02, -0.54], 0.18),
        ([0.15, 0.0], [0.19, -0.46], 0.18),
        ([0.33, 0.14], [0.39, -0.26], 0.17),
        ([-0.18, 0.38], [-0.5, 0.04], 0.2),
    ];
    bars(canvas, &hand, 0.08, 1.0, HAND_LINE);
    bars(canvas, &hand, 0.0, 1.0, GOLD);
    canvas.stroke(&canvas.arc(vec2(0.04, 0.36), 0.2, -0.1, 0.12), 0.035, AMBER);
}

/// Draws each bar `grow` wider than it is, and upside down when `up` is -1.
fn bars(canvas: &mut Canvas, bars: &[Bar], grow: f32, up: f32, colour: Colour) {
    for &(from, to, width) in bars {
        canvas.stroke(
            &[from, to].map(|[x, y]| vec2(x, y * up)),
            width + grow,
            colour,
        );
    }
}

/// Dots in the patterns of dice, and in rows beyond six. Nought is an empty plate.
fn dots(canvas: &mut Canvas, count: u8) {
    let rows: &[u8] = match count {
        0 => {
            canvas.stroke(&canvas.arc(Vec2::ZERO, 0.5, 0.0, 1.0), 0.06, VIOLET);
            return;
        }
        1 => &[1],
        2 => &[2],
        3 => &[1, 2],
        4 => &[2, 2],
        5 => &[2, 1, 2],
        6 => &[3, 3],
        7 => &[2, 3, 2],
        8 => &[3, 2, 3],
        9 => &[3, 3, 3],
        _ => &[3, 4, 3],
    };
    let (step, radius) = match count {
        ..=4 => (Vec2::splat(0.58), 0.23),
        5 => (vec2(0.72, 0.36), 0.19),
        _ => (Vec2::splat(0.39), 0.155),
    };
    for (row, &across) in rows.iter().enumerate() {
        for column in 0..across {
            let place = vec2(f32::from(column), row as f32)
                - vec2(f32::from(across - 1), (rows.len() - 1) as f32) / 2.0;
            canvas.disc(place * step, radius, VIOLET.lerp(INK, 0.35));
        }
    }
}

/// A splash of paint, outlined so that white shows too.
fn splash(canvas: &mut Canvas, colour: Colour) {
    let blob = |grow: f32| -> Vec<Vec2> {
        let reach = |angle: f32| {
            0.54 + 0.11 * (angle * 7.0).sin() + 0.05 * (angle * 3.0 + 1.0).cos() + grow
        };
        (0..70)
            .map(|i| i as f32 / 70.0)
            .map(|turns| outline::clock_direction(turns) * reach(turns * std::f32::consts::TAU))
            .collect()
    };
    canvas.fill(&blob(0.04), colour.lerp(INK, 0.45));
    canvas.fill(&blob(0.0), colour);
    canvas.stroke(
        &canvas.arc(Vec2::ZERO, 0.3, 0.8, 0.92),
        0.07,
        WHITE.with_w(0.6),
    );
}
