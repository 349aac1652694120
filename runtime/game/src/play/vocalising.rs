//! The sound that the child's voice has just made, whether or not it was a word.

use std::time::Duration;

#[derive(Clone, Debug, Default)]
pub(crate) struct Vocalising {
    /// For how much longer the sound counts as just made.
    left: Duration,
    /// The loudest that the sound has been, from 0 to 100.
    percent: u8,
}

/// A sound counts for this long after its end, which joins the syllables of a babble into one.
const LASTS: Duration = Duration::from_secs(1);

impl Vocalising {
    pub fn hear(&mut self, percent: u8) {
        self.left = LASTS;
        self.percent = self.percent.max(percent);
    }

    pub fn advance(&mut self, dt: Duration) {
        self.left = self.left.saturating_sub(dt);
        if self.left.is_zero() {
            self.percent = 0;
        }
    }

    pub fn has_just_sounded(&self) -> bool {
        !self.left.is_zero()
    }

    /// From 0 to 1.
    pub fn loudness(&self) -> f64 {
        f64::from(self.percent) / 100.0
    }
}
