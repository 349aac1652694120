//! BlazePose's 33 points.

use glam::{Vec2, Vec3};

use super::region::Region;
use crate::Frame;

/// One person as the landmark network sees them, in BlazePose's order.
#[derive(Clone, Debug, PartialEq)]
pub struct Landmarks {
    pub(super) points: [Landmark; COUNT],
    /// The middle of the hips, and the top of a circle round it that holds the body.
    pub(super) framing: [Vec2; 2],
    /// The region that the network was shown.
    pub(super) seen_in: Region,
}

/// One landmark.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Landmark {
    pub pixel: Vec2,
    /// Metres from the hips, in the axes of [`body`], for a person of a usual size.
    pub world: Vec3,
    /// The chance that nothing hides the landmark.
    pub visibility: f32,
    /// The chance that the landmark lies within the picture.
    pub presence: f32,
    /// How strongly the network's heatmap marks the place, from 0 to 1.
    pub heat: f32,
}

pub const COUNT: usize = 33;
pub const NOSE: usize = 0;
// In each pair, the left landmark comes first.
pub const EARS: [usize; 2] = [7, 8];
pub const SHOULDERS: [usize; 2] = [11, 12];
pub const ELBOWS: [usize; 2] = [13, 14];
pub const WRISTS: [usize; 2] = [15, 16];
pub const LITTLE_KNUCKLES: [usize; 2] = [17, 18];
pub const INDEX_KNUCKLES: [usize; 2] = [19, 20];
pub const THUMBS: [usize; 2] = [21, 22];
pub const HIPS: [usize; 2] = [23, 24];
pub const KNEES: [usize; 2] = [25, 26];
pub const ANKLES: [usize; 2] = [27, 28];
pub const HEELS: [usize; 2] = [29, 30];
pub const TOES: [usize; 2] = [31, 32];
/// The eyes' inner corners, middles and outer corners, the ears and the corners of the mouth.
pub const FACE: [[usize; 2]; 5] = [[1, 4], [2, 5], [3, 6], EARS, [9, 10]];
/// The nose, and the joints of the arms and legs.
pub const MAIN_JOINTS: [usize; 13] = [NOSE, 11, 12, 13, 14, 15, 16, 23, 24, 25, 26, 27, 28];

/// A figure is clearly human if its nose and shoulders have this much heat on average.
const CLEAR_HEAT: f32 = 0.3;
const PLAIN_HEAT: f32 = 0.5;
const UNMISTAKABLE_HEAT: f32 = 0.7;
/// A trunk is upright, or head down, if the cosine of its angle from the vertical is at least this.
const VERTICAL_COSINE: f32 = 0.8;
/// The head and trunk reach this far beyond their landmarks, in body sizes.
const FLESH: f32 = 0.05;
/// Two readings are of one body if they are less than this far apart, in body sizes.
const SAME_BODY: f32 = 0.07;
/// A region that is off by less than this share of its side gains nothing from another look.
const FRAMING_SLACK: f32 = 0.1;

impl Landmarks {
    /// Where each landmark is, in the frame's pixels. Some may lie outside the frame.
    pub fn pixels(&self) -> [[f32; 2]; 33] {
        self.points.map(|point| point.pixel.to_array())
    }

    /// Where to look for this person next.
    pub(super) fn region(&self) -> Region {
        Region::around(self.framing[0], self.framing[1])
    }

    /// The width of the circle that holds the body, in pixels.
    pub(super) fn size(&self) -> f32 {
        (2.0 * self.framing[0].distance(self.framing[1])).max(1.0)
    }

    /// Where a landmark is from the middle of the hips, in body sizes.
    pub(super) fn place_in_body(&self, index: usize) -> Vec2 {
        (self.points[index].pixel - self.framing[0]) / self.size()
    }

    /// The least and greatest corner of a box that holds the head and the trunk.
    pub(super) fn head_and_trunk(&self) -> [Vec2; 2] {
        let nose = self.points[NOSE].pixel;
        let corners = [EARS, SHOULDERS, HIPS].into_iter().flatten();
        let pixels = corners.map(|index| self.points[index].pixel);
        let flesh = FLESH * self.size();
        [
            pixels.clone().fold(nose, Vec2::min) - flesh,
            pixels.fold(nose, Vec2::max) + flesh,
        ]
    }

