//! Installs the models that a store lacks.
//!
//! Undamaged models are left alone. A model whose original is still in the store is converted
//! again. Only the rest are downloaded, or searched for in the path that the user gave.

use std::collections::BTreeMap;
use std::path::Path;

use prost::Message;

use super::folder::LockedFolder;
use super::search::{SearchResults, search};
use super::{Progress, Store, checksum, download};
use crate::model::{Origin, Package};
use crate::{Error, Fetched, Model, onnx, tflite};

pub(super) fn fetch(
    store: &Store,
    models: &[Model],
    from: Option<&Path>,
    progress: &mut dyn FnMut(Progress),
) -> Result<Vec<Fetched>, Error> {
    if let Some(path) = from {
        path.metadata().map_err(|cause| Error::Io {
            action: "read",
            path: path.to_owned(),
            cause,
            remedy: "give `--from` a folder, a package or a model file",
        })?;
    }
    let is_intact = |model: Model| {
        store.read(model).is_ok()
            && (model.spec().conversion.is_none() || store.original(model).is_some())
    };
    // The lock is taken only if something is needed, so a complete store may be read-only.
    let needed: Vec<Model> = models
        .iter()
        .copied()
        .filter(|&model| !is_intact(model))
        .collect();
    let mut failed = BTreeMap::new();
    if !needed.is_empty() {
        let folder = LockedFolder::lock(store.dir())?;
        // Another fetch may have installed some of the models while this one waited for the lock.
        let wanted = needed
            .iter()
            .filter(|&&model| !is_intact(model))
            .map(|&model| (model, Vec::new()));
        let mut installer = Installer {
            folder,
            wanted: wanted.collect(),
            progress,
        };
        for model in installer.wanted_models() {
            if let Some(original) = store.original(model) {
                installer.try_install(model, Ok(original));
            }
        }
        match from {
            Some(path) => {
                let models = installer.wanted_models();
                let results = search(path, &models);
                installer.install_found(models, results);
            }
            None => installer.download(),
        }
        failed = installer.wanted;
    }

    let ready = models
        .iter()
        .copied()
        .filter(|model| !failed.contains_key(model));
    let fetched = ready
        .map(|model| Fetched {
            model,
            was_installed: !needed.contains(&model),
        })
        .collect();
    let failed: Vec<_> = failed
        .into_iter()
        .map(|(model, reasons)| (model, reasons.join("; ")))
        .collect();
    if failed.iter().any(|(model, _)| !model.is_optional()) {
        return Err(Error::Incomplete {
            fetched,
            failed,
            offline: from.is_some(),
        });
    }
    for (model, why) in failed {
        log::warn!("going without the optional {model}: {why}");
    }
    Ok(fetched)
}

/// Those of `models` that the folder, archive or file at `path` holds.
pub(super) fn found_in(path: &Path, models: &[Model]) -> Vec<Model> {
    let mut results = search(path, models);
    let is_found = |model: &Model| results.take(*model).is_ok();
    models.iter().copied().filter(is_found).collect()
}

/// The state of a fetch that has something to install.
struct Installer<'a> {
    folder: LockedFolder,
    /// The models still to install, each with what has gone wrong so far.
    wanted: BTreeMap<Model, Vec<String>>,
    progress: &'a mut dyn FnMut(Progress),
}

impl Installer<'_> {
    fn wanted_models(&self) -> Vec<Model> {
        self.wanted.keys().copied().collect()
    }

    fn download(&mut self) {
        let mut tried = Vec::new();
        for model in self.wanted_models() {
            match model.spec().origin {
                Origin::Hub { repository, folder } => {
                    let name = model.spec().names.last().copied().unwrap_or_default();
                    let url = download::hub_url(repository, folder, name);
                    let original = download::file(&url, model, self.progress);
                    self.try_install(model, original);
                }
                Origin::Packages(packages) => {
                    for &package in packages {
                        if self.wanted.contains_key(&model) && !tried.contains(&package) {
                            tried.push(package);
                            self.install_from_package(package);
                        }
                    }
                }
            }
        }
    }

    fn install_from_package(&mut self, package: Package) {
        let mut models = self.wanted_models();
        models.retain(
            |model| matches!(model.spec().origin, Origin::Packages(all) if all.contains(&package)),
        );
        match download::package(package, &self.folder.workspace(), self.progress) {
            Ok(archive) => {
                let results = search(&archive, &models);
                self.install_found(models, results);
            }
            Err(why) => {
                for model in models {
                    self.try_install(model, Err(why.clone()));
                }
            }
        }
    }

    fn install_found(&mut self, models: Vec<Model>, mut results: SearchResults) {
        for model in models {
            self.try_install(model, results.take(model));
        }
    }

    /// Installs `model` from its `original`, or notes why that could not be done.
    fn try_install(&mut self, model: Model, original: Result<Vec<u8>, String>) {
        match original.and_then(|bytes| self.install(model, &bytes)) {
            Ok(()) => {
                self.wanted.remove(&model);
            }
            Err(why) => self.wanted.entry(model).or_default().push(why),
        }
    }

    fn install(&mut self, model: Model, original: &[u8]) -> Result<(), String> {
        let what = &format!("installing the {model}");
        let total = original.len() as u64;
        (self.progress)(Progress {
            what,
            done: 0,
            total,
        });
        self.folder.install(model.spec().names[0], original)?;
        if let Some(conversion) = &model.spec().conversion {
            let graph = tflite::read(original, conversion.outputs)
                .map_err(|cause| format!("cannot convert it to ONNX: {cause}"))?;
            let sealed = checksum::seal(model, onnx::write(&graph).encode_to_vec());
            self.folder.install(conversion.name, &sealed)?;
        }
        (self.progress)(Progress {
            what,
            done: total,
            total,
        });
        Ok(())
    }
}
