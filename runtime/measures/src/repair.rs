//! Repairs the mistakes that the tracker makes with arms for seconds at a time. In each, one joint
//! is still right, and the person's usual lengths say where the other must be.

use body::Side;
use glam::Vec3;

use crate::bones::{Bone, Bones};

/// An elbow has slid if one bone is short by this share, and the other is long by as much.
const SLID: f32 = 0.2;
/// A sliding elbow leaves the two bones together no longer than this share of their usual length.
const WHOLE_ARM: f32 = 1.15;
/// A forearm of more than this share of its usual length has been stretched.
const STRETCHED: f32 = 1.25;
/// Its depth is to blame if it shows no longer than this share in the picture.
const SHOWN: f32 = 1.1;
/// The most by which lifted arms narrow the shoulders, as a share of their usual width.
const NARROWED: f32 = 0.2;

/// Moves the shoulders back out to their usual width, and leaves the elbows where they are. The
/// network draws a shoulder toward the neck as its arm is lifted.
pub fn widen_shoulders(bones: &mut Bones, usual_m: f32) {
    let Some(shoulders) = bones[Bone::Shoulders] else {
        return;
    };
    let lacking_m = (usual_m - shoulders.length()).clamp(0.0, NARROWED * usual_m);
    let added = shoulders.normalize_or_zero() * lacking_m;
    bones[Bone::Shoulders] = Some(shoulders + added);
    for side in Side::BOTH {
        if let Some(upper_arm) = &mut bones[Bone::UpperArm(side)] {
            *upper_arm -= added * side.sign() / 2.0;
        }
    }
}

/// The upper arm and forearm, repaired if need be. `usual_m` are their usual lengths.
pub fn repaired(arm: [Vec3; 2], usual_m: [f32; 2]) -> [Vec3; 2] {
    with_wrist_pulled_back(with_elbow_slid_back(arm, usual_m), usual_m)
}

/// When an arm points toward the camera, the network puts its elbow near the shoulder.
fn with_elbow_slid_back([upper, lower]: [Vec3; 2], [upper_m, lower_m]: [f32; 2]) -> [Vec3; 2] {
    let whole_m = upper_m + lower_m;
    let has_slid = upper.length() < (1.0 - SLID) * upper_m
        && lower.length() > (1.0 + SLID) * lower_m
        && upper.length() + lower.length() < WHOLE_ARM * whole_m;
    if !has_slid {
        return [upper, lower];
    }
    let span = upper + lower;
    let offset = upper.reject_from_normalized(span.normalize_or_zero());
    let upper = span * upper_m / whole_m + offset;
    [upper, span - upper]
}

/// A wrist beside a knee or a wheel takes its depth from that.
fn with_wrist_pulled_back([upper, lower]: [Vec3; 2], [upper_m, lower_m]: [f32; 2]) -> [Vec3; 2] {
    // A wrist may have been wrong for most of the time, but no forearm outgrows its upper arm.
    let lower_m = lower_m.min(upper_m);
    let shown_m = lower.truncate().length();
    if lower.length() <= STRETCHED * lower_m || shown_m >= SHOWN * lower_m {
        return [upper, lower];
    }
    let depth_m = (lower_m.powi(2) - shown_m.powi(2)).max(0.0).sqrt();
    [upper, lower.with_z(depth_m.copysign(lower.z))]
}
