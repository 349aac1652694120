//! Results on standard output; progress and problems on standard error.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use log::{Level, LevelFilter, Record};

use crate::faults::{self, Severity};

/// A failure whose problems have been shown already.
#[derive(Debug)]
pub struct Reported;

impl Display for Reported {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("see the problems above")
    }
}

impl std::error::Error for Reported {}

/// The crates that make up the program itself. In `PLAYWALL_LOG`, "playwall" means all of them.
const PROGRAM: [&str; 3] = ["kiosk", "runner", "playwall"];
/// Our other crates that have something to tell the user.
const LIBRARIES: [&str; 8] = [
    "audio", "hearing", "nets", "records", "sound", "stage", "tracking", "vision",
];

/// Shows our own crates' notices. Other libraries speak only when `PLAYWALL_LOG` asks them to.
pub fn start_logging() {
    let mut logger = env_logger::Builder::new();
    logger.filter_level(LevelFilter::Off);
    for ours in PROGRAM.iter().chain(&LIBRARIES) {
        logger.filter_module(ours, LevelFilter::Info);
    }
    if let Ok(filters) = std::env::var("PLAYWALL_LOG") {
        for name in PROGRAM {
            logger.parse_filters(&filters.replace("playwall", name));
        }
    }
    logger.format(|out, record| {
        note_fault(record);
        match record.level() {
            Level::Warn if is_repeat(record.args().to_string()) => Ok(()),
            Level::Error => writeln!(out, "error: {}", record.args()),
            Level::Warn => writeln!(out, "warning: {}", record.args()),
            _ => writeln!(out, "{}", record.args()),
        }
    });
    logger.init();
}

fn note_fault(record: &Record) {
    let severity = match record.level() {
        Level::Error => Severity::Error,
        Level::Warn => Severity::Warning,
        _ => return,
    };
    let file = record.file_static().unwrap_or_default();
    let line = record.line().unwrap_or_default();
    faults::note_at(severity, file, line, record.args());
}

/// From here on, a warning that is among the latest is not shown again, so that a lasting fault
/// fills no disk.
pub fn limit_repeated_warnings() {
    *warnings() = Some(VecDeque::new());
}

/// The warnings since [`limit_repeated_warnings`] was called, the newest first.
pub fn latest_warnings() -> Vec<String> {
    warnings()
        .iter()
        .flatten()
        .rev()
        .map(|(_, text)| text.clone())
        .collect()
}

fn is_repeat(text: String) -> bool {
    const MOST_KEPT: usize = 30;
    const SHOWN_AGAIN_AFTER: Duration = Duration::from_secs(3600);
    let Some(latest) = &mut *warnings() else {
        return false;
    };
    latest.retain(|(at, other)| *other != text || at.elapsed() < SHOWN_AGAIN_AFTER);
    let is_repeat = latest.iter().any(|(_, other)| *other == text);
    if !is_repeat {
        latest.drain(..latest.len().saturating_sub(MOST_KEPT - 1));
        latest.push_back((Instant::now(), text));
    }
    is_repeat
}

fn warnings() -> MutexGuard<'static, Option<VecDeque<(Instant, String)>>> {
    static WARNINGS: Mutex<Option<VecDeque<(Instant, String)>>> = Mutex::new(None);
    WARNINGS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows an error, unless it has been shown.
pub fn report(error: &anyhow::Error) {
    if !error.is::<Reported>() {
        log::error!("{error}");
    }
}

/// Shows a game's problem, which comes with its own heading.
#[track_caller]
pub fn problem(rendered: &str) {
    faults::note(Severity::Warning, "a game has a mistake in it");
    writeln!(io::stderr(), "{}\n", rendered.trim_end()).ok();
}

/// Prints one line of a result. A reader that has had enough, such as `head`, ends the program
/// quietly.
pub fn result(line: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        other => other
            .map_err(|cause| anyhow!("cannot write the result ({cause}); make room on the disk")),
    }
}

/// Prints rows under their headings, in columns.
pub fn table<const N: usize>(
    heads: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Result<()> {
    let rows = rows.into_iter().map(|row| row.map(|cell| one_line(&cell)));
    let rows: Vec<_> = [heads.map(str::to_owned)].into_iter().chain(rows).collect();
    let width = |at: usize| {
        rows.iter()
            .map(|row| row[at].chars().count())
            .max()
            .unwrap_or(0)
            .min(40)
    };
    let widths: [usize; N] = std::array::from_fn(width);
    let line = |row: &[String; N]| {
        let cells: String = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell:width$}  "))
            .collect();
        cells.trim_end().to_owned()
    };
    result(rows.iter().map(line).collect::<Vec<_>>().join("\n"))
}

/// Somebody's text, without anything that a terminal would obey.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Does `work` for each item, even after one has failed, and fails at the end if any did.
pub fn each<T>(
    items: impl IntoIterator<Item = T>,
    mut work: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let mut outcome = Ok(());
    for item in items {
        if let Err(error) = work(item) {
            report(&error);
            outcome = Err(Reported.into());
        }
    }
    outcome
}
