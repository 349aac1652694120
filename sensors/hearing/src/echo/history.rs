//! The last moments of a stream of samples.

use std::f32::consts::PI;

/// Samples are numbered from the start of the stream. Those that are not kept count as silence.
pub struct History {
    samples: Vec<f32>,
    /// The number of the next sample to come.
    end: i64,
    kept: usize,
}

/// A value between two samples is made from this many on each side.
const REACH: i64 = 16;

impl History {
    /// A history that keeps at least the last `kept` samples.
    pub fn new(kept: usize) -> Self {
        Self {
            samples: Vec::new(),
            end: 0,
            kept,
        }
    }

    pub fn end(&self) -> i64 {
        self.end
    }

    pub fn push(&mut self, samples: &[f32]) {
        self.samples.extend(samples);
        self.end += samples.len() as i64;
        if self.samples.len() > 2 * self.kept {
            self.samples.drain(..self.samples.len() - self.kept);
        }
    }

    /// The last `count` samples.
    pub fn latest(&self, count: usize) -> Vec<f32> {
        self.whole_samples(self.end - count as i64, count)
    }

    /// `count` samples from `first` on, which may lie between two samples.
    pub fn read(&self, first: f64, count: usize) -> Vec<f32> {
        let fraction = (first - first.floor()) as f32;
        let around = self.whole_samples(first.floor() as i64 - REACH, count + 2 * REACH as usize);
        let mut values = vec![0.0; count];
        for (tap, neighbour) in (-REACH..=REACH).enumerate() {
            let weight = windowed_sinc(neighbour as f32 - fraction);
            for (value, sample) in values.iter_mut().zip(&around[tap..]) {
                *value += weight * sample;
            }
        }
        values
    }

    fn whole_samples(&self, first: i64, count: usize) -> Vec<f32> {
        let oldest = self.end - self.samples.len() as i64;
        let sample = |number: i64| {
            let at = usize::try_from(number - oldest).ok()?;
            self.samples.get(at).copied()
        };
        let numbers = first..first + count as i64;
        numbers
            .map(|number| sample(number).unwrap_or(0.0))
            .collect()
    }
}

fn windowed_sinc(offset: f32) -> f32 {
    if offset == 0.0 {
        return 1.0;
    }
    let window = 0.5 + 0.5 * (PI * offset / (REACH + 1) as f32).cos();
    window * (PI * offset).sin() / (PI * offset)
}
