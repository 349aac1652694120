//! One of the figures that are followed at once. It may yet prove to be no person.

use std::time::Duration;

use super::super::{
    candidate::Candidate,
    cover::{Cover, Patch, Spared},
    followed::Followed,
    landmarks::{ANKLES, Landmarks},
    life::Life,
    silhouette::Silhouette,
    sketch::Sketch,
    track::Track,
    zone::PlayArea,
};
use crate::Frame;

pub struct Figure {
    pub track: Track,
    /// What the network last made of the figure, before any smoothing.
    pub found: Candidate,
    pub silhouette: Silhouette,
    /// The figure as it was last seen, smoothed. Until it is identified, its number is its track's.
    pub followed: Followed,
    /// Whether the network found the figure when it last looked.
    pub is_in_sight: bool,
    /// Whether it was among the people of the last result.
    pub is_reported: bool,
    /// When the network last looked for it.
    pub looked_at: Duration,
    /// When the network last made out a head and shoulders, and did not merely guess at them.
    pub clear_at: Duration,
    times_found: u32,
}

/// The network sometimes makes a figure of other people's limbs, but seldom in so many frames.
const LEAST_TIMES_FOUND: u32 = 3;
/// People who are this far apart in depth can be told apart pixel by pixel, in metres.
const DEPTH_APART_M: f32 = 0.35;
/// Where depth decides, the paint reaches this many times as far from the bones.
const DEPTH_PAINT_WIDTH: f32 = 1.6;
/// Two people are close if their heads and trunks are less than this far apart, in body sizes.
const CLOSE: f32 = 0.08;

impl Figure {
    /// Starts the track numbered `key`, on what was `found` in `frame`.
    pub fn new(key: u32, found: Candidate, life: Life, frame: &Frame, area: PlayArea) -> Self {
        let mut track = Track::new(key, &found, life, frame.time);
        let (person, landmarks) = track.follow(found.clone(), frame, area);
        Self {
            track,
            silhouette: Silhouette::of(&found.landmarks),
            found,
            followed: Followed {
                person,
                landmarks,
                is_unsure: false,
                is_in_zone: true,
                track: key,
            },
            is_in_sight: true,
            is_reported: false,
            looked_at: frame.time,
            clear_at: frame.time,
            times_found: 1,
        }
    }

    /// Notes whether the figure that was `found` in `room` at `now` has moved.
    pub fn watch_for_life(&mut self, found: &Candidate, room: &Sketch, now: Duration) {
        let gap = self.track.unseen_for(now);
        self.track.life.observe(found, room, now, gap);
    }

    /// Takes in what was `found` of the figure in `frame`.
    pub fn update(&mut self, found: Candidate, frame: &Frame, area: PlayArea) {
        self.times_found = self.times_found.saturating_add(1);
        if found.landmarks.is_clear() {
            self.clear_at = frame.time;
        }
        let (person, landmarks) = self.track.follow(found.clone(), frame, area);
        self.followed.person.skeleton = person.skeleton;
        self.followed.landmarks = landmarks;
        self.silhouette = Silhouette::of(&found.landmarks);
        self.found = found;
        self.is_in_sight = true;
    }

    /// Whether the figure is taken for a person.
    pub fn is_believed(&self) -> bool {
        self.track.is_believed() && self.times_found >= LEAST_TIMES_FOUND
    }

    /// Whether this is a person, and is in sight.
    pub fn is_present(&self) -> bool {
        self.is_in_sight && self.is_believed()
    }

    pub fn is_close_to(&self, other: &Self) -> bool {
        self.silhouette.gap_to(&other.silhouette) < CLOSE * self.found.landmarks.size()
    }

    /// The paint that hides the `others` from the network while it looks at this figure.
    pub fn cover<'a>(&self, others: impl Iterator<Item = &'a Self>) -> Cover {
        Cover {
            patches: others.flat_map(|other| self.patches_on(other)).collect(),
            own_body: self.silhouette.strokes().collect(),
        }
    }

    fn patches_on(&self, other: &Self) -> Vec<Patch> {
        let patches = |strokes: &mut dyn Iterator<Item = _>, spares| {
            strokes.map(|stroke| Patch { stroke, spares }).collect()
        };
        let shape = &other.silhouette;
        let distances_m = self.distance_m().zip(other.distance_m());
        if let Some((own_m, other_m)) = distances_m
            && (own_m - other_m).abs() >= DEPTH_APART_M
        {
            let mut wide = shape.strokes().map(|it| it.widened(DEPTH_PAINT_WIDTH));
            return patches(&mut wide, Spared::ByDepth { own_m, other_m });
        }
        // A hand may pass in front of a neighbour, and must not be painted out with them. So of
        // somebody who keeps their distance only the head is hidden, which is what draws the network.
        if !self.is_close_to(other) {
            return patches(&mut [shape.head].into_iter(), Spared::OwnBody);
        }
        if other.is_present() && is_well_behind(&self.found.landmarks, &other.found.landmarks) {
            patches(&mut shape.strokes(), Spared::Nothing)
        } else {
            patches(&mut shape.strokes(), Spared::OwnBody)
        }
    }

    fn distance_m(&self) -> Option<f32> {
        self.found.features.distance_m()
    }
}

/// Whether `one` stands well behind `other`. Feet that are further off are higher in the picture.
fn is_well_behind(one: &Landmarks, other: &Landmarks) -> bool {
    /// The difference in the height of their feet, in body sizes.
    const WELL_BEHIND: f32 = 0.06;
    let [one_y, other_y] = [one, other].map(|landmarks| {
        let [left, right] = ANKLES.map(|index| landmarks.points[index].pixel.y);
        left.max(right)
    });
    other_y - one_y > WELL_BEHIND * other.size()
}
