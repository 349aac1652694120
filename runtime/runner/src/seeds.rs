//! Where the chance in sessions and plans comes from.

use std::hash::{BuildHasher, RandomState};

/// One seed after another: counted from a given one, so that a run can be repeated, or else
/// unforeseeable.
pub struct Seeds(Option<u64>);

impl Seeds {
    pub fn starting_at(first: Option<u64>) -> Self {
        Self(first)
    }

    /// Gives the next seed.
    pub fn draw(&mut self) -> u64 {
        let Some(seed) = self.0 else {
            return new_seed();
        };
        self.0 = Some(seed.wrapping_add(1));
        seed
    }
}

/// A random seed. It is short enough to type, and small enough to be exact in any reader of JSON.
pub fn new_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
