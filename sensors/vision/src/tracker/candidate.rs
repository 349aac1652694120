//! A person found in a single frame, who may or may not be the player.

use body::Skeleton;

use super::{
    landmarks::{Landmarks, NOSE},
    likeness::Likeness,
};

/// What one frame shows of one person, before any smoothing.
pub struct Found {
    pub landmarks: Landmarks,
    pub skeleton: Skeleton,
    pub likeness: Likeness,
}

impl Found {
    /// Whether `other` is this same person, found a second time in the same frame.
    pub fn is_at(&self, other: &Self) -> bool {
        let [a, b] = [self, other].map(|found| found.landmarks.points[NOSE].pixel);
        a.distance(b) < 0.08 * self.landmarks.size().min(other.landmarks.size())
    }
}
