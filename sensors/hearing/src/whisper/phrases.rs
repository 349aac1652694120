//! Every way to write each answer, in tokens.

use std::collections::BTreeSet;

use super::decoder::TOKEN_VECTORS;
use super::tokenizer::{Token, Tokenizer};
use super::tree::Vectors;
use super::weights::Weights;
use crate::{Answer, Answers, Error, model_error};

/// A set of answers, spelled in tokens and ready to be scored.
pub struct Phrases {
    /// The two ways in which a transcript begins. One is plain. The other follows a text that lists
    /// the answers, which helps with a child's voice but also makes Whisper hear them everywhere.
    pub(super) trunks: [Vec<Token>; TRUNKS],
    pub(super) spellings: Vec<Spelling>,
    /// For each answer, how likely Whisper finds it in a sound that has no words.
    pub(super) priors: Vec<f32>,
    /// The punctuation that may follow a phrase.
    pub(super) marks: Vec<Token>,
    /// The token that ends a transcript. Tokens from this one on are not text.
    pub(super) end: Token,
    pub(super) vectors: Vectors,
}

/// One way to write an answer.
pub(super) struct Spelling {
    /// The answer's place in [`Answers::all`].
    pub answer: usize,
    pub tokens: Vec<Token>,
    /// The same words with a capital and without, as they may be written when they are repeated.
    pub repeats: Vec<Vec<Token>>,
    pub is_variant: bool,
    /// Whether it is one everyday word in place of the answer, such as "okay". No way to say
    /// "stop" counts as that.
    pub is_casual: bool,
}

pub(super) const TRUNKS: usize = 2;
/// The most tokens in a phrase, since an utterance holds no more. This and the next two limits also
/// keep a script from making the decoder slow.
const LONGEST_PHRASE: usize = 12;
const LONGEST_PROMPT: usize = 60;
const MOST_VARIANTS: usize = 24;
/// French sets some of these off with a space.
const MARKS: [&str; 8] = [".", "!", "?", ",", "...", " !", " ?", "。"];

impl Phrases {
    pub(super) fn new(
        answers: &Answers,
        tokenizer: &Tokenizer,
        weights: &Weights,
    ) -> Result<Self, Error> {
        let code = answers.language.split('-').next().unwrap_or_default();
        let special = |name| {
            tokenizer
                .special(name)
                .ok_or_else(|| Error::Language(answers.language.clone()))
        };
        let start = vec![
            special("startoftranscript")?,
            special(code)?,
            special("transcribe")?,
            special("notimestamps")?,
        ];
        let mut prompted = vec![special("startofprev")?];
        prompted.extend(tokenizer.spell(&prompt_text(answers)));
        prompted.truncate(LONGEST_PROMPT);
        prompted.extend(&start);

        let numbered = answers.all().enumerate();
        let first_token = |mark: &&str| tokenizer.spell(mark).first().copied();
        let mut phrases = Self {
            trunks: [start, prompted],
            spellings: numbered
                .flat_map(|(at, answer)| spell(at, answer, answers, tokenizer))
                .collect(),
            priors: vec![0.0; answers.all().count()],
            marks: MARKS.iter().filter_map(first_token).collect(),
            end: special("endoftext")?,
            vectors: Vectors::new(),
        };
        for token in phrases.tokens() {
            let vector = weights.row(TOKEN_VECTORS, token).map_err(model_error)?;
            phrases.vectors.insert(token, vector);
        }
        Ok(phrases)
    }

    fn tokens(&self) -> BTreeSet<Token> {
        let mut tokens = BTreeSet::from([self.end]);
        tokens.extend(self.trunks.iter().flatten());
        tokens.extend(&self.marks);
        for spelling in &self.spellings {
            tokens.extend(&spelling.tokens);
            tokens.extend(spelling.repeats.iter().flatten());
        }
        tokens
    }
}

/// The text that lists the answers, such as " Yes. No. Stop."
fn prompt_text(answers: &Answers) -> String {
    let listed = answers.wanted.iter().chain(&answers.others);
    let sentence = |answer: &Answer| format!(" {}.", capitalised(&plain(&answer.word)));
    listed.map(sentence).collect()
}

/// The spellings of `answer`, whose place is `at`.
fn spell(at: usize, answer: &Answer, answers: &Answers, tokenizer: &Tokenizer) -> Vec<Spelling> {
    let variants = answer.variants.iter().take(MOST_VARIANTS);
    let mut spellings = Vec::new();
    for wording in std::iter::once(&answer.word).chain(variants) {
        let text = plain(wording);
        // Whisper writes numbers in digits as readily as in words.
        let is_variant = *wording != answer.word && text.parse::<u32>().is_err();
        // It also writes "yes, please" as readily as "yes please".
        let with_comma = text.replacen(' ', ", ", 1);
        let may_have_comma =
            (is_variant || answers.prompts.contains(answer)) && !text.contains(',');
        for text in BTreeSet::from([&text, if may_have_comma { &with_comma } else { &text }]) {
            let cases = BTreeSet::from([capitalised(text), text.clone()]);
            let cases: Vec<_> = cases
                .iter()
                .map(|it| tokenizer.spell(&format!(" {it}")))
                .collect();
            if cases.iter().any(|tokens| tokens.len() > LONGEST_PHRASE) {
                continue;
            }
            spellings.extend(cases.iter().map(|tokens| Spelling {
                answer: at,
                tokens: tokens.clone(),
                repeats: cases.clone(),
                is_variant,
                is_casual: is_variant && !text.contains(' ') && !answers.is_stop(&answer.word),
            }));
        }
    }
    spellings
}

/// `text` in small letters, with no punctuation round it.
fn plain(text: &str) -> String {
    let trimmed = text.trim_matches(|letter: char| !letter.is_alphanumeric());
    trimmed.to_lowercase()
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let Some(first) = letters.next() else {
        return String::new();
    };
    first.to_uppercase().chain(letters).collect()
}
