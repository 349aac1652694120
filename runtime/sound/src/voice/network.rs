//! Runs Piper's network in three parts. tract cannot plan the whole, because the length of its
//! output depends on its data.

use std::path::Path;
use std::sync::Arc;

use nets::tract_onnx::pb::tensor_proto::DataType::{Float, Int64};
use nets::tract_onnx::prelude::*;

use super::config::Scales;
use super::noise::Noise;
use super::subgraph::{ANY_LENGTH, floats, input, subgraph};

pub(super) struct Network {
    /// Turns phoneme ids into each one's duration, and the mean and log deviation of its sound.
    encoder: Arc<TypedRunnableModel>,
    /// Turns a random draw from the encoder's distributions, frame by frame, into the vocoder's
    /// features.
    flow: Arc<TypedRunnableModel>,
    /// Turns one window of features into samples.
    vocoder: Arc<TypedRunnableModel>,
}

/// A phrase on its way through the vocoder.
pub(super) struct Latent {
    /// The number of frames that each id lasts.
    pub durations: Vec<usize>,
    /// The vocoder's input, as `CHANNELS` rows that are each at least a window long.
    features: Vec<f32>,
    frames: usize,
    frames_done: usize,
}

/// The number of ids that the encoder takes. Shorter phrases are padded.
pub(super) const MOST_IDS: usize = 256;
/// The number of samples that the vocoder makes of one frame.
pub(super) const FRAME_SAMPLES: usize = 256;
const CHANNELS: usize = 192;
const WINDOW_FRAMES: usize = 96;
/// The number of frames that are dropped at a window's inner edges. It is as far as the vocoder
/// sees, so that windows join exactly.
const CONTEXT_FRAMES: usize = 12;
/// No id lasts more than about a second, so that a wild duration cannot exhaust memory.
const LONGEST_ID_FRAMES: usize = 100;
/// A phrase fades in and out over this many samples, since it need not begin or end at zero.
const EDGE_SAMPLES: f32 = 128.0;

impl Network {
    pub fn load(path: &Path) -> TractResult<Self> {
        const FEATURES: &str = "/Mul_7_output_0";
        let whole = onnx().proto_model_for_path(path)?;
        let encoder = vec![
            input("input", Int64, &[1, MOST_IDS]),
            input("input_lengths", Int64, &[1]),
            input("scales", Float, &[3]),
            input("/dp/RandomNormalLike_output_0", Float, &[1, 2, MOST_IDS]),
        ];
        let encoded = [
            "/enc_p/Split_output_0",
            "/enc_p/Split_output_1",
            "/Mul_1_output_0",
        ];
        let flow = vec![
            input("/Add_output_0", Float, &[1, CHANNELS, ANY_LENGTH]),
            input("/Cast_2_output_0", Float, &[1, 1, ANY_LENGTH]),
        ];
        Ok(Self {
            encoder: subgraph(&whole, encoder, &encoded)?,
            flow: subgraph(&whole, flow, &[FEATURES])?,
            vocoder: subgraph(
                &whole,
                vec![input(FEATURES, Float, &[1, CHANNELS, WINDOW_FRAMES])],
                &["output"],
            )?,
        })
    }

    pub fn encode(&self, ids: &[i64], scales: Scales, noise: &mut Noise) -> TractResult<Latent> {
        let mut padded = ids.to_vec();
        padded.resize(MOST_IDS, 0);
        let rhythm: Vec<f32> = (0..2 * MOST_IDS).map(|_| noise.normal()).collect();
        let encoded = self.encoder.run(tvec![
            Tensor::from_shape(&[1, MOST_IDS], &padded)?.into(),
            tensor1(&[ids.len() as i64]).into(),
            tensor1(&[scales.noise_scale, scales.length_scale, scales.noise_w]).into(),
            Tensor::from_shape(&[1, 2, MOST_IDS], &rhythm)?.into(),
        ])?;
        let means = floats(&encoded[0], CHANNELS * MOST_IDS)?;
        let log_deviations = floats(&encoded[1], CHANNELS * MOST_IDS)?;
        let whole_frames = |frames: &f32| (frames.ceil() as usize).clamp(1, LONGEST_ID_FRAMES);
        let durations: Vec<usize> = floats(&encoded[2], MOST_IDS)?
            .iter()
            .take(ids.len())
            .map(whole_frames)
            .collect();

        let mut id_of_frame: Vec<usize> = durations
            .iter()
            .enumerate()
            .flat_map(|(id, &frames)| std::iter::repeat_n(id, frames))
            .collect();
        let frames = id_of_frame.len();
        // A phrase shorter than a window is filled out with its closing silence.
        let width = frames.max(WINDOW_FRAMES);
        id_of_frame.resize(width, durations.len() - 1);
        let mut draw = Vec::with_capacity(CHANNELS * width);
        for (means, log_deviations) in means.chunks(MOST_IDS).zip(log_deviations.chunks(MOST_IDS)) {
            let sample = |&id: &usize| {
                means[id] + noise.normal() * libm::expf(log_deviations[id]) * scales.noise_scale
            };
            draw.extend(id_of_frame.iter().map(sample));
        }
        let features = self.flow.run(tvec![
            Tensor::from_shape(&[1, CHANNELS, width], &draw)?.into(),
            Tensor::from_shape(&[1, 1, width], &vec![1.0_f32; width])?.into(),
        ])?;
        Ok(Latent {
            durations,
            features: floats(&features[0], CHANNELS * width)?.to_vec(),
            frames,
            frames_done: 0,
        })
    }

