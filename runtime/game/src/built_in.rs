//! The postures, words and ratings that come with Playwall, and that every game can use.
//!
//! They change from release to release, and one new posture is enough to change a shuffle. So a
//! session keeps a copy of them beside its game, and is replayed with that copy.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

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
}

impl BuiltIn {
    /// What comes with this release.
    pub fn current() -> &'static Arc<Self> {
        static CURRENT: LazyLock<Arc<BuiltIn>> =
            LazyLock::new(|| Arc::new(BuiltIn::embedded(&POSTURES, &WORDS, DIFFICULTY)));
        &CURRENT
    }

    /// Takes the files from folders that are embedded in the program.
    pub fn embedded(postures: &Dir, words: &Dir, difficulty: &str) -> Self {
        Self {
            postures: texts_in(postures),
            words: texts_in(words),
            difficulty: difficulty.into(),
        }
    }

    /// A short name for this set of files, which changes whenever one of them does.
    pub fn hash(&self) -> String {
        let mut hash = Sha256::new();
        for (name, text) in self.postures.iter().chain(&self.words) {
            hash.update(format!("{name}\0{text}\0"));
        }
        hash.update(&self.difficulty);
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
