//! The page of one goal. The goal is found by its name at every change, since a command may have
//! changed the list meanwhile.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Result, bail};
use game::Profile;
use records::translation::tr;
use records::{Goal, Measure, Scale, Standing, calendar, tr_format};

use super::part::Part;
use super::picker::Editing;
use super::record::Record;
use super::{check_is_unused, choices, find_goal, unused_name};
use crate::menu::Menu;
use crate::menu::catalogue::ListedGame;
use crate::menu::page::{ClosePage, Page};
use crate::prompter::Field;

/// The goal whose page is open.
struct OpenGoal<'a> {
    record: &'a Record,
    /// The page's rows share this, since some of them change it.
    name: RefCell<String>,
}

/// The place of the target among the five levels of a scale.
const TARGET_PLACE: usize = 2;

impl Menu {
    pub(super) fn show_goal(&mut self, record: &Record, name: String) -> Result<()> {
        let open = OpenGoal {
            record,
            name: name.into(),
        };
        self.prompter.start_at(tr("A goal"), 0);
        self.show_page(|menu| menu.goal_page(&open))
    }

    /// Reads the goal afresh. If it has been removed, the page closes.
    fn editing<'a>(&self, open: &OpenGoal<'a>) -> Result<Rc<Editing<'a>>> {
        let mut child = self.data.existing_child(&open.record.id)?;
        let index = find_goal(&child, &open.name.borrow()).ok_or(ClosePage)?;
        Ok(Rc::new(Editing {
            goal: child.goals.swap_remove(index),
            profile: child.profile,
            record: open.record,
        }))
    }

    fn goal_page<'a>(&self, open: &'a OpenGoal) -> Result<Page<'a>> {
        let editing = self.editing(open)?;
        let goal = &editing.goal;
        let lines = [goal.sentence(), self.games_in_words(&editing)];
        let mut page = Page::new(tr("A goal"), &[&lines[0], &lines[1]]);
        let standing = open.record.standing(goal);
        let history = history(goal, &standing);
        page.row(tr("Where it stands"), standing.summary(goal), move |menu| {
            menu.prompter.read(tr("Where it stands"), &history)
        });
        page.explain(&standing.sentence(goal));
        for part in Part::ALL.into_iter().filter(|part| part.is_in(goal)) {
            if part == Part::Scale {
                page.row(part.label(), part.value(goal), |menu| {
                    menu.prompter.start_at(tr("Attainment scale"), 0);
                    menu.show_page(|menu| menu.scale_page(open))
                });
            } else {
                add_part(&mut page, open, &editing, part, part.label());
            }
            page.explain(part.meaning());
        }
        page.row(tr("The goal's name"), &goal.name, {
            let editing = editing.clone();
            move |menu| menu.rename_goal(open, &editing.goal)
        });
        page.row(tr("Remove this goal"), "", |menu| {
            menu.remove_goal(open)?;
            Err(ClosePage.into())
        });
        Ok(page)
    }

    fn scale_page<'a>(&self, open: &'a OpenGoal) -> Result<Page<'a>> {
        let editing = self.editing(open)?;
        let goal = &editing.goal;
        let levels = open.record.standing(goal).levels;
        let advice = match (goal.scale, levels) {
            (Scale::None, _) => Part::Scale.meaning(),
            (_, None) => tr("The levels follow as soon as there is a baseline below the target."),
            (_, Some(_)) => tr("Choose a level to change it. Each must be above the one before."),
        };
        let mut page = Page::new(tr("Attainment scale"), &[advice]);
        add_part(&mut page, open, &editing, Part::Scale, tr("Levels"));
        if goal.scale == Scale::Usual {
            add_part(&mut page, open, &editing, Part::Baseline, tr("Baseline"));
        }
        let Some(levels) = levels else {
            return Ok(page);
        };
        for (place, value) in levels.into_iter().enumerate() {
            let label = level_label(place);
            if place == TARGET_PLACE {
                add_part(&mut page, open, &editing, Part::Target, &label);
                continue;
            }
            let editing = editing.clone();
            page.row(label, goal.measure.format(value), move |menu| {
                let changed = menu.pick_scale_level(&editing, levels, place)?;
                menu.store_goal(open, &editing.goal, changed)
            });
        }
        Ok(page)
    }

    fn pick_scale_level(
        &mut self,
        editing: &Editing,
        levels: [f64; 5],
        place: usize,
    ) -> Result<Goal> {
        let label = |goal: Goal| {
            let value = match goal.scale {
                Scale::Levels(own) => own[place],
                _ => levels[place],
            };
            (goal.measure.format(value), goal)
        };
        let goals = choices::levels(&editing.goal, levels, place);
        let options = goals.into_iter().map(label).collect();
        let advice = tr("To go further, first move the level that is in the way.");
        self.pick_goal(editing, &level_label(place), advice, options)
    }

    /// The games that can measure `goal`, and that suit the child.
    pub(super) fn games_for<'a>(&self, goal: &'a Goal, profile: &Profile) -> Vec<&'a str> {
        let mut games = goal.games();
        games.retain(|name| {
            ListedGame::read(name, profile, &self.data)
                .trouble()
                .is_none()
        });
        games
    }

    fn games_in_words(&self, Editing { goal, profile, .. }: &Editing) -> String {
        if !goal.suits(profile) {
            return tr("The child's limits rule this goal out.").into();
        }
        let games = self.games_for(goal, profile).join(", ");
        if games.is_empty() {
            return tr("No game that the child can play measures it.").into();
        }
        tr_format!("Games that work on it: {games}.", games)
    }

    fn rename_goal(&mut self, open: &OpenGoal, goal: &Goal) -> Result<()> {
        let name = self
            .prompter
            .ask(tr("The goal's name"), &[], Field::Text, goal.name.clone())?;
        let renamed = Goal {
            name,
            ..goal.clone()
        };
        self.store_goal(open, goal, renamed)
    }

    fn remove_goal(&mut self, open: &OpenGoal) -> Result<()> {
        self.prompter
            .confirm(tr("Remove this goal?"), &[], tr("Yes, remove it"))?;
        self.change_child(&open.record.id, |child| {
            if let Some(index) = find_goal(child, &open.name.borrow()) {
                child.goals.remove(index);
            }
            Ok(())
        })
    }

    /// Stores `changed` in place of `shown`, unless a command has changed that meanwhile.
    fn store_goal(&mut self, open: &OpenGoal, shown: &Goal, mut changed: Goal) -> Result<()> {
        if changed == *shown {
            return Ok(());
        }
        self.change_child(&open.record.id, |child| {
            let Some(index) = find_goal(child, &shown.name) else {
                bail!(tr(
                    "that goal has just been removed; add it again if it is wanted"
                ));
            };
            if child.goals.remove(index) != *shown {
                bail!(tr(
                    "that goal has just been changed elsewhere; look at it again"
                ));
            }
            if changed.measure != shown.measure && has_a_given_name(shown, open.record) {
                changed.name = unused_name(child, changed.measure.label());
            }
            check_is_unused(child, &changed.name)?;
            child.goals.insert(index, changed.clone());
            Ok(())
        })?;
        open.name.replace(changed.name);
        Ok(())
    }
}

