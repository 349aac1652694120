//! The Silero voice detector, which tells speech from other sound.

use nets::tract_onnx::{onnx, prelude::*};
use nets::{Model, Store};

use crate::{Error, RATE, model_error};

pub struct SpeechDetector {
    network: Arc<TypedRunnableModel>,
    /// The network's recurrent state.
    state: Tensor,
    /// The end of the last window, and the samples that do not yet fill the next.
    pending: Vec<f32>,
    /// The probability of speech in the last window.
    probability: f32,
}

/// The network takes 32 ms of new samples at a time, after 4 ms that it has seen before.
const WINDOW: usize = 512;
const OVERLAP: usize = 64;

impl SpeechDetector {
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
            probability: 0.0,
        };
        new.reset();
        Ok(new)
    }

    /// Drops all that has been heard.
    pub fn reset(&mut self) {
        self.state = tract_ndarray::Array3::<f32>::zeros((2, 1, 128)).into();
        self.pending = vec![0.0; OVERLAP];
        self.probability = 0.0;
    }

    /// Takes in samples, and gives the latest probability of speech.
    pub fn push(&mut self, samples: &[f32]) -> Result<f32, Error> {
        self.pending.extend(samples);
        while self.pending.len() >= OVERLAP + WINDOW {
            self.probability = self.detect().map_err(model_error)?;
            self.pending.drain(..WINDOW);
        }
        Ok(self.probability)
    }

    /// The probability that the first pending window holds speech.
    fn detect(&mut self) -> TractResult<f32> {
        let window = Tensor::from_shape(&[1, OVERLAP + WINDOW], &self.pending[..OVERLAP + WINDOW])?;
        let inputs = tvec![
            window.into(),
            std::mem::take(&mut self.state).into(),
            tensor0(i64::from(RATE)).into()
        ];
        let mut outputs = self.network.run(inputs)?;
        self.state = outputs.remove(1).into_tensor();
        outputs[0].cast_to_scalar()
    }
}
