//! Starting a child's visit. The modules below edit its list and its rewards, and steer it.

mod card;
mod details;
mod from_stick;
mod list;
mod rewards;
mod waiting_room;
mod wording;

use anyhow::{Result, bail};
use game::{Package, Profile};
use records::translation::tr;
use records::{Activity, ChildId, ReadyMade, tr_format};
use runner::player::{Player, consent_warning};
use runner::visit::checked_game;
use stage::Panel;

pub use self::card::{Doing, VisitRow, describe};
use self::details::ListDetails;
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
        let id = self.pick_visitor(tr("Whose visit?"))?;
        self.offer_visit(&id)
    }

    fn pick_visitor(&mut self, title: &str) -> Result<ChildId> {
        let visitors = self.visitors();
        let row = if self.prompter.key_reader.is_clicker_in_use() && visitors.len() > LONG_LIST {
            self.find_visitor_by_clicker(title, &visitors)?
        } else {
            let list = self.visitors_panel(title, &visitors);
            self.prompter.search(&list)?
        };
        Ok(visitors[row].id.clone())
    }

    /// Offers the children who are expected, and then the others by their first letter.
    fn find_visitor_by_clicker(&mut self, title: &str, visitors: &[Visitor]) -> Result<usize> {
        let expected = visitors.iter().take_while(|it| it.is_expected()).count();
        if expected > 0 {
            let mut panel = self.visitors_panel(title, &visitors[..expected]);
            panel.rows.push((tr("Another child").into(), String::new()));
            let row = self.prompter.choose_or_back(panel)?;
            if row < expected {
                return Ok(row);
            }
        }
        let others = visitors[expected..].iter();
        let rows: Vec<_> = others.map(|it| (it.label.as_str(), "")).collect();
        let row = self.prompter.choose_alphabetical(title, &rows)?;
        Ok(expected + row)
    }

    /// Starts the child's visit. If one is under way or was cut short, it first asks which they
    /// want.
    pub(super) fn offer_visit(&mut self, id: &ChildId) -> Result<()> {
        let whole = wording::minutes(self.data.existing_child(id)?.visit.minutes());
        let afresh = (tr("Start from the beginning"), whole.as_str());
        let who = self.child_label(id);
        if self.is_visiting(id) {
            let rows = [(tr("Carry on"), ""), afresh];
            let question = panel(tr("This visit is under way"), &[&who], rows);
            return match self.prompter.choose_or_back(question)? {
                0 if self.choice_has_changed => self.start_visit(id, VisitStart::TakeUp),
                0 => Err(Exit::Leave.into()),
                _ => self.start_visit(id, VisitStart::Afresh),
            };
        }
        let Some(unfinished) = self.unfinished_visit(id) else {
            return self.start_visit(id, VisitStart::Afresh);
        };
        let left = wording::minutes_left(unfinished.minutes_left());
        let rows = [(tr("Take it up where it stopped"), left.as_str()), afresh];
        let question = panel(tr("This visit was cut short"), &[&who], rows);
        match self.prompter.choose_or_back(question)? {
            0 => self.start_visit(id, VisitStart::TakeUp),
            _ => self.start_visit(id, VisitStart::Afresh),
        }
    }

    /// Adds a row for each ready-made visit, which gives it to the child and starts it.
    pub(super) fn add_first_visit_rows<'a>(&self, page: &mut Page<'a>, id: &'a ChildId) {
        let mut lists = ListDetails::new(&self.data);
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
            page.detail(lists.of_ready_made(ready_made));
        }
    }

    /// Closes the menu, and plays the child's visit.
    fn start_visit(&mut self, id: &ChildId, start: VisitStart) -> Result<()> {
        let player = Player::named(Some(id), &self.data)?;
        self.check_playable(&self.list_of(id)?, &player.profile())?;
        if let Some(warning) = consent_warning(id, &self.data) {
            log::warn!("{warning}");
        }
        self.new_visit = Some(start);
        self.last_visitor = Some(id.clone());
        self.new_selection = Some(Selection::once(player));
        self.choice_has_changed = true;
        Err(Exit::Leave.into())
    }

    /// Fails if a visit would leave out every game in `list`.
    fn check_playable(&self, list: &[Activity], profile: &Profile) -> Result<()> {
        let can_be_played = |name: &&String| {
            let suits = |game: Package| game.misfit(profile).is_none();
            !self.memory.is_set_aside(name) && checked_game(name, &self.data).is_ok_and(suits)
        };
        let games: Vec<_> = list.iter().flat_map(Activity::games).collect();
        if !games.is_empty() && !games.iter().any(can_be_played) {
            bail!(tr(
                "none of this visit's games can be played; change the list under Their visit"
            ));
        }
        Ok(())
    }

    fn visitors_panel(&self, title: &str, visitors: &[Visitor]) -> Panel {
        let mut lists = ListDetails::new(&self.data);
        let mut panel = panel(title, &[], []);
        for visitor in visitors {
            panel.rows.push((visitor.label.clone(), visitor.mark()));
            panel.details.push(visitor.detail(&mut lists));
        }
        panel
    }
}
