//! What Playwall says and understands by itself, in each language.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::scene::Icon;
use crate::{BuiltIn, Phrasebook};

/// One language's words. `content/words/en.ron` explains each field.
#[derive(Clone, Debug, Default, Deserialize)]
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
    pub icons: BTreeMap<String, Icon>,
    pub variants: BTreeMap<String, Vec<String>>,
    pub common: Vec<String>,
    pub prompts: Vec<String>,
    pub near_misses: String,
    pub postures: BTreeMap<String, (String, String)>,
}

impl Words {
    /// The language of a game that names none.
    pub const USUAL_LANGUAGE: &str = "en";

    /// Playwall's own words for `language`, such as `es` or `es-419`, if it has any.
    pub fn builtin(language: &str) -> Option<Self> {
        Self::of(BuiltIn::current(), language)
    }

    /// Playwall's own words in each language that it has, in the order of the codes.
    pub fn all_builtin() -> Vec<Self> {
        let codes = BuiltIn::current().words.keys();
        codes.filter_map(|code| Self::builtin(code)).collect()
    }

    /// The words for `language` that come with this release or an earlier one.
    pub(crate) fn of(built_in: &BuiltIn, language: &str) -> Option<Self> {
        let code = language.split('-').next()?;
        let words = Self::from_ron(built_in.words.get(code)?).ok()?;
        Some(Self {
            language: language.into(),
            ..words
        })
    }

    /// English.
    pub fn usual() -> Self {
        Self::builtin(Self::USUAL_LANGUAGE).unwrap_or_default()
    }

    pub(crate) fn from_ron(text: &str) -> Result<Self, String> {
        let words: Self = body::parse_ron(text).map_err(|(line, column, problem)| {
            format!("line {line}, column {column}: {problem}. Compare it with the example in docs/sound.md")
        })?;
        Ok(Self {
            icons: with_folded_keys(words.icons),
            variants: with_folded_keys(words.variants),
            ..words
        })
    }

    /// The words of a language that Playwall has none in, as far as `book` translates the English.
    /// "Stop" is widely understood, so it stands until it is translated.
    pub(crate) fn translated(language: &str, book: &Phrasebook) -> Self {
        let english = Self::usual();
        let one = |text: &String| book.row(text).map(String::from);
        let all = |texts: &[String]| texts.iter().filter_map(one).collect();
        let icons = english.icons.iter();
        Self {
            language: language.into(),
            name: one(&english.name).unwrap_or_default(),
            sound_check: one(&english.sound_check).unwrap_or_default(),
            praise: all(&english.praise),
            guest: one(&english.guest).unwrap_or_default(),
            farewell: one(&english.farewell).unwrap_or_default(),
            simulated: one(&english.simulated).unwrap_or_default(),
            again: one(&english.again).unwrap_or_else(|| english.again.clone()),
            stop: one(&english.stop).unwrap_or_else(|| english.stop.clone()),
            icons: icons
                .filter_map(|(word, icon)| Some((acta::fold(&one(word)?), icon.clone())))
                .collect(),
            common: all(&english.common),
            prompts: all(&english.prompts),
            ..Self::default()
        }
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
        adopt_list(&mut self.praise, own.praise);
        adopt_list(&mut self.common, own.common);
        adopt_list(&mut self.prompts, own.prompts);
        self.icons.extend(own.icons);
        self.icons.insert(acta::fold(&self.stop), Icon::Stop);
        self.icons.insert(acta::fold(&self.again), Icon::Again);
        self.variants.extend(own.variants);
        self.postures.extend(own.postures);
    }

    /// Whether `word` is the one that ends a game.
    pub fn is_stop(&self, word: &str) -> bool {
        acta::fold(word) == acta::fold(&self.stop)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_language_can_be_read() {
        for (code, text) in &BuiltIn::current().words {
            Words::from_ron(text).unwrap_or_else(|problem| panic!("{code}.ron: {problem}"));
        }
    }
}
