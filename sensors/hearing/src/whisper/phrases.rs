//! Every spelling of every answer as a tree of tokens, so that one pass of the decoder scores them
//! all.
//!
//! The tree has two trunks. One is a plain transcript. The other follows a prompt that lists the
//! answers, which helps with a child's voice but also makes Whisper hear the answers everywhere. An
//! answer's score is the mean over both trunks.

use std::collections::{BTreeMap, BTreeSet};

use nets::tract_onnx::prelude::*;

use super::tokenizer::{Token, Tokenizer};
use super::{TRUNKS, WIDTH, graph::TOKEN_VECTORS, weights::Weights};
use crate::{Answer, Answers, Error, model_error};

/// A set of answers, spelled in tokens and ready to be scored.
pub struct Phrases {
    /// The decoder's inputs: the tokens' vectors, the mask, and the picks.
    inputs: [Arc<Tensor>; 3],
    /// For each answer, its spellings on each trunk.
    answers: Vec<[Vec<Spelling>; TRUNKS]>,
    /// The tokens that may follow a whole phrase.
    endings: Vec<Token>,
    /// Tokens from this one on are not text.
    first_special: Token,
    vectors: BTreeMap<Token, Vec<f32>>,
}

/// One way to write an answer, as a path through the tree.
struct Spelling {
    /// Each token, paired with the place in [`Tree::scored`] of the node before it.
    steps: Vec<(usize, Token)>,
    /// The place in [`Tree::scored`] of the last token, which an ending must follow.
    last: usize,
    /// What is taken off the spelling's score.
    handicap: f32,
}

#[derive(Default)]
struct Tree {
    nodes: Vec<Node>,
    /// The nodes whose successors are scored.
    scored: Vec<usize>,
}

#[derive(PartialEq)]
struct Node {
    token: Token,
    parent: Option<usize>,
    depth: usize,
}

/// The most tokens in a phrase, since three seconds hold no more. This and the next two limits also
/// keep a script from making the decoder slow.
const LONGEST_PHRASE: usize = 12;
const LONGEST_PROMPT: usize = 60;
const MOST_NODES: usize = 600;
/// Whisper is unsure of every word when a child speaks, but sure of its own choice when somebody
/// says another. So an answer is measured in part against its likeliest rival for the first token,
/// down to a limit.
const RIVAL_WEIGHT: f32 = 0.5;
const WEAKEST_RIVAL: f32 = -4.0;
/// Everyday words such as "okay" are what Whisper guesses when it is unsure, so a variant must be
/// clearer.
const VARIANT_HANDICAP: f32 = 1.5;

