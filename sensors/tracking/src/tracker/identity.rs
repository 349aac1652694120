//! Gives each track a lasting number, from its place and motion, its size and its clothes.
//!
//! Nothing is taken from a head or a face, and nothing is stored.
//!
//! Evidence is counted in costs. A cost is the negative logarithm of a likelihood, so costs add up,
//! and an explanation that costs 4 more than another is about fifty times less likely.

mod assignment;
mod known;
mod looks;
mod observe;
mod place;
mod register;
#[cfg(test)]
mod tests;

use std::time::Duration;

use self::register::Register;
pub use self::{observe::Seen, register::Identity};
use crate::Frame;

/// Remembers who has been seen.
#[derive(Default)]
pub struct Identities {
    register: Register,
    /// The time of the previous frame.
    previous: Option<Duration>,
}

/// A cut in a film counts as a gap this long, after which anybody may be anywhere.
const CUT: Duration = Duration::from_secs(5);

impl Identities {
    /// Says who each of those `seen` in `frame` is. The `players` are never forgotten.
    pub fn identify(&mut self, seen: &[Seen], frame: &Frame, players: &[u32]) -> Vec<Identity> {
        let previous = self.previous.replace(frame.time).unwrap_or(frame.time);
        let dt = frame.time.checked_sub(previous).unwrap_or(CUT);
        let observations = observe::each(seen, frame);
        self.register.identify(dt, &observations, players)
    }

    /// Takes somebody's word for it that whoever has these numbers now is to keep them.
    pub fn settle(&mut self, ids: &[u32]) {
        self.register.settle(ids);
    }
}
