//! From samples to the answer that was given, if one was.

use audio::Resampler;
use nets::Store;

use crate::utterances::Utterances;
use crate::whisper::{Phrases, Whisper};
use crate::{Answers, Error, RATE};

/// The voice detector and Whisper, together.
pub struct Ears {
    utterances: Utterances,
    whisper: Whisper,
    /// The rate of the samples that come in, and its converter.
    resampler: Option<(u32, Resampler)>,
    /// The last answers that were scored, spelled out.
    prepared: Option<(Answers, Phrases)>,
}

/// What an utterance was most like.
#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    pub word: String,
    /// A logarithm of odds: above 0 is all but certain.
    pub score: f32,
    /// It is sure enough, and is on offer.
    pub is_accepted: bool,
}

// Chosen on the speech of `make accuracy`: 160 adults' words, 77 children's, and 78 others.
const ACCEPTED: f32 = -2.35;
/// A score this near the limit earns a second hearing.
const DOUBT: f32 = 1.8;
/// The second hearing is slowed by this much, which brings a child's voice nearer those that Whisper knows.
const SLOWED_RATE: u32 = RATE * 8 / 7;

impl Ears {
    /// Loads both networks.
    pub fn load(store: &Store) -> Result<Self, Error> {
        Ok(Self {
            utterances: Utterances::load(store)?,
            whisper: Whisper::load(store)?,
            resampler: None,
            prepared: None,
        })
    }

    /// Drops any utterance under way, as when Max begins to speak.
    pub fn cover(&mut self) {
        self.utterances.forget();
        self.resampler = None;
    }

    /// Takes in the next samples of one channel, and scores each utterance that they end.
    pub fn hear(
        &mut self,
        samples: &[f32],
        rate: u32,
        answers: &Answers,
    ) -> Result<Vec<Guess>, Error> {
        self.resampler.take_if(|(known, _)| *known != rate);
        let mut converted = Vec::new();
        match rate {
            RATE => converted.extend(samples),
            _ => self
                .resampler
                .get_or_insert_with(|| (rate, Resampler::between(rate, RATE)))
                .1
                .push(samples, &mut converted),
        }
        let utterances = self.utterances.push(&converted)?;
        utterances
            .iter()
            .filter_map(|utterance| self.guess(utterance, answers).transpose())
            .collect()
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
        self.hear(
            &[&silence[..rate as usize / 8], samples, &silence].concat(),
            rate,
            answers,
        )
    }

    /// Spells the answers out, unless that has been done. It fails if their language is unknown.
    pub fn prepare(&mut self, answers: &Answers) -> Result<(), Error> {
        if self
            .prepared
            .as_ref()
            .is_none_or(|(known, _)| known != answers)
        {
            self.prepared = Some((answers.clone(), self.whisper.spell(answers)?));
        }
        Ok(())
    }

    fn guess(&mut self, utterance: &[f32], answers: &Answers) -> Result<Option<Guess>, Error> {
        self.prepare(answers)?;
        let Some((_, phrases)) = &self.prepared else {
            return Ok(None);
        };
        let mut scores = self.whisper.score(utterance, phrases)?;
        if scores
            .iter()
            .take(answers.wanted.len())
            .any(|score| (score - ACCEPTED).abs() < DOUBT)
        {
            let (mut slower, mut slowed) = (Resampler::between(RATE, SLOWED_RATE), Vec::new());
            slower.push(utterance, &mut slowed);
            let again = self.whisper.score(&slowed, phrases)?;
            scores
                .iter_mut()
                .zip(again)
                .for_each(|(score, again)| *score = score.midpoint(again));
        }
        let best = answers
            .all()
            .zip(scores)
            .enumerate()
            .max_by(|(_, a), (_, b)| a.1.total_cmp(&b.1));
        Ok(best.map(|(at, (answer, score))| Guess {
            word: answer.word.clone(),
            score,
            is_accepted: at < answers.wanted.len() && score >= ACCEPTED,
        }))
    }
}
