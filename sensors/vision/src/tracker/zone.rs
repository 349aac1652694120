//! The play zone, and who has the best claim to be the player.

use body::{Joint, Sensing, Skeleton};
use glam::Vec2;

use crate::Frame;

/// A play zone that a clinic has set. Nobody outside it becomes the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zone {
    /// Its two edges, as shares of the picture's width from the left.
    pub edges: [f32; 2],
    /// It counts only with depth.
    pub furthest_m: f32,
}

/// A zone as it lies before the camera. The default is the usual one, which only settles rival claims.
#[derive(Clone, Copy, Debug, Default)]
pub struct Area(Option<Bounds>);

#[derive(Clone, Copy, Debug)]
struct Bounds {
    /// In metres to the side for each metre away.
    middle: f32,
    half: f32,
    furthest_m: f32,
}

/// The usual zone is this far to either side of the camera's axis and no further away than this, in metres.
const HALF_WIDTH_M: f32 = 1.0;
const FURTHEST_M: f32 = 3.8;
/// Without depth it is the middle of the picture: this far to either side for each metre away.
const HALF_WIDTH_SLOPE: f32 = 0.42;
/// Beside an adult, the child is meant: each metre of trunk counts as this many zone half-widths off centre.
const SIZE_WEIGHT: f32 = 4.0;

impl Area {
    pub fn new(zone: Option<Zone>, frame: &Frame) -> Self {
        Self(zone.map(|Zone { edges, furthest_m }| {
            let [one, other] = edges.map(|share| frame.lens.ray(Vec2::X * share * frame.size()).x);
            Bounds {
                middle: one.midpoint(other),
                half: (one - other).abs() / 2.0,
                furthest_m,
            }
        }))
    }

    /// Whether somebody stands in it.
    pub fn holds(self, skeleton: &Skeleton) -> bool {
        let furthest_m = self.0.map_or(FURTHEST_M, |bounds| bounds.furthest_m);
        self.off_centre(skeleton).is_some_and(|off| off <= 1.0)
            && (skeleton.sensing == Sensing::Estimated
                || skeleton.distance_m().is_some_and(|it| it <= furthest_m))
    }

    /// The lower, the better the claim.
    pub fn rank(self, skeleton: &Skeleton) -> f32 {
        let trunk = skeleton.get(Joint::Neck).zip(skeleton.get(Joint::Pelvis));
        let size = trunk
            .filter(|_| skeleton.sensing == Sensing::Measured)
            .map_or(0.5, |(neck, pelvis)| neck.distance(pelvis));
        // Of two in line, the one behind is only watching.
        let behind = skeleton
            .distance_m()
            .map_or(0.0, |distance| 0.3 * distance.ln());
        self.off_centre(skeleton).unwrap_or(1.0)
            + SIZE_WEIGHT * size
            + behind
            + if self.holds(skeleton) { 0.0 } else { 10.0 }
    }

    fn off_centre(self, skeleton: &Skeleton) -> Option<f32> {
        skeleton
            .centre()
            .map(|centre| match (self.0, skeleton.sensing) {
                (Some(bounds), _) => (centre.x / -centre.z - bounds.middle).abs() / bounds.half,
                (None, Sensing::Measured) => centre.x.abs() / HALF_WIDTH_M,
                (None, Sensing::Estimated) => (centre.x / centre.z).abs() / HALF_WIDTH_SLOPE,
            })
    }
}
