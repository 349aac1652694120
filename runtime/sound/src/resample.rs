use std::f64::consts::{PI, TAU};

use crate::SAMPLE_RATE;

/// Converts one channel to another rate piece by piece, with a windowed sinc.
pub struct Resampler {
    rate: u64,
    new_rate: u64,
    /// `PHASES` filters of `taps` weights, one for each position between two input samples.
    filters: Vec<f32>,
    taps: usize,
    input: Vec<f32>,
    /// Where the next output's first tap lies in `input`, in 1/`new_rate` of a sample: exact, so no drift.
    position: u64,
}

const PHASES: usize = 800;
/// Zero crossings of the sinc on each side.
const LOBES: f64 = 16.0;
/// Share of the narrower band that is kept; the filter falls off in the rest.
const PASSBAND: f64 = 0.9;

impl Resampler {
    pub(crate) fn new(rate: u32) -> Self {
        Self::between(rate, SAMPLE_RATE)
    }

    /// From `rate` samples a second to `new_rate`.
    pub fn between(rate: u32, new_rate: u32) -> Self {
        let cutoff = PASSBAND * (f64::from(new_rate) / f64::from(rate)).min(1.0);
        let half = (LOBES / cutoff).ceil() as usize;
        let taps = 2 * half;
        let weight = |index: usize| {
            let offset =
                (index % taps) as f64 - (half - 1) as f64 - (index / taps) as f64 / PHASES as f64;
            let (x, edge) = (PI * cutoff * offset, offset / half as f64);
            let blackman = 0.42 + 0.5 * libm::cos(PI * edge) + 0.08 * libm::cos(TAU * edge);
            (cutoff * blackman * if x == 0.0 { 1.0 } else { libm::sin(x) / x }) as f32
        };
        let filters = (0..PHASES * taps).map(weight).collect();
        Self {
            rate: rate.into(),
            new_rate: new_rate.into(),
            filters,
            taps,
            input: vec![0.0; half - 1],
            position: 0,
        }
    }

    /// Converts the next piece, as far as it can be yet.
    pub fn push(&mut self, samples: &[f32], output: &mut Vec<f32>) {
        let unit = self.new_rate;
        self.input.extend_from_slice(samples);
        while let Some(window) = self
            .input
            .get((self.position / unit) as usize..)
            .and_then(|s| s.get(..self.taps))
        {
            let phase = (self.position % unit * PHASES as u64 / unit) as usize;
            output.push(
                window
                    .iter()
                    .zip(&self.filters[phase * self.taps..])
                    .map(|(x, w)| x * w)
                    .sum(),
            );
            self.position += self.rate;
        }
        let used = ((self.position / unit) as usize).min(self.input.len());
        self.input.drain(..used);
        self.position -= used as u64 * unit;
    }

    /// Gives out the samples that were waiting for later input.
    pub fn flush(&mut self, output: &mut Vec<f32>) {
        self.push(&vec![0.0; self.taps / 2], output);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tone(hertz: f64, rate: u32) -> Vec<f32> {
        (0..rate / 10)
            .map(|i| (TAU * hertz * f64::from(i) / f64::from(rate)).sin() as f32)
            .collect()
    }

    fn convert(input: &[f32], rate: u32) -> Vec<f32> {
        let (mut resampler, mut output) = (Resampler::new(rate), Vec::new());
        input
            .chunks(97)
            .for_each(|piece| resampler.push(piece, &mut output));
        resampler.flush(&mut output);
        output
    }

    #[test]
    fn a_tone_keeps_its_length_pitch_and_phase_across_pieces() {
        for rate in [8_000, 26_460, 44_100, 48_000, 96_000] {
            let (output, ideal) = (
                convert(&tone(2_000.0, rate), rate),
                tone(2_000.0, SAMPLE_RATE),
            );
            assert_eq!(output.len(), ideal.len(), "{rate}");
            assert!(
                (200..4_600).all(|i| (output[i] - ideal[i]).abs() < 0.003),
                "{rate}"
            );
        }
    }

    #[test]
    fn ultrasound_does_not_fold_into_hearing() {
        assert!(
            convert(&tone(40_000.0, 96_000), 96_000)[200..4_600]
                .iter()
                .all(|x| x.abs() < 0.001)
        );
    }
}
