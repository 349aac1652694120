//! Frames or skeletons from a recording, which is played over and over.

use std::time::Duration;

use anyhow::Result;

use super::feed::{Feed, FrameRequest, Supply};
use super::sighting::{Arrival, Sighting};
use crate::clock::{Pace, STEP};
use crate::recording::{Moment, Recording};

pub struct RecordedFeed {
    recording: Recording,
    pace: Pace,
    /// The first moment that is not yet due.
    ahead: Option<Moment>,
    /// When this pass through the recording began.
    pass_began: Duration,
    last_given: Duration,
}

/// Play from a recording ends after this long.
const LONGEST: Duration = Duration::from_secs(60);

impl RecordedFeed {
    pub fn new(mut recording: Recording, pace: Pace) -> Result<Self> {
        Ok(Self {
            ahead: recording.next_moment()?,
            recording,
            pace,
            pass_began: Duration::ZERO,
            last_given: Duration::ZERO,
        })
    }

    /// The next moment, if it is due by `now`.
    fn due(&mut self, now: Duration) -> Result<Option<Moment>> {
        let Some(moment) = self
            .ahead
            .take_if(|moment| self.pass_began + moment.time() <= now)
        else {
            return Ok(None);
        };
        self.ahead = self.recording.next_moment()?;
        // A lone picture is not repeated. The game goes on seeing whoever was found in it.
        if self.ahead.is_none() && !moment.time().is_zero() {
            self.pass_began += moment.time() + STEP;
            self.recording.rewind()?;
            self.ahead = self.recording.next_moment()?;
        }
        Ok(Some(moment))
    }
}

impl Feed for RecordedFeed {
    fn next(&mut self, &FrameRequest { now, .. }: &FrameRequest, rest: Duration) -> Result<Supply> {
        if now >= LONGEST {
            return Ok(Supply::Sighting(Sighting::Ended));
        }
        let mut moments = Vec::new();
        while let Some(moment) = self.due(now)? {
            moments.push(moment);
        }
        if moments.is_empty() || now < self.last_given + rest {
            return Ok(Supply::Nothing);
        }
        self.last_given = now;
        let mut dropped = 0;
        if self.pace == Pace::Real {
            // In real time only the newest moment is tracked, as with a camera.
            dropped = moments.drain(..moments.len() - 1).count() as u32;
        }
        Ok(Supply::Moments {
            moments,
            arrival: Arrival::now(dropped),
        })
    }
}
