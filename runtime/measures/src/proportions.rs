//! Which bones are of a believable length. A joint that the tracker has put on the wall, or on a
//! helper, gives itself away by its bones.

use std::ops::Range;

use body::{Limb, Side};

use crate::bones::{Bone, Bones, LIMBS};
use crate::histogram::Histogram;
use crate::repair::repaired;

/// The lengths that one person's bones have had.
#[derive(Clone, Debug)]
pub struct Proportions {
    lengths_m: [Histogram; Bone::ALL.len()],
}

const TRUNK_M: Range<f32> = 0.12..0.9;
/// How far a bone may stray from its usual length in the same person, as a share of that length. A
/// Kinect shortens an upper arm by a third as it is lifted.
const OF_USUAL: Range<f32> = 0.5..1.35;

impl Proportions {
    pub fn new() -> Self {
        Self {
            lengths_m: Bone::ALL.map(|_| Histogram::new(0.0, TRUNK_M.end)),
        }
    }

    /// The usual length of one of the person's bones, if it has been measured in depth.
    pub fn usual_m(&self, bone: Bone) -> Option<f32> {
        self.lengths_m[bone.index()].median()
    }

    /// Learns from `bones`, which were measured in depth, and repairs their arms.
    pub fn learn_and_repair(&mut self, bones: &mut Bones) {
        for (bone, lengths_m) in Bone::ALL.into_iter().zip(&mut self.lengths_m) {
            if let Some(length_m) = human_length_m(bones, bone) {
                lengths_m.add(length_m);
            }
        }
        for side in Side::BOTH {
            let usual_m =
                [Bone::UpperArm(side), Bone::Forearm(side)].map(|bone| self.usual_m(bone));
            if let Some(arm) = bones.limb(Limb::arm(side))
                && let [Some(upper_m), Some(lower_m)] = usual_m
            {
                bones.set_limb(Limb::arm(side), Some(repaired(arm, [upper_m, lower_m])));
            }
        }
    }

    /// Those of `bones` that could be this person's. A lower bone goes with its upper one, since it
    /// begins where that wrongly ends.
    pub fn believable(&self, bones: &Bones) -> Bones {
        let mut kept = Bones::from_fn(|bone| {
            let length_m = human_length_m(bones, bone)?;
            let usual_m = self.usual_m(bone).unwrap_or(length_m);
            bones[bone].filter(|_| OF_USUAL.contains(&(length_m / usual_m)))
        });
        if kept[Bone::Trunk].is_none() || kept[Bone::Shoulders].is_none() {
            return Bones::default();
        }
        for limb in LIMBS {
            if Bone::of_limb(limb).is_some_and(|[upper, _]| kept[upper].is_none()) {
                kept.remove(limb);
            }
        }
        kept
    }
}

/// The length of `bone`, if a person with this trunk could have it.
fn human_length_m(bones: &Bones, bone: Bone) -> Option<f32> {
    let trunk_m = bones[Bone::Trunk]?.length();
    let length_m = bones[bone]?.length();
    let is_human = TRUNK_M.contains(&trunk_m) && human_range(bone).contains(&(length_m / trunk_m));
    is_human.then_some(length_m)
}

/// The lengths that a bone can have, in trunk lengths. These hold nearly every frame of children
/// and adults from both Kinects and from our own tracker, which put the joints in different places.
fn human_range(bone: Bone) -> Range<f32> {
    match bone {
        Bone::Trunk => 0.0..f32::INFINITY,
        Bone::Shoulders => 0.3..1.3,
        Bone::Hips => 0.1..0.9,
        Bone::UpperArm(_) | Bone::Forearm(_) => 0.28..0.95,
        Bone::Thigh(_) => 0.45..1.65,
        Bone::Shin(_) => 0.45..1.3,
    }
}
