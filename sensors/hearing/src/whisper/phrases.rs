//! Every spelling of every answer as a tree of tokens, so that one pass of the decoder scores them all.
//!
//! The tree has two trunks. One is a plain transcript. The other follows a prompt that lists the answers,
//! which helps with a child's voice but also makes Whisper hear them everywhere. The score is the mean.

use std::collections::{BTreeMap, BTreeSet};

use nets::tract_onnx::prelude::*;

use super::tokens::{Token, Tokens};
use super::{TRUNKS, WIDTH, graph::TOKEN_VECTORS, weights::Weights};
use crate::{Answer, Answers, Error, broken};

pub struct Phrases {
    inputs: [Arc<Tensor>; 3],
    /// For each answer and each trunk, its spellings: each token, after the place among the scored ones
    /// of the token before it, and last the place after which it must end.
    answers: Vec<[Vec<Spelling>; TRUNKS]>,
    endings: Vec<Token>,
    /// Tokens from this one on are not text.
    first_special: Token,
    vectors: BTreeMap<Token, Vec<f32>>,
}

struct Spelling {
    steps: Vec<(usize, Token)>,
    last: usize,
    /// What is taken off its score.
    handicap: f32,
}

#[derive(Default)]
struct Tree {
    /// Each token, its parent and its depth.
    nodes: Vec<(Token, Option<usize>, usize)>,
    /// The nodes whose successors are scored.
    scored: Vec<usize>,
}

/// Three seconds hold no more. These also keep a script from making a pass take long.
const LONGEST_PHRASE: usize = 12;
const LONGEST_PROMPT: usize = 60;
const MOST_NODES: usize = 600;
/// Whisper is unsure of every word when a child speaks, but sure of its own choice when somebody says another.
/// So an answer is measured in part against its likeliest rival for the first token, down to a limit.
const RIVAL_WEIGHT: f32 = 0.5;
const WEAKEST_RIVAL: f32 = -4.0;
/// Everyday words such as "okay" are what Whisper guesses when it is unsure, so a variant must be clearer.
const VARIANT_HANDICAP: f32 = 1.5;

impl Phrases {
    pub fn new(answers: &Answers, tokens: &Tokens, weights: &Weights) -> Result<Self, Error> {
        let code = answers.language.split('-').next().unwrap_or_default();
        let special = |name| {
            tokens
                .special(name)
                .ok_or_else(|| Error::Language(answers.language.clone()))
        };
        let start = [
            special("startoftranscript")?,
            special(code)?,
            special("transcribe")?,
            special("notimestamps")?,
        ];
        let all: Vec<&Answer> = answers.all().collect();
        let listed = answers
            .wanted
            .iter()
            .chain(&answers.others)
            .map(|answer| answer.word.to_lowercase())
            .collect::<Vec<_>>()
            .join(", ");
        let mut prompt = [
            vec![special("startofprev")?],
            tokens.spell(&format!(" {}.", capitalised(&listed))),
        ]
        .concat();
        prompt.truncate(LONGEST_PROMPT);

        let mut tree = Tree::default();
        let mut trunk = |tokens: &[Token]| {
            tokens
                .iter()
                .fold(None, |parent, &token| Some(tree.child(parent, token)))
        };
        let trunks = [trunk(&start), trunk(&[&prompt[..], &start].concat())];
        tree.scored.extend(trunks.into_iter().flatten());
        let mut spelled: Vec<[Vec<Spelling>; TRUNKS]> =
            all.iter().map(|_| Default::default()).collect();
        // Every answer gets its own word before any gets a variant.
        for turn in 0..=all
            .iter()
            .map(|answer| answer.variants.len())
            .max()
            .unwrap_or(0)
        {
            for (answer, spelled) in all.iter().zip(&mut spelled) {
                let Some(text) = [&answer.word].into_iter().chain(&answer.variants).nth(turn)
                else {
                    continue;
                };
                let text = text
                    .trim_matches(|letter: char| !letter.is_alphanumeric())
                    .to_lowercase();
                let handicap = if turn == 0 || text.parse::<u32>().is_ok() {
                    0.0
                } else {
                    VARIANT_HANDICAP
                };
                // "Yes" scores well on "Yes, or no?", so a prompt that is nearly as likely is preferred.
                let handicap = if answers.prompts.contains(answer) {
                    -VARIANT_HANDICAP
                } else {
                    handicap
                };
                for text in BTreeSet::from([capitalised(&text), text]) {
                    let phrase = tokens.spell(&format!(" {text}"));
                    if phrase.len() <= LONGEST_PHRASE && tree.nodes.len() < MOST_NODES {
                        spelled.iter_mut().zip(trunks).for_each(|(all, trunk)| {
                            all.push(tree.branch(trunk, &phrase, handicap))
                        });
                    }
                }
            }
        }
        let marks = [".", "!", "?", ",", "...", "。"]
            .into_iter()
            .filter_map(|mark| tokens.spell(mark).first().copied());
        let first_special = special("endoftext")?;
        let endings: Vec<Token> = marks.chain([first_special]).collect();
        let used = tree
            .nodes
            .iter()
            .map(|&(token, ..)| token)
            .chain(endings.iter().copied());
        let vectors = used
            .map(|token| Ok((token, weights.row(TOKEN_VECTORS, token)?)))
            .collect::<TractResult<_>>()
            .map_err(broken)?;
        Ok(Self {
            inputs: tree.inputs(&vectors, weights).map_err(broken)?,
            answers: spelled,
            endings,
            first_special,
            vectors,
        })
    }

