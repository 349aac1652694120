//! Many transcripts of one sound as a tree of tokens, so that one pass of the decoder extends them
//! all.

use std::collections::{BTreeMap, BTreeSet};

use nets::tract_onnx::prelude::TractResult;

use super::decoder::{Decoder, Prediction};
use super::layers::{HIDDEN, Head, Memory};
use super::tokenizer::Token;

/// The vector of each token that may be put in a tree.
pub type Vectors = BTreeMap<Token, Vec<f32>>;
/// A node's place in its tree.
pub type NodeId = usize;

pub struct Tree<'a> {
    decoder: &'a Decoder,
    vectors: &'a Vectors,
    sound: &'a [Vec<Head>],
    nodes: Vec<Node>,
    /// Each layer's memory of the nodes that have been decoded.
    text: Vec<Memory>,
    /// How many of the nodes have been decoded.
    decoded: usize,
    /// The new nodes whose successors are to be predicted.
    wanted: BTreeSet<NodeId>,
    predictions: BTreeMap<NodeId, Prediction>,
}

#[derive(PartialEq)]
struct Node {
    token: Token,
    parent: Option<NodeId>,
}

/// The most nodes whose logits are in memory at once.
const PREDICTED_AT_ONCE: usize = 24;

impl<'a> Tree<'a> {
    pub fn new(decoder: &'a Decoder, vectors: &'a Vectors, sound: &'a [Vec<Head>]) -> Self {
        Self {
            decoder,
            vectors,
            sound,
            nodes: Vec::new(),
            text: vec![Memory::default(); sound.len()],
            decoded: 0,
            wanted: BTreeSet::new(),
            predictions: BTreeMap::new(),
        }
    }

    /// Adds a path from the root and returns its last node, the only one that gets a prediction.
    /// `tokens` must not be empty.
    pub fn trunk(&mut self, tokens: &[Token]) -> NodeId {
        let mut node = self.child(None, tokens[0]);
        for &token in &tokens[1..] {
            node = self.child(Some(node), token);
        }
        self.wanted.insert(node);
        node
    }

    /// Adds a path after `node` and returns its last node. Each of its nodes gets a prediction.
    pub fn branch(&mut self, mut node: NodeId, tokens: &[Token]) -> NodeId {
        for &token in tokens {
            node = self.child(Some(node), token);
            if node >= self.decoded {
                self.wanted.insert(node);
            }
        }
        node
    }

    /// Decodes the nodes that have been added since the last call.
    pub fn decode(&mut self) -> TractResult<()> {
        let first = std::mem::replace(&mut self.decoded, self.nodes.len());
        if first == self.nodes.len() {
            return Ok(());
        }
        let mut rows = Vec::new();
        let mut mask = Vec::new();
        for node in first..self.nodes.len() {
            let path = self.path_to(node);
            let vector = &self.vectors[&self.nodes[node].token];
            rows.extend(self.decoder.placed(vector, path.len() - 1));
            let mut own_mask = vec![HIDDEN; self.nodes.len()];
            for seen in path {
                own_mask[seen] = 0.0;
            }
            mask.extend(own_mask);
        }
        self.decoder
            .read(&mut rows, &mask, &mut self.text, self.sound)?;

        let width = rows.len() / (self.nodes.len() - first);
        let wanted = Vec::from_iter(std::mem::take(&mut self.wanted));
        for nodes in wanted.chunks(PREDICTED_AT_ONCE) {
            let row_of = |node: &NodeId| &rows[(node - first) * width..][..width];
            let picked: Vec<&[f32]> = nodes.iter().map(row_of).collect();
            let predictions = self.decoder.predict(&picked.concat());
            self.predictions
                .extend(nodes.iter().copied().zip(predictions));
        }
        Ok(())
    }

    pub fn prediction(&self, node: NodeId) -> &Prediction {
        &self.predictions[&node]
    }

    /// The logarithm of the probability that `token` follows `node`.
    pub fn next(&self, node: NodeId, token: Token) -> f32 {
        self.prediction(node).log_probability(&self.vectors[&token])
    }

    /// The logarithm of the probability that the path from `start` leads to `end`.
    pub fn between(&self, start: NodeId, end: NodeId) -> f32 {
        let path = self.path_to(end);
        let steps = path.windows(2).take_while(|step| step[0] != start);
        steps
            .map(|step| self.next(step[1], self.nodes[step[0]].token))
            .sum()
    }

    /// `node`, and then its ancestors.
    fn path_to(&self, node: NodeId) -> Vec<NodeId> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent).collect()
    }

    /// The node for `token` under `parent`, which is added if it is new.
    fn child(&mut self, parent: Option<NodeId>, token: Token) -> NodeId {
        let node = Node { token, parent };
        if let Some(known) = self.nodes.iter().position(|known| *known == node) {
            return known;
        }
        self.nodes.push(node);
        self.nodes.len() - 1
    }
}
