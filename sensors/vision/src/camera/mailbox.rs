//! Where the capture thread leaves its newest frame.

use std::{
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use tracking::Frame;

/// Holds one frame: a newer one replaces it, so a slow reader never falls behind.
#[derive(Default)]
pub struct Mailbox {
    contents: Mutex<Contents>,
    changed: Condvar,
}

#[derive(Default)]
struct Contents {
    frame: Option<Frame>,
    /// Frames that were dropped because they arrived damaged.
    damaged: u64,
    /// Frames that were replaced before anybody took them.
    missed: u64,
    rest: Duration,
    is_closed: bool,
}

impl Mailbox {
    /// Leaves `frame`, or with `None` withdraws the one that is there.
    pub fn put(&self, frame: Option<Frame>) {
        let mut contents = self.lock();
        if contents.frame.is_some() && frame.is_some() {
            contents.missed += 1;
        }
        contents.frame = frame;
        drop(contents);
        self.changed.notify_all();
    }

    /// Takes the frame, waiting at most `timeout` for one.
    pub fn take(&self, timeout: Duration) -> Option<Frame> {
        let mut contents = self.wait(timeout, |contents| contents.frame.is_some());
        contents.frame.take()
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

    pub fn missed(&self) -> u64 {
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
