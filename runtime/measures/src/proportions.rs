//! Which bones are of a believable length. A joint that the tracker has put on the wall, or on a
//! helper, gives itself away by its bones.

use std::ops::Range;

use body::Sensing;

use crate::bones::{Bone, Bones, LIMBS};
use crate::histogram::Histogram;

/// The lengths that one person's bones have had.
#[derive(Clone, Debug)]
pub struct Proportions {
    lengths_m: [Histogram; Bone::ALL.len()],
}

const TRUNK_M: Range<f32> = 0.12..0.9;
/// How far a bone may stray from its usual length in the same person, as a share of that length. A
/// Kinect shortens an upper arm by a third as it is lifted.
const OF_USUAL: Range<f32> = 0.6..1.35;
/// No elbow or knee folds further than this.
const MOST_BEND_DEG: f32 = 160.0;

impl Proportions {
    pub fn new() -> Self {
        Self {
            lengths_m: Bone::ALL.map(|_| Histogram::new(0.0, TRUNK_M.end)),
        }
    }

    /// The usual length of the person's trunk, if it has been measured in depth.
    pub fn trunk_m(&self) -> Option<f32> {
        self.lengths_m[Bone::Trunk.index()].median()
    }

    /// Those of `bones` that could be this person's. A lower bone goes with its upper one, since it
    /// begins where that wrongly ends.
    pub fn believable(&mut self, bones: &Bones, sensing: Sensing) -> Bones {
        let trunk_m = bones[Bone::Trunk].map_or(0.0, |trunk| trunk.length());
        if !TRUNK_M.contains(&trunk_m) {
            return Bones::default();
        }
        let mut kept = Bones::from_fn(|bone| {
            let length_m = bones[bone]?.length();
            let is_human = human_range(bone).contains(&(length_m / trunk_m));
            // A flat picture's scale is guessed anew in each frame, so it has no usual lengths.
            let is_guessed = sensing == Sensing::Estimated;
            let is_believable = is_human && (is_guessed || self.is_usual(bone, length_m));
            bones[bone].filter(|_| is_believable)
        });
        if kept[Bone::Trunk].is_none() || kept[Bone::Shoulders].is_none() {
            return Bones::default();
        }
        for limb in LIMBS {
            let lacks_upper = Bone::of_limb(limb).is_some_and(|[upper, _]| kept[upper].is_none());
            let bend = kept
                .limb(limb)
                .map(|[upper, lower]| upper.angle_between(lower));
            if lacks_upper || bend > Some(MOST_BEND_DEG.to_radians()) {
                kept.remove(limb);
            }
        }
        kept
    }

    /// Notes this length, and says whether it is near the bone's usual one.
    fn is_usual(&mut self, bone: Bone, length_m: f32) -> bool {
        let lengths_m = &mut self.lengths_m[bone.index()];
        lengths_m.add(length_m);
        let usual_m = lengths_m.median().unwrap_or(length_m);
        OF_USUAL.contains(&(length_m / usual_m))
    }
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
