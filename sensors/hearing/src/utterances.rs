//! Cutting a stream of samples into utterances, with the Silero voice detector.

use std::collections::VecDeque;

use nets::tract_onnx::{onnx, prelude::*};
use nets::{Model, Store};

use crate::{Error, RATE, broken};

/// Remembers the last moment of sound, and the utterance under way.
pub struct Utterances {
    detector: Arc<TypedRunnableModel>,
    memory: Tensor,
    /// The end of the last window, and the samples that do not yet fill the next.
    pending: Vec<f32>,
    /// The lead-in, and then the speech.
    kept: VecDeque<f32>,
    /// Windows since speech began, and how many of the last of them were quiet.
    speech: Option<(usize, usize)>,
    /// Windows since listening began.
    age: usize,
}

/// 32 ms, after 4 ms that the detector has seen before.
const WINDOW: usize = 512;
const OVERLAP: usize = 64;
/// The chance of speech above which it begins, and below which it is quiet.
const BEGINS: f32 = 0.2;
const QUIET: f32 = 0.15;
/// Lengths in windows. Whisper hears a word better after a little of what came before it.
const LEAD_IN: usize = 9;
/// Longer than the gap inside a word such as "eighteen", and short enough that Max answers promptly.
const CLOSING: usize = 6;
/// An answer is a few words. Anything longer is a conversation, which is dropped unheard.
const LONGEST: usize = 72;
/// Speech that is under way this soon after listening begins is the echo of what was not to be heard.
const ECHO: usize = 2;

impl Utterances {
    pub fn load(store: &Store) -> Result<Self, Error> {
        let path = store.path(Model::VoiceDetector)?;
        let load = || {
            onnx()
                .with_ignore_output_shapes(true)
                .model_for_path(path)?
                .with_input_fact(0, f32::fact([1, OVERLAP + WINDOW]).into())?
                .with_input_fact(1, f32::fact([2, 1, 128]).into())?
                .into_optimized()?
                .into_runnable()
        };
        let (memory, kept) = (Tensor::default(), VecDeque::new());
        let mut new = Self {
            detector: load().map_err(broken)?,
            memory,
            pending: Vec::new(),
            kept,
            speech: None,
            age: 0,
        };
        new.forget();
        Ok(new)
    }

    /// Drops all that has been heard.
    pub fn forget(&mut self) {
        self.memory = tract_ndarray::Array3::<f32>::zeros((2, 1, 128)).into();
        (self.pending, self.kept) = (vec![0.0; OVERLAP], vec![0.0; LEAD_IN * WINDOW].into());
        (self.speech, self.age) = (None, 0);
    }

    /// Takes in samples, and gives the utterances that they end.
    pub fn push(&mut self, samples: &[f32]) -> Result<Vec<Vec<f32>>, Error> {
        let mut ended = Vec::new();
        for &sample in samples {
            self.pending.push(sample);
            if self.pending.len() == OVERLAP + WINDOW {
                let chance = self.detect().map_err(broken)?;
                self.kept.extend(&self.pending[OVERLAP..]);
                self.pending.drain(..WINDOW);
                ended.extend(self.follow(chance));
            }
        }
        Ok(ended)
    }

    fn detect(&mut self) -> TractResult<f32> {
        let window = Tensor::from_shape(&[1, OVERLAP + WINDOW], &self.pending)?;
        let inputs = tvec![
            window.into(),
            std::mem::take(&mut self.memory).into(),
            tensor0(i64::from(RATE)).into()
        ];
        let mut outputs = self.detector.run(inputs)?;
        self.memory = outputs.remove(1).into_tensor();
        outputs[0].cast_to_scalar()
    }

    fn follow(&mut self, chance: f32) -> Option<Vec<f32>> {
        self.age += 1;
        self.speech = match self.speech {
            None if chance < BEGINS => None,
            None => Some((if self.age <= ECHO { LONGEST + 1 } else { 1 }, 0)),
            Some((length, quiet)) => Some((length + 1, if chance < QUIET { quiet + 1 } else { 0 })),
        };
        let is_worth_keeping = self.speech.is_some_and(|(length, _)| length <= LONGEST);
        let has_ended = self
            .speech
            .take_if(|(_, quiet)| *quiet >= CLOSING)
            .is_some();
        let utterance =
            (has_ended && is_worth_keeping).then(|| self.kept.iter().copied().collect());
        if has_ended || !is_worth_keeping {
            self.kept.drain(..self.kept.len() - LEAD_IN * WINDOW);
        }
        utterance
    }
}
