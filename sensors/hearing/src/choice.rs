//! Decides which answer an utterance is, if it is one.
//!
//! Scores are sums of logarithms of probabilities. The weights were fitted on the speech of
//! `make accuracy`, and docs/hearing.md gives the figures for speakers who were left out of that.

use nets::tract_onnx::prelude::TractResult;

use crate::Answers;
use crate::utterances::{Kind, Utterance};
use crate::whisper::{Evidence, Phrases, Scoring, Whisper};

/// What an utterance was most like.
#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    pub word: String,
    /// How sure the word is. It must be above 0 to be accepted, and a clear word scores about 5.
    pub score: f32,
    /// Whether the word is on offer and its score is high enough.
    pub is_accepted: bool,
    /// What the score is made of, unless no score could have made the word count.
    pub terms: Option<Terms>,
}

/// The figures that are weighed against each other in a score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terms {
    /// How likely the word is, with any favour that it has.
    pub own: f32,
    /// How likely the likeliest other first word is.
    pub rival: f32,
    /// How likely the word is in a sound that has no words.
    pub prior: f32,
    /// How far it is ahead of the next answer.
    pub lead: f32,
}

/// Chooses among one set of answers.
pub struct Chooser<'a> {
    pub whisper: &'a Whisper,
    pub answers: &'a Answers,
    pub phrases: &'a Phrases,
}

struct Candidate<'a> {
    /// The answer's place in [`Answers::all`].
    place: usize,
    word: &'a str,
    is_stop: bool,
    terms: Terms,
}

/// Whisper is unsure of every word when a child speaks, but sure of its own choice when somebody
/// says another. So an answer is measured in part against its likeliest rival.
const RIVAL_WEIGHT: f32 = 0.7;
/// Whisper finds a rare word unlikely whatever it hears, so that is partly made up for.
const PRIOR_WEIGHT: f32 = 0.4;
/// The best answer gains a little by its lead over the next, up to a limit.
const LEAD_WEIGHT: f32 = 0.2;
const LONGEST_LEAD: f32 = 4.0;
/// What is taken off every score, so that 0 is the least that is accepted.
const THRESHOLD: f32 = 1.0;
/// A missed "stop" does more harm than a wrong one, so it needs this much less.
const STOP_FAVOUR: f32 = 1.3;
/// No other answer is accepted unless it leads "stop" by this much.
const LEAD_OVER_STOP: f32 = 1.0;
/// A word that lasts longer than this may be drawn out. It is then heard again, as fast as if it
/// had the usual length.
const DRAWN_OUT_S: f32 = 0.7;
const USUAL_S: f32 = 0.45;
/// That is not needed if it already has this score.
const CERTAIN: f32 = 3.0;
/// A word that lasts longer than this must score at least so much, unless it is "stop".
const LONG_DRAWN_S: f32 = 1.0;
const CLEAR: f32 = 1.5;

impl Chooser<'_> {
    pub fn choose(&self, samples: &[f32], utterance: &Utterance) -> TractResult<Option<Guess>> {
        let as_said = self.choose_at(samples, 1.0, utterance.kind)?;
        let is_stop = |guess: &Guess| guess.is_accepted && self.answers.is_stop(&guess.word);
        let may_be_drawn_out = utterance.kind != Kind::Piece && utterance.length_s > DRAWN_OUT_S;
        let is_certain = as_said
            .as_ref()
            .is_some_and(|guess| is_stop(guess) || guess.score > CERTAIN);
        if !may_be_drawn_out || is_certain || self.answers.stops.is_empty() {
            return Ok(as_said);
        }
        let quickened = self.choose_at(samples, utterance.length_s / USUAL_S, utterance.kind)?;
        if quickened.as_ref().is_some_and(is_stop) {
            return Ok(quickened);
        }
        // A drawn-out "stop" that is missed must still not pass for another word.
        let Some((guess, quickened)) = as_said.clone().zip(quickened) else {
            return Ok(as_said.map(Guess::refused));
        };
        let is_clear = utterance.length_s < LONG_DRAWN_S || guess.score > CLEAR;
        let is_confirmed = is_clear && quickened.word == guess.word;
        Ok(Some(if is_confirmed { guess } else { guess.refused() }))
    }

    fn choose_at(&self, samples: &[f32], tempo: f32, kind: Kind) -> TractResult<Option<Guess>> {
        let sound = self.whisper.encode(samples, tempo)?;
        let mut scoring = self.whisper.score(&sound, self.phrases)?;
        let ranked = self.rank(&scoring, kind);
        let Some((best, others)) = ranked.split_first() else {
            return Ok(None);
        };
        let lead_over = |other: &Candidate| best.terms.score() - other.terms.score();
        let mut terms = Terms {
            lead: others.iter().map(lead_over).fold(LONGEST_LEAD, f32::min),
            ..best.terms
        };
        let is_near_stop = others
            .iter()
            .any(|it| it.is_stop && lead_over(it) < LEAD_OVER_STOP);
        let mut may_count = best.place < self.answers.wanted.len()
            && (best.is_stop || (kind == Kind::Alone && !is_near_stop));
        let mut is_repeated = false;
        if may_count && terms.score() >= 0.0 {
            let sequel = scoring.sequel(best.place)?;
            terms.own += sequel.alone;
            is_repeated = sequel.is_repeated;
        }
        // A piece of a long utterance may hold any word, but "stop, stop" is meant.
        may_count &= kind != Kind::Piece || is_repeated;
        Ok(Some(Guess {
            word: best.word.into(),
            score: terms.score(),
            is_accepted: may_count && terms.score() >= 0.0,
            terms: may_count.then_some(terms),
        }))
    }

    /// The answers that are at all plausible, best first.
    fn rank(&self, scoring: &Scoring, kind: Kind) -> Vec<Candidate<'_>> {
        let mut ranked = Vec::new();
        for (place, answer) in self.answers.all().enumerate() {
            let Some(Evidence { own, rival, prior }) = scoring.evidence(place) else {
                continue;
            };
            let is_stop = self.answers.is_stop(&answer.word);
            let is_favoured = is_stop && kind != Kind::AfterTalk;
            let favour = if is_favoured { STOP_FAVOUR } else { 0.0 };
            ranked.push(Candidate {
                place,
                word: &answer.word,
                is_stop,
                terms: Terms {
                    own: own + favour,
                    rival,
                    prior,
                    lead: 0.0,
                },
            });
        }
        ranked.sort_by(|a, b| b.terms.score().total_cmp(&a.terms.score()));
        ranked
    }
}

impl Guess {
    /// The same guess, which cannot count whatever its score.
    pub(crate) fn refused(self) -> Self {
        Self {
            is_accepted: false,
            terms: None,
            ..self
        }
    }
}

impl Terms {
    fn score(self) -> f32 {
        self.own - RIVAL_WEIGHT * self.rival - PRIOR_WEIGHT * self.prior + LEAD_WEIGHT * self.lead
            - THRESHOLD
    }
}
