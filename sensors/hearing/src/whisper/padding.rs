//! The silence that fills Whisper's 30 s after an utterance.
//!
//! Whisper hears much worse without it, and is far too slow with it. But what the network makes of
//! that silence hardly depends on the utterance. So it is worked out once, after a made-up sound,
//! for a sample of its positions. Every utterance then attends to those.

use nets::tract_onnx::prelude::TractResult;

use super::decoder::Decoder;
use super::encoder::Encoder;
use super::layers::Memory;
use super::spectrogram::Frame;

pub struct Padding {
    /// The positions that are remembered, in order.
    positions: Vec<usize>,
    /// What each layer of the encoder, and of the decoder, remembers of them.
    for_encoder: Vec<Memory>,
    for_decoder: Vec<Memory>,
}

/// Whisper's sound has this many positions, one for every 20 ms.
const POSITIONS: usize = 1500;
/// One position in this many is kept, and stands for them all.
const STRIDE: usize = 12;

impl Padding {
    /// Works out the silence that follows `frames`.
    pub fn after(frames: &[Frame], encoder: &Encoder, decoder: &Decoder) -> TractResult<Self> {
        let sounding = frames.len().div_ceil(2);
        let silent: Vec<usize> = (sounding + STRIDE / 2..POSITIONS).step_by(STRIDE).collect();
        let all: Vec<usize> = (0..sounding).chain(silent.iter().copied()).collect();
        let keep_silence = |memory: &mut Memory, kept: &mut Vec<Memory>| {
            let mut silence = memory.split_off(sounding);
            silence.let_each_stand_for(STRIDE);
            memory.append(&silence, 0);
            kept.push(silence);
        };
        let mut for_encoder = Vec::new();
        let mut for_decoder = Vec::new();
        let rows = encoder.encode(frames, &all, |_, memory| {
            keep_silence(memory, &mut for_encoder)
        })?;
        decoder.listen(&rows, |_, memory| keep_silence(memory, &mut for_decoder));
        Ok(Self {
            positions: silent,
            for_encoder,
            for_decoder,
        })
    }

    /// Adds the silence to an encoder layer's `memory` of an utterance.
    pub fn extend_encoder(&self, layer: usize, memory: &mut Memory) {
        self.extend(memory, &self.for_encoder[layer]);
    }

    /// Adds the silence to a decoder layer's `memory` of an utterance.
    pub fn extend_decoder(&self, layer: usize, memory: &mut Memory) {
        self.extend(memory, &self.for_decoder[layer]);
    }

    fn extend(&self, memory: &mut Memory, silence: &Memory) {
        let taken = memory.row_count();
        let first_free = self.positions.partition_point(|&position| position < taken);
        memory.append(silence, first_free);
    }
}
