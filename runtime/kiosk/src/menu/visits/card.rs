//! Steering a visit from the pause card, which needs no PIN.

use anyhow::Result;
use records::tr_format;
use records::translation::tr;
use runner::visit::{Command, Progress};

use super::wording::{self, ListedActivity};
use crate::channels::Order;
use crate::menu::Menu;
use crate::menu::page::ClosePage;
use crate::prompter::{beside_max, panel};

/// A row that the pause card has during a visit.
#[derive(Clone, Copy)]
pub enum VisitRow {
    Skip,
    Lengthen,
    Reorder,
    Break,
    End,
}

impl VisitRow {
    /// The rows that make sense at this point of the visit, with their labels.
    pub fn all(progress: &Progress) -> Vec<(Self, &'static str)> {
        let mut rows = vec![
            (Self::Skip, tr("On to the next activity")),
            (Self::Lengthen, tr("One more minute")),
        ];
        let still_to_come = progress.activities.len().saturating_sub(progress.now + 1);
        if still_to_come > 1 {
            rows.push((Self::Reorder, tr("Change what comes next")));
        }
        rows.push((Self::Break, tr("Take a break")));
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
    let name = names.next().unwrap_or_default();
    let seconds = progress.seconds_left.max(0.0).round() as u32;
    let time = format!("{}:{:02}", seconds / 60, seconds % 60);
    match names.next() {
        Some(next) => tr_format!("{name}: {time} left, then {next}", name, time, next),
        None => tr_format!("{name}: {time} left, then goodbye", name, time),
    }
}

impl Menu {
    /// Does what `row` says. After a change to the list the card stays, so that more can be made.
    pub(in crate::menu) fn steer_visit(&mut self, row: VisitRow) -> Result<()> {
        let command = match row {
            VisitRow::Skip => Command::Skip,
            VisitRow::Lengthen => Command::Lengthen,
            VisitRow::Reorder => Command::PlayNext(self.pick_next_activity()?),
            VisitRow::Break => Command::Break,
            VisitRow::End => {
                self.confirm_end_of_visit()?;
                Command::End
            }
        };
        self.prompter.order(Order::Visit(command));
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
            let listed = ListedActivity::new(activity, &profile, &self.data);
            card.rows.push((listed.name, listed.mark));
            card.details.push(listed.detail);
        }
        self.prompter.start_at(&card.title, 0);
        Ok(first + self.prompter.choose_or_back(card)?)
    }

    fn confirm_end_of_visit(&mut self) -> Result<()> {
        let rows = [(tr("Yes, end it"), "")];
        let lines = [tr("The rest of the list is left out.")];
        let card = beside_max(panel(tr("End the visit?"), &lines, rows));
        self.prompter.choose_or_back(card).map(drop)
    }
}
