//! Keeps the mix running while there is no device to play it.

use std::time::Duration;

use super::SharedMix;
use crate::SAMPLE_RATE;

/// Advances the mix unheard whenever no device does, so that lines end on time and lips keep
/// moving.
pub(super) struct FallbackClock {
    shared_mix: SharedMix,
    pulls: u64,
    /// When a device last took samples.
    last_pull: Duration,
    /// How far the mix has been played, heard or not, in frames since the start.
    played: u64,
}

/// A device that has asked for nothing for this long is not just between two buffers.
const LONGEST_GAP: Duration = Duration::from_millis(300);
/// If the whole process has been held up, the mix catches up by at most a second.
const MOST_FRAMES: u64 = SAMPLE_RATE as u64;

impl FallbackClock {
    pub fn new(shared_mix: SharedMix) -> Self {
        Self {
            shared_mix,
            pulls: 0,
            last_pull: Duration::ZERO,
            played: 0,
        }
    }

    pub fn step(&mut self, now: Duration) {
        let pulls = self.shared_mix.pulls();
        let due = crate::frames_in(now);
        if self.pulls != pulls {
            self.pulls = pulls;
            self.last_pull = now;
            self.played = due;
        } else if now >= self.last_pull + LONGEST_GAP {
            let frames = (due - self.played).min(MOST_FRAMES);
            self.shared_mix
                .render(&mut vec![0.0; frames as usize], 1, SAMPLE_RATE);
            self.played = due;
        }
    }
}
