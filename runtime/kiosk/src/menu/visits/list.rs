//! Editing the list of activities in a child's visit. Each change is stored at once.

use anyhow::{Result, bail};
use records::translation::tr;
use records::{Activity, Child, ChildId, NextVisit, ReadyMade, Visit, tr_format};

use super::details::ListDetails;
use super::wording;
use crate::menu::Menu;
use crate::menu::page::Page;
use crate::prompter::Exit;

/// The lengths on offer, in minutes.
const LENGTHS: [f64; 13] = [
    0.5, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 10.0, 12.0, 15.0, 20.0,
];

/// One of the list's activities, as the page showed it.
struct Entry {
    place: usize,
    activity: Activity,
}

/// Asks for what is needed to make one kind of activity.
type MakeActivity = fn(&mut Menu, &ChildId) -> Result<Activity>;

impl Menu {
    pub(in crate::menu) fn show_visit(&mut self, id: &ChildId) -> Result<()> {
        self.prompter.start_at(tr("Their visit"), 0);
        self.show_page(|menu| menu.visit_page(id))
    }

    fn visit_page<'a>(&self, id: &'a ChildId) -> Result<Page<'a>> {
        let child = self.data.existing_child(id)?;
        let next = self.next_visit(id, &child)?;
        let list = next.activities;
        let total = tr_format!(
            "{who}: {minutes} in all.",
            who = self.child_label(id),
            minutes = wording::total(&list)
        );
        let mut lines = vec![total.as_str()];
        if self.is_visiting(id) {
            lines.push(tr("Changes hold from their next visit."));
        }
        if next.is_from_goals {
            lines.push(tr("Their goals have chosen these games."));
        }
        lines.extend(next.remarks.first().map(String::as_str));
        let mut page = Page::new(tr("Their visit"), &lines);
        for (place, activity) in list.into_iter().enumerate() {
            let listed = self.listed_activity(&activity, &child.profile, &child.goals);
            page.row(listed.name, listed.mark, move |menu| {
                menu.edit_activity(id, &Entry { place, activity })
            });
            page.detail(listed.detail);
        }
        page.row(tr("Add an activity"), "", |menu| menu.add_activity(id));
        page.explain(tr("A game, a choice between games, a break or a reward."));
        if next.remarks.len() > 1 {
            let remarks = next.remarks.join("\n");
            let title = tr("Goals that it leaves out");
            page.row(title, next.remarks.len().to_string(), move |menu| {
                menu.prompter.read(title, &remarks)
            });
        }
        page.row(tr("Take another list"), "", |menu| menu.replace_list(id));
        page.explain(tr(
            "One of the three ready-made visits, or a new list of your own.",
        ));
        page.row(tr("Start this visit"), "", |menu| menu.offer_visit(id));
        page.explain(tr("The menu closes, and Max greets the child."));
        Ok(page)
    }

    pub(super) fn list_of(&self, id: &ChildId) -> Result<Vec<Activity>> {
        let child = self.data.existing_child(id)?;
        Ok(self.next_visit(id, &child)?.activities)
    }

    fn next_visit(&self, id: &ChildId, child: &Child) -> Result<NextVisit> {
        let today = jiff::ZonedDateTime::now().date();
        Ok(self
            .data
            .next_visit(id, child, self.is_simulated(), today)?)
    }

    pub(super) fn set_list(&mut self, id: &ChildId, activities: Vec<Activity>) -> Result<()> {
        self.change_list(id, |list| {
            *list = activities;
            Ok(0)
        })
    }

    /// Changes the list as it is stored now, or as the child's goals have made it. `change` gives
    /// the row for the cursor.
    fn change_list(
        &mut self,
        id: &ChildId,
        change: impl FnOnce(&mut Vec<Activity>) -> Result<usize>,
    ) -> Result<()> {
        let mut row = 0;
        let shown = self.list_of(id)?;
        self.change_child(id, |child| {
            if child.visit.activities.is_empty() {
                child.visit.activities = shown;
            }
            row = change(&mut child.visit.activities)?;
            Ok(())
        })?;
        self.prompter.start_at(tr("Their visit"), row);
        Ok(())
    }

    /// Like [`change_list`](Self::change_list), unless a command has changed `entry` meanwhile.
    fn change_entry(
        &mut self,
        id: &ChildId,
        entry: &Entry,
        change: impl FnOnce(&mut Vec<Activity>) -> usize,
    ) -> Result<()> {
        self.change_list(id, |list| {
            if list.get(entry.place) != Some(&entry.activity) {
                bail!(tr(
                    "the list has just been changed elsewhere; look at it again"
                ));
            }
            Ok(change(list))
        })
    }

    fn replace_list(&mut self, id: &ChildId) -> Result<()> {
        let mut options = Vec::new();
        let mut details = Vec::new();
        let mut lists = ListDetails::new(&self.data);
        for ready_made in ReadyMade::ALL {
            let name = wording::ready_made_name(ready_made);
            options.push((name.into(), Some(ready_made.activities())));
            details.push(lists.of_ready_made(ready_made));
        }
        options.push((tr("A new list, starting with one game").into(), None));
        let child = self.data.existing_child(id)?;
        let mut present = child.visit.list();
        if !child.goals.is_empty() {
            options.push((tr("Let their goals choose").into(), Some(Vec::new())));
            present = child.visit.activities;
        }
        let chosen = self.prompter.pick_with_details(
            tr("Take another list"),
            &[tr("It takes the place of the present one.")],
            options,
            details,
            |list| list.as_ref() == Some(&present),
        )?;
        let list = match chosen {
            Some(list) => list,
            None => vec![self.make_game(id)?],
        };
        self.set_list(id, list)
    }

    fn add_activity(&mut self, id: &ChildId) -> Result<()> {
        if self.list_of(id)?.len() >= Visit::MOST_ACTIVITIES {
            bail!(tr_format!(
                "a visit can have {count} activities at most; remove one first",
                count = Visit::MOST_ACTIVITIES
            ));
        }
        let kinds: Vec<(String, MakeActivity)> = vec![
            (tr("Game").into(), Self::make_game),
            (
                tr("Choice between two or three games").into(),
                Self::make_choice,
            ),
            (tr("Break").into(), Self::make_break),
            (tr("Reward").into(), |_, _| Ok(Activity::Reward)),
        ];
        let make = self
            .prompter
            .pick(tr("Add an activity"), &[], kinds, |_| false)?;
        let activity = make(self, id)?;
        self.change_list(id, |list| {
            list.push(activity);
            // The cursor stays on the row that adds, which follows the list.
            Ok(list.len())
        })
    }

    fn make_game(&mut self, id: &ChildId) -> Result<Activity> {
        let game = self.pick_game(tr("Which game?"), id, &[])?;
        let minutes = self.pick_minutes(Activity::USUAL_GAME_MINUTES)?;
        Ok(Activity::Game { game, minutes })
    }

    fn make_choice(&mut self, id: &ChildId) -> Result<Activity> {
        let mut games = vec![self.pick_game(tr("The first game"), id, &[])?];
        games.push(self.pick_game(tr("The second game"), id, &games)?);
        let options = vec![
            (tr("These two are enough").into(), false),
            (tr("Add a third game").into(), true),
        ];
        let so_far = games.join(" / ");
        let wants_a_third = self
            .prompter
            .pick(tr("A third game?"), &[&so_far], options, |_| false)?;
        if wants_a_third {
            games.push(self.pick_game(tr("The third game"), id, &games)?);
        }
        let minutes = self.pick_minutes(Activity::USUAL_GAME_MINUTES)?;
        Ok(Activity::Choice { games, minutes })
    }

    fn make_break(&mut self, _: &ChildId) -> Result<Activity> {
        let minutes = self.pick_minutes(Activity::USUAL_BREAK_MINUTES)?;
        Ok(Activity::Break { minutes })
    }

    /// The cursor starts on `present`, which is on offer even if a command gave it an odd length.
    fn pick_minutes(&mut self, present: f64) -> Result<f64> {
        let mut lengths = Vec::from(LENGTHS);
        if !lengths.contains(&present) {
            lengths.insert(lengths.partition_point(|&it| it < present), present);
        }
        let options = lengths.into_iter().map(|it| (wording::minutes(it), it));
        self.prompter
            .pick(tr("How many minutes?"), &[], options.collect(), |&it| {
                it == present
            })
    }

    fn edit_activity(&mut self, id: &ChildId, entry: &Entry) -> Result<()> {
        type Edit = fn(&mut Menu, &ChildId, &Entry) -> Result<()>;
        let mut edits: Vec<(String, Edit)> = Vec::new();
        if entry.activity.minutes().is_some() {
            edits.push((tr("Change its minutes").into(), Self::change_minutes));
        }
        if self.list_of(id)?.len() > 1 {
            edits.push((tr("Move it in the list").into(), Self::move_activity));
        }
        edits.push((tr("Remove it from the list").into(), Self::remove_activity));
        let name = wording::name(&entry.activity);
        let edit = self.prompter.pick(&name, &[], edits, |_| false)?;
        edit(self, id, entry)
    }

    fn change_minutes(&mut self, id: &ChildId, entry: &Entry) -> Result<()> {
        let minutes = self.pick_minutes(entry.activity.minutes().ok_or(Exit::Back)?)?;
        self.change_entry(id, entry, |list| {
            list[entry.place].set_minutes(minutes);
            entry.place
        })
    }

    fn move_activity(&mut self, id: &ChildId, entry: &Entry) -> Result<()> {
        let mut options = vec![(tr("At the start").to_owned(), 0)];
        for (place, other) in self.list_of(id)?.iter().enumerate() {
            if place != entry.place {
                let label = tr_format!("After {name}", name = wording::name(other));
                options.push((label, options.len()));
            }
        }
        let name = wording::name(&entry.activity);
        let title = tr_format!("Where does {name} go?", name);
        let to = self
            .prompter
            .pick(&title, &[], options, |&place| place == entry.place)?;
        self.change_entry(id, entry, |list| {
            let activity = list.remove(entry.place);
            let place = to.min(list.len());
            list.insert(place, activity);
            place
        })
    }

    fn remove_activity(&mut self, id: &ChildId, entry: &Entry) -> Result<()> {
        if self.list_of(id)?.len() == 1 {
            bail!(tr("a visit needs at least one activity; add another first"));
        }
        self.change_entry(id, entry, |list| {
            list.remove(entry.place);
            entry.place
        })
    }
}
