//! The body as a sensor saw it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// One body at one moment, with the camera at the origin. A joint that could not be seen is
/// unknown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Skeleton {
    joints: [Option<Vec3>; Joint::COUNT],
    /// How far the Z of each joint can be trusted.
    pub sensing: Sensing,
    /// The floor under the body, where a depth camera has found it.
    pub floor: Option<Floor>,
}

/// The floor as the camera sees it, which tells how high the camera is and how it is tilted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Floor {
    /// The unit vector that points straight up in the room.
    pub up: Vec3,
    /// How far the floor is below the camera, in metres.
    pub below_m: f32,
}

/// Somebody in view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    /// This stays the same for as long as the tracker believes that it sees the same person.
    pub id: u32,
    /// Where their joints are.
    pub skeleton: Skeleton,
}

/// Where a skeleton's distances from the camera came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sensing {
    /// Guessed from a flat picture, as if the person were of a usual size.
    Estimated,
    /// Measured by a depth camera.
    #[default]
    Measured,
}

/// A person's own left or right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Left,
    Right,
}

/// A point of the body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Joint {
    /// The middle of the head, between the ears.
    Head,
    /// The tip of the nose.
    Nose,
    /// Midway between the shoulders.
    Neck,
    /// Midway between the hips.
    Pelvis,
    Shoulder(Side),
    Elbow(Side),
    Wrist(Side),
    /// The knuckles.
    Hand(Side),
    Hip(Side),
    Knee(Side),
    Ankle(Side),
    /// The toes.
    Foot(Side),
}

/// A part of the body that can be right or wrong by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "kebab-case")]
pub enum Limb {
    LeftArm,
    RightArm,
    LeftLeg,
    RightLeg,
    Trunk,
}

impl Skeleton {
    /// A skeleton with no joint known yet.
    pub fn new(sensing: Sensing) -> Self {
        Self {
            joints: [None; Joint::COUNT],
            sensing,
            floor: None,
        }
    }

    /// Where `joint` is, if that is known.
    pub fn get(&self, joint: Joint) -> Option<Vec3> {
        self.joints[joint.index()]
    }

    /// Places `joint`. A position that is not finite counts as unknown.
    pub fn set(&mut self, joint: Joint, position: Option<Vec3>) {
        self.joints[joint.index()] = position.filter(|p| p.is_finite());
    }

    /// The same body with every known joint moved by `f`. The floor is dropped, since it is not
    /// moved.
    pub fn map(&self, f: impl Fn(Vec3) -> Vec3) -> Self {
        Self {
            joints: self.joints.map(|p| p.map(&f).filter(|p| p.is_finite())),
            ..Self::new(self.sensing)
        }
    }

    /// The body as a mirror would show it: flipped across X, with left and right exchanged.
    pub fn mirrored(&self) -> Self {
        let mut mirrored = Self::new(self.sensing);
        for joint in Joint::ALL {
            mirrored.set(
                joint.opposite(),
                self.get(joint).map(|p| Vec3::new(-p.x, p.y, p.z)),
            );
        }
        mirrored.floor = self.floor.map(|floor| Floor {
            up: floor.up.with_x(-floor.up.x),
            ..floor
        });
        mirrored
    }

    /// Rounded to whole millimetres, which is what recordings keep.
    pub fn rounded(&self) -> Self {
        // Adding zero turns −0 into 0, which a whole number cannot tell apart and an arc tangent
        // can.
        let round = |p: Vec3| (p * 1000.0).round() / 1000.0 + 0.0;
        let floor = |Floor { up, below_m }| Floor {
            up: round(up),
            below_m: round(Vec3::splat(below_m)).x,
        };
        Self {
            floor: self.floor.map(floor),
            ..self.map(round)
        }
    }

    /// The middle of the trunk, or the nearest thing to it that is known.
    pub fn centre(&self) -> Option<Vec3> {
        match (self.get(Joint::Neck), self.get(Joint::Pelvis)) {
            (Some(neck), Some(pelvis)) => Some(neck.midpoint(pelvis)),
            (neck, pelvis) => neck.or(pelvis).or(self.get(Joint::Head)),
        }
    }

