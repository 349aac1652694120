//! `check`, `lines` and `trace`, for those who write games.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use game::Words;
use records::DataFolder;
use runner::files;
use runner::messages::{self, Reported};
use runner::{games, languages};

use super::load;

/// Reports every problem in one game.
pub fn check(path: &Path, data: &DataFolder) -> Result<()> {
    let files = games::find(path, data)?;
    let damaged = games::damaged_media(&files);
    let (package, check_warnings) = games::check(files);
    for problem in &damaged {
        log::warn!("{}: {problem}", path.display());
    }
    let (errors, play_warnings, proof) = games::prove(&package?.into(), &|| false);
    for problem in errors.iter().chain(&play_warnings) {
        messages::problem(problem);
    }
    if !errors.is_empty() {
        return Err(Reported.into());
    }
    log::info!("{}", proof.summary());
    match check_warnings + damaged.len() + play_warnings.len() {
        0 => messages::result(format_args!("{}: ok", path.display())),
        1 => messages::result(format_args!("{}: ok, with 1 warning", path.display())),
        count => messages::result(format_args!(
            "{}: ok, with {count} warnings",
            path.display()
        )),
    }
}

/// Prints each line that the game always says in the same words. Before it come whether the game
/// has a recording of it, and the name that such a recording must have.
pub fn lines(path: &Path, language: Option<&str>, data: &DataFolder) -> Result<()> {
    let written = Arc::new(load::checked(games::find(path, data)?)?);
    let code = load::chosen_language(language, &written, data)?;
    if let Some(code) = &code {
        let lacking = written.lacks(&languages::load(code, data)?);
        if !lacking.is_empty() {
            log::warn!("the game is played in English until games.csv for {code} has these rows");
            let print = |line| messages::result(format_args!("untranslated\t\t{line:?}"));
            return lacking.iter().try_for_each(print);
        }
    }
    let package = languages::speaking(&written, code.as_deref(), Words::USUAL_LANGUAGE, data);
    for line in package.fixed_lines().iter() {
        let is_recorded = package.files.recording_of(line).is_some();
        let mark = if is_recorded { "recorded" } else { "spoken" };
        let name = game::recording_name(line);
        messages::result(format_args!("{mark}\t{name}.wav\t{line:?}"))?;
    }
    Ok(())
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
