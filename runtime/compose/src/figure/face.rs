//! Packs a character's features and expression for the shader that paints the face.

use super::{Expression, look::Features};
use crate::palette::rgb;

/// A face as the shader takes it. `face.wgsl` says what each number is.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Face([[f32; 4]; 8]);

impl Face {
    /// The face that `features` make when `expression` moves them.
    pub fn new(features: &Features, expression: &Expression) -> Self {
        let e = expression;
        let [eye_x, eye_y] = features.eye_at;
        let [eye_width, eye_height] = features.eye_radii;
        // An open mouth starts higher, so that it stays clear of the chin.
        let mouth_height = features.mouth_height + e.mouth_open * 0.22 * e.smile.clamp(0.0, 1.0);
        Self([
            [
                eye_x,
                eye_y,
                eye_width * (1.0 + 0.06 * e.stare),
                eye_height * (1.0 + 0.12 * e.stare),
            ],
            [
                e.gaze_x,
                e.gaze_y,
                features.iris_radius * (1.0 - 0.14 * e.stare),
                e.squint,
            ],
            [e.lids, e.droop, features.brow_thickness, e.blush],
            [
                features.brow_height + e.brow_raise,
                e.brow_worry,
                e.brow_skew,
                0.0,
            ],
            [mouth_height, e.mouth_width, e.mouth_open, e.smile],
            rgb(features.iris).into(),
            rgb(features.brow).into(),
            rgb(features.cheek).into(),
        ])
    }
}