impl Phrases {
    pub fn new(answers: &Answers, tokenizer: &Tokenizer, weights: &Weights) -> Result<Self, Error> {
        let code = answers.language.split('-').next().unwrap_or_default();
        let special = |name| {
            tokenizer
                .special(name)
                .ok_or_else(|| Error::Language(answers.language.clone()))
        };
        let start = [
            special("startoftranscript")?,
            special(code)?,
            special("transcribe")?,
            special("notimestamps")?,
        ];
        let mut prompt = vec![special("startofprev")?];
        prompt.extend(tokenizer.spell(&prompt_text(answers)));
        prompt.truncate(LONGEST_PROMPT);
        prompt.extend(start);

        let mut tree = Tree::default();
        let trunks = [tree.trunk(&start), tree.trunk(&prompt)];
        let spelled = spell_answers(answers, tokenizer, &mut tree, trunks);
        let marks = [".", "!", "?", ",", "...", "。"]
            .into_iter()
            .filter_map(|mark| tokenizer.spell(mark).first().copied());
        let first_special = special("endoftext")?;
        let endings: Vec<Token> = marks.chain([first_special]).collect();
        let used = tree
            .nodes
            .iter()
            .map(|node| node.token)
            .chain(endings.iter().copied());
        let mut vectors = BTreeMap::new();
        for token in used {
            let vector = weights.row(TOKEN_VECTORS, token).map_err(model_error)?;
            vectors.insert(token, vector);
        }
        Ok(Self {
            inputs: tree.inputs(&vectors, weights).map_err(model_error)?,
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
        let log_probability = |after: usize, token: &Token| {
            let state = states[after * WIDTH..].iter();
            let logit: f32 = state.zip(&self.vectors[token]).map(|(a, b)| a * b).sum();
            logit - totals[after]
        };
        let score_spelling = |spelling: &Spelling| {
            let steps = spelling.steps.iter();
            let said: f32 = steps
                .map(|(after, token)| log_probability(*after, token))
                .sum();
            let endings = self.endings.iter();
            let ended = log_sum_exp(endings.map(|ending| log_probability(spelling.last, ending)));
            said - spelling.handicap + ended
        };
        let score_answer = |trunks: &[Vec<Spelling>; TRUNKS]| {
            let first_logits = firsts.chunks(firsts.len() / TRUNKS);
            let each_trunk = trunks.iter().zip(first_logits).zip(totals);
            let scores = each_trunk.map(|((spellings, logits), &total)| {
                let own = log_sum_exp(spellings.iter().map(score_spelling));
                let rival = self.rival_logit(spellings, logits, total);
                own - RIVAL_WEIGHT * (rival - total)
            });
            scores.sum::<f32>() / TRUNKS as f32
        };
        self.answers.iter().map(score_answer).collect()
    }

    /// The highest logit of a text token that starts none of `spellings`. `total` is the
    /// log-sum-exp of `logits`.
    fn rival_logit(&self, spellings: &[Spelling], logits: &[f32], total: f32) -> f32 {
        let is_own = |token: Token| {
            let mut first_steps = spellings
                .iter()
                .filter_map(|spelling| spelling.steps.first());
            first_steps.any(|&(_, first)| first == token)
        };
        let mut best = total + WEAKEST_RIVAL;
        for (token, &logit) in logits.iter().enumerate().take(self.first_special) {
            if logit > best && !is_own(token) {
                best = logit;
            }
        }
        best
    }
}

/// The prompt that lists the answers, such as " Yes, no, stop."
fn prompt_text(answers: &Answers) -> String {
    let listed = answers.wanted.iter().chain(&answers.others);
    let words: Vec<String> = listed.map(|answer| answer.word.to_lowercase()).collect();
    format!(" {}.", capitalised(&words.join(", ")))
}

/// Adds the spellings of every answer to both trunks, as far as the tree has room, and returns them
/// by answer and trunk.
fn spell_answers(
    answers: &Answers,
    tokenizer: &Tokenizer,
    tree: &mut Tree,
    trunks: [usize; TRUNKS],
) -> Vec<[Vec<Spelling>; TRUNKS]> {
    let all: Vec<&Answer> = answers.all().collect();
    let mut spelled: Vec<[Vec<Spelling>; TRUNKS]> =
        all.iter().map(|_| Default::default()).collect();
    let most_variants = all.iter().map(|answer| answer.variants.len()).max();
    // The tree may fill up, so every answer gets its own word before any gets a variant.
    for turn in 0..=most_variants.unwrap_or(0) {
        for (answer, by_trunk) in all.iter().zip(&mut spelled) {
            let text = match turn {
                0 => Some(&answer.word),
                _ => answer.variants.get(turn - 1),
            };
            let Some(text) = text else {
                continue;
            };
            let text = text
                .trim_matches(|letter: char| !letter.is_alphanumeric())
                .to_lowercase();
            let handicap = if answers.prompts.contains(answer) {
                // "Yes" scores well on "Yes, or no?", so an adult's prompt that is nearly as likely
                // is preferred.
                -VARIANT_HANDICAP
            } else if turn == 0 || text.parse::<u32>().is_ok() {
                0.0
            } else {
                VARIANT_HANDICAP
            };
            for text in BTreeSet::from([capitalised(&text), text]) {
                let phrase = tokenizer.spell(&format!(" {text}"));
                if phrase.len() > LONGEST_PHRASE || tree.nodes.len() >= MOST_NODES {
                    continue;
                }
                for (spellings, trunk) in by_trunk.iter_mut().zip(trunks) {
                    spellings.push(tree.branch(trunk, &phrase, handicap));
                }
            }
        }
    }
    spelled
}

impl Tree {
    /// Adds a path from the root, and returns its last node, whose successors are scored. `tokens`
    /// must not be empty.
    fn trunk(&mut self, tokens: &[Token]) -> usize {
        let mut node = self.child(None, tokens[0]);
        for &token in &tokens[1..] {
            node = self.child(Some(node), token);
        }
        self.scored.push(node);
        node
    }

    /// The node for `token` under `parent`, which is added if it is new.
    fn child(&mut self, parent: Option<usize>, token: Token) -> usize {
        let depth = parent.map_or(0, |parent| self.nodes[parent].depth + 1);
        let node = Node {
            token,
            parent,
            depth,
        };
        place_in(&mut self.nodes, node)
    }

    /// Adds a path for `phrase` after the node `trunk`.
    fn branch(&mut self, trunk: usize, phrase: &[Token], handicap: f32) -> Spelling {
        let mut node = trunk;
        let mut steps = Vec::new();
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
        let mut text = Vec::new();
        let mut mask = vec![-1e9f32; count * count];
        for (at, node) in self.nodes.iter().enumerate() {
            let position = weights.row("decoder.embed_positions.weight", node.depth)?;
            let vector = vectors[&node.token].iter();
            text.extend(vector.zip(position).map(|(a, b)| a + b));
            // A token attends only to itself and its ancestors, so branches do not see each other.
            for seen in std::iter::successors(Some(at), |&seen| self.nodes[seen].parent) {
                mask[at * count + seen] = 0.0;
            }
        }
        let mut picks = vec![0.0; self.scored.len() * count];
        for (row, &node) in self.scored.iter().enumerate() {
            picks[row * count + node] = 1.0;
        }
        let tensor =
            |shape: &[usize], values: &[f32]| Tensor::from_shape(shape, values).map(Arc::new);
        Ok([
            tensor(&[count, WIDTH], &text)?,
            tensor(&[1, count, count], &mask)?,
            tensor(&[self.scored.len(), count], &picks)?,
        ])
    }
}

/// The index of `item` in `all`. A new item is first added at the end.
fn place_in<T: PartialEq>(all: &mut Vec<T>, item: T) -> usize {
    if let Some(place) = all.iter().position(|known| *known == item) {
        return place;
    }
    all.push(item);
    all.len() - 1
}

/// The logarithm of the sum of probabilities that are given as logarithms.
fn log_sum_exp(logarithms: impl Iterator<Item = f32>) -> f32 {
    let sum: f64 = logarithms.map(|it| f64::from(it).exp()).sum();
    sum.max(1e-40).ln() as f32
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let Some(first) = letters.next() else {
        return String::new();
    };
    first.to_uppercase().chain(letters).collect()
}