    /// The next window's samples, or `None` once the phrase is done.
    pub fn vocode(&self, latent: &mut Latent) -> TractResult<Option<Vec<f32>>> {
        let width = latent.features.len() / CHANNELS;
        let from = latent.frames_done;
        if from == latent.frames {
            return Ok(None);
        }
        // The first and last windows lie flush with the phrase's ends, where there is no context to
        // drop.
        let start = from
            .saturating_sub(CONTEXT_FRAMES)
            .min(width - WINDOW_FRAMES);
        let end = start + WINDOW_FRAMES;
        let to = if end == width {
            latent.frames
        } else {
            end - CONTEXT_FRAMES
        };
        let window: Vec<f32> = latent
            .features
            .chunks(width)
            .flat_map(|row| &row[start..end])
            .copied()
            .collect();
        let output = self.vocoder.run(tvec![
            Tensor::from_shape(&[1, CHANNELS, WINDOW_FRAMES], &window)?.into()
        ])?;
        let samples = floats(&output[0], WINDOW_FRAMES * FRAME_SAMPLES)?;
        latent.frames_done = to;
        let faded = |index: usize| {
            let from_edge = index.min(latent.frames * FRAME_SAMPLES - 1 - index);
            samples[index - start * FRAME_SAMPLES] * (from_edge as f32 / EDGE_SAMPLES).min(1.0)
        };
        Ok(Some(
            (from * FRAME_SAMPLES..to * FRAME_SAMPLES)
                .map(faded)
                .collect(),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::super::config::Config;
    use super::*;

    #[test]
    fn windows_join_into_what_one_pass_of_the_vocoder_gives() {
        let store = nets::Store::new(nets::Store::default_dir());
        let path = store.path(nets::Model::Voice).unwrap();
        let config = Config::read(&store.path(nets::Model::VoiceConfig).unwrap()).unwrap();
        let network = Network::load(&path).unwrap();
        let (ids, _) = config.spell(
            &"kan juː ɹˈeɪz jɔːɹ ˈɑːmz ɐbˌʌv jɔː hˈɛd, lˈaɪk mˌiː?"
                .chars()
                .collect::<Vec<_>>(),
        );
        let mut latent = network
            .encode(&ids, config.inference, &mut Noise::seeded_by(""))
            .unwrap();
        let windows: Vec<_> = std::iter::from_fn(|| network.vocode(&mut latent).unwrap()).collect();
        assert!(windows.len() >= 3);

        let shape = [1, CHANNELS, latent.frames];
        let whole = onnx().proto_model_for_path(&path).unwrap();
        let at_once = subgraph(
            &whole,
            vec![input("/Mul_7_output_0", Float, &shape)],
            &["output"],
        )
        .unwrap();
        let output = at_once
            .run(tvec![
                Tensor::from_shape(&shape, &latent.features).unwrap().into()
            ])
            .unwrap();
        let joined = windows.concat();
        let expected = floats(&output[0], joined.len()).unwrap();
        let inner = FRAME_SAMPLES..joined.len() - FRAME_SAMPLES;
        let worst = inner
            .map(|i| (joined[i] - expected[i]).abs())
            .fold(0.0, f32::max);
        assert!(worst < 1e-4, "{worst}");
    }
}
