//! The framed pictures that a visit is shown with.

use glam::{Vec2, vec2};

use crate::{
    canvas::{Canvas, outline::rounded_box},
    palette::{Colour, GREEN, INK, MIST, WHITE},
    picture::{LoadPicture, loose_name},
};

/// Draws a square card that reaches `half` to each side of `centre`. Its picture is cropped to fill
/// it.
pub fn card(
    canvas: &mut Canvas,
    centre: Vec2,
    half: f32,
    file: &[u8],
    frame: Colour,
    load: &mut LoadPicture,
) {
    canvas.with_transform(centre, half, 0.0, |canvas| {
        let shadow = rounded_box(vec2(0.0, 0.06), Vec2::ONE, 0.28);
        canvas.blurred(&shadow, 0.14, INK.with_w(0.22));
        canvas.fill(&rounded_box(Vec2::ZERO, Vec2::ONE, 0.28), frame);
        let name = loose_name(file);
        if let Some(pixels) = load(&name) {
            let window = rounded_box(Vec2::ZERO, Vec2::splat(0.9), 0.19);
            // A yellow symbol would be lost on a gold frame.
            canvas.fill(&window, WHITE);
            let reach = pixels / pixels.min_element() * 0.9;
            canvas.picture(&window, &name, Vec2::ZERO, reach);
        }
    });
}

/// Draws the card of an activity that is done: pale, and with a tick.
pub fn done_card(
    canvas: &mut Canvas,
    centre: Vec2,
    half: f32,
    file: &[u8],
    load: &mut LoadPicture,
) {
    card(canvas, centre, half, file, WHITE, load);
    canvas.with_transform(centre, half, 0.0, |canvas| {
        canvas.fill(&rounded_box(Vec2::ZERO, Vec2::ONE, 0.28), WHITE.with_w(0.5));
        canvas.with_transform(Vec2::splat(0.42), 0.62, 0.0, |canvas| {
            canvas.disc(Vec2::ZERO, 1.0, WHITE);
            canvas.disc(Vec2::ZERO, 0.86, GREEN);
            let corner = vec2(-0.12, 0.36);
            canvas.stroke(&[vec2(-0.44, 0.04), corner], 0.26, WHITE);
            canvas.stroke(&[corner, vec2(0.44, -0.3)], 0.26, WHITE);
        });
    });
}

/// Draws a round picture in a ring of radius 1, which empties as a clock's hand goes round.
pub fn timer(
    canvas: &mut Canvas,
    file: &[u8],
    share_left: f32,
    colour: Colour,
    load: &mut LoadPicture,
) {
    let shadow = canvas.ellipse(vec2(0.0, 0.04), Vec2::ONE);
    canvas.blurred(&shadow, 0.1, INK.with_w(0.2));
    canvas.disc(Vec2::ZERO, 1.0, WHITE);
    canvas.stroke(&canvas.arc(Vec2::ZERO, 0.84, 0.0, 1.0), 0.18, MIST);
    if share_left > 0.0 {
        let left = canvas.arc(Vec2::ZERO, 0.84, 1.0 - share_left.min(1.0), 1.0);
        canvas.stroke(&left, 0.2, colour);
    }
    let name = loose_name(file);
    if let Some(pixels) = load(&name) {
        let window = canvas.ellipse(Vec2::ZERO, Vec2::splat(0.69));
        let reach = pixels / pixels.min_element() * 0.69;
        canvas.picture(&window, &name, Vec2::ZERO, reach);
    }
}

/// Draws a picture whole and undistorted, as large as fits within `room` to each side of `centre`.
pub fn fitted(canvas: &mut Canvas, centre: Vec2, room: Vec2, file: &[u8], load: &mut LoadPicture) {
    let name = loose_name(file);
    if let Some(pixels) = load(&name) {
        let half = pixels * (room / pixels).min_element();
        let outline = rounded_box(centre, half, half.min_element() * 0.05);
        canvas.picture(&outline, &name, centre, half);
    }
}
