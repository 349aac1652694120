//! When the next frame is drawn, and how long to wait after the picture has failed.

use std::time::Duration;

/// Decides when to draw. Every time counts from the opening of the window.
#[derive(Default)]
pub struct FrameTimer {
    next_frame: Duration,
    /// The wait after the last failure, until a frame has been drawn again.
    back_off: Option<Duration>,
}

/// The longest sleep, so that the host is asked whether it has finished even when nothing is
/// redrawn.
const POLL: Duration = Duration::from_millis(50);
const FIRST_BACK_OFF: Duration = Duration::from_millis(250);
/// A television may be off all night, so the tries never stop.
const LONGEST_BACK_OFF: Duration = Duration::from_secs(4);

impl FrameTimer {
    /// Whether a frame should be drawn.
    pub fn is_due(&self, now: Duration) -> bool {
        now >= self.next_frame
    }

    /// How long the window may sleep.
    pub fn sleep_time(&self, now: Duration) -> Duration {
        if self.is_due(now) {
            POLL
        } else {
            POLL.min(self.next_frame - now)
        }
    }

    /// Notes a good frame, and returns true if it ends a run of failures.
    pub fn drew(&mut self, next_frame: Duration) -> bool {
        self.next_frame = next_frame;
        self.back_off.take().is_some()
    }

    /// Notes a failure, and returns true if it is the first of a run.
    pub fn failed(&mut self, now: Duration) -> bool {
        let is_first = self.back_off.is_none();
        let wait = match self.back_off {
            Some(last) => (last * 2).min(LONGEST_BACK_OFF),
            None => FIRST_BACK_OFF,
        };
        self.back_off = Some(wait);
        self.next_frame = now + wait;
        is_first
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hour_without_a_picture_is_reported_once_and_the_tries_go_on() {
        let mut frame_timer = FrameTimer::default();
        let mut now = Duration::ZERO;
        let mut reports = Vec::new();
        while now < Duration::from_secs(3600) {
            if frame_timer.is_due(now) {
                reports.push(frame_timer.failed(now));
            }
            now += frame_timer.sleep_time(now);
        }
        assert!((890..910).contains(&reports.len()), "{}", reports.len());
        assert!(reports[0] && !reports[1..].contains(&true));
        assert_eq!(
            [
                frame_timer.drew(now),
                frame_timer.drew(now),
                frame_timer.failed(now)
            ],
            [true, false, true]
        );
        assert!(
            frame_timer.is_due(now + FIRST_BACK_OFF),
            "a later failure starts with a short wait again"
        );
    }

    #[test]
    fn a_withheld_redraw_neither_spins_nor_stops_the_polling() {
        let mut frame_timer = FrameTimer::default();
        frame_timer.drew(Duration::from_millis(16));
        assert_eq!(
            frame_timer.sleep_time(Duration::from_millis(10)),
            Duration::from_millis(6)
        );
        let later = Duration::from_secs(30);
        assert_eq!(
            (frame_timer.is_due(later), frame_timer.sleep_time(later)),
            (true, POLL)
        );
    }
}
