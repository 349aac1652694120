//! The folder of model files.

mod checksum;
mod download;
mod fetch;
mod folder;
mod search;

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::{Error, Fetched, Model, pins};

/// A folder of checked model files: the makers' originals, and ONNX conversions of the TFLite ones.
#[derive(Clone, Debug)]
pub struct Store {
    dir: PathBuf,
}

/// How far a fetch has come with one download or conversion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress<'a> {
    /// The current task, such as "downloading the voice".
    pub what: &'a str,
    /// Bytes so far.
    pub done: u64,
    /// Bytes in all. This is 0 while npm or pip works, since they do not report their progress.
    pub total: u64,
}

impl Store {
    /// The store in `dir`, which need not exist yet.
    pub fn new(dir: PathBuf) -> Self {
        Self { dir }
    }

    /// `playwall/models` in `$XDG_CACHE_HOME`, or else in `~/.cache`.
    pub fn default_dir() -> PathBuf {
        let xdg = env::var_os("XDG_CACHE_HOME")
            .map(PathBuf::from)
            .filter(|dir| dir.is_absolute());
        let cache = xdg.unwrap_or_else(|| env::home_dir().unwrap_or_default().join(".cache"));
        cache.join("playwall/models")
    }

    /// The store's folder.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// The file to load for `model` (ONNX, for a network), after checking its hash.
    pub fn path(&self, model: Model) -> Result<PathBuf, Error> {
        let path = self.usable_path(model);
        if model.spec().conversion.is_some() {
            self.read(model)?;
            return Ok(path);
        }
        match pins::is_file_pinned(model, &path) {
            Ok(true) => Ok(path),
            Ok(false) => Err(Error::Damaged { model, path }),
            Err(cause) => Err(self.unreadable(model, cause)),
        }
    }

    /// The checked contents of the file that [`path`](Self::path) names.
    pub fn read(&self, model: Model) -> Result<Vec<u8>, Error> {
        let path = self.usable_path(model);
        let bytes = fs::read(&path).map_err(|cause| self.unreadable(model, cause))?;
        let is_intact = match model.spec().conversion {
            Some(_) => checksum::is_sealed(model, &bytes),
            None => pins::is_pinned(model, &bytes),
        };
        if is_intact {
            Ok(bytes)
        } else {
            Err(Error::Damaged { model, path })
        }
    }

    /// The makers' file for `model`, if the store holds an undamaged copy.
    pub fn original(&self, model: Model) -> Option<Vec<u8>> {
        fs::read(self.dir.join(model.spec().names[0]))
            .ok()
            .filter(|bytes| pins::is_pinned(model, bytes))
    }

    /// Those of [`Model::ALL`] that are absent or damaged, [optional](Model::is_optional) ones too.
    pub fn missing(&self) -> Vec<Model> {
        Model::ALL
            .into_iter()
            .filter(|&model| self.read(model).is_err())
            .collect()
    }

    /// Whether the store has the files of `language`'s [own voice](Model::VOICES). This is quick,
    /// because it does not check them.
    pub fn has_voice(&self, language: &str) -> bool {
        Model::voice_of(language)
            .is_some_and(|models| models.into_iter().all(|model| self.has(model)))
    }

    /// Installs every model that is absent or damaged. Models are downloaded from their makers,
    /// unless `from` names a folder, archive or file to take them from without any network.
    ///
    /// A failure does not stop the other models. An optional model that cannot be had is left out
    /// of the result.
    pub fn fetch(
        &self,
        from: Option<&Path>,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Vec<Fetched>, Error> {
        self.fetch_with_voices(&[], from, progress)
    }

    /// The same, with these `languages`' own voices. Any other voice is left out, unless the store
    /// has it already or `from` holds it.
    pub fn fetch_with_voices(
        &self,
        languages: &[String],
        from: Option<&Path>,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Vec<Fetched>, Error> {
        let voices: BTreeSet<Model> = Model::VOICES
            .into_iter()
            .flat_map(|voice| voice.1)
            .collect();
        let asked: Vec<Model> = languages
            .iter()
            .filter_map(|code| Model::voice_of(code))
            .flatten()
            .collect();
        let is_wanted = |model: &Model| asked.contains(model) || self.has(*model);
        let (wanted, others): (Vec<_>, Vec<_>) = voices.into_iter().partition(is_wanted);
        let offered = from.map_or(Vec::new(), |path| fetch::found_in(path, &others));
        let models = [&Model::ALL[..], &wanted, &offered].concat();
        fetch::fetch(self, &models, from, progress)
    }

    fn has(&self, model: Model) -> bool {
        self.usable_path(model).exists()
    }

    fn unreadable(&self, model: Model, cause: std::io::Error) -> Error {
        match cause.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Error::Missing {
                model,
                dir: self.dir.clone(),
            },
            _ => Error::Io {
                action: "read",
                path: self.usable_path(model),
                cause,
                remedy: "check its permissions, or remove it and run `playwall models fetch`",
            },
        }
    }

    fn usable_path(&self, model: Model) -> PathBuf {
        let spec = model.spec();
        let name = match &spec.conversion {
            Some(conversion) => conversion.name,
            None => spec.names[0],
        };
        self.dir.join(name)
    }
}
