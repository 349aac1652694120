//! Lines that a language's own voice has made ahead of play, and those that wait to be made.
//!
//! Each sentence is a file, named by a hash of what it says. So is each line that waits. Any
//! number of processes may use the folders at once.

mod files;
mod maker;
mod speech_file;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use self::files::{SPEECH, WAITING};
pub use self::maker::LineMaker;
use crate::voice::Sentence;
use crate::{Error, Utterance};

/// The stored lines of one language.
#[derive(Clone, Debug)]
pub struct StoredLines {
    folders: LineFolders,
    language: String,
    is_personal: bool,
}

/// The folders of the stored lines of every language.
#[derive(Clone, Debug)]
pub struct LineFolders {
    /// The folder for lines that any child may hear.
    pub common: PathBuf,
    /// The folder for lines that may have a child's name in them. It may be removed at any time.
    pub personal: PathBuf,
}

/// No more lines than this wait, however many a script makes up.
const MOST_WAITING: usize = 2_000;
/// The limit for all the lines together, which is about an hour and a half of speech.
const MOST_BYTES: u64 = 500_000_000;

impl LineFolders {
    /// The number of sentences that have been made.
    pub fn count_made(&self) -> usize {
        self.files(SPEECH).len()
    }

    /// The number of lines that wait to be made.
    pub fn count_waiting(&self) -> usize {
        self.files(WAITING).len()
    }

    /// Whether lines that nobody has missed yet would soon push out ones that are in use.
    pub fn are_nearly_full(&self) -> bool {
        let sizes = self.files(SPEECH).into_iter().flat_map(fs::metadata);
        sizes.map(|file| file.len()).sum::<u64>() > MOST_BYTES / 10 * 9
    }

    fn files(&self, ending: &str) -> Vec<PathBuf> {
        let mut paths = files::all_in([&self.common, &self.personal]);
        paths.retain(|path| path.extension().is_some_and(|its| its == ending));
        paths
    }
}

impl StoredLines {
    /// The lines in `language`. If `is_personal`, new ones go in the personal folder.
    pub fn new(folders: &LineFolders, language: &str, is_personal: bool) -> Self {
        Self {
            folders: folders.clone(),
            language: language.into(),
            is_personal,
        }
    }

    /// Whether every sentence of the line has a file.
    pub fn has(&self, text: &str) -> bool {
        let sentences = Sentence::all_in(text, &self.language);
        sentences
            .iter()
            .all(|sentence| self.find(sentence).is_some())
    }

    /// The line, if all of it has been made. A damaged sentence is removed, to be made again.
    pub fn read(&self, text: &str) -> Option<Utterance> {
        let read = |sentence: &Sentence| self.read_sentence(sentence).ok_or(());
        Sentence::join(text, &self.language, read).ok()
    }

    /// Puts the lines that are missing ahead of all that wait, in their order.
    pub fn ask_for(&self, texts: &[String]) -> Result<(), Error> {
        self.add_waiting(texts.iter(), SystemTime::now())
    }

    /// Puts the lines that are missing behind all that wait, in their order.
    pub fn ask_for_later(&self, texts: &[String]) -> Result<(), Error> {
        let ranks = self.folders.files(WAITING).into_iter();
        let last = ranks.filter_map(|path| files::modified(&path)).min();
        let new = texts.iter().filter(|text| !self.is_waiting(text));
        self.add_waiting(new, last.unwrap_or_else(SystemTime::now))
    }

    /// Whether the line has been asked for, and has been neither made nor given up.
    pub fn is_waiting(&self, text: &str) -> bool {
        self.waiting_path(text).exists()
    }

