//! Whisper's decoder, which says how likely each token is to come next in a transcript.

use nets::Linear;
use nets::tract_onnx::prelude::TractResult;

use super::layers::{Attention, FeedForward, Head, Memory, Norm, add, layer_names};
use super::tokenizer::Token;
use super::weights::Weights;

pub const TOKEN_VECTORS: &str = "decoder.embed_tokens.weight";

pub struct Decoder {
    /// What is added to the vector of the token at each place in a transcript.
    places: Vec<f32>,
    layers: Vec<Layer>,
    norm: Norm,
    /// Gives each token's logit. It is in pieces, so that it is never in memory in full precision.
    vocabulary: Vec<Linear>,
}

struct Layer {
    to_text: Attention,
    to_sound: Attention,
    feed_forward: FeedForward,
}

/// What may come after a token.
pub struct Prediction {
    state: Vec<f32>,
    /// The logarithm of the sum of every token's odds.
    total: f32,
    /// The likely tokens, with the logarithms of their probabilities.
    pub likely: Vec<(Token, f32)>,
}

const TOKENS_IN_A_PIECE: usize = 4096;
/// A token is likely if the logarithm of its probability is above this.
pub const LEAST_LIKELY: f32 = -4.0;
/// A logit this far below the highest adds nothing to the total.
const NEGLIGIBLE: f32 = 14.0;

impl Decoder {
    pub fn load(weights: &Weights) -> TractResult<Self> {
        let mut layers = Vec::new();
        for name in layer_names(weights, "decoder") {
            layers.push(Layer {
                to_text: Attention::load(weights, &format!("{name}.self_attn"))?,
                to_sound: Attention::load(weights, &format!("{name}.encoder_attn"))?,
                feed_forward: FeedForward::load(weights, &name)?,
            });
        }
        let norm = Norm::load(weights, "decoder.layer_norm")?;
        let width = norm.width();
        let tokens = weights.row_count(TOKEN_VECTORS)?;
        let mut vocabulary = Vec::new();
        for first in (0..tokens).step_by(TOKENS_IN_A_PIECE) {
            let piece = first..tokens.min(first + TOKENS_IN_A_PIECE);
            let biases = vec![0.0; piece.len()];
            let vectors = weights.rows(TOKEN_VECTORS, piece)?;
            let logits = Linear::new(width, &biases, |at, token| vectors[token * width + at]);
            vocabulary.push(logits.compact());
        }
        Ok(Self {
            places: weights.whole("decoder.embed_positions.weight")?,
            layers,
            norm,
            vocabulary,
        })
    }

    /// Each layer's way into the encoder's rows. `complete` is given each layer's number and memory
    /// of those rows, and adds whatever else is to be attended to.
    pub fn listen(
        &self,
        encoded: &[f32],
        mut complete: impl FnMut(usize, &mut Memory),
    ) -> Vec<Vec<Head>> {
        let listen = |(number, layer): (usize, &Layer)| {
            let mut memory = Memory::default();
            layer.to_sound.memorise(encoded, &mut memory);
            complete(number, &mut memory);
            layer.to_sound.heads(&memory)
        };
        self.layers.iter().enumerate().map(listen).collect()
    }

    /// The row for a token with this `vector`, at this `place` in a transcript.
    pub fn placed(&self, vector: &[f32], place: usize) -> Vec<f32> {
        let mut row = vector.to_vec();
        add(&mut row, &self.places[place * vector.len()..]);
        row
    }

    /// Takes new tokens' `rows` through the layers, and adds them to each layer's memory of the
    /// `text`. `mask` hides from each token all those that do not lead up to it.
    pub fn read(
        &self,
        rows: &mut [f32],
        mask: &[f32],
        text: &mut [Memory],
        sound: &[Vec<Head>],
    ) -> TractResult<()> {
        for ((layer, text), sound) in self.layers.iter().zip(text).zip(sound) {
            let normed = layer.to_text.norm.apply(rows);
            layer.to_text.memorise(&normed, text);
            let heads = layer.to_text.heads(text);
            add(rows, &layer.to_text.attend(&normed, &heads, mask)?);
            let normed = layer.to_sound.norm.apply(rows);
            add(rows, &layer.to_sound.attend(&normed, sound, &[])?);
            layer.feed_forward.update(rows)?;
        }
        Ok(())
    }

    /// What may follow each of some `rows` that have been through the layers.
    pub fn predict(&self, rows: &[f32]) -> Vec<Prediction> {
        let states = self.norm.apply(rows);
        let count = states.len() / self.norm.width();
        let mut logits = vec![Vec::new(); count];
        for piece in &self.vocabulary {
            let all = piece.apply(&states);
            for (logits, own) in logits.iter_mut().zip(all.chunks(all.len() / count)) {
                logits.extend_from_slice(own);
            }
        }
        let states = states.chunks(self.norm.width());
        states
            .zip(logits)
            .map(|(state, logits)| Prediction::new(state, &logits))
            .collect()
    }
}

impl Prediction {
    fn new(state: &[f32], logits: &[f32]) -> Self {
        let highest = logits.iter().copied().fold(f32::MIN, f32::max);
        let numbered = logits.iter().copied().enumerate();
        let mut likely: Vec<_> = numbered.filter(|it| it.1 > highest - NEGLIGIBLE).collect();
        let odds = likely.iter().map(|(_, logit)| (logit - highest).exp());
        let total = highest + odds.sum::<f32>().ln();
        likely.retain_mut(|(_, logit)| {
            *logit -= total;
            *logit > LEAST_LIKELY
        });
        Self {
            state: state.to_vec(),
            total,
            likely,
        }
    }

    /// The logarithm of the probability of the token with this `vector`.
    pub fn log_probability(&self, vector: &[f32]) -> f32 {
        let logit: f32 = self.state.iter().zip(vector).map(|(a, b)| a * b).sum();
        logit - self.total
    }
}
