//! The two clocks that play can run on.

use std::time::Duration;

/// One step of the simulated clock, and one frame of a simulated camera.
pub const STEP: Duration = Duration::from_nanos(1_000_000_000u64.div_ceil(30));

/// Which clock play runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// The tracker has a thread of its own, and skips frames to keep up.
    Real,
    /// Time waits for the tracker, which sees every frame.
    Simulated,
}