    /// A file's time is its rank, and the latest is made first. These come just after `rank`.
    fn add_waiting<'a>(
        &self,
        texts: impl Iterator<Item = &'a String>,
        mut rank: SystemTime,
    ) -> Result<(), Error> {
        let mut count = self.folders.count_waiting();
        for text in texts.filter(|text| !self.has(text)) {
            if !self.is_waiting(text) {
                if count >= MOST_WAITING {
                    continue;
                }
                count += 1;
            }
            rank -= Duration::from_millis(1);
            self.make_folder()?;
            files::write(
                &self.waiting_path(text),
                self.request(text).as_bytes(),
                rank,
            )
            .map_err(write_error(self.folder()))?;
        }
        Ok(())
    }

    /// The folder that new lines go in.
    fn folder(&self) -> &Path {
        if self.is_personal {
            &self.folders.personal
        } else {
            &self.folders.common
        }
    }

    fn make_folder(&self) -> Result<(), Error> {
        files::make_folder(self.folder()).map_err(write_error(self.folder()))
    }

    /// What the file of a line that waits holds.
    fn request(&self, text: &str) -> String {
        format!("{}\n{text}", self.language)
    }

    fn waiting_path(&self, text: &str) -> PathBuf {
        self.folder()
            .join(files::name(&self.request(text), WAITING))
    }

    fn find(&self, sentence: &Sentence) -> Option<PathBuf> {
        let name = files::name(&sentence.recipe(), SPEECH);
        let mut paths = [&self.folders.common, &self.folders.personal]
            .into_iter()
            .map(|folder| folder.join(&name));
        paths.find(|path| path.exists())
    }

    fn read_sentence(&self, sentence: &Sentence) -> Option<Utterance> {
        let path = self.find(sentence)?;
        let speech = fs::read(&path)
            .ok()
            .and_then(|bytes| speech_file::decode(&bytes));
        // Neither step is needed now, so a failure is ignored. When room is needed, the sentences
        // that were read longest ago give way.
        let _ = match speech {
            Some(_) => File::open(&path).and_then(|file| file.set_modified(SystemTime::now())),
            None => fs::remove_file(&path),
        };
        speech
    }
}

fn write_error(path: &Path) -> impl FnOnce(io::Error) -> Error {
    |cause| Error::Write {
        path: path.to_owned(),
        cause: cause.to_string(),
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::Mouth;
    use crate::lips::LIP_STEP;

    pub fn folders_in(root: &Path) -> LineFolders {
        LineFolders {
            common: root.join("common"),
            personal: root.join("personal"),
        }
    }

    /// Stores a stand-in for one sentence, which lasts `steps` lip steps.
    pub fn store(lines: &StoredLines, text: &str, steps: usize) -> PathBuf {
        let speech = Utterance {
            samples: vec![0.5; steps * LIP_STEP],
            lips: vec![
                Mouth {
                    open: 1.0,
                    wide: 0.2,
                    round: 0.0
                };
                steps
            ],
            ..Utterance::default()
        };
        let recipe = Sentence::all_in(text, &lines.language)[0].recipe();
        let path = lines.folder().join(files::name(&recipe, SPEECH));
        lines.make_folder().unwrap();
        files::write(&path, &speech_file::encode(&speech), SystemTime::now()).unwrap();
        path
    }

    #[test]
    fn a_line_is_put_together_from_sentences_of_its_own_language() {
        let root = tempfile::tempdir().unwrap();
        let folders = folders_in(root.path());
        let spanish = StoredLines::new(&folders, "es", false);
        store(&spanish, "¡Bravo!", 10);
        assert!(spanish.read("¡Bravo! Salta.").is_none());
        store(&spanish, "Salta.", 5);

        let line = spanish.read("¡Bravo! Salta.").unwrap();
        assert_eq!((line.lips.len(), line.samples.len()), (35, 35 * LIP_STEP));
        assert_eq!(
            [0, 10, 30].map(|step| line.lips[step].open),
            [1.0, 0.0, 1.0]
        );
        assert!((line.samples[0] - 0.5).abs() < 1e-4);
        assert!(!StoredLines::new(&folders, "fr", false).has("Bravo !"));
    }

    #[test]
    fn a_damaged_sentence_is_asked_for_again_and_a_whole_one_is_not() {
        let root = tempfile::tempdir().unwrap();
        let lines = StoredLines::new(&folders_in(root.path()), "es", false);
        let damages: [fn(&mut Vec<u8>); 4] = [
            |_| {},
            |bytes| bytes[500] ^= 1,
            |bytes| bytes.truncate(963),
            Vec::clear,
        ];
        for (index, damage) in damages.into_iter().enumerate() {
            let text = format!("Frase {index}.");
            let path = store(&lines, &text, 3);
            let mut bytes = fs::read(&path).unwrap();
            damage(&mut bytes);
            fs::write(&path, bytes).unwrap();
            assert_eq!(lines.read(&text).is_some(), index == 0);
            lines.ask_for(std::slice::from_ref(&text)).unwrap();
            assert_eq!(
                (lines.has(&text), lines.is_waiting(&text)),
                (index == 0, index > 0)
            );
        }
    }

    #[test]
    fn a_script_that_makes_up_lines_for_ever_cannot_fill_the_disk() {
        let root = tempfile::tempdir().unwrap();
        let folders = folders_in(root.path());
        let texts: Vec<String> = (0..MOST_WAITING + 10)
            .map(|count| count.to_string())
            .collect();
        StoredLines::new(&folders, "es", true)
            .ask_for(&texts)
            .unwrap();
        assert_eq!(folders.count_waiting(), MOST_WAITING);
        assert!(!folders.common.exists());
    }
}
