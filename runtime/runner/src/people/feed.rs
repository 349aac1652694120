//! What every source of frames must do. A new kind of sensor implements [`Feed`].

use std::time::Duration;

use anyhow::Result;
use body::Figure;
use glam::Affine3A;
use tracking::Zone;

use super::sighting::{Arrival, Sighting};
use crate::recording::Moment;

/// A source of frames for the tracker.
pub trait Feed: Send {
    /// Gives whatever is new. `rest` is how long the feed may pause between frames, to save power
    /// while the room is empty.
    fn next(&mut self, request: &FrameRequest, rest: Duration) -> Result<Supply>;
}

/// A feed's answer.
pub enum Supply {
    /// Nothing is new.
    Nothing,
    /// There is no frame to track, and the feed says itself what the game should see.
    Sighting(Sighting),
    /// These are to be tracked, the oldest first. In real time there is only one.
    Moments {
        moments: Vec<Moment>,
        /// How the newest came.
        arrival: Arrival,
    },
}

/// All that a feed and the tracker need to know of the game for one look.
#[derive(Default)]
pub struct FrameRequest {
    /// The time since the source was opened.
    pub now: Duration,
    /// The simulated children, by place.
    pub children: Vec<SimulatedChild>,
    pub in_session: bool,
    pub lite: bool,
    pub zone: Option<Zone>,
    pub hand_over: bool,
    /// `None` in a game for one.
    pub group: Option<GroupRequest>,
}

/// A simulated child, as they are to be painted.
pub struct SimulatedChild {
    pub figure: Figure,
    pub camera_from_figure: Affine3A,
    pub is_seated: bool,
}

/// What the tracker needs to know of a group.
pub struct GroupRequest {
    pub players: usize,
    /// The players' numbers, once all have joined or play has begun.
    pub seated: Vec<u32>,
    /// The people for whom a spot or the therapist has just vouched.
    pub settled: Vec<u32>,
    /// This is another group, so everybody is to be forgotten.
    pub is_new: bool,
}
