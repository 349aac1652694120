//! Runs Whisper to find how likely each of a few phrases is. It never transcribes freely.

mod graph;
mod phrases;
mod spectrogram;
mod tokenizer;
mod weights;

use nets::tract_onnx::prelude::*;
use nets::{Model, Store};

pub use self::phrases::Phrases;
use self::{spectrogram::Spectrogram, tokenizer::Tokenizer, weights::Weights};
use crate::{Answers, Error, model_error};

pub struct Whisper {
    network: Arc<TypedRunnableModel>,
    spectrogram: Spectrogram,
    tokenizer: Tokenizer,
    weights: Weights,
}

/// The length of the vector that stands for a token or for a position in the sound.
const WIDTH: usize = 384;
/// Each phrase is scored twice, after a plain start and after a prompt. These are the trunks of the
/// tree in [`phrases`].
const TRUNKS: usize = 2;
/// Whisper is made for 30 s of sound, but an answer needs only 3 s. The encoder has one position
/// for every 20 ms of that.
const POSITIONS: usize = 150;

impl Whisper {
    pub fn load(store: &Store) -> Result<Self, Error> {
        let weights_path = store.path(Model::Whisper)?;
        let tokenizer_path = store.path(Model::WhisperTokens)?;
        let weights = Weights::open(&weights_path).map_err(model_error)?;
        let tokenizer = Tokenizer::read(&tokenizer_path).map_err(model_error)?;
        Ok(Self {
            network: graph::build(&weights).map_err(model_error)?,
            spectrogram: Spectrogram::new(),
            tokenizer,
            weights,
        })
    }

    /// Spells `answers` in tokens. The result can be used for any number of utterances.
    pub fn spell(&self, answers: &Answers) -> Result<Phrases, Error> {
        Phrases::new(answers, &self.tokenizer, &self.weights)
    }

    /// The score of each answer, wanted ones first.
    pub fn score(&self, samples: &[f32], phrases: &Phrases) -> Result<Vec<f32>, Error> {
        let run = || -> TractResult<_> {
            let mut inputs = tvec![self.spectrogram.patches(samples)?.into()];
            inputs.extend(phrases.inputs());
            let outputs = self.network.run(inputs)?;
            let states = outputs[0].try_as_plain_ram()?.as_slice::<f32>()?;
            let totals = outputs[1].try_as_plain_ram()?.as_slice::<f32>()?;
            let firsts = outputs[2].try_as_plain_ram()?.as_slice::<f32>()?;
            Ok(phrases.scores(states, totals, firsts))
        };
        run().map_err(model_error)
    }
}
