//! Starting a child's visit. The modules below edit its list and its rewards, and steer it.

mod card;
mod list;
mod rewards;
mod waiting_room;
mod wording;

use anyhow::Result;
use records::translation::tr;
use records::{ChildId, ReadyMade, tr_format};
use runner::player::{Player, consent_warning};
use stage::Panel;

pub use self::card::{VisitRow, describe};
use self::waiting_room::Visitor;
pub use self::wording::minutes;
use super::Menu;
use super::page::Page;
use crate::channels::{Selection, VisitStart};
use crate::prompter::{Exit, LONG_LIST, panel};

impl Menu {
    /// Adds the rows with which the menu begins: one that starts any child's visit, and one that
    /// takes up the visit that was cut short last.
    pub(super) fn add_visit_rows(&self, page: &mut Page) {
        let visitors = self.visitors();
        if visitors.is_empty() {
            return;
        }
        page.row(tr("Start a visit"), "", Self::choose_visitor);
        let cut_short = visitors.into_iter().filter(|it| it.unfinished.is_some());
        let latest = cut_short.max_by_key(|it| it.unfinished.as_ref().map(|visit| visit.at));
        let Some(visitor) = latest else {
            return;
        };
        let label = tr_format!("Take up the visit of {who}", who = visitor.label);
        page.row(label, visitor.mark(), move |menu| {
            menu.start_visit(&visitor.id, VisitStart::TakeUp)
        });
    }

    fn choose_visitor(&mut self) -> Result<()> {
        let visitors = self.visitors();
        let row = if self.prompter.key_reader.is_clicker_in_use() && visitors.len() > LONG_LIST {
            self.find_visitor_by_clicker(&visitors)?
        } else {
            self.prompter.search(&panel_of(&visitors))?
        };
        self.offer_visit(&visitors[row].id)
    }

    /// Offers the children who are expected, and then the others by their first letter.
    fn find_visitor_by_clicker(&mut self, visitors: &[Visitor]) -> Result<usize> {
        let expected = visitors.iter().take_while(|it| it.is_expected()).count();
        if expected > 0 {
            let mut panel = panel_of(&visitors[..expected]);
            panel.rows.push((tr("Another child").into(), String::new()));
            let row = self.prompter.choose_or_back(panel)?;
            if row < expected {
                return Ok(row);
            }
        }
        let others = visitors[expected..].iter();
        let rows: Vec<_> = others.map(|it| (it.label.as_str(), "")).collect();
        let row = self
            .prompter
            .choose_alphabetical(tr("Whose visit?"), &rows)?;
        Ok(expected + row)
    }

    /// Starts the child's visit. If their last one was cut short, it first asks which they want.
    pub(super) fn offer_visit(&mut self, id: &ChildId) -> Result<()> {
        let child = self.data.existing_child(id)?;
        let Some(unfinished) = self.unfinished_visit(id) else {
            return self.start_visit(id, VisitStart::Afresh);
        };
        let left = wording::minutes_left(unfinished.minutes_left());
        let whole = wording::minutes(child.visit.minutes());
        let rows = [
            (tr("Take it up where it stopped"), left.as_str()),
            (tr("Start from the beginning"), whole.as_str()),
        ];
        let who = self.child_label(id);
        let question = panel(tr("This visit was cut short"), &[&who], rows);
        match self.prompter.choose_or_back(question)? {
            0 => self.start_visit(id, VisitStart::TakeUp),
            _ => self.start_visit(id, VisitStart::Afresh),
        }
    }

    /// Adds a row for each ready-made visit, which gives it to the child and starts it.
    pub(super) fn add_first_visit_rows<'a>(page: &mut Page<'a>, id: &'a ChildId) {
        for ready_made in ReadyMade::ALL {
            let name = wording::ready_made_name(ready_made);
            let minutes = wording::total(&ready_made.activities());
            page.row(
                tr_format!("Start now: {name}", name),
                minutes,
                move |menu| {
                    menu.set_list(id, ready_made.activities())?;
                    menu.start_visit(id, VisitStart::Afresh)
                },
            );
            page.detail(wording::ready_made_detail(ready_made));
        }
    }

    /// Closes the menu, and plays the child's visit.
    fn start_visit(&mut self, id: &ChildId, start: VisitStart) -> Result<()> {
        let player = Player::named(Some(id), &self.data)?;
        if let Some(warning) = consent_warning(id, &self.data) {
            log::warn!("{warning}");
        }
        self.new_visit = Some(start);
        self.new_selection = Some(Selection {
            player,
            is_kept: false,
        });
        self.choice_has_changed = true;
        Err(Exit::Leave.into())
    }
}

fn panel_of(visitors: &[Visitor]) -> Panel {
    let mut panel = panel(tr("Whose visit?"), &[], []);
    for visitor in visitors {
        panel.rows.push((visitor.label.clone(), visitor.mark()));
        panel.details.push(visitor.detail());
    }
    panel
}
