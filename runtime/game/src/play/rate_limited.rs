//! Keeps a script from flashing the screen.

use std::time::Duration;

/// Something large on the screen, which follows what the script asks for but never quickly.
#[derive(Clone, Debug, Default)]
pub(crate) struct RateLimited<T> {
    shown: T,
    /// How long it will be until `shown` may change again.
    held_for: Duration,
}

/// A flash is two changes, so this allows at most 1¼ a second: under half of what is thought safe.
const SHORTEST: Duration = Duration::from_millis(400);

impl<T: PartialEq> RateLimited<T> {
    pub fn follow(&mut self, dt: Duration, wanted: T) {
        self.held_for = self.held_for.saturating_sub(dt);
        if self.held_for.is_zero() && wanted != self.shown {
            self.shown = wanted;
            self.held_for = SHORTEST;
        }
    }

    pub fn shown(&self) -> &T {
        &self.shown
    }
}
