//! Tells a body from a picture of one by its depth.

use glam::Vec2;

use super::landmarks::{Landmarks, NOSE};
use crate::Frame;

/// The background is read this far to each side of the nose, in body sizes. That is clear of the
/// head, and still within any picture that shows the shoulders.
const BESIDE_HEAD: [f32; 3] = [0.11, 0.14, 0.17];
/// A head is at least this thick, in metres, so even one that touches a wall stands out so far.
const HEAD_M: f32 = 0.15;

/// Whether the head is measured to stand out from what is on both sides of it.
pub fn stands_out(landmarks: &Landmarks, frame: &Frame) -> bool {
    let nose = landmarks.points[NOSE].pixel;
    let across = landmarks.region().across * landmarks.size();
    let mut face = [0.0, -0.02, 0.02, -0.04, 0.04].into_iter();
    let Some(face_m) = face.find_map(|offset| frame.depth_m(nose + across * offset)) else {
        return false;
    };
    let is_clear = |side: Vec2| {
        let mut depths = BESIDE_HEAD
            .into_iter()
            .filter_map(|offset| frame.depth_m(nose + side * offset))
            .peekable();
        // A wall that is out of the camera's range gives no readings at all.
        depths.peek().is_none() || depths.any(|depth_m| depth_m - face_m >= HEAD_M)
    };
    is_clear(across) && is_clear(-across)
}
