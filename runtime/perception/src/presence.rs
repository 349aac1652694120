//! Whether a child is there and how far off, steadied against a tracker's lapses.

use std::time::Duration;

use body::{Sensing, Skeleton};

use crate::percepts::{PresenceReading, rounded};

/// The player's comings and goings.
#[derive(Clone, Debug, Default)]
pub(crate) struct Presence {
    pub(crate) here: Debounced,
    pub(crate) far: Debounced,
    pub(crate) close: Debounced,
    pub(crate) distance_m: Option<f32>,
}

/// A flag that changes only once the opposite has been true for a while.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Debounced {
    pub(crate) value: bool,
    pub(crate) opposed: Duration,
}

/// Somebody must be seen for this long to count as present.
const ARRIVING: Duration = Duration::from_millis(300);
/// The tracker can lose a child whose hands cover their face, and peekaboo lasts a couple of
/// seconds.
const LEAVING: Duration = Duration::from_millis(2500);
/// A child must be past a limit, or back within it, for this long before that counts.
const STEPPING: Duration = Duration::from_millis(700);
/// A child who has crossed a limit must come back by this much more, so that standing on the limit
/// does not make it flicker.
const MARGIN_M: f32 = 0.2;
const DISTANCE_SMOOTHING_S: f32 = 0.25;

/// The nearest and furthest that play works, in metres. A flat picture takes everyone for an adult,
/// and so puts a small child up to 1.7 times as far away as they are.
fn range_m(sensing: Sensing) -> (f32, f32) {
    match sensing {
        Sensing::Measured => (0.9, 3.8),
        Sensing::Estimated => (0.9, 6.5),
    }
}

impl Presence {
    pub fn update(&mut self, dt: Duration, player: Option<&Skeleton>, camera_failed: bool) {
        let seen = player.and_then(|skeleton| Some((skeleton.distance_m()?, skeleton.sensing)));
        let patience = if self.here.value { LEAVING } else { ARRIVING };
        self.here.update(dt, seen.is_some(), patience);
        if camera_failed || (seen.is_none() && !self.here.value) {
            *self = Self::default();
        } else if let Some((seen_m, sensing)) = seen {
            let before = self.distance_m.unwrap_or(seen_m);
            let distance =
                before + (seen_m - before) * body::smoothing_factor(dt, DISTANCE_SMOOTHING_S);
            self.distance_m = Some(distance);
            let (nearest, furthest) = range_m(sensing);
            let margin = |limit: Debounced| if limit.value { MARGIN_M } else { 0.0 };
            self.far
                .update(dt, distance > furthest - margin(self.far), STEPPING);
            self.close
                .update(dt, distance < nearest + margin(self.close), STEPPING);
        }
    }

    /// Counts the player as present at once.
    pub fn arrive(&mut self) {
        self.here.value = true;
    }

    pub fn reading(&self) -> PresenceReading {
        let distance_m = if self.here.value {
            self.distance_m.map(rounded)
        } else {
            None
        };
        PresenceReading {
            is_here: self.here.value,
            is_too_far: self.far.value,
            is_too_close: self.close.value,
            distance_m,
        }
    }
}

impl Debounced {
    pub(crate) fn update(&mut self, dt: Duration, now: bool, patience: Duration) {
        self.opposed = if now == self.value {
            Duration::ZERO
        } else {
            self.opposed + dt
        };
        if self.opposed >= patience {
            *self = Self {
                value: now,
                opposed: Duration::ZERO,
            };
        }
    }
}
