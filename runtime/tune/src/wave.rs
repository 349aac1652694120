//! The samples of one note, and the three kinds of sound from which every instrument is made.

use std::f64::consts::{PI, TAU};

/// The number of frames a second in a rendered tune.
pub const SAMPLE_RATE: u32 = 48_000;
const RATE: f64 = SAMPLE_RATE as f64;
/// Overtones above this are left out. They would only make a high note shrill.
const HIGHEST_HERTZ: f64 = 9_000.0;
/// After this many decay times a ringing is 56 dB down, and can be faded out unheard.
pub(crate) const DECAYS_UNTIL_SILENT: f64 = 6.5;
/// Pitch and level are worked out once for this many samples, and the level is smoothed between.
const BLOCK: usize = 24;

pub(crate) struct Wave(pub Vec<f32>);

pub(crate) fn frames_in(seconds: f64) -> usize {
    (seconds * RATE).round() as usize
}

impl Wave {
    pub fn silence(seconds: f64) -> Self {
        Self(vec![0.0; frames_in(seconds)])
    }

    /// Adds a sine that dies away from `start`, as a struck bar does. `decay` is a time constant.
    pub fn ring(&mut self, start: f64, hertz: f64, level: f64, decay: f64) {
        if hertz > HIGHEST_HERTZ {
            return;
        }
        let angle = TAU * hertz / RATE;
        let kept = libm::exp(-1.0 / (decay * RATE));
        let feedback = 2.0 * kept * libm::cos(angle);
        let mut now = 0.0;
        let mut next = level * kept * libm::sin(angle);
        let samples = self.0.iter_mut().skip(frames_in(start));
        for sample in samples.take(frames_in(2.0 * DECAYS_UNTIL_SILENT * decay)) {
            *sample += now as f32;
            (now, next) = (next, feedback * next - kept * kept * now);
        }
    }

    /// Adds a tone with these levels of harmonics. `shape` gives its hertz and its level at each
    /// second.
    pub fn tone(&mut self, harmonics: &[f64], shape: &dyn Fn(f64) -> (f64, f64)) {
        let (mut sine, mut cosine) = (0.0, 1.0);
        let mut level = 0.0;
        let audible = (HIGHEST_HERTZ / shape(0.0).0) as usize;
        let harmonics = &harmonics[..audible.clamp(1, harmonics.len())];
        for (index, block) in self.0.chunks_mut(BLOCK).enumerate() {
            let (hertz, next_level) = shape((index * BLOCK) as f64 / RATE);
            let (turn_sine, turn_cosine) = libm::sincos(TAU * hertz.min(HIGHEST_HERTZ) / RATE);
            let level_step = (next_level - level) / BLOCK as f64;
            for sample in block {
                // The sine of each multiple of an angle follows from the two before it.
                let (mut below, mut harmonic) = (0.0, sine);
                let mut sum = 0.0;
                for strength in harmonics {
                    sum += strength * harmonic;
                    (below, harmonic) = (harmonic, 2.0 * cosine * harmonic - below);
                }
                level += level_step;
                *sample += (level * sum) as f32;
                (sine, cosine) = (
                    sine * turn_cosine + cosine * turn_sine,
                    cosine * turn_cosine - sine * turn_sine,
                );
            }
        }
    }

    /// Adds a band of noise, about an octave wide. `shape` gives the hertz of its middle and its
    /// level at each second.
    pub fn noise(&mut self, shape: &dyn Fn(f64) -> (f64, f64)) {
        const DAMPING: f64 = 0.7;
        /// The filter is only stable below a sixth of the sample rate.
        const HIGHEST_MIDDLE: f64 = 6_500.0;
        let mut random: u32 = 1;
        let (mut low, mut band, mut smooth, mut level) = (0.0, 0.0, 0.0, 0.0);
        for (index, block) in self.0.chunks_mut(BLOCK).enumerate() {
            let (hertz, next_level) = shape((index * BLOCK) as f64 / RATE);
            let tuning = 2.0 * libm::sin(PI * hertz.min(HIGHEST_MIDDLE) / RATE);
            // A lower band is narrower, and needs more gain to be as strong.
            let gain = 1.0 / libm::sqrt(tuning);
            let level_step = (next_level * gain - level) / BLOCK as f64;
            for sample in block {
                random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                let white = f64::from(random.cast_signed()) / f64::from(i32::MAX);
                low += tuning * band;
                band += tuning * (white - low - DAMPING * band);
                smooth += tuning * (band - smooth);
                level += level_step;
                *sample += (level * smooth) as f32;
            }
        }
    }

    /// Eases the wave in and out over these times, so that neither end clicks.
    pub fn faded(mut self, in_seconds: f64, out_seconds: f64) -> Self {
        let ease = |index: usize, frames: usize| {
            let part = index as f32 / frames as f32;
            part * part * (3.0 - 2.0 * part)
        };
        let [rising, falling] = [in_seconds, out_seconds].map(frames_in);
        for (index, sample) in self.0.iter_mut().take(rising).enumerate() {
            *sample *= ease(index, rising);
        }
        for (index, sample) in self.0.iter_mut().rev().take(falling).enumerate() {
            *sample *= ease(index, falling);
        }
        self
    }
}