    /// How far the trunk is in front of the camera, in metres.
    pub fn distance_m(&self) -> Option<f32> {
        self.centre().map(|centre| -centre.z)
    }
}

impl Side {
    /// Left, then right.
    pub const BOTH: [Side; 2] = [Side::Left, Side::Right];

    /// The opposite side.
    pub fn other(self) -> Self {
        match self {
            Side::Left => Side::Right,
            Side::Right => Side::Left,
        }
    }

    /// The sign of X on this side of a body that faces the camera.
    pub fn sign(self) -> f32 {
        match self {
            Side::Left => 1.0,
            Side::Right => -1.0,
        }
    }

    /// This side's place in a pair stored as left, right.
    pub fn index(self) -> usize {
        self as usize
    }
}

impl Joint {
    /// How many joints a skeleton has.
    pub const COUNT: usize = 20;

    /// Every joint, in the order of [`Joint::index`].
    pub const ALL: [Joint; Joint::COUNT] = {
        use {Joint::*, Side::*};
        [
            Head,
            Nose,
            Neck,
            Pelvis,
            Shoulder(Left),
            Shoulder(Right),
            Elbow(Left),
            Elbow(Right),
            Wrist(Left),
            Wrist(Right),
            Hand(Left),
            Hand(Right),
            Hip(Left),
            Hip(Right),
            Knee(Left),
            Knee(Right),
            Ankle(Left),
            Ankle(Right),
            Foot(Left),
            Foot(Right),
        ]
    };

    /// This joint's place in an array of all of them.
    pub fn index(self) -> usize {
        match self {
            Joint::Head => 0,
            Joint::Nose => 1,
            Joint::Neck => 2,
            Joint::Pelvis => 3,
            Joint::Shoulder(side) => 4 + side.index(),
            Joint::Elbow(side) => 6 + side.index(),
            Joint::Wrist(side) => 8 + side.index(),
            Joint::Hand(side) => 10 + side.index(),
            Joint::Hip(side) => 12 + side.index(),
            Joint::Knee(side) => 14 + side.index(),
            Joint::Ankle(side) => 16 + side.index(),
            Joint::Foot(side) => 18 + side.index(),
        }
    }

    /// The same joint on the other side; a joint on the midline is its own opposite.
    pub fn opposite(self) -> Self {
        match self.index() {
            0..4 => self,
            paired => Self::ALL[paired ^ 1],
        }
    }
}

impl Limb {
    /// Every limb, in the order of the variants.
    pub const ALL: [Limb; 5] = [
        Limb::LeftArm,
        Limb::RightArm,
        Limb::LeftLeg,
        Limb::RightLeg,
        Limb::Trunk,
    ];

    /// The arm on `side`.
    pub fn arm(side: Side) -> Self {
        [Limb::LeftArm, Limb::RightArm][side.index()]
    }

    /// The leg on `side`.
    pub fn leg(side: Side) -> Self {
        [Limb::LeftLeg, Limb::RightLeg][side.index()]
    }

    /// The limb's root, middle joint and end.
    pub fn joints(self) -> [Joint; 3] {
        let arm = |side| {
            [
                Joint::Shoulder(side),
                Joint::Elbow(side),
                Joint::Wrist(side),
            ]
        };
        let leg = |side| [Joint::Hip(side), Joint::Knee(side), Joint::Ankle(side)];
        match self {
            Limb::LeftArm => arm(Side::Left),
            Limb::RightArm => arm(Side::Right),
            Limb::LeftLeg => leg(Side::Left),
            Limb::RightLeg => leg(Side::Right),
            Limb::Trunk => [Joint::Pelvis, Joint::Neck, Joint::Head],
        }
    }

    /// The limb that a mirror shows in this one's place.
    pub fn opposite(self) -> Self {
        match self {
            Limb::LeftArm => Limb::RightArm,
            Limb::RightArm => Limb::LeftArm,
            Limb::LeftLeg => Limb::RightLeg,
            Limb::RightLeg => Limb::LeftLeg,
            Limb::Trunk => Limb::Trunk,
        }
    }
}
