//! Tables as CSV, twice over.
//!
//! Excel splits a UTF-8 file at the computer's own list separator, and a `sep=` line makes it ignore the encoding.
//! Only UTF-16 with tabs opens alike in every locale, so that copy lies beside the standard one.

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
        Self(
            (0..=layout.len())
                .map(|_| FOLDERS.map(|_| Spool::new(data)))
                .collect(),
        )
    }
}

impl TableWriter for Writer {
    fn add(&mut self, tables: &[Table]) -> io::Result<()> {
        tables
            .iter()
            .zip(&mut self.0)
            .try_for_each(|(table, spools)| add_rows(table, spools))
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
    standard.add(text(table, b',').as_bytes())?;
    excel.add(&utf16_bytes(&text(table, b'\t')))
}

fn utf16_bytes(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn text(table: &Table, delimiter: u8) -> String {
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

/// An apostrophe keeps a spreadsheet from running text, and in Excel's copy from making 007 a number or 3-4 a date.
fn guarded_text(text: &str, is_for_excel: bool) -> String {
    let text: String = text
        .chars()
        .filter(|c| !c.is_control() || c.is_whitespace())
        .collect();
    // Where the list separator is a semicolon, what follows one begins a cell of its own.
    let cells = text.split(if is_for_excel { &[][..] } else { &[';', '\n'] });
    let would_run = |cell: &str| {
        cell.trim_start_matches([' ', '\t', '\r', '\n', '"'])
            .starts_with(['=', '+', '-', '@'])
    };
    let is_numeric = text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| "0123456789.,:/-eE% ".contains(c));
    let mut safe = String::from(if is_for_excel && is_numeric && !would_run(&text) {
        "'"
    } else {
        ""
    });
    let mut at = 0;
    for cell in cells {
        let end = (at + cell.len() + 1).min(text.len());
        safe.extend([if would_run(cell) { "'" } else { "" }, &text[at..end]]);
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
        .map(|it| guarded_text(it, false));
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
        let excel = ["007", "3-4", "1e5", "-5", "c07", "a;=1"].map(|it| guarded_text(it, true));
        assert_eq!(excel, ["'007", "'3-4", "'1e5", "'-5", "c07", "a;=1"]);
    }
}
