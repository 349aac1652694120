//! A game in a folder.

use std::fs;
use std::path::Path;

use anyhow::Result;
use pack::{Contents, is_junk};

use crate::files::{open, unreadable};

pub fn read(root: &Path) -> Result<Contents> {
    let mut contents = Contents::new(root);
    let mut folders = vec![(root.to_owned(), String::new())];
    let mut files = Vec::new();
    // Every name is counted before any file is read, so a folder of holiday photos is refused at
    // once.
    while let Some((folder, prefix)) = folders.pop() {
        for entry in fs::read_dir(&folder).map_err(|cause| unreadable(&folder, &cause))? {
            let entry = entry.map_err(|cause| unreadable(&folder, &cause))?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if is_junk(&name) {
                continue;
            }
            let path = entry.path();
            let inside = format!("{prefix}{name}");
            let about = entry
                .metadata()
                .map_err(|cause| unreadable(&path, &cause))?;
            let is_useful = contents.meet(&inside)?;
            if about.is_symlink() && (is_useful || path.is_dir()) {
                return Err(contents.escapes(&inside, "is a link").into());
            } else if about.is_dir() {
                folders.push((path, format!("{inside}/")));
            } else if is_useful {
                files.push((inside, about.len(), path));
            }
        }
    }
    for (inside, size, path) in files {
        contents.add(&inside, size, open(&path)?)?;
    }
    Ok(contents)
}
