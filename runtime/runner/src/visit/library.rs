//! Loads the games that a visit names.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, bail};
use game::{Package, Profile, content};
use records::DataFolder;

use super::art::{cover, file};

/// The games of one visit that can be played, by their names in the child's list.
#[derive(Default)]
pub(super) struct Library(BTreeMap<String, Shelved>);

struct Shelved {
    package: Arc<Package>,
    cover: Arc<[u8]>,
}

impl Library {
    /// Loads each of the games called `names`, and warns of those that are left out.
    pub fn load<'a>(
        names: impl Iterator<Item = &'a String>,
        profile: &Profile,
        data: &DataFolder,
    ) -> Self {
        let mut names: Vec<&String> = names.collect();
        names.sort();
        names.dedup();
        let mut library = Self::default();
        for name in names {
            match checked_game(name, data) {
                Ok(package) if warn_if_unsuited(&package, profile) => {}
                Ok(package) => {
                    let cover = cover(&package.files);
                    let package = Arc::new(package);
                    library.0.insert(name.clone(), Shelved { package, cover });
                }
                Err(error) => log::warn!("{error}. The visit goes on without it"),
            }
        }
        library
    }

    pub fn game(&self, name: &str) -> Option<&Arc<Package>> {
        Some(&self.0.get(name)?.package)
    }

    pub fn cover(&self, name: &str) -> Arc<[u8]> {
        match self.0.get(name) {
            Some(shelved) => shelved.cover.clone(),
            None => file("choice.svg"),
        }
    }
}

/// The installed or built-in game called `name`. A visit names no paths, since it is stored.
pub fn checked_game(name: &str, data: &DataFolder) -> Result<Package> {
    let Some(files) = data.game(name)?.or_else(|| content::game(name)) else {
        let mut known = data.games();
        known.extend(content::game_names().map(String::from));
        let remedy = match acta::nearest(name, known.iter().map(String::as_str)) {
            Some(nearest) => format!("did you mean \"{nearest}\"?"),
            None => format!(
                "install it with `playwall import`, or choose from {}",
                known.join(", ")
            ),
        };
        bail!("there is no game called \"{name}\"; {remedy}");
    };
    match Package::check(files).package {
        Some(package) if package.players().contains(&1) => Ok(package),
        Some(_) => bail!("the game \"{name}\" needs a group, and a visit is for one child"),
        None => bail!("the game \"{name}\" has a mistake; `playwall check {name}` shows it"),
    }
}

/// Warns, and gives true, if a visit leaves `game` out for a child with `profile`.
pub fn warn_if_unsuited(game: &Package, profile: &Profile) -> bool {
    let is_unsuited = game.misfit(profile).is_some();
    if is_unsuited {
        log::warn!(
            "the child's limits leave nothing to do in \"{}\", so their visits leave it out",
            game.files.name
        );
    }
    is_unsuited
}
