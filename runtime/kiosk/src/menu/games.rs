//! Choosing a game, and going back to an earlier version.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use game::{GameFiles, Package, Words, content};
use records::DataFolder;

use super::Menu;
use super::page::{ClosePage, Page, as_strs};
use crate::memory::Memory;
use crate::stick::plain_lines;

const DEFAULT_GAME: &str = "mimesis";

/// The game that was last chosen, or if that cannot be played, the built-in Mimesis in the wall's
/// language.
pub fn playable(memory: &Memory, data: &DataFolder) -> Result<Arc<Package>> {
    let name = chosen_name(memory);
    if !memory.is_set_aside(&name) {
        match load(&name, data) {
            Ok(package) => return Ok(package),
            Err(error) => log::warn!("{error}"),
        }
    }
    check(content::game(&default_name(memory)))
}

fn chosen_name(memory: &Memory) -> String {
    memory.game.clone().unwrap_or_else(|| default_name(memory))
}

/// The game that is played until another is chosen.
fn default_name(memory: &Memory) -> String {
    let translated = name_in(memory.language(), DEFAULT_GAME);
    if content::game_names().any(|name| name == translated) {
        translated
    } else {
        DEFAULT_GAME.into()
    }
}

/// What the game called `name` would be called in `language`. A translation has its language's code
/// at the end of its name, as `mimesis-es` has.
fn name_in(language: &str, name: &str) -> String {
    let original = match name.rsplit_once('-') {
        Some((original, code)) if Words::builtin(code).is_some() => original,
        _ => name,
    };
    if language == Words::USUAL_LANGUAGE {
        original.into()
    } else {
        format!("{original}-{language}")
    }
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
        let mut page = Page::new("Game", &[]);
        for name in self.game_names() {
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

    fn game_names(&self) -> BTreeSet<String> {
        let built_in = content::game_names().map(String::from);
        built_in.chain(self.data.games()).collect()
    }

    /// The games whose names say that they are in `language`.
    pub(super) fn games_in(&self, language: &str) -> Vec<String> {
        let names = self.game_names().into_iter();
        names
            .filter(|name| *name == name_in(language, name))
            .collect()
    }

    /// Sets the wall's language, and changes to the present game's translation if it has one.
    pub(super) fn use_language(&mut self, language: &str) -> Result<()> {
        if language == self.memory.language() {
            return Ok(());
        }
        let games = self.games_in(language);
        self.memory.update(&self.data, |memory| {
            memory.language = Some(language.into());
            if let Some(name) = &mut memory.game
                && games.contains(&name_in(language, name))
            {
                *name = name_in(language, name);
            }
        });
        let package = playable(&self.memory, &self.data)?;
        self.choice_has_changed |= package.hash != self.package.hash;
        self.package = package;
        Ok(())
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
        if chosen_name(&self.memory) == name {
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
        self.game_has_changed(&default_name(&self.memory))
    }
}
