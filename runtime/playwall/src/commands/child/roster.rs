//! `child import`: a list of children from a spreadsheet. Either all of it is taken, or none.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use clap::{Args, Command, FromArgMatches};
use records::report::words::line_numbers;
use records::sheet::{MOST_BYTES, Sheet};
use records::{Child, ChildId, DataFolder, GUEST};
use runner::{files, messages};

use crate::cli::Settings;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Text,
    Truth,
    Number,
    List,
}

/// Each setting's flag, the kind of its values, and the other headings that mean it, as [`plain`]
/// leaves them.
const COLUMNS: [(&str, Kind, &[&str]); 17] = [
    ("id", Kind::Text, &["pseudonym", "code", "childid"]),
    (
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
    ("seated", Kind::Truth, &["sitting", "wheelchair"]),
    ("leave-out", Kind::List, &[]),
    ("tolerance", Kind::Number, &[]),
    ("wait", Kind::Number, &["waits", "timetoanswer"]),
    ("hold", Kind::Number, &["holds", "timetohold"]),
    ("side", Kind::Text, &[]),
    ("start-level", Kind::Number, &["level", "startinglevel"]),
    ("postures", Kind::List, &[]),
    ("forbid", Kind::List, &["forbidden"]),
    ("longest", Kind::Number, &["longestmin", "longestsession"]),
    ("calm", Kind::Truth, &[]),
    ("volume", Kind::Number, &[]),
    ("photos", Kind::Text, &[]),
    ("consent-by", Kind::Text, &[]),
    ("consent-on", Kind::Text, &["consentdate"]),
];

/// TRUE and FALSE as spreadsheets write them in the commoner languages, and as people do.
const YES: &str = "yes y true 1 x ✓ ✔ ja j wahr oui vrai sí si sì verdadero vero sim verdadeiro waar sant sand prawda";
const NO: &str = "no n false 0 nein falsch non faux falso não nee onwaar falskt usann falsk fałsz";
const MOST_CHILDREN: usize = 5000;

/// Gives a line for each child.
pub fn import(path: &Path, update: bool, author: &str, data: &DataFolder) -> Result<Vec<String>> {
    let refused = |problem| {
        anyhow!(
            "cannot import {}: {problem}. Nobody was added",
            path.display()
        )
    };
    let sheet = Sheet::read(&files::read_at_most(path, MOST_BYTES as u64 + 1)?, |name| {
        column(name).is_some()
    })
    .map_err(refused)?;
    let sheet = sheet.ok_or_else(|| {
        refused("it has no row of headings; begin it with one such as id,name,seated".into())
    })?;
    let mut lines = Vec::new();
    data.change_children(author, |known| {
        let children =
            listed(&sheet, update, known, data).map_err(|problem| refused(problem.to_string()))?;
        for (id, child) in &children {
            let done = match known.get(id) {
                Some(before) if before == child => "unchanged",
                Some(_) => "updated",
                None => "added",
            };
            let name = child.profile.name.as_deref().unwrap_or_default();
            lines.push(messages::one_line(format!("{done} {id} {name}").trim()));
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

/// Each child as the sheet would leave them.
fn listed(
    sheet: &Sheet,
    update: bool,
    known: &BTreeMap<ChildId, Child>,
    data: &DataFolder,
) -> Result<Vec<(ChildId, Child)>> {
    if !(1..=MOST_CHILDREN).contains(&sheet.rows.len()) {
        bail!(
            "it lists {} children; a list has 1 to {MOST_CHILDREN}",
            sheet.rows.len()
        );
    }
    let columns = columns(&sheet.header)?;
    let has = |flag| columns.iter().flatten().any(|it| it.0 == flag);
    let mut children = Vec::new();
    let mut lines = BTreeMap::new();
    let mut fresh = data.unused_ids()?;
    for (line, cells) in &sheet.rows {
        let mut read = || {
            let cell = |flag| {
                cells
                    .iter()
                    .zip(&columns)
                    .find(|(_, it)| it.is_some_and(|it| it.0 == flag))
                    .map_or("", |it| it.0)
            };
            let key = acta::fold(cell(if has("id") { "id" } else { "name" }));
            if let Some(first) = lines.insert(key.clone(), line) {
                bail!(
                    "\"{key}\" is on line {first} too; give each child an ID of their own, in a column called id"
                );
            }
            let id = if has("id") {
                pseudonym(cell("id"))?
            } else {
                let mut same = known.iter().filter(|(_, it)| {
                    it.profile
                        .name
                        .as_deref()
                        .is_some_and(|it| acta::fold(it) == key)
                });
                match (same.next(), same.next()) {
                    _ if key.is_empty() => bail!("it has no name; fill it in"),
                    (_, Some(_)) => {
                        bail!("two children here have that name; add a column called id")
                    }
                    (found, _) => found
                        .map(|it| it.0.clone())
                        .or_else(|| fresh.next())
                        .ok_or(anyhow!("no ID is free"))?,
                }
            };
            let child = super::settings::changed(
                known.get(&id).cloned().unwrap_or_default(),
                settings(cells, &columns)?,
            )?;
            if !update && known.get(&id).is_some_and(|before| *before != child) {
                bail!("\"{id}\" already has a profile that differs; add --update to change it");
            }
            Ok((id, child))
        };
        children.push(read().map_err(|problem| anyhow!("on line {line}, {problem}"))?);
    }
    Ok(children)
}

/// A heading without its case, its signs or a unit in brackets.
fn plain(heading: &str) -> String {
    acta::fold(heading)
        .chars()
        .take_while(|c| !"([".contains(*c))
        .filter(|c| c.is_alphanumeric())
        .collect()
}

fn column(heading: &str) -> Option<(&'static str, Kind)> {
    let heading = plain(heading);
    COLUMNS
        .iter()
        .find(|(flag, _, others)| plain(flag) == heading || others.contains(&&*heading))
        .map(|it| (it.0, it.1))
}

fn columns(header: &[String]) -> Result<Vec<Option<(&'static str, Kind)>>> {
    let columns: Vec<_> = header.iter().map(|heading| column(heading)).collect();
    for (at, (heading, column)) in header
        .iter()
        .zip(&columns)
        .enumerate()
        .filter(|it| !it.1.0.is_empty())
    {
        let near = acta::nearest(
            heading,
            COLUMNS.iter().map(|it| it.0).filter(|flag| flag.len() > 4),
        );
        match (column, near) {
            (Some((flag, _)), _) if columns[..at].contains(column) => {
                bail!("two of its columns give the setting \"{flag}\"; delete one")
            }
            (Some(_), _) => {}
            // A slip in "forbid" must not let a child be asked to jump.
            (None, Some(near)) => bail!(
                "it has a column called \"{heading}\"; did you mean \"{near}\"? If not, rename or delete it"
            ),
            (None, None) => {
                log::warn!(
                    "the column \"{}\" is no setting, and is not stored",
                    messages::one_line(heading)
                )
            }
        }
    }
    if !columns
        .iter()
        .flatten()
        .any(|it| ["id", "name"].contains(&it.0))
    {
        bail!("it has no column called id or name; add one");
    }
    Ok(columns)
}

fn pseudonym(cell: &str) -> Result<ChildId> {
    match cell.parse::<ChildId>() {
        _ if cell.is_empty() => bail!("the id is empty; fill it in"),
        Ok(id) if id.as_str() == GUEST => {
            bail!("\"{GUEST}\" cannot be a child's ID; choose another")
        }
        Err(_) if cell.replace(',', ".").parse::<f64>().is_ok() => {
            bail!(
                "the id is \"{cell}\", which the spreadsheet has made into a number; format that column as text, and type it again"
            )
        }
        other => other.map_err(|problem| anyhow!("the id is \"{cell}\"; {problem}")),
    }
}

/// A row is read as the flags of `child add` would be. An empty cell changes nothing.
fn settings(cells: &[String], columns: &[Option<(&str, Kind)>]) -> Result<Settings> {
    let mut flags = Vec::new();
    for (cell, &(flag, kind)) in cells
        .iter()
        .zip(columns)
        .filter_map(|(cell, column)| Some((cell, column.as_ref()?)))
    {
        let is = |words: &str| {
            words
                .split(' ')
                .any(|word| acta::fold(word) == acta::fold(cell))
        };
        let value = match kind {
            _ if cell.is_empty() || flag == "id" || (flag != "name" && is("- – n/a na null")) => {
                continue;
            }
            _ if cell.starts_with('#') && (cell.ends_with(['!', '?']) || is("#n/a #nv")) => {
                bail!("{flag} is {cell}, a spreadsheet's error; type the value in")
            }
            Kind::Truth if is(YES) => "yes".into(),
            Kind::Truth if is(NO) => "no".into(),
            Kind::Truth => bail!("{flag} is \"{cell}\"; write yes or no"),
            Kind::Number => number(cell)
                .ok_or(anyhow!("{flag} is \"{cell}\"; write a plain number"))?
                .to_string(),
            Kind::List => cell
                .split([',', ';', '|', '\n'])
                .map(|it| it.trim().replace(' ', "-").to_lowercase())
                .collect::<Vec<_>>()
                .join(","),
            Kind::Text => cell
                .replace(char::is_control, " ")
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" "),
        };
        flags.push(format!("--{flag}={value}"));
    }
    let parsed = Settings::augment_args(Command::new("row").no_binary_name(true))
        .try_get_matches_from(flags);
    parsed
        .and_then(|matches| Settings::from_arg_matches(&matches))
        .map_err(|error| {
            anyhow!(
                "{}",
                error
                    .to_string()
                    .lines()
                    .next()
                    .unwrap_or_default()
                    .trim_start_matches("error: ")
            )
        })
}

/// No setting reaches a thousand, so a comma is a decimal one.
fn number(cell: &str) -> Option<f64> {
    let (digits, scale) = cell
        .strip_suffix('%')
        .map_or((cell, 1.0), |digits| (digits, 100.0));
    digits
        .trim()
        .replace(',', ".")
        .parse::<f64>()
        .ok()
        .map(|number| number / scale)
}
