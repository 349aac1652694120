//! How likely each answer is to be the whole transcript of a sound.
//!
//! The decoder runs in three steps, each for fewer transcripts: the trunks, the spellings that
//! begin plausibly, and whatever follows the best one. Every figure is the logarithm of a
//! probability, and the mean over both trunks.

use nets::tract_onnx::prelude::TractResult;

use super::decoder::{Decoder, LEAST_LIKELY};
use super::layers::Head;
use super::phrases::{Phrases, Spelling, TRUNKS};
use super::tokenizer::Token;
use super::tree::{NodeId, Tree};

pub struct Scoring<'a> {
    phrases: &'a Phrases,
    tree: Tree<'a>,
    trunks: [NodeId; TRUNKS],
    /// The spellings that have been decoded, each with its last node on each trunk.
    decoded: Vec<(&'a Spelling, [NodeId; TRUNKS])>,
}

/// What Whisper makes of one answer.
#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    /// How likely the transcript is to begin with the answer.
    pub own: f32,
    /// How likely the likeliest other first word is.
    pub rival: f32,
    /// What `own` would be for a sound that has no words.
    pub prior: f32,
}

/// What follows an answer in its transcript.
#[derive(Clone, Copy, Debug)]
pub struct Sequel {
    /// How likely it is that nothing follows but punctuation and the same answer again.
    pub alone: f32,
    pub is_repeated: bool,
}

/// Everyday words such as "okay" are what Whisper guesses when it is unsure, so they must be clearer.
const CASUAL_HANDICAP: f32 = 2.5;
/// A spelling is decoded if its first token is at most this much less likely than the best one's.
const PLAUSIBLE_WITHIN: f32 = 6.0;
const LEAST_PLAUSIBLE: f32 = -12.0;
const MOST_DECODED: usize = 16;
/// This keeps a script that offers very many words from making the decoder slow.
const MOST_WORDS_DECODED: usize = 80;
/// A longer wording is followed in place of the best one if it is at most this much less likely.
const FULLER_WITHIN: f32 = 2.0;
/// A transcript is followed for at most this many marks and repeats.
const LONGEST_SEQUEL: usize = 6;

impl<'a> Scoring<'a> {
    /// Decodes the trunks.
    pub(super) fn begin(
        decoder: &'a Decoder,
        phrases: &'a Phrases,
        sound: &'a [Vec<Head>],
    ) -> TractResult<Self> {
        let mut tree = Tree::new(decoder, &phrases.vectors, sound);
        let trunks = phrases.trunks.each_ref().map(|tokens| tree.trunk(tokens));
        tree.decode()?;
        Ok(Self {
            phrases,
            tree,
            trunks,
            decoded: Vec::new(),
        })
    }

