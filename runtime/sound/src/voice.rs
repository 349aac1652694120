//! Text to speech with a Piper voice, which is quick enough to run during play.

mod assembler;
mod config;
mod native;
mod network;
mod noise;
mod phonemes;
mod reading;
mod subgraph;
mod text;

use std::collections::VecDeque;

use self::assembler::Assembler;
use self::config::Config;
pub use self::native::NativeVoice;
pub(crate) use self::native::Sentence;
use self::network::{FRAME_SAMPLES, Latent, Network};
use self::noise::Noise;
use self::text::Clause;
use crate::utterance::LONGEST_LINE_SAMPLES;
use crate::{Error, Utterance};

/// Max's voice. The same text always gives the same samples.
pub struct Voice {
    config: Config,
    network: Network,
}

/// The model's samples are played this much faster, which raises pitch and formants together, as a
/// smaller speaker would, by three semitones. The model speaks slower to make up for it.
const PITCH_RATIO: f32 = 1.2;
/// How much longer than the model's own reading a line takes, for young listeners.
const SLOWDOWN: f32 = 1.05;
/// The number of silent frames between sentences, which is about 0.2 s.
const SENTENCE_GAP_FRAMES: usize = 20;

impl Voice {
    /// Loads the voice from the store, and checks that `espeak-ng` runs.
    pub fn load(store: &nets::Store) -> Result<Self, Error> {
        let model = store.path(nets::Model::Voice)?;
        let config = Config::read(&store.path(nets::Model::VoiceConfig)?)?;
        phonemes::transcribe("a", &config.espeak.voice)?;
        Ok(Self {
            config,
            network: Network::load(&model).map_err(voice_error)?,
        })
    }

    /// The same voice reading `language`, as `espeak-ng` names it. Any language but the voice's own
    /// comes with an accent.
    pub fn speaking(mut self, language: &str) -> Result<Self, Error> {
        if language != "en" {
            phonemes::transcribe("a", language).map_err(|_| Error::Language(language.into()))?;
            self.config.espeak.voice = language.into();
        }
        Ok(self)
    }

    /// Says a whole line. Text with nothing to say gives no samples.
    pub fn speak(&self, text: &str) -> Result<Utterance, Error> {
        let mut whole = Utterance::default();
        for chunk in self.stream(text) {
            let chunk = chunk?;
            whole.samples.extend(chunk.samples);
            whole.lips.extend(chunk.lips);
        }
        Ok(whole)
    }

    /// Says a line in chunks of under a second, each made when it is asked for.
    pub fn stream(&self, text: &str) -> Speech<'_> {
        Speech {
            voice: self,
            sentences: text::sentences(text, self.config.is_english()).into(),
            phrases: VecDeque::new(),
            latent: None,
            noise: Noise::seeded_by(text),
            assembler: Assembler::new(
                (self.config.audio.sample_rate as f32 * PITCH_RATIO).round() as u32,
                FRAME_SAMPLES,
            ),
            ended: false,
        }
    }
}

/// A line that is being made. Joined end to end, its chunks are what [`Voice::speak`] gives.
pub struct Speech<'a> {
    voice: &'a Voice,
    sentences: VecDeque<Vec<Clause>>,
    /// What is left of this sentence, as runs of phonemes that each fit the encoder.
    phrases: VecDeque<Vec<char>>,
    latent: Option<Latent>,
    noise: Noise,
    assembler: Assembler,
    ended: bool,
}

impl Speech<'_> {
    /// Feeds the assembler one window, or returns false at the end of the line.
    fn advance(&mut self) -> Result<bool, Error> {
        let Voice { config, network } = self.voice;
        while self.assembler.samples_given() < LONGEST_LINE_SAMPLES {
            if let Some(latent) = &mut self.latent {
                if let Some(samples) = network.vocode(latent).map_err(voice_error)? {
                    self.assembler.push(&samples);
                    return Ok(true);
                }
                self.latent = None;
            } else if let Some(phrase) = self.phrases.pop_front() {
                let (ids, shapes) = config.spell(&phrase);
                let mut scales = config.inference;
                scales.length_scale *= PITCH_RATIO * SLOWDOWN;
                let latent = network
                    .encode(&ids, scales, &mut self.noise)
                    .map_err(voice_error)?;
                self.assembler.plan(&shapes, &latent.durations);
                self.latent = Some(latent);
            } else if let Some(sentence) = self.sentences.pop_front() {
                let is_known = |phoneme| config.id(phoneme).is_some();
                self.phrases = phonemes::phrases(&sentence, &config.espeak.voice, is_known)?.into();
                if !self.phrases.is_empty() && self.assembler.samples_given() > 0 {
                    self.assembler.pause(SENTENCE_GAP_FRAMES);
                }
            } else {
                break;
            }
        }
        Ok(false)
    }
}

impl Iterator for Speech<'_> {
    type Item = Result<Utterance, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.ended {
            match self.advance() {
                Ok(true) => {}
                Ok(false) => {
                    self.ended = true;
                    self.assembler.finish();
                }
                Err(error) => {
                    self.ended = true;
                    return Some(Err(error));
                }
            }
            let chunk = self.assembler.take();
            if !chunk.samples.is_empty() {
                return Some(Ok(chunk));
            }
        }
        None
    }
}

fn voice_error(cause: impl std::fmt::Display) -> Error {
    Error::Voice(format!("{cause:#}"))
}
