//! Saves a language on a stick, as spreadsheets.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;

use anyhow::{Result, anyhow};
use game::{Language, LanguageFiles, Phrasebook, Words};
use records::tr_format;
use records::translation::decimal;

use super::{LanguageFolder, built_in_languages, games_rows};

impl LanguageFolder {
    /// Writes every English text with its translation, or with an empty cell if it has none.
    /// `lacking` has the lines that the wall's games lack in this language.
    pub fn write(
        &self,
        language: &Language,
        own_files: &LanguageFiles,
        lacking: &[String],
    ) -> Result<()> {
        let english_of = |(english, _): (&str, &str)| english.to_owned();
        let mut game_texts = vec![Words::usual().name];
        let mut menu_texts = Vec::new();
        for built_in in built_in_languages() {
            game_texts.extend(built_in.games.rows().map(english_of));
            menu_texts.extend(built_in.menu.rows().map(english_of));
        }
        game_texts.extend_from_slice(lacking);

        let mut files = own_files.clone();
        let games = sheet(&game_texts, &games_rows(language));
        files.insert(Language::GAMES_FILE.into(), games);
        let menu = sheet(&menu_texts, &language.menu);
        files.insert(Language::MENU_FILE.into(), menu);
        self.write_files(&files).map_err(|cause| {
            anyhow!(tr_format!(
                "{folder} could not be written ({cause}); the stick may be full or read-only",
                folder = self.place(),
                cause
            ))
        })
    }

    fn write_files(&self, files: &LanguageFiles) -> std::io::Result<()> {
        fs::create_dir_all(&self.path)?;
        for (name, bytes) in files {
            records::replace(&self.path.join(name), |file| file.write_all(bytes))?;
        }
        Ok(())
    }
}

/// A spreadsheet with a row for each of `english`, and then any other rows that `book` has.
fn sheet(english: &[String], book: &Phrasebook) -> Vec<u8> {
    let others = book.rows().map(|(english, _)| english);
    let texts = english.iter().map(String::as_str).chain(others);
    let mut listed = BTreeSet::new();
    let unique = texts.filter(|text| listed.insert(*text));
    let rows = unique.map(|text| (text, book.row(text).unwrap_or_default()));
    Phrasebook::write_separated(separator(), rows)
}

/// Where numbers are written with a decimal comma, Excel splits columns only at semicolons. The
/// wall's language is the best sign of how the clinic's computers are set.
fn separator() -> char {
    if decimal(0.5).contains(',') { ';' } else { ',' }
}
