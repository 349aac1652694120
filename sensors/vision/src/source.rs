//! Where frames come from.

use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};
use tracking::Frame;

use crate::Error;

/// Something that gives frames.
pub trait Source: Send {
    /// The next frame. A camera waits only briefly for one.
    fn next(&mut self) -> Result<Next, Error>;
}

/// What a [`Source`] has to give.
#[derive(Debug)]
pub enum Next {
    /// A frame that has not been given before.
    Frame(Frame),
    /// A camera has nothing just now; ask again.
    Waiting,
    /// A file has no more frames.
    Ended,
}

/// The time on the clock that stamps a camera's frames, `CLOCK_MONOTONIC`.
pub fn monotonic_now() -> Duration {
    Duration::try_from(clock_gettime(ClockId::Monotonic)).unwrap_or_default()
}
