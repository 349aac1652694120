//! A child's goals. Each is found by its name at every change, since a command may have changed the
//! list meanwhile.

use anyhow::{Result, bail};
use body::Posture;
use records::report::words;
use records::translation::{percentage, tr};
use records::{Child, ChildId, Filter, Goal, Session, report, tr_format};

use super::Menu;
use super::page::{ClosePage, Page};
use crate::prompter::Field;

/// The postures that a goal is about. With no kind and no names, it is about all of them.
#[derive(Default, PartialEq)]
struct Subject {
    kind: Option<String>,
    postures: Vec<String>,
}

impl Menu {
    pub(super) fn show_goals(&mut self, id: &ChildId) -> Result<()> {
        let filter = Filter {
            child: Some(id.to_string()),
            simulated: Some(false),
            ..Filter::default()
        };
        let session_list = self.data.sessions(&filter)?;
        let sessions: Vec<_> = session_list.sessions.iter().collect();
        self.show_page(|menu| menu.goals_page(id, &sessions))
    }

    fn goals_page<'a>(&self, id: &'a ChildId, sessions: &[&Session]) -> Result<Page<'a>> {
        let child = self.data.existing_child(id)?;
        let mut lines = Vec::new();
        if child.profile.start_level > 1 {
            lines.push(tr(
                "Sessions do not count toward goals while the starting level of help is above 1.",
            ));
        }
        let mut page = Page::new(tr("Goals"), &lines);
        page.row(tr("Add a goal"), "", |menu| menu.add_goal(id));
        for goal in child.goals {
            let status = report::goal_status(&goal, sessions);
            page.row(goal.name.clone(), status, move |menu| {
                menu.show_goal(id, &goal.name)
            });
        }
        Ok(page)
    }

    fn add_goal(&mut self, id: &ChildId) -> Result<()> {
        let name = self
            .prompter
            .ask(tr("The goal's name"), &[], Field::Text, String::new())?;
        self.change_child(id, |child| {
            if find_goal(child, &name).is_some() {
                bail!(tr(
                    "there is a goal with that name already; choose another name"
                ));
            }
            child.goals.push(Goal {
                name: name.clone(),
                ..Goal::default()
            });
            Ok(())
        })?;
        self.show_goal(id, &name)
    }

    fn show_goal(&mut self, id: &ChildId, name: &str) -> Result<()> {
        self.show_page(|menu| menu.goal_page(id, name))
    }

    fn goal_page<'a>(&self, id: &'a ChildId, name: &'a str) -> Result<Page<'a>> {
        let child = self.data.existing_child(id)?;
        let Some(index) = find_goal(&child, name) else {
            return Err(ClosePage.into());
        };
        let goal = child.goals[index].clone();
        let percent = goal.percent;
        let sessions = goal.sessions;
        let about = match &goal.kind {
            Some(kind) => kind_label(kind).into(),
            None if goal.postures.is_empty() => tr("every posture").into(),
            None => {
                let names = goal.postures.iter().map(|name| words::posture(name));
                names.collect::<Vec<_>>().join(", ")
            }
        };

        let mut page = Page::new(tr("A goal"), &[name]);
        page.row(tr("About"), about, move |menu| {
            menu.choose_goal_subject(id, &goal)
        });
        let value = percentage(percent);
        page.row(tr("Unprompted first tries"), value, move |menu| {
            menu.choose_goal_percent(id, name, percent)
        });
        let value = tr_format!("{sessions}, on separate days", sessions);
        page.row(tr("Sessions running"), value, move |menu| {
            menu.choose_goal_sessions(id, name, sessions)
        });
        page.row(tr("Remove this goal"), "", move |menu| {
            menu.remove_goal(id, name)?;
            Err(ClosePage.into())
        });
        Ok(page)
    }

    fn choose_goal_percent(&mut self, id: &ChildId, name: &str, current: u32) -> Result<()> {
        let options = [50, 60, 70, 75, 80, 90, 100]
            .map(|percent| (percentage(percent), percent))
            .into();
        let title = tr("Unprompted first tries");
        let percent = self
            .prompter
            .pick(title, &[], options, |option| *option == current)?;
        self.change_goal(id, name, |goal| goal.percent = percent)
    }

    fn choose_goal_sessions(&mut self, id: &ChildId, name: &str, current: u32) -> Result<()> {
        let options: Vec<(String, u32)> = [1, 2, 3, 4, 5, 10]
            .map(|sessions| (sessions.to_string(), sessions))
            .into();
        let title = tr("Sessions running");
        let lines = [tr("The sessions of one day count as one.")];
        let sessions = self
            .prompter
            .pick(title, &lines, options, |option| *option == current)?;
        self.change_goal(id, name, |goal| goal.sessions = sessions)
    }

    fn remove_goal(&mut self, id: &ChildId, name: &str) -> Result<()> {
        self.prompter
            .confirm(tr("Remove this goal?"), &[], tr("Yes, remove it"))?;
        self.change_child(id, |child| {
            if let Some(index) = find_goal(child, name) {
                child.goals.remove(index);
            }
            Ok(())
        })
    }

    fn choose_goal_subject(&mut self, id: &ChildId, goal: &Goal) -> Result<()> {
        let mut options = vec![(tr("Every posture").to_owned(), Subject::default())];
        for kind in Posture::KINDS {
            let subject = Subject {
                kind: Some(kind.to_owned()),
                postures: Vec::new(),
            };
            options.push((tr_format!("Kind: {kind}", kind = kind_label(kind)), subject));
        }
        for name in self.package.library.names() {
            let subject = Subject {
                kind: None,
                postures: vec![name.to_owned()],
            };
            options.push((words::posture(name).to_owned(), subject));
        }
        let current = Subject {
            kind: goal.kind.clone(),
            postures: goal.postures.clone(),
        };
        let subject = self
            .prompter
            .pick(tr("About"), &[], options, |option| *option == current)?;
        self.change_goal(id, &goal.name, |goal| {
            goal.kind = subject.kind;
            goal.postures = subject.postures;
        })
    }

    fn change_goal(
        &mut self,
        id: &ChildId,
        name: &str,
        change: impl FnOnce(&mut Goal),
    ) -> Result<()> {
        self.change_child(id, |child| {
            let Some(index) = find_goal(child, name) else {
                bail!(tr(
                    "that goal has just been removed; add it again if it is wanted"
                ));
            };
            change(&mut child.goals[index]);
            Ok(())
        })
    }
}

/// The index of the child's goal that is called `name`.
fn find_goal(child: &Child, name: &str) -> Option<usize> {
    child
        .goals
        .iter()
        .position(|goal| acta::same_text(&goal.name, name))
}

/// What the therapist reads for one of [`Posture::KINDS`].
fn kind_label(kind: &str) -> &str {
    match kind {
        "one-sided" => tr("one-sided"),
        "two-sided" => tr("two-sided"),
        "crosses-midline" => tr("crosses-midline"),
        "touches-body" => tr("touches-body"),
        "balance" => tr("balance"),
        "movement" => tr("movement"),
        other => other,
    }
}
