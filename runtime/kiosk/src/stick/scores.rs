//! Finding the files that scorers have saved on a stick.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::folder::folder_entries;

const MAX_DEPTH: usize = 4;
const MAX_FOLDERS: usize = 2_000;

/// The CSV files under `root`, with those that are named as scores first.
pub fn sheets_on(root: &Path) -> Vec<PathBuf> {
    let mut sheets = Vec::new();
    let mut queue = VecDeque::from([(root.to_owned(), 0)]);
    for _ in 0..MAX_FOLDERS {
        let Some((folder, depth)) = queue.pop_front() else {
            break;
        };
        for entry in folder_entries(&folder) {
            if entry.is_folder && depth < MAX_DEPTH {
                queue.push_back((entry.path, depth + 1));
            } else if !entry.is_folder && entry.name.to_lowercase().ends_with(".csv") {
                sheets.push(entry.path);
            }
        }
    }
    sheets.sort_by_key(|path| !is_named_as_scores(path));
    sheets
}

/// The page for scoring saves its file under such a name.
pub fn is_named_as_scores(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.to_lowercase().starts_with("scores")
}
