//! Runs Kokoro's network in five parts. tract cannot plan the whole, because the length of its
//! output depends on its data. Each part takes any length, so it is planned only once.

use std::path::Path;
use std::sync::Arc;

use nets::tract_onnx::pb::tensor_proto::DataType::{Float, Int64};
use nets::tract_onnx::prelude::*;

use super::source::{self, HARMONICS, SPECTRUM_ROWS, WINDOW};
use crate::voice::noise::Noise;
use crate::voice::subgraph::{ANY_LENGTH, floats, input, input_of_length, subgraph};

pub(super) struct Network {
    /// Turns phoneme ids into each one's duration, its features for the tune, and those for the
    /// sound.
    encoder: Arc<TypedRunnableModel>,
    /// Turns the tune's features, frame by frame, into pitch and energy.
    tune: Arc<TypedRunnableModel>,
    /// Mixes the pitch's harmonics into one signal, which stands for the vocal folds.
    mixer: Arc<TypedRunnableModel>,
    /// Turns the sound's features, the pitch and the energy into the generator's features.
    decoder: Arc<TypedRunnableModel>,
    /// Turns those features and the mixed signal's spectrum into samples.
    generator: Arc<TypedRunnableModel>,
}

/// The number of samples a second.
pub(super) const RATE: u32 = 24_000;
/// The number of samples in one frame. The pitch has two values for each frame.
pub(super) const FRAME_SAMPLES: usize = 600;
/// The numbers in a style. The first half shapes the sound, and the second the tune.
pub(super) const STYLE_WIDTH: usize = 256;
const TUNE_CHANNELS: usize = 640;
const SOUND_CHANNELS: usize = 512;
/// No id lasts more than a second, so that a wild duration cannot exhaust memory.
const LONGEST_ID_FRAMES: usize = 40;
/// The network's last step scales its samples by this.
const OUTPUT_GAIN: f32 = 4.0;

const PITCH_BY_FRAME: &str = "/decoder/decoder/F0_conv/Conv_output_0";
const ENERGY_BY_FRAME: &str = "/decoder/decoder/N_conv/Conv_output_0";
const FEATURES: &str = "/decoder/decoder/decode.3/Div_4_output_0";

impl Network {
    pub fn load(path: &Path) -> TractResult<Self> {
        let whole = onnx().proto_model_for_path(path)?;
        let style = || input("style", Float, &[1, STYLE_WIDTH]);
        let rows = |name, channels| input(name, Float, &[1, channels, ANY_LENGTH]);
        // The network works out the last four from the number of ids, in ways that tract cannot
        // follow. They are each id's type and position, the mask, and the tune's style for each id.
        let encoder = vec![
            input("input_ids", Int64, &[1, ANY_LENGTH]),
            style(),
            input("/encoder/bert/Expand_output_0", Int64, &[1, ANY_LENGTH]),
            input(
                "/encoder/bert/embeddings/Slice_output_0",
                Int64,
                &[1, ANY_LENGTH],
            ),
            input("/encoder/bert/Where_2_output_0", Float, &[1, 1, 1, 1]),
            input(
                "/encoder/predictor/text_encoder/Expand_output_0",
                Float,
                &[1, ANY_LENGTH, STYLE_WIDTH / 2],
            ),
        ];
        let encoded = [
            "/encoder/predictor/ReduceSum_output_0",
            "/encoder/Transpose_output_0",
            "/encoder/text_encoder/Transpose_2_output_0",
        ];
        let tune = vec![rows("/encoder/MatMul_output_0", TUNE_CHANNELS), style()];
        let tuned = [
            "/encoder/F0_proj/Conv_output_0",
            PITCH_BY_FRAME,
            ENERGY_BY_FRAME,
        ];
        let mixer = vec![input(
            "/decoder/decoder/generator/m_source/l_sin_gen/Mul_6_output_0",
            Float,
            &[1, ANY_LENGTH, HARMONICS],
        )];
        let mixed = ["/decoder/decoder/generator/m_source/l_tanh/Tanh_output_0"];
        let decoder = vec![
            rows("/encoder/MatMul_1_output_0", SOUND_CHANNELS),
            rows(PITCH_BY_FRAME, 1),
            rows(ENERGY_BY_FRAME, 1),
            style(),
        ];
        let generator = vec![
            rows(FEATURES, SOUND_CHANNELS),
            input_of_length(
                "/decoder/decoder/generator/Concat_3_output_0",
                Float,
                &[1, SPECTRUM_ROWS, ANY_LENGTH],
                "60*frames+1",
            ),
            style(),
        ];
        let generated = ["/decoder/decoder/generator/istft/stft/ConvTranspose_output_0"];
        Ok(Self {
            decoder: subgraph(&whole, decoder, &[FEATURES])?,
            encoder: subgraph(&whole, encoder, &encoded)?,
            generator: subgraph(&whole, generator, &generated)?,
            tune: subgraph(&whole, tune, &tuned)?,
            mixer: subgraph(&whole, mixer, &mixed)?,
        })
    }

