//! Choosing a game, and going back to an earlier version.

use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use game::{GameFiles, Package, Words, content};
use records::translation::tr;
use records::{ChildId, DataFolder, tr_format};
use stage::Panel;

use super::Menu;
use super::catalogue::{self, ListedGame, game_names};
use super::page::{ClosePage, Page, as_strs};
use crate::memory::Memory;
use crate::prompter::panel;
use crate::stick::plain_lines;

const DEFAULT_GAME: &str = "mimesis";

/// The game that was last chosen, or if that cannot be played, the built-in Mimesis.
pub fn playable(memory: &Memory, data: &DataFolder) -> Result<Arc<Package>> {
    let name = chosen_name(memory);
    if !memory.is_set_aside(name) {
        match load_for_one(name, data) {
            Ok(package) => return Ok(package),
            Err(error) => log::warn!("{error}"),
        }
    }
    check(content::game(DEFAULT_GAME))
}

fn chosen_name(memory: &Memory) -> &str {
    memory.game.as_deref().unwrap_or(DEFAULT_GAME)
}

/// A game's name without the language's code that it may end in, as `mimesis-es` does.
fn without_language(name: &str) -> &str {
    match name.rsplit_once('-') {
        Some((original, code)) if Words::builtin(code).is_some() => original,
        _ => name,
    }
}

/// Loads an installed game, or failing that, the built-in one of the same name.
pub fn load(name: &str, data: &DataFolder) -> Result<Arc<Package>> {
    let files = data.game(name)?.or_else(|| content::game(name));
    check(files)
}

