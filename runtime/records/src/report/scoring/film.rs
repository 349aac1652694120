//! A moving figure, as the page's script reads it.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use body::{Build, Joint, Normaliser, Sensing, Side, Skeleton};
use glam::{Quat, Vec3};
use serde::Serialize;

pub const FRAMES_PER_S: f64 = 15.0;
/// Where the floor under the figure is among the values of a byte, which are centimetres.
const ORIGIN: Vec3 = Vec3::new(128.0, 32.0, 128.0);

/// A figure of about 120 cm that stands at the origin, frame by frame.
#[derive(PartialEq, Serialize)]
pub struct Film {
    /// In base64, a byte for X, Y and Z of each joint of each frame. Zeros are an unknown joint.
    frames: String,
    /// Whether Z was measured, so that there can be a view from the side.
    has_depth: bool,
}

impl Film {
    /// A film of `skeletons` that already stand at the origin.
    pub fn new(skeletons: impl Iterator<Item = Skeleton>) -> Self {
        let mut bytes = Vec::<u8>::new();
        let mut has_depth = true;
        for skeleton in skeletons {
            has_depth &= skeleton.sensing == Sensing::Measured;
            bytes.extend(
                Joint::ALL
                    .map(|it| as_bytes(skeleton.get(it)))
                    .as_flattened(),
            );
        }
        Self {
            frames: BASE64_STANDARD.encode(bytes),
            has_depth,
        }
    }

    /// The child as the camera saw them, but level, of the standard size, and in the middle. Every
    /// frame is moved alike, so their sways, turns and jumps stay. `None` if they are never seen.
    pub fn of_child(skeletons: &[Skeleton], is_seated: bool) -> Option<Self> {
        let (size, tilt) = size_and_tilt(skeletons)?;
        let level = |skeleton: &Skeleton| {
            let turn = match skeleton.floor.and_then(|floor| floor.up.try_normalize()) {
                Some(up) => Quat::from_rotation_arc(up, Vec3::Y),
                None => Quat::from_rotation_x(-tilt),
            };
            skeleton.map(|joint| turn * joint / size)
        };
        let levelled: Vec<_> = skeletons.iter().map(level).collect();
        let footing = footing(&levelled, is_seated)?;
        let placed = |skeleton: &Skeleton| skeleton.map(|joint| joint - footing);
        Some(Self::new(levelled.iter().map(placed)))
    }
}

/// The age of each frame in a film of this length. There is at least one.
pub fn ages(length: Duration) -> impl Iterator<Item = Duration> {
    let count = (length.as_secs_f64() * FRAMES_PER_S).round().max(1.0) as u32;
    (0..count).map(move |frame| length * frame / count)
}

fn as_bytes(joint: Option<Vec3>) -> [u8; 3] {
    let Some(metres) = joint else {
        return [0; 3];
    };
    let values = (metres * 100.0 + ORIGIN).round().to_array();
    values.map(|value| value.clamp(1.0, 255.0) as u8)
}

/// How many times the standard child's size the child is, and the camera's tilt if that is known.
fn size_and_tilt(skeletons: &[Skeleton]) -> Option<(f32, f32)> {
    let frame = Duration::from_secs_f64(FRAMES_PER_S.recip());
    let mut normaliser = Normaliser::default();
    let bodies = skeletons.iter().filter_map(|it| normaliser.see(frame, it));
    let size = quantile(bodies.map(|body| body.size()), 0.5)?;
    Some((size, normaliser.learnt.map_or(0.0, |(_, tilt)| tilt)))
}

/// The point of the floor over which the child mostly is.
fn footing(skeletons: &[Skeleton], is_seated: bool) -> Option<Vec3> {
    let build = Build::standard();
    let hips = skeletons.iter().filter_map(|it| it.get(Joint::Pelvis));
    let [x, y, z] = [0, 1, 2].map(|axis| quantile(hips.clone().map(|it| it[axis]), 0.5));
    // A child who jumps may be in the air for half of the time.
    let seen_floor = quantile(skeletons.iter().filter_map(sole), 0.25);
    let leg = if is_seated { build.shin } else { build.leg() };
    let floor = seen_floor.unwrap_or(y? - leg - build.ankle);
    Some(Vec3::new(x?, floor, z?))
}

/// The height of the lower foot's sole, if both ankles are seen.
fn sole(skeleton: &Skeleton) -> Option<f32> {
    let [left, right] = Side::BOTH.map(|side| {
        let heel = skeleton.get(Joint::Ankle(side))?.y - Build::standard().ankle;
        let toes = skeleton.get(Joint::Foot(side));
        Some(toes.map_or(heel, |toes| heel.min(toes.y)))
    });
    Some(left?.min(right?))
}

/// The value that this `share` of `values` lie below.
fn quantile(values: impl Iterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get((values.len() as f32 * share) as usize).copied()
}
