//! The random generator that worlds, plans and games draw from.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// A PCG32 generator. The ways of drawing from it are written here, and not taken from a library,
/// so that a seed gives the same draws in every release.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chance(Pcg32);

impl Chance {
    /// The same seed gives the same draws.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// Draws a number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (f64::from(u32::MAX) + 1.0)
    }

    /// Draws a whole number from 0 up to, but not including, `count`. A `count` of 0 gives 0, and
    /// still uses up a draw.
    pub fn below(&mut self, count: usize) -> usize {
        (self.fraction() * count as f64) as usize
    }

    /// Shuffles the items so that every order is equally likely.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
