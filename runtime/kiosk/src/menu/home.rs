//! The pause card, which needs no PIN, and the first screen behind it.

use std::path::Path;

use anyhow::{Result, anyhow};
use game::Action;
use stage::Panel;

use super::{Menu, page::Page};
use crate::channels::Order;
use crate::prompter::{Exit, Field, panel};

const ACTIONS: [(Action, &str); 6] = [
    (Action::Pause, "Carry on"),
    (Action::Repeat, "Repeat"),
    (Action::Skip, "Skip"),
    (Action::Right, "That was right"),
    (Action::Helped, "I helped"),
    (Action::Stop, "Stop the session"),
];

impl Menu {
    pub(super) fn pause(&mut self) -> Result<()> {
        let actions = &ACTIONS[..if self.prompter.status().in_session {
            ACTIONS.len()
        } else {
            1
        }];
        let device = self.device.clone();
        let keys = self.device.actions();
        let rows = actions
            .iter()
            .zip(keys)
            .map(|((_, label), (_, keys))| (*label, keys.first().map_or("", String::as_str)));
        let card = panel(
            "Paused",
            &[],
            rows.chain([("Therapist's menu", device.menu_keys[0].as_str())]),
        );
        let card = Panel {
            is_small: true,
            hint: "Arrows or the clicker, then Enter or the blank button.".into(),
            ..card
        };
        match actions.get(self.prompter.choose(card, |_| Ok(()))?) {
            Some((Action::Pause, _)) => {}
            Some(&(action, _)) => self.prompter.order(Order::Perform(action)),
            None => self.home()?,
        }
        Ok(())
    }

    pub(super) fn home(&mut self) -> Result<()> {
        self.unlock()?;
        self.browse(|menu| {
            let mut page = Page::new("Playwall", &[]);
            let selection = menu.selection();
            let child = match (selection.player.child(), selection.player.limits_of()) {
                (Some(id), _) => menu.label(id),
                (None, Some(_)) => "Guest, with the last child's limits".into(),
                (None, None) => "Guest".into(),
            };
            let kept = if selection.is_kept { ", kept" } else { "" };
            let has_problem = menu.prompter.status().camera_trouble.is_some()
                || menu.prompter.status().notice.is_some();
            page.row("Play", "", |_| Err(Exit::Leave.into()))
                .row("Who is playing", child + kept, Self::choose_child)
                .row("Game", &menu.package.files.name, Self::games)
                .row(
                    "Therapist",
                    menu.memory.therapist.clone().unwrap_or_default(),
                    Self::name_therapist,
                )
                .row("Sessions", "", |menu| menu.sessions(None))
                .row("Children and goals", "", Self::children)
                .row(
                    "Stick, exports and backup",
                    format!("last backup: {}", menu.backup_age()),
                    Self::transfers,
                )
                .row("Sound and camera", "", Self::settings)
                .row(
                    "Machine's health",
                    if has_problem { "needs a look" } else { "" },
                    Self::health,
                )
                .row("Change the PIN", "", Self::new_pin)
                .row(
                    if service_folder().is_some() {
                        "Shut down"
                    } else {
                        "Leave Playwall"
                    },
                    "",
                    Self::shut_down,
                );
            if let Some(label) = menu.next_session_label() {
                page.insert(3, label, Self::set_up_next_session);
            }
            Ok(page)
        })
    }

    fn name_therapist(&mut self) -> Result<()> {
        let before = self.memory.therapist.clone().unwrap_or_default();
        let name = self.prompter.ask(
            "Therapist",
            &["This goes into the record of each new session, and beside each correction."],
            Field::Text,
            before,
        )?;
        self.memory.update(&self.data, |memory| {
            memory.therapist = Some(name).filter(|name| !name.is_empty())
        });
        self.prompter
            .order(Order::Therapist(self.memory.therapist.clone()));
        Ok(())
    }

    /// The kiosk's user may not switch the machine off. It leaves a file, for which a unit of the
    /// system's watches.
    fn shut_down(&mut self) -> Result<()> {
        self.prompter.confirm(
            "Shut down",
            &["Every session is saved first."],
            "Yes, shut down",
        )?;
        self.has_changed = true;
        self.apply_choice();
        if let Some(folder) = service_folder() {
            std::fs::write(Path::new(&folder).join("power-off"), "").map_err(|cause| {
                anyhow!("cannot ask for that ({cause}); press the power button briefly")
            })?;
        } else {
            self.prompter.order(Order::Quit);
        }
        Err(Exit::Leave.into())
    }
}

fn service_folder() -> Option<std::ffi::OsString> {
    std::env::var_os("RUNTIME_DIRECTORY")
}
