//! The log-mel spectrum that Whisper was trained on.

use std::f32::consts::TAU;
use std::sync::Arc;

use nets::Linear;
use rustfft::{Fft, FftPlanner, num_complex::Complex};

use crate::RATE;

pub struct Spectrogram {
    fft: Arc<dyn Fft<f32>>,
    taper: Vec<f32>,
    /// Sums the power at each frequency into bands.
    bands: Linear,
}

/// The level of each band at one moment, on the scale that the encoder takes.
pub type Frame = [f32; BANDS];

pub const BANDS: usize = 80;
/// A frame is 25 ms long, and one starts every 10 ms.
const WINDOW: usize = 400;
const HOP: usize = 160;
const BINS: usize = WINDOW / 2 + 1;
/// How many powers of ten below the loudest are kept.
const RANGE: f32 = 8.0;
/// Every utterance's loudest band is brought to this power of ten, so that a far or shy child
/// sounds like a near one.
const LOUDEST: f32 = 1.3;
/// A frame of silence.
pub const SILENCE: Frame = [scaled(LOUDEST - RANGE); BANDS];

impl Spectrogram {
    pub fn new() -> Self {
        // Slaney's scale: even steps up to 1 kHz, and even ratios above.
        let step = 6.4f32.ln() / 27.0;
        let top = 15.0 + (RATE as f32 / 2000.0).ln() / step;
        let hertz = |edge: usize| match top * edge as f32 / (BANDS + 1) as f32 {
            mel if mel < 15.0 => mel * 1000.0 / 15.0,
            mel => 1000.0 * ((mel - 15.0) * step).exp(),
        };
        let weight = |bin: usize, band: usize| {
            let [low, middle, high] = [band, band + 1, band + 2].map(hertz);
            let at = (bin * RATE as usize / WINDOW) as f32;
            let rising = (at - low) / (middle - low);
            let falling = (high - at) / (high - middle);
            rising.min(falling).max(0.0) * 2.0 / (high - low)
        };
        let taper = |at: usize| (1.0 - (TAU * at as f32 / WINDOW as f32).cos()) / 2.0;
        Self {
            fft: FftPlanner::new().plan_fft_forward(WINDOW),
            taper: (0..WINDOW).map(taper).collect(),
            bands: Linear::new(BINS, &[0.0; BANDS], weight),
        }
    }

    /// The frames of `samples`. With a `tempo` of 2, they are those of the same voice at twice the
    /// speed.
    pub fn frames(&self, samples: &[f32], tempo: f32) -> Vec<Frame> {
        let hop = (HOP as f32 * tempo) as usize;
        let centres = (0..=samples.len()).step_by(hop);
        let powers: Vec<f32> = centres.flat_map(|at| self.powers(samples, at)).collect();
        let mut levels = self.bands.apply(&powers);
        for level in &mut levels {
            *level = level.max(f32::MIN_POSITIVE).log10();
        }
        let loudest = levels.iter().copied().fold(f32::MIN, f32::max);
        for level in &mut levels {
            *level = scaled(LOUDEST - (loudest - *level).min(RANGE));
        }
        levels.as_chunks().0.to_vec()
    }

    /// The power at each frequency, in the window round the sample at `centre`.
    fn powers(&self, samples: &[f32], centre: usize) -> Vec<f32> {
        let tapered = |(at, taper): (usize, &f32)| {
            let index = (centre + at).checked_sub(WINDOW / 2);
            let sample = index.and_then(|index| samples.get(index));
            Complex::from(sample.unwrap_or(&0.0) * taper)
        };
        let mut bins: Vec<_> = self.taper.iter().enumerate().map(tapered).collect();
        self.fft.process(&mut bins);
        bins[..BINS].iter().map(Complex::norm_sqr).collect()
    }
}

/// A power of ten on the encoder's scale.
const fn scaled(level: f32) -> f32 {
    (level + 4.0) / 4.0
}
