//! What is compared at each moment: how far each limb is from rest, which way it is going, and how
//! busy it has been.
//!
//! All three are zero for a body at ease. The weights here were chosen on the Kinder-Gator takes of
//! five adults and five children; `docs/following.md` gives the figures.

use glam::Vec3;

use super::take::Take;
use crate::{Limb, Stance};

/// One moment of a take, ready to be compared. A limb that is unseen or left out has nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Features([Option<LimbFeatures>; Limb::ALL.len()]);

/// Each pair holds the values for a limb's two bones.
#[derive(Clone, Copy)]
struct LimbFeatures {
    from_rest: [Vec3; 2],
    velocity: [Vec3; 2],
    /// The root mean square of the velocity along each axis, over about a second. Two people who
    /// wave agree in this even when they wave at different rates.
    activity: [Vec3; 2],
    /// The sum of the squares of all the above.
    size: f32,
}

/// Legs and the trunk turn through smaller angles than arms do, so they count for more. An arm's
/// weight is 1.
const LEG_WEIGHT: f32 = 2.5;
const TRUNK_WEIGHT: f32 = 3.0;
const TURN_WEIGHT: f32 = 2.0;
/// The weight of a metre of height.
const HEIGHT_WEIGHT: f32 = 6.0;
/// These two multiply changes from one moment to the next.
const VELOCITY_WEIGHT: f32 = 2.0;
const ACTIVITY_WEIGHT: f32 = 4.0;
/// Activity is taken over this many moments before and after.
const ACTIVITY_REACH: usize = 5;
/// A change of this much in a moment is put down to the tracker's jitter.
const JITTER: f32 = 0.03;
/// Depth counts for this much if either body's was guessed from flat pictures.
const GUESSED_DEPTH_WEIGHT: f32 = 0.5;
/// While moments are being lined up, a limb that only one of them has is taken to differ by this
/// share of its size. So a gap in the view neither draws moments to it nor drives them off.
const UNSEEN_DIFFERENCE: f32 = 0.4;

impl Features {
    /// The features of each moment of `take`.
    pub fn of(take: &Take, is_flat: bool, left_out: &[Limb]) -> Vec<Self> {
        let mut all = vec![Self::default(); take.moments.len()];
        for limb in Limb::ALL {
            if left_out.contains(&limb) {
                continue;
            }
            let weights = weights(limb, is_flat);
            let from_rest = departures(take, limb);
            let velocities = velocities(&from_rest);
            for (at, features) in all.iter_mut().enumerate() {
                if let Some((from_rest, velocity)) = from_rest[at].zip(velocities[at]) {
                    let activity = activity(&velocities, at);
                    features.0[limb as usize] =
                        Some(LimbFeatures::new(from_rest, velocity, activity, weights));
                }
            }
        }
        all
    }

    /// The same moment, with only the limbs that `other` has too.
    pub fn limited_to(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|limb| other.0[limb].and(self.0[limb])))
    }

    /// Whether the limb at this place in [`Limb::ALL`] is known.
    pub fn has(&self, limb: usize) -> bool {
        self.0[limb].is_some()
    }

    /// How much the limb at this place in [`Limb::ALL`] is doing.
    pub fn size_of(&self, limb: usize) -> f32 {
        self.0[limb].map_or(0.0, |limb| limb.size)
    }

    /// How much the whole body is doing, in its pose and its movement together.
    pub fn size(&self) -> f32 {
        self.limbs().map(|limb| limb.size).sum()
    }

    /// How much the body is moving around this moment.
    pub fn movement(&self) -> f32 {
        let squares = self.limbs().map(|limb| dot(limb.activity, limb.activity));
        squares.sum::<f32>().sqrt()
    }

    /// How fast the body is moving at this very moment.
    pub fn speed(&self) -> f32 {
        let squares = self.limbs().map(|limb| dot(limb.velocity, limb.velocity));
        squares.sum::<f32>().sqrt()
    }

    /// The squared distance between the two moments, for each of [`Limb::ALL`].
    pub fn differences(&self, other: &Self) -> [f32; Limb::ALL.len()] {
        std::array::from_fn(|limb| match (&self.0[limb], &other.0[limb]) {
            (Some(own), Some(other)) => (own.size + other.size - 2.0 * own.dot(other)).max(0.0),
            (Some(only), None) | (None, Some(only)) => UNSEEN_DIFFERENCE * only.size,
            (None, None) => 0.0,
        })
    }

    /// 1 for moments that are the same, and 0 for moments that have nothing in common. A body at
    /// ease has nothing in common with any other.
    pub fn agreement(&self, other: &Self) -> f32 {
        let difference: f32 = self.differences(other).iter().sum();
        let size = self.size() + other.size();
        if difference < size {
            1.0 - difference / size
        } else {
            0.0
        }
    }

    fn limbs(&self) -> impl Iterator<Item = &LimbFeatures> {
        self.0.iter().flatten()
    }
}

