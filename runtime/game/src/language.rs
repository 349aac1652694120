//! A language: Playwall's own words in it, and the translations of the games and of the menu.

mod own_words;

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};

use crate::{BuiltIn, Phrasebook, Words};

static LANGUAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../content/languages");

/// All that Playwall has in one language.
#[derive(Clone, Debug)]
pub struct Language {
    pub words: Words,
    /// The games' lines and answers. It has rows for the praise and the postures' sentences too.
    pub games: Phrasebook,
    pub menu: Phrasebook,
}

/// The bytes of some of a language's [files](Language::FILES), by name.
pub type LanguageFiles = BTreeMap<String, Vec<u8>>;

impl Language {
    pub const GAMES_FILE: &str = "games.csv";
    pub const MENU_FILE: &str = "menu.csv";
    pub const WORDS_FILE: &str = "words.ron";
    /// The files that a language's folder may have.
    pub const FILES: [&str; 3] = [Self::GAMES_FILE, Self::MENU_FILE, Self::WORDS_FILE];

    /// The codes of the languages that come with Playwall.
    pub fn built_in_codes() -> impl Iterator<Item = &'static str> {
        BuiltIn::current().words.keys().map(String::as_str)
    }

    /// The language as it comes with Playwall, if it does.
    pub fn built_in(code: &str) -> Option<Self> {
        Words::builtin(code)?;
        Self::new(code, &LanguageFiles::new()).ok()
    }

    /// English.
    pub fn usual() -> Self {
        Self {
            words: Words::usual(),
            games: Phrasebook::default(),
            menu: Phrasebook::default(),
        }
    }

    /// What comes with Playwall in this language, if anything, with a clinic's `own` files over it.
    /// An error begins with the name of the file that has it.
    pub fn new(code: &str, own: &LanguageFiles) -> Result<Self, String> {
        let corrected_words = match own.get(Self::WORDS_FILE) {
            Some(bytes) => read_words(bytes)?,
            None => Words::default(),
        };
        let own_games = read_phrasebook(own, Self::GAMES_FILE)?;
        // "Stop" is widely understood, so a new language has it from the start.
        let mut words = Words::builtin(code).unwrap_or_else(|| Words {
            language: code.into(),
            stop: Words::usual().stop,
            ..Words::default()
        });
        words.correct(corrected_words);

        let mut games = built_in_phrasebook(code, Self::GAMES_FILE)?;
        if !words.is_english() {
            games.merge(&own_words::rows_from(&words));
        }
        own_words::follow(&mut words, &games, &own_games);
        games.merge(&own_games);
        let mut menu = built_in_phrasebook(code, Self::MENU_FILE)?;
        menu.merge(&read_phrasebook(own, Self::MENU_FILE)?);
        Ok(Self { words, games, menu })
    }

    /// Whether `text` has the form of a language's code, as `de` and `pt-br` do.
    pub fn is_code(text: &str) -> bool {
        let (language, region) = text.split_once('-').unwrap_or((text, "any"));
        let is_in_region = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit();
        (2..=3).contains(&language.len())
            && language.chars().all(|letter| letter.is_ascii_lowercase())
            && (2..=8).contains(&region.len())
            && region.chars().all(is_in_region)
    }

    pub fn code(&self) -> &str {
        &self.words.language
    }

    /// The language's own name for itself, or else its code.
    pub fn name(&self) -> &str {
        if self.words.name.is_empty() {
            self.code()
        } else {
            &self.words.name
        }
    }
}

fn read_words(bytes: &[u8]) -> Result<Words, String> {
    let name = Language::WORDS_FILE;
    let text = acta::text::decode(name, bytes).map_err(|error| error.to_string())?;
    Words::from_ron(&text).map_err(|problem| format!("{name}: {problem}"))
}

fn read_phrasebook(files: &LanguageFiles, name: &str) -> Result<Phrasebook, String> {
    let Some(bytes) = files.get(name) else {
        return Ok(Phrasebook::default());
    };
    Phrasebook::read(bytes).map_err(|problem| format!("{name}: {problem}"))
}

/// A region's language, such as `es-mx`, begins with the rows of the language itself.
fn built_in_phrasebook(code: &str, name: &str) -> Result<Phrasebook, String> {
    let language = code.split('-').next().unwrap_or(code);
    let Some(file) = LANGUAGES.get_file(format!("{language}/{name}")) else {
        return Ok(Phrasebook::default());
    };
    Phrasebook::read(file.contents()).map_err(|problem| format!("the built-in {name}: {problem}"))
}
