//! A stick's games, shown and approved.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use crossbeam_channel::RecvTimeoutError;
use records::report::words::count;
use records::translation::{Translations, tr};
use records::{tr_count, tr_format};

use super::Menu;
use super::page::{Page, as_strs};
use crate::navigation::opens_pause_card;
use crate::prompter::Exit;
use crate::stick::{self, FoundGame, Progress, StickContents, Verdict, plain_lines};

const KEY_POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The names of the games that have been installed since the stick was read. The rows of the page
/// share the list.
pub(super) type Installed = RefCell<Vec<String>>;

impl Menu {
    /// Looks at a stick that has just been plugged in.
    pub(super) fn read_new_stick(&mut self) -> Result<()> {
        let Some(root) = self.new_stick() else {
            return Ok(());
        };
        self.show_stick_games(&root)
    }

    pub(super) fn show_stick_games(&mut self, root: &Path) -> Result<()> {
        self.known_sticks.push(root.into());
        let contents = self.examine_stick(root)?;
        stick::sync(root);
        let may_pull_out = self.wait_for_release();
        log::info!("a stick has {}", count(contents.games.len(), "game"));
        let heading = if contents.is_empty() {
            tr("There is no game on it.")
        } else {
            may_pull_out
        };
        let installed = Installed::default();
        let has_children = !self.data.children().is_empty();
        self.show_page(|menu| {
            Ok(stick_page(
                menu,
                root,
                heading,
                &contents,
                &installed,
                has_children,
            ))
        })
    }

    /// Checks the games on a stick. That can take long, so it is done on another thread, while this
    /// one shows the progress and listens for a key that cancels it.
    fn examine_stick(&mut self, root: &Path) -> Result<StickContents> {
        let progress = Arc::new(Progress::default());
        let (sender, receiver) = crossbeam_channel::bounded(1);
        let root = root.to_owned();
        let data = self.data.clone();
        let shared = progress.clone();
        let translations = Translations::of_this_thread();
        let work = move || {
            translations.use_on_this_thread();
            sender.send(stick::examine(&root, &data, &shared)).ok()
        };
        std::thread::Builder::new()
            .name("stick".into())
            .spawn(work)?;
        loop {
            let mut sentences = Vec::new();
            if let Some(place) = progress.place() {
                sentences.push(tr_format!("Trying {place}.", place));
            }
            sentences.push(tr("Please leave the stick in.").into());
            sentences.push(tr("Esc, or the clicker's blank button, cancels.").into());
            self.prompter
                .show_busy(tr("Reading the stick"), &sentences.join(" "));
            match receiver.recv_timeout(KEY_POLL_INTERVAL) {
                Ok(contents) => return contents,
                Err(RecvTimeoutError::Disconnected) => {
                    bail!(tr(
                        "the stick could not be read; take its newest game off, and try again"
                    ))
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            let keys = self.prompter.take_keys()?;
            if keys.iter().any(|key| self.is_cancel_key(key)) {
                progress.cancel();
                return Err(Exit::Back.into());
            }
        }
    }

    fn is_cancel_key(&self, key: &String) -> bool {
        self.device.menu_keys.contains(key) || opens_pause_card(key, &self.device, None)
    }

    /// Shows that something is being read from the stick, or written to it.
    pub(super) fn show_stick_in_use(&mut self, title: &str) {
        self.prompter
            .show_busy(title, tr("Please leave the stick in."));
    }

    /// Waits until the stick can be pulled out without harm, and returns the line that says so.
    /// The wait is needed even if the stick was only read.
    pub(super) fn wait_for_release(&self) -> &'static str {
        stick::await_release();
        tr("You may pull the stick out.")
    }

    pub(super) fn install(&mut self, games: Vec<&FoundGame>, installed: &Installed) -> Result<()> {
        self.unlock()?;
        for game in games {
            if let Verdict::Ready { files, .. } = &game.verdict
                && can_install(game, installed)
            {
                self.prompter.show_busy(tr("Installing"), &game.name);
                self.data.install(files)?;
                log::info!("installed {}", game.name);
                installed.borrow_mut().push(game.name.clone());
                self.game_has_changed(&game.name)?;
            }
        }
        Ok(())
    }

    fn show_problems(&mut self, problems: &[String], kind: &str) -> Result<()> {
        const MAX_SHOWN: usize = 5;
        for (number, problem) in (1..=MAX_SHOWN).zip(problems) {
            let mut lines = plain_lines(problem);
            lines.push(tr("A page beside the game on the stick has them all.").into());
            self.prompter.tell(
                &tr_format!(
                    "{kind} {number} of {total}",
                    kind,
                    number,
                    total = problems.len()
                ),
                &as_strs(&lines),
            )?;
        }
        Ok(())
    }
}

fn stick_page<'a>(
    menu: &Menu,
    root: &'a Path,
    heading: &str,
    contents: &'a StickContents,
    installed: &'a Installed,
    has_children: bool,
) -> Page<'a> {
    let mut lines = vec![heading];
    lines.extend(as_strs(&contents.remarks));
    let mut page = Page::new(tr("Games on the stick"), &lines);
    menu.add_programme_rows(&mut page, contents, installed);

    let games = &contents.games;
    let waiting: Vec<_> = games
        .iter()
        .filter(|game| can_install(game, installed))
        .collect();
    if waiting.len() > 1 {
        page.row(
            tr_format!("Install all {count}", count = waiting.len()),
            "",
            |menu| menu.install(waiting, installed),
        );
    }
    for game in games {
        add_game_row(&mut page, game, installed);
    }
    if contents.has_scores {
        page.row(tr("Read blind scores from a stick"), "", |menu| {
            menu.unlock()?;
            menu.show_scores_on(root, None)
        });
    }
    if contents.has_language {
        page.row(tr("Take a language from the stick"), "", |menu| {
            menu.unlock()?;
            menu.take_language(root)
        });
    }
    if has_children {
        page.row(tr("Bring a reward from a stick"), "", |menu| {
            menu.unlock()?;
            menu.bring_reward_for_somebody(root)
        });
    }
    page.row(tr("Therapist's menu"), "", |menu| {
        menu.show_home()?;
        Err(Exit::Leave.into())
    });
    page
}

