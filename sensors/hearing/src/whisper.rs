//! Runs Whisper to find how likely each of a few phrases is. It never transcribes freely.

mod decoder;
mod encoder;
mod layers;
mod padding;
mod phrases;
mod scoring;
mod spectrogram;
mod tokenizer;
mod tree;
mod weights;

use nets::tract_onnx::prelude::TractResult;
use nets::{Model, Store};

use self::decoder::Decoder;
use self::encoder::Encoder;
use self::layers::{Head, Memory};
use self::padding::Padding;
pub use self::phrases::Phrases;
pub use self::scoring::{Evidence, Scoring};
use self::{spectrogram::Spectrogram, tokenizer::Tokenizer, weights::Weights};
use crate::{Answers, Error, RATE, model_error};

pub struct Whisper {
    encoder: Encoder,
    decoder: Decoder,
    padding: Padding,
    spectrogram: Spectrogram,
    tokenizer: Tokenizer,
    weights: Weights,
}

/// An utterance as each layer of the decoder attends to it.
pub struct Encoded(Vec<Vec<Head>>);

/// The encoder takes this many positions of real silence after an utterance, before the padding.
const POSITIONS_AFTER: usize = 10;
/// The prior of a short everyday word, which stands in for one that has not been worked out.
const USUAL_PRIOR: f32 = -7.0;

impl Whisper {
    pub fn load(store: &Store) -> Result<Self, Error> {
        let weights_path = store.path(Model::Whisper).or_else(|error| {
            let Ok(smaller) = store.path(Model::WhisperTiny) else {
                return Err(error);
            };
            log::warn!("Max hears less well than he could, because {error}");
            Ok(smaller)
        })?;
        let tokenizer_path = store.path(Model::WhisperTokens)?;
        let tokenizer = Tokenizer::read(&tokenizer_path).map_err(model_error)?;
        let load = || -> TractResult<Self> {
            let weights = Weights::open(&weights_path)?;
            let encoder = Encoder::load(&weights)?;
            let decoder = Decoder::load(&weights)?;
            let spectrogram = Spectrogram::new();
            let frames = spectrogram.frames(&wordless_sound(), 1.0);
            Ok(Self {
                padding: Padding::after(&frames, &encoder, &decoder)?,
                encoder,
                decoder,
                spectrogram,
                tokenizer,
                weights,
            })
        };
        load().map_err(model_error)
    }

    /// Spells `answers` in tokens. The result can be used for any number of utterances.
    pub fn spell(&self, answers: &Answers) -> Result<Phrases, Error> {
        let mut phrases = Phrases::new(answers, &self.tokenizer, &self.weights)?;
        phrases.priors = self.priors(&phrases).map_err(model_error)?;
        Ok(phrases)
    }

    /// Encodes `samples` as if they were said at `tempo` times their speed.
    pub fn encode(&self, samples: &[f32], tempo: f32) -> TractResult<Encoded> {
        let frames = self.spectrogram.frames(samples, tempo);
        let count = frames.len().div_ceil(2) + POSITIONS_AFTER;
        let positions: Vec<usize> = (0..count).collect();
        let padding = &self.padding;
        let rows = self.encoder.encode(&frames, &positions, |layer, memory| {
            padding.extend_encoder(layer, memory)
        })?;
        let extend = |layer, memory: &mut Memory| padding.extend_decoder(layer, memory);
        Ok(Encoded(self.decoder.listen(&rows, extend)))
    }

    pub fn score<'a>(
        &'a self,
        sound: &'a Encoded,
        phrases: &'a Phrases,
    ) -> TractResult<Scoring<'a>> {
        let mut scoring = Scoring::begin(&self.decoder, phrases, &sound.0)?;
        scoring.decode_plausible()?;
        Ok(scoring)
    }

    /// How likely Whisper finds each answer in a sound that has no words.
    fn priors(&self, phrases: &Phrases) -> TractResult<Vec<f32>> {
        let sound = self.encode(&wordless_sound(), 1.0)?;
        let mut scoring = Scoring::begin(&self.decoder, phrases, &sound.0)?;
        scoring.decode_words()?;
        let prior = |answer| scoring.evidence(answer).map_or(USUAL_PRIOR, |it| it.own);
        Ok((0..phrases.priors.len()).map(prior).collect())
    }
}

/// A soft burst of noise, as long as a word.
fn wordless_sound() -> Vec<f32> {
    let length = RATE as usize * 7 / 10;
    let mut noise = crate::noise::Noise::default();
    let mut sample = 0.0;
    let next = |at: usize| {
        // Each sample keeps most of the last, which dulls the noise as a voice is dull.
        sample = 0.9 * sample + noise.sample();
        let swell = (std::f32::consts::PI * at as f32 / length as f32).sin();
        sample * (swell.powi(6) + 0.003)
    };
    (0..length).map(next).collect()
}
