//! Where the parts of the child's figure are on the stage, and how fast they move.

use std::time::Duration;

use body::{Joint, smoothing_factor};
use glam::Vec2;
use perception::BodyReading;
use serde::{Deserialize, Serialize};

use crate::play::lane::Lane;
use crate::vocabulary::{PARTS, Part};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct BodyParts {
    /// `None` with nobody there.
    reading: Option<BodyReading>,
    /// Each part's place in the step before, in the order of [`PARTS`].
    before: Option<[Vec2; PARTS.len()]>,
    /// Each part's velocity, smoothed so that jitter cancels out.
    velocities: [Vec2; PARTS.len()],
    travel: Option<Travel>,
    /// `None` for a child who plays alone. It is given again in every step.
    #[serde(skip)]
    lane: Option<Lane>,
}

/// How the figure crosses the stage as the child steps or leans.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Travel {
    gain: f32,
    /// Where across the room the child's chest is when the figure's is over its origin. `None`
    /// until they have been seen.
    home_m: Option<f32>,
}

/// A travelling figure stays between these, clear of Max and of the edge of the screen.
const TRAVEL_M: [f32; 2] = [-0.85, 1.1];
/// In a group, it stays this far inside its lane, so that two never stand in each other.
const HALF_FIGURE_M: f32 = 0.25;
const SPEED_SMOOTHING_S: f32 = 0.15;

impl BodyParts {
    /// With a `gain` the figure travels from where the child is now. Without, it keeps its place.
    pub fn let_travel(&mut self, gain: Option<f32>) {
        let home_m = self.reading.map(|reading| reading.across_m());
        self.travel = gain.map(|gain| Travel { gain, home_m });
    }

    pub(super) fn follow(
        &mut self,
        dt: Duration,
        reading: Option<&BodyReading>,
        lane: Option<Lane>,
    ) {
        self.lane = lane;
        let room_m = lane.map(|lane| lane.half_width_m() - HALF_FIGURE_M);
        let ends_m = room_m.map_or(TRAVEL_M, |room_m| [-room_m, room_m]);
        self.before = self.places();
        self.reading = reading.copied();
        if let Some(travel) = &mut self.travel {
            // Somebody who walks on drags their home along, so the figure answers as they turn.
            travel.home_m = reading.map(|reading| {
                let across_m = reading.across_m();
                let [left, right] = ends_m.map(|end| end / travel.gain);
                let home_m = travel.home_m.unwrap_or(across_m);
                home_m.clamp(across_m - right, across_m - left)
            });
        }
        let Some((before, now)) = self.before.zip(self.places()) else {
            self.velocities = Default::default();
            return;
        };
        if dt.is_zero() {
            return;
        }
        let factor = smoothing_factor(dt, SPEED_SMOOTHING_S);
        for (index, velocity) in self.velocities.iter_mut().enumerate() {
            let latest = (now[index] - before[index]) / dt.as_secs_f32();
            *velocity = velocity.lerp(latest, factor);
        }
    }

    pub fn reading(&self) -> Option<&BodyReading> {
        self.reading.as_ref()
    }

    /// Forgets where the child is and how they move, but not whether their figure travels.
    pub(super) fn forget(&mut self) {
        let gain = self.gain();
        *self = Self::default();
        self.let_travel(gain);
    }

    pub(super) fn has_lane(&self) -> bool {
        self.lane.is_some()
    }

    /// Where the figure's origin is on the stage.
    pub fn spot(&self) -> Vec2 {
        self.lane.map_or(Vec2::ZERO, Lane::spot)
    }

    /// Where the part is on the stage.
    pub fn place(&self, part: Part) -> Option<Vec2> {
        let reading = self.reading.as_ref()?;
        let aside = reading.sway_m() + self.travelled() + self.spot().x;
        Some(reading.at(part.joint()) + Vec2::X * aside)
    }

    /// Where the part was in the step before.
    pub fn place_before(&self, part: Part) -> Option<Vec2> {
        Some(self.before?[part.index()])
    }

    /// In metres a second.
    pub fn speed(&self, part: Part) -> f32 {
        self.velocities[part.index()].length()
    }

    /// How many times as far as the child the figure moves, while it travels.
    pub fn gain(&self) -> Option<f32> {
        self.travel.map(|travel| travel.gain)
    }

    /// How far the figure is drawn from where its sway alone would put it.
    pub fn travelled(&self) -> f32 {
        let (Some(reading), Some(travel)) = (self.reading, self.travel) else {
            return 0.0;
        };
        let moved_m = reading.across_m() - travel.home_m.unwrap_or(reading.across_m());
        travel.gain * moved_m - reading.at(Joint::Neck).x - reading.sway_m()
    }

    fn places(&self) -> Option<[Vec2; PARTS.len()]> {
        self.reading?;
        Some(PARTS.map(|(_, part)| self.place(part).unwrap_or_default()))
    }
}
