//! Reads a language back from a stick, and finds what the clinic has changed.

use anyhow::{Result, anyhow, bail};
use game::{Language, LanguageFiles, Phrasebook};
use records::tr_format;
use records::translation::tr_message;
use runner::games::is_junk;

use super::{LanguageFolder, built_in_languages, folded_name, games_rows};
use crate::stick::paths_in;

/// What a language's folder holds, once it has been checked.
#[derive(Default)]
pub struct FoundLanguage {
    /// The files to store. They have only the rows that differ from the built-in ones, so that an
    /// upgrade still improves the rest.
    pub files: LanguageFiles,
    /// How many rows differ from those that the wall has been using.
    pub changed_rows: usize,
    /// What was passed over, in sentences for the therapist.
    pub remarks: Vec<String>,
}

impl LanguageFolder {
    /// Reads and checks the files, and lays their rows over those of the wall's `own_files`. So a
    /// row that the stick lacks is not lost. An error names the file, and the row if there is one.
    pub fn read(&self, own_files: &LanguageFiles) -> Result<FoundLanguage> {
        let mut found = self.read_files()?;
        let built_in =
            Language::new(&self.code, &LanguageFiles::new()).map_err(anyhow::Error::msg)?;
        found.keep_own_rows(Language::GAMES_FILE, &games_rows(&built_in), own_files)?;
        found.keep_own_rows(Language::MENU_FILE, &built_in.menu, own_files)?;
        // The spreadsheets have been checked by now, but `words.ron` has not.
        Language::new(&self.code, &found.files).map_err(anyhow::Error::msg)?;
        Ok(found)
    }

    fn read_files(&self) -> Result<FoundLanguage> {
        let mut found = FoundLanguage::default();
        let mut paths = paths_in(&self.path);
        paths.sort();
        for path in paths {
            let name = folded_name(&path);
            if Language::FILES.contains(&name.as_str()) {
                found.files.insert(name, runner::files::read_text(&path)?);
            } else if !is_junk(&name) {
                found.remarks.push(tr_format!(
                    "the file {name} was not read; save a spreadsheet as CSV, under the name that \
                     it came with",
                    name
                ));
            }
        }
        if found.files.is_empty() {
            bail!(tr_format!(
                "{folder} has no games.csv or menu.csv; save each spreadsheet as CSV, under the \
                 name that it came with",
                folder = self.place()
            ));
        }
        Ok(found)
    }
}

impl FoundLanguage {
    /// Turns the stick's `file` into the one that the wall should store.
    fn keep_own_rows(
        &mut self,
        file: &str,
        built_in: &Phrasebook,
        own_files: &LanguageFiles,
    ) -> Result<()> {
        let Some(bytes) = self.files.get(file) else {
            return Ok(());
        };
        let mut brought = read_sheet(bytes)
            .map_err(|problem| anyhow!(tr_format!("{file}: {problem}", file, problem)))?;
        // The games' file may have rows for a clinic's own games, but the menu's texts are fixed.
        if file == Language::MENU_FILE {
            brought = self.without_unknown_texts(&brought);
        }
        // The wall does not use a file of its own that has a mistake, so that one is replaced.
        let stored = own_files.get(file).map(|bytes| Phrasebook::read(bytes));
        let mut own = stored.and_then(Result::ok).unwrap_or_default();

        let mut in_use = built_in.clone();
        in_use.merge(&own);
        self.changed_rows += rows_not_in(&in_use, &brought).count();
        own.merge(&brought);
        let bytes = Phrasebook::write(rows_not_in(built_in, &own));
        self.files.insert(file.into(), bytes);
        Ok(())
    }

    fn without_unknown_texts(&mut self, menu: &Phrasebook) -> Phrasebook {
        let built_in: Vec<_> = built_in_languages().collect();
        let is_known = |english| built_in.iter().any(|it| it.menu.row(english).is_some());
        let mut known = Phrasebook::default();
        for (english, translation) in menu.rows() {
            if is_known(english) {
                known.insert(english, translation);
            } else {
                self.remarks.push(tr_format!(
                    "the menu never says “{text}”, so that row of menu.csv is not used",
                    text = english
                ));
            }
        }
        known
    }
}

/// The error is in the wall's language.
fn read_sheet(bytes: &[u8]) -> Result<Phrasebook, String> {
    let book = Phrasebook::read(bytes).map_err(|problem| translated(&problem))?;
    // Excel's plain CSV has a question mark for each letter that the computer's own alphabet lacks.
    let spoiled = book.rows().find(|(_, text)| text.contains("???"));
    if let Some((_, text)) = spoiled {
        return Err(tr_format!(
            "letters have turned into question marks, as in “{text}”; type them again, and save \
             the file as CSV UTF-8",
            text
        ));
    }
    Ok(book)
}

/// A row's problem is translated apart from its number. It may quote several sentences, and those
/// do not fit into a place.
fn translated(message: &str) -> String {
    let after_word = message.strip_prefix("row ").unwrap_or_default();
    match after_word.split_once(": ") {
        Some((number, problem)) => tr_format!(
            "row {number}: {problem}",
            number,
            problem = tr_message(problem)
        ),
        None => tr_message(message),
    }
}

/// The rows of `book` that `other` lacks, or translates in another way.
fn rows_not_in<'a>(
    other: &'a Phrasebook,
    book: &'a Phrasebook,
) -> impl Iterator<Item = (&'a str, &'a str)> {
    book.rows()
        .filter(|&(english, translation)| other.row(english) != Some(translation))
}
