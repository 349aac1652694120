//! What Playwall says and understands by itself, in each language.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Pronunciations;
use crate::scene::Icon;

/// One language's words. `content/words/en.ron` explains each field. Sessions store these, so a
/// field is never renamed or taken away.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Words {
    /// The language's code.
    #[serde(skip)]
    pub language: String,
    pub name: String,
    pub sound_check: String,
    pub praise: Vec<String>,
    pub guest: String,
    pub farewell: String,
    pub simulated: String,
    pub again: String,
    pub stop: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub take_a_break: String,
    pub icons: BTreeMap<String, Icon>,
    pub variants: BTreeMap<String, Vec<String>>,
    pub common: Vec<String>,
    pub prompts: Vec<String>,
    pub near_misses: String,
    pub postures: BTreeMap<String, (String, String)>,
    pub pronounce: Pronunciations,
}

impl Words {
    /// The language of a game that names none.
    pub const USUAL_LANGUAGE: &str = "en";

    pub(crate) fn from_ron(text: &str) -> Result<Self, String> {
        let words: Self = body::parse_ron(text).map_err(|(line, column, problem)| {
            format!("line {line}, column {column}: {problem}. Compare it with the example in docs/languages.md")
        })?;
        Ok(Self {
            icons: with_folded_keys(words.icons),
            variants: with_folded_keys(words.variants),
            ..words
        })
    }

    /// Whether these are the words of English, of any region.
    pub fn is_english(&self) -> bool {
        self.language.split('-').next() == Some(Self::USUAL_LANGUAGE)
    }

    /// Takes in a clinic's own words, and keeps those that it does not give.
    pub(crate) fn correct(&mut self, own: Self) {
        adopt_text(&mut self.name, own.name.clone());
        adopt_text(&mut self.sound_check, own.sound_check.clone());
        self.adopt(own);
    }

    /// Takes in a game's own words, and keeps those that it does not give.
    pub(crate) fn adopt(&mut self, own: Self) {
        adopt_text(&mut self.guest, own.guest);
        adopt_text(&mut self.farewell, own.farewell);
        adopt_text(&mut self.simulated, own.simulated);
        adopt_text(&mut self.again, own.again);
        adopt_text(&mut self.stop, own.stop);
        adopt_text(&mut self.take_a_break, own.take_a_break);
        adopt_list(&mut self.praise, own.praise);
        adopt_list(&mut self.common, own.common);
        adopt_list(&mut self.prompts, own.prompts);
        self.icons.extend(own.icons);
        self.icons.insert(acta::fold(&self.stop), Icon::Stop);
        self.icons.insert(acta::fold(&self.again), Icon::Again);
        self.variants.extend(own.variants);
        self.postures.extend(own.postures);
        self.pronounce.extend(own.pronounce);
    }

    /// Whether `word` is the one that ends a game.
    pub fn is_stop(&self, word: &str) -> bool {
        acta::fold(word) == acta::fold(&self.stop)
    }

    /// Playwall's own picture for `word`, which also tells what the word means.
    pub(crate) fn icon_of(&self, word: &str) -> Option<&Icon> {
        self.icons.get(&acta::fold(word))
    }

    /// The other ways to say or spell `word`. A number in figures may be said as a word.
    pub fn variants_of(&self, word: &str) -> Vec<String> {
        let word = acta::fold(word);
        let mut entry = self.variants.get_key_value(&word);
        if entry.is_none() && word.parse::<u8>().is_ok() {
            entry = self
                .variants
                .iter()
                .find(|(_, variants)| variants.contains(&word));
        }
        let Some((main, variants)) = entry else {
            return Vec::new();
        };
        let all = std::iter::once(main).chain(variants);
        all.filter(|variant| **variant != word).cloned().collect()
    }
}

fn with_folded_keys<T>(map: BTreeMap<String, T>) -> BTreeMap<String, T> {
    map.into_iter()
        .map(|(word, value)| (acta::fold(&word), value))
        .collect()
}

fn adopt_text(text: &mut String, own: String) {
    if !own.trim().is_empty() {
        *text = own;
    }
}

fn adopt_list(list: &mut Vec<String>, own: Vec<String>) {
    if !own.is_empty() {
        *list = own;
    }
}
