//! A child's goals. Each is found by its name at every change, since a command may have changed the
//! list meanwhile.

use anyhow::{Result, anyhow, bail};
use body::Posture;
use records::{Child, ChildId, Filter, Goal, report};

use super::Menu;
use super::page::{Done, Page};
use crate::prompter::Field;

impl Menu {
    pub(super) fn goals(&mut self, id: &ChildId) -> Result<()> {
        let filter = Filter {
            child: Some(id.to_string()),
            simulated: Some(false),
            ..Filter::default()
        };
        let session_list = self.data.sessions(&filter)?;
        let sessions: Vec<_> = session_list.sessions.iter().collect();
        self.browse(|menu| {
            let child = menu.data.existing_child(id)?;
            let warning =
                "Sessions do not count toward goals while the starting level of help is above 1.";
            let mut page = Page::new(
                "Goals",
                if child.profile.start_level > 1 {
                    std::slice::from_ref(&warning)
                } else {
                    &[]
                },
            );
            page.row("Add a goal", "", |menu| menu.add_goal(id));
            for goal in child.goals {
                page.row(
                    goal.name.clone(),
                    report::goal_status(&goal, &sessions),
                    move |menu| menu.goal(id, &goal.name),
                );
            }
            Ok(page)
        })
    }

    fn add_goal(&mut self, id: &ChildId) -> Result<()> {
        let name = self
            .prompter
            .ask("The goal's name", &[], Field::Text, String::new())?;
        self.change_child(id, |child| {
            if place_of(child, &name).is_ok() {
                bail!("there is a goal with that name already; choose another name");
            }
            child.goals.push(Goal {
                name: name.clone(),
                ..Goal::default()
            });
            Ok(())
        })?;
        self.goal(id, &name)
    }

    fn goal(&mut self, id: &ChildId, name: &str) -> Result<()> {
        self.browse(|menu| {
            let child = menu.data.existing_child(id)?;
            let goal = child.goals[place_of(&child, name).map_err(|_| Done)?].clone();
            let Goal {
                percent, sessions, ..
            } = goal;
            let about = match &goal.kind {
                Some(kind) => kind.clone(),
                None if goal.postures.is_empty() => "every posture".into(),
                None => goal.postures.join(", "),
            };
            let mut page = Page::new("A goal", &[name]);
            page.row("About", about, move |menu| menu.choose_subject(id, &goal));
            page.row(
                "Unprompted first tries",
                format!("{percent}%"),
                move |menu| {
                    let options = numbers(&[50, 60, 70, 75, 80, 90, 100], "%");
                    let chosen =
                        menu.prompter
                            .pick("Unprompted first tries", &[], options, |it| *it == percent)?;
                    menu.change_goal(id, name, |goal| goal.percent = chosen)
                },
            );
            page.row(
                "Sessions running",
                format!("{sessions}, on separate days"),
                move |menu| {
                    let options = numbers(&[1, 2, 3, 4, 5, 10], "");
                    let lines = ["The sessions of one day count as one."];
                    let chosen = menu
                        .prompter
                        .pick("Sessions running", &lines, options, |it| *it == sessions)?;
                    menu.change_goal(id, name, |goal| goal.sessions = chosen)
                },
            );
            page.row("Remove this goal", "", move |menu| {
                menu.prompter
                    .confirm("Remove this goal?", &[], "Yes, remove it")?;
                menu.change_child(id, |child| {
                    if let Ok(place) = place_of(child, name) {
                        child.goals.remove(place);
                    }
                    Ok(())
                })?;
                Err(Done.into())
            });
            Ok(page)
        })
    }

    fn choose_subject(&mut self, id: &ChildId, goal: &Goal) -> Result<()> {
        let mut options = vec![("Every posture".to_owned(), (None, vec![]))];
        options.extend(
            Posture::KINDS.map(|kind| (format!("Kind: {kind}"), (Some(kind.to_owned()), vec![]))),
        );
        options.extend(
            self.package
                .library
                .names()
                .map(|name| (name.to_owned(), (None, vec![name.to_owned()]))),
        );
        let is_current = |(kind, postures): &(Option<String>, Vec<String>)| {
            *kind == goal.kind && *postures == goal.postures
        };
        let (kind, postures) = self.prompter.pick("About", &[], options, is_current)?;
        self.change_goal(id, &goal.name, |goal| {
            goal.kind = kind;
            goal.postures = postures;
        })
    }

    fn change_goal(
        &mut self,
        id: &ChildId,
        name: &str,
        change: impl FnOnce(&mut Goal),
    ) -> Result<()> {
        self.change_child(id, |child| {
            let place = place_of(child, name)?;
            change(&mut child.goals[place]);
            Ok(())
        })
    }
}

fn place_of(child: &Child, name: &str) -> Result<usize> {
    let place = child
        .goals
        .iter()
        .position(|goal| acta::same_text(&goal.name, name));
    place.ok_or(anyhow!(
        "that goal has just been removed; add it again if it is wanted"
    ))
}

fn numbers(numbers: &[u32], unit: &str) -> Vec<(String, u32)> {
    numbers
        .iter()
        .map(|&number| (format!("{number}{unit}"), number))
        .collect()
}
