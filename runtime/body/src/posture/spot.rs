//! Places on the body that a hand can touch and a check can measure.

use glam::{Quat, Vec3};
use serde::Deserialize;

use super::names::{Which, look_up};
use crate::normalised::CM_PER_M;
use crate::{Build, Joint, Limb, NormalisedBody, Side};

/// A place on the body as a file names it: "wrist", "other knee", "nose".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Spot {
    place: Place,
    which: Which,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Crown,
    Head,
    Nose,
    Ear,
    Neck,
    Chest,
    Tummy,
    Pelvis,
    Waist,
    Shoulder,
    Elbow,
    Wrist,
    Hand,
    Hip,
    Knee,
    Ankle,
    Toes,
}

const PLACES: [(&str, Place); 17] = [
    ("crown", Place::Crown),
    ("head", Place::Head),
    ("nose", Place::Nose),
    ("ear", Place::Ear),
    ("neck", Place::Neck),
    ("chest", Place::Chest),
    ("tummy", Place::Tummy),
    ("pelvis", Place::Pelvis),
    ("waist", Place::Waist),
    ("shoulder", Place::Shoulder),
    ("elbow", Place::Elbow),
    ("wrist", Place::Wrist),
    ("hand", Place::Hand),
    ("hip", Place::Hip),
    ("knee", Place::Knee),
    ("ankle", Place::Ankle),
    ("toes", Place::Toes),
];

impl Spot {
    /// Where the spot is on a body whose joints `at` gives, and whose surface `build` describes.
    pub fn locate(
        self,
        leading: Side,
        build: &Build,
        trunk: Quat,
        at: impl Fn(Joint) -> Option<Vec3>,
    ) -> Option<Vec3> {
        let side = self.which.side(leading);
        let on_head = |out: f32, up: f32, forward: f32| {
            Some(at(Joint::Head)? + trunk * Vec3::new(out * side.sign(), up, forward) * build.head)
        };
        let on_trunk = |height: f32, out: f32, forward: f32| {
            let spine = at(Joint::Pelvis)?.lerp(at(Joint::Neck)?, height);
            Some(spine + trunk * Vec3::new(out * side.sign(), 0.0, forward) * build.waist)
        };
        match self.place {
            Place::Crown => on_head(0.45, 1.05, 0.1),
            Place::Head => at(Joint::Head),
            Place::Nose => at(Joint::Nose).or_else(|| on_head(0.0, -0.15, 1.1)),
            Place::Ear => on_head(1.15, 0.0, 0.0),
            Place::Neck => at(Joint::Neck),
            Place::Chest => on_trunk(0.75, 0.2, 1.0),
            Place::Tummy => on_trunk(0.3, 0.2, 1.05),
            Place::Pelvis => at(Joint::Pelvis),
            Place::Waist => on_trunk(0.2, 1.05, 0.3),
            Place::Shoulder => at(Joint::Shoulder(side)),
            Place::Elbow => at(Joint::Elbow(side)),
            Place::Wrist => at(Joint::Wrist(side)),
            Place::Hand => at(Joint::Hand(side)).or_else(|| at(Joint::Wrist(side))),
            Place::Hip => at(Joint::Hip(side)),
            Place::Knee => at(Joint::Knee(side)),
            Place::Ankle => at(Joint::Ankle(side)),
            Place::Toes => at(Joint::Foot(side)).or_else(|| at(Joint::Ankle(side))),
        }
    }

    /// Where the spot is on `body`, in centimetres.
    pub fn on(self, body: &NormalisedBody, leading: Side) -> Option<Vec3> {
        let joint_at = |joint| body.joint(joint);
        let in_metres = self.locate(leading, &Build::standard(), body.trunk(), joint_at)?;
        Some(in_metres * CM_PER_M)
    }

    /// Where the spot would be on `body` if its leg bones had their usual lengths, in centimetres.
    pub fn on_even_legs(self, body: &NormalisedBody, leading: Side) -> Option<Vec3> {
        let joint_at = |joint| body.joint_on_even_legs(joint);
        let in_metres = self.locate(leading, &Build::standard(), body.trunk(), joint_at)?;
        Some(in_metres * CM_PER_M)
    }

    /// The side of the body that the spot is on, or counts as being on.
    pub fn side(self, leading: Side) -> Side {
        self.which.side(leading)
    }

    /// The limb that moves the spot.
    pub fn limb(self, leading: Side) -> Limb {
        match self.place {
            Place::Elbow | Place::Wrist | Place::Hand => Limb::arm(self.side(leading)),
            Place::Hip | Place::Knee | Place::Ankle | Place::Toes => Limb::leg(self.side(leading)),
            _ => Limb::Trunk,
        }
    }

    /// Whether the spot moves with the trunk when the trunk leans.
    pub fn is_on_upper_body(self) -> bool {
        !matches!(
            self.place,
            Place::Pelvis | Place::Hip | Place::Knee | Place::Ankle | Place::Toes
        )
    }

    /// Whether the spot is touched with the fingertips. Larger spots are touched with the whole
    /// hand.
    pub fn is_small(self) -> bool {
        matches!(self.place, Place::Nose | Place::Toes)
    }
}

impl TryFrom<String> for Spot {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let text = text.trim().to_lowercase();
        let (which, name) = match text.strip_prefix("other") {
            Some(rest) => (Which::Other, rest.trim_start_matches([' ', '-', '_'])),
            None => (Which::Leading, text.as_str()),
        };
        Ok(Self {
            place: look_up(name, &PLACES, "place on the body")?,
            which,
        })
    }
}
