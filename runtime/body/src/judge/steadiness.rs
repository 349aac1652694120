//! Tells a posture that is held from one that the body only passes through.

use std::time::Duration;

use glam::Vec3;

use crate::{Build, Limb, NormalisedBody, normalised::CM_PER_M, smoothing_factor};

/// Watches the ends of the limbs, from the start of a hold until they have come to rest.
#[derive(Clone, Debug, Default)]
pub(super) struct Steadiness {
    /// The latest moments, oldest first. Each has its age in seconds, and the smoothed end of each
    /// limb in centimetres.
    pub(super) trail: Vec<(f32, [Vec3; 5])>,
    /// The limbs have been at rest in this hold. A wobble after that does not undo it.
    pub(super) has_settled: bool,
}

/// However long a posture must be held, the limbs need to be at rest for only this much of it.
pub(super) const AT_REST: Duration = Duration::from_millis(500);
/// This calms a sensor's jitter, so that it is not taken for movement.
const SMOOTHING_S: f32 = 0.08;

impl Steadiness {
    /// Takes in where the limbs were for the last `dt`. Only the last `window` is remembered.
    pub fn follow(&mut self, dt: Duration, body: &NormalisedBody, window: Duration) {
        let mut ends = Limb::ALL.map(|limb| end_of(limb, body));
        if let Some((_, before)) = self.trail.last() {
            let factor = smoothing_factor(dt, SMOOTHING_S);
            for (end, before) in ends.iter_mut().zip(before) {
                *end = before.lerp(*end, factor);
            }
        }
        for (age_s, _) in &mut self.trail {
            *age_s += dt.as_secs_f32();
        }
        self.trail
            .retain(|(age_s, _)| *age_s < window.as_secs_f32());
        self.trail.push((0.0, ends));
    }

    /// How far the end of `limb` has wandered, in centimetres.
    pub fn wander_cm(&self, limb: Limb, body: &NormalisedBody) -> f32 {
        let mut low = Vec3::INFINITY;
        let mut high = Vec3::NEG_INFINITY;
        for (_, ends) in &self.trail {
            low = low.min(ends[limb as usize]);
            high = high.max(ends[limb as usize]);
        }
        body.gap(high - low)
    }
}

/// Where the far end of a limb is from its root, in centimetres. An arm is measured on the trunk,
/// so that a child who sways still holds their arms steady.
fn end_of(limb: Limb, body: &NormalisedBody) -> Vec3 {
    let build = Build::standard();
    let lengths = match limb {
        Limb::LeftArm | Limb::RightArm => [build.upper_arm, build.forearm + build.hand],
        Limb::LeftLeg | Limb::RightLeg => [build.thigh, build.shin],
        Limb::Trunk => [build.trunk, 0.0],
    };
    let [upper, lower] = body.bones(limb).unwrap_or_default();
    (upper * lengths[0] + lower * lengths[1]) * CM_PER_M
}
