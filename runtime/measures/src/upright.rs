//! Which way a trunk points when it does not lean.

use body::{Floor, Limb, Side};
use glam::{Quat, Vec3};

use crate::bones::{Bone, Bones};
use crate::histogram::Histogram;

/// What is known of the room's "up". A pitch is an angle toward the camera, in degrees.
#[derive(Clone, Debug)]
pub struct Upright {
    floor_up: Option<Vec3>,
    trunk_pitches: Histogram,
    /// The pitch of the legs while both are straight.
    leg_pitches: Histogram,
}

const MOST_PITCH: f32 = 50.0;
/// People lean forward far more than back, so their trunk is taken to rest at a low quantile.
const RESTING_QUANTILE: f32 = 0.2;
/// A depth camera sees the belly and chest, and not the spine, so an upright trunk seems to lean
/// back. Up to this many degrees of that are put down to the camera.
const SEEMING_LEAN: f32 = 8.0;
/// The most that a camera is taken to be tilted, in degrees, when it has not seen the floor.
const MOST_TILT: f32 = 30.0;
const STRAIGHT_KNEE_DEG: f32 = 25.0;

impl Upright {
    pub fn new() -> Self {
        Self {
            floor_up: None,
            trunk_pitches: Histogram::new(-MOST_PITCH, MOST_PITCH),
            leg_pitches: Histogram::new(-MOST_PITCH, MOST_PITCH),
        }
    }

    /// Takes in the next steadied `bones`, and the `floor` if it is in view.
    pub fn see(&mut self, bones: &Bones, floor: Option<Floor>) {
        let floor_up = floor.and_then(|floor| floor.up.try_normalize());
        self.floor_up = floor_up.or(self.floor_up);
        if let Some(trunk) = bones[Bone::Trunk] {
            self.trunk_pitches.add(pitch(trunk));
        }
        let straight_leg = |side| {
            let [thigh, shin] = bones.limb(Limb::leg(side))?;
            let is_straight = thigh.angle_between(shin).to_degrees() < STRAIGHT_KNEE_DEG;
            is_straight.then_some(thigh + shin)
        };
        if let [Some(left), Some(right)] = Side::BOTH.map(straight_leg) {
            self.leg_pitches.add(pitch(-left - right));
        }
    }

    /// The `trunk` without the backward lean that it only seems to have. That can be told from the
    /// camera's tilt only if the floor is known.
    pub fn true_trunk(&self, trunk: Vec3) -> Vec3 {
        let Some(up) = self.floor_up else {
            return trunk;
        };
        let seeming = (pitch(up) - self.resting_pitch()).clamp(0.0, SEEMING_LEAN);
        pitched(seeming, trunk)
    }

    /// The direction of an upright trunk, on the camera's axes.
    pub fn up(&self) -> Vec3 {
        if let Some(up) = self.floor_up {
            return up;
        }
        let resting = self.resting_pitch();
        // Straight legs show that a trunk which is always bent forward is not upright. Those that
        // lie along the floor show nothing.
        let legs = self.leg_pitches.median();
        let plumb = legs
            .filter(|legs| legs.abs() < MOST_TILT)
            .unwrap_or(resting);
        pitched(resting.min(plumb).clamp(-MOST_TILT, MOST_TILT), Vec3::Y)
    }

    fn resting_pitch(&self) -> f32 {
        self.trunk_pitches.quantile(RESTING_QUANTILE).unwrap_or(0.0)
    }
}

fn pitched(degrees: f32, direction: Vec3) -> Vec3 {
    Quat::from_rotation_x(degrees.to_radians()) * direction
}

fn pitch(direction: Vec3) -> f32 {
    libm::atan2f(direction.z, direction.y).to_degrees()
}
