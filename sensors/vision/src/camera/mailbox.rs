//! Where the capture thread leaves its newest frame.

use std::{
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use tracking::Frame;

use super::details::CameraDetails;

/// A frame, and when it reached this program.
#[derive(Debug)]
pub struct Delivery {
    pub frame: Frame,
    /// When the driver gave out the frame, or the later half of a pair, on the monotonic clock. The
    /// time before that is the camera's and the cable's.
    pub dequeued: Duration,
}

/// How many frames were replaced by a newer one before anybody took them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Missed {
    pub all: u64,
    /// Those that had been waiting for most of a usual frame's time. The others came in a burst, or
    /// from a camera that is faster than it need be, and say nothing of the reader's speed.
    pub overdue: u64,
}

const OVERDUE: Duration = Duration::from_millis(25);

/// Holds one frame: a newer one replaces it, so a slow reader never falls behind.
#[derive(Default)]
pub struct Mailbox {
    contents: Mutex<Contents>,
    changed: Condvar,
}

#[derive(Default)]
struct Contents {
    delivery: Option<Delivery>,
    details: Option<CameraDetails>,
    /// Frames that were dropped because they arrived damaged.
    damaged: u64,
    missed: Missed,
    rest: Duration,
    is_closed: bool,
}

impl Mailbox {
    /// Leaves a frame, in place of any that is there.
    pub fn put(&self, delivery: Delivery) {
        let mut contents = self.lock();
        if let Some(older) = contents.delivery.take() {
            contents.missed.all += 1;
            if delivery.dequeued >= older.dequeued + OVERDUE {
                contents.missed.overdue += 1;
            }
        }
        if let Some(details) = &mut contents.details {
            details.delivery = Some(delivery.dequeued.saturating_sub(delivery.frame.time));
        }
        contents.delivery = Some(delivery);
        drop(contents);
        self.changed.notify_all();
    }

    /// Withdraws the frame and the details, since the camera has stopped.
    pub fn clear(&self) {
        let mut contents = self.lock();
        contents.delivery = None;
        contents.details = None;
    }

    /// Takes the frame, waiting at most `timeout` for one.
    pub fn take(&self, timeout: Duration) -> Option<Delivery> {
        let mut contents = self.wait(timeout, |contents| contents.delivery.is_some());
        contents.delivery.take()
    }

    pub fn set_details(&self, details: CameraDetails) {
        self.lock().details = Some(details);
    }

    pub fn details(&self) -> Option<CameraDetails> {
        let contents = self.lock();
        Some(CameraDetails {
            damaged_frames: contents.damaged,
            ..contents.details.clone()?
        })
    }

    /// Counts one more damaged frame, and gives the total.
    pub fn count_damaged(&self) -> u64 {
        let mut contents = self.lock();
        contents.damaged += 1;
        contents.damaged
    }

    pub fn damaged(&self) -> u64 {
        self.lock().damaged
    }

    pub fn missed(&self) -> Missed {
        self.lock().missed
    }

    pub fn set_rest(&self, rest: Duration) {
        self.lock().rest = rest;
    }

    /// How long after one frame the reader wants the next.
    pub fn rest(&self) -> Duration {
        self.lock().rest
    }

    /// Tells the capture thread that nobody reads any more.
    pub fn close(&self) {
        self.lock().is_closed = true;
        self.changed.notify_all();
    }

    /// Waits up to `time` for the mailbox to be closed, and tells whether it is.
    pub fn closes_within(&self, time: Duration) -> bool {
        self.wait(time, |contents| contents.is_closed).is_closed
    }

    fn wait(&self, time: Duration, until: impl Fn(&Contents) -> bool) -> MutexGuard<'_, Contents> {
        let woken = self
            .changed
            .wait_timeout_while(self.lock(), time, |contents| !until(contents));
        woken.unwrap_or_else(PoisonError::into_inner).0
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
