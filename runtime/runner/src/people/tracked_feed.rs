//! A feed, and the tracker that looks at what it gives.

use std::time::Duration;

use anyhow::Result;
use tracking::{Followed, Tracker};
use vision::monotonic_now;

use super::feed::{Feed, FrameRequest, GroupRequest, Supply};
use super::sighting::{Picture, Sighting, Timing};
use super::trouble;
use crate::clock::Pace;
use crate::recording::{Moment, PeopleFinder};

pub struct TrackedFeed {
    feed: Box<dyn Feed>,
    finder: PeopleFinder,
    pace: Pace,
    /// When somebody was last seen, or a session was last going on.
    last_needed: Duration,
    /// The last moment that was tracked, until it has been searched for other people too.
    unsearched: Option<Moment>,
}

/// Once the room has been empty for this long, the feed rests between frames.
const ALONE: Duration = Duration::from_secs(3);
/// The rest is short enough that a child is still noticed as they walk up.
const REST: Duration = Duration::from_millis(200);

impl TrackedFeed {
    pub(super) fn new(feed: Box<dyn Feed>, finder: PeopleFinder, pace: Pace) -> Self {
        Self {
            feed,
            finder,
            pace,
            last_needed: Duration::ZERO,
            unsearched: None,
        }
    }

    /// What there is to see now, if anything is new.
    pub(super) fn look(&mut self, request: &FrameRequest) -> Result<Option<Sighting>> {
        if let Some(tracker) = self.finder.loaded() {
            tracker.hold_lock(request.in_session);
            tracker.use_lite(request.lite);
            tracker.set_zone(request.zone);
            if request.hand_over {
                tracker.hand_over();
            }
            tell_of_group(tracker, request.group.as_ref());
        }
        let is_alone = self.pace == Pace::Real && request.now > self.last_needed + ALONE;
        let rest = if is_alone { REST } else { Duration::ZERO };
        let (mut moments, arrival) = match self.feed.next(request, rest)? {
            Supply::Nothing => return Ok(None),
            Supply::Sighting(sighting) => return Ok(Some(sighting)),
            Supply::Moments { moments, arrival } => (moments, arrival),
        };
        let Some(newest) = moments.pop() else {
            return Ok(None);
        };
        for passed in &moments {
            self.finder.track(passed)?;
        }
        let began = monotonic_now();
        let sight = self.finder.find_player(&newest)?;
        if request.in_session || sight.player.is_some() || !sight.people.is_empty() {
            self.last_needed = request.now;
        }
        let mut timing = None;
        if self.pace == Pace::Real && !is_alone {
            timing = Some(Timing {
                arrival,
                tracking: monotonic_now() - began,
            });
        }
        let numbers_of = |is_counted: fn(&Followed) -> bool| -> Vec<u32> {
            let counted = sight.people.iter().filter(|it| is_counted(it));
            counted.map(|it| it.person.id).collect()
        };
        let unsure = numbers_of(|it| it.is_unsure);
        let outside = numbers_of(|it| !it.is_in_zone);
        let picture = newest.frame().map(|frame| {
            Box::new(Picture {
                is_turned: sight.turned.is_some(),
                frame: sight.turned.unwrap_or(frame),
                landmarks: sight.landmarks,
                unsure,
                outside,
                trouble: sight.trouble.map(trouble::as_sensed),
            })
        });
        self.unsearched = Some(newest);
        let group = sight.people.into_iter().map(|it| it.person);
        Ok(Some(Sighting::People {
            people: sight.player.into_iter().chain(group).collect(),
            picture,
            timing,
        }))
    }

    /// Searches the last moment for other people. That can wait until the game has had its answer.
    pub fn scan_surroundings(&mut self) -> Result<()> {
        match self.unsearched.take() {
            Some(moment) => self.finder.scan_surroundings(&moment),
            None => Ok(()),
        }
    }
}

fn tell_of_group(tracker: &mut Tracker, group: Option<&GroupRequest>) {
    let Some(group) = group else {
        tracker.follow_up_to(1);
        return;
    };
    // One more is followed, so that an adult who stands by is not taken for a player.
    tracker.follow_up_to(group.players + 1);
    if group.is_new {
        tracker.start_over();
    }
    tracker.set_players(&group.seated);
    tracker.settle(&group.settled);
}