    /// Decodes the spellings whose first tokens are likeliest.
    pub(super) fn decode_plausible(&mut self) -> TractResult<()> {
        let opening = |spelling: &'a Spelling| {
            let odds = self
                .trunks
                .map(|trunk| self.tree.next(trunk, spelling.tokens[0]));
            (mean(odds) - handicap(spelling), spelling)
        };
        let mut ranked: Vec<_> = self.phrases.spellings.iter().map(opening).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let best = ranked.first().map_or(0.0, |&(opening, _)| opening);
        let least = (best - PLAUSIBLE_WITHIN).max(LEAST_PLAUSIBLE);
        ranked.retain(|&(opening, _)| opening > least);
        ranked.truncate(MOST_DECODED);
        self.decode(ranked.into_iter().map(|(_, spelling)| spelling))
    }

    /// Decodes each answer's own word, however unlikely it is.
    pub(super) fn decode_words(&mut self) -> TractResult<()> {
        let spellings = self.phrases.spellings.iter();
        let words = spellings.filter(|spelling| !spelling.is_variant);
        self.decode(words.take(MOST_WORDS_DECODED))
    }

    fn decode(&mut self, spellings: impl Iterator<Item = &'a Spelling>) -> TractResult<()> {
        for spelling in spellings {
            let ends = self
                .trunks
                .map(|trunk| self.tree.branch(trunk, &spelling.tokens));
            self.decoded.push((spelling, ends));
        }
        self.tree.decode()
    }

    /// The evidence for the answer at place `answer`, unless none of its spellings is plausible.
    pub fn evidence(&self, answer: usize) -> Option<Evidence> {
        self.decoded_for(answer).next()?;
        let own = |trunk: usize| {
            let spellings = self.decoded_for(answer);
            log_sum_exp(spellings.map(|(spelling, ends)| self.score(spelling, trunk, ends[trunk])))
        };
        Some(Evidence {
            own: mean(std::array::from_fn(own)),
            rival: mean(self.trunks.map(|trunk| self.rival(answer, trunk))),
            prior: self.phrases.priors[answer],
        })
    }

    /// Follows the likeliest transcript of `answer` to its end, for as long as only punctuation and
    /// the same words come.
    pub fn sequel(&mut self, answer: usize) -> TractResult<Sequel> {
        let mut sequel = Sequel {
            alone: 0.0,
            is_repeated: false,
        };
        let score = |(spelling, ends): &(&Spelling, [NodeId; TRUNKS])| {
            mean(std::array::from_fn(|trunk| {
                self.score(spelling, trunk, ends[trunk])
            }))
        };
        let best = self
            .decoded_for(answer)
            .max_by(|a, b| score(a).total_cmp(&score(b)));
        let Some(best) = best else {
            return Ok(sequel);
        };
        // "Yes" is at least as likely as "Yes, please", but it is the longer that has to end.
        let is_fuller = |other: &(&Spelling, _)| {
            other.0.tokens.starts_with(&best.0.tokens)
                && score(other) > score(&best) - FULLER_WITHIN
        };
        let fullest = self
            .decoded_for(answer)
            .filter(is_fuller)
            .max_by_key(|it| it.0.tokens.len());
        let (spelling, mut ends) = fullest.unwrap_or(best);
        for _ in 0..LONGEST_SEQUEL {
            let chance = |tokens: &&[Token]| mean(ends.map(|end| self.tree.next(end, tokens[0])));
            let allowed = self.allowed_after(spelling);
            let likeliest = allowed.max_by(|a, b| chance(a).total_cmp(&chance(b)));
            let Some(tokens) = likeliest.filter(|tokens| *tokens != [self.phrases.end]) else {
                break;
            };
            sequel.is_repeated |= !self.phrases.marks.contains(&tokens[0]);
            let starts = ends.map(|end| self.tree.branch(end, &tokens[..1]));
            ends = starts.map(|start| self.tree.branch(start, &tokens[1..]));
            self.tree.decode()?;
            sequel.alone += mean(std::array::from_fn(|trunk| {
                self.tree.between(starts[trunk], ends[trunk]) + self.closing(spelling, ends[trunk])
            }));
        }
        Ok(sequel)
    }

    fn decoded_for(&self, answer: usize) -> impl Iterator<Item = (&'a Spelling, [NodeId; TRUNKS])> {
        let decoded = self.decoded.iter().copied();
        decoded.filter(move |(spelling, _)| spelling.answer == answer)
    }

    /// The score of `spelling` on the trunk with this number, where it ends at `end`.
    fn score(&self, spelling: &'a Spelling, trunk: usize, end: NodeId) -> f32 {
        let said = self.tree.between(self.trunks[trunk], end);
        said + self.closing(spelling, end) - handicap(spelling)
    }

    /// How likely it is that something which may follow `spelling` does follow `node`.
    fn closing(&self, spelling: &'a Spelling, node: NodeId) -> f32 {
        let allowed = self.allowed_after(spelling);
        log_sum_exp(allowed.map(|tokens| self.tree.next(node, tokens[0])))
    }

    /// What may follow `spelling`: the end of the transcript, a mark, or the same words again.
    fn allowed_after(&self, spelling: &'a Spelling) -> impl Iterator<Item = &'a [Token]> + use<'a> {
        let phrases = self.phrases;
        let single_tokens = std::iter::once(&phrases.end).chain(&phrases.marks);
        let repeats = spelling.repeats.iter().map(Vec::as_slice);
        single_tokens.map(std::slice::from_ref).chain(repeats)
    }

    /// How likely the likeliest text token after `trunk` is, of those that do not begin `answer`.
    fn rival(&self, answer: usize, trunk: NodeId) -> f32 {
        let is_own = |token: Token| {
            let mut spellings = self.phrases.spellings.iter();
            spellings.any(|spelling| spelling.answer == answer && spelling.tokens[0] == token)
        };
        let likely = self.tree.prediction(trunk).likely.iter();
        let rivals = likely.filter(|&&(token, _)| token < self.phrases.end && !is_own(token));
        rivals
            .map(|&(_, chance)| chance)
            .fold(LEAST_LIKELY, f32::max)
    }
}

fn handicap(spelling: &Spelling) -> f32 {
    if spelling.is_casual {
        CASUAL_HANDICAP
    } else {
        0.0
    }
}

fn mean(by_trunk: [f32; TRUNKS]) -> f32 {
    by_trunk.iter().sum::<f32>() / TRUNKS as f32
}

/// The logarithm of the sum of probabilities that are given as logarithms.
fn log_sum_exp(logarithms: impl Iterator<Item = f32>) -> f32 {
    let sum: f64 = logarithms.map(|it| f64::from(it).exp()).sum();
    sum.max(1e-40).ln() as f32
}
