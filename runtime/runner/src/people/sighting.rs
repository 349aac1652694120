//! What a source has seen.

use std::sync::Arc;
use std::time::Duration;

use body::Person;
use game::ViewTrouble;
use tracking::{Frame, Landmarks};

/// The result of one look through a source.
pub enum Sighting {
    People {
        people: Vec<Person>,
        /// `None` for a source that has only skeletons.
        picture: Option<Box<Picture>>,
        /// `None` on the simulated clock, and once the loop has counted this frame.
        timing: Option<Timing>,
    },
    CameraFailed,
    /// A recording has been repeated for long enough.
    Ended,
}

/// The newest frame, and where the player was in it.
pub struct Picture {
    /// The frame, the right way up.
    pub frame: Arc<Frame>,
    /// `None` in a group.
    pub landmarks: Option<Landmarks>,
    /// The numbers of the people of a group who may have been mixed up.
    pub unsure: Vec<u32>,
    /// The numbers of those who are outside the play zone.
    pub outside: Vec<u32>,
    /// The camera is upside down.
    pub is_turned: bool,
    /// Why nobody could be seen, if the picture is to blame.
    pub trouble: Option<ViewTrouble>,
}

/// How promptly a frame was tracked.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub arrival: Arrival,
    /// How long the tracker took.
    pub tracking: Duration,
}

/// How a frame came to the tracker. The times are on the monotonic clock.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    /// When the camera took the frame.
    pub captured: Duration,
    /// When the frame, with its depth, reached this program.
    pub dequeued: Duration,
    /// How many frames before this one were never looked at.
    pub dropped: u32,
    /// How many of those were dropped because this program was busy.
    pub overdue: u32,
}

impl Arrival {
    /// A frame that this program has made or read itself just now, after skipping some.
    pub(super) fn now(dropped: u32) -> Self {
        let now = vision::monotonic_now();
        Self {
            captured: now,
            dequeued: now,
            dropped,
            overdue: dropped,
        }
    }
}

impl Sighting {
    pub(super) fn of(people: Vec<Person>) -> Self {
        Self::People {
            people,
            picture: None,
            timing: None,
        }
    }

    pub(super) fn picture(&self) -> Option<&Picture> {
        match self {
            Self::People { picture, .. } => picture.as_deref(),
            _ => None,
        }
    }

    pub(super) fn nobody() -> Self {
        Self::of(Vec::new())
    }
}
