//! `child import`: a list of children from a spreadsheet. Either all of it is taken, or none.

mod cells;
mod columns;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use game::sheet::{MOST_BYTES, Sheet};
use records::report::words::line_numbers;
use records::{Child, ChildId, DataFolder, GUEST};
use runner::{files, messages};

use self::columns::{Column, Columns};
use super::settings;

const MAX_CHILDREN: usize = 5000;

/// Adds the children in the list at `path`, and returns a line that says what became of each.
/// Children who are there already are changed only if `update` is set.
pub fn import(path: &Path, update: bool, author: &str, data: &DataFolder) -> Result<Vec<String>> {
    let refused = |problem| {
        anyhow!(
            "cannot import {}: {problem}. Nobody was added",
            path.display()
        )
    };
    let bytes = files::read_at_most(path, MOST_BYTES as u64 + 1)?;
    let is_heading = |cell: &str| Column::with_heading(cell).is_some();
    let Some(sheet) = Sheet::read(&bytes, is_heading).map_err(refused)? else {
        let problem = "it has no row of headings; begin it with one such as id,name,seated";
        return Err(refused(problem.into()));
    };
    let mut lines = Vec::new();
    data.change_children(author, |known| {
        let children = read_children(&sheet, update, known, data)
            .map_err(|problem| refused(problem.to_string()))?;
        for (id, child) in &children {
            lines.push(outcome_line(id, child, known.get(id)));
        }
        anyhow::Ok(children)
    })?;
    if let Some(footers) = line_numbers(&sheet.footers) {
        lines.push(format!(
            "passed over {footers}: a total or a footer, not a child"
        ));
    }
    if sheet.encoding_is_guessed {
        log::warn!(
            "the file is not Unicode, so its accented letters are a guess. If a name above is \
             wrong, save it as CSV UTF-8 and import it again with --update"
        );
    }
    Ok(lines)
}

fn outcome_line(id: &ChildId, child: &Child, before: Option<&Child>) -> String {
    let outcome = match before {
        Some(before) if before == child => "unchanged",
        Some(_) => "updated",
        None => "added",
    };
    let name = child.profile.name.as_deref().unwrap_or_default();
    messages::one_line(format!("{outcome} {id} {name}").trim())
}

/// Returns each child in the sheet as the import would leave them. It stores nothing.
fn read_children(
    sheet: &Sheet,
    update: bool,
    known: &BTreeMap<ChildId, Child>,
    data: &DataFolder,
) -> Result<Vec<(ChildId, Child)>> {
    let count = sheet.rows.len();
    if !(1..=MAX_CHILDREN).contains(&count) {
        bail!("it lists {count} children; a list has 1 to {MAX_CHILDREN}");
    }
    let mut reader = RowReader {
        columns: Columns::from_header(&sheet.header)?,
        data,
        known,
        update,
        lines_by_key: BTreeMap::new(),
        unused_ids: Box::new(data.unused_ids()?),
    };
    let mut children = Vec::new();
    for (line, row) in &sheet.rows {
        let child = reader
            .read(*line, row)
            .map_err(|problem| anyhow!("on line {line}, {problem}"))?;
        children.push(child);
    }
    Ok(children)
}

/// Turns a sheet's rows into children, one after another.
struct RowReader<'a> {
    columns: Columns,
    data: &'a DataFolder,
    /// The children who were there before the import.
    known: &'a BTreeMap<ChildId, Child>,
    update: bool,
    /// The line of each row so far, by its ID, or by its name if the sheet has no IDs.
    lines_by_key: BTreeMap<String, u64>,
    unused_ids: Box<dyn Iterator<Item = ChildId>>,
}

impl RowReader<'_> {
    fn read(&mut self, line: u64, row: &[String]) -> Result<(ChildId, Child)> {
        let id = self.identify(line, row)?;
        let before = self.known.get(&id);
        let mut given = cells::settings(row, &self.columns)?;
        // A clinic's list may well give home languages that Max does not speak.
        if let Some(typed) = &given.language
            && let Err(problem) = settings::language_code(typed, self.data)
        {
            log::warn!("on line {line}, the language is passed over: {problem}");
            given.language = None;
        }
        let child = settings::changed(before.cloned().unwrap_or_default(), given, self.data)?;
        if !self.update && before.is_some_and(|before| *before != child) {
            bail!("\"{id}\" already has a profile that differs; add --update to change it");
        }
        Ok((id, child))
    }

    /// The ID of the child whom a row is about.
    fn identify(&mut self, line: u64, row: &[String]) -> Result<ChildId> {
        let has_ids = self.columns.has("id");
        let cell = self.columns.cell(row, if has_ids { "id" } else { "name" });
        let key = acta::fold(cell);
        if let Some(first) = self.lines_by_key.insert(key.clone(), line) {
            bail!(
                "\"{key}\" is on line {first} too; give each child an ID of their own, in a column called id"
            );
        }
        if has_ids {
            parse_id(cell)
        } else {
            self.id_for_name(&key)
        }
    }

    /// The ID of the known child who has this name, or else an unused one.
    fn id_for_name(&mut self, folded_name: &str) -> Result<ChildId> {
        if folded_name.is_empty() {
            bail!("it has no name; fill it in");
        }
        let mut namesakes = Vec::new();
        for (id, child) in self.known {
            if let Some(name) = &child.profile.name
                && acta::fold(name) == folded_name
            {
                namesakes.push(id);
            }
        }
        match namesakes[..] {
            [] => self.unused_ids.next().ok_or(anyhow!("no ID is free")),
            [id] => Ok(id.clone()),
            _ => bail!("two children here have that name; add a column called id"),
        }
    }
}

fn parse_id(cell: &str) -> Result<ChildId> {
    if cell.is_empty() {
        bail!("the id is empty; fill it in");
    }
    let is_number = cell.replace(',', ".").parse::<f64>().is_ok();
    match cell.parse::<ChildId>() {
        Ok(id) if id.as_str() == GUEST => {
            bail!("\"{GUEST}\" cannot be a child's ID; choose another")
        }
        Ok(id) => Ok(id),
        Err(_) if is_number => bail!(
            "the id is \"{cell}\", which the spreadsheet has made into a number; format that column as text, and type it again"
        ),
        Err(problem) => bail!("the id is \"{cell}\"; {problem}"),
    }
}
