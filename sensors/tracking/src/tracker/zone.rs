//! The play zone, and who has the best claim to be the player.

use body::{Joint, Sensing, Skeleton};
use glam::Vec2;

use crate::Frame;

/// A play zone that a clinic has set. Nobody outside it becomes the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zone {
    /// The zone's two edges, as shares of the picture's width from the left.
    pub edges: [f32; 2],
    /// How far from the camera the zone ends. This limit applies only where depth is measured.
    pub furthest_m: f32,
}

/// The play zone in the camera's space. The default is the usual zone, which only decides between
/// several people and shuts nobody out.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlayArea(Option<Bounds>);

#[derive(Clone, Copy, Debug)]
struct Bounds {
    /// The zone's middle and half its width, both in metres to the side for each metre away.
    middle: f32,
    half_width: f32,
    furthest_m: f32,
}

/// The usual zone is this far to either side of the camera's axis and no further away than this, in
/// metres.
const HALF_WIDTH_M: f32 = 1.0;
const FURTHEST_M: f32 = 3.8;
/// Without depth, the usual zone is the middle of the picture. It reaches this far to either side
/// for each metre away.
const HALF_WIDTH_SLOPE: f32 = 0.42;
/// When a child stands beside an adult, the child should be the player. Each metre of trunk
/// therefore counts as standing this many half-widths of the zone off centre.
const SIZE_WEIGHT: f32 = 4.0;

impl PlayArea {
    pub fn new(zone: Option<Zone>, frame: &Frame) -> Self {
        let Some(Zone { edges, furthest_m }) = zone else {
            return Self(None);
        };
        let [one, other] = edges.map(|share| frame.lens.ray(Vec2::X * share * frame.size()).x);
        Self(Some(Bounds {
            middle: one.midpoint(other),
            half_width: (one - other).abs() / 2.0,
            furthest_m,
        }))
    }

    /// Whether the person stands in the zone.
    pub fn contains(self, skeleton: &Skeleton) -> bool {
        let furthest_m = self.0.map_or(FURTHEST_M, |bounds| bounds.furthest_m);
        let is_central = self.off_centre(skeleton).is_some_and(|off| off <= 1.0);
        let is_near = skeleton.sensing == Sensing::Estimated
            || skeleton
                .distance_m()
                .is_some_and(|distance| distance <= furthest_m);
        is_central && is_near
    }

    /// Ranks the person's claim to be the player. The lower the number, the better the claim.
    pub fn rank(self, skeleton: &Skeleton) -> f32 {
        let trunk = skeleton.get(Joint::Neck).zip(skeleton.get(Joint::Pelvis));
        let size = match trunk {
            Some((neck, pelvis)) if skeleton.sensing == Sensing::Measured => neck.distance(pelvis),
            _ => 0.5,
        };
        // Of two people in line with the camera, the one behind is probably only watching.
        let behind = skeleton
            .distance_m()
            .map_or(0.0, |distance| 0.3 * distance.ln());
        let outside = if self.contains(skeleton) { 0.0 } else { 10.0 };
        self.off_centre(skeleton).unwrap_or(1.0) + SIZE_WEIGHT * size + behind + outside
    }

    /// How far the person is from the middle of the zone, in half-widths of the zone.
    fn off_centre(self, skeleton: &Skeleton) -> Option<f32> {
        let centre = skeleton.centre()?;
        Some(match (self.0, skeleton.sensing) {
            (Some(bounds), _) => (centre.x / -centre.z - bounds.middle).abs() / bounds.half_width,
            (None, Sensing::Measured) => centre.x.abs() / HALF_WIDTH_M,
            (None, Sensing::Estimated) => (centre.x / centre.z).abs() / HALF_WIDTH_SLOPE,
        })
    }
}
