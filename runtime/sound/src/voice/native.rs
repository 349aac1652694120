//! Text to speech with Kokoro, which gives Spanish and French voices of their own.
//!
//! It is too large and too slow to run during play, so its lines are made ahead and stored.

mod network;
mod source;

use std::collections::BTreeMap;

use nets::Model;
use serde::Deserialize;

use self::network::{FRAME_SAMPLES, Network, RATE, STYLE_WIDTH};
use super::assembler::Assembler;
use super::noise::Noise;
use super::text::{self, Clause};
use super::{PITCH_RATIO, phonemes, voice_error};
use crate::lips::{LIP_STEP, loudness};
use crate::utterance::LONGEST_LINE_SAMPLES;
use crate::{Error, Mouth, Utterance};

/// The voices of the languages that have their own. The same text always gives the same samples.
pub struct NativeVoice {
    store: nets::Store,
    network: Network,
    /// The network's id for each phoneme.
    ids: BTreeMap<char, i64>,
}

/// One sentence of a line. Each is spoken by itself, so lines can share it.
pub(crate) struct Sentence {
    language: String,
    clauses: Vec<Clause>,
}

/// How one of Kokoro's speakers is made to sound like Max.
struct Tuning {
    /// The samples are played this much faster, which raises the pitch and the formants together.
    pitch_ratio: f32,
    /// How much longer than the speaker's own reading a line takes, for young listeners.
    slowdown: f32,
    /// This brings the vowels to the loudness of the English voice's.
    gain: f32,
}

/// The Spanish speaker is a man, who is raised as the English one is.
const SPANISH: Tuning = Tuning {
    pitch_ratio: PITCH_RATIO,
    slowdown: 1.1,
    gain: 0.55,
};
/// The only French speaker is a woman. One semitone more makes her sound like a young boy.
const FRENCH: Tuning = Tuning {
    pitch_ratio: 1.05,
    slowdown: 1.05,
    gain: 0.31,
};

/// Raise this when a change here, or in how text is read, should make stored lines again.
const RECIPE_VERSION: u32 = 1;
/// Kokoro has one sign for each of these pairs.
const JOINED_PHONEMES: [(&str, &str); 5] = [
    ("tʃ", "ʧ"),
    ("dʒ", "ʤ"),
    ("aɪ", "I"),
    ("aʊ", "W"),
    ("eɪ", "A"),
];
/// The id that begins and ends each phrase.
const EDGE_ID: i64 = 0;
/// Kokoro says each phoneme about this many frames before the durations place it.
const SOUND_LEAD_FRAMES: usize = 4;
/// A frame that is quieter than this, at either end of a phrase, is silence.
const SILENT: f32 = 0.002;
/// The silence between sentences, besides the frame or two at each one's ends.
const SENTENCE_GAP_STEPS: usize = 20;
/// The silence after a phrase that is not its sentence's last.
const PHRASE_GAP_FRAMES: usize = 4;

#[derive(Deserialize)]
struct Tokenizer {
    model: Vocabulary,
}

#[derive(Deserialize)]
struct Vocabulary {
    vocab: BTreeMap<char, i64>,
}

impl NativeVoice {
    /// Loads the network that the languages share. This takes seconds, and most of a gigabyte.
    pub fn load(store: &nets::Store) -> Result<Self, Error> {
        let json = store.read(Model::KokoroPhonemes)?;
        let tokenizer: Tokenizer = serde_json::from_slice(&json).map_err(voice_error)?;
        Ok(Self {
            store: store.clone(),
            network: Network::load(&store.path(Model::Kokoro)?).map_err(voice_error)?,
            ids: tokenizer.model.vocab,
        })
    }

    /// Says a whole line. Text with nothing to say gives no samples.
    pub fn speak(&self, text: &str, language: &str) -> Result<Utterance, Error> {
        Sentence::join(text, language, |sentence| self.speak_sentence(sentence))
    }

