//! Keeps a depth camera's noise from bending a straight limb.
//!
//! Noise moves an elbow or a knee off the line between its neighbours. Whichever way it moves, the
//! limb looks more bent, so the error does not average out, and a peak collects the worst of it.
//! On a small child, 3 cm looks like 20°.

use body::Limb;
use glam::Vec3;

use crate::bones::Bones;
use crate::histogram::Histogram;

/// How much one limb's middle joint shakes in depth from frame to frame.
#[derive(Clone, Debug)]
pub struct Jitter {
    limb: Limb,
    /// The joint's depth from midway between its neighbours, in the last two frames.
    earlier_m: [Option<f32>; 2],
    shakes_m: Histogram,
}

// These were chosen on drawn children, with other seeds than those of `make accuracy`.
/// A greater shake than this is real movement.
const MOST_SHAKE_M: f32 = 0.012;
/// The error in a joint's depth, and across the picture, in median shakes.
const DEPTH_ERROR: f32 = 5.5;
const PICTURE_ERROR: f32 = 4.5;
/// A bend that is within the error may still be real, so about 6° of it is kept. This is the
/// joint's distance from the line, in lengths of the upper bone.
const LEAST_KEPT: f32 = 0.05;
/// The worst is assumed at first, with the weight of this many frames.
const ASSUMED_SHAKES: usize = 2;

impl Jitter {
    pub fn new(limb: Limb) -> Self {
        let mut shakes_m = Histogram::new(0.0, MOST_SHAKE_M);
        for _ in 0..ASSUMED_SHAKES {
            shakes_m.add(MOST_SHAKE_M);
        }
        Self {
            limb,
            earlier_m: [None; 2],
            shakes_m,
        }
    }

    /// Takes in the next frame.
    pub fn see(&mut self, bones: &Bones) {
        let limb = bones.limb(self.limb);
        let depth_m = limb.map(|[upper, lower]| (upper.z - lower.z) / 2.0);
        if let ([Some(first), Some(second)], Some(third)) = (self.earlier_m, depth_m) {
            self.shakes_m.add((first - 2.0 * second + third).abs());
        }
        self.earlier_m = [self.earlier_m[1], depth_m];
    }

    /// Takes the part of the limb's bend that is noise out of `bones`. The limb's ends stay where
    /// they are, and a wide bend or a steady sensor is hardly affected.
    pub fn straighten(&self, bones: &mut Bones) {
        let Some([upper, lower]) = bones.limb(self.limb) else {
            return;
        };
        let along = (upper + lower).normalize_or(Vec3::Y);
        let toward_camera = Vec3::Z.reject_from_normalized(along).normalize_or(Vec3::Z);
        let offset = upper.reject_from_normalized(along);
        let in_depth = offset.project_onto_normalized(toward_camera);

        let shake_m = self.shakes_m.median().unwrap_or(MOST_SHAKE_M);
        let mut kept = beyond_error(in_depth, DEPTH_ERROR * shake_m)
            + beyond_error(offset - in_depth, PICTURE_ERROR * shake_m);
        let least = offset.clamp_length_max(LEAST_KEPT * upper.length());
        if kept.length() < least.length() {
            kept = least;
        }
        let noise = offset - kept;
        bones.set_limb(self.limb, Some([upper - noise, lower + noise]));
    }
}

/// The part of `offset` that an error of this size does not explain. It grows smoothly, so that a
/// small change in either makes a small change in the bend.
fn beyond_error(offset: Vec3, error_m: f32) -> Vec3 {
    let errors = offset.length() / error_m.max(f32::EPSILON);
    offset - offset / (1.0 + errors.powi(4))
}
