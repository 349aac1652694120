//! Finding games among whatever else a stick holds. Only names are read, and no link is followed.

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use pack::programme::is_programme;
use records::tr_format;
use runner::games::{self, is_junk, is_main_script, is_script};

const MAX_DEPTH: usize = 4;
const MAX_ENTRIES: usize = 200_000;
const MAX_GAMES: usize = 50;
const MAX_PROGRAMMES: usize = 50;
const MAX_REMARKS: usize = 3;

/// What the search of a stick found.
pub struct Search {
    /// Each game's script, folder or zip, the shallowest first.
    pub games: Vec<PathBuf>,
    /// The files of plans and visits.
    pub programmes: Vec<PathBuf>,
    /// What limited the search, in sentences for the therapist.
    pub remarks: Vec<String>,
}

/// The entries of one folder that may be games, or may hold some.
#[derive(Default)]
struct Listing {
    scripts: Vec<PathBuf>,
    zips: Vec<PathBuf>,
    programmes: Vec<PathBuf>,
    folders: Vec<PathBuf>,
    /// How many entries were looked at, of any kind.
    entries: usize,
}

/// Searches the folders under `root`, breadth first.
pub fn find_games(root: &Path) -> Result<Search> {
    if let Err(cause) = fs::read_dir(root) {
        bail!(
            "cannot read {} ({cause}); plug the stick in again, or name a folder",
            root.display()
        );
    }
    let mut games = Vec::new();
    let mut programmes = Vec::new();
    let mut remarks = Vec::new();
    let mut entries_left = MAX_ENTRIES;
    let mut queue = VecDeque::from([(root.to_owned(), 0)]);
    while let Some((folder, depth)) = queue.pop_front() {
        let listing = Listing::read(&folder, entries_left).unwrap_or_else(|cause| {
            let name = folder.strip_prefix(root).unwrap_or(&folder).display();
            remarks.push(tr_format!(
                "The folder {name} could not be read ({cause}). If the stick was pulled out, plug \
                 it in again.",
                name,
                cause
            ));
            Listing::default()
        });
        entries_left -= listing.entries;
        programmes.extend_from_slice(&listing.programmes);
        // A folder with a main script is one game. The top of the stick may hold others besides.
        if depth > 0 && listing.has_main_script() {
            games.push(folder);
            continue;
        }
        games.extend(listing.single_file_games());
        if depth < MAX_DEPTH {
            queue.extend(
                listing
                    .folders
                    .into_iter()
                    .map(|folder| (folder, depth + 1)),
            );
        }
        if entries_left == 0 {
            remarks.push(tr_format!(
                "Only the first {count} files were looked at. Put games at the top of the stick.",
                count = MAX_ENTRIES
            ));
            break;
        }
    }
    if games.len() > MAX_GAMES {
        remarks.push(tr_format!(
            "Only {count} of the {total} games were looked at. Bring the others on another stick.",
            count = MAX_GAMES,
            total = games.len()
        ));
    } else if games.is_empty() && programmes.is_empty() {
        remarks.push(tr_format!(
            "A game is a file that ends in .acta or .task, or a folder or zip with game.acta in \
             it, at most {count} folders deep.",
            count = MAX_DEPTH
        ));
    }
    if programmes.len() > MAX_PROGRAMMES {
        remarks.push(tr_format!(
            "Only {count} of the plans and visits were looked at. Take some off the stick.",
            count = MAX_PROGRAMMES
        ));
    }
    games.truncate(MAX_GAMES);
    programmes.truncate(MAX_PROGRAMMES);
    remarks.truncate(MAX_REMARKS);
    Ok(Search {
        games,
        programmes,
        remarks,
    })
}

impl Listing {
    fn read(folder: &Path, max_entries: usize) -> std::io::Result<Self> {
        let mut listing = Self::default();
        let entries = fs::read_dir(folder)?.map_while(Result::ok);
        for entry in entries.take(max_entries) {
            listing.entries += 1;
            let name = entry.file_name().to_string_lossy().into_owned();
            if is_junk(&name) {
                continue;
            }
            let name = name.to_lowercase();
            // Playwall's own exports and backups are zips too.
            let is_our_own = name.starts_with("playwall-");
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                listing.folders.push(entry.path());
            } else if is_programme(&name) {
                listing.programmes.push(entry.path());
            } else if is_script(&name) {
                listing.scripts.push(entry.path());
            } else if name.ends_with(".zip") && !is_our_own {
                listing.zips.push(entry.path());
            }
        }
        listing.folders.sort();
        listing.programmes.sort();
        Ok(listing)
    }

    fn has_main_script(&self) -> bool {
        self.scripts
            .iter()
            .any(|script| is_main_script(&script.to_string_lossy()))
    }

    /// The scripts, and the zips that may be games, in order of name.
    fn single_file_games(&self) -> Vec<PathBuf> {
        let mut paths = self.scripts.clone();
        for zip in &self.zips {
            // A link is listed without being opened, so that it is refused later with a message.
            if zip.is_symlink() || games::may_be_a_zipped_game(zip) {
                paths.push(zip.clone());
            }
        }
        paths.sort();
        paths
    }
}
