//! Finding games among whatever else a stick holds. Only names are read, and no link is followed.

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use runner::games::{self, is_junk, is_main_script, is_script};

const MOST_DEPTH: usize = 4;
const MOST_ENTRIES: usize = 200_000;
const MOST_GAMES: usize = 50;

/// Each game's script, folder or zip, the shallowest first, and what limited the search.
pub fn games_in(root: &Path) -> Result<(Vec<PathBuf>, Vec<String>)> {
    fs::read_dir(root).map_err(|cause| {
        anyhow!(
            "cannot read {} ({cause}); plug the stick in again, or name a folder",
            root.display()
        )
    })?;
    let mut found = Vec::new();
    let mut remarks = Vec::new();
    let mut entries_left = MOST_ENTRIES;
    let mut folders = VecDeque::from([(root.to_owned(), 0)]);
    while let Some((folder, depth)) = folders.pop_front() {
        let mut scripts = Vec::new();
        let mut zips = Vec::new();
        let mut inside = Vec::new();
        let entries = fs::read_dir(&folder).inspect_err(|cause| {
            let name = folder.strip_prefix(root).unwrap_or(&folder).display();
            remarks.push(format!("The folder {name} could not be read ({cause}). If the stick was pulled out, plug it in again."));
        });
        for entry in entries
            .into_iter()
            .flatten()
            .map_while(Result::ok)
            .take(entries_left)
        {
            entries_left -= 1;
            match entry.file_name().to_string_lossy().to_lowercase() {
                _ if is_junk(&entry.file_name().to_string_lossy()) => {}
                _ if entry.file_type().is_ok_and(|kind| kind.is_dir()) => inside.push(entry.path()),
                name if is_script(&name) => scripts.push(entry.path()),
                name if name.ends_with(".zip") && !name.starts_with("playwall-") => {
                    zips.push(entry.path())
                }
                _ => {}
            }
        }
        if depth > 0
            && scripts
                .iter()
                .any(|script| is_main_script(&script.to_string_lossy()))
        {
            found.push(folder);
            continue;
        }
        scripts.extend(
            zips.into_iter()
                .filter(|zip| zip.is_symlink() || games::may_be_a_zipped_game(zip)),
        );
        scripts.sort();
        inside.sort();
        found.extend(scripts);
        if depth < MOST_DEPTH {
            folders.extend(inside.into_iter().map(|folder| (folder, depth + 1)));
        }
        if entries_left == 0 {
            remarks.push(format!(
                "Only the first {MOST_ENTRIES} files were looked at. Put games at the top of the stick."
            ));
            break;
        }
    }
    if found.len() > MOST_GAMES {
        remarks.push(format!(
            "Only {MOST_GAMES} of the {} games were looked at. Bring the others on another stick.",
            found.len()
        ));
    } else if found.is_empty() {
        remarks.push(format!("A game is a file that ends in .acta or .task, or a folder or zip with game.acta in it, at most {MOST_DEPTH} folders deep."));
    }
    found.truncate(MOST_GAMES);
    remarks.truncate(3);
    Ok((found, remarks))
}