    pub(crate) fn speak_sentence(&self, sentence: &Sentence) -> Result<Utterance, Error> {
        let Sentence { language, clauses } = sentence;
        let (styles, tuning) = match Model::voice_of(language) {
            Some([styles @ Model::SpanishStyles, ..]) => (styles, SPANISH),
            Some([styles @ Model::FrenchStyles, ..]) => (styles, FRENCH),
            _ => return Err(Error::Language(language.clone())),
        };
        let styles = self.store.read(styles)?;
        let mut noise = Noise::seeded_by(&sentence.recipe());
        let rate = (RATE as f32 * tuning.pitch_ratio).round() as u32;
        let mut assembler = Assembler::new(rate, FRAME_SAMPLES);
        let is_known = |phoneme| self.ids.contains_key(&phoneme);
        for (index, phrase) in phonemes::phrases(clauses, language, is_known)?
            .iter()
            .enumerate()
        {
            if index > 0 {
                assembler.pause(PHRASE_GAP_FRAMES);
            }
            let (ids, shapes) = self.spell(phrase);
            let style = style_for(&styles, ids.len() - 2);
            let stretch = tuning.pitch_ratio * tuning.slowdown;
            let (samples, durations) = self
                .network
                .run(&ids, &style, stretch, &mut noise)
                .map_err(voice_error)?;

            let frames = sounding_frames(&samples);
            let shape_of_each_frame = shapes
                .iter()
                .zip(durations)
                .flat_map(|(&shape, frames)| std::iter::repeat_n(shape, frames));
            let mut shapes: Vec<Mouth> = shape_of_each_frame
                .skip(frames.start + SOUND_LEAD_FRAMES)
                .collect();
            shapes.resize(frames.len(), Mouth::default());
            assembler.plan(&shapes, &vec![1; frames.len()]);
            let sounding = &samples[frames.start * FRAME_SAMPLES..frames.end * FRAME_SAMPLES];
            assembler.push(&sounding.iter().map(|x| x * tuning.gain).collect::<Vec<_>>());
        }
        assembler.finish();
        Ok(assembler.take())
    }

    /// The network's ids for a phrase, and the mouth's shape for each id.
    fn spell(&self, phrase: &[char]) -> (Vec<i64>, Vec<Mouth>) {
        let mut joined = String::from_iter(phrase);
        for (pair, sign) in JOINED_PHONEMES {
            joined = joined.replace(pair, sign);
        }
        let phrase: Vec<char> = joined.chars().collect();
        let mut spelling = vec![(EDGE_ID, Mouth::default())];
        for (phoneme, shape) in phrase.iter().zip(Mouth::of_each(&phrase)) {
            spelling.extend(self.ids.get(phoneme).map(|&id| (id, shape)));
        }
        spelling.push((EDGE_ID, Mouth::default()));
        spelling.into_iter().unzip()
    }
}

impl Sentence {
    /// The sentences of `text`.
    pub fn all_in(text: &str, language: &str) -> Vec<Self> {
        let sentence = |clauses| Self {
            language: language.into(),
            clauses,
        };
        text::sentences(text, false)
            .into_iter()
            .map(sentence)
            .collect()
    }

    /// Puts a line together from what `speak` gives for each of its sentences.
    pub fn join<E>(
        text: &str,
        language: &str,
        mut speak: impl FnMut(&Self) -> Result<Utterance, E>,
    ) -> Result<Utterance, E> {
        let mut line = Utterance::default();
        for sentence in Self::all_in(text, language) {
            if line.samples.len() >= LONGEST_LINE_SAMPLES {
                break;
            }
            let spoken = speak(&sentence)?;
            if !line.samples.is_empty() && !spoken.samples.is_empty() {
                line.samples.extend([0.0; SENTENCE_GAP_STEPS * LIP_STEP]);
                line.lips.extend([Mouth::default(); SENTENCE_GAP_STEPS]);
            }
            line.samples.extend(spoken.samples);
            line.lips.extend(spoken.lips);
        }
        Ok(line)
    }

    /// All that decides how the sentence sounds. The language decides the speaker.
    pub fn recipe(&self) -> String {
        let mut recipe = format!("kokoro {RECIPE_VERSION} {}:", self.language);
        for Clause { words, mark } in &self.clauses {
            recipe += &format!(" {words}{mark}");
        }
        recipe
    }
}

/// A speaker's file has a style for each length of phrase, from one phoneme up.
fn style_for(styles: &[u8], phonemes: usize) -> Vec<f32> {
    let (numbers, _) = styles.as_chunks();
    let row = numbers
        .iter()
        .skip(phonemes.saturating_sub(1) * STYLE_WIDTH)
        .take(STYLE_WIDTH);
    row.map(|&bytes| f32::from_le_bytes(bytes)).collect()
}

/// The frames from just before the first sound to just after the last. Kokoro puts up to half a
/// second of silence at each end, which would make a line start late.
fn sounding_frames(samples: &[f32]) -> std::ops::Range<usize> {
    let frames = || samples.chunks_exact(FRAME_SAMPLES);
    let is_sounding = |frame: &[f32]| loudness(frame) > SILENT;
    match (
        frames().position(is_sounding),
        frames().rposition(is_sounding),
    ) {
        (Some(first), Some(last)) => first.saturating_sub(1)..(last + 3).min(frames().len()),
        _ => 0..0,
    }
}