    pub fn inputs(&self) -> impl Iterator<Item = TValue> {
        self.inputs.iter().cloned().map(IntoTValue::into_tvalue)
    }

    /// Each answer's score, from the network's three outputs.
    pub fn scores(&self, states: &[f32], totals: &[f32], firsts: &[f32]) -> Vec<f32> {
        let chance = |after: usize, token: &Token| {
            states[after * WIDTH..]
                .iter()
                .zip(&self.vectors[token])
                .map(|(a, b)| a * b)
                .sum::<f32>()
                - totals[after]
        };
        let of_spelling = |Spelling {
                               steps,
                               last,
                               handicap,
                           }: &Spelling| {
            let said: f32 = steps
                .iter()
                .map(|(after, token)| chance(*after, token))
                .sum();
            said - handicap + either(self.endings.iter().map(|ending| chance(*last, ending)))
        };
        let of_trunk = |spellings: &[Spelling], logits: &[f32], total: f32| {
            let is_own = |token: Token| {
                spellings
                    .iter()
                    .any(|it| it.steps.first().is_some_and(|step| step.1 == token))
            };
            let others = logits.iter().enumerate().take(self.first_special);
            let rival = others.fold(total + WEAKEST_RIVAL, |best, (token, &logit)| {
                if logit > best && !is_own(token) {
                    logit
                } else {
                    best
                }
            });
            either(spellings.iter().map(of_spelling)) - RIVAL_WEIGHT * (rival - total)
        };
        let of_answer = |trunks: &[Vec<Spelling>; TRUNKS]| {
            let each = trunks
                .iter()
                .zip(firsts.chunks(firsts.len() / TRUNKS))
                .zip(totals);
            each.map(|((spellings, logits), &total)| of_trunk(spellings, logits, total))
                .sum::<f32>()
                / TRUNKS as f32
        };
        self.answers.iter().map(of_answer).collect()
    }
}

impl Tree {
    fn child(&mut self, parent: Option<usize>, token: Token) -> usize {
        let node = (
            token,
            parent,
            parent.map_or(0, |parent| self.nodes[parent].2 + 1),
        );
        place_in(&mut self.nodes, node)
    }

    fn branch(&mut self, trunk: Option<usize>, phrase: &[Token], handicap: f32) -> Spelling {
        let (mut node, mut steps) = (trunk.unwrap_or(0), Vec::new());
        for &token in phrase {
            steps.push((place_in(&mut self.scored, node), token));
            node = self.child(Some(node), token);
        }
        Spelling {
            steps,
            last: place_in(&mut self.scored, node),
            handicap,
        }
    }

    fn inputs(
        &self,
        vectors: &BTreeMap<Token, Vec<f32>>,
        weights: &Weights,
    ) -> TractResult<[Arc<Tensor>; 3]> {
        let count = self.nodes.len();
        let (mut text, mut mask) = (Vec::new(), vec![-1e9f32; count * count]);
        for (at, (token, _, depth)) in self.nodes.iter().enumerate() {
            let place = weights.row("decoder.embed_positions.weight", *depth)?;
            text.extend(
                vectors[token]
                    .iter()
                    .zip(place)
                    .map(|(token, place)| token + place),
            );
            std::iter::successors(Some(at), |&node| self.nodes[node].1)
                .for_each(|seen| mask[at * count + seen] = 0.0);
        }
        let picks: Vec<f32> = self
            .scored
            .iter()
            .flat_map(|&node| (0..count).map(move |at| f32::from(at == node)))
            .collect();
        let tensor =
            |shape: &[usize], values: &[f32]| Tensor::from_shape(shape, values).map(Arc::new);
        Ok([
            tensor(&[count, WIDTH], &text)?,
            tensor(&[1, count, count], &mask)?,
            tensor(&[self.scored.len(), count], &picks)?,
        ])
    }
}

/// Where `item` is in `all`, at the end if it is new.
fn place_in<T: PartialEq>(all: &mut Vec<T>, item: T) -> usize {
    all.iter()
        .position(|known| *known == item)
        .unwrap_or_else(|| {
            all.push(item);
            all.len() - 1
        })
}

/// The logarithm of the sum of chances that are given as logarithms.
fn either(chances: impl Iterator<Item = f32>) -> f32 {
    chances
        .map(|chance| f64::from(chance).exp())
        .sum::<f64>()
        .max(1e-40)
        .ln() as f32
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}
