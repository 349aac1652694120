//! Reads a file of scores, as the page saved it or as a spreadsheet has saved it since.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use game::sheet::{MOST_BYTES, Sheet};

use crate::session::{LONGEST_SCORER, TrialScore};
use crate::translation::{tr, tr_message};
use crate::{Error, Scores, Session, files, tr_format};

/// One scorer's scores, which have not yet been checked against a session.
#[derive(Clone, Debug)]
pub struct ScoresFile {
    /// The ID of the session that was scored, if the file gives it.
    pub session: Option<String>,
    /// Who scored, if the file says.
    pub scorer: Option<String>,
    /// The rows by their trials' numbers.
    rows: BTreeMap<u32, Row>,
    path: PathBuf,
}

#[derive(Clone, Copy, Debug)]
struct Row {
    line: u64,
    score: Option<u8>,
}

const HEADINGS: [&str; 4] = ["trial", "score", "session", "scorer"];
/// What people and programs write in place of an empty score.
const CANNOT_TELL: [&str; 8] = ["", "?", "-", "–", "na", "n/a", "null", "cannot tell"];

impl ScoresFile {
    /// Reads the file at `path`.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let bytes = files::read(path, MOST_BYTES as u64).map_err(Error::reading(path))?;
        Self::parse(&bytes, path).map_err(|problem| refusal(path, &problem))
    }

    /// The scores, if they are of `session`.
    pub fn scores_for(&self, session: &Session) -> Result<Scores, Error> {
        let id = &session.id;
        if let Some(other) = &self.session
            && !acta::same_text(other, id)
        {
            let problem = tr_format!(
                "it has the scores of session {other}, not of {id}; compare it with that session",
                other,
                id
            );
            return Err(refusal(&self.path, &problem));
        }
        let mut given = Vec::new();
        for (&trial, &Row { line, score }) in &self.rows {
            if session.trial(trial).is_err() {
                let problem = tr_format!(
                    "line {line} scores trial {trial}, which session {id} does not have; check the number and the session",
                    line,
                    trial,
                    id
                );
                return Err(refusal(&self.path, &problem));
            }
            given.push(TrialScore { trial, score });
        }
        Ok(Scores {
            scorer: self.scorer.clone().unwrap_or_default(),
            given,
            ..Scores::default()
        })
    }

    fn parse(bytes: &[u8], path: &Path) -> Result<Self, String> {
        let is_heading = |cell: &str| HEADINGS.iter().any(|name| is_called(cell, name));
        let sheet = Sheet::read(bytes, is_heading).map_err(|problem| tr_message(&problem))?;
        let lacks_columns = || {
            tr("it needs a column called trial and one called score; put those in its first row")
        };
        let sheet = sheet.ok_or_else(lacks_columns)?;
        let trials = column(&sheet, "trial")?.ok_or_else(lacks_columns)?;
        let scores = column(&sheet, "score")?.ok_or_else(lacks_columns)?;

        let mut rows = BTreeMap::new();
        for (line, cells) in &sheet.rows {
            let (line, trial, score) = (*line, &cells[trials], &cells[scores]);
            if trial.is_empty() && score.is_empty() {
                continue;
            }
            let trial = parse_trial(trial, line)?;
            let score = parse_score(score, line)?;
            let first = rows.entry(trial).or_insert(Row { line, score });
            if first.score != score {
                return Err(tr_format!(
                    "lines {first} and {line} give trial {trial} different scores; delete one of them",
                    first = first.line,
                    line,
                    trial
                ));
            }
        }
        if rows.is_empty() {
            return Err(tr("it has no scores; score some tries, and save it again").into());
        }
        let scorer = only_value(&sheet, "scorer")?;
        Ok(Self {
            session: only_value(&sheet, "session")?,
            scorer: scorer.map(|name| name.chars().take(LONGEST_SCORER).collect()),
            rows,
            path: path.into(),
        })
    }
}

fn refusal(path: &Path, problem: &str) -> Error {
    Error::Refused(tr_format!(
        "cannot use the scores in {file}: {problem}",
        file = path.file_name().unwrap_or_default().display(),
        problem
    ))
}

/// Whether `heading` is `name`, apart from its case and a remark in brackets.
fn is_called(heading: &str, name: &str) -> bool {
    let before_remark = heading.split(['(', '[']).next().unwrap_or_default();
    acta::same_text(before_remark.trim(), name)
}

/// The place of the column called `name`, if there is one.
fn column(sheet: &Sheet, name: &str) -> Result<Option<usize>, String> {
    let mut places = (0..sheet.header.len()).filter(|&at| is_called(&sheet.header[at], name));
    let first = places.next();
    if places.next().is_some() {
        return Err(tr_format!(
            "two of its columns are called {heading}; delete one",
            heading = name
        ));
    }
    Ok(first)
}

/// What the column called `name` says in every row that fills it.
fn only_value(sheet: &Sheet, name: &str) -> Result<Option<String>, String> {
    let Some(at) = column(sheet, name)? else {
        return Ok(None);
    };
    let cells = sheet.rows.iter().map(|(line, cells)| (line, &cells[at]));
    let mut filled = cells.filter(|(_, cell)| !cell.is_empty());
    let Some((first, value)) = filled.next() else {
        return Ok(None);
    };
    if let Some((line, _)) = filled.find(|(_, cell)| !acta::same_text(cell, value)) {
        return Err(tr_format!(
            "lines {first} and {line} differ in the column {heading}; keep one file for each session and scorer",
            first,
            line,
            heading = name
        ));
    }
    Ok(Some(value.clone()))
}

fn parse_trial(cell: &str, line: u64) -> Result<u32, String> {
    whole_number(cell).ok_or_else(|| {
        tr_format!(
            "on line {line}, the trial is “{cell}”; write the trial's number",
            line,
            cell
        )
    })
}

fn parse_score(cell: &str, line: u64) -> Result<Option<u8>, String> {
    if CANNOT_TELL.iter().any(|word| acta::same_text(word, cell)) {
        return Ok(None);
    }
    match whole_number(cell) {
        Some(score @ 0..=2) => Ok(Some(score as u8)),
        _ => Err(tr_format!(
            "on line {line}, the score is “{cell}”; write 2, 1 or 0, or leave it empty",
            line,
            cell
        )),
    }
}

/// Reads a whole number, which a spreadsheet may have written as 2.0 or 2,00. Three zeros could be
/// a thousand, so they are refused.
fn whole_number(cell: &str) -> Option<u32> {
    match cell.split_once(['.', ',']) {
        None => cell.parse().ok(),
        Some((whole, "0" | "00")) => whole.parse().ok(),
        Some(_) => None,
    }
}
