//! A child's list of goals, and adding to it. The modules below edit one goal.

mod choices;
mod editor;
mod part;
mod picker;
mod record;

use anyhow::{Result, bail};
use game::Profile;
use records::translation::tr;
use records::{Child, ChildId, Goal, tr_format};

use self::record::Record;
use super::Menu;
use super::page::Page;
use crate::prompter::{Field, panel};

impl Menu {
    pub(super) fn show_goals(&mut self, id: &ChildId) -> Result<()> {
        let record = Record::read(id, &self.data)?;
        self.show_page(|menu| menu.goals_page(&record))
    }

    fn goals_page<'a>(&self, record: &'a Record) -> Result<Page<'a>> {
        let child = self.data.existing_child(&record.id)?;
        let mut who = self.child_label(&record.id);
        if record.is_simulated() {
            who = tr_format!("{who}, simulated", who);
        }
        let mut lines = vec![who.as_str()];
        if child.profile.start_level > 1 {
            lines.push(tr(
                "Sessions do not count toward goals with no help while the starting level of help is above 1.",
            ));
        }
        let mut page = Page::new(tr("Goals"), &lines);
        page.row(tr("New goal from a template"), "", |menu| {
            menu.add_from_template(record)
        });
        page.explain(tr("Choose a goal, and then change any part of it."));
        page.row(tr("Add a goal of your own"), "", |menu| {
            menu.add_own_goal(record)
        });
        page.explain(tr("Type its name, and then choose what is measured."));
        for goal in child.goals {
            let standing = record.standing(&goal);
            let name = goal.name.clone();
            page.row(&goal.name, standing.summary(&goal), move |menu| {
                menu.show_goal(record, name)
            });
            page.explain(&standing.sentence(&goal));
        }
        Ok(page)
    }

    fn add_from_template(&mut self, record: &Record) -> Result<()> {
        let profile = self.data.existing_child(&record.id)?.profile;
        let mut templates = templates_for(&profile, record);
        templates.retain(|goal| !self.games_for(goal, &profile).is_empty());
        let mut list = panel(tr("Which goal?"), &[], []);
        for goal in &mut templates {
            let mut mark = String::new();
            if let Some(latest) = record.latest(goal) {
                mark = tr_format!("lately {value}", value = goal.measure.format(latest));
                choices::aim_above(goal, latest);
            }
            list.rows.push((goal.name.clone(), mark));
        }
        let row = self.choose_by_sentence(list, &templates)?;
        let mut goal = templates.swap_remove(row);
        let mut name = String::new();
        self.change_child(&record.id, |child| {
            name = unused_name(child, &goal.name);
            goal.name.clone_from(&name);
            child.goals.push(goal);
            Ok(())
        })?;
        self.show_goal(record, name)
    }

    fn add_own_goal(&mut self, record: &Record) -> Result<()> {
        let name = self
            .prompter
            .ask(tr("The goal's name"), &[], Field::Text, String::new())?;
        self.change_child(&record.id, |child| {
            check_is_unused(child, &name)?;
            child.goals.push(Goal {
                name: name.clone(),
                ..Goal::default()
            });
            Ok(())
        })?;
        self.show_goal(record, name)
    }
}

/// The templates that the child's limits allow, on whichever side they allow.
fn templates_for(profile: &Profile, record: &Record) -> Vec<Goal> {
    let templates = Goal::templates(profile, record.today).into_iter();
    templates
        .filter_map(|template| choices::on_a_usable_side(template.goal, profile))
        .collect()
}

/// The index of the child's goal that is called `name`.
fn find_goal(child: &Child, name: &str) -> Option<usize> {
    child
        .goals
        .iter()
        .position(|goal| acta::same_text(&goal.name, name))
}

fn check_is_unused(child: &Child, name: &str) -> Result<()> {
    if find_goal(child, name).is_some() {
        bail!(tr(
            "there is a goal with that name already; choose another name"
        ));
    }
    Ok(())
}

/// `name`, with a number after it if the child has a goal of that name already.
fn unused_name(child: &Child, name: &str) -> String {
    let mut unused = name.to_owned();
    let mut number = 1;
    while find_goal(child, &unused).is_some() {
        number += 1;
        unused = format!("{name} {number}");
    }
    unused
}
