//! The pause card, which needs no PIN, and the first screen behind it.

use anyhow::Result;
use game::Action;

use super::{Menu, page::Page};
use crate::channels::{Order, Selection};
use crate::prompter::{Exit, Field, beside_max, non_empty, panel};
use crate::service;

/// The pause card's rows, in the order of `Device::actions`. Outside a session, only the first
/// is shown.
const ACTIONS: [(Action, &str); 6] = [
    (Action::Pause, "Carry on"),
    (Action::Repeat, "Repeat"),
    (Action::Skip, "Skip"),
    (Action::Right, "That was right"),
    (Action::Helped, "I helped"),
    (Action::Stop, "Stop the session"),
];

impl Menu {
    pub(super) fn show_pause_card(&mut self) -> Result<()> {
        let in_session = self.prompter.status().in_session;
        let actions = if in_session {
            &ACTIONS[..]
        } else {
            &ACTIONS[..1]
        };
        let mut rows = Vec::new();
        for ((_, label), (_, keys)) in actions.iter().zip(self.device.actions()) {
            let shortcut = keys.first().map_or("", String::as_str);
            rows.push((*label, shortcut));
        }
        rows.push(("Therapist's menu", self.device.menu_keys[0].as_str()));
        let card = beside_max(panel("Paused", &[], rows));
        let row = self.prompter.choose(card)?;
        match actions.get(row) {
            // Play carries on by itself when the card closes.
            Some((Action::Pause, _)) => {}
            Some(&(action, _)) => self.prompter.order(Order::Perform(action)),
            None => self.show_home()?,
        }
        Ok(())
    }

    pub(super) fn show_home(&mut self) -> Result<()> {
        self.unlock()?;
        self.show_page(|menu| Ok(menu.home_page()))
    }

    fn home_page(&self) -> Page<'static> {
        let player = self.player_label();
        let has_problem = self.prompter.status().camera_trouble.is_some()
            || self.prompter.status().notice.is_some();
        let health = if has_problem { "needs a look" } else { "" };
        let therapist = self.memory.therapist.clone().unwrap_or_default();
        let backup = self.last_backup();
        let quit_label = if service::is_running() {
            "Shut down"
        } else {
            "Leave Playwall"
        };

        let mut page = Page::new("Playwall", &[]);
        page.row("Play", "", |_| Err(Exit::Leave.into()));
        page.row("Who is playing", player, Self::choose_child);
        page.row("Game", &self.package.files.name, Self::show_games);
        if let Some(label) = self.next_session_label() {
            page.row(label, "", Self::set_up_next_session);
        }
        page.row("Therapist", therapist, Self::name_therapist);
        page.row("Sessions", "", |menu| menu.show_sessions(None));
        page.row("Children and goals", "", Self::show_children);
        page.row("Stick, exports and backup", backup, Self::show_transfers);
        page.row("Sound and camera", "", Self::show_settings);
        page.row("Machine's health", health, Self::show_health);
        page.row("First-start guide", "", Self::show_guide_steps);
        page.row("Change the PIN", "", Self::choose_new_pin);
        page.row(quit_label, "", Self::shut_down);
        page
    }

    fn player_label(&self) -> String {
        let Selection { player, is_kept } = self.selection();
        let who = match player.child() {
            Some(id) => self.child_label(id),
            None if player.limits_of().is_some() => "Guest, with the last child's limits".into(),
            None => "Guest".into(),
        };
        if *is_kept { who + ", kept" } else { who }
    }

    fn name_therapist(&mut self) -> Result<()> {
        let before = self.memory.therapist.clone().unwrap_or_default();
        let name = self.prompter.ask(
            "Therapist",
            &["This goes into the record of each new session, and beside each correction."],
            Field::Text,
            before,
        )?;
        self.memory
            .update(&self.data, |memory| memory.therapist = non_empty(name));
        self.prompter
            .order(Order::Therapist(self.memory.therapist.clone()));
        Ok(())
    }

    /// If the kiosk is not running as a service, it only quits.
    fn shut_down(&mut self) -> Result<()> {
        self.prompter.confirm(
            "Shut down",
            &["Every session is saved first."],
            "Yes, shut down",
        )?;
        self.end_open_session();
        if service::is_running() {
            service::power_off()?;
        } else {
            self.prompter.order(Order::Quit);
        }
        Err(Exit::Leave.into())
    }
}
