//! Tells the player from other people by clothes, size and place. No face is looked at or kept.

use std::time::Duration;

use body::{Joint, Sensing, Skeleton, smoothing_factor};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::landmarks::{HIPS, Landmarks, SHOULDERS};
use crate::{Frame, depth::quantile};

/// How somebody looks, and where they are.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    /// The median colour of the chest. It is held as logarithms, so that dimmer light only shifts
    /// it.
    shirt: Vec3,
    /// The colours at 25 points on the chest, of which `shirt` is the median.
    patches: [Vec3; 25],
    /// The middle of the hips, in pixels.
    hips: Vec2,
    /// The size of the body in the picture.
    size_px: f32,
    /// The length of the trunk and its distance, where there is depth.
    measured_m: Option<[f32; 2]>,
    /// Whether the person is bent over or crouching, which hides their clothes and their size.
    is_bent: bool,
}

// Each of these limits is the difference that, by itself, makes somebody another person.
const HUE_LIMIT: f32 = 0.45;
const BRIGHTNESS_LIMIT: f32 = 1.2;
/// The two limits on size are logarithms of ratios.
const TRUE_SIZE_LIMIT: f32 = 0.3;
const SIZE_IN_PICTURE_LIMIT: f32 = 0.4;
/// The limit on moving across the picture, in body sizes. It allows for the tracker's jitter, and
/// grows with each second out of sight.
const SIDEWAYS_JITTER: f32 = 0.3;
const SIDEWAYS_PER_S: f32 = 2.0;
/// The limit on moving in depth, in metres. It grows in the same way.
const DEPTH_JITTER_M: f32 = 0.45;
const DEPTH_M_PER_S: f32 = 2.0;

/// A trunk counts as upright if the cosine of its angle from the camera's up is at least this.
const UPRIGHT_COSINE: f32 = 0.7;
const SHORT_GAP: Duration = Duration::from_millis(500);
/// The time constant with which the remembered shirt and trunk length follow what is seen.
const LEARNING_S: f32 = 3.0;

impl Features {
    pub fn of(landmarks: &Landmarks, skeleton: &Skeleton, frame: &Frame) -> Self {
        let [shoulders, hips] =
            [SHOULDERS, HIPS].map(|pair| pair.map(|index| landmarks.points[index].pixel));
        let patches: [Vec3; 25] = std::array::from_fn(|at| {
            let across = 0.15 + 0.175 * (at % 5) as f32;
            let down = 0.1 + 0.17 * (at / 5) as f32;
            let point = shoulders[0]
                .lerp(shoulders[1], across)
                .lerp(hips[0].lerp(hips[1], across), down);
            let point = point.clamp(Vec2::ZERO, frame.size() - 1.0);
            let rgb = frame.pixel(point.x as u32, point.y as u32);
            // The offset keeps the noise in dark clothes from looking like colour.
            rgb.map(|value| (f32::from(value) + 25.0).ln()).into()
        });
        let median =
            |channel: usize| quantile(&mut patches.map(|patch| patch[channel]), 0.5).unwrap_or(0.0);
        let trunk = skeleton.get(Joint::Neck).zip(skeleton.get(Joint::Pelvis));
        let measured = if skeleton.sensing == Sensing::Measured {
            trunk
        } else {
            None
        };
        Self {
            shirt: [0, 1, 2].map(median).into(),
            patches,
            is_bent: trunk.is_some_and(|(neck, pelvis)| {
                (neck - pelvis).normalize_or_zero().y < UPRIGHT_COSINE
            }),
            hips: landmarks.framing[0],
            size_px: landmarks.size(),
            measured_m: measured.map(|(neck, pelvis)| [neck.distance(pelvis), -pelvis.z]),
        }
    }

    /// How much `other`, seen `gap` later, differs from this person. Above 1, `other` is somebody
    /// else.
    pub fn difference(&self, other: &Self, gap: Duration) -> f32 {
        let gap_s = gap.as_secs_f32();
        let colour_difference = |colour: Vec3| {
            let shift = colour - self.shirt;
            ((shift - shift.yzx()).abs().max_element() / HUE_LIMIT)
                .max(shift.element_sum().abs() / 3.0 / BRIGHTNESS_LIMIT)
        };
        // Arms or a toy may hide most of a shirt.
        let mut patch_differences = other.patches.map(colour_difference);
        let best_patches = quantile(&mut patch_differences, 0.25).unwrap_or(0.0);
        let clothes = colour_difference(other.shirt).min(best_patches);
        let sideways = self.hips.distance(other.hips)
            / self.size_px
            / (SIDEWAYS_JITTER + SIDEWAYS_PER_S * gap_s);
        let (size, depth) = match self.measured_m.zip(other.measured_m) {
            Some(([trunk, depth], [other_trunk, other_depth])) => (
                (other_trunk / trunk).ln() / TRUE_SIZE_LIMIT,
                (other_depth - depth) / (DEPTH_JITTER_M + DEPTH_M_PER_S * gap_s),
            ),
            None => (
                (other.size_px / self.size_px).ln() / (SIZE_IN_PICTURE_LIMIT + 0.5 * gap_s),
                0.0,
            ),
        };
        match (gap < SHORT_GAP, other.is_bent) {
            (true, true) => sideways.hypot(depth / 2.0),
            // Two people cannot change places in a short gap, so a difference in looks is then not
            // enough by itself.
            (true, false) => {
                Vec3::new(sideways, depth, (0.3 * clothes).min(0.7).hypot(0.6 * size)).length()
            }
            (false, _) => Vec3::new(sideways, depth, clothes.hypot(size)).length(),
        }
    }

    /// Moves these features toward those seen `now`, which is `dt` after the last update.
    pub fn learn(&mut self, now: &Self, dt: Duration) {
        let rate = if now.is_bent {
            0.0
        } else {
            smoothing_factor(dt.min(Duration::from_millis(200)), LEARNING_S)
        };
        let measured_m = match (self.measured_m, now.measured_m) {
            (Some([trunk, _]), Some([new_trunk, depth])) => {
                Some([trunk + (new_trunk - trunk) * rate, depth])
            }
            _ => now.measured_m,
        };
        let size_px = self.size_px + (now.size_px - self.size_px) * smoothing_factor(dt, 0.3);
        *self = Self {
            shirt: self.shirt.lerp(now.shirt, rate),
            measured_m,
            size_px,
            ..*now
        };
    }

    /// How far the hips are from the camera, where there is depth.
    pub fn distance_m(&self) -> Option<f32> {
        self.measured_m.map(|[_, distance]| distance)
    }
}