    /// How far the nose, shoulders and hips are from those of `other` on average, in pixels. The
    /// network may take left for right, so sides are not told apart.
    pub(super) fn distance_to(&self, other: &Self) -> f32 {
        let pairs = [[NOSE; 2], SHOULDERS, HIPS];
        let distances = pairs.map(|pair| self.middle(pair).distance(other.middle(pair)));
        distances.iter().sum::<f32>() / 3.0
    }

    /// Whether `other` is a second reading of the same body.
    pub(super) fn is_same_body(&self, other: &Self) -> bool {
        self.distance_to(other) < SAME_BODY * self.size().min(other.size())
    }

    /// The middle of a pair of landmarks, in pixels.
    pub(super) fn middle(&self, [left, right]: [usize; 2]) -> Vec2 {
        self.points[left].pixel.midpoint(self.points[right].pixel)
    }

    /// Whether the network has really made out a head and shoulders. It also lays its landmarks over
    /// furniture, but only by guessing.
    pub(super) fn is_clear(&self) -> bool {
        self.heat() >= CLEAR_HEAT
    }

    /// Whether they are so clear that they cannot be furniture.
    pub(super) fn is_plain(&self) -> bool {
        self.heat() >= PLAIN_HEAT
    }

    /// Whether they are clearer than any that a cluttered room has been seen to give.
    pub(super) fn is_unmistakable(&self) -> bool {
        self.heat() >= UNMISTAKABLE_HEAT
    }

    fn heat(&self) -> f32 {
        let heats = [NOSE, SHOULDERS[0], SHOULDERS[1]].map(|index| self.points[index].heat);
        heats.iter().sum::<f32>() / 3.0
    }

    /// Whether the trunk points to the top of the picture.
    pub(super) fn is_upright(&self) -> bool {
        self.direction(HIPS, SHOULDERS).y <= -VERTICAL_COSINE
    }

    /// Whether the trunk points to the bottom of the picture, with the feet above it. Somebody who
    /// touches their toes has their feet below.
    pub(super) fn is_head_down(&self) -> bool {
        self.direction(HIPS, SHOULDERS).y >= VERTICAL_COSINE && self.direction(HIPS, ANKLES).y < 0.0
    }

    /// The direction in the picture from the middle of one pair of landmarks to that of another.
    fn direction(&self, from: [usize; 2], to: [usize; 2]) -> Vec2 {
        (self.middle(to) - self.middle(from)).normalize_or_zero()
    }

    /// Whether the network was shown nearly the region that it would have chosen.
    pub(super) fn was_well_framed(&self) -> bool {
        let shown = self.seen_in;
        let chosen = self.region();
        let is_close =
            |point| shown.pixel(point).distance(chosen.pixel(point)) < FRAMING_SLACK * chosen.side;
        [Vec2::new(0.5, 0.0), Vec2::new(0.5, 1.0)]
            .into_iter()
            .all(is_close)
    }

    /// The network will follow a smear of edge pixels after somebody has walked out, so a person
    /// counts only while half of their trunk's corners are in the picture.
    pub(super) fn is_in_view(&self, frame: &Frame) -> bool {
        let corners = SHOULDERS
            .iter()
            .chain(&HIPS)
            .map(|&index| self.points[index]);
        let is_finite = |point: &Landmark| point.pixel.is_finite() && point.world.is_finite();
        let inside = corners.filter(|corner| corner.pixels_outside(frame) <= 0.0);
        self.points.iter().all(is_finite) && inside.count() >= 2
    }
}

impl Landmark {
    /// How many pixels the landmark lies outside `frame`. The number is negative inside the frame.
    pub fn pixels_outside(&self, frame: &Frame) -> f32 {
        (-self.pixel).max(self.pixel - frame.size()).max_element()
    }

    /// The point half-way to `other`.
    pub fn midpoint(&self, other: &Self) -> Self {
        Self {
            pixel: self.pixel.midpoint(other.pixel),
            world: self.world.midpoint(other.world),
            visibility: self.visibility.midpoint(other.visibility),
            presence: self.presence.midpoint(other.presence),
            heat: self.heat.midpoint(other.heat),
        }
    }
}
