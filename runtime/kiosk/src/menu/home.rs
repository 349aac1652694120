//! The first screen behind the PIN.

use anyhow::Result;
use records::tr_format;
use records::translation::tr;

use super::{Menu, page::Page};
use crate::channels::Order;
use crate::labels::guest_label;
use crate::prompter::{Exit, Field, non_empty};
use crate::service;

impl Menu {
    pub(super) fn show_home(&mut self) -> Result<()> {
        self.unlock()?;
        self.show_page(|menu| Ok(menu.home_page()))
    }

    fn home_page(&self) -> Page<'static> {
        let player = self.player_label();
        let has_problem = self.prompter.status().camera_trouble.is_some()
            || self.prompter.status().notice.is_some();
        let health = if has_problem { tr("needs a look") } else { "" };
        let therapist = self.memory.therapist.clone().unwrap_or_default();
        let backup = self.last_backup();
        let quit_label = if service::is_running() {
            tr("Shut down")
        } else {
            tr("Leave Playwall")
        };

        let mut page = Page::new("Playwall", &[]);
        // The cursor starts on the first row, which is the likeliest.
        if self.prompter.status().visit.is_some() {
            page.row(tr("Play"), "", |_| Err(Exit::Leave.into()));
            self.add_visit_rows(&mut page);
        } else {
            self.add_visit_rows(&mut page);
            page.row(tr("Play"), "", |_| Err(Exit::Leave.into()));
        }
        page.row(tr("Who is playing"), player, Self::choose_child);
        self.add_game_rows(&mut page);
        self.add_group_rows(&mut page);
        page.row(tr("Therapist"), therapist, Self::name_therapist);
        self.add_write_up_row(&mut page);
        page.row(tr("Sessions"), "", |menu| menu.show_sessions(None));
        page.row(tr("Children and goals"), "", Self::show_children);
        page.row(tr("Caseload"), "", Self::show_caseload);
        page.row(
            tr("Stick, exports and backup"),
            backup,
            Self::show_transfers,
        );
        page.row(tr("Sound and camera"), "", Self::show_settings);
        page.row(tr("Machine's health"), health, Self::show_health);
        page.row(tr("Language"), self.language.name(), Self::show_languages);
        page.row(tr("First-start guide"), "", Self::show_guide_steps);
        page.row(tr("Change the PIN"), "", Self::choose_new_pin);
        page.row(quit_label, "", Self::shut_down);
        page
    }

    /// A group's game is chosen on its own page, and is never planned.
    fn add_game_rows(&self, page: &mut Page) {
        if let Some(group) = &self.selection().group {
            let name = group.package.files.name.clone();
            page.row(tr("Game"), name.clone(), move |menu| {
                menu.show_group_for(&name)
            });
            return;
        }
        page.row(tr("Game"), &self.package.files.name, Self::show_games);
        if let Some(label) = self.next_session_label() {
            page.row(label, "", Self::set_up_next_session);
        }
    }

    fn player_label(&self) -> String {
        let selection = self.selection();
        let who = match (&selection.group, selection.player.child()) {
            (Some(chosen), _) => self.names_of(&chosen.group.entrants()),
            (None, Some(id)) => self.child_label(id),
            (None, None) => guest_label(&selection.player).into(),
        };
        if selection.is_kept {
            tr_format!("{who}, kept", who)
        } else {
            who
        }
    }

    fn name_therapist(&mut self) -> Result<()> {
        let before = self.memory.therapist.clone().unwrap_or_default();
        let name = self.prompter.ask(
            tr("Therapist"),
            &[tr(
                "This goes into the record of each new session, and beside each correction.",
            )],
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
            tr("Shut down"),
            &[tr("Every session is saved first.")],
            tr("Yes, shut down"),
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
