//! Whisper's encoder, which turns a spectrogram into one row for every 20 ms.

use nets::Linear;
use nets::tract_onnx::prelude::TractResult;

use super::layers::{Attention, FeedForward, Memory, Norm, add, gelu, layer_names, linear};
use super::spectrogram::{BANDS, Frame, SILENCE};
use super::weights::Weights;

pub struct Encoder {
    convolutions: [Linear; 2],
    /// What is added to the row of each position.
    places: Vec<f32>,
    layers: Vec<(Attention, FeedForward)>,
    norm: Norm,
}

/// Each convolution reads three neighbours.
const TAPS: usize = 3;

impl Encoder {
    pub fn load(weights: &Weights) -> TractResult<Self> {
        let mut layers = Vec::new();
        for name in layer_names(weights, "encoder") {
            let attention = Attention::load(weights, &format!("{name}.self_attn"))?;
            layers.push((attention, FeedForward::load(weights, &name)?));
        }
        Ok(Self {
            convolutions: [
                linear(weights, "encoder.conv1")?,
                linear(weights, "encoder.conv2")?,
            ],
            places: weights.whole("encoder.embed_positions.weight")?,
            layers,
            norm: Norm::load(weights, "encoder.layer_norm")?,
        })
    }

    /// The rows for `positions`. Silence follows the `frames`. `complete` is given each layer's
    /// number and memory of those positions, and adds whatever else is to be attended to.
    pub fn encode(
        &self,
        frames: &[Frame],
        positions: &[usize],
        mut complete: impl FnMut(usize, &mut Memory),
    ) -> TractResult<Vec<f32>> {
        let mut rows = self.convolve(frames, positions)?;
        let width = self.norm.width();
        for (row, position) in rows.chunks_mut(width).zip(positions) {
            add(row, &self.places[position * width..]);
        }
        for (layer, (attention, feed_forward)) in self.layers.iter().enumerate() {
            let normed = attention.norm.apply(&rows);
            let mut memory = Memory::default();
            attention.memorise(&normed, &mut memory);
            complete(layer, &mut memory);
            let attended = attention.attend(&normed, &attention.heads(&memory), &[])?;
            add(&mut rows, &attended);
            feed_forward.update(&mut rows)?;
        }
        Ok(self.norm.apply(&rows))
    }

    /// Runs both convolutions. The second moves on by two frames at a time, and each sees zeros
    /// before the start of the sound.
    fn convolve(&self, frames: &[Frame], positions: &[usize]) -> TractResult<Vec<f32>> {
        let width = self.norm.width();
        let mut windows = Vec::new();
        for position in positions {
            for outer_tap in 0..TAPS {
                let frame = |tap: usize| match (2 * position + outer_tap + tap).checked_sub(2) {
                    Some(index) => &frames.get(index).unwrap_or(&SILENCE)[..],
                    None => &[0.0; BANDS],
                };
                interleave([0, 1, 2].map(frame), &mut windows);
            }
        }
        let mut first = self.convolutions[0].apply(&windows);
        gelu(&mut first)?;
        if positions.first() == Some(&0) {
            first[..width].fill(0.0);
        }
        windows.clear();
        for taps in first.chunks(TAPS * width) {
            interleave(
                [0, 1, 2].map(|tap| &taps[tap * width..][..width]),
                &mut windows,
            );
        }
        let mut second = self.convolutions[1].apply(&windows);
        gelu(&mut second)?;
        Ok(second)
    }
}

/// Appends a window as a convolution's weights have it: channel by channel, each with all its taps.
fn interleave(taps: [&[f32]; TAPS], windows: &mut Vec<f32>) {
    for channel in 0..taps[0].len() {
        windows.extend(taps.map(|tap| tap[channel]));
    }
}
