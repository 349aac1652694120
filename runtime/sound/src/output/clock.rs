use std::time::Duration;

use super::Feed;
use crate::SAMPLE_RATE;

/// Advances the mix unheard whenever no device does, so that lines end on time and lips keep moving.
pub(super) struct Clock {
    feed: Feed,
    pulls: u64,
    /// When a device last took samples.
    last_pull: Duration,
    /// How far the mix has been played, heard or not, in frames since the start.
    played: u64,
}

/// A device that has asked for nothing for this long is not just between two buffers.
const PATIENCE: Duration = Duration::from_millis(300);
/// After the whole process has been held up, at most a second is made up for.
const MOST_FRAMES: u64 = SAMPLE_RATE as u64;

impl Clock {
    pub fn new(feed: Feed) -> Self {
        Self {
            feed,
            pulls: 0,
            last_pull: Duration::ZERO,
            played: 0,
        }
    }

    pub fn step(&mut self, now: Duration) {
        let (pulls, due) = (self.feed.pulls(), crate::frames_in(now));
        if std::mem::replace(&mut self.pulls, pulls) != pulls {
            self.last_pull = now;
            self.played = due;
        } else if now >= self.last_pull + PATIENCE {
            let frames = (due - self.played).min(MOST_FRAMES);
            self.feed
                .render(&mut vec![0.0; frames as usize], 1, SAMPLE_RATE);
            self.played = due;
        }
    }
}
