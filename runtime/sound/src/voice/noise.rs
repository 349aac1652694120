//! Random numbers for the voice.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// The randomness that makes the voice lively. It is seeded by the text, so that a line always
/// sounds the same.
pub(super) struct Noise(Pcg32);

impl Noise {
    pub fn seeded_by(text: &str) -> Self {
        // FNV-1a, because the standard library's hash may change between releases.
        let hash = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        let seed = text.bytes().fold(0xcbf2_9ce4_8422_2325, hash);
        Self(Pcg32::seed_from_u64(seed))
    }

    /// A draw from the standard normal distribution, by Box and Muller's method.
    pub fn normal(&mut self) -> f32 {
        let mut uniform = || ((self.0.next_u32() >> 8) + 1) as f32 / (1 << 24) as f32;
        let radius = (-2.0 * libm::logf(uniform())).sqrt();
        let angle = std::f32::consts::TAU * uniform();
        radius * libm::cosf(angle)
    }
}
