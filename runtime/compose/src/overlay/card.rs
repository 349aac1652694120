//! Things in frames: a game's picture, and the snapshots of the closing album.

use game::scene::AlbumPage;
use glam::{Vec2, vec2};

use crate::{
    animation::ease_out_back,
    canvas::{Canvas, Triangulation, outline},
    figure::{PITCH, Placement},
    layout::{Area, Spot},
    palette::{AMBER, BRIGHT_COLOURS, CREAM, GOLD, INK, MIST, WHITE, rgb},
    picture::PHOTO,
    scenery,
};

/// Half the size of a snapshot's picture, in the metres of the figures in it.
const PHOTO_M: Vec2 = vec2(1.45, 0.88);
/// Half the size of a snapshot's card, which has a deeper margin below the picture.
const CARD_M: Vec2 = vec2(1.54, 1.07);
/// Each further child makes both this much wider, in the same metres.
const CHILD_WIDTH_M: f32 = 1.05;
/// A longer album shows its progress to scale, with several pages to a star.
const MOST_STARS: usize = 14;

/// Draws one of the game's pictures in `area`, whole and undistorted. `pixels` is the picture's own
/// size, and `grown` scales the card as it appears.
pub fn picture(canvas: &mut Canvas, area: Area, unit: f32, name: &str, pixels: Vec2, grown: f32) {
    let half = pixels * ((area.half - 1.6 * unit) / pixels).min_element();
    canvas.with_transform(area.centre, grown.max(0.01), 0.0, |canvas| {
        let frame = half + 1.4 * unit;
        canvas.blurred(
            &outline::rounded_box(Vec2::Y * 0.7 * unit, frame, 3.0 * unit),
            1.8 * unit,
            INK.with_w(0.25),
        );
        canvas.fill(&outline::rounded_box(Vec2::ZERO, frame, 3.0 * unit), WHITE);
        canvas.picture(
            &outline::rounded_box(Vec2::ZERO, half, 1.7 * unit),
            name,
            Vec2::ZERO,
            half,
        );
    });
}

/// Draws a snapshot that drops onto the pile in `room`. `pixels` is the size of the child's photo,
/// if there is one. Returns where Max and each of so many `children` go in the snapshot.
pub fn snapshot(
    canvas: &mut Canvas,
    room: Area,
    page: &AlbumPage,
    pixels: Option<Vec2>,
    children: usize,
) -> (Placement, Vec<Placement>) {
    let wider = Vec2::X * CHILD_WIDTH_M / 2.0 * children.saturating_sub(1) as f32;
    let card_m = CARD_M + wider;
    let photo_m = PHOTO_M + wider;
    let scale = (room.half / (card_m + 0.1)).min_element();
    let lean_of = |index: usize| [-0.045, 0.035, -0.02, 0.05][index % 4];
    let blank = |canvas: &mut Canvas| {
        canvas.blurred(
            &outline::rounded_box(vec2(0.0, 0.025), card_m, 0.07),
            0.07,
            INK.with_w(0.25),
        );
        canvas.fill(&outline::rounded_box(Vec2::ZERO, card_m, 0.06), CREAM);
    };
    if let Some(under) = page.index.checked_sub(1) {
        canvas.with_transform(room.centre, scale, lean_of(under), blank);
    }
    let landed = ease_out_back(page.age_s / 0.35);
    let scale = scale * (0.82 + 0.18 * landed);
    let lean = lean_of(page.index) * (3.0 - 2.0 * landed);
    let photo = vec2(0.0, photo_m.y + 0.09 - card_m.y);
    let floor = photo.y + photo_m.y - 0.15;
    canvas.with_transform(room.centre, scale, lean, |canvas| {
        blank(canvas);
        let sky = |point: Vec2| {
            rgb(0x9fdaf8).lerp(rgb(0xf4fae9), (point.y - photo.y) / photo_m.y / 2.0 + 0.5)
        };
        canvas.fill_shaded(
            &outline::rounded_box(photo, photo_m, 0.03),
            Triangulation::Fan,
            0.0,
            sky,
        );
        canvas.with_transform(photo + wider + vec2(1.08, -0.62), 0.17, 0.0, scenery::cloud);
        canvas.fill(
            &outline::rounded_box(vec2(0.0, floor - 0.03), vec2(photo_m.x, 0.18), 0.03),
            rgb(0xaee287),
        );
        if let Some(pixels) = pixels {
            let at = photo + vec2(0.7, 0.0);
            let half = pixels * ((photo_m * vec2(0.5, 1.0) - 0.06) / pixels).min_element();
            canvas.fill(&outline::rounded_box(at, half + 0.03, 0.07), WHITE);
            canvas.picture(&outline::rounded_box(at, half, 0.05), PHOTO, at, half);
        }
        canvas.with_transform(vec2(0.0, -card_m.y + 0.02), 1.0, -0.05, |canvas| {
            canvas.fill(
                &outline::rounded_box(Vec2::ZERO, vec2(0.3, 0.075), 0.015),
                BRIGHT_COLOURS[page.index % BRIGHT_COLOURS.len()].with_w(0.85),
            );
        });
        progress_stars(canvas, page);
    });
    let placed = |x: f32| {
        let origin = room.centre + Vec2::from_angle(lean).rotate(vec2(x, floor)) * scale;
        Placement {
            spot: Spot { origin, scale },
            turn: 0.0,
            lean,
            pitch: PITCH,
        }
    };
    let child_x = |child: usize| 0.7 - wider.x + CHILD_WIDTH_M * child as f32;
    let places = (0..children).map(|child| placed(child_x(child)));
    (placed(-0.68 - wider.x), places.collect())
}

/// A star for each snapshot so far, and a dot for each to come.
fn progress_stars(canvas: &mut Canvas, page: &AlbumPage) {
    let count = page.count.min(MOST_STARS);
    for star_index in 0..count {
        let at = vec2(
            (star_index as f32 - (count - 1) as f32 / 2.0) * 0.2,
            CARD_M.y - 0.145,
        );
        if star_index as f64 / count as f64 <= page.index as f64 / page.count as f64 {
            canvas.fill(&outline::star(at, 0.088), AMBER);
            canvas.fill(&outline::star(at, 0.07), GOLD);
        } else {
            canvas.disc(at, 0.035, MIST);
        }
    }
}
