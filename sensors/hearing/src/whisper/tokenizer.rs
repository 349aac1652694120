//! Spelling text in Whisper's tokens.

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;

pub type Token = usize;

/// The parts of `tokenizer.json` that are needed. A token's number is also its rank among the
/// merges.
#[derive(Deserialize)]
pub struct Tokenizer {
    model: Vocabulary,
    added_tokens: Vec<Special>,
}

#[derive(Deserialize)]
struct Vocabulary {
    vocab: HashMap<String, Token>,
}

#[derive(Deserialize)]
struct Special {
    id: Token,
    content: String,
}

impl Tokenizer {
    pub fn read(path: &Path) -> std::io::Result<Self> {
        Ok(serde_json::from_slice(&std::fs::read(path)?)?)
    }

    /// The token written `<|name|>`.
    pub fn special(&self, name: &str) -> Option<Token> {
        let written = format!("<|{name}|>");
        self.added_tokens
            .iter()
            .find(|token| token.content == written)
            .map(|token| token.id)
    }

    /// Spells `text` in tokens. Runs of letters, of digits and of marks are spelled apart, each
    /// with the space or apostrophe before it.
    pub fn spell(&self, text: &str) -> Vec<Token> {
        let letters: Vec<char> = text.chars().collect();
        let kind = |letter: char| (letter.is_alphabetic(), letter.is_numeric());
        let joins = |&before: &char, &next: &char| {
            next != ' ' && (matches!(before, ' ' | '\'') || kind(before) == kind(next))
        };
        letters
            .chunk_by(joins)
            .flat_map(|run| self.merge(&String::from_iter(run)))
            .collect()
    }

    /// Byte-pair encoding: joins the neighbouring parts whose token has the lowest number, until no
    /// pair makes a token.
    fn merge(&self, run: &str) -> Vec<Token> {
        let known = &self.model.vocab;
        let mut parts: Vec<String> = run.bytes().map(printable).map(String::from).collect();
        loop {
            let pairs = (1..parts.len()).filter_map(|at| {
                let token = known.get(&parts[at - 1..=at].concat())?;
                Some((token, at))
            });
            let Some((_, at)) = pairs.min() else {
                break;
            };
            let second = parts.remove(at);
            parts[at - 1] += &second;
        }
        parts
            .iter()
            .filter_map(|part| known.get(part).copied())
            .collect()
    }
}

/// The character with which the file writes `byte`. A visible byte stands for itself, and the
/// others are numbered in order from U+0100.
fn printable(byte: u8) -> char {
    let is_visible = |byte: &u8| matches!(byte, b'!'..=b'~' | 0xA1..=0xAC | 0xAE..=0xFF);
    if is_visible(&byte) {
        return byte.into();
    }
    let stand_in = 0x100 + (0..byte).filter(|earlier| !is_visible(earlier)).count() as u32;
    char::from_u32(stand_in).unwrap_or(byte.into())
}

#[cfg(test)]
mod tests {
    use nets::{Model, Store};

    use super::*;

    /// The numbers are those of the model's own tokenizer.
    #[test]
    fn words_marks_and_other_alphabets_are_spelled_as_whisper_spells_them() {
        let tokenizer = Tokenizer::read(
            &Store::new(Store::default_dir())
                .path(Model::WhisperTokens)
                .unwrap(),
        )
        .unwrap();
        assert_eq!(
            tokenizer.spell(" Yes, let's 12 aeroplanes."),
            [1079, 11, 718, 311, 2272, 11207, 49768, 279, 13]
        );
        assert_eq!(tokenizer.spell(" Sí, ναι"), [12375, 11, 8066, 5074]);
        assert_eq!(
            (tokenizer.special("es"), tokenizer.special("xx")),
            (Some(50262), None)
        );
    }
}
