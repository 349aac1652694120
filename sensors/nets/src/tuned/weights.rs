//! A packed matrix in single or half precision, and its product with some pixels.

use half::f16;

use super::kernels::{self, Pixels, Simd, Target};
use super::packed::{Packed, Panel};

pub(super) enum Weights {
    Single(Packed<f32>),
    Half(Packed<f16>),
}

impl Weights {
    /// Computes all channels from `pixels`. `done` is the number of pixels that came before them.
    pub fn multiply<S: Simd>(&self, simd: S, pixels: Pixels, done: usize, mut target: Target) {
        for (index, panel) in self.panels().iter().enumerate() {
            let channels = target.channels(panel.vectors.start, panel.channels);
            self.multiply_panel(simd, pixels, index, done, channels);
        }
    }

    pub fn multiply_panel<S: Simd>(
        &self,
        simd: S,
        pixels: Pixels,
        index: usize,
        done: usize,
        target: Target,
    ) {
        match self {
            Self::Single(all) => {
                kernels::multiply(simd, pixels, all.weights(index..index + 1), done, target)
            }
            Self::Half(all) => {
                kernels::multiply(simd, pixels, all.weights(index..index + 1), done, target)
            }
        }
    }

    fn panels(&self) -> &[Panel] {
        match self {
            Self::Single(all) => all.panels(),
            Self::Half(all) => all.panels(),
        }
    }
}