    /// Says a phrase, `stretch` times as slowly as the speaker would. Gives its samples, and the
    /// number of frames that each id lasts.
    pub fn run(
        &self,
        ids: &[i64],
        style: &[f32],
        stretch: f32,
        noise: &mut Noise,
    ) -> TractResult<(Vec<f32>, Vec<usize>)> {
        let count = ids.len();
        let whole_style = tensor(&[1, STYLE_WIDTH], style)?;
        let tune_style = &style[STYLE_WIDTH / 2..];
        let encoded = self.encoder.run(tvec![
            tensor(&[1, count], ids)?,
            whole_style.clone(),
            tensor(&[1, count], &vec![0_i64; count])?,
            tensor(&[1, count], &Vec::from_iter(0..count as i64))?,
            tensor(&[1, 1, 1, 1], &[0.0_f32])?,
            tensor(&[1, count, tune_style.len()], &tune_style.repeat(count))?,
        ])?;
        let mut durations = Vec::new();
        for (index, frames) in floats(&encoded[0], count)?.iter().enumerate() {
            // The first id is the silence before the phrase. If that is stretched, the network
            // fills it with a vowel.
            let stretched = if index == 0 {
                *frames
            } else {
                frames * stretch
            };
            durations.push((stretched.round() as usize).clamp(1, LONGEST_ID_FRAMES));
        }
        let frames: usize = durations.iter().sum();
        let tune_features = repeated(&encoded[1], TUNE_CHANNELS, &durations)?;
        let sound_features = repeated(&encoded[2], SOUND_CHANNELS, &durations)?;

        let tune = self.tune.run(tvec![tune_features, whole_style.clone()])?;
        let length = frames * FRAME_SAMPLES;
        let pitches_hz = floats(&tune[0], 2 * frames)?;
        let harmonics = source::harmonics(pitches_hz, FRAME_SAMPLES / 2, RATE, noise);
        let mixed = self
            .mixer
            .run(tvec![tensor(&[1, length, HARMONICS], &harmonics)?])?;
        let spectrum = source::spectrum(floats(&mixed[0], length)?);

        let decoded = self.decoder.run(tvec![
            sound_features,
            tune[1].clone(),
            tune[2].clone(),
            whole_style.clone()
        ])?;
        let generated = self.generator.run(tvec![
            decoded[0].clone(),
            tensor(
                &[1, SPECTRUM_ROWS, spectrum.len() / SPECTRUM_ROWS],
                &spectrum
            )?,
            whole_style,
        ])?;
        let padded = floats(&generated[0], length + WINDOW)?;
        let samples = padded[WINDOW / 2..][..length]
            .iter()
            .map(|sample| sample * OUTPUT_GAIN);
        Ok((samples.collect(), durations))
    }
}

fn tensor<T: Datum + Copy>(shape: &[usize], values: &[T]) -> TractResult<TValue> {
    Ok(Tensor::from_shape(shape, values)?.into())
}

/// Repeats each id's column of `features` for as many frames as the id lasts.
fn repeated(features: &Tensor, channels: usize, durations: &[usize]) -> TractResult<TValue> {
    let values = floats(features, channels * durations.len())?;
    let by_frame: Vec<f32> = values
        .iter()
        .zip(durations.iter().cycle())
        .flat_map(|(&value, &frames)| std::iter::repeat_n(value, frames))
        .collect();
    tensor(&[1, channels, by_frame.len() / channels], &by_frame)
}
