//! What is done to a game once, when a user brings it. A stored game must read as it always has.

use std::collections::BTreeSet;
use std::sync::Arc;

use acta::text;

use super::{
    GameFiles, OBJECTS_PATH, PICTURE_ENDINGS, SOUND_ENDINGS, has_ending, is_phrasebook, is_ron,
};
use crate::sheet;

/// A warning quotes at most this many characters of a line.
const MOST_QUOTED: usize = 60;

impl GameFiles {
    /// The game as it is kept once a user has brought it.
    #[must_use]
    pub fn brought(self) -> Self {
        self.with_detected_encodings().with_composed_accents()
    }

    /// Works out the encodings of the text files, and converts those that would be misread. Each
    /// guess gives a warning.
    #[must_use]
    pub fn with_detected_encodings(mut self) -> Self {
        let guesses = &mut self.guesses;
        guesses.extend(warning_of_guess(&self.script_path, &self.script));
        self.script = text::storable(&self.script).into();
        for (path, bytes) in &mut self.files {
            if is_source(path) {
                guesses.extend(warning_of_guess(path, bytes));
                *bytes = text::storable(bytes).into();
            } else if is_phrasebook(path)
                && let Ok((text, true)) = sheet::decode(bytes)
            {
                guesses.extend(warning_of_letters(path, &text));
                *bytes = text.as_bytes().into();
            }
        }
        self
    }

    /// Joins each accent to its letter, in the files' names and in the texts that name them. A Mac
    /// keeps the two apart in a name, and a keyboard does not. The encodings must have been
    /// detected first.
    fn with_composed_accents(mut self) -> Self {
        self.script = composed(self.script);
        for (path, bytes) in std::mem::take(&mut self.files) {
            let bytes = if is_source(&path) {
                composed(bytes)
            } else {
                bytes
            };
            self.files.insert(text::composed(&path), bytes);
        }
        self
    }

    /// Puts the copy that `copy_of` makes of a picture in its place, under the same name.
    #[must_use]
    pub fn with_copied_pictures(mut self, copy_of: fn(&[u8]) -> Option<Vec<u8>>) -> Self {
        for (path, bytes) in &mut self.files {
            if has_ending(path, &PICTURE_ENDINGS)
                && let Some(copy) = copy_of(bytes)
            {
                *bytes = copy.into();
            }
        }
        self
    }

    /// The paths of the pictures and sounds that are named in quotation marks, or that are
    /// recordings of a line in quotation marks. The game need not be free of mistakes.
    pub fn named_media(&self) -> BTreeSet<&str> {
        let tasks = self.tasks().map(|(_, bytes)| bytes);
        let mut named = BTreeSet::new();
        for source in tasks.chain([&*self.script]) {
            let source = text::composed(&text::unicode(source));
            for piece in source.split(['"', '“', '”', '„']) {
                for endings in [&PICTURE_ENDINGS[..], &SOUND_ENDINGS] {
                    named.extend(self.find(piece, endings).map(|(path, _)| path));
                }
                named.extend(self.recording_path(piece));
            }
        }
        named
    }

    /// Whether the game would be different without its other files: it names one, or has a posture,
    /// a world or words of its own.
    pub fn needs_its_files(&self) -> bool {
        let is_own_data = |path: &str| {
            (is_ron(path) && path != OBJECTS_PATH) || has_ending(path, &super::ONTOLOGY_ENDINGS)
        };
        self.all().any(|(path, _)| is_own_data(path)) || !self.named_media().is_empty()
    }
}

/// Whether a file is written in RON or is a task.
fn is_source(path: &str) -> bool {
    is_ron(path) || world::task::is_task_file(path)
}

/// A text with its accents composed. Any other keeps its bytes, because the hash covers them.
fn composed(bytes: Arc<[u8]>) -> Arc<[u8]> {
    let Ok(source) = text::decode_stored("", &bytes) else {
        return bytes;
    };
    let composed = text::composed(&source);
    if composed == source {
        return bytes;
    }
    composed.into_bytes().into()
}

fn warning_of_guess(path: &str, bytes: &[u8]) -> Option<String> {
    if text::is_unicode(bytes) {
        return None;
    }
    warning_of_letters(path, &text::decode(path, bytes).ok()?)
}

/// Quotes the first line whose letters depend on a guess, so that the author can judge it.
fn warning_of_letters(path: &str, source: &str) -> Option<String> {
    // Curly quotation marks and dashes are the same in nearly every encoding of Windows.
    let is_guessed = |letter: char| !letter.is_ascii() && !"‘’“”„–—…".contains(letter);
    let mut lines = source.lines().zip(1..);
    let (line, number): (&str, u32) = lines.find(|(line, _)| line.contains(is_guessed))?;
    let quoted: String = line.trim().chars().take(MOST_QUOTED).collect();
    Some(format!(
        "{path} is in an old encoding, so its accents are a guess. Line {number} was read as: \
         {quoted} If a letter is wrong, save the file as UTF-8"
    ))
}
