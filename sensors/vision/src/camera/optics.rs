//! The geometry of a depth camera's two lenses.
//!
//! Points are in millimetres, with x to the right, y down and z forward, as the lens looks out.

use glam::{Mat3, Vec2, Vec3};
use tracking::Lens;

/// Both lenses, and how one is placed beside the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Optics {
    pub depth: Intrinsics,
    pub colour: Intrinsics,
    /// How the colour lens bends straight lines. A depth picture comes without distortion.
    pub distortion: Distortion,
    /// Turns a direction of the depth lens into the colour lens's.
    pub colour_from_depth: Mat3,
    /// Where the depth lens is, seen from the colour lens.
    pub depth_lens_mm: Vec3,
}

/// One lens at one size of picture, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intrinsics {
    /// The focal length, across and down.
    pub focal: Vec2,
    /// The pixel that lies straight ahead.
    pub centre: Vec2,
}

/// The five terms of Brown's model, in the usual order: k1, k2, p1, p2, k3.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Distortion(pub [f32; 5]);

impl Intrinsics {
    /// An ideal lens that sees `view_deg` from the top of a picture of this `size` to the bottom.
    pub(super) fn nominal(size: Vec2, view_deg: f32) -> Self {
        Self {
            focal: Vec2::splat(size.y / 2.0 / (view_deg / 2.0).to_radians().tan()),
            centre: (size - 1.0) / 2.0,
        }
    }

    /// The lens as the tracker takes it, with square pixels.
    pub(super) fn lens(&self) -> Lens {
        Lens {
            focal: self.focal.element_sum() / 2.0,
            centre: self.centre,
        }
    }
}

impl Distortion {
    /// Where the lens shows a point that an ideal one would show at `point`. Both are in focal
    /// lengths from the centre.
    #[inline]
    pub(super) fn apply(&self, point: Vec2) -> Vec2 {
        let [k1, k2, p1, p2, k3] = self.0;
        let Vec2 { x, y } = point;
        let r2 = point.length_squared();
        let radial = 1.0 + r2 * (k1 + r2 * (k2 + r2 * k3));
        let tangential = Vec2::new(
            2.0 * p1 * x * y + p2 * (r2 + 2.0 * x * x),
            2.0 * p2 * x * y + p1 * (r2 + 2.0 * y * y),
        );
        point * radial + tangential
    }
}