fn can_install(game: &FoundGame, installed: &Installed) -> bool {
    matches!(game.verdict, Verdict::Ready { .. }) && !installed.borrow().contains(&game.name)
}

/// Adds the row that installs a game, shows its problems, or plays it if it is installed already.
fn add_game_row<'a>(page: &mut Page<'a>, game: &'a FoundGame, installed: &'a Installed) {
    let name = &game.name;
    let warnings = if game.warnings.is_empty() {
        String::new()
    } else {
        let count = tr_count!(game.warnings.len(), "1 warning", "{count} warnings");
        format!(", {count}")
    };
    match &game.verdict {
        Verdict::Ready { replaces, .. } if can_install(game, installed) => {
            let status = if *replaces {
                tr("new version")
            } else {
                tr("new")
            };
            let value = format!("{status}{warnings}");
            page.row(tr_format!("Install {name}", name), value, move |menu| {
                menu.show_problems(&game.warnings, tr("Warning"))?;
                menu.install(vec![game], installed)
            });
        }
        Verdict::Broken => {
            let problems = tr_count!(game.errors.len(), "1 problem", "{count} problems");
            let value = tr_format!("cannot be installed: {problems}", problems);
            page.row(name, value, |menu| {
                menu.show_problems(&game.errors, tr("Problem"))
            });
        }
        Verdict::Ready { .. } | Verdict::Unchanged => {
            let value = format!("{}{warnings}", tr("installed"));
            page.row(tr_format!("Play {name}", name), value, |menu| {
                menu.unlock()?;
                menu.offer_game(name)?;
                Err(Exit::Leave.into())
            });
        }
    }
}
