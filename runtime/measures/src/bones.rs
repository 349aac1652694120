//! A body as the vectors between its joints, which do not change as it walks about.

use std::ops::{Index, IndexMut};

use body::{Joint, Limb, Side, Skeleton};
use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bone {
    /// From between the hips to between the shoulders.
    Trunk,
    /// From the right shoulder to the left.
    Shoulders,
    /// From the right hip to the left.
    Hips,
    UpperArm(Side),
    Forearm(Side),
    Thigh(Side),
    Shin(Side),
}

/// Each bone that is known, in metres, on the camera's axes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bones([Option<Vec3>; Bone::ALL.len()]);

/// The four limbs that bend in the middle.
pub const LIMBS: [Limb; 4] = [Limb::LeftArm, Limb::RightArm, Limb::LeftLeg, Limb::RightLeg];

/// Below this cosine of their turn from the camera, a person has their back to it. A tracker that
/// has exchanged left and right gives the same.
const FACING_AWAY: f32 = -0.25;
/// Below this cosine, which is a turn of 65°, the trunk hides the further arm and leg.
const SIDE_ON: f32 = 0.42;

impl Bone {
    pub const ALL: [Bone; 11] = [
        Bone::Trunk,
        Bone::Shoulders,
        Bone::Hips,
        Bone::UpperArm(Side::Left),
        Bone::UpperArm(Side::Right),
        Bone::Forearm(Side::Left),
        Bone::Forearm(Side::Right),
        Bone::Thigh(Side::Left),
        Bone::Thigh(Side::Right),
        Bone::Shin(Side::Left),
        Bone::Shin(Side::Right),
    ];

    /// The upper and lower bones of an arm or a leg.
    pub fn of_limb(limb: Limb) -> Option<[Bone; 2]> {
        let arm = |side| Some([Bone::UpperArm(side), Bone::Forearm(side)]);
        let leg = |side| Some([Bone::Thigh(side), Bone::Shin(side)]);
        match limb {
            Limb::LeftArm => arm(Side::Left),
            Limb::RightArm => arm(Side::Right),
            Limb::LeftLeg => leg(Side::Left),
            Limb::RightLeg => leg(Side::Right),
            Limb::Trunk => None,
        }
    }

    /// This bone's place in [`Bone::ALL`].
    pub fn index(self) -> usize {
        match self {
            Bone::Trunk => 0,
            Bone::Shoulders => 1,
            Bone::Hips => 2,
            Bone::UpperArm(side) => 3 + side.index(),
            Bone::Forearm(side) => 5 + side.index(),
            Bone::Thigh(side) => 7 + side.index(),
            Bone::Shin(side) => 9 + side.index(),
        }
    }

    fn ends(self) -> [Joint; 2] {
        match self {
            Bone::Trunk => [Joint::Pelvis, Joint::Neck],
            Bone::Shoulders => [Side::Right, Side::Left].map(Joint::Shoulder),
            Bone::Hips => [Side::Right, Side::Left].map(Joint::Hip),
            Bone::UpperArm(side) => [Joint::Shoulder(side), Joint::Elbow(side)],
            Bone::Forearm(side) => [Joint::Elbow(side), Joint::Wrist(side)],
            Bone::Thigh(side) => [Joint::Hip(side), Joint::Knee(side)],
            Bone::Shin(side) => [Joint::Knee(side), Joint::Ankle(side)],
        }
    }
}

impl Bones {
    pub fn from_fn(vector: impl FnMut(Bone) -> Option<Vec3>) -> Self {
        Self(Bone::ALL.map(vector))
    }

    /// The bones that the camera can see, and can tell from those of the other side.
    pub fn in_view(skeleton: &Skeleton) -> Self {
        let between = |[from, to]: [Joint; 2]| Some(skeleton.get(to)? - skeleton.get(from)?);
        let mut bones = Self::from_fn(|bone| between(bone.ends()));
        let Some(left) = bones[Bone::Shoulders].and_then(Vec3::try_normalize) else {
            return Self::default();
        };
        let facing = left.with_y(0.0).normalize_or_zero().x;
        if facing < FACING_AWAY {
            return Self::default();
        }
        if facing < SIDE_ON {
            let further = if left.z > 0.0 {
                Side::Right
            } else {
                Side::Left
            };
            bones.remove(Limb::arm(further));
            bones.remove(Limb::leg(further));
            return bones;
        }
        let knees = between([Side::Right, Side::Left].map(Joint::Knee));
        let legs_are_exchanged = knees.is_some_and(|knees| knees.dot(left) < 0.0);
        if legs_are_exchanged {
            bones.remove(Limb::LeftLeg);
            bones.remove(Limb::RightLeg);
        }
        bones
    }

    /// The upper and lower bones of an arm or a leg, if both are known.
    pub fn limb(&self, limb: Limb) -> Option<[Vec3; 2]> {
        let [upper, lower] = Bone::of_limb(limb)?;
        Some([self[upper]?, self[lower]?])
    }

    /// Replaces both bones of an arm or a leg.
    pub fn set_limb(&mut self, limb: Limb, vectors: Option<[Vec3; 2]>) {
        for (place, bone) in Bone::of_limb(limb).into_iter().flatten().enumerate() {
            self[bone] = vectors.map(|vectors| vectors[place]);
        }
    }

    /// Forgets an arm or a leg.
    pub fn remove(&mut self, limb: Limb) {
        self.set_limb(limb, None);
    }
}

impl Index<Bone> for Bones {
    type Output = Option<Vec3>;

    fn index(&self, bone: Bone) -> &Option<Vec3> {
        &self.0[bone.index()]
    }
}

impl IndexMut<Bone> for Bones {
    fn index_mut(&mut self, bone: Bone) -> &mut Option<Vec3> {
        &mut self.0[bone.index()]
    }
}
