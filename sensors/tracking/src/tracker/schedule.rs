//! Says when a search that is made now and then is next due.
//!
//! A camera's frames are skipped while the tracker is busy. So by the frames' times alone, a slow
//! search would be due again as soon as it ended, and no frame would be tracked quickly.

use std::time::Duration;

#[derive(Default)]
pub struct Schedule {
    /// The time of the frame that was last searched.
    searched_at: Option<Duration>,
    /// How many frames have come after that one.
    frames_since: u32,
    /// Whether the first of those came so late that the search must have held it up.
    was_slow: bool,
}

const SEARCH_EVERY: Duration = Duration::from_millis(400);
/// A search was slow if the next frame came later than this. A file of four frames a second has
/// shorter gaps.
const SLOW_SEARCH: Duration = Duration::from_millis(300);
/// This many frames are not searched after a slow search, as at ten frames a second.
const FRAMES_OF_REST: u32 = 3;

impl Schedule {
    /// Takes in the time of a new frame, before anything is asked about that frame.
    pub fn note_frame(&mut self, now: Duration) {
        if self.frames_since == 0 {
            self.was_slow = self.searched_at.is_some_and(|at| now > at + SLOW_SEARCH);
        }
        self.frames_since = self.frames_since.saturating_add(1);
    }

    pub fn note_search(&mut self, now: Duration) {
        self.searched_at = Some(now);
        self.frames_since = 0;
    }

    pub fn is_due(&self, now: Duration) -> bool {
        self.is_due_after(SEARCH_EVERY, now)
    }

    /// Whether a search is due at `now`, if searches are to be `interval` apart.
    pub fn is_due_after(&self, interval: Duration, now: Duration) -> bool {
        let is_resting = self.was_slow && self.frames_since <= FRAMES_OF_REST;
        !is_resting && self.searched_at.is_none_or(|at| now >= at + interval)
    }

    pub fn has_searched_at(&self, time: Duration) -> bool {
        self.searched_at == Some(time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Which of 100 frames are searched. The next frame comes `search_ms` after one that is, and
    /// `follow_ms` after one that is not.
    fn searched_frames(search_ms: u64, follow_ms: u64) -> Vec<u64> {
        let mut schedule = Schedule::default();
        let mut now = Duration::ZERO;
        let mut searched = Vec::new();
        for frame in 0..100 {
            schedule.note_frame(now);
            if schedule.is_due(now) {
                schedule.note_search(now);
                searched.push(frame);
                now += Duration::from_millis(search_ms);
            } else {
                now += Duration::from_millis(follow_ms);
            }
        }
        searched
    }

    fn one_frame_in(period: usize) -> Vec<u64> {
        (0..100).step_by(period).collect()
    }

    #[test]
    fn a_source_of_four_frames_a_second_or_more_is_searched_by_its_times_alone() {
        for (gap_ms, period) in [(33, 13), (50, 8), (100, 4), (200, 2), (250, 2)] {
            let searched = searched_frames(gap_ms, gap_ms);
            assert_eq!(searched, one_frame_in(period), "{gap_ms} ms apart");
        }
    }

    #[test]
    fn a_slow_machine_searches_only_one_frame_in_four() {
        for (search_ms, follow_ms) in [(350, 60), (450, 33), (2000, 500)] {
            let searched = searched_frames(search_ms, follow_ms);
            assert_eq!(searched, one_frame_in(4), "a search of {search_ms} ms");
        }
    }
}
