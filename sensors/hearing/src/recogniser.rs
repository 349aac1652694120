//! Turns samples into the answer that was given, if one was.

use audio::Resampler;
use nets::Store;

use crate::utterances::UtteranceDetector;
use crate::whisper::{Phrases, Whisper};
use crate::{Answers, Error, RATE};

/// Finds utterances with the voice detector, and scores them with Whisper.
pub struct Recogniser {
    detector: UtteranceDetector,
    whisper: Whisper,
    /// The rate of the samples that come in, and its converter.
    resampler: Option<(u32, Resampler)>,
    /// The last answers that were scored, and their spellings in tokens.
    prepared: Option<(Answers, Phrases)>,
}

/// What an utterance was most like.
#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    pub word: String,
    /// The logarithm of the odds. A score above 0 is all but certain.
    pub score: f32,
    /// Whether the word is on offer and its score is high enough.
    pub is_accepted: bool,
}

/// The lowest score that is accepted. It was chosen on the speech of `make accuracy`: 160 adults'
/// words, 77 children's, and 78 others.
const LOWEST_ACCEPTED: f32 = -2.35;
/// An utterance that scores this near to the limit is scored a second time, slowed down.
const DOUBT_MARGIN: f32 = 1.8;
/// Resampling to this rate slows an utterance down, which brings a child's voice nearer to those
/// that Whisper knows.
const SLOWED_RATE: u32 = RATE * 8 / 7;

impl Recogniser {
    /// Loads both networks.
    pub fn load(store: &Store) -> Result<Self, Error> {
        Ok(Self {
            detector: UtteranceDetector::load(store)?,
            whisper: Whisper::load(store)?,
            resampler: None,
            prepared: None,
        })
    }

    /// Drops any utterance under way, as when Max begins to speak.
    pub fn cover(&mut self) {
        self.detector.reset();
        self.resampler = None;
    }

    /// Takes in the next samples of one channel, and scores each utterance that they end.
    pub fn hear(
        &mut self,
        samples: &[f32],
        rate: u32,
        answers: &Answers,
    ) -> Result<Vec<Guess>, Error> {
        let converted = self.resample(samples, rate);
        let mut guesses = Vec::new();
        for utterance in self.detector.push(&converted)? {
            if let Some(guess) = self.guess(&utterance, answers)? {
                guesses.push(guess);
            }
        }
        Ok(guesses)
    }

    /// Scores each utterance in a whole recording, as if it came between two silences.
    pub fn hear_recording(
        &mut self,
        samples: &[f32],
        rate: u32,
        answers: &Answers,
    ) -> Result<Vec<Guess>, Error> {
        self.cover();
        let silence = vec![0.0; rate as usize / 2];
        let padded = [&silence[..rate as usize / 8], samples, &silence].concat();
        self.hear(&padded, rate, answers)
    }

    /// Spells the answers in tokens, unless that has been done. This fails if their language is
    /// unknown.
    pub fn prepare(&mut self, answers: &Answers) -> Result<(), Error> {
        if let Some((known, _)) = &self.prepared
            && known == answers
        {
            return Ok(());
        }
        let phrases = self.whisper.spell(answers)?;
        self.prepared = Some((answers.clone(), phrases));
        Ok(())
    }

    /// Converts the next samples from `rate` to [`RATE`].
    fn resample(&mut self, samples: &[f32], rate: u32) -> Vec<f32> {
        if let Some((known, _)) = &self.resampler
            && *known != rate
        {
            self.resampler = None;
        }
        if rate == RATE {
            return samples.to_vec();
        }
        let (_, resampler) = self
            .resampler
            .get_or_insert_with(|| (rate, Resampler::between(rate, RATE)));
        let mut converted = Vec::new();
        resampler.push(samples, &mut converted);
        converted
    }

    fn guess(&mut self, utterance: &[f32], answers: &Answers) -> Result<Option<Guess>, Error> {
        self.prepare(answers)?;
        let Some((_, phrases)) = &self.prepared else {
            return Ok(None);
        };
        let mut scores = self.whisper.score(utterance, phrases)?;
        let mut wanted_scores = scores.iter().take(answers.wanted.len());
        let is_doubtful = wanted_scores.any(|score| (score - LOWEST_ACCEPTED).abs() < DOUBT_MARGIN);
        if is_doubtful {
            let mut slowed = Vec::new();
            Resampler::between(RATE, SLOWED_RATE).push(utterance, &mut slowed);
            let slowed_scores = self.whisper.score(&slowed, phrases)?;
            for (score, slowed_score) in scores.iter_mut().zip(slowed_scores) {
                *score = score.midpoint(slowed_score);
            }
        }
        let scored = answers.all().zip(scores).enumerate();
        let best = scored.max_by(|(_, (_, a)), (_, (_, b))| a.total_cmp(b));
        Ok(best.map(|(at, (answer, score))| Guess {
            word: answer.word.clone(),
            score,
            is_accepted: at < answers.wanted.len() && score >= LOWEST_ACCEPTED,
        }))
    }
}
