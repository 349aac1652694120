//! One folder of a stick, as a therapist browses it.

use std::path::{Path, PathBuf};

use runner::games::is_junk;

use super::mounts::paths_in;
use crate::alphabet::simplified;

pub struct FolderEntry {
    pub name: String,
    pub path: PathBuf,
    pub is_folder: bool,
}

/// The files and folders in `folder`, in order of name. Links are left out, and so is what other
/// systems keep on a stick for themselves.
pub fn folder_entries(folder: &Path) -> Vec<FolderEntry> {
    let mut entries = Vec::new();
    for path in paths_in(folder) {
        let Ok(about) = path.symlink_metadata() else {
            continue;
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if (about.is_file() || about.is_dir()) && !is_junk(&name) {
            entries.push(FolderEntry {
                name: name.into_owned(),
                is_folder: about.is_dir(),
                path,
            });
        }
    }
    entries.sort_by_key(|entry| simplified(&entry.name));
    entries
}
