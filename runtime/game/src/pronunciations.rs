//! How an author wants words said. Only the voice is given the result: captions, logs and the
//! names of recordings keep the words as they were written.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// Words and phrases, each with a spelling that sounds as it should.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<String, String>", into = "BTreeMap<String, String>")]
pub struct Pronunciations(BTreeMap<Vec<char>, String>);

impl Pronunciations {
    /// `line` as the voice is to read it. Only whole words are replaced, in any letter case, and the
    /// longest phrase wins.
    pub fn respell(&self, line: &str) -> String {
        if self.0.is_empty() {
            return line.to_owned();
        }
        let written: Vec<char> = line.nfc().collect();
        let folded: Vec<char> = written.iter().copied().map(fold).collect();
        let mut respelt = String::new();
        let mut at = 0;
        while at < written.len() {
            if let Some((phrase, spelling)) = self.longest_at(&folded, at) {
                respelt.push_str(spelling);
                at += phrase.len();
            } else {
                respelt.push(written[at]);
                at += 1;
            }
        }
        respelt
    }

    pub(crate) fn spelling_of(&self, phrase: &str) -> Option<&str> {
        self.0.get(&key(phrase)).map(String::as_str)
    }

    pub(crate) fn insert(&mut self, phrase: &str, spelling: &str) {
        self.0.insert(key(phrase), spelling.trim().into());
    }

    /// Takes in `other`, whose spellings win.
    pub(crate) fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    fn longest_at(&self, line: &[char], start: usize) -> Option<(&Vec<char>, &String)> {
        // Scripts without letter case, such as Chinese, put no spaces between words.
        let joins = |c: &char| c.is_lowercase() || c.is_uppercase() || c.is_numeric();
        let is_inside_word =
            |at: usize| line[..at].last().is_some_and(joins) && line.get(at).is_some_and(joins);
        if is_inside_word(start) {
            return None;
        }
        let is_here = |phrase: &[char]| {
            !phrase.is_empty()
                && line[start..].starts_with(phrase)
                && !is_inside_word(start + phrase.len())
        };
        let found = self.0.iter().filter(|(phrase, _)| is_here(phrase));
        found.max_by_key(|(phrase, _)| phrase.len())
    }
}

impl From<BTreeMap<String, String>> for Pronunciations {
    fn from(written: BTreeMap<String, String>) -> Self {
        let mut all = Self::default();
        for (phrase, spelling) in &written {
            all.insert(phrase, spelling);
        }
        all
    }
}

impl From<Pronunciations> for BTreeMap<String, String> {
    fn from(all: Pronunciations) -> Self {
        let rows = all.0.into_iter();
        rows.map(|(phrase, spelling)| (String::from_iter(phrase), spelling))
            .collect()
    }
}

fn key(phrase: &str) -> Vec<char> {
    phrase.trim().nfc().map(fold).collect()
}

/// A character without its letter case. It stays one character, so places in a line do not move.
fn fold(character: char) -> char {
    match character {
        '’' => '\'',
        _ => character.to_lowercase().next().unwrap_or(character),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_words_are_respelt_once_and_the_longest_phrase_wins() {
        let mut all = Pronunciations::default();
        for (phrase, spelling) in [
            ("Zoë", "zo ee"),
            ("row", "roe"),
            ("a row", "a rau"),
            ("rau", "never"),
            ("O'Neil", "oh kneel"),
            (" ", "never"),
        ] {
            all.insert(phrase, spelling);
        }
        for (line, expected) in [
            ("ZOE\u{308}'s turn, O’Neil!", "zo ee's turn, oh kneel!"),
            ("Row, throw, rowing", "roe, throw, rowing"),
            ("A row! Extra row", "a rau! Extra roe"),
        ] {
            assert_eq!(all.respell(line), expected);
        }
    }
}
