//! Speech as samples with a lip track, whether it is spoken, recorded or mimed.

use std::path::Path;
use std::time::Duration;

use audio::Resampler;
use kira::sound::static_sound::StaticSoundData;

use crate::lips::{LIP_STEP, loudness};
use crate::{Error, Mouth, SAMPLE_RATE};

/// A line of speech, or a chunk of one.
#[derive(Clone, Debug, PartialEq)]
pub struct Utterance {
    /// One channel, within ±1.
    pub samples: Vec<f32>,
    /// The number of samples a second, which is always [`SAMPLE_RATE`].
    pub rate: u32,
    /// The mouth for every 10 ms.
    pub lips: Vec<Mouth>,
}

/// No line goes on for longer than five minutes, which is about 3,500 characters.
pub(crate) const LONGEST_LINE_SAMPLES: usize = 300 * SAMPLE_RATE as usize;

/// The number of lip steps that a mimed letter or pause lasts. Both follow the voice's pace on the
/// games' lines.
const LETTER_STEPS: usize = 7;
const PAUSE_STEPS: usize = 25;
/// A digit or a Chinese, Japanese or Korean character is a syllable or more.
const SYLLABLE_STEPS: usize = 25;

/// The loudness of the voice's vowels, to which a recording is brought. It is what
/// [`vowel_loudness`] gives for eight lines of the English voice.
const VOWEL_LOUDNESS: f32 = 0.062;
/// A near-silent recording is not raised until its hiss is as loud as speech.
const MOST_GAIN: f32 = 16.0;
/// A click or a knock lasts fewer lip steps than this.
const CLICK_STEPS: usize = 7;
/// Speech peaks at up to six times the loudness of its vowels. Only a click is cut off here.
const HIGHEST_PEAK: f32 = 8.0 * VOWEL_LOUDNESS;

impl Default for Utterance {
    fn default() -> Self {
        Self {
            samples: Vec::new(),
            rate: SAMPLE_RATE,
            lips: Vec::new(),
        }
    }
}

impl Utterance {
    /// How long the speech lasts.
    pub fn duration(&self) -> Duration {
        crate::duration_of(self.samples.len())
    }

    /// Writes a 16-bit mono WAV file.
    pub fn write_wav(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: self.rate,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let write = || {
            let mut wav = hound::WavWriter::create(path, spec)?;
            for sample in &self.samples {
                wav.write_sample((sample * f32::from(i16::MAX)).round() as i16)?;
            }
            wav.finalize()
        };
        write().map_err(|cause| Error::Write {
            path: path.to_owned(),
            cause: cause.to_string(),
        })
    }

    /// Silence with moving lips, about as long as `text` would take to say.
    pub(crate) fn mimed(text: &str) -> Self {
        if !text.chars().any(char::is_alphanumeric) {
            return Self::default();
        }
        let mut lips = Vec::new();
        let mut mouth = Mouth::default();
        let mut previous = ' ';
        for character in text.chars().flat_map(char::to_lowercase).chain(['.']) {
            let steps = match character {
                c if c.is_numeric() || (c.is_alphabetic() && c >= '\u{2e80}') => SYLLABLE_STEPS,
                c if c.is_alphabetic() => LETTER_STEPS,
                ',' | '.' | ';' | ':' | '!' | '?' if previous.is_alphanumeric() => PAUSE_STEPS,
                ' ' if previous != ' ' => LETTER_STEPS,
                _ => 0,
            };
            for _ in 0..steps {
                // Other scripts have no shapes here, so they open and close at the pace of
                // syllables.
                let babble = ['a', 'm', 'o', 'n', 'e', 'm'][lips.len() / 11 % 6];
                let known = character.is_ascii() && !character.is_numeric();
                let symbol = if known { character } else { babble };
                let target = Mouth::of(symbol).unwrap_or(mouth);
                lips.push(mouth.approach(target));
            }
            if lips.len() * LIP_STEP >= LONGEST_LINE_SAMPLES {
                break;
            }
            previous = character;
        }
        Self {
            samples: vec![0.0; lips.len() * LIP_STEP],
            lips,
            ..Self::default()
        }
    }

    /// Somebody's recording, as loud as the voice, with a jaw that follows its loudness.
    pub(crate) fn recorded(recording: &StaticSoundData) -> Self {
        let mono: Vec<f32> = recording
            .frames
            .iter()
            .map(|frame| frame.as_mono().left)
            .collect();
        let mut resampler = Resampler::between(recording.sample_rate, SAMPLE_RATE);
        let mut samples = Vec::new();
        resampler.push(&mono, &mut samples);
        resampler.flush(&mut samples);

        let levels: Vec<f32> = samples.chunks(LIP_STEP).map(loudness).collect();
        let gain = (VOWEL_LOUDNESS / vowel_loudness(&levels)).min(MOST_GAIN);
        for sample in &mut samples {
            *sample = (*sample * gain).clamp(-HIGHEST_PEAK, HIGHEST_PEAK);
        }

        let mut mouth = Mouth::default();
        let widest = Mouth {
            open: 0.9,
            wide: 0.3,
            round: 0.1,
        };
        let shape = |level: &f32| widest.scaled((level * gain / VOWEL_LOUDNESS).min(1.0));
        let lips = levels
            .iter()
            .map(|level| mouth.approach(shape(level)))
            .collect();
        Self {
            samples,
            lips,
            ..Self::default()
        }
    }
}

/// How loud the vowels are, from the loudness of each lip step.
fn vowel_loudness(levels: &[f32]) -> f32 {
    // The loudest few steps count as no louder than the next, so that a click does not make the
    // speech seem loud.
    let mut loudest_first = levels.to_vec();
    loudest_first.sort_by(|one, other| other.total_cmp(one));
    let sustained = loudest_first.get(CLICK_STEPS).or(loudest_first.last());
    let ceiling = sustained.copied().unwrap_or_default();

    // Weighting each step by its energy measures the vowels, however much silence surrounds them.
    let mut energy = f32::MIN_POSITIVE;
    let mut weighted = 0.0;
    for level in levels.iter().map(|level| level.min(ceiling)) {
        energy += level * level;
        weighted += level * level * level;
    }
    weighted / energy
}
