//! Finding model files by their hashes in folders, npm packages and wheels.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use crate::{Model, pins};

/// How many levels of folders are entered below the one given. This is enough for a clone of the
/// voices' repository on a USB stick.
const MAX_DEPTH: usize = 6;

/// Looks through the folder, archive or single file at `path`.
pub(super) fn search(path: &Path, wanted: &[Model]) -> SearchResults {
    let mut results = SearchResults {
        root: path.to_owned(),
        wanted: wanted.to_vec(),
        found: BTreeMap::new(),
        mismatches: BTreeMap::new(),
        unreadable: None,
    };
    results.visit(path, 0);
    results
}

/// The models that a search has found, and what went wrong with the others.
pub(super) struct SearchResults {
    root: PathBuf,
    wanted: Vec<Model>,
    found: BTreeMap<Model, Vec<u8>>,
    /// An error message for each file that has a model's name but other contents.
    mismatches: BTreeMap<Model, String>,
    /// The first error in reading something that might have held a model.
    unreadable: Option<String>,
}

impl SearchResults {
    /// The checked original of `model`, or why there is none.
    pub fn take(&mut self, model: Model) -> Result<Vec<u8>, String> {
        if let Some(bytes) = self.found.remove(&model) {
            return Ok(bytes);
        }
        if let Some(why) = self.mismatches.remove(&model) {
            return Err(why);
        }
        let aside = match &self.unreadable {
            Some(why) => format!(" ({why})"),
            None => String::new(),
        };
        Err(format!(
            "{} is not in {}{aside}",
            model.spec().names[0],
            self.root.display()
        ))
    }

    fn visit(&mut self, path: &Path, depth: usize) {
        if self.wanted.is_empty() {
            return;
        }
        if let Err(cause) = self.try_visit(path, depth) {
            self.unreadable
                .get_or_insert_with(|| format!("cannot read {}: {cause}", path.display()));
        }
    }

    fn try_visit(&mut self, path: &Path, depth: usize) -> io::Result<()> {
        let metadata = path.metadata()?;
        if metadata.is_dir() && depth <= MAX_DEPTH {
            let mut children = fs::read_dir(path)?
                .map(|entry| Ok(entry?.path()))
                .collect::<io::Result<Vec<_>>>()?;
            children.sort();
            for child in &children {
                self.visit(child, depth + 1);
            }
        }
        // Opening a pipe or a device could wait for ever.
        if !metadata.is_file() {
            return Ok(());
        }
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let mut file = BufReader::new(File::open(path)?);
        match extension.to_str() {
            Some("tgz" | "gz") => self.visit_tar(path, flate2::bufread::GzDecoder::new(file)),
            Some("tar") => self.visit_tar(path, file),
            Some("whl" | "zip") => {
                let mut archive = zip::ZipArchive::new(file)?;
                for index in 0..archive.len() {
                    let name = archive
                        .name_for_index(index)
                        .transpose()?
                        .unwrap_or_default()
                        .into_owned();
                    let mut entry = archive.by_index(index)?;
                    let entry_path = path_in_archive(path, Path::new(&name));
                    self.check_file(&entry_path, entry.size(), &mut entry)?;
                }
                Ok(())
            }
            _ => self.check_file(path, metadata.len(), &mut file),
        }
    }

    fn visit_tar(&mut self, path: &Path, contents: impl Read) -> io::Result<()> {
        let mut archive = tar::Archive::new(contents);
        for entry in archive.entries()? {
            let mut entry = entry?;
            let name = path_in_archive(path, &entry.path()?);
            self.check_file(&name, entry.size(), &mut entry)?;
        }
        Ok(())
    }

    /// Checks whether one file is a wanted model. Only files of a pinned length are read, so a
    /// large folder is searched quickly.
    fn check_file(&mut self, path: &Path, len: u64, contents: &mut dyn Read) -> io::Result<()> {
        let mut bytes = Vec::new();
        for model in self.wanted.clone() {
            let spec = model.spec();
            let pin = spec.pins.iter().find(|pin| pin.0 == len);
            if pin.is_some() && bytes.is_empty() {
                contents.take(len).read_to_end(&mut bytes)?;
            }
            if pins::is_pinned(model, &bytes) {
                self.wanted.retain(|&other| other != model);
                self.found.insert(model, bytes);
                break;
            }
            if spec.names.iter().any(|name| path.ends_with(name)) {
                let detail = match pin {
                    Some((_, hash)) => {
                        format!("sha256 {}, expected {hash}", pins::sha256(&bytes))
                    }
                    None => {
                        format!(
                            "{len} bytes, expected {} with sha256 {}",
                            spec.pins[0].0, spec.pins[0].1
                        )
                    }
                };
                self.mismatches.insert(
                    model,
                    format!("{} has the wrong hash ({detail})", path.display()),
                );
            }
        }
        Ok(())
    }
}

/// The path by which messages name an `entry` of an `archive`. Nothing is ever unpacked to it.
fn path_in_archive(archive: &Path, entry: &Path) -> PathBuf {
    archive.join(entry.strip_prefix("/").unwrap_or(entry))
}
