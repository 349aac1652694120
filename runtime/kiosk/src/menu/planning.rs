//! Shaping the next session: a plan from goals, and how a task is to be played.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Result, bail};
use game::plan::{Aim, Plan, Wish};
use game::task::{Mode, Prompt};
use game::{Package, Profile};
use records::translation::{tenths, tr};
use records::{History, report::words, tr_format};

use super::Menu;
use super::page::{ClosePage, Page};
use crate::prompter::Exit;

/// How much Max helps in a task. Whatever is `None` is left to the child's record.
#[derive(PartialEq)]
struct TaskHelp {
    mode: Option<Mode>,
    prompt: Option<Prompt>,
}

/// What a plan is made from, while the therapist is adjusting it. The rows of a page share the
/// draft, so the parts that they change are in cells.
struct PlanDraft {
    package: Arc<Package>,
    profile: Profile,
    history: History,
    /// Whether the child's file already had goals for this game.
    has_standing_goals: bool,
    wish: RefCell<Wish>,
    seed: Cell<u64>,
}

const MAX_AMOUNT: u8 = 10;
const MAX_SKILL: u8 = 5;

impl Menu {
    /// The label of the row that sets up the next session. `None` if the game has no task or plan.
    pub(super) fn next_session_label(&self) -> Option<&'static str> {
        if self.package.task().is_some() {
            Some(tr("Help in this task"))
        } else if self.package.beats.is_some() {
            Some(tr("Plan the session"))
        } else {
            None
        }
    }

    pub(super) fn set_up_next_session(&mut self) -> Result<()> {
        if self.package.task().is_some() {
            self.choose_task_help()
        } else {
            let draft = self.start_plan_draft()?;
            self.show_page(|_| Ok(plan_page(&draft)))
        }
    }

    fn choose_task_help(&mut self) -> Result<()> {
        let current = TaskHelp {
            mode: self.next_session.mode,
            prompt: self.next_session.help,
        };
        let help = self.prompter.pick(
            tr("Help in this task"),
            &[tr("This holds for the next session.")],
            task_help_options(),
            |option| *option == current,
        )?;
        self.next_session.mode = help.mode;
        self.next_session.help = help.prompt;
        self.next_session_child = self.child();
        self.choice_has_changed = true;
        Ok(())
    }

    fn start_plan_draft(&mut self) -> Result<PlanDraft> {
        let package = self.package.clone();
        let game = &package.files.name;
        let id = self.child();
        let stored = match &id {
            Some(id) => self.data.child(id)?,
            None => None,
        };
        let history = self.data.history(id.as_ref(), game, self.is_simulated())?;
        let standing_goals = stored
            .as_ref()
            .and_then(|child| child.plans.get(game).cloned());
        Ok(PlanDraft {
            package,
            profile: stored.map(|child| child.profile).unwrap_or_default(),
            history,
            has_standing_goals: standing_goals.is_some(),
            wish: RefCell::new(standing_goals.unwrap_or_default()),
            seed: Cell::new(self.seeds.draw()),
        })
    }

    fn choose_length(&mut self, draft: &PlanDraft) -> Result<()> {
        let lengths = [2, 3, 4, 5, 6, 8, 10];
        let options = lengths.map(|minutes| {
            (
                tr_format!("{minutes} minutes", minutes),
                Some(f64::from(minutes)),
            )
        });
        let current = draft.wish.borrow().minutes;
        let minutes = self
            .prompter
            .pick(tr("Length"), &[], options.into(), |option| {
                *option == current
            })?;
        draft.wish.borrow_mut().minutes = minutes;
        Ok(())
    }

    fn show_objective(&mut self, name: &str, draft: &PlanDraft) -> Result<()> {
        let Some(skill) = draft.history.skills(&self.package).remove(name) else {
            bail!(tr("that objective has gone"));
        };
        let explanation = tr_format!(
            "The record gives a skill of {level}: {reason}.",
            level = tenths(skill.level),
            reason = draft.history.explain_skill(&skill)
        );
        self.show_page(|_| Ok(objective_page(name, &explanation, &draft.wish)))
    }

    /// Asks for one of `levels`, or for `None`, which is listed first as `unset_label`.
    fn pick_level(
        &mut self,
        title: &str,
        unset_label: &str,
        levels: RangeInclusive<u8>,
        current: Option<f64>,
    ) -> Result<Option<f64>> {
        let top = *levels.end();
        let mut options = vec![(unset_label.into(), None)];
        for level in levels.map(f64::from) {
            options.push((slider(level, top), Some(level)));
        }
        self.prompter
            .pick(title, &[], options, |option| *option == current)
    }

    /// Sets the plan for the next session, or with `None`, stops planning. A named child keeps the
    /// goals in `wish`, and gets a new plan from them for each later session.
    fn set_plan(&mut self, plan: Option<Plan>, wish: Option<Wish>) -> Result<()> {
        if let Some(id) = self.child() {
            self.data
                .set_standing_goals(&id, &self.package.files.name, wish, &self.author())?;
        }
        self.next_session.plan = plan;
        self.next_session_child = self.child();
        self.choice_has_changed = true;
        Ok(())
    }
}

