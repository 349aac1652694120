//! A Piper voice's settings, and its table of phonemes.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::voice_error;
use crate::{Error, Mouth};

/// The parts of a Piper voice's JSON file that we use.
#[derive(Deserialize)]
pub(super) struct Config {
    pub audio: Audio,
    pub espeak: Espeak,
    pub inference: Scales,
    phoneme_id_map: BTreeMap<String, Vec<i64>>,
}

#[derive(Deserialize)]
pub(super) struct Audio {
    pub sample_rate: u32,
}

#[derive(Deserialize)]
pub(super) struct Espeak {
    pub voice: String,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Scales {
    /// How much the sound varies.
    pub noise_scale: f32,
    /// How slow the speech is.
    pub length_scale: f32,
    /// How much the rhythm varies.
    pub noise_w: f32,
}

const BLANK: i64 = 0;
const START: i64 = 1;
const END: i64 = 2;

impl Config {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let json = std::fs::read(path).map_err(voice_error)?;
        let config: Self = serde_json::from_slice(&json).map_err(voice_error)?;
        match config.audio.sample_rate {
            8_000..=48_000 => Ok(config),
            rate => Err(voice_error(format!("its sample rate is {rate} Hz"))),
        }
    }

    pub fn is_english(&self) -> bool {
        self.espeak.voice.split('-').next() == Some("en")
    }

    pub fn id(&self, phoneme: char) -> Option<i64> {
        self.phoneme_id_map
            .get(&*phoneme.encode_utf8(&mut [0; 4]))?
            .first()
            .copied()
    }

    /// The encoder's ids for a phrase, with a blank after each phoneme, and the mouth's shape for
    /// each id.
    pub fn spell(&self, phrase: &[char]) -> (Vec<i64>, Vec<Mouth>) {
        let rest = Mouth::default();
        let mut spelling = vec![(START, rest), (BLANK, rest)];
        for (&phoneme, shape) in phrase.iter().zip(Mouth::of_each(phrase)) {
            if let Some(id) = self.id(phoneme) {
                spelling.extend([(id, shape), (BLANK, shape)]);
            }
        }
        spelling.push((END, rest));
        spelling.into_iter().unzip()
    }
}
