//! The pause card of a group: who is who, and the therapist's actions for all or for one.

use anyhow::Result;
use game::{Action, Team};
use records::translation::tr;
use runner::SWAP_KEY;
use runner::group::Entrant;
use stage::{Detail, Panel};

use super::wording::{swatch, team_label};
use crate::channels::Order;
use crate::menu::Menu;
use crate::prompter::{Exit, beside_max, panel};

/// What a row of the card does.
#[derive(Clone, Copy)]
enum CardRow {
    /// Play carries on by itself when the card closes.
    CarryOn,
    Player(usize),
    Action(Action),
    SeatAnew,
    Menu,
}

impl Menu {
    pub(in crate::menu) fn show_group_card(&mut self, entrants: &[Entrant]) -> Result<()> {
        loop {
            let (card, rows) = self.group_card(entrants);
            match rows[self.prompter.choose(card)?] {
                CardRow::CarryOn => {}
                CardRow::Player(place) => match self.act_for_one(place, &entrants[place]) {
                    Err(error) if Exit::is_back(&error) => continue,
                    acted => acted?,
                },
                CardRow::Action(action) => self.prompter.order(Order::Perform(action)),
                CardRow::SeatAnew => self.prompter.order(Order::SeatAnew),
                CardRow::Menu => self.show_home()?,
            }
            return Ok(());
        }
    }

    /// The card, and what each of its rows does.
    fn group_card(&self, entrants: &[Entrant]) -> (Panel, Vec<CardRow>) {
        let in_session = self.prompter.status().in_session;
        let has_joined = self.prompter.status().has_joined.clone();
        let joined_count = has_joined.iter().filter(|&&has_joined| has_joined).count();
        let mut card = beside_max(panel(tr("Paused"), &[], []));
        let mut rows = Vec::new();
        let mut add = |row, label: &str, value: &str, detail| {
            card.rows.push((label.into(), value.into()));
            card.details.push(detail);
            rows.push(row);
        };
        let plain = Detail::default;

        let pause_key = self.key_for(Action::Pause);
        add(CardRow::CarryOn, tr("Carry on"), pause_key, plain());
        for (place, entrant) in entrants.iter().enumerate() {
            let team = Team::of(place);
            let value = match has_joined.get(place) {
                Some(true) => team_label(team),
                _ => tr("has not joined"),
            };
            let name = self.entrant_name(entrant);
            add(CardRow::Player(place), &name, value, swatch(team, ""));
        }
        if joined_count > 1 {
            let swap = CardRow::Action(Action::Swap);
            add(swap, tr("Swap two players"), SWAP_KEY, plain());
        }
        if joined_count > 0 {
            let label = tr("All back to their spots");
            add(CardRow::SeatAnew, label, "", plain());
        }
        let mut actions = Vec::new();
        if in_session {
            actions.push((Action::Repeat, tr("Repeat")));
            actions.push((Action::Skip, tr("Skip")));
        } else if (1..entrants.len()).contains(&joined_count) {
            actions.push((Action::Skip, tr("Start without the rest")));
        }
        actions.push((Action::Stop, tr("Stop the group")));
        for (action, label) in actions {
            add(
                CardRow::Action(action),
                label,
                self.key_for(action),
                plain(),
            );
        }
        let menu_key = self.device.menu_keys.first().map_or("", String::as_str);
        add(CardRow::Menu, tr("Therapist's menu"), menu_key, plain());
        (card, rows)
    }

    /// Asks for an action that is for the player at `place` alone. There is none before they play.
    fn act_for_one(&mut self, place: usize, entrant: &Entrant) -> Result<()> {
        let status = self.prompter.status();
        let is_playing = status.in_session && status.has_joined.get(place) == Some(&true);
        drop(status);
        if !is_playing {
            return Err(Exit::Back.into());
        }
        let actions = [
            (Action::Right, tr("That was right")),
            (Action::Helped, tr("I helped")),
            (Action::Repeat, tr("Repeat")),
            (Action::Skip, tr("Skip")),
        ];
        let rows = actions.map(|(action, label)| (label, self.key_for(action)));
        let name = self.entrant_name(entrant);
        let card = beside_max(panel(team_label(Team::of(place)), &[&name], rows));
        let (action, _) = actions[self.prompter.choose_or_back(card)?];
        self.prompter.order(Order::PerformFor(place, action));
        Ok(())
    }

    /// The first of an action's keys.
    fn key_for(&self, action: Action) -> &str {
        let mut actions = self.device.actions().into_iter();
        let keys = actions.find(|(own, _)| *own == action);
        let key = keys.and_then(|(_, keys)| keys.first());
        key.map_or("", String::as_str)
    }
}
