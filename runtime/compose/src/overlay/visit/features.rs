//! The large pictures between two games: what comes now, a break's timer, the album and rewards.

use std::sync::Arc;

use glam::{FloatExt, Vec2, vec2};

use super::cards::{card, done_card, fitted, timer};
use crate::{
    animation::{ease_out_back, sine_wave, smoothstep},
    canvas::{Canvas, outline},
    layout::{CHILD_ROOM_M, Layout},
    palette::{BLUE, BRIGHT_COLOURS, CREAM, Colour, GOLD, INK, TEAL, VIOLET, WHITE},
    picture::LoadPicture,
    visit_view::{Feature, VisitView},
};

/// Half the size of the page that lies over the child's place, in that page's own units.
const PAGE: Vec2 = vec2(12.0, 10.0);
/// The most cards in the row under what comes now.
const MOST_IN_A_ROW: usize = 7;
const ALBUM_COLUMNS: usize = 6;
/// A new sticker is shown large, and goes to its place between these two times.
const STICKING_S: [f32; 2] = [2.8, 3.8];

/// Draws whichever of them the visit has now.
pub fn draw(
    canvas: &mut Canvas,
    layout: &Layout,
    visit: &VisitView,
    calm: bool,
    load: &mut LoadPicture,
) {
    let Some(feature) = &visit.feature else {
        return;
    };
    let room = layout.child.area(CHILD_ROOM_M);
    let scale = (room.half / PAGE).min_element() * 0.96;
    // The page keeps clear of the token board.
    let rightmost = layout.size.x - 11.0 * layout.unit - PAGE.x * scale;
    let centre = room.centre.with_x(room.centre.x.min(rightmost));
    // What leaves the child in view goes between them and Max.
    let radius = layout.sign.half.min_element() * 1.2;
    let between = layout.sign.centre + Vec2::Y * radius * 0.3;
    match feature {
        Feature::Reward(file) => reward(canvas, layout, file, visit.age_s, load),
        Feature::Timer(file, share_left) => {
            canvas.with_transform(between, radius, 0.0, |canvas| {
                timer(canvas, file, *share_left, TEAL, load);
            });
        }
        Feature::Schedule => canvas.with_transform(centre, scale, 0.0, |canvas| {
            page(canvas, BLUE);
            schedule(canvas, visit, calm, load);
        }),
        Feature::Album { stickers, is_new } => {
            canvas.with_transform(centre, scale, 0.0, |canvas| {
                page(canvas, VIOLET);
                album(canvas, stickers, is_new.then_some(visit.age_s), calm, load);
            })
        }
        Feature::Song(file) => canvas.with_transform(between, radius / 7.5, 0.0, |canvas| {
            notes(canvas, if calm { visit.age_s / 2.0 } else { visit.age_s });
            card(canvas, Vec2::ZERO, 5.5, file, WHITE, load);
        }),
    }
}

fn page(canvas: &mut Canvas, border: Colour) {
    let shadow = outline::rounded_box(vec2(0.0, 0.25), PAGE, 1.6);
    canvas.blurred(&shadow, 0.7, INK.with_w(0.25));
    canvas.fill(&outline::rounded_box(Vec2::ZERO, PAGE, 1.6), border);
    canvas.fill(&outline::rounded_box(Vec2::ZERO, PAGE - 0.4, 1.25), CREAM);
}

/// How large something is, `age_s` after it began to appear.
fn appearing(age_s: f32, calm: bool) -> f32 {
    let grown = if calm {
        smoothstep(0.0, 1.0, age_s)
    } else {
        ease_out_back(age_s / 0.6)
    };
    grown.max(0.01)
}

