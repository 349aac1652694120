//! Learns what the loudspeaker and the room make of a sound, and so foretells its echo.
//!
//! This is a Kalman filter for each frequency of each 16 ms of the room's response. It learns fast
//! while it is unsure, and slowly while the microphone has much else in it, such as a child's voice.

use rustfft::num_complex::Complex32;

use super::fourier::{Fourier, Spectrum};
use crate::BLOCK;

pub struct Room {
    fourier: Fourier,
    /// The response, earliest part first.
    parts: Vec<Part>,
    /// The power at each frequency that has lately been left after cancelling.
    leftover: Vec<f32>,
}

struct Part {
    response: Spectrum,
    /// The variance of each value of the response.
    doubt: Vec<f32>,
    /// The played sound that this part is now acting on.
    input: Spectrum,
}

/// The echo that is expected in one block.
pub struct Foretold {
    pub samples: Vec<f32>,
    /// The spectrum of the echo's change from one sample to the next.
    pub slope: Spectrum,
    /// The power that the echo is likely to have at each frequency. This holds even if the samples
    /// are wrong, because somebody has moved or a pitch has not been played before.
    pub powers: Vec<f32>,
}

/// The response is 0.4 s long.
const PARTS: usize = 25;
/// How many played samples a block's echo is made of.
pub const SPAN: usize = (PARTS + 1) * BLOCK;
const BINS: usize = BLOCK + 1;
/// In a usual room, each part of the response has this share of the power of the one before.
const DECAY: f32 = 0.62;
/// The share of a response's power by which it may change in one block, as people move.
const CHANGE: f32 = 0.001;
/// How much of the leftover power is remembered from one block to the next.
const MEMORY: f32 = 0.8;
/// The doubt falls by this share of what it would in theory, because one block of speech is so like
/// the next.
const LESSON: f32 = 0.25;
/// A power far below any microphone's noise, which keeps silence from being divided by.
const FAINTEST: f32 = 1e-12;

impl Room {
    /// A room that is not yet known, and which multiplies a sound's power by about `gain`.
    pub fn new(gain: f32) -> Self {
        let part = |_| Part {
            response: vec![Complex32::ZERO; BINS],
            doubt: vec![0.0; BINS],
            input: Vec::new(),
        };
        let mut room = Self {
            fourier: Fourier::new(2 * BLOCK),
            parts: (0..PARTS).map(part).collect(),
            leftover: vec![0.0; BINS],
        };
        room.doubt(gain);
        room
    }

    /// Becomes as ready to learn as at first, but keeps what it has learnt.
    pub fn doubt(&mut self, gain: f32) {
        let mut doubt = gain;
        for part in &mut self.parts {
            part.doubt.fill(doubt);
            doubt *= DECAY;
        }
    }

    /// The echo of the next block, from the last [`SPAN`] samples that were played.
    pub fn foretell(&mut self, played: &[f32]) -> Foretold {
        let mut echo = vec![Complex32::ZERO; BINS];
        let mut powers = vec![0.0; BINS];
        let windows = played.windows(2 * BLOCK).rev().step_by(BLOCK);
        for (part, window) in self.parts.iter_mut().zip(windows) {
            part.input = self.fourier.spectrum(window);
            for bin in 0..BINS {
                echo[bin] += part.input[bin] * part.response[bin];
                let gain = part.response[bin].norm_sqr() + part.doubt[bin];
                // The input's window is twice as long as a block.
                powers[bin] += gain * part.input[bin].norm_sqr() / 2.0;
            }
        }
        let samples = self.fourier.samples(&echo).split_off(BLOCK);
        for (bin, value) in echo.iter_mut().enumerate() {
            *value *= Complex32::I * std::f32::consts::PI * bin as f32 / BLOCK as f32;
        }
        Foretold {
            samples,
            slope: self.fourier.spectrum(&self.fourier.samples(&echo)[BLOCK..]),
            powers,
        }
    }

    /// Learns from what was `left` of a block after its echo was taken away. Returns the spectrum
    /// of that, and the power that was to be expected at each frequency.
    pub fn learn(&mut self, left: &[f32]) -> (Spectrum, Vec<f32>) {
        let error = self.fourier.spectrum(left);
        let mut expected = vec![0.0; BINS];
        for bin in 0..BINS {
            self.leftover[bin] =
                MEMORY * self.leftover[bin] + (1.0 - MEMORY) * error[bin].norm_sqr();
            let doubts = self
                .parts
                .iter()
                .map(|part| part.doubt[bin] * part.input[bin].norm_sqr());
            expected[bin] = doubts.sum::<f32>() + self.leftover[bin] + FAINTEST;
        }
        for part in &mut self.parts {
            for bin in 0..BINS {
                let step = part.doubt[bin] / expected[bin];
                part.response[bin] += step * part.input[bin].conj() * error[bin];
                part.doubt[bin] *= 1.0 - LESSON * step * part.input[bin].norm_sqr();
                let power = part.response[bin].norm_sqr();
                part.doubt[bin] += CHANGE * (power - part.doubt[bin]).max(0.0);
            }
            // A part that grew beyond its own 16 ms would wrap round in the transform.
            let mut taps = self.fourier.samples(&part.response);
            taps[BLOCK..].fill(0.0);
            part.response = self.fourier.spectrum(&taps);
        }
        (error, expected)
    }
}
