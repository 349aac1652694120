//! The trail: a star for each posture played, a ring for this one, and a dot for each to come.

use game::scene::Trail;
use glam::{Vec2, vec2};

use crate::{
    canvas::{Canvas, outline},
    layout::Layout,
    palette::{AMBER, BLUE, GOLD, WHITE, rgb},
};

/// A longer list is drawn to scale, several postures to a stop.
const MOST_STOPS: usize = 14;

/// Draws the trail at the top of the screen.
pub fn draw(canvas: &mut Canvas, layout: &Layout, trail: Trail) {
    let stops = trail.total.min(MOST_STOPS);
    if stops == 0 {
        return;
    }
    let done = (trail.done.min(trail.total) as f64 * stops as f64 / trail.total as f64) as usize;
    let area = layout.trail;
    let step = (area.half.x * 2.0 / (stops as f32 + 0.3)).min(area.half.y * 1.9);
    let at = |stop: usize| vec2(stop as f32 - (stops - 1) as f32 / 2.0, 0.0);
    canvas.with_transform(area.centre, step, 0.0, |canvas| {
        canvas.stroke(
            &[at(0) - Vec2::X * 0.1, at(stops - 1) + Vec2::X * 0.1],
            1.06,
            WHITE.with_w(0.72),
        );
        canvas.stroke(&[at(0), at(stops - 1)], 0.07, rgb(0xb5cbe6));
        canvas.stroke(&[at(0), at(done.min(stops - 1))], 0.1, GOLD);
        for stop in 0..stops {
            if stop < done {
                canvas.fill(&outline::star(at(stop), 0.46), AMBER);
                canvas.fill(&outline::star(at(stop), 0.38), GOLD);
            } else if stop == done {
                canvas.disc(at(stop), 0.31, BLUE);
                canvas.disc(at(stop), 0.19, WHITE);
            } else {
                canvas.disc(at(stop), 0.16, rgb(0x9db8dc));
            }
        }
    });
}
