//! Reads a row's cells as settings, however the spreadsheet has written them.

use anyhow::{Result, anyhow, bail};
use clap::{Args, Command, FromArgMatches};

use super::columns::{Column, Columns, Kind};
use crate::cli::Settings;

/// TRUE and FALSE as spreadsheets write them in the commoner languages, and as people do.
const YES: &str = "yes y true 1 x ✓ ✔ ja j wahr oui vrai sí si sì verdadero vero sim verdadeiro waar sant sand prawda";
const NO: &str = "no n false 0 nein falsch non faux falso não nee onwaar falskt usann falsk fałsz";
/// The ways in which people say that a cell has no value.
const NO_VALUE: &str = "- – n/a na null";

/// Reads a row as if its cells were the flags of `child add`. An empty cell changes nothing.
pub fn settings(row: &[String], columns: &Columns) -> Result<Settings> {
    let mut flags = Vec::new();
    for (column, cell) in columns.cells(row) {
        let flag = column.flag;
        // A child may well be called Na.
        let is_blank = cell.is_empty() || (flag != "name" && is_one_of(cell, NO_VALUE));
        if flag != "id" && !is_blank {
            let value = flag_value(column, cell)?;
            flags.push(format!("--{flag}={value}"));
        }
    }
    parse_flags(flags).map_err(|error| {
        // The rest of clap's message is about the command line, which the user has not used.
        let message = error.to_string();
        let first_line = message.lines().next().unwrap_or_default();
        anyhow!("{}", first_line.trim_start_matches("error: "))
    })
}

fn parse_flags(flags: Vec<String>) -> Result<Settings, clap::Error> {
    let command = Settings::augment_args(Command::new("row").no_binary_name(true));
    Settings::from_arg_matches(&command.try_get_matches_from(flags)?)
}

/// Rewrites a cell as it would be typed after its column's flag.
fn flag_value(column: &Column, cell: &str) -> Result<String> {
    let flag = column.flag;
    if is_spreadsheet_error(cell) {
        bail!("{flag} is {cell}, a spreadsheet's error; type the value in");
    }
    match column.kind {
        Kind::YesOrNo if is_one_of(cell, YES) => Ok("yes".into()),
        Kind::YesOrNo if is_one_of(cell, NO) => Ok("no".into()),
        Kind::YesOrNo => bail!("{flag} is \"{cell}\"; write yes or no"),
        Kind::Number => match number(cell) {
            Some(number) => Ok(number.to_string()),
            None => bail!("{flag} is \"{cell}\"; write a plain number"),
        },
        Kind::List => {
            let items: Vec<_> = cell
                .split([',', ';', '|', '\n'])
                .map(|item| item.trim().replace(' ', "-").to_lowercase())
                .collect();
            Ok(items.join(","))
        }
        Kind::Text => {
            let text = cell.replace(char::is_control, " ");
            let words: Vec<_> = text.split_whitespace().collect();
            Ok(words.join(" "))
        }
    }
}

/// Whether `cell` is something like `#REF!`, which a spreadsheet shows for a formula that failed.
fn is_spreadsheet_error(cell: &str) -> bool {
    cell.starts_with('#') && (cell.ends_with(['!', '?']) || is_one_of(cell, "#n/a #nv"))
}

/// Whether `cell` is one of `words`, which have spaces between them.
fn is_one_of(cell: &str, words: &str) -> bool {
    let cell = acta::fold(cell);
    words.split(' ').any(|word| acta::fold(word) == cell)
}

/// Reads a number or a percentage. No setting reaches a thousand, so a comma is a decimal comma.
fn number(cell: &str) -> Option<f64> {
    let parse = |digits: &str| digits.trim().replace(',', ".").parse::<f64>().ok();
    match cell.strip_suffix('%') {
        Some(digits) => Some(parse(digits)? / 100.0),
        None => parse(cell),
    }
}
