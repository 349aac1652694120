//! Steering a visit from the pause card, which needs no PIN.

use anyhow::Result;
use game::Action;
use records::translation::tr;
use records::{Activity, tr_format};
use runner::visit::{Aside, Command, Progress};

use super::wording;
use crate::channels::Order;
use crate::menu::Menu;
use crate::menu::page::ClosePage;
use crate::prompter::{beside_max, panel};

/// A row that the pause card has during a visit.
#[derive(Clone, Copy, PartialEq)]
pub enum VisitRow {
    Skip,
    Lengthen,
    Reorder,
    Break,
    End,
}

/// What kind of thing the child is doing at one moment of a visit.
#[derive(Clone, Copy, PartialEq)]
pub enum Doing {
    Game,
    Break,
    Reward,
    Goodbye,
}

impl Doing {
    pub fn at(progress: &Progress) -> Self {
        match (progress.aside, progress.activities.get(progress.now)) {
            (Some(Aside::Break(_)), _) | (None, Some(Activity::Break { .. })) => Self::Break,
            (Some(Aside::Reward), _) | (None, Some(Activity::Reward)) => Self::Reward,
            (Some(Aside::Goodbye), _) | (None, None) => Self::Goodbye,
            (None, Some(_)) => Self::Game,
        }
    }
}

impl VisitRow {
    /// The rows that make sense at this point of the visit, with their labels.
    pub fn all(progress: &Progress) -> Vec<(Self, &'static str)> {
        let doing = Doing::at(progress);
        let skip_label = match doing {
            Doing::Game => tr("On to the next activity"),
            Doing::Break => tr("End the break"),
            Doing::Reward => tr("End the reward"),
            Doing::Goodbye => return Vec::new(),
        };
        let mut rows = vec![(Self::Skip, skip_label)];
        if doing != Doing::Reward {
            rows.push((Self::Lengthen, tr("One more minute")));
        }
        let still_to_come = progress.activities.len().saturating_sub(progress.now + 1);
        if still_to_come > 1 {
            rows.push((Self::Reorder, tr("Change what comes next")));
        }
        if doing == Doing::Game {
            rows.push((Self::Break, tr("Take a break")));
        }
        rows.push((Self::End, tr("End the visit")));
        rows
    }
}

/// What is being played, for how much longer, and what follows.
pub fn describe(progress: &Progress) -> String {
    let mut names = progress
        .activities
        .iter()
        .skip(progress.now)
        .map(wording::name);
    // An aside comes before what is left of the activity under way.
    let (name, seconds_left) = match progress.aside {
        Some(Aside::Break(seconds_left)) => (tr("Break").into(), seconds_left),
        Some(_) => (tr("Reward").into(), 0.0),
        None => (names.next().unwrap_or_default(), progress.seconds_left),
    };
    let next = names.next().unwrap_or_else(|| tr("goodbye").into());
    match Doing::at(progress) {
        Doing::Goodbye => tr("Max is saying goodbye.").into(),
        Doing::Reward => tr_format!("Reward, then {next}", next),
        Doing::Game | Doing::Break => {
            let seconds = seconds_left.max(0.0).round() as u32;
            let time = format!("{}:{:02}", seconds / 60, seconds % 60);
            tr_format!("{name}: {time} left, then {next}", name, time, next)
        }
    }
}

impl Menu {
    /// Does what `row` says. After a change to the list the card stays, so that more can be made.
    pub(in crate::menu) fn steer_visit(&mut self, row: VisitRow) -> Result<()> {
        let order = match row {
            VisitRow::Skip => Order::Visit(Command::Skip),
            VisitRow::Lengthen => Order::Visit(Command::Lengthen),
            VisitRow::Reorder => Order::Visit(Command::PlayNext(self.pick_next_activity()?)),
            VisitRow::Break => Order::Visit(Command::Break),
            VisitRow::End => self.pick_way_to_end()?,
        };
        self.prompter.order(order);
        match row {
            VisitRow::Lengthen | VisitRow::Reorder => Ok(()),
            VisitRow::Skip | VisitRow::Break | VisitRow::End => Err(ClosePage.into()),
        }
    }

    /// Asks for one of the activities that are still to come, and gives its place in the list.
    fn pick_next_activity(&mut self) -> Result<usize> {
        let progress = self.prompter.status().visit.clone().ok_or(ClosePage)?;
        let first = progress.now + 1;
        let profile = self.playing.player.profile();
        let mut card = beside_max(panel(tr("What comes next?"), &[], []));
        for activity in progress.activities.iter().skip(first) {
            // The card needs no PIN, so it names no goal.
            let listed = self.listed_activity(activity, &profile, &[]);
            card.rows.push((listed.name, listed.mark));
            card.details.push(listed.detail);
        }
        self.prompter.start_at(&card.title, 0);
        Ok(first + self.prompter.choose_or_back(card)?)
    }

    fn pick_way_to_end(&mut self) -> Result<Order> {
        let rows = [
            (tr("Say goodbye now"), ""),
            (tr("Stop, and take it up later"), ""),
        ];
        let card = beside_max(panel(tr("End the visit?"), &[], rows));
        self.prompter.start_at(&card.title, 0);
        match self.prompter.choose_or_back(card)? {
            0 => Ok(Order::Visit(Command::End)),
            _ => Ok(Order::Perform(Action::Stop)),
        }
    }
}
