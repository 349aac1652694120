//! The signal that Kokoro's generator shapes into speech: a hum at the voice's pitch, or a hiss.
//!
//! The network has these steps too, but tract cannot plan them for any length.

use std::f64::consts::TAU;

use crate::voice::noise::Noise;

/// The pitch and its first overtones.
pub(super) const HARMONICS: usize = 9;
/// The number of samples in each short spectrum.
pub(super) const WINDOW: usize = 20;
/// The number of samples from one short spectrum to the next.
const HOP: usize = 5;
const BINS: usize = WINDOW / 2 + 1;
/// A row of magnitudes for each bin, and then a row of phases for each.
pub(super) const SPECTRUM_ROWS: usize = 2 * BINS;

/// A lower pitch than this stands for a sound with no voice in it, such as "s".
const LOWEST_PITCH_HZ: f32 = 10.0;
const HUM_AMPLITUDE: f32 = 0.1;
const NOISE_IN_HUM: f32 = 0.003;
const NOISE_IN_HISS: f32 = HUM_AMPLITUDE / 3.0;

/// The value of each harmonic at each sample. Each pitch lasts `step` samples.
pub(super) fn harmonics(pitches_hz: &[f32], step: usize, rate: u32, noise: &mut Noise) -> Vec<f32> {
    let length = pitches_hz.len() * step;
    let mut values = Vec::with_capacity(length * HARMONICS);
    let mut cycles = 0.0;
    for sample in 0..length {
        // The network was trained with each pitch taking hold half a step early.
        let ahead = (sample + step / 2).min(length - 1);
        cycles += f64::from(pitches_hz[ahead / step]) / f64::from(rate);
        let is_voiced = pitches_hz[sample / step] > LOWEST_PITCH_HZ;
        for harmonic in 1..=HARMONICS {
            values.push(if is_voiced {
                let hum = libm::sin(TAU * (cycles * harmonic as f64).fract()) as f32;
                hum * HUM_AMPLITUDE + noise.normal() * NOISE_IN_HUM
            } else {
                noise.normal() * NOISE_IN_HISS
            });
        }
    }
    values
}

/// The short-time Fourier transform of `signal` under a Hann window, as [`SPECTRUM_ROWS`] rows.
pub(super) fn spectrum(signal: &[f32]) -> Vec<f32> {
    let half = WINDOW / 2;
    let mirrored_start = signal[1..=half].iter().rev();
    let mirrored_end = signal.iter().rev().skip(1).take(half);
    let padded: Vec<f32> = mirrored_start
        .chain(signal)
        .chain(mirrored_end)
        .copied()
        .collect();

    let mut magnitudes = Vec::new();
    let mut phases = Vec::new();
    for bin in 0..BINS {
        let weights: [(f32, f32); WINDOW] = std::array::from_fn(|at| {
            let angle = TAU * at as f64 / WINDOW as f64;
            let hann = 0.5 - 0.5 * libm::cos(angle);
            let (sine, cosine) = libm::sincos(angle * bin as f64);
            ((hann * cosine) as f32, (-hann * sine) as f32)
        });
        // The first and last bins are real. A rounding error there would flip the phase's sign.
        let is_real = bin == 0 || bin == half;
        for window in padded.windows(WINDOW).step_by(HOP) {
            let terms = || window.iter().zip(weights);
            let real: f32 = terms().map(|(sample, weight)| sample * weight.0).sum();
            let imaginary: f32 = if is_real {
                0.0
            } else {
                terms().map(|(sample, weight)| sample * weight.1).sum()
            };
            magnitudes.push(libm::hypotf(real, imaginary));
            phases.push(libm::atan2f(imaginary, real));
        }
    }
    [magnitudes, phases].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tone_shows_in_its_own_bin_with_its_phase() {
        // Three cycles fill a window, and the window of column 4 begins with sample 10.
        let phase_at_sample_10 = 0.7;
        let tone =
            |at: i32| libm::cos(TAU * 3.0 * f64::from(at - 10) / 20.0 + phase_at_sample_10) as f32;
        let rows = spectrum(&(0..300).map(tone).collect::<Vec<_>>());
        assert_eq!(rows.len(), SPECTRUM_ROWS * 61);
        let at = |row: usize| rows[row * 61 + 4];
        assert!((at(3) - 5.0).abs() < 1e-4 && at(6) < 1e-4);
        assert!((f64::from(at(BINS + 3)) - phase_at_sample_10).abs() < 1e-4);
    }
}
