//! The folder that holds what a clinic owns, and the ways of writing in it that survive a power cut.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::{DirBuilderExt, FileExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::Error;

/// The data folder, which need not exist yet.
#[derive(Clone, Debug)]
pub struct DataFolder(PathBuf);

/// Begins the name of a file or folder that is not yet whole.
pub(crate) const DRAFT: &str = ".draft-";

/// A JSON file's content, behind its format's version.
#[derive(Serialize, Deserialize)]
pub(crate) struct Versioned<T> {
    pub format: u32,
    #[serde(flatten)]
    pub content: T,
}

impl DataFolder {
    /// The data folder at `path`.
    pub fn new(path: PathBuf) -> Self {
        Self(path)
    }

    /// The path of `name` inside it.
    pub fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.join(name)
    }

    /// The folder called `name` inside it, made if need be.
    pub fn make(&self, name: &str) -> Result<PathBuf, Error> {
        let path = self.join(name);
        self.with_room(|| private_folder().recursive(true).create(&path))
            .map_err(Error::writing(&path))?;
        Ok(path)
    }

    /// Stores a small file. If the power fails, the old one or the new one is there, whole.
    pub fn store(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        self.make("")?;
        self.with_room(|| replace(path, |file| file.write_all(bytes)))
            .map_err(Error::writing(path))
    }

    /// Stores `content` as JSON that says which `format` it has.
    pub fn store_json(
        &self,
        path: &Path,
        format: u32,
        content: &impl Serialize,
    ) -> Result<(), Error> {
        self.store(path, &json_file(path, format, content)?)
    }

    /// Adds lines to the file at `path`. One that a power cut left torn is closed first, so that it spoils no other.
    pub(crate) fn append_lines(&self, path: &Path, lines: &[impl Serialize]) -> Result<(), Error> {
        let append = || {
            let mut file = self.with_room(|| private_file().append(true).open(path))?;
            file.lock()?;
            let length = file.metadata()?.len();
            let mut last = *b"\n";
            file.read_at(&mut last, length.saturating_sub(1))?;
            let mut text = String::from(if last == *b"\n" { "" } else { "\n" });
            for line in lines {
                text += &serde_json::to_string(line)?;
                text.push('\n');
            }
            self.with_room(|| {
                file.write_all(text.as_bytes())
                    .inspect_err(|_| _ = file.set_len(length))
            })?;
            file.sync_data()
        };
        if lines.is_empty() {
            Ok(())
        } else {
            append().map_err(Error::writing(path))
        }
    }
}

/// The bytes of a JSON file that is to go at `path`. One that [`read_json`] would not take is refused.
pub(crate) fn json_file(
    path: &Path,
    format: u32,
    content: &impl Serialize,
) -> Result<Vec<u8>, Error> {
    let text = serde_json::to_string_pretty(&Versioned { format, content });
    let text = text.map_err(|cause| Error::writing(path)(cause.into()))? + "\n";
    if text.len() > acta::MAX_SCRIPT_BYTES {
        return Err(Error::Refused(format!(
            "{} would pass its limit of 1 MiB, so nothing was changed; give shorter texts, or remove some goals",
            path.display()
        )));
    }
    Ok(text.into_bytes())
}

/// Reads what [`DataFolder::store_json`] stored, in `newest` format or an older one. `None` if there is no such file.
pub fn read_json<T: DeserializeOwned>(
    path: &Path,
    newest: u32,
    remedy: &'static str,
) -> Result<Option<T>, Error> {
    let damaged = |problem: String| Error::Damaged {
        path: path.into(),
        problem,
        remedy,
    };
    let bytes = match read(path, acta::MAX_SCRIPT_BYTES as u64) {
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        other => other.map_err(|cause| damaged(cause.to_string()))?,
    };
    let text = acta::text::decode("it", &bytes).map_err(|cause| damaged(cause.to_string()))?;
    let parse_error = |cause: serde_json::Error| damaged(cause.to_string());
    let Versioned::<serde_json::Value> { format, content } =
        serde_json::from_str(&text).map_err(parse_error)?;
    if format > newest {
        return Err(Error::Newer(path.into()));
    }
    serde_json::from_value(content)
        .map(Some)
        .map_err(parse_error)
}

/// Opens an ordinary file of at most `most_bytes`. It looks first, because opening a pipe would wait for ever.
pub(crate) fn open(path: &Path, most_bytes: u64) -> io::Result<File> {
    match fs::metadata(path)? {
        about if !about.is_file() => Err(io::Error::other("it is not an ordinary file")),
        about if about.len() > most_bytes => Err(io::Error::other(format!(
            "it is over the limit of {} MiB",
            most_bytes >> 20
        ))),
        _ => File::open(path),
    }
}

pub(crate) fn read(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path, most_bytes)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Puts what `write` makes in the place of `path`, all at once. Only its owner can read it.
pub fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let folder = path
        .parent()
        .filter(|folder| *folder != Path::new(""))
        .unwrap_or(Path::new("."));
    // The library's own errors would name the draft, which means nothing to the user.
    let create = |draft: &Path| private_file().create_new(true).open(draft);
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT)
        .make_in(folder, create)?;
    write(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    sync_folder(folder);
    Ok(())
}

/// A file survives a power cut only if the folder that names it does. Not every file system can be asked.
pub(crate) fn sync_folder(folder: &Path) {
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
}

/// The names in a folder, in order. One that does not exist has none.
pub(crate) fn names_in(folder: &Path) -> io::Result<Vec<String>> {
    let entries = match fs::read_dir(folder) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        other => other?,
    };
    let names = entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.sort();
    Ok(names)
}

/// Up to 14 consonants: no spreadsheet takes them for a number, and they spell nothing.
pub(crate) fn random_letters(count: u32) -> String {
    const LETTERS: &[u8; 20] = b"bcdfghjklmnpqrstvwxz";
    let number = RandomState::new().hash_one(());
    (0..count)
        .map(|place| char::from(LETTERS[(number / 20u64.pow(place) % 20) as usize]))
        .collect()
}

/// Stands for `text` where the text itself should not be kept.
pub(crate) fn digest(text: &str) -> String {
    Sha256::digest(text)
        .iter()
        .take(10)
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// Makes folders that only their owner can enter.
pub(crate) fn private_folder() -> DirBuilder {
    let mut builder = DirBuilder::new();
    builder.mode(0o700);
    builder
}

/// Makes files that only their owner can read.
pub(crate) fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.mode(0o600).read(true).write(true).create(true);
    options
}
