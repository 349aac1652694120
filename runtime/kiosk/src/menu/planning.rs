//! Shaping the next session: a plan from goals, and how a task is to be played.

use std::cell::RefCell;

use anyhow::{Result, anyhow};
use game::plan::{Plan, Wish};
use game::task::{Mode, Prompt};
use records::{History, report::words};

use super::Menu;
use super::page::{Done, Page};
use crate::prompter::Exit;

const WAYS: [(&str, Option<Mode>, Option<Prompt>); 7] = [
    ("Practise, with help that fades by itself", None, None),
    ("Max shows every step", Some(Mode::Demonstration), None),
    (
        "Practise, with wrong actions refused",
        None,
        Some(Prompt::Errorless),
    ),
    ("Practise, with hints", None, Some(Prompt::Hint)),
    (
        "Practise, with instructions",
        None,
        Some(Prompt::Instruction),
    ),
    (
        "Practise, with help only when needed",
        None,
        Some(Prompt::None),
    ),
    ("Assess, with no help", Some(Mode::Assessment), None),
];

impl Menu {
    /// The label of the row that sets up the next session. `None` if the game has no task or plan.
    pub(super) fn next_session_label(&self) -> Option<&'static str> {
        if self.package.task().is_some() {
            Some("Help in this task")
        } else if self.package.beats.is_some() {
            Some("Plan the session")
        } else {
            None
        }
    }

    pub(super) fn set_up_next_session(&mut self) -> Result<()> {
        if self.package.task().is_none() {
            return self.plan();
        }
        let ways = WAYS.map(|it| (it.0.to_owned(), (it.1, it.2))).into();
        let now = (self.next_session.mode, self.next_session.help);
        let (mode, help) = self.prompter.pick(
            "Help in this task",
            &["This holds for the next session."],
            ways,
            |it| *it == now,
        )?;
        self.next_session.mode = mode;
        self.next_session.help = help;
        self.next_session_child = self.child();
        self.has_changed = true;
        Ok(())
    }

    fn plan(&mut self) -> Result<()> {
        let package = self.package.clone();
        let id = self.child();
        let stored = id
            .as_ref()
            .map(|id| self.data.child(id))
            .transpose()?
            .flatten();
        let history = self
            .data
            .history(id.as_ref(), &package.files.name, self.is_simulated())?;
        let (profile, standing) = stored
            .as_ref()
            .map(|it| {
                (
                    it.profile.clone(),
                    it.plans.get(&package.files.name).cloned(),
                )
            })
            .unwrap_or_default();
        let wish = RefCell::new(standing.clone().unwrap_or_default());
        let seed = RefCell::new(self.seeds.draw());
        self.browse(|_| {
            let plan = package.plan(
                &profile,
                &history.request(&package, wish.borrow().clone(), *seed.borrow()),
                Default::default(),
            );
            let summary = plan
                .as_ref()
                .map_or_else(|problem| format!("No plan: {problem}"), words::timeline);
            let mut page = Page::new("Plan the session", &[&summary]);
            if let Ok(plan) = plan.clone() {
                page.row("Play this plan", "", |menu| {
                    menu.adopt_plan(Some((plan, wish.borrow().clone())))
                        .and(Err(Exit::Leave.into()))
                });
            }
            for name in package.beats.iter().flat_map(|it| it.objectives.keys()) {
                let aim = plan.as_ref().ok().and_then(|it| it.objectives.get(name));
                let goal = aim.map_or(wish.borrow().goals.get(name).copied(), |it| it.goal);
                let value = [goal.map_or("any".into(), |it| slider(it, 10))]
                    .into_iter()
                    .chain(aim.map(words::intensity));
                page.row(name, value.collect::<Vec<_>>().join(": "), |menu| {
                    menu.objective(name, &wish, &history)
                });
            }
            let length = plan
                .as_ref()
                .map(|it| words::clock(it.length_s.into()))
                .unwrap_or_default();
            page.row("Length", length, |menu| {
                let lengths =
                    [2, 3, 4, 5, 6, 8, 10].map(|it| (format!("{it} minutes"), Some(f64::from(it))));
                let now = wish.borrow().minutes;
                wish.borrow_mut().minutes =
                    menu.prompter
                        .pick("Length", &[], lengths.into(), |it| *it == now)?;
                Ok(())
            });
            page.row("Another plan with these goals", "", |menu| {
                seed.replace(menu.seeds.draw());
                Ok(())
            });
            if standing.is_some() {
                page.row("Stop planning for this child", "", |menu| {
                    menu.adopt_plan(None).and(Err(Done.into()))
                });
            }
            Ok(page)
        })
    }

    fn objective(&mut self, name: &String, wish: &RefCell<Wish>, history: &History) -> Result<()> {
        let skill = history
            .skills(&self.package)
            .remove(name)
            .ok_or(anyhow!("that objective has gone"))?;
        let why = format!(
            "The record gives a skill of {:.1}: {}.",
            skill.level,
            history.explain_skill(&skill)
        );
        self.browse(|_| {
            let goal = wish.borrow().goals.get(name).copied();
            let set = wish.borrow().skills.get(name).copied();
            let pick =
                |menu: &mut Self, title, free: &str, range: std::ops::RangeInclusive<u8>, now| {
                    let top = *range.end();
                    let steps = range.map(|it| (slider(it.into(), top), Some(f64::from(it))));
                    menu.prompter.pick(
                        title,
                        &[],
                        [(free.into(), None)].into_iter().chain(steps).collect(),
                        |it| *it == now,
                    )
                };
            let store = |values: &mut std::collections::BTreeMap<String, f64>, value| match value {
                Some(value) => _ = values.insert(name.clone(), value),
                None => _ = values.remove(name),
            };
            let mut page = Page::new(name, &[&why]);
            page.row(
                "How much of it",
                goal.map_or("any".into(), |it| slider(it, 10)),
                move |menu| {
                    store(
                        &mut wish.borrow_mut().goals,
                        pick(menu, "How much of it", "Any amount", 0..=10, goal)?,
                    );
                    Err(Done.into())
                },
            );
            page.row(
                "The child's skill",
                set.map_or("from the record".into(), |it| slider(it, 5)),
                move |menu| {
                    store(
                        &mut wish.borrow_mut().skills,
                        pick(menu, "The child's skill", "From the record", 1..=5, set)?,
                    );
                    Err(Done.into())
                },
            );
            Ok(page)
        })
    }

    /// The plan is for the next session. A named child keeps the goals, and gets a new plan from
    /// them each time.
    fn adopt_plan(&mut self, planned: Option<(Plan, Wish)>) -> Result<()> {
        let (plan, wish) = planned.unzip();
        if let Some(id) = self.child() {
            self.data
                .set_standing_goals(&id, &self.package.files.name, wish, &self.author())?;
        }
        self.next_session.plan = plan;
        self.next_session_child = self.child();
        self.has_changed = true;
        Ok(())
    }
}

/// A value as a row of dots, with its number.
fn slider(value: f64, top: u8) -> String {
    (1..=top)
        .map(|it| if f64::from(it) <= value { '•' } else { '·' })
        .chain(format!(" {value}").chars())
        .collect()
}
