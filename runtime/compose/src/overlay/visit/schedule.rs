//! The picture schedule in the top left corner, and the count-down before each change. Lengths are
//! in the layout's units, from that corner.

use glam::{Vec2, vec2};

use super::cards::{card, done_card, timer};
use crate::{
    animation::smoothstep,
    canvas::{Canvas, outline::rounded_box},
    palette::{BLUE, CORAL, CREAM, GOLD, INK, MIST, WHITE},
    picture::LoadPicture,
    visit_view::VisitView,
};

/// How much of the top edge the schedule takes. Any more would reach Max's head.
pub const WIDTH: f32 = 32.0;
/// The middle and half the side of the card that was done last, of the present one, and of the next.
const DONE: (Vec2, f32) = (vec2(5.0, 8.2), 3.1);
const NOW: (Vec2, f32) = (vec2(14.8, 8.2), 6.2);
const NEXT: (Vec2, f32) = (vec2(26.0, 8.2), 4.4);
/// The count-down keeps clear of Max's head: under the schedule where he is tall, and beside it
/// where he is small.
const COUNTDOWN_UNDER: Vec2 = vec2(15.5, 33.0);
const COUNTDOWN_BESIDE: Vec2 = vec2(47.0, 19.0);
const COUNTDOWN_RADIUS: f32 = 13.5;

/// Draws what was done last, what is now and what comes next.
pub fn draw(canvas: &mut Canvas, visit: &VisitView, load: &mut LoadPicture) {
    let Some(now) = visit.schedule.get(visit.now) else {
        return;
    };
    let done = visit.schedule[..visit.now].last();
    let next = visit.schedule.get(visit.now + 1);
    let first = if done.is_some() { DONE } else { NOW };
    let last = if next.is_some() { NEXT } else { NOW };
    let left = first.0.x - first.1 - 0.9;
    let right = last.0.x + last.1 + 0.9;
    canvas.with_transform(vec2(1.0 - left, 0.0), 1.0, 0.0, |canvas| {
        let centre = vec2(left.midpoint(right), 9.2);
        let strip = rounded_box(centre, vec2((right - left) / 2.0, 8.2), 2.8);
        canvas.blurred(&strip, 1.0, INK.with_w(0.18));
        canvas.fill(&strip, CREAM);
        if let Some(file) = done {
            done_card(canvas, DONE.0, DONE.1, file, load);
        }
        if let Some(file) = next {
            card(canvas, NEXT.0, NEXT.1, file, WHITE, load);
        }
        card(canvas, NOW.0, NOW.1, now, GOLD, load);
        let [start, end] = [-5.0, 5.0].map(|x| NOW.0 + vec2(x, 7.7));
        canvas.stroke(&[start, end], 1.4, MIST);
        if visit.share_left > 0.0 {
            let reached = start.lerp(end, visit.share_left.min(1.0));
            canvas.stroke(&[start, reached], 1.4, BLUE);
        }
    });
}

/// Before a change, what comes next grows out of the schedule, in a ring that empties.
pub fn countdown(
    canvas: &mut Canvas,
    visit: &VisitView,
    max_is_small: bool,
    load: &mut LoadPicture,
) {
    let (Some(left_s), Some(file)) = (visit.countdown_s, visit.schedule.get(visit.now + 1)) else {
        return;
    };
    let place = if max_is_small {
        COUNTDOWN_BESIDE
    } else {
        COUNTDOWN_UNDER
    };
    let grown = smoothstep(0.0, 0.8, VisitView::COUNTDOWN_S - left_s);
    let radius = (COUNTDOWN_RADIUS * grown).max(0.1);
    canvas.with_transform(NEXT.0.lerp(place, grown), radius, 0.0, |canvas| {
        timer(canvas, file, left_s / VisitView::COUNTDOWN_S, CORAL, load);
    });
}
