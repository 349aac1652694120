//! The postures, words and ratings that come with Playwall, and that every game can use.
//!
//! They change from release to release, and one new posture is enough to change a shuffle. So a
//! session keeps a copy of them beside its game, and is replayed with that copy.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::Phrasebook;
use crate::words::Words;

static POSTURES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../content/postures");
static WORDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../content/words");
const DIFFICULTY: &str = include_str!("../../../content/difficulty.ron");

/// The texts of one release's files. Sessions store this, so the fields' names are fixed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BuiltIn {
    /// Each posture's file, by the posture's name.
    pub postures: BTreeMap<String, String>,
    /// Each language's file, by the language's code.
    pub words: BTreeMap<String, String>,
    /// The file that rates how hard each posture is.
    pub difficulty: String,
    /// What the game is played in, unless that is plain English.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub translation: Option<Translation>,
}

/// One language's words and rows as they were on the day, with the clinic's corrections. Sessions
/// store this, so the fields' names are fixed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Translation {
    pub(crate) language: String,
    pub(crate) words: Words,
    pub(crate) phrases: Phrasebook,
}

impl Translation {
    /// The words, which are stored without their language's code.
    pub(crate) fn words(&self) -> Words {
        Words {
            language: self.language.clone(),
            ..self.words.clone()
        }
    }
}

impl BuiltIn {
    /// What comes with this release.
    pub fn current() -> &'static Arc<Self> {
        static CURRENT: LazyLock<Arc<BuiltIn>> =
            LazyLock::new(|| Arc::new(BuiltIn::embedded(&POSTURES, &WORDS, DIFFICULTY)));
        &CURRENT
    }

    /// The words for `language`, such as `es` or `es-419`, if there are any among these files.
    pub(crate) fn words_in(&self, language: &str) -> Option<Words> {
        let code = language.split('-').next()?;
        let words = Words::from_ron(self.words.get(code)?).ok()?;
        Some(Words {
            language: language.into(),
            ..words
        })
    }

    /// Takes the files from folders that are embedded in the program.
    pub fn embedded(postures: &Dir, words: &Dir, difficulty: &str) -> Self {
        Self {
            postures: texts_in(postures),
            words: texts_in(words),
            difficulty: difficulty.into(),
            translation: None,
        }
    }

    /// A short name for this set of files, which changes whenever one of them does.
    pub fn hash(&self) -> String {
        let mut hash = Sha256::new();
        for (name, text) in self.postures.iter().chain(&self.words) {
            hash.update(format!("{name}\0{text}\0"));
        }
        hash.update(&self.difficulty);
        if let Some(translation) = &self.translation {
            hash.update(format!("{:?}", translation.words()));
            for (english, translated) in translation.phrases.rows() {
                hash.update(format!("{english}\0{translated}\0"));
            }
        }
        hash.finalize()[..8]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect()
    }
}

/// The text of each file, by its name without the ending.
fn texts_in(folder: &Dir) -> BTreeMap<String, String> {
    let mut texts = BTreeMap::new();
    for file in folder.files() {
        if let Some(name) = file.path().file_stem()
            && let Some(text) = file.contents_utf8()
        {
            texts.insert(name.to_string_lossy().into(), text.into());
        }
    }
    texts
}

impl Words {
    /// Playwall's own words for `language`, such as `es` or `es-419`, if it has any.
    pub fn builtin(language: &str) -> Option<Self> {
        BuiltIn::current().words_in(language)
    }

    /// Playwall's own words in each language that it has, in the order of the codes.
    pub fn all_builtin() -> Vec<Self> {
        let codes = BuiltIn::current().words.keys();
        codes.filter_map(|code| Self::builtin(code)).collect()
    }

    /// English.
    pub fn usual() -> Self {
        Self::builtin(Self::USUAL_LANGUAGE).unwrap_or_default()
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
