//! The pause card, which needs no PIN.

use anyhow::Result;
use game::Action;
use records::translation::tr;
use runner::visit::Progress;
use stage::Panel;

use super::Menu;
use super::page::ClosePage;
use super::visits::{self, Doing, VisitRow};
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
        if let Some(chosen) = &self.playing.group {
            let entrants = chosen.group.entrants();
            return self.show_group_card(&entrants);
        }
        let status = self.prompter.channels.status.clone();
        loop {
            let visit = status.lock().visit.clone();
            let (card, rows) = self.pause_card(visit.as_ref());
            let mut refresh = |card: &mut Panel| {
                let now = status.lock().visit.clone();
                // The visit may take another step before it pauses, and then need other rows.
                if now.as_ref().map(Doing::at) != visit.as_ref().map(Doing::at) {
                    return Err(ClosePage.into());
                }
                card.lines = now.iter().map(visits::describe).collect();
                Ok(())
            };
            let row = match self.prompter.choose_live(card, &mut refresh) {
                Err(error) if error.is::<ClosePage>() => continue,
                chosen => rows[chosen?],
            };
            match row {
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

    /// The card, and what each of its rows does. The actions on trials are there only in a game.
    fn pause_card(&self, visit: Option<&Progress>) -> (Panel, Vec<CardRow>) {
        let in_session = self.prompter.status().in_session;
        let mut card = beside_max(panel(tr("Paused"), &[], []));
        let mut rows = Vec::new();
        let mut add = |row, label: &str, shortcut: Option<&String>| {
            let shortcut = shortcut.cloned().unwrap_or_default();
            card.rows.push((label.into(), shortcut));
            rows.push(row);
        };
        let doing = visit.map(Doing::at);
        let mut stop_key = None;
        for ((action, label), (_, keys)) in actions().into_iter().zip(self.device.actions()) {
            match (action, doing) {
                (Action::Pause, _) => add(CardRow::Action(action), label, keys.first()),
                // A visit has its own row for ending it.
                (Action::Stop, Some(_)) => stop_key = keys.first(),
                (_, None | Some(Doing::Game)) if in_session => {
                    add(CardRow::Action(action), label, keys.first());
                }
                _ => {}
            }
        }
        for (row, label) in visit.into_iter().flat_map(VisitRow::all) {
            let shortcut = stop_key.filter(|_| row == VisitRow::End);
            add(CardRow::Visit(row), label, shortcut);
        }
        let menu_key = self.device.menu_keys.first();
        add(CardRow::Menu, tr("Therapist's menu"), menu_key);
        (card, rows)
    }
}
