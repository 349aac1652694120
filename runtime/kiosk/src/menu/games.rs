//! Choosing a game, and going back to an earlier version.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use game::{GameFiles, Package, content};
use records::DataFolder;

use super::Menu;
use super::page::{Done, Page, as_strs};
use crate::memory::Memory;
use crate::stick::plain_lines;

const USUAL: &str = "mimesis";

/// The game that was last chosen, or if that cannot be played, the built-in Mimesis.
pub fn playable(memory: &Memory, data: &DataFolder) -> Result<Arc<Package>> {
    let name = memory.game.as_deref().unwrap_or(USUAL);
    if !memory.is_set_aside(name) {
        match load(name, data) {
            Ok(package) => return Ok(package),
            Err(error) => log::warn!("{error}"),
        }
    }
    checked(content::game(USUAL))
}

fn load(name: &str, data: &DataFolder) -> Result<Arc<Package>> {
    checked(data.game(name)?.or_else(|| content::game(name)))
}

fn checked(files: Option<GameFiles>) -> Result<Arc<Package>> {
    let checked = Package::check(files.ok_or(anyhow!("that game is no longer installed"))?);
    checked
        .package
        .map(Arc::new)
        .ok_or_else(|| anyhow!(checked.errors.first().cloned().unwrap_or_default()))
}

impl Menu {
    pub(super) fn games(&mut self) -> Result<()> {
        self.browse(|menu| {
            let mut page = Page::new("Game", &[]);
            let own = menu.data.games();
            for name in content::game_names()
                .map(String::from)
                .chain(own.clone())
                .collect::<BTreeSet<_>>()
            {
                let marks = [
                    (name == menu.package.files.name).then_some("now"),
                    own.contains(&name).then_some("from a stick"),
                    menu.memory.failures.get(&name).map(|_| {
                        if menu.memory.is_set_aside(&name) {
                            "set aside"
                        } else {
                            "had a problem"
                        }
                    }),
                ];
                page.row(
                    name.clone(),
                    marks.into_iter().flatten().collect::<Vec<_>>().join(", "),
                    move |menu| {
                        menu.confirm_after_failure(&name)?;
                        menu.choose_game(&name).and(Err(Done.into()))
                    },
                );
            }
            if !own.is_empty() {
                page.row(
                    "Go back to an earlier version, or remove a game",
                    "",
                    Self::manage_games,
                );
            }
            Ok(page)
        })
    }

    pub(super) fn choose_game(&mut self, name: &str) -> Result<()> {
        self.package = load(name, &self.data)?;
        self.memory
            .update(&self.data, |memory| memory.game = Some(name.into()));
        self.has_changed = true;
        Ok(())
    }

    /// Takes up a game's new files, if it is the chosen one.
    pub(super) fn game_has_changed(&mut self, name: &str) -> Result<()> {
        self.memory
            .update(&self.data, |memory| memory.forgive(name));
        if self.memory.game.as_deref().unwrap_or(USUAL) == name {
            self.package = playable(&self.memory, &self.data)?;
            self.has_changed = true;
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

    fn manage_games(&mut self) -> Result<()> {
        self.browse(|menu| {
            let mut page = Page::new("Games from sticks", &[]);
            for name in menu.data.games() {
                if menu.data.has_earlier_game(&name) {
                    let name = name.clone();
                    page.row(
                        format!("Go back to the other version of {name}"),
                        "",
                        move |menu| {
                            menu.data.swap_with_earlier_game(&name)?;
                            menu.game_has_changed(&name)?;
                            menu.prompter.tell(
                                "Done",
                                &["The two versions have changed places. Do it again to undo it."],
                            )
                        },
                    );
                }
                let then = if content::game(&name).is_some() {
                    "the built-in one returns"
                } else {
                    ""
                };
                page.row(format!("Remove {name}"), then, move |menu| {
                    menu.prompter.confirm(
                        "Remove a game",
                        &["Its sessions stay, and can still be replayed."],
                        &format!("Yes, remove {name}"),
                    )?;
                    menu.data.remove_game(&name)?;
                    menu.memory.update(&menu.data, |memory| {
                        _ = memory
                            .game
                            .take_if(|it| *it == name && content::game(it).is_none())
                    });
                    menu.game_has_changed(&name)?;
                    menu.game_has_changed(USUAL)
                });
            }
            Ok(page)
        })
    }
}
