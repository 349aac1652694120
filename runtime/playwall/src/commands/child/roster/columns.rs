//! Works out which setting each column of a list of children holds.

use anyhow::{Result, bail};
use runner::messages;

/// A column that a list may have.
pub struct Column {
    /// The flag of `child add` that the column stands for, or "id".
    pub flag: &'static str,
    pub kind: Kind,
    /// The other headings that mean this column, as [`simplified`] leaves them.
    aliases: &'static [&'static str],
}

/// What a column's cells hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Text,
    YesOrNo,
    Number,
    List,
}

static COLUMNS: [Column; 23] = [
    Column::new("id", Kind::Text, &["pseudonym", "code", "childid"]),
    Column::new(
        "name",
        Kind::Text,
        &[
            "firstname",
            "givenname",
            "forename",
            "childname",
            "childsname",
            "nickname",
        ],
    ),
    Column::new("seated", Kind::YesOrNo, &["sitting", "wheelchair"]),
    Column::new("leave-out", Kind::List, &[]),
    Column::new("tolerance", Kind::Number, &[]),
    Column::new("wait", Kind::Number, &["waits", "timetoanswer"]),
    Column::new("hold", Kind::Number, &["holds", "timetohold"]),
    Column::new("side", Kind::Text, &[]),
    Column::new("start-level", Kind::Number, &["level", "startinglevel"]),
    Column::new("postures", Kind::List, &[]),
    Column::new("forbid", Kind::List, &["forbidden"]),
    Column::new("longest", Kind::Number, &["longestmin", "longestsession"]),
    Column::new("calm", Kind::YesOrNo, &[]),
    Column::new("volume", Kind::Number, &[]),
    Column::new("language", Kind::Text, &["languages", "homelanguage"]),
    Column::new("prompting", Kind::Text, &[]),
    Column::new("praise", Kind::Text, &[]),
    Column::new("mix", Kind::Text, &[]),
    Column::new("invite", Kind::YesOrNo, &["invitation"]),
    Column::new("work-arm", Kind::Text, &["armtowork"]),
    Column::new("photos", Kind::Text, &[]),
    Column::new("consent-by", Kind::Text, &[]),
    Column::new("consent-on", Kind::Text, &["consentdate"]),
];

impl Column {
    const fn new(flag: &'static str, kind: Kind, aliases: &'static [&'static str]) -> Self {
        Self {
            flag,
            kind,
            aliases,
        }
    }

    /// The column that `heading` means, if any.
    pub fn with_heading(heading: &str) -> Option<&'static Self> {
        let heading = simplified(heading);
        COLUMNS.iter().find(|column| {
            simplified(column.flag) == heading || column.aliases.contains(&heading.as_str())
        })
    }
}

/// The columns of one sheet.
pub struct Columns {
    /// From left to right. A column that is no setting is `None`.
    in_order: Vec<Option<&'static Column>>,
}

impl Columns {
    pub fn from_header(header: &[String]) -> Result<Self> {
        let mut columns = Self {
            in_order: Vec::new(),
        };
        for heading in header {
            let column = Column::with_heading(heading);
            match column {
                Some(Column { flag, .. }) if columns.has(flag) => {
                    bail!("two of its columns give the setting \"{flag}\"; delete one")
                }
                None if !heading.is_empty() => check_unknown_heading(heading)?,
                _ => {}
            }
            columns.in_order.push(column);
        }
        if !columns.has("id") && !columns.has("name") {
            bail!("it has no column called id or name; add one");
        }
        Ok(columns)
    }

    pub fn has(&self, flag: &str) -> bool {
        self.in_order
            .iter()
            .flatten()
            .any(|column| column.flag == flag)
    }

    /// The cells of `row` that are in known columns, each with its column.
    pub fn cells<'a>(&self, row: &'a [String]) -> Vec<(&'static Column, &'a str)> {
        let mut cells = Vec::new();
        for (column, cell) in self.in_order.iter().zip(row) {
            if let Some(column) = column {
                cells.push((*column, cell.as_str()));
            }
        }
        cells
    }

    /// The cell of `row` in the column for `flag`. It is empty if there is no such cell.
    pub fn cell<'a>(&self, row: &'a [String], flag: &str) -> &'a str {
        for (column, cell) in self.cells(row) {
            if column.flag == flag {
                return cell;
            }
        }
        ""
    }
}

/// An unknown column is passed over with a warning, unless it looks like a misspelt setting. If a
/// misspelt "forbid" were passed over, a child who must not jump could be asked to.
fn check_unknown_heading(heading: &str) -> Result<()> {
    let flags = COLUMNS.iter().map(|column| column.flag);
    let long_flags = flags.filter(|flag| flag.len() > 4);
    if let Some(near) = acta::nearest(heading, long_flags) {
        bail!(
            "it has a column called \"{heading}\"; did you mean \"{near}\"? If not, rename or delete it"
        );
    }
    log::warn!(
        "the column \"{}\" is no setting, and is not stored",
        messages::one_line(heading)
    );
    Ok(())
}

/// A heading in lower case, without its punctuation, its spaces or a unit in brackets.
fn simplified(heading: &str) -> String {
    acta::fold(heading)
        .chars()
        .take_while(|c| !"([".contains(*c))
        .filter(|c| c.is_alphanumeric())
        .collect()
}
