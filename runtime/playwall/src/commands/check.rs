//! `check`, `lines` and `trace`, for those who write games.

use std::path::Path;

use anyhow::Result;
use records::DataFolder;
use runner::files;
use runner::games;
use runner::messages::{self, Reported};

/// Reports every problem in one game.
pub fn check(path: &Path, data: &DataFolder) -> Result<()> {
    let files = games::find(path, data)?;
    let damaged = games::damaged_media(&files);
    let (package, warnings) = games::check(files);
    for problem in damaged.iter() {
        log::warn!("{}: {problem}", path.display());
    }
    let (errors, doubts, proof) = games::prove(&package?.into(), &|| false);
    for problem in errors.iter().chain(&doubts) {
        messages::problem(problem);
    }
    if !errors.is_empty() {
        return Err(Reported.into());
    }
    log::info!("{}", proof.summary());
    match warnings + damaged.len() + doubts.len() {
        0 => messages::result(format_args!("{}: ok", path.display())),
        1 => messages::result(format_args!("{}: ok, with 1 warning", path.display())),
        count => messages::result(format_args!(
            "{}: ok, with {count} warnings",
            path.display()
        )),
    }
}

/// Prints each fixed line after the name to give its recording, and whether the game has that.
pub fn lines(path: &Path, data: &DataFolder) -> Result<()> {
    let package = games::check(games::find(path, data)?).0?;
    package.fixed_lines().iter().try_for_each(|line| {
        let mark = if package.files.recording_of(line).is_some() {
            "recorded"
        } else {
            "spoken"
        };
        messages::result(format_args!(
            "{mark}\t{}.wav\t{line:?}",
            game::recording_name(line)
        ))
    })
}

/// Prints what a script does with a file of inputs.
pub fn trace(script: &Path, inputs: &Path) -> Result<()> {
    let source = files::read_text(script)?;
    let changes = files::read_text(inputs)?;
    let mut printed = Ok(());
    let mut print = |line: &str| {
        if printed.is_ok() {
            printed = messages::result(line);
        }
    };
    let outcome = acta::trace::run(
        &script.to_string_lossy(),
        source,
        &inputs.to_string_lossy(),
        changes,
        &mut print,
    );
    if !outcome.problems.is_empty() {
        messages::problem(&outcome.problems);
    }
    if outcome.failed {
        Err(Reported.into())
    } else {
        printed
    }
}
