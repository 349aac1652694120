//! Brings a stream to the sample rate of the networks, whatever its own is.

use audio::Resampler;

use crate::RATE;

#[derive(Default)]
pub struct Converter {
    /// The rate of the samples that come in, and its resampler.
    current: Option<(u32, Resampler)>,
}

impl Converter {
    /// Converts the next samples. Their `rate` changes when another device takes over.
    pub fn convert(&mut self, samples: &[f32], rate: u32) -> Vec<f32> {
        self.current.take_if(|(known, _)| *known != rate);
        if rate == RATE {
            return samples.to_vec();
        }
        let (_, resampler) = self
            .current
            .get_or_insert_with(|| (rate, Resampler::between(rate, RATE)));
        let mut converted = Vec::new();
        resampler.push(samples, &mut converted);
        converted
    }
}
