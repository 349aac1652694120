//! Choosing a game, and going back to an earlier version.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use game::{GameFiles, Package, content};
use records::DataFolder;

use super::Menu;
use super::page::{ClosePage, Page, as_strs};
use crate::memory::Memory;
use crate::stick::plain_lines;

const DEFAULT_GAME: &str = "mimesis";

/// The game that was last chosen, or if that cannot be played, the built-in Mimesis.
pub fn playable(memory: &Memory, data: &DataFolder) -> Result<Arc<Package>> {
    let name = memory.game.as_deref().unwrap_or(DEFAULT_GAME);
    if !memory.is_set_aside(name) {
        match load(name, data) {
            Ok(package) => return Ok(package),
            Err(error) => log::warn!("{error}"),
        }
    }
    check(content::game(DEFAULT_GAME))
}

/// Loads an installed game, or failing that, the built-in one of the same name.
fn load(name: &str, data: &DataFolder) -> Result<Arc<Package>> {
    let files = data.game(name)?.or_else(|| content::game(name));
    check(files)
}

fn check(files: Option<GameFiles>) -> Result<Arc<Package>> {
    let Some(files) = files else {
        bail!("that game is no longer installed");
    };
    let checked = Package::check(files);
    match checked.package {
        Some(package) => Ok(Arc::new(package)),
        None => Err(anyhow!(checked.errors.first().cloned().unwrap_or_default())),
    }
}

impl Menu {
    pub(super) fn show_games(&mut self) -> Result<()> {
        self.show_page(|menu| Ok(menu.games_page()))
    }

    fn games_page(&self) -> Page<'static> {
        let installed = self.data.games();
        let mut names: BTreeSet<_> = content::game_names().map(String::from).collect();
        names.extend(installed.clone());

        let mut page = Page::new("Game", &[]);
        for name in names {
            let marks = self.game_marks(&name, installed.contains(&name));
            page.row(name.clone(), marks, move |menu| {
                menu.confirm_after_failure(&name)?;
                menu.choose_game(&name)?;
                Err(ClosePage.into())
            });
        }
        if !installed.is_empty() {
            let label = "Go back to an earlier version, or remove a game";
            page.row(label, "", Self::show_installed_games);
        }
        page
    }

    /// What the list of games says beside a game's name.
    fn game_marks(&self, name: &str, is_installed: bool) -> String {
        let mut marks = Vec::new();
        if name == self.package.files.name {
            marks.push("now");
        }
        if is_installed {
            marks.push("from a stick");
        }
        if self.memory.failures.contains_key(name) {
            marks.push(self.failure_mark(name));
        }
        marks.join(", ")
    }

    /// What is said beside a game that has failed.
    pub(super) fn failure_mark(&self, name: &str) -> &'static str {
        if self.memory.is_set_aside(name) {
            "set aside"
        } else {
            "had a problem"
        }
    }

    pub(super) fn choose_game(&mut self, name: &str) -> Result<()> {
        self.package = load(name, &self.data)?;
        self.memory
            .update(&self.data, |memory| memory.game = Some(name.into()));
        self.choice_has_changed = true;
        Ok(())
    }

    /// Call this when a game's files have changed. It forgets the game's failures, and loads the
    /// game again if it is the chosen one.
    pub(super) fn game_has_changed(&mut self, name: &str) -> Result<()> {
        self.memory
            .update(&self.data, |memory| memory.forgive(name));
        if self.memory.game.as_deref().unwrap_or(DEFAULT_GAME) == name {
            self.package = playable(&self.memory, &self.data)?;
            self.choice_has_changed = true;
        }
        Ok(())
    }

    fn confirm_after_failure(&mut self, name: &str) -> Result<()> {
        if let Some(failures) = self.memory.failures.get(name) {
            self.prompter.confirm(
                &format!("{name} had a problem"),
                &as_strs(&plain_lines(&failures.last)),
                "Play it anyway",
            )?;
            self.memory
                .update(&self.data, |memory| memory.forgive(name));
        }
        Ok(())
    }

    fn show_installed_games(&mut self) -> Result<()> {
        self.show_page(|menu| Ok(menu.installed_games_page()))
    }

    fn installed_games_page(&self) -> Page<'static> {
        let mut page = Page::new("Games from sticks", &[]);
        for name in self.data.games() {
            if self.data.has_earlier_game(&name) {
                let name = name.clone();
                let label = format!("Go back to the other version of {name}");
                page.row(label, "", move |menu| menu.swap_game_versions(&name));
            }
            let is_built_in = content::game(&name).is_some();
            let remark = if is_built_in {
                "the built-in one returns"
            } else {
                ""
            };
            page.row(format!("Remove {name}"), remark, move |menu| {
                menu.remove_game(&name)
            });
        }
        page
    }

    fn swap_game_versions(&mut self, name: &str) -> Result<()> {
        self.data.swap_with_earlier_game(name)?;
        self.game_has_changed(name)?;
        let lines = ["The two versions have changed places. Do it again to undo it."];
        self.prompter.tell("Done", &lines)
    }

    fn remove_game(&mut self, name: &str) -> Result<()> {
        self.prompter.confirm(
            "Remove a game",
            &["Its sessions stay, and can still be replayed."],
            &format!("Yes, remove {name}"),
        )?;
        self.data.remove_game(name)?;
        self.memory.update(&self.data, |memory| {
            // The game stays chosen if a built-in one of the same name takes its place.
            if memory.game.as_deref() == Some(name) && content::game(name).is_none() {
                memory.game = None;
            }
        });
        self.game_has_changed(name)?;
        // If no game is chosen any longer, this loads the default one.
        self.game_has_changed(DEFAULT_GAME)
    }
}
