//! Cutting a stream of samples into utterances, with the Silero voice detector.

use std::collections::VecDeque;

use nets::tract_onnx::{onnx, prelude::*};
use nets::{Model, Store};

use crate::{Error, RATE, model_error};

/// Finds the utterances in a stream. It keeps only the last moment of sound, and the utterance
/// under way.
pub struct UtteranceDetector {
    network: Arc<TypedRunnableModel>,
    /// The network's recurrent state.
    state: Tensor,
    /// The end of the last window, and the samples that do not yet fill the next.
    pending: Vec<f32>,
    /// The lead-in, and then the speech.
    kept: VecDeque<f32>,
    /// The speech that is under way, if any.
    speech: Option<Speech>,
    /// The number of windows since listening began.
    age: usize,
}

#[derive(Clone, Copy)]
struct Speech {
    /// The number of windows since the speech began.
    length: usize,
    /// How many of the latest windows were quiet, in a row.
    quiet: usize,
}

/// The network takes 32 ms of new samples at a time, after 4 ms that it has seen before.
const WINDOW: usize = 512;
const OVERLAP: usize = 64;
/// Speech begins when its probability reaches this.
const SPEECH_PROBABILITY: f32 = 0.2;
/// A window is quiet when the probability of speech is below this.
const QUIET_PROBABILITY: f32 = 0.15;
/// The number of windows kept from before the speech. Whisper hears a word better after a little of
/// what came before it.
const LEAD_IN_WINDOWS: usize = 9;
/// This many quiet windows end an utterance. That is longer than the gap inside a word such as
/// "eighteen", and short enough that Max answers promptly.
const CLOSING_WINDOWS: usize = 6;
/// The most windows in an utterance. An answer is a few words, so anything longer is a
/// conversation, and is dropped unheard.
const LONGEST_WINDOWS: usize = 72;
/// Speech that is under way within this many windows of the start of listening is dropped. It is
/// the echo of something that was not to be heard, such as Max's voice.
const ECHO_WINDOWS: usize = 2;

impl UtteranceDetector {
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
        let mut new = Self {
            network: load().map_err(model_error)?,
            state: Tensor::default(),
            pending: Vec::new(),
            kept: VecDeque::new(),
            speech: None,
            age: 0,
        };
        new.reset();
        Ok(new)
    }

    /// Drops all that has been heard.
    pub fn reset(&mut self) {
        self.state = tract_ndarray::Array3::<f32>::zeros((2, 1, 128)).into();
        self.pending = vec![0.0; OVERLAP];
        self.kept = vec![0.0; LEAD_IN_WINDOWS * WINDOW].into();
        self.speech = None;
        self.age = 0;
    }

    /// Takes in samples, and gives the utterances that they end.
    pub fn push(&mut self, samples: &[f32]) -> Result<Vec<Vec<f32>>, Error> {
        let mut ended = Vec::new();
        for &sample in samples {
            self.pending.push(sample);
            if self.pending.len() == OVERLAP + WINDOW {
                let probability = self.detect().map_err(model_error)?;
                self.kept.extend(&self.pending[OVERLAP..]);
                self.pending.drain(..WINDOW);
                if let Some(utterance) = self.follow(probability) {
                    ended.push(utterance);
                }
            }
        }
        Ok(ended)
    }

    /// The probability that the pending window holds speech.
    fn detect(&mut self) -> TractResult<f32> {
        let window = Tensor::from_shape(&[1, OVERLAP + WINDOW], &self.pending)?;
        let inputs = tvec![
            window.into(),
            std::mem::take(&mut self.state).into(),
            tensor0(i64::from(RATE)).into()
        ];
        let mut outputs = self.network.run(inputs)?;
        self.state = outputs.remove(1).into_tensor();
        outputs[0].cast_to_scalar()
    }

    /// Takes the probability of speech in the next window, and returns the utterance that the
    /// window ends, if any.
    fn follow(&mut self, probability: f32) -> Option<Vec<f32>> {
        self.age += 1;
        let speech = match self.speech {
            None if probability < SPEECH_PROBABILITY => {
                self.keep_only_lead_in();
                return None;
            }
            // An echo is counted as too long from its start, so that it is dropped.
            None if self.age <= ECHO_WINDOWS => Speech {
                length: LONGEST_WINDOWS + 1,
                quiet: 0,
            },
            None => Speech {
                length: 1,
                quiet: 0,
            },
            Some(Speech { length, quiet }) => Speech {
                length: length + 1,
                quiet: if probability < QUIET_PROBABILITY {
                    quiet + 1
                } else {
                    0
                },
            },
        };
        let has_ended = speech.quiet >= CLOSING_WINDOWS;
        self.speech = if has_ended { None } else { Some(speech) };
        if speech.length > LONGEST_WINDOWS {
            self.keep_only_lead_in();
            return None;
        }
        if !has_ended {
            return None;
        }
        let utterance = self.kept.iter().copied().collect();
        self.keep_only_lead_in();
        Some(utterance)
    }

    fn keep_only_lead_in(&mut self) {
        self.kept
            .drain(..self.kept.len() - LEAD_IN_WINDOWS * WINDOW);
    }
}
