//! A language's folder on a stick, where a clinic corrects the translations or writes new ones.

mod reading;
mod writing;

use std::path::{Path, PathBuf};

use game::{Language, Phrasebook, Words};

use super::mounts::paths_in;

/// The folder at the top of a stick that has a folder for each language.
pub const LANGUAGES: &str = "playwall-languages";

/// One language's folder on a stick.
pub struct LanguageFolder {
    pub code: String,
    path: PathBuf,
}

impl LanguageFolder {
    /// The folder for `code` on the stick at `root`. It may not exist yet.
    pub fn on(root: &Path, code: &str) -> Self {
        let found = Self::all_on(root).into_iter().find(|it| it.code == code);
        found.unwrap_or_else(|| Self {
            code: code.into(),
            path: root.join(LANGUAGES).join(code),
        })
    }

    /// The languages on the stick at `root`, in the order of their codes.
    pub fn all_on(root: &Path) -> Vec<Self> {
        let mut folders = Vec::new();
        let parents = paths_in(root).into_iter();
        for parent in parents.filter(|path| folded_name(path) == LANGUAGES) {
            for path in paths_in(&parent) {
                let code = as_code(&folded_name(&path));
                if Language::is_code(&code) && path.is_dir() {
                    folders.push(Self { code, path });
                }
            }
        }
        folders.sort_by(|a, b| a.code.cmp(&b.code));
        folders
    }

    pub fn exists(&self) -> bool {
        self.path.exists()
    }

    /// Where the folder is, as the therapist's computer shows it.
    pub fn place(&self) -> String {
        format!("{LANGUAGES}/{}", self.code)
    }
}

/// A language's code as it is stored, from one as people type it, such as `pt_BR`.
pub fn as_code(typed: &str) -> String {
    acta::fold(typed).replace('_', "-")
}

/// The rows of a language's `games.csv`. One of them has the language's own name.
fn games_rows(language: &Language) -> Phrasebook {
    let mut rows = language.games.clone();
    rows.insert(&Words::usual().name, &language.words.name);
    rows
}

/// The languages that come with Playwall. Between them, they have a row for every English text.
fn built_in_languages() -> impl Iterator<Item = Language> {
    Language::built_in_codes().filter_map(Language::built_in)
}

/// A stick's file system may not keep the letter case of a name.
fn folded_name(path: &Path) -> String {
    acta::fold(&path.file_name().unwrap_or_default().to_string_lossy())
}
