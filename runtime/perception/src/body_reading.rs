//! Where each part of the child's figure is, for games in which the body touches things.

use body::{Figure, Joint, Side};
use glam::{Vec2, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// The child's figure as it is drawn, flat and in whole millimetres. Recordings store this, so the
/// fields' names and the order of the joints are fixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BodyReading {
    /// Each of [`JOINTS`], with the figure standing at its origin.
    joints: [[i16; 2]; JOINTS.len()],
    /// How far the figure has swayed from its origin.
    sway: i16,
    /// How far the child's chest is across the room, to the right as they face the wall.
    across: i16,
    /// How many of the child's own millimetres a metre of the figure stands for.
    scale: i16,
    /// The camera sees both of the child's legs.
    pub has_legs: bool,
}

const JOINTS: [Joint; 15] = [
    Joint::Pelvis,
    Joint::Neck,
    Joint::Head,
    Joint::Shoulder(Side::Left),
    Joint::Shoulder(Side::Right),
    Joint::Elbow(Side::Left),
    Joint::Elbow(Side::Right),
    Joint::Hand(Side::Left),
    Joint::Hand(Side::Right),
    Joint::Hip(Side::Left),
    Joint::Hip(Side::Right),
    Joint::Knee(Side::Left),
    Joint::Knee(Side::Right),
    Joint::Ankle(Side::Left),
    Joint::Ankle(Side::Right),
];
const MM_PER_M: f32 = 1000.0;

/// What has been measured of the child themselves, and not of their figure.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Measured {
    pub across_m: f32,
    pub scale: f32,
    pub has_legs: bool,
}

impl BodyReading {
    /// `figure` has not been moved by `sway`.
    pub(crate) fn new(figure: &Figure, sway: f32, measured: Measured) -> Self {
        let millimetres = |metres: f32| (metres * MM_PER_M).round() as i16;
        Self {
            joints: JOINTS.map(|joint| figure.at(joint).xy().to_array().map(millimetres)),
            sway: millimetres(sway),
            across: millimetres(measured.across_m),
            scale: millimetres(measured.scale),
            has_legs: measured.has_legs,
        }
    }

    /// Where a joint of the figure is from the figure's origin, in metres. The figure is a mirror
    /// image, so its right hand is the child's left. A joint that is not kept is at the origin.
    pub fn at(&self, joint: Joint) -> Vec2 {
        let place = JOINTS.iter().position(|kept| *kept == joint);
        let millimetres = place.map_or([0; 2], |place| self.joints[place]);
        Vec2::from(millimetres.map(f32::from)) / MM_PER_M
    }

    /// How far the figure has swayed from its origin, in metres.
    pub fn sway_m(&self) -> f32 {
        f32::from(self.sway) / MM_PER_M
    }

    /// How far the child's chest is across the room, in their own metres from any fixed place.
    pub fn across_m(&self) -> f32 {
        f32::from(self.across) / MM_PER_M
    }

    /// How many times as long as the figure's arm the child's is.
    pub fn scale(&self) -> f32 {
        f32::from(self.scale) / MM_PER_M
    }
}
