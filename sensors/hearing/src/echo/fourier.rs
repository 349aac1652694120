//! Spectra of real samples.

use std::sync::Arc;

use rustfft::{Fft, FftPlanner, num_complex::Complex32};

/// One value for each frequency from zero to half the sample rate.
pub type Spectrum = Vec<Complex32>;

pub struct Fourier {
    forward: Arc<dyn Fft<f32>>,
    inverse: Arc<dyn Fft<f32>>,
}

impl Fourier {
    pub fn new(length: usize) -> Self {
        let mut planner = FftPlanner::new();
        Self {
            forward: planner.plan_fft_forward(length),
            inverse: planner.plan_fft_inverse(length),
        }
    }

    /// The spectrum of `samples`. If they are too few, zeros come before them.
    pub fn spectrum(&self, samples: &[f32]) -> Spectrum {
        let length = self.forward.len();
        let mut values = vec![Complex32::ZERO; length - samples.len()];
        values.extend(samples.iter().map(Complex32::from));
        self.forward.process(&mut values);
        values.truncate(length / 2 + 1);
        values
    }

    pub fn samples(&self, spectrum: &[Complex32]) -> Vec<f32> {
        let length = self.inverse.len();
        let mut values = spectrum.to_vec();
        values.extend(spectrum[1..length / 2].iter().rev().map(Complex32::conj));
        self.inverse.process(&mut values);
        values
            .iter()
            .map(|value| value.re / length as f32)
            .collect()
    }
}
