//! A person found in a single frame, who may or may not be the player.

use body::Skeleton;

use super::{
    features::Features,
    landmarks::{Landmarks, NOSE},
    lift,
    outline::Outline,
    relief,
};
use crate::Frame;

/// What one frame shows of one person, before any smoothing.
#[derive(Clone)]
pub struct Candidate {
    pub landmarks: Landmarks,
    pub skeleton: Skeleton,
    pub features: Features,
    pub outline: Outline,
    /// Whether this is clearly a human shape, and depth shows that it is no picture.
    pub is_solid: bool,
}

impl Candidate {
    /// The person who has these `landmarks` in `frame`.
    pub fn new(landmarks: Landmarks, frame: &Frame) -> Self {
        let skeleton = lift::skeleton(&landmarks, frame);
        Self {
            features: Features::of(&landmarks, &skeleton, frame),
            outline: Outline::of(&landmarks, frame),
            is_solid: landmarks.is_clear() && relief::stands_out(&landmarks, frame),
            landmarks,
            skeleton,
        }
    }

    /// Whether `other` is this same person, found a second time in the same frame.
    pub fn is_same_person(&self, other: &Self) -> bool {
        let [a, b] = [self, other].map(|found| found.landmarks.points[NOSE].pixel);
        a.distance(b) < 0.08 * self.landmarks.size().min(other.landmarks.size())
    }
}
