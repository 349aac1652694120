//! Finds the recordings that a change of words leaves without a line.

use game::{GameFiles, SOUND_ENDINGS, recording_name};

use super::field::{FormControl, FormField};
use super::media;
use super::script::Script;
use super::uses::VARIES;

/// The paths of the recordings that are no longer heard once `field` has the words `new`.
pub fn stale(
    field: &FormField,
    new: &str,
    fields: &[FormField],
    script: &Script,
    files: &GameFiles,
) -> Vec<String> {
    let others = fields.iter().filter(|other| other.id != field.id);
    let mut lines: Vec<&str> = others.filter_map(FormField::whole_line).collect();
    let mut paths: Vec<&str> = Vec::new();
    if let Some(old) = field.whole_line() {
        lines.push(new);
        paths.extend(files.recording_path(old));
    } else if let FormControl::Line {
        value,
        before,
        after,
    } = &field.control
    {
        let fits_with = |path, words: &str| fits(path, &format!("{before} {words} {after}"));
        let sounds = files.with_endings(&SOUND_ENDINGS).map(|(path, _)| path);
        paths.extend(sounds.filter(|path| fits_with(*path, value) && !fits_with(*path, new)));
    }
    paths.retain(|path| {
        let is_said = |line: &&str| files.recording_path(line) == Some(*path);
        !lines.iter().any(is_said) && !media::is_played(path, script, files)
    });
    paths.into_iter().map(String::from).collect()
}

/// Whether the file at `path` is named after a line that `template` can become.
fn fits(path: &str, template: &str) -> bool {
    let file = path.rsplit('/').next().unwrap_or(path);
    let Some((stem, ending)) = file.rsplit_once('.') else {
        return false;
    };
    let name = format!("-{}-", recording_name(stem));
    let mut rest = name.as_str();
    for (index, piece) in template.split(VARIES).map(recording_name).enumerate() {
        if piece.is_empty() {
            continue;
        }
        match rest.find(&format!("-{piece}-")) {
            Some(at) if index > 0 || at == 0 => rest = &rest[at + 1 + piece.len()..],
            _ => return false,
        }
    }
    ending != "tune"
}
