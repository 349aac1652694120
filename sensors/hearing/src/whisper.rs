//! Whisper, asked not what was said but how likely each of a few phrases is.

mod graph;
mod phrases;
mod spectrum;
mod tokens;
mod weights;

use nets::tract_onnx::prelude::*;
use nets::{Model, Store};

pub use self::phrases::Phrases;
use self::{spectrum::Spectrum, tokens::Tokens, weights::Weights};
use crate::{Answers, Error, broken};

pub struct Whisper {
    network: Arc<TypedRunnableModel>,
    spectrum: Spectrum,
    tokens: Tokens,
    weights: Weights,
}

/// The length of the vector that stands for a token or a moment.
const WIDTH: usize = 384;
/// Each phrase is scored after a plain start and after a prompt.
const TRUNKS: usize = 2;
/// Whisper is made for 30 s. An answer needs 3, which is this many moments of 20 ms.
const MOMENTS: usize = 150;

impl Whisper {
    pub fn load(store: &Store) -> Result<Self, Error> {
        let (weights, tokens) = (
            store.path(Model::Whisper)?,
            store.path(Model::WhisperTokens)?,
        );
        let (weights, tokens) = (
            Weights::open(&weights).map_err(broken)?,
            Tokens::read(&tokens).map_err(broken)?,
        );
        Ok(Self {
            network: graph::build(&weights).map_err(broken)?,
            spectrum: Spectrum::new(),
            tokens,
            weights,
        })
    }

    /// Makes `answers` ready to be scored, again and again.
    pub fn spell(&self, answers: &Answers) -> Result<Phrases, Error> {
        Phrases::new(answers, &self.tokens, &self.weights)
    }

    /// The score of each answer, wanted ones first.
    pub fn score(&self, samples: &[f32], phrases: &Phrases) -> Result<Vec<f32>, Error> {
        let run = || -> TractResult<_> {
            let mut inputs = tvec![self.spectrum.patches(samples)?.into()];
            inputs.extend(phrases.inputs());
            let outputs = self.network.run(inputs)?;
            let [states, totals, firsts] = [0, 1, 2].map(|at| {
                outputs[at]
                    .try_as_plain_ram()?
                    .as_slice::<f32>()
                    .map(<[f32]>::to_vec)
            });
            Ok(phrases.scores(&states?, &totals?, &firsts?))
        };
        run().map_err(broken)
    }
}
