//! Converts sound from one sample rate to another.

use std::f64::consts::{PI, TAU};

/// Converts one channel to another rate piece by piece, with a windowed sinc.
pub struct Resampler {
    rate: u64,
    new_rate: u64,
    /// `PHASES` filters of `taps` weights, one for each position between two input samples.
    filters: Vec<f32>,
    taps: usize,
    input: Vec<f32>,
    /// Where the next output's first tap lies in `input`, in units of 1/`new_rate` of a sample.
    /// Counting in whole units keeps the position from drifting.
    position: u64,
}

const PHASES: usize = 800;
/// The number of the sinc's zero crossings on each side.
const LOBES: f64 = 16.0;
/// The share of the narrower band that is kept. The filter falls off in the rest.
const PASSBAND: f64 = 0.9;

impl Resampler {
    /// A converter from `rate` samples a second to `new_rate`.
    pub fn between(rate: u32, new_rate: u32) -> Self {
        let cutoff = PASSBAND * (f64::from(new_rate) / f64::from(rate)).min(1.0);
        let half = (LOBES / cutoff).ceil() as usize;
        let taps = 2 * half;
        let weight = |index: usize| {
            let tap = index % taps;
            let phase = index / taps;
            let offset = tap as f64 - (half - 1) as f64 - phase as f64 / PHASES as f64;
            let x = PI * cutoff * offset;
            let edge = offset / half as f64;
            let blackman = 0.42 + 0.5 * libm::cos(PI * edge) + 0.08 * libm::cos(TAU * edge);
            let sinc = if x == 0.0 { 1.0 } else { libm::sin(x) / x };
            (cutoff * blackman * sinc) as f32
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

    /// Converts the next piece and appends it to `output`. The last few samples wait for later
    /// input.
    pub fn push(&mut self, samples: &[f32], output: &mut Vec<f32>) {
        let unit = self.new_rate;
        self.input.extend_from_slice(samples);
        while let Some(rest) = self.input.get((self.position / unit) as usize..)
            && let Some(window) = rest.get(..self.taps)
        {
            let phase = (self.position % unit * PHASES as u64 / unit) as usize;
            let filter = &self.filters[phase * self.taps..];
            output.push(window.iter().zip(filter).map(|(x, w)| x * w).sum());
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

    const NEW_RATE: u32 = 48_000;

    fn tone(hertz: f64, rate: u32) -> Vec<f32> {
        (0..rate / 10)
            .map(|i| (TAU * hertz * f64::from(i) / f64::from(rate)).sin() as f32)
            .collect()
    }

    fn convert(input: &[f32], rate: u32) -> Vec<f32> {
        let mut resampler = Resampler::between(rate, NEW_RATE);
        let mut output = Vec::new();
        for piece in input.chunks(97) {
            resampler.push(piece, &mut output);
        }
        resampler.flush(&mut output);
        output
    }

    #[test]
    fn a_tone_keeps_its_length_pitch_and_phase_across_pieces() {
        for rate in [8_000, 26_460, 44_100, 48_000, 96_000] {
            let output = convert(&tone(2_000.0, rate), rate);
            let ideal = tone(2_000.0, NEW_RATE);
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