fn schedule(canvas: &mut Canvas, visit: &VisitView, calm: bool, load: &mut LoadPicture) {
    let count = visit.schedule.len().min(MOST_IN_A_ROW);
    let first = visit
        .now
        .saturating_sub(2)
        .min(visit.schedule.len() - count);
    let step = (21.0 / count as f32).min(4.2);
    for (place, file) in visit.schedule.iter().enumerate().skip(first).take(count) {
        let across = (place - first) as f32 - (count - 1) as f32 / 2.0;
        let centre = vec2(across * step, 6.8);
        if place < visit.now {
            done_card(canvas, centre, step * 0.4, file, load);
        } else if place == visit.now {
            let pointer = [vec2(-0.9, 0.0), vec2(0.0, -1.0), vec2(0.9, 0.0)];
            let pointer = pointer.map(|corner| centre - Vec2::Y * step * 0.45 + corner);
            canvas.fill(&outline::rounded_polygon(&pointer, 0.15), GOLD);
            card(canvas, centre, step * 0.5, file, GOLD, load);
        } else {
            card(canvas, centre, step * 0.4, file, WHITE, load);
        }
    }
    if let Some(file) = visit.schedule.get(visit.now) {
        let half = 6.0 * appearing(visit.age_s, calm);
        card(canvas, vec2(0.0, -2.7), half, file, GOLD, load);
    }
}

/// `newest_age_s` is the time since the last of the stickers was won, if that has only just been.
fn album(
    canvas: &mut Canvas,
    stickers: &[Arc<[u8]>],
    newest_age_s: Option<f32>,
    calm: bool,
    load: &mut LoadPicture,
) {
    const HALF: f32 = 1.85;
    let place = |sticker: usize| {
        let cell = vec2(
            (sticker % ALBUM_COLUMNS) as f32,
            (sticker / ALBUM_COLUMNS) as f32,
        );
        (cell - vec2(2.5, 1.5)) * vec2(3.7, 4.4)
    };
    for sticker in 0..VisitView::STICKERS_A_PAGE {
        let colour = BRIGHT_COLOURS[(sticker + sticker / ALBUM_COLUMNS) % BRIGHT_COLOURS.len()];
        canvas.disc(place(sticker), 1.6, colour.with_w(0.18));
    }
    for (sticker, file) in stickers.iter().enumerate() {
        let Some(age_s) = newest_age_s.filter(|_| sticker + 1 == stickers.len()) else {
            fitted(canvas, place(sticker), Vec2::splat(HALF), file, load);
            continue;
        };
        let stuck = smoothstep(STICKING_S[0], STICKING_S[1], age_s);
        let half = (7.0 * appearing(age_s, calm)).lerp(HALF, stuck);
        let sway = if calm { 0.0 } else { 0.07 * (1.0 - stuck) };
        let angle = sway * sine_wave(age_s.into(), 1.6);
        canvas.with_transform(place(sticker) * stuck, half, angle, |canvas| {
            canvas.fading_ellipse(Vec2::splat(1.35), GOLD.with_w(1.0 - stuck));
            fitted(canvas, Vec2::ZERO, Vec2::ONE, file, load);
        });
    }
}

/// Draws notes of music that drift up both sides of a song's picture.
fn notes(canvas: &mut Canvas, age_s: f32) {
    for (note, colour) in BRIGHT_COLOURS.into_iter().enumerate() {
        let risen = (age_s / 7.0 + note as f32 / 6.0).fract();
        let side = if note % 2 == 0 { -8.6 } else { 8.2 };
        let centre = vec2(side + 0.6 * (risen * 9.0).sin(), 8.0 - 14.5 * risen);
        let size = smoothstep(0.0, 0.15, risen) * smoothstep(1.0, 0.85, risen);
        canvas.with_transform(centre, size.max(0.01), 0.12, |canvas| {
            canvas.fill(&canvas.ellipse(Vec2::ZERO, vec2(0.9, 0.7)), colour);
            canvas.stroke(&[vec2(0.72, 0.0), vec2(0.72, -2.6)], 0.36, colour);
            canvas.stroke(&[vec2(0.75, -2.55), vec2(1.7, -2.0)], 0.5, colour);
        });
    }
}

/// The screen dims slowly round the picture, so that nothing flashes.
fn reward(canvas: &mut Canvas, layout: &Layout, file: &[u8], age_s: f32, load: &mut LoadPicture) {
    let middle = layout.size / 2.0;
    let shown = smoothstep(0.0, 0.8, age_s);
    canvas.fill(
        &outline::rounded_box(middle, middle + 8.0, 1.0),
        INK.with_w(shown),
    );
    let room = (middle - 2.5 * layout.unit) * shown.max(0.01);
    fitted(canvas, middle, room, file, load);
}