fn task_help_options() -> Vec<(String, TaskHelp)> {
    let option = |label: &str, mode, prompt| (label.to_owned(), TaskHelp { mode, prompt });
    vec![
        option(tr("Practise, with help that fades by itself"), None, None),
        option(tr("Max shows every step"), Some(Mode::Demonstration), None),
        option(
            tr("Practise, with wrong actions refused"),
            None,
            Some(Prompt::Errorless),
        ),
        option(tr("Practise, with hints"), None, Some(Prompt::Hint)),
        option(
            tr("Practise, with instructions"),
            None,
            Some(Prompt::Instruction),
        ),
        option(
            tr("Practise, with help only when needed"),
            None,
            Some(Prompt::None),
        ),
        option(tr("Assess, with no help"), Some(Mode::Assessment), None),
    ]
}

/// Makes a plan from the draft as it stands, and shows it with the rows that adjust it.
fn plan_page(draft: &PlanDraft) -> Page<'_> {
    let package = &draft.package;
    let wish = draft.wish.borrow().clone();
    let request = draft
        .history
        .request(package, wish.clone(), draft.seed.get());
    let plan = package.plan(&draft.profile, &request, Default::default());
    let summary = match &plan {
        Ok(plan) => words::timeline(plan),
        Err(problem) => tr_format!("No plan: {problem}", problem),
    };
    let plan = plan.ok();

    let mut page = Page::new(tr("Plan the session"), &[&summary]);
    if let Some(plan) = plan.clone() {
        let wish = wish.clone();
        page.row(tr("Play this plan"), "", |menu| {
            menu.set_plan(Some(plan), Some(wish))?;
            Err(Exit::Leave.into())
        });
    }
    if let Some(beats) = &package.beats {
        for name in beats.objectives.keys() {
            let aim = plan.as_ref().and_then(|plan| plan.objectives.get(name));
            let value = match aim {
                Some(aim) => aim_label(aim),
                None => amount_label(wish.goals.get(name).copied()),
            };
            page.row(words::objective(name), value, |menu| {
                menu.show_objective(name, draft)
            });
        }
    }
    let length = match &plan {
        Some(plan) => words::clock(plan.length_s.into()),
        None => String::new(),
    };
    page.row(tr("Length"), length, |menu| menu.choose_length(draft));
    page.row(tr("Another plan with these goals"), "", |menu| {
        draft.seed.set(menu.seeds.draw());
        Ok(())
    });
    if draft.has_standing_goals {
        page.row(tr("Stop planning for this child"), "", |menu| {
            menu.set_plan(None, None)?;
            Err(ClosePage.into())
        });
    }
    page
}

fn objective_page<'a>(name: &'a str, explanation: &str, wish: &'a RefCell<Wish>) -> Page<'a> {
    let amount = wish.borrow().goals.get(name).copied();
    let skill = wish.borrow().skills.get(name).copied();
    let skill_label = match skill {
        Some(skill) => slider(skill, MAX_SKILL),
        None => tr("from the record").into(),
    };

    let mut page = Page::new(words::objective(name), &[explanation]);
    page.row(tr("How much of it"), amount_label(amount), move |menu| {
        let amount = menu.pick_level(
            tr("How much of it"),
            tr("Any amount"),
            0..=MAX_AMOUNT,
            amount,
        )?;
        set_or_remove(&mut wish.borrow_mut().goals, name, amount);
        Err(ClosePage.into())
    });
    page.row(tr("The child's skill"), skill_label, move |menu| {
        let skill = menu.pick_level(
            tr("The child's skill"),
            tr("From the record"),
            1..=MAX_SKILL,
            skill,
        )?;
        set_or_remove(&mut wish.borrow_mut().skills, name, skill);
        Err(ClosePage.into())
    });
    page
}

fn set_or_remove(values: &mut BTreeMap<String, f64>, name: &str, value: Option<f64>) {
    match value {
        Some(value) => values.insert(name.into(), value),
        None => values.remove(name),
    };
}

fn aim_label(aim: &Aim) -> String {
    format!("{}: {}", amount_label(aim.goal), words::intensity(aim))
}

fn amount_label(amount: Option<f64>) -> String {
    match amount {
        Some(amount) => slider(amount, MAX_AMOUNT),
        None => tr("any").into(),
    }
}

/// Draws a value as a row of `top` dots, followed by its number.
fn slider(value: f64, top: u8) -> String {
    let dot = |level| {
        if f64::from(level) <= value {
            '•'
        } else {
            '·'
        }
    };
    let dots: String = (1..=top).map(dot).collect();
    format!("{dots} {value}")
}
