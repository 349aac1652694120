//! Makes the lines that wait, and keeps their folders within a limit.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::SystemTime;

use super::files::{self, SPEECH, WAITING};
use super::{LineFolders, MOST_BYTES, StoredLines, speech_file, write_error};
use crate::voice::Sentence;
use crate::{Error, NativeVoice};

/// Runs a language's own voice, which takes about a gigabyte, and stores what it says.
pub struct LineMaker {
    store: nets::Store,
    /// The voice is loaded when the first sentence is made.
    voice: Option<NativeVoice>,
}

/// No line is made on a disk with less room than this, which the logs may need.
const LEAST_FREE_BYTES: u64 = 200_000_000;

impl LineMaker {
    /// A maker with the voices in `store`.
    pub fn new(store: &nets::Store) -> Self {
        Self {
            store: store.clone(),
            voice: None,
        }
    }

    /// Makes the line that has the first turn among those that wait. Returns false if none waits.
    pub fn make_next_waiting(&mut self, folders: &LineFolders) -> Result<bool, Error> {
        let waiting = folders.files(WAITING);
        let Some(path) = waiting.iter().max_by_key(|path| files::modified(path)) else {
            return Ok(false);
        };
        let request = fs::read_to_string(path).unwrap_or_default();
        let made = match request.split_once('\n') {
            Some((language, text)) if self.store.has_voice(language) => {
                let is_personal = path.starts_with(&folders.personal);
                self.make_sentences(&StoredLines::new(folders, language, is_personal), text)
            }
            _ => Ok(()),
        };
        // A line that fails is given up too, so that it does not hold up the others.
        remove(path)?;
        made.map(|()| true)
    }

    /// Makes each sentence of `text` that `lines` lacks.
    pub fn make(&mut self, lines: &StoredLines, text: &str) -> Result<(), Error> {
        lines.make_folder()?;
        self.make_sentences(lines, text)
    }

    fn make_sentences(&mut self, lines: &StoredLines, text: &str) -> Result<(), Error> {
        let folder = lines.folder();
        for sentence in Sentence::all_in(text, &lines.language) {
            if lines.read_sentence(&sentence).is_some() {
                continue;
            }
            let voice = match &mut self.voice {
                Some(voice) => voice,
                unloaded => unloaded.insert(NativeVoice::load(&self.store)?),
            };
            let bytes = speech_file::encode(&voice.speak_sentence(&sentence)?);
            let path = folder.join(files::name(&sentence.recipe(), SPEECH));
            match check_room(folder).and_then(|()| files::write(&path, &bytes, SystemTime::now())) {
                // The personal folder has gone because a child was erased, and must not come back.
                Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(()),
                written => written.map_err(write_error(folder))?,
            }
            keep_within(&lines.folders, MOST_BYTES)?;
        }
        Ok(())
    }
}

fn check_room(folder: &Path) -> io::Result<()> {
    let disk = rustix::fs::statvfs(folder)?;
    if disk.f_bavail.saturating_mul(disk.f_frsize) < LEAST_FREE_BYTES {
        return Err(io::Error::other("the disk is nearly full"));
    }
    Ok(())
}

/// Removes the files that were read longest ago, until the rest fit in `most_bytes`. Drafts that a
/// crash left behind go in the same way.
fn keep_within(folders: &LineFolders, most_bytes: u64) -> Result<(), Error> {
    let mut paths = files::all_in([&folders.common, &folders.personal]);
    paths.retain(|path| path.extension().is_none_or(|ending| ending != WAITING));
    paths.sort_by_cached_key(|path| files::modified(path));
    let mut total = 0;
    for path in paths.iter().rev() {
        total += path.metadata().map_or(0, |file| file.len());
        if total > most_bytes {
            remove(path)?;
        }
    }
    Ok(())
}

fn remove(path: &Path) -> Result<(), Error> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.map_err(write_error(path)),
    }
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::time::Duration;

    use super::super::tests::{folders_in, store};
    use super::*;

    #[test]
    fn the_sentence_that_was_read_longest_ago_gives_way() {
        let root = tempfile::tempdir().unwrap();
        let folders = folders_in(root.path());
        let lines = StoredLines::new(&folders, "es", false);
        let texts = ["Uno.", "Dos.", "Tres."];
        for (seconds, text) in (1..).zip(texts) {
            let file = File::open(store(&lines, text, 10)).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds))
                .unwrap();
        }
        lines.read("Uno.").unwrap();
        keep_within(&folders, 20_000).unwrap();
        assert_eq!(texts.map(|text| lines.has(text)), [true, false, true]);
    }

    #[test]
    fn lines_are_taken_in_order_and_given_up_without_their_voice() {
        let root = tempfile::tempdir().unwrap();
        let folders = folders_in(root.path());
        let lines = StoredLines::new(&folders, "es", false);
        let texts = ["Uno.", "Dos.", "Tres.", "Cuatro."].map(String::from);
        lines.ask_for(&texts[..2]).unwrap();
        lines.ask_for_later(&texts[1..]).unwrap();
        let no_models = nets::Store::new(root.path().join("models"));
        let mut maker = LineMaker::new(&no_models);
        for text in &texts {
            assert!(lines.is_waiting(text));
            assert!(maker.make_next_waiting(&folders).unwrap());
            assert!(!lines.is_waiting(text) && !lines.has(text));
        }
        assert!(!maker.make_next_waiting(&folders).unwrap());
    }
}