/// Adds a row that asks for `part` and stores it.
fn add_part<'a>(
    page: &mut Page<'a>,
    open: &'a OpenGoal,
    editing: &Rc<Editing<'a>>,
    part: Part,
    label: &str,
) {
    let editing = editing.clone();
    page.row(label, part.value(&editing.goal), move |menu| {
        let changed = menu.pick_part(&editing, part)?;
        menu.store_goal(open, &editing.goal, changed)
    });
}

/// Whether the menu named the goal. Such a name would be wrong for another measure.
fn has_a_given_name(goal: &Goal, record: &Record) -> bool {
    let name = goal
        .name
        .trim_end_matches(|letter: char| letter.is_ascii_digit())
        .trim_end();
    let templates = Goal::templates(&Profile::default(), record.today);
    let is_a_measures = |measure: Measure| measure.label() == name;
    templates.iter().any(|it| it.goal.name == name) || Measure::all().into_iter().any(is_a_measures)
}

/// The name of the level at `place`, counted from the lowest.
fn level_label(place: usize) -> String {
    let meanings = [
        tr("Much less than expected"),
        tr("Less than expected"),
        tr("Target"),
        tr("More than expected"),
        tr("Much more than expected"),
    ];
    let level = Standing::level_name(place as i8 - TARGET_PLACE as i8);
    format!("{} ({level})", meanings[place])
}

/// Where the goal stands, and then the value of each day, the latest first.
fn history(goal: &Goal, standing: &Standing) -> String {
    let mut lines = vec![standing.sentence(goal)];
    if let Some(baseline) = standing.baseline {
        lines.push(tr_format!(
            "The baseline is {baseline}, and the target is {target}.",
            baseline = goal.measure.format(baseline),
            target = goal.measure.format(goal.target())
        ));
    }
    for (revision, _) in goal.changes() {
        lines.push(tr_format!(
            "Revised on {date}. It was: {rule}",
            date = calendar::date(revision.on),
            rule = revision.before.sentence()
        ));
    }
    for day in standing.days.iter().rev() {
        let date = calendar::date(day.date);
        let value = goal.measure.format(day.value);
        lines.push(if day.is_met {
            tr_format!("{date}: {value}, target met", date, value)
        } else {
            tr_format!("{date}: {value}", date, value)
        });
    }
    lines.join("\n")
}
