//! The pause card, which needs no PIN.

use anyhow::Result;
use game::Action;
use records::translation::tr;
use stage::Panel;

use super::Menu;
use super::page::ClosePage;
use super::visits::{self, VisitRow};
use crate::channels::Order;
use crate::prompter::{beside_max, panel};

/// What a row of the card does.
#[derive(Clone, Copy)]
enum CardRow {
    Action(Action),
    Visit(VisitRow),
    Menu,
}

/// The therapist's actions, in the order of `Device::actions`.
fn actions() -> [(Action, &'static str); 6] {
    [
        (Action::Pause, tr("Carry on")),
        (Action::Repeat, tr("Repeat")),
        (Action::Skip, tr("Skip")),
        (Action::Right, tr("That was right")),
        (Action::Helped, tr("I helped")),
        (Action::Stop, tr("Stop the session")),
    ]
}

impl Menu {
    pub(super) fn show_pause_card(&mut self) -> Result<()> {
        let status = self.prompter.channels.status.clone();
        let mut refresh = |card: &mut Panel| {
            let visit = status.lock().visit.clone();
            card.lines = visit.iter().map(visits::describe).collect();
            Ok(())
        };
        loop {
            let (card, rows) = self.pause_card();
            match rows[self.prompter.choose_live(card, &mut refresh)?] {
                // Play carries on by itself when the card closes.
                CardRow::Action(Action::Pause) => {}
                CardRow::Action(action) => self.prompter.order(Order::Perform(action)),
                CardRow::Menu => self.show_home()?,
                CardRow::Visit(row) => match self.run_action(|menu| menu.steer_visit(row)) {
                    Ok(()) => continue,
                    Err(error) if error.is::<ClosePage>() => {}
                    Err(error) => return Err(error),
                },
            }
            return Ok(());
        }
    }

    /// The card, and what each of its rows does. Outside a session, its only action is to carry on.
    fn pause_card(&self) -> (Panel, Vec<CardRow>) {
        let in_session = self.prompter.status().in_session;
        let visit = self.prompter.status().visit.clone();
        let mut card = beside_max(panel(tr("Paused"), &[], []));
        let mut rows = Vec::new();
        let mut add = |row, label: &str, shortcut: Option<&String>| {
            let shortcut = shortcut.cloned().unwrap_or_default();
            card.rows.push((label.into(), shortcut));
            rows.push(row);
        };
        for ((action, label), (_, keys)) in actions().into_iter().zip(self.device.actions()) {
            let is_offered = match action {
                Action::Pause => true,
                // A visit has its own row for ending it.
                Action::Stop => in_session && visit.is_none(),
                _ => in_session,
            };
            if is_offered {
                add(CardRow::Action(action), label, keys.first());
            }
        }
        for (row, label) in visit.iter().flat_map(VisitRow::all) {
            add(CardRow::Visit(row), label, None);
        }
        let menu_key = self.device.menu_keys.first();
        add(CardRow::Menu, tr("Therapist's menu"), menu_key);
        (card, rows)
    }
}
