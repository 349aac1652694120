//! Tells a body from a picture of one by its depth.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::landmarks::{Landmarks, NOSE};
use crate::{Frame, depth::quantile};

/// The background is read this far to each side of the nose, in body sizes. That is clear of the
/// head, and still within any picture that shows the shoulders.
const BESIDE_HEAD: f32 = 0.14;
/// Each depth is the median of nine readings that are this far apart, in body sizes.
const SPACING: f32 = 0.02;
/// A head is at least this thick, in metres, so even one that touches a wall stands out so far.
const HEAD_M: f32 = 0.15;
/// A depth camera's noise grows with the square of the distance. At one metre, this much is allowed
/// for it, in metres.
const NOISE_M: f32 = 0.008;

/// Whether the head is measured to stand out from what is on both sides of it.
pub fn stands_out(landmarks: &Landmarks, frame: &Frame) -> bool {
    let nose = landmarks.points[NOSE].pixel;
    let across = landmarks.region().across * landmarks.size();
    let depth_m = |middle: Vec2| {
        let offsets = (0..9).map(|at| Vec2::new((at % 3 - 1) as f32, (at / 3 - 1) as f32));
        let pixels = offsets.map(|offset| middle + offset * SPACING * landmarks.size());
        let mut readings: ArrayVec<f32, 9> = pixels.filter_map(|at| frame.depth_m(at)).collect();
        quantile(&mut readings, 0.5)
    };
    let Some(face_m) = depth_m(nose) else {
        return false;
    };
    let least_m = face_m + HEAD_M + NOISE_M * face_m * face_m;
    // A wall that is out of the camera's range gives no readings at all.
    let is_clear = |side: Vec2| depth_m(nose + side * BESIDE_HEAD).is_none_or(|it| it >= least_m);
    is_clear(across) && is_clear(-across)
}
