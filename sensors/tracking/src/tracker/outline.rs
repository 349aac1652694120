//! Where a body lies in the picture.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::landmarks::*;
use crate::Frame;

/// Points spread over a body: its main joints, and the middles of its bones.
#[derive(Clone, Debug)]
pub struct Outline {
    /// Only the points that lie within the picture.
    pub points: ArrayVec<Vec2, { MAIN_JOINTS.len() + 2 * BONES.len() }>,
    /// No part of the body is further than this from one of the points, in pixels.
    reach_px: f32,
}

const BONES: [[[usize; 2]; 2]; 5] = [
    [SHOULDERS, ELBOWS],
    [ELBOWS, WRISTS],
    [SHOULDERS, HIPS],
    [HIPS, KNEES],
    [KNEES, ANKLES],
];
/// The outline's reach, in body sizes.
const REACH: f32 = 0.14;

impl Outline {
    pub fn of(landmarks: &Landmarks, frame: &Frame) -> Self {
        let point = |index: usize| landmarks.points[index];
        let middles = BONES
            .iter()
            .flat_map(|[from, to]| [0, 1].map(|side| point(from[side]).midpoint(&point(to[side]))));
        let all = MAIN_JOINTS.into_iter().map(point).chain(middles);
        let inside = all.filter(|point| point.pixels_outside(frame) < 0.0);
        Self {
            points: inside.map(|point| point.pixel).collect(),
            reach_px: REACH * landmarks.size(),
        }
    }

    /// Whether `pixel` is on the body or close beside it.
    pub fn covers(&self, pixel: Vec2) -> bool {
        let is_near = |point: &Vec2| point.distance_squared(pixel) <= self.reach_px.powi(2);
        self.points.iter().any(is_near)
    }
}
