//! Telling the player from other people: by clothes, size and place. No face is looked at or kept.

use std::time::Duration;

use body::{Joint, Sensing, Skeleton, share};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::landmarks::{HIPS, Landmarks, SHOULDERS};
use crate::{Frame, depth::quantile};

/// How somebody looks, and where they are.
#[derive(Clone, Copy, Debug)]
pub struct Likeness {
    /// The middle colour of the chest, as logarithms, so that dimmer light only shifts it.
    shirt: Vec3,
    /// The colours that it was taken from.
    patches: [Vec3; 25],
    /// The middle of the hips, in pixels.
    hips: Vec2,
    /// The size of the body in the picture.
    size_px: f32,
    /// The length of the trunk and its distance, where there is depth.
    measured_m: Option<[f32; 2]>,
    /// They are bent over or crouching, which hides their clothes and their size.
    is_folded: bool,
}

// Each is the difference that, by itself, makes somebody another person.
const HUE: f32 = 0.45;
const BRIGHTNESS: f32 = 1.2;
/// Logarithms of ratios.
const TRUE_SIZE: f32 = 0.3;
const SIZE_IN_PICTURE: f32 = 0.4;
/// In body sizes and in metres: a tracker's jitter, and what each second out of sight adds.
const SIDEWAYS: (f32, f32) = (0.3, 2.0);
const DEPTH_M: (f32, f32) = (0.45, 2.0);
const UPRIGHT_COSINE: f32 = 0.7;
const A_MOMENT: Duration = Duration::from_millis(500);
const LEARNING_S: f32 = 3.0;

impl Likeness {
    pub fn of(landmarks: &Landmarks, skeleton: &Skeleton, frame: &Frame) -> Self {
        let [shoulders, hips] =
            [SHOULDERS, HIPS].map(|pair| pair.map(|index| landmarks.points[index].pixel));
        // The offset keeps the noise in dark clothes from looking like colour.
        let patches: [Vec3; 25] = std::array::from_fn(|at| {
            let (across, down) = (0.15 + 0.175 * (at % 5) as f32, 0.1 + 0.17 * (at / 5) as f32);
            let point = shoulders[0]
                .lerp(shoulders[1], across)
                .lerp(hips[0].lerp(hips[1], across), down);
            let point = point.clamp(Vec2::ZERO, frame.size() - 1.0);
            frame
                .pixel(point.x as u32, point.y as u32)
                .map(|it| (f32::from(it) + 25.0).ln())
                .into()
        });
        let middle =
            |channel: usize| quantile(&mut patches.map(|patch| patch[channel]), 0.5).unwrap_or(0.0);
        let trunk = skeleton.get(Joint::Neck).zip(skeleton.get(Joint::Pelvis));
        let measured = trunk.filter(|_| skeleton.sensing == Sensing::Measured);
        Self {
            shirt: [0, 1, 2].map(middle).into(),
            patches,
            is_folded: trunk.is_some_and(|(neck, pelvis)| {
                (neck - pelvis).normalize_or_zero().y < UPRIGHT_COSINE
            }),
            hips: landmarks.framing[0],
            size_px: landmarks.size(),
            measured_m: measured.map(|(neck, pelvis)| [neck.distance(pelvis), -pelvis.z]),
        }
    }

    /// How unlike this person `other` is, `gap` later. Above 1 it is somebody else.
    pub fn doubt(&self, other: &Self, gap: Duration) -> f32 {
        let gap_s = gap.as_secs_f32();
        let unlike = |colour: Vec3| {
            let shift = colour - self.shirt;
            ((shift - shift.yzx()).abs().max_element() / HUE)
                .max(shift.element_sum().abs() / 3.0 / BRIGHTNESS)
        };
        // Arms or a toy may hide most of a shirt.
        let clothes =
            unlike(other.shirt).min(quantile(&mut other.patches.map(unlike), 0.25).unwrap_or(0.0));
        let sideways =
            self.hips.distance(other.hips) / self.size_px / (SIDEWAYS.0 + SIDEWAYS.1 * gap_s);
        let (size, depth) = match self.measured_m.zip(other.measured_m) {
            Some(([trunk, depth], [other_trunk, other_depth])) => (
                (other_trunk / trunk).ln() / TRUE_SIZE,
                (other_depth - depth) / (DEPTH_M.0 + DEPTH_M.1 * gap_s),
            ),
            None => (
                (other.size_px / self.size_px).ln() / (SIZE_IN_PICTURE + 0.5 * gap_s),
                0.0,
            ),
        };
        match (gap < A_MOMENT, other.is_folded) {
            (true, true) => sideways.hypot(depth / 2.0),
            // Nobody changes places in a moment, so looks alone are then not enough.
            (true, false) => {
                Vec3::new(sideways, depth, (0.3 * clothes).min(0.7).hypot(0.6 * size)).length()
            }
            (false, _) => Vec3::new(sideways, depth, clothes.hypot(size)).length(),
        }
    }

    /// Takes in how they look `dt` later.
    pub fn learn(&mut self, now: &Self, dt: Duration) {
        let follow = if now.is_folded {
            0.0
        } else {
            share(dt.min(Duration::from_millis(200)), LEARNING_S)
        };
        let slowly = |([trunk, _], [now, depth]): ([f32; 2], [f32; 2])| {
            [trunk + (now - trunk) * follow, depth]
        };
        let measured_m = self
            .measured_m
            .zip(now.measured_m)
            .map(slowly)
            .or(now.measured_m);
        let size_px = self.size_px + (now.size_px - self.size_px) * share(dt, 0.3);
        *self = Self {
            shirt: self.shirt.lerp(now.shirt, follow),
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
