//! Tables as one JSON object, with a list of rows for each.

use std::io::{self, Cursor, Read};

use super::TableWriter;
use super::spool::Spool;
use super::tables::{Table, dictionary};
use crate::bundle::Content;
use crate::{DataFolder, ExportBundle};

/// The rows of each table, and then of the dictionary.
pub(super) struct Writer(Vec<Spool>);

impl Writer {
    pub fn new(data: &DataFolder, layout: &[Table]) -> Self {
        Self((0..=layout.len()).map(|_| Spool::new(data)).collect())
    }
}

impl TableWriter for Writer {
    fn add(&mut self, tables: &[Table]) -> io::Result<()> {
        for (table, spool) in tables.iter().zip(&mut self.0) {
            add_rows(table, spool)?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>, layout: &[Table], bundle: &mut ExportBundle) -> io::Result<()> {
        let dictionary = dictionary(layout);
        let mut file: Box<dyn Read> =
            Box::new(Cursor::new(format!("{{\"format\": {}", super::FORMAT)));
        for (table, mut rows) in layout.iter().chain([&dictionary]).zip(self.0) {
            add_rows(table, &mut rows)?;
            let opening = Cursor::new(format!(",\n\"{}\": [", table.name));
            file = Box::new(file.chain(opening).chain(rows.read()?).chain(&b"\n]"[..]));
        }
        bundle.add_content(
            "playwall.json".into(),
            Content::Stream(Box::new(file.chain(&b"}\n"[..]))),
        );
        Ok(())
    }
}

fn add_rows(table: &Table, spool: &mut Spool) -> io::Result<()> {
    let mut text = Vec::new();
    for row in &table.rows {
        let is_first = spool.is_empty() && text.is_empty();
        if !is_first {
            text.push(b',');
        }
        text.extend(b"\n{");
        for (place, (column, value)) in table.columns.iter().zip(row).enumerate() {
            if place > 0 {
                text.push(b',');
            }
            serde_json::to_writer(&mut text, column.name)?;
            text.push(b':');
            serde_json::to_writer(&mut text, value)?;
        }
        text.push(b'}');
    }
    spool.add(&text)
}
