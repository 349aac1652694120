//! The lines of Max's that a therapist can record.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use game::{GameFiles, Package, Profile, Rehearsal, Temper};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct ListedLine {
    text: String,
    source: LineSource,
}

#[derive(Clone, Copy, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
enum LineSource {
    Task,
    Script,
    Posture,
    /// The script puts the line together during play.
    Assembled,
    /// The words for one of the moves that a task's scene allows.
    Hint,
}

/// Where a game keeps the recording of a line.
#[derive(Serialize, TS)]
pub struct LineRecording {
    /// What a recording must be called, without its ending. It is empty if the line has no words.
    name: String,
    /// The game's recording, if it has one.
    file: Option<String>,
}

/// The simulated child plays for this long. The page waits meanwhile.
const REHEARSAL: Duration = Duration::from_secs(120);
/// The simulated child's name. A line that has it is different for each child, so it is left out.
const STAND_IN_NAME: &str = "Qzxqz";

pub fn recording(line: &str, files: &GameFiles) -> LineRecording {
    LineRecording {
        name: game::recording_name(line),
        file: files.recording_path(line).map(String::from),
    }
}

/// The lines that a simulated child hears, in that order, and then the game's others.
pub fn list(package: &Arc<Package>) -> Vec<ListedLine> {
    let profile = Profile {
        name: Some(STAND_IN_NAME.into()),
        ..Profile::default()
    };
    let mut heard = Rehearsal::new(package.clone(), profile, Temper::Able, 1).lines_said(REHEARSAL);
    heard.retain(|line| !line.contains(STAND_IN_NAME));
    let fixed = package.fixed_lines();
    let hints = package.hint_lines();

    let mut names = BTreeSet::from([String::new()]);
    let mut listed = Vec::new();
    for text in heard.iter().chain(&fixed).chain(&hints) {
        if !names.insert(game::recording_name(text)) {
            continue;
        }
        let source = if fixed.contains(text) {
            source_of_fixed_line(text, package)
        } else if !heard.contains(text) {
            LineSource::Hint
        } else if package.task().is_some() {
            LineSource::Task
        } else {
            LineSource::Assembled
        };
        listed.push(ListedLine {
            text: text.clone(),
            source,
        });
    }
    listed
}

fn source_of_fixed_line(text: &str, package: &Package) -> LineSource {
    if let Some(task) = package.task()
        && task.lines().any(|line| line == text)
    {
        return LineSource::Task;
    }
    for posture in package.library.postures() {
        if posture.command == text || posture.description == text {
            return LineSource::Posture;
        }
    }
    LineSource::Script
}
