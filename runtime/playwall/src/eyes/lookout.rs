//! A feed, and the tracker that looks at what it gives.

use std::time::Duration;

use anyhow::Result;
use vision::monotonic_now;

use super::{Feed, Glance, Pace, Picture, Sighting, Supply, Timing};
use crate::recording::{Moment, Watcher};

pub struct Lookout {
    feed: Box<dyn Feed>,
    watcher: Watcher,
    pace: Pace,
    /// When somebody was last seen, or a session was last going on.
    last_needed: Duration,
    /// The last moment, until there has been time to look round in it.
    unhurried: Option<Moment>,
}

/// With nobody there for this long, it rests this long between frames. A child is still noticed as they walk up.
const ALONE: Duration = Duration::from_secs(3);
const REST: Duration = Duration::from_millis(200);

impl Lookout {
    pub(super) fn new(feed: Box<dyn Feed>, watcher: Watcher, pace: Pace) -> Self {
        Self {
            feed,
            watcher,
            pace,
            last_needed: Duration::ZERO,
            unhurried: None,
        }
    }

    /// What there is to see now, if anything is new.
    pub(super) fn look(&mut self, glance: &Glance) -> Result<Option<Sighting>> {
        if let Some(tracker) = self.watcher.loaded() {
            tracker.hold_lock(glance.in_session);
            tracker.use_lite(glance.lite);
            tracker.set_zone(glance.zone);
            if glance.hand_over {
                tracker.hand_over();
            }
        }
        let is_alone = self.pace == Pace::Real && glance.now > self.last_needed + ALONE;
        let (mut moments, captured, dropped) = match self
            .feed
            .next(glance, if is_alone { REST } else { Duration::ZERO })?
        {
            Supply::Nothing => return Ok(None),
            Supply::News(sighting) => return Ok(Some(sighting)),
            Supply::Moments {
                moments,
                captured,
                dropped,
            } => (moments, captured, dropped),
        };
        let Some(newest) = moments.pop() else {
            return Ok(None);
        };
        moments
            .iter()
            .try_for_each(|passed| self.watcher.watch(passed).map(drop))?;
        let began = monotonic_now();
        let sight = self.watcher.glance_at(&newest)?;
        if glance.in_session || sight.player.is_some() {
            self.last_needed = glance.now;
        }
        let timing = (self.pace == Pace::Real && !is_alone).then(|| Timing {
            captured,
            tracking: monotonic_now() - began,
            dropped,
        });
        let picture = newest.frame().map(|frame| {
            Box::new(Picture {
                frame,
                landmarks: sight.landmarks,
            })
        });
        self.unhurried = Some(newest);
        Ok(Some(Sighting::People {
            people: sight.player.into_iter().collect(),
            picture,
            timing,
        }))
    }

    /// Does what can wait until the game has had its answer.
    pub fn look_round(&mut self) -> Result<()> {
        self.unhurried
            .take()
            .map_or(Ok(()), |moment| self.watcher.look_round(&moment))
    }
}
