//! A recording, repeated.

use std::time::Duration;

use anyhow::Result;
use vision::monotonic_now;

use super::{Feed, Glance, Pace, STEP, Sighting, Supply};
use crate::recording::{Moment, Recording};

pub struct Replayed {
    recording: Recording,
    pace: Pace,
    /// The first moment that is not yet due.
    ahead: Option<Moment>,
    /// When this pass through the recording began.
    pass_began: Duration,
    last_given: Duration,
}

const LONGEST: Duration = Duration::from_secs(60);

impl Replayed {
    pub fn new(mut recording: Recording, pace: Pace) -> Result<Self> {
        Ok(Self {
            ahead: recording.next()?,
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
        self.ahead = self.recording.next()?;
        // What was seen in a recording of one moment simply stands.
        if self.ahead.is_none() && !moment.time().is_zero() {
            self.pass_began += moment.time() + STEP;
            self.recording.rewind()?;
            self.ahead = self.recording.next()?;
        }
        Ok(Some(moment))
    }
}

impl Feed for Replayed {
    fn next(&mut self, &Glance { now, .. }: &Glance, rest: Duration) -> Result<Supply> {
        if now >= LONGEST {
            return Ok(Supply::News(Sighting::Ended));
        }
        let mut moments: Vec<_> =
            std::iter::from_fn(|| self.due(now).transpose()).collect::<Result<_>>()?;
        if moments.is_empty() || now < self.last_given + rest {
            return Ok(Supply::Nothing);
        }
        self.last_given = now;
        let dropped = moments
            .drain(
                ..if self.pace == Pace::Real {
                    moments.len() - 1
                } else {
                    0
                },
            )
            .count() as u32;
        Ok(Supply::Moments {
            moments,
            captured: monotonic_now(),
            dropped,
        })
    }
}
