//! Finds what was played in what the microphone heard, by their correlation with every frequency
//! given the same weight (GCC-PHAT).

use super::fourier::Fourier;
use super::history::History;
use crate::power;

pub struct Search {
    fourier: Fourier,
}

/// How well the two streams agree at each delay.
pub struct Agreement {
    /// The offset at which the latest samples of both streams go together.
    undelayed: i64,
    /// The strength at each delay, as a multiple of the usual strength.
    strengths: Vec<f32>,
}

/// The last second from the microphone is looked for in the last two that were played.
pub const HEARD: usize = 16_384;
pub const PLAYED: usize = 2 * HEARD;
/// The longest delay that is looked for: a television's 0.3 s, and ample for every buffer.
pub const LONGEST_DELAY: usize = 14_000;
/// Both streams fade in and out over this many samples, or their cut edges would agree.
const FADE: usize = 400;
/// Chance gives strengths of up to about 6.
const CLEAR: f32 = 9.0;

impl Search {
    pub fn new() -> Self {
        Self {
            fourier: Fourier::new(PLAYED),
        }
    }

    pub fn compare(&self, heard: &History, played: &History) -> Agreement {
        let heard_spectrum = self.fourier.spectrum(&faded(heard.latest(HEARD)));
        let mut shared = self.fourier.spectrum(&faded(played.latest(PLAYED)));
        for (played, heard) in shared.iter_mut().zip(heard_spectrum) {
            let product = heard * played.conj();
            *played = product / product.norm_sqr().sqrt().max(f32::MIN_POSITIVE);
        }
        let mut strengths = self.fourier.samples(&shared);
        strengths.truncate(LONGEST_DELAY);
        let usual = power(&strengths).sqrt().max(f32::MIN_POSITIVE);
        for strength in &mut strengths {
            *strength = strength.abs() / usual;
        }
        Agreement {
            undelayed: played.end() - heard.end(),
            strengths,
        }
    }

    /// The greatest share of the power of `heard` that some delayed copy of `played` accounts for.
    /// Both end at the same time, and `played` is the longer by the longest delay.
    pub fn likeness(&self, heard: &[f32], played: &[f32]) -> f32 {
        let heard_spectrum = self.fourier.spectrum(heard);
        let mut shared = self.fourier.spectrum(played);
        for (played, heard) in shared.iter_mut().zip(heard_spectrum) {
            *played = heard * played.conj();
        }
        let products = &self.fourier.samples(&shared)[..played.len() - heard.len()];
        let greatest = products.iter().map(|it| it * it).fold(0.0, f32::max);
        let energy = |samples: &[f32]| power(samples) * samples.len() as f32;
        greatest / (energy(heard) * energy(played)).max(f32::MIN_POSITIVE)
    }
}

impl Agreement {
    /// The offset at which the streams agree best, and its strength, if chance does not explain it.
    /// An offset is what to add to a heard sample's number to get that of the played one.
    pub fn best(&self) -> Option<(i64, f32)> {
        let numbered = self.strengths.iter().copied().enumerate();
        let (delay, strength) = numbered.max_by(|a, b| a.1.total_cmp(&b.1))?;
        (strength > CLEAR).then_some((self.undelayed - delay as i64, strength))
    }

    /// The greatest strength within `reach` samples of `offset`.
    pub fn near(&self, offset: i64, reach: i64) -> f32 {
        let delay = self.undelayed - offset;
        let strength = |delay: i64| self.strengths.get(usize::try_from(delay).ok()?).copied();
        (delay - reach..=delay + reach)
            .filter_map(strength)
            .fold(0.0, f32::max)
    }
}

fn faded(mut samples: Vec<f32>) -> Vec<f32> {
    let last = samples.len() - 1;
    for at in 0..FADE {
        let gain = at as f32 / FADE as f32;
        samples[at] *= gain;
        samples[last - at] *= gain;
    }
    samples
}
