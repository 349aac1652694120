//! Translations of English lines, as a therapist keeps them in a spreadsheet.

mod pattern;
mod search;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use self::pattern::Pattern;
pub(crate) use self::pattern::capitalised;
use self::search::Search;
pub(crate) use self::search::sentences;
use crate::sheet::Sheet;

/// The rows of a spreadsheet with the columns `english` and `translation`.
///
/// A row may have places for the parts that vary, as in `Look for {}.` What fills a place is
/// translated too. Places are filled in order, unless they have labels, as in `{1}` or `{game}`. A
/// place whose label begins with `name` is for somebody's own text, which is never translated.
///
/// The default has no rows, and so leaves every line in English.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<(String, String)>", into = "Vec<(String, String)>")]
pub struct Phrasebook {
    /// Each English text with its translation, in the order in which they were given.
    rows: Vec<(String, String)>,
    /// Each row's index, by its English text.
    by_english: BTreeMap<String, usize>,
    /// The same without letter case. Of rows that differ only in that, the latest is here.
    by_folded: BTreeMap<String, usize>,
    /// The rows that have places, by their index.
    patterns: BTreeMap<usize, Pattern>,
}

const COLUMNS: [&str; 2] = ["english", "translation"];

impl Phrasebook {
    /// Reads a spreadsheet that was saved as CSV, with any separator and in any encoding. A row
    /// with no translation is passed over. An error names the row, but not the file.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let is_column = |cell: &str| COLUMNS.contains(&acta::fold(cell).as_str());
        let no_header = || {
            "it lacks the columns \"english\" and \"translation\"; put those two words in its first row"
                .to_owned()
        };
        let sheet = Sheet::read_sentences(bytes, is_column)?.ok_or_else(no_header)?;
        let column = |name| {
            sheet
                .header
                .iter()
                .position(|cell| acta::fold(cell) == name)
        };
        let [Some(from), Some(to)] = COLUMNS.map(column) else {
            return Err(no_header());
        };
        let mut book = Self::default();
        let mut first_rows = BTreeMap::new();
        for (row, cells) in &sheet.rows {
            let english = tidied(&cells[from]);
            let translation = normalised(&cells[to]);
            if translation.is_empty() {
                continue;
            }
            if english.is_empty() {
                return Err(format!(
                    "row {row} has a translation and no English; put the English back, or delete the row"
                ));
            }
            Pattern::new(&english, &translation)
                .map_err(|problem| format!("row {row}: {problem}"))?;
            let (first_row, first) = first_rows
                .entry(english.clone())
                .or_insert((row, translation.clone()));
            if *first != translation {
                return Err(format!(
                    "rows {first_row} and {row} translate \"{english}\" differently; delete one of them"
                ));
            }
            book.insert(&english, &translation);
        }
        Ok(book)
    }

    /// Rows as a file that spreadsheets open with their accents whole, and that [`Self::read`]
    /// reads.
    pub fn write<'a>(rows: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<u8> {
        Self::write_separated(',', rows)
    }

    /// The same with another `separator` between the columns.
    pub fn write_separated<'a>(
        separator: char,
        rows: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Vec<u8> {
        let quoted = |cell: &str| format!("\"{}\"", cell.replace('"', "\"\""));
        let mut text = format!("\u{feff}{}{separator}{}\r\n", COLUMNS[0], COLUMNS[1]);
        for (english, translation) in rows {
            text += &format!("{}{separator}{}\r\n", quoted(english), quoted(translation));
        }
        text.into_bytes()
    }

    /// Each English text with its translation, in the order in which they were given.
    pub fn rows(&self) -> impl Iterator<Item = (&str, &str)> {
        self.rows
            .iter()
            .map(|(english, translation)| (english.as_str(), translation.as_str()))
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Adds a row, in place of any with the same English.
    pub fn insert(&mut self, english: &str, translation: &str) {
        let english = tidied(english);
        let at = *self
            .by_english
            .entry(english.clone())
            .or_insert(self.rows.len());
        self.by_folded.insert(acta::fold(&english), at);
        match Pattern::new(&english, translation) {
            Ok(Some(pattern)) => self.patterns.insert(at, pattern),
            _ => self.patterns.remove(&at),
        };
        let row = (english, translation.to_owned());
        match self.rows.get_mut(at) {
            Some(earlier) => *earlier = row,
            None => self.rows.push(row),
        }
    }

    /// Takes in the rows of `corrections`, each in place of any with the same English.
    pub fn merge(&mut self, corrections: &Self) {
        for (english, translation) in corrections.rows() {
            self.insert(english, translation);
        }
    }

    /// The translation in the row that has just this English, with its places left unfilled. Letter
    /// case matters only between rows that differ in nothing else.
    pub fn row(&self, english: &str) -> Option<&str> {
        let english = tidied(english);
        let exact = self.by_english.get(&english);
        let at = exact.or_else(|| self.by_folded.get(&acta::fold(&english)))?;
        Some(&self.rows[*at].1)
    }

    /// `line` in the other language, if every part of it can be translated.
    ///
    /// A row for the whole line comes first. Then come the rows with places, those with the most
    /// words of their own first. Then the line is taken a sentence or a few at a time. Only as a last
    /// resort do several sentences fill one place.
    pub fn translate_fully(&self, line: &str) -> Option<String> {
        self.translate_keeping(line, &[])
    }

    /// The same for a line that may have one of these `names` in any of its places.
    pub(crate) fn translate_keeping(&self, line: &str, names: &[&str]) -> Option<String> {
        let mut search = Search::new(self);
        search.names = names.iter().copied().map(tidied).collect();
        search.fully(&tidied(line))
    }

    /// `line` in the other language, as far as the rows go. What they lack stays as it is. Each
    /// line of a longer text is translated by itself.
    pub fn translate(&self, line: &str) -> String {
        if self.is_empty() {
            return line.into();
        }
        if let Some(translation) = self.row(line) {
            return translation.into();
        }
        let translate_one = |line: &str| {
            let translation = Search::new(self).partly(&tidied(line));
            translation.unwrap_or_else(|| line.into())
        };
        let lines: Vec<String> = line.split('\n').map(translate_one).collect();
        lines.join("\n")
    }
}

impl From<Vec<(String, String)>> for Phrasebook {
    fn from(rows: Vec<(String, String)>) -> Self {
        let mut book = Self::default();
        for (english, translation) in &rows {
            book.insert(english, translation);
        }
        book
    }
}

impl From<Phrasebook> for Vec<(String, String)> {
    fn from(book: Phrasebook) -> Self {
        book.rows
    }
}

/// English as it is compared. Spreadsheets curl the apostrophes of whoever types in them.
fn tidied(english: &str) -> String {
    normalised(english).replace('’', "'")
}

/// `text` with single spaces, and with each accent joined to its letter, as a Mac may not leave it.
fn normalised(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    words.join(" ").nfc().collect()
}
