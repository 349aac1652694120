//! From a child's record to their next session: how much help a task begins with, and what a plan is made from.

use std::collections::BTreeMap;

use game::plan::{self, Request, Skill, Wish};
use game::task::Prompt;
use game::{Brief, Package};

use crate::{ChildId, DataFolder, Error, Filter, Session, Task};

/// One child's sessions of one game, oldest first. They are all real or all simulated.
#[derive(Debug, Default)]
pub struct History(pub Vec<Session>);

impl DataFolder {
    /// A guest has none.
    pub fn history(
        &self,
        child: Option<&ChildId>,
        game: &str,
        simulated: bool,
    ) -> Result<History, Error> {
        let Some(child) = child.filter(|id| id.as_str() != crate::GUEST) else {
            return Ok(History::default());
        };
        let filter = Filter {
            child: Some(child.to_string()),
            game: Some(game.into()),
            simulated: Some(simulated),
            ..Filter::default()
        };
        Ok(History(self.sessions(&filter)?.sessions))
    }

    /// The child's next session of a game. Where the therapist has `chosen` nothing, help has faded as the child has
    /// succeeded, and standing goals give a new plan.
    pub fn brief(
        &self,
        id: Option<&ChildId>,
        package: &Package,
        simulated: bool,
        seed: u64,
        chosen: Brief,
    ) -> Result<Brief, Error> {
        let Some(child) = id.map(|id| self.child(id)).transpose()?.flatten() else {
            return Ok(chosen);
        };
        let (name, needs_help) = (
            &package.files.name,
            package.task().is_some() && chosen.help.is_none(),
        );
        let wish = child
            .plans
            .get(name)
            .filter(|_| package.beats.is_some() && chosen.plan.is_none());
        let history = if needs_help || wish.is_some() {
            self.history(id, name, simulated)?
        } else {
            History::default()
        };
        let planned = wish.map(|wish| {
            package.plan(
                &child.profile,
                &history.request(package, wish.clone(), seed),
                Default::default(),
            )
        });
        let plan = planned.and_then(|it| {
            it.inspect_err(|problem| {
                log::warn!("the child's goals for {name} give no plan: {problem}")
            })
            .ok()
        });
        Ok(Brief {
            mode: chosen.mode,
            help: needs_help.then(|| history.help()).or(chosen.help),
            plan: chosen.plan.or(plan),
        })
    }
}

impl History {
    /// The most at first, and then what their last practice calls for.
    pub fn help(&self) -> Prompt {
        let tasks = self.0.iter().flat_map(|session| &session.tasks);
        tasks
            .rev()
            .find_map(Task::next_help)
            .unwrap_or(Prompt::Errorless)
    }

    /// Their skill at each of the game's objectives. Tries that an adult helped with, or that could not be scored, are left out.
    pub fn skills(&self, package: &Package) -> BTreeMap<String, Skill> {
        let sessions = self.0.iter().map(|session| {
            let firsts = session.trials.iter().filter(|it| it.is_first_try());
            firsts
                .map(|it| (it.logged.posture.as_str(), it.is_unprompted()))
                .collect()
        });
        package
            .beats
            .as_ref()
            .map(|beats| plan::skills(beats, sessions))
            .unwrap_or_default()
    }

    /// Why a skill is what it is, in a sentence or two.
    pub fn grounds(&self, skill: &Skill) -> String {
        let (managed, all) = skill
            .sessions
            .iter()
            .fold((0, 0), |sum, it| (sum.0 + it.1, sum.1 + it.2));
        let latest = skill
            .sessions
            .iter()
            .rev()
            .take(3)
            .map(|&(at, managed, all, level)| {
                format!(
                    "{} {managed}/{all} to {level:.1}",
                    self.0[at].date().strftime("%-d %b")
                )
            });
        match all {
            0 => "no first tries yet, so the usual start".into(),
            _ => format!(
                "{managed} of {all} first tries unprompted; latest: {}",
                latest.collect::<Vec<_>>().join(", ")
            ),
        }
    }

    /// What a plan for `wish` is made from.
    pub fn request(&self, package: &Package, wish: Wish, seed: u64) -> Request {
        let last = self
            .0
            .iter()
            .rev()
            .find_map(|it| it.plan.as_ref())
            .map(|plan| plan.beats.iter().map(|it| it.name.clone()).collect());
        let skills = self
            .skills(package)
            .into_iter()
            .map(|(name, it)| (name, it.level))
            .collect();
        Request {
            wish,
            skills,
            last: last.unwrap_or_default(),
            seed,
        }
    }
}
