//! Writes each table as two CSV files: a standard one, and one for Excel.
//!
//! Excel splits a UTF-8 file at the computer's own list separator, and a `sep=` line makes it
//! ignore the encoding. Only UTF-16 with tabs opens alike in every locale, so that copy lies beside
//! the standard one.

use std::io::{self, Cursor, Read};

use serde_json::Value;

use super::TableWriter;
use super::spool::Spool;
use super::tables::{Kind, Table, dictionary};
use crate::bundle::Content;
use crate::{DataFolder, ExportBundle};

/// For each table and then the dictionary, the rows of the standard copy and of Excel's.
pub(super) struct Writer(Vec<[Spool; 2]>);

const FOLDERS: [&str; 2] = ["", "excel-any-locale/"];

impl Writer {
    pub fn new(data: &DataFolder, layout: &[Table]) -> Self {
        let pair = || [Spool::new(data), Spool::new(data)];
        Self((0..=layout.len()).map(|_| pair()).collect())
    }
}

impl TableWriter for Writer {
    fn add(&mut self, tables: &[Table]) -> io::Result<()> {
        for (table, spools) in tables.iter().zip(&mut self.0) {
            add_rows(table, spools)?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>, layout: &[Table], bundle: &mut ExportBundle) -> io::Result<()> {
        let dictionary = dictionary(layout);
        for (table, mut spools) in layout.iter().chain([&dictionary]).zip(self.0) {
            add_rows(table, &mut spools)?;
            let names: Vec<&str> = table.columns.iter().map(|column| column.name).collect();
            let heading = |delimiter: &str| format!("\u{feff}{}\r\n", names.join(delimiter));
            let headings = [heading(",").into_bytes(), utf16_bytes(&heading("\t"))];
            for ((folder, heading), rows) in FOLDERS.into_iter().zip(headings).zip(spools) {
                let file = Cursor::new(heading).chain(rows.read()?);
                bundle.add_content(
                    format!("{folder}{}.csv", table.name),
                    Content::Stream(Box::new(file)),
                );
            }
        }
        Ok(())
    }
}

fn add_rows(table: &Table, [standard, excel]: &mut [Spool; 2]) -> io::Result<()> {
    standard.add(rows_as_csv(table, b',').as_bytes())?;
    excel.add(&utf16_bytes(&rows_as_csv(table, b'\t')))
}

fn utf16_bytes(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn rows_as_csv(table: &Table, delimiter: u8) -> String {
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder
        .delimiter(delimiter)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    for row in &table.rows {
        let cells = row
            .iter()
            .zip(&table.columns)
            .map(|(value, column)| match value {
                Value::Null => String::new(),
                Value::Bool(truth) => u8::from(*truth).to_string(),
                Value::String(text) if column.kind == Kind::Text => {
                    guarded_text(text, delimiter == b'\t')
                }
                Value::String(text) => text.clone(),
                number => number.to_string(),
            });
        // Writing to memory cannot fail.
        writer.write_record(cells).ok();
    }
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

/// Adds an apostrophe wherever a spreadsheet would run `text` as a formula. In Excel's copy, one
/// also keeps 007 from becoming a number and 3-4 a date.
fn guarded_text(text: &str, is_for_excel: bool) -> String {
    let text: String = text
        .chars()
        .filter(|c| !c.is_control() || c.is_whitespace())
        .collect();
    // Where the list separator is a semicolon, what follows one begins a cell of its own.
    let separators: &[char] = if is_for_excel { &[] } else { &[';', '\n'] };
    let would_run = |cell: &str| {
        cell.trim_start_matches([' ', '\t', '\r', '\n', '"'])
            .starts_with(['=', '+', '-', '@'])
    };
    let is_numeric = text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| "0123456789.,:/-eE% ".contains(c));
    let mut safe = String::new();
    if is_for_excel && is_numeric && !would_run(&text) {
        safe.push('\'');
    }
    let mut at = 0;
    for cell in text.split(separators) {
        let end = (at + cell.len() + 1).min(text.len());
        if would_run(cell) {
            safe.push('\'');
        }
        safe.push_str(&text[at..end]);
        at = end;
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::guarded_text;

    #[test]
    fn no_text_becomes_a_formula_a_number_or_a_date() {
        let standard = [
            "=1+1",
            " @x",
            "a;=1+1",
            "one\n-two",
            "O'Neil; ok",
            "007",
            "\0=",
        ]
        .map(|text| guarded_text(text, false));
        assert_eq!(
            standard,
            [
                "'=1+1",
                "' @x",
                "a;'=1+1",
                "one\n'-two",
                "O'Neil; ok",
                "007",
                "'="
            ]
        );
        let excel = ["007", "3-4", "1e5", "-5", "c07", "a;=1"].map(|text| guarded_text(text, true));
        assert_eq!(excel, ["'007", "'3-4", "'1e5", "'-5", "c07", "a;=1"]);
    }
}
