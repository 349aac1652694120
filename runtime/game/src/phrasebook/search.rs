//! Finds the rows that a line is made of.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Phrasebook;
use super::pattern::{Filling, Pattern, Place};

/// The search for one line's translation.
pub(super) struct Search<'a> {
    book: &'a Phrasebook,
    /// Names that stay as they are, even if they are also words.
    pub names: Vec<String>,
    /// The full translation of each part that has been tried, or `None` if it has none.
    tried: BTreeMap<String, Option<String>>,
    /// How many more parts may be tried.
    tries_left: usize,
}

/// Which texts may fill a place.
#[derive(Clone, Copy, PartialEq)]
enum Accept {
    /// One that has a translation, and does not run on from one sentence to the next.
    WithinSentence,
    Translated,
    Any,
}

/// A line can be split in very many ways. This many keep a step short and the stack shallow.
const MOST_TRIES: usize = 400;
/// Each try reads its part through, so a line that is longer than this is not split at all.
const MOST_BYTES_SPLIT: usize = 2_000;

impl<'a> Search<'a> {
    pub fn new(book: &'a Phrasebook) -> Self {
        Self {
            book,
            names: Vec::new(),
            tried: BTreeMap::new(),
            tries_left: MOST_TRIES,
        }
    }

    /// The translation of all of `line`. A number is its own translation.
    pub fn fully(&mut self, line: &str) -> Option<String> {
        if self.names.iter().any(|name| name == line) {
            return Some(line.into());
        }
        if let Some(translation) = self.book.row(line) {
            return Some(translation.into());
        }
        if !line.contains(char::is_alphabetic) {
            return Some(line.into());
        }
        if line.len() > MOST_BYTES_SPLIT {
            return None;
        }
        if let Some(known) = self.tried.get(line) {
            return known.clone();
        }
        self.tries_left = self.tries_left.checked_sub(1)?;
        // A row that is nothing but a place leads back to the same line, and ends here.
        self.tried.insert(line.into(), None);
        let mut translation = self.by_pattern(line, Accept::WithinSentence);
        if translation.is_none() && has_several_sentences(line) {
            translation = self
                .by_sentences(line)
                .or_else(|| self.by_pattern(line, Accept::Translated));
        }
        self.tried.insert(line.into(), translation.clone());
        translation
    }

    /// The translation of as much of `line` as has one. `None` if none of it has.
    pub fn partly(&mut self, line: &str) -> Option<String> {
        if let Some(translation) = self.fully(line) {
            return Some(translation).filter(|translation| translation != line);
        }
        self.tries_left = MOST_TRIES;
        if let Some(translation) = self.by_pattern(line, Accept::Any) {
            return Some(translation);
        }
        if !has_several_sentences(line) {
            return None;
        }
        let translate = |sentence: &str| self.partly(sentence).unwrap_or_else(|| sentence.into());
        let sentences: Vec<String> = sentences(line).into_iter().map(translate).collect();
        Some(sentences.join(" ")).filter(|translation| translation != line)
    }

    fn by_pattern(&mut self, line: &str, accept: Accept) -> Option<String> {
        let book = self.book;
        let mut patterns: Vec<&Pattern> = book
            .patterns
            .values()
            .filter(|pattern| pattern.may_match(line))
            .filter(|pattern| accept != Accept::Any || pattern.has_words())
            .collect();
        patterns.sort_by_key(|pattern| Reverse(pattern.own_length()));
        patterns.into_iter().find_map(|pattern| {
            let fillings =
                self.fillings(&pattern.places, &line[pattern.opening.len()..], accept)?;
            Some(pattern.fill(&fillings))
        })
    }

    /// What fills each of `places`, if `text` can be shared out among them.
    fn fillings(&mut self, places: &[Place], text: &str, accept: Accept) -> Option<Vec<Filling>> {
        let (place, later) = places.split_first()?;
        if later.is_empty() {
            let part = text.strip_suffix(&place.following)?;
            return Some(vec![self.filling(place, part, accept)?]);
        }
        for (end, following) in text.match_indices(&place.following) {
            self.tries_left = self.tries_left.checked_sub(1)?;
            if let Some(first) = self.filling(place, &text[..end], accept)
                && let Some(mut rest) = self.fillings(later, &text[end + following.len()..], accept)
            {
                rest.insert(0, first);
                return Some(rest);
            }
        }
        None
    }

    fn filling(&mut self, place: &Place, part: &str, accept: Accept) -> Option<Filling> {
        let as_it_is = || Filling {
            text: part.into(),
            is_translated: false,
        };
        if place.is_for_a_name() {
            return Some(as_it_is());
        }
        if accept == Accept::WithinSentence && has_several_sentences(part) {
            return None;
        }
        match self.fully(part) {
            Some(text) => Some(Filling {
                text,
                is_translated: true,
            }),
            None if accept == Accept::Any => Some(as_it_is()),
            None => None,
        }
    }

    /// Splits `line` between two sentences, where both halves can be translated.
    fn by_sentences(&mut self, line: &str) -> Option<String> {
        sentence_breaks(line).find_map(|at| {
            let first = self.fully(&line[..at])?;
            let second = self.fully(&line[at + 1..])?;
            Some(format!("{first} {second}"))
        })
    }
}

/// The sentences of `line`, each with its closing mark.
pub(crate) fn sentences(line: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for end in sentence_breaks(line).chain([line.len()]) {
        sentences.push(line[start..end].trim());
        start = end;
    }
    sentences
}

fn has_several_sentences(line: &str) -> bool {
    sentence_breaks(line).next().is_some()
}

/// The index of each space that follows a sentence.
fn sentence_breaks(line: &str) -> impl Iterator<Item = usize> {
    let spaces = line.match_indices(' ').map(|(at, _)| at);
    spaces.filter(|at| line[..*at].ends_with(['.', '!', '?']))
}
