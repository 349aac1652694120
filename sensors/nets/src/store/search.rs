//! Finding model files by their hashes in folders, npm packages and wheels.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use super::checksum;
use crate::Model;

/// Folders entered below the one given: enough for a clone of the voices' repository on a stick.
const MAX_DEPTH: usize = 6;

/// Looks through the folder, archive or single file at `path`.
pub(super) fn search(path: &Path, wanted: &[Model]) -> Finds {
    let mut finds = Finds {
        root: path.to_owned(),
        wanted: wanted.to_vec(),
        found: BTreeMap::new(),
        wrong: BTreeMap::new(),
        unreadable: None,
    };
    finds.visit(path, 0);
    finds
}

pub(super) struct Finds {
    root: PathBuf,
    wanted: Vec<Model>,
    found: BTreeMap<Model, Vec<u8>>,
    /// Complaints about files with a model's name but other contents.
    wrong: BTreeMap<Model, String>,
    /// The first complaint about something that might have held a model.
    unreadable: Option<String>,
}

impl Finds {
    /// The checked original of `model`, or why there is none.
    pub fn take(&mut self, model: Model) -> Result<Vec<u8>, String> {
        self.found.remove(&model).ok_or_else(|| {
            self.wrong.remove(&model).unwrap_or_else(|| {
                let aside = self
                    .unreadable
                    .as_ref()
                    .map(|why| format!(" ({why})"))
                    .unwrap_or_default();
                format!(
                    "{} is not in {}{aside}",
                    model.spec().names[0],
                    self.root.display()
                )
            })
        })
    }

    fn visit(&mut self, path: &Path, depth: usize) {
        if !self.wanted.is_empty()
            && let Err(cause) = self.try_visit(path, depth)
        {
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
            children
                .iter()
                .for_each(|child| self.visit(child, depth + 1));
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
                (0..archive.len()).try_for_each(|index| {
                    let name = archive
                        .name_for_index(index)
                        .transpose()?
                        .unwrap_or_default()
                        .into_owned();
                    let mut entry = archive.by_index(index)?;
                    self.consider(&inside(path, Path::new(&name)), entry.size(), &mut entry)
                })
            }
            _ => self.consider(path, metadata.len(), &mut file),
        }
    }

    fn visit_tar(&mut self, path: &Path, contents: impl Read) -> io::Result<()> {
        tar::Archive::new(contents)
            .entries()?
            .try_for_each(|entry| {
                let mut entry = entry?;
                let name = inside(path, &entry.path()?);
                self.consider(&name, entry.size(), &mut entry)
            })
    }

    /// Reads only files of a pinned length, so a large folder is searched quickly.
    fn consider(&mut self, path: &Path, len: u64, contents: &mut dyn Read) -> io::Result<()> {
        let mut bytes = Vec::new();
        for model in self.wanted.clone() {
            let spec = model.spec();
            let pin = spec.pins.iter().find(|pin| pin.0 == len);
            if pin.is_some() && bytes.is_empty() {
                contents.take(len).read_to_end(&mut bytes)?;
            }
            if checksum::is_pinned(model, &bytes) {
                self.wanted.retain(|&other| other != model);
                self.found.insert(model, bytes);
                break;
            }
            if spec.names.iter().any(|name| path.ends_with(name)) {
                let detail = match pin {
                    Some((_, hash)) => {
                        format!("sha256 {}, expected {hash}", checksum::sha256(&bytes))
                    }
                    None => {
                        format!(
                            "{len} bytes, expected {} with sha256 {}",
                            spec.pins[0].0, spec.pins[0].1
                        )
                    }
                };
                self.wrong.insert(
                    model,
                    format!("{} has the wrong hash ({detail})", path.display()),
                );
            }
        }
        Ok(())
    }
}

/// A name for messages. Nothing is ever unpacked to it.
fn inside(archive: &Path, entry: &Path) -> PathBuf {
    archive.join(entry.strip_prefix("/").unwrap_or(entry))
}
