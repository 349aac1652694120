//! The picture schedule in the top left corner, and the count-down before each change. Lengths are
//! in the layout's units, from that corner.

use glam::{FloatExt, Vec2, vec2};

use super::cards::{card, done_card};
use crate::{
    animation::smoothstep,
    canvas::{Canvas, outline::rounded_box},
    palette::{AMBER, BLUE, GOLD, INK, MIST, WHITE},
    picture::LoadPicture,
    visit_view::VisitView,
};

/// How much of the top edge the schedule takes.
pub const WIDTH: f32 = 44.0;
/// The middles of the card that was done last, of the present one, and of the next two.
const PLACES: [Vec2; 4] = [
    vec2(5.6, 8.0),
    vec2(16.6, 7.8),
    vec2(28.8, 8.0),
    vec2(38.2, 8.0),
];
const BEADS: usize = 5;

/// Draws what was done last, what is now and what comes next.
pub fn draw(canvas: &mut Canvas, visit: &VisitView, load: &mut LoadPicture) {
    let [done_at, now_at, next_at, later_at] = PLACES;
    let done = visit.now.checked_sub(1);
    let picture = |ahead: usize| visit.schedule.get(visit.now + ahead);
    let strip = rounded_box(vec2(22.0, 8.6), vec2(21.0, 7.8), 3.4);
    canvas.fill(&strip, WHITE.with_w(0.6));
    if let Some(file) = done.and_then(|place| visit.schedule.get(place)) {
        done_card(canvas, done_at, 3.6, file, load);
    }
    if let Some(file) = picture(2) {
        card(canvas, later_at, 3.6, file, WHITE, load);
    }
    if let Some(file) = picture(0) {
        card(canvas, now_at, 6.2, file, GOLD, load);
        let [start, end] = [-5.2, 5.2].map(|x| now_at + vec2(x, 7.3));
        canvas.stroke(&[start, end], 1.2, MIST);
        if visit.share_left > 0.0 {
            let reached = start.lerp(end, visit.share_left.min(1.0));
            canvas.stroke(&[start, reached], 1.2, BLUE);
        }
    }
    let Some(left_s) = visit.countdown_s else {
        if let Some(file) = picture(1) {
            card(canvas, next_at, 4.8, file, WHITE, load);
        }
        return;
    };
    // What comes next swells, so that the child sees it coming.
    let grown = smoothstep(0.0, 0.8, VisitView::COUNTDOWN_S - left_s);
    let centre = next_at.lerp(vec2(33.4, 10.4), grown);
    if let Some(file) = picture(1) {
        card(canvas, centre, 4.8.lerp(9.4, grown), file, WHITE, load);
    }
    canvas.with_transform(vec2(26.0, 24.0), grown.max(0.01), 0.0, |canvas| {
        beads(canvas, left_s / VisitView::COUNTDOWN_S);
    });
}

/// Draws a row of beads that melt away from the right, until only `share_left` of them is there.
fn beads(canvas: &mut Canvas, share_left: f32) {
    let tray = rounded_box(Vec2::ZERO, vec2(17.0, 3.7), 3.7);
    canvas.blurred(&tray, 1.0, INK.with_w(0.2));
    canvas.fill(&tray, WHITE);
    for bead in 0..BEADS {
        let centre = vec2((bead as f32 - 2.0) * 6.5, 0.0);
        canvas.disc(centre, 0.9, MIST);
        let size = smoothstep(0.0, 0.25, share_left * BEADS as f32 - bead as f32);
        if size > 0.0 {
            canvas.disc(centre, 2.8 * size, AMBER);
            canvas.disc(centre, 2.4 * size, GOLD);
            canvas.disc(centre - 0.9 * size, 0.7 * size, WHITE.with_w(0.8));
        }
    }
}
