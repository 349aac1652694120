//! A set of the host's players.

use serde::{Deserialize, Serialize};

/// One bit for each place, with the first player's lowest. Recordings store these bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Players(u8);

impl Players {
    pub const NONE: Self = Self(0);

    pub fn has(self, place: usize) -> bool {
        self.0 & (1 << place) != 0
    }

    /// The same set, with the player at `place` in it or out of it.
    #[must_use]
    pub fn with(self, place: usize, is_in: bool) -> Self {
        Self((self.0 & !(1 << place)) | (u8::from(is_in) << place))
    }

    #[must_use]
    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }
}
