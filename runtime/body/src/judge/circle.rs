//! Finds a round, closed loop in the path that a part of the body draws.

use std::f32::consts::PI;

use glam::Vec2;

/// The latest stretch of a path. Its two axes are a movement's first two swings.
#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    /// The points, oldest first, each with its age in seconds.
    pub(super) points: Vec<(f32, Vec2)>,
}

/// A loop that has just been closed.
pub(super) struct Loop {
    /// How far it spreads along each axis.
    pub span: Vec2,
    pub took_s: f32,
}

/// Points closer together than this are jitter, which would make the path look longer than it is.
const SPACING: f32 = 3.0;
/// A loop is closed when the gap between its ends is less than this share of its length.
const GAP: f32 = 0.15;

impl Trail {
    /// Lets `dt_s` pass, and forgets the points that are older than `longest_s`.
    pub fn age(&mut self, dt_s: f32, longest_s: f32) {
        for (age_s, _) in &mut self.points {
            *age_s += dt_s;
        }
        self.points.retain(|(age_s, _)| *age_s <= longest_s);
    }

    /// Adds a point. If that closes a loop which is wide and round enough, the path starts afresh.
    pub fn extend(&mut self, to: Vec2, least_span: Vec2, least_roundness: f32) -> Option<Loop> {
        let last = self.points.last();
        if last.is_some_and(|(_, last)| last.distance(to) < SPACING) {
            return None;
        }
        let found = self.loop_ending_at(to, least_span, least_roundness);
        if found.is_some() {
            self.points.clear();
        }
        self.points.push((0.0, to));
        found
    }

    fn loop_ending_at(&self, end: Vec2, least_span: Vec2, least_roundness: f32) -> Option<Loop> {
        let mut length = 0.0;
        let mut area = 0.0;
        let mut low = end;
        let mut high = end;
        let mut later = end;
        for &(age_s, point) in self.points.iter().rev() {
            length += point.distance(later);
            area += (point - end).perp_dot(later - end) / 2.0;
            low = low.min(point);
            high = high.max(point);
            later = point;

            let gap = point.distance(end);
            let span = high - low;
            // No shape encloses more than a circle of the same length, whose roundness is 1.
            let roundness = 4.0 * PI * area.abs() / ((length + gap) * (length + gap));
            if gap < GAP * length && span.cmpge(least_span).all() && roundness >= least_roundness {
                return Some(Loop {
                    span,
                    took_s: age_s,
                });
            }
        }
        None
    }
}