/// The same for the wall's own game, which one child must be able to play.
fn load_for_one(name: &str, data: &DataFolder) -> Result<Arc<Package>> {
    let package = load(name, data)?;
    runner::games::check_players(&package, 1, data)?;
    Ok(package)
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
        let mut names = game_names(&self.data).into_iter();
        let present = names.position(|name| name == self.package.files.name);
        self.prompter.start_at(tr("Game"), present.unwrap_or(0));
        self.show_page(|menu| Ok(menu.games_page()))
    }

    fn games_page(&self) -> Page<'static> {
        let mut page = Page::new(tr("Game"), &[]);
        for game in catalogue::list(&self.selection().player.profile(), &self.data) {
            let is_present = game.name == self.package.files.name;
            let marks = self.game_marks(&game, is_present);
            let name = game.name;
            page.row(name.clone(), marks, move |menu| {
                menu.confirm_after_failure(&name)?;
                menu.offer_game(&name)?;
                Err(ClosePage.into())
            });
            page.detail(game.detail);
        }
        if !self.data.games().is_empty() {
            let label = tr("Go back to an earlier version, or remove a game");
            page.row(label, "", Self::show_installed_games);
        }
        page
    }

    /// Asks for one of the games that suit the child and are not among `taken`, and gives its name.
    pub(super) fn pick_game(
        &mut self,
        title: &str,
        id: &ChildId,
        taken: &[String],
    ) -> Result<String> {
        let profile = self.data.existing_child(id)?.profile;
        let mut games = catalogue::list(&profile, &self.data);
        games.retain(|game| game.trouble().is_none() && !taken.contains(&game.name));
        // A visit is in the child's own language, so it has no use for the likes of `mimesis-es`.
        games.retain(|game| game.is_installed || content::alias(&game.name).is_none());
        let marks: Vec<_> = games.iter().map(|it| self.game_marks(it, false)).collect();
        let rows = games.iter().zip(&marks);
        let rows = rows.map(|(game, marks)| (game.name.as_str(), marks.as_str()));
        let row = self.prompter.choose_or_back(Panel {
            details: games.iter().map(|game| game.detail.clone()).collect(),
            ..panel(title, &[], rows)
        })?;
        Ok(games.swap_remove(row).name)
    }

    /// The games that can be played in any language that has their lines.
    pub(super) fn translatable_games(&self) -> Vec<Arc<Package>> {
        let names = game_names(&self.data).into_iter();
        let games = names.filter_map(|name| load(&name, &self.data).ok());
        games
            .filter(|game| game.fixed_language().is_none())
            .collect()
    }

    /// Changes to the clinic's own script of the chosen game in `language`, such as `animals-es`
    /// for `animals`. If there is none, it changes back to the original.
    pub(super) fn choose_game_written_in(&mut self, language: &str) -> Result<()> {
        let chosen = chosen_name(&self.memory).to_owned();
        let original = without_language(&chosen);
        let rewritten = format!("{original}-{language}");
        if self.data.games().contains(&rewritten) {
            self.memory
                .update(&self.data, |memory| memory.game = Some(rewritten));
        } else if original != chosen && game_names(&self.data).contains(original) {
            self.memory
                .update(&self.data, |memory| memory.game = Some(original.into()));
        }
        self.package = playable(&self.memory, &self.data)?;
        Ok(())
    }

    /// What the list of games says beside a game's name.
    pub(super) fn game_marks(&self, game: &ListedGame, is_present: bool) -> String {
        let mut marks = Vec::new();
        if is_present {
            marks.push(tr("now"));
        }
        marks.extend(game.trouble());
        if game.is_also_for_groups() {
            marks.push(tr("also for groups"));
        }
        if game.is_installed {
            marks.push(tr("from a stick"));
        }
        if self.memory.failures.contains_key(&game.name) {
            marks.push(self.failure_mark(&game.name));
        }
        marks.join(", ")
    }

    /// What is said beside a game that has failed.
    pub(super) fn failure_mark(&self, name: &str) -> &'static str {
        if self.memory.is_set_aside(name) {
            tr("set aside")
        } else {
            tr("had a problem")
        }
    }

    /// Chooses a game. The group's page opens instead if the game needs a group, or if one is
    /// playing and the game takes groups.
    pub(super) fn offer_game(&mut self, name: &str) -> Result<()> {
        let (least, most) = load(name, &self.data)?.players().into_inner();
        if least > 1 || (most > 1 && self.selection().group.is_some()) {
            return self.show_group_for(name);
        }
        self.choose_game(name)
    }

    /// Makes this the wall's own game, for one child at a time.
    pub(super) fn choose_game(&mut self, name: &str) -> Result<()> {
        self.package = load_for_one(name, &self.data)?;
        self.leave_group();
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

    pub(super) fn confirm_after_failure(&mut self, name: &str) -> Result<()> {
        if let Some(failures) = self.memory.failures.get(name) {
            self.prompter.confirm(
                &tr_format!("{name} had a problem", name),
                &as_strs(&plain_lines(failures.last_mistake())),
                tr("Play it anyway"),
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
        let mut page = Page::new(tr("Games from sticks"), &[]);
        for name in self.data.games() {
            if self.data.has_earlier_game(&name) {
                let name = name.clone();
                let label = tr_format!("Go back to the other version of {name}", name);
                page.row(label, "", move |menu| menu.swap_game_versions(&name));
            }
            let is_built_in = content::game(&name).is_some();
            let remark = if is_built_in {
                tr("the built-in one returns")
            } else {
                ""
            };
            page.row(tr_format!("Remove {name}", name), remark, move |menu| {
                menu.remove_game(&name)
            });
        }
        page
    }

    fn swap_game_versions(&mut self, name: &str) -> Result<()> {
        self.data.swap_with_earlier_game(name)?;
        self.game_has_changed(name)?;
        let lines = [tr(
            "The two versions have changed places. Do it again to undo it.",
        )];
        self.prompter.tell(tr("Done"), &lines)
    }

    fn remove_game(&mut self, name: &str) -> Result<()> {
        self.prompter.confirm(
            tr("Remove a game"),
            &[tr("Its sessions stay, and can still be replayed.")],
            &tr_format!("Yes, remove {name}", name),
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
