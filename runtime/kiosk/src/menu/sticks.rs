//! A stick's games, shown and approved.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use crossbeam_channel::RecvTimeoutError;
use records::report::words::count;

use super::Menu;
use super::page::{Page, as_strs};
use crate::prompter::Exit;
use crate::stick::{self, Findings, FoundGame, Progress, Verdict, plain_lines};

pub const DO_NOT_PULL: &str = "Please leave the stick in.";
const LOOK_FOR_KEYS: Duration = Duration::from_millis(50);

impl Menu {
    /// Looks at a stick that has just been plugged in.
    pub(super) fn read_new_stick(&mut self) -> Result<()> {
        let Some(root) = self.new_stick() else {
            return Ok(());
        };
        self.stick_games(&root)
    }

    pub(super) fn stick_games(&mut self, root: &Path) -> Result<()> {
        self.known_sticks.push(root.into());
        let findings = self.examine(root)?;
        stick::sync(root);
        let released = self.wait_for_release();
        log::info!("a stick has {}", count(findings.games.len(), "game"));
        let installed = RefCell::new(Vec::new());
        self.browse(|_| {
            let first = if findings.games.is_empty() {
                "There is no game on it."
            } else {
                released
            };
            let mut page = Page::new(
                "Games on the stick",
                &[&[first][..], &as_strs(&findings.remarks)].concat(),
            );
            let is_waiting = |game: &&FoundGame| {
                matches!(game.verdict, Verdict::Ready { .. })
                    && !installed.borrow().contains(&game.name)
            };
            let waiting: Vec<_> = findings.games.iter().filter(is_waiting).collect();
            if waiting.len() > 1 {
                page.row(format!("Install all {}", waiting.len()), "", |menu| {
                    menu.install(waiting, &installed)
                });
            }
            for game in &findings.games {
                let warnings = if game.warnings.is_empty() {
                    String::new()
                } else {
                    format!(", {}", count(game.warnings.len(), "warning"))
                };
                match &game.verdict {
                    Verdict::Ready { replaces, .. } if is_waiting(&game) => page.row(
                        format!("Install {}", game.name),
                        format!(
                            "{}{warnings}",
                            if *replaces { "new version" } else { "new" }
                        ),
                        |menu| {
                            menu.problems(&game.warnings, "Warning")?;
                            menu.install(vec![game], &installed)
                        },
                    ),
                    Verdict::Broken => page.row(
                        &game.name,
                        format!(
                            "cannot be installed: {}",
                            count(game.errors.len(), "problem")
                        ),
                        |menu| menu.problems(&game.errors, "Problem"),
                    ),
                    _ => page.row(
                        format!("Play {}", game.name),
                        format!("installed{warnings}"),
                        |menu| {
                            menu.unlock()?;
                            menu.choose_game(&game.name).and(Err(Exit::Leave.into()))
                        },
                    ),
                };
            }
            page.row("Therapist's menu", "", |menu| {
                menu.home().and(Err(Exit::Leave.into()))
            });
            Ok(page)
        })
    }

    /// A game can take long to try, so that is done on another thread, while this one listens for
    /// Escape.
    fn examine(&mut self, root: &Path) -> Result<Findings> {
        let progress = Arc::new(Progress::default());
        let (sender, receiver) = crossbeam_channel::bounded(1);
        let root = root.to_owned();
        let data = self.data.clone();
        let shared = progress.clone();
        let work = move || sender.send(stick::examine(&root, &data, &shared)).ok();
        std::thread::Builder::new()
            .name("stick".into())
            .spawn(work)?;
        loop {
            let trying = progress
                .place()
                .map(|place| format!("Trying {place}. "))
                .unwrap_or_default();
            self.prompter.busy(
                "Reading the stick",
                &format!("{trying}{DO_NOT_PULL} Esc, or the clicker's blank button, cancels."),
            );
            match receiver.recv_timeout(LOOK_FOR_KEYS) {
                Ok(findings) => return findings,
                Err(RecvTimeoutError::Disconnected) => {
                    bail!("the stick could not be read; take its newest game off, and try again")
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            let is_cancel = |key: &String| {
                key == "ESCAPE"
                    || self.device.menu_keys.contains(key)
                    || self.device.pause_keys.contains(key)
            };
            if self.prompter.take_keys()?.iter().any(is_cancel) {
                progress.cancel();
                return Err(Exit::Back.into());
            }
        }
    }

    /// Waits until the stick can be pulled out without harm, even after mere reading, and gives the
    /// words that say so.
    pub(super) fn wait_for_release(&self) -> &'static str {
        stick::await_release();
        "You may pull the stick out."
    }

    fn install(&mut self, games: Vec<&FoundGame>, installed: &RefCell<Vec<String>>) -> Result<()> {
        self.unlock()?;
        for game in games {
            if let Verdict::Ready { files, .. } = &game.verdict {
                self.prompter.busy("Installing", &game.name);
                self.data.install(files)?;
                log::info!("installed {}", game.name);
                installed.borrow_mut().push(game.name.clone());
                self.game_has_changed(&game.name)?;
            }
        }
        Ok(())
    }

    fn problems(&mut self, problems: &[String], kind: &str) -> Result<()> {
        const MOST_SHOWN: usize = 5;
        for (number, problem) in (1..=MOST_SHOWN).zip(problems) {
            let mut lines = plain_lines(problem);
            lines.push("A page beside the game on the stick has them all.".into());
            self.prompter.tell(
                &format!("{kind} {number} of {}", problems.len()),
                &as_strs(&lines),
            )?;
        }
        Ok(())
    }
}