impl LimbFeatures {
    fn new(
        from_rest: [Vec3; 2],
        velocity: [Vec3; 2],
        activity: [Vec3; 2],
        weights: [Vec3; 2],
    ) -> Self {
        let weighted =
            |bones: [Vec3; 2], weight: f32| [0, 1].map(|at| bones[at] * weights[at] * weight);
        let mut features = Self {
            from_rest: weighted(from_rest, 1.0),
            velocity: weighted(velocity, VELOCITY_WEIGHT),
            activity: weighted(activity, ACTIVITY_WEIGHT),
            size: 0.0,
        };
        features.size = features.dot(&features);
        features
    }

    fn dot(&self, other: &Self) -> f32 {
        dot(self.from_rest, other.from_rest)
            + dot(self.velocity, other.velocity)
            + dot(self.activity, other.activity)
    }
}

fn dot(a: [Vec3; 2], b: [Vec3; 2]) -> f32 {
    a[0].dot(b[0]) + a[1].dot(b[1])
}

/// The weight of each axis of a limb's two bones.
fn weights(limb: Limb, is_flat: bool) -> [Vec3; 2] {
    let depth = if is_flat { GUESSED_DEPTH_WEIGHT } else { 1.0 };
    let bone = Vec3::new(1.0, 1.0, depth);
    match limb {
        Limb::LeftArm | Limb::RightArm => [bone; 2],
        Limb::LeftLeg | Limb::RightLeg => [bone * LEG_WEIGHT; 2],
        Limb::Trunk => [
            bone * TRUNK_WEIGHT,
            Vec3::new(TURN_WEIGHT * depth, HEIGHT_WEIGHT, 0.0),
        ],
    }
}

/// How far the bones of `limb` are from rest at each moment.
fn departures(take: &Take, limb: Limb) -> Vec<Option<[Vec3; 2]>> {
    let all = || take.moments.iter().map(|moment| moment[limb as usize]);
    let Stance { arms, legs, .. } = Stance::rest();
    let rest = match limb {
        Limb::LeftArm => [arms[0][0], arms[0][1]],
        Limb::RightArm => [arms[1][0], arms[1][1]],
        Limb::LeftLeg => legs[0],
        Limb::RightLeg => legs[1],
        Limb::Trunk => {
            // Which way somebody faces, and how high they stand, depend on where the camera is. So
            // rest is whatever is usual in this take.
            let usual = |axis| median(all().flatten().map(|bones| bones[1][axis]).collect());
            [Vec3::Y, Vec3::new(usual(0), usual(1), 0.0)]
        }
    };
    let departure = |bones: [Vec3; 2]| [bones[0] - rest[0], bones[1] - rest[1]];
    all().map(|bones| bones.map(departure)).collect()
}

fn median(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    let Some(upper) = values.get(values.len() / 2) else {
        return 0.0;
    };
    upper.midpoint(values[(values.len() - 1) / 2])
}

/// The change in a moment, taken across each moment's neighbours where they were seen.
fn velocities(bones: &[Option<[Vec3; 2]>]) -> Vec<Option<[Vec3; 2]>> {
    let velocity = |at: usize| {
        let now = bones[at]?;
        let before = bones[..at].last().copied().flatten();
        let after = bones.get(at + 1).copied().flatten();
        let moments = if before.is_some() && after.is_some() {
            2.0
        } else {
            1.0
        };
        let (from, to) = (before.unwrap_or(now), after.unwrap_or(now));
        Some([0, 1].map(|bone| (to[bone] - from[bone]) / moments))
    };
    (0..bones.len()).map(velocity).collect()
}

/// The root mean square of the velocities around the moment `at`, less the tracker's jitter.
fn activity(velocities: &[Option<[Vec3; 2]>], at: usize) -> [Vec3; 2] {
    let first = at.saturating_sub(ACTIVITY_REACH);
    let end = (at + ACTIVITY_REACH + 1).min(velocities.len());
    let around = || velocities[first..end].iter().flatten();
    let count = around().count().max(1) as f32;
    [0, 1].map(|bone| {
        let squares: Vec3 = around().map(|bones| bones[bone] * bones[bone]).sum();
        (squares / count).map(|mean| (mean.sqrt() - JITTER).max(0.0))
    })
}
