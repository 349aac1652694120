//! The log-mel spectrum that Whisper was trained on.

use std::f32::consts::TAU;

use nets::tract_onnx::prelude::*;
use rustfft::{Fft, FftPlanner, num_complex::Complex};

use super::POSITIONS;
use crate::RATE;

pub struct Spectrogram {
    fft: Arc<dyn Fft<f32>>,
    /// Each band's weight for each frequency.
    bands: Vec<Vec<f32>>,
}

/// Each of the encoder's convolutions reads three neighbours.
pub const TAPS: usize = 3;
/// The number of values that the first convolution reads at once.
pub const PATCH: usize = BANDS * TAPS;
const BANDS: usize = 80;
/// A frame is 25 ms long, and one starts every 10 ms.
const WINDOW: usize = 400;
const HOP: usize = 160;
/// How many powers of ten below the loudest are kept.
const RANGE: f32 = 8.0;
/// Every utterance is brought to this peak, so that a far or shy child sounds like a near one.
const PEAK: f32 = 0.5;

impl Spectrogram {
    pub fn new() -> Self {
        // Slaney's scale: even steps up to 1 kHz, and even ratios above.
        let step = 6.4f32.ln() / 27.0;
        let top = 15.0 + (RATE as f32 / 2000.0).ln() / step;
        let hertz = |edge: usize| match top * edge as f32 / (BANDS + 1) as f32 {
            mel if mel < 15.0 => mel * 1000.0 / 15.0,
            mel => 1000.0 * ((mel - 15.0) * step).exp(),
        };
        let band = |band: usize| {
            let [low, middle, high] = [band, band + 1, band + 2].map(hertz);
            let triangle = move |at: f32| {
                ((at - low) / (middle - low))
                    .min((high - at) / (high - middle))
                    .max(0.0)
            };
            (0..=WINDOW / 2)
                .map(|bin| triangle((bin * RATE as usize / WINDOW) as f32) * 2.0 / (high - low))
                .collect()
        };
        Self {
            fft: FftPlanner::new().plan_fft_forward(WINDOW),
            bands: (0..BANDS).map(band).collect(),
        }
    }

    /// The encoder's input. For each tap of each position, it holds the bands of the three frames
    /// round that tap. Silence pads the samples to 3 s.
    pub fn patches(&self, samples: &[f32]) -> TractResult<Tensor> {
        let peak = samples
            .iter()
            .fold(1e-4f32, |peak, sample| peak.max(sample.abs()));
        let gain = PEAK / peak;
        let frames: Vec<Vec<f32>> = (0..2 * POSITIONS)
            .map(|frame| self.frame(samples, frame * HOP, gain))
            .collect();
        let loudest = frames.iter().flatten().copied().fold(f32::MIN, f32::max);
        let floor = loudest - RANGE;
        let value = |at: usize| {
            let row = at / PATCH;
            let band = at % PATCH / TAPS;
            let tap = at % TAPS;
            // Each convolution reads one frame to either side, and sees zeros beyond the ends.
            let index = (2 * (row / TAPS) + row % TAPS + tap).checked_sub(2);
            match index.and_then(|index| frames.get(index)) {
                Some(levels) => (levels[band].max(floor) + 4.0) / 4.0,
                None => 0.0,
            }
        };
        let values: Vec<f32> = (0..POSITIONS * TAPS * PATCH).map(value).collect();
        Tensor::from_shape(&[POSITIONS * TAPS, PATCH], &values)
    }

    /// The logarithm of the power in each band, for the frame round the sample at `centre`.
    fn frame(&self, samples: &[f32], centre: usize, gain: f32) -> Vec<f32> {
        let windowed = |at: usize| {
            let sample = samples
                .get((centre + at).abs_diff(WINDOW / 2))
                .copied()
                .unwrap_or(0.0);
            Complex::from(sample * gain * (1.0 - (TAU * at as f32 / WINDOW as f32).cos()) / 2.0)
        };
        let mut bins: Vec<_> = (0..WINDOW).map(windowed).collect();
        self.fft.process(&mut bins);
        let power = |band: &Vec<f32>| {
            band.iter()
                .zip(&bins)
                .map(|(weight, bin)| weight * bin.norm_sqr())
                .sum::<f32>()
        };
        self.bands
            .iter()
            .map(|band| power(band).max(1e-10).log10())
            .collect()
    }
}
