//! Works out from a child's record what their next session begins with: the help in a task, the
//! plan, what their goals call for, and what they have learnt.

use std::collections::BTreeMap;

use game::plan::{self, Request, Skill, Wish};
use game::task::Prompt;
use game::{Brief, Learning, Package, Profile, Prompting, Shown, TrialRecord};
use serde::Deserialize;

use crate::steering;
use crate::translation::{tenths, tr};
use crate::{ChildId, DataFolder, Error, Filter, GUEST, Session, Task, Trial, calendar, tr_format};

/// One child's sessions of one game, oldest first. They are all real or all simulated.
#[derive(Debug, Default)]
pub struct History(pub Vec<Session>);

impl DataFolder {
    /// A child's sessions of `game`. A guest has none.
    pub fn history(
        &self,
        child: Option<&ChildId>,
        game: &str,
        simulated: bool,
    ) -> Result<History, Error> {
        let Some(child) = child.filter(|id| id.as_str() != GUEST) else {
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

    /// The brief for a child's next session of a game. What the therapist has `chosen` stands.
    /// Otherwise help fades as the child succeeds, and their standing goals give a new plan.
    pub fn brief(
        &self,
        id: Option<&ChildId>,
        package: &Package,
        simulated: bool,
        seed: u64,
        chosen: Brief,
    ) -> Result<Brief, Error> {
        self.brief_under(None, id, package, simulated, seed, chosen)
    }

    /// The same for a session that is played under `profile`, in place of the stored one.
    pub fn brief_under(
        &self,
        profile: Option<&Profile>,
        id: Option<&ChildId>,
        package: &Package,
        simulated: bool,
        seed: u64,
        chosen: Brief,
    ) -> Result<Brief, Error> {
        let Some(id) = id else {
            return Ok(chosen);
        };
        let Some(child) = self.child(id)? else {
            return Ok(chosen);
        };
        let name = &package.files.name;
        let profile = profile.unwrap_or(&child.profile);
        let goals = steering::goals_for_game(&child, package, &chosen);
        let fades_by_step = profile.prompting != Prompting::LeastToMost;
        let needs_learning = fades_by_step || profile.mix.is_some();
        let needs_help = package.task().is_some() && chosen.help.is_none() && !fades_by_step;
        let needs_plan = package.beats.is_some() && chosen.plan.is_none();
        let wish = if needs_plan {
            child.plans.get(name)
        } else {
            None
        };
        if goals.is_empty() && !needs_learning && !needs_help && wish.is_none() {
            return Ok(chosen);
        }

        let mut sessions = self.sessions_of(id, simulated)?;
        let mut brief = chosen;
        let focuses = steering::focuses(goals, package, &sessions);
        brief.goals.extend(focuses);
        if needs_learning {
            brief.learning = learning(&sessions, name);
        }
        let most_help = needs_help.then(|| steering::most_help_in_task(&child, name, &sessions));
        sessions.retain(|session| session.is_of_game(name));
        let history = History(sessions);
        if let Some(wish) = wish {
            let request = history.request(package, wish.clone(), seed);
            match package.plan(profile, &request, Default::default()) {
                Ok(plan) => brief.plan = Some(plan),
                Err(problem) => log::warn!("the child's goals for {name} give no plan: {problem}"),
            }
        }
        if let Some(most) = most_help {
            brief.help = Some(history.help().min(most));
        }
        Ok(brief)
    }
}

/// What a child has learnt in their `sessions` of postures in any game, and of the questions and
/// steps of `game`. It goes by the trials as they have been corrected. What was done in a group may
/// have been copied from another player, so it fades the help only in that game.
fn learning(sessions: &[Session], game: &str) -> Learning {
    let mut learning = Learning::default();
    for session in sessions {
        let prompting = Prompting::deserialize(&session.profile["prompting"]).unwrap_or_default();
        let is_of_game = session.is_of_game(game);
        if session.is_in_group() && !is_of_game {
            continue;
        }
        for trial in &session.trials {
            if is_of_game || trial.logged.shown != Shown::Script {
                let corrected = TrialRecord {
                    outcome: trial.outcome,
                    helped: trial.helped,
                    prompt: trial.prompt,
                    ..trial.logged.clone()
                };
                learning.note(&corrected, prompting);
            }
        }
    }
    learning
}

impl History {
    /// The help with which a task should begin: the most at first, and then what the last practice
    /// calls for.
    pub fn help(&self) -> Prompt {
        let tasks = self.0.iter().flat_map(|session| &session.tasks);
        tasks
            .rev()
            .find_map(Task::next_help)
            .unwrap_or(Prompt::Errorless)
    }

    /// The child's skill at each of the game's objectives. Tries that an adult helped with, or that
    /// could not be scored, are left out.
    pub fn skills(&self, package: &Package) -> BTreeMap<String, Skill> {
        let Some(beats) = &package.beats else {
            return BTreeMap::new();
        };
        let sessions = self.0.iter().map(|session| {
            // A try that began with help does not show whether it was needed.
            let is_telling = |trial: &&Trial| trial.is_first_try() && trial.logged.level == 1;
            let first_tries = session.trials.iter().filter(is_telling);
            first_tries
                .map(|trial| (trial.logged.posture.as_str(), trial.is_unprompted()))
                .collect()
        });
        plan::skills(beats, sessions)
    }

    /// Why a skill is what it is, in a sentence or two.
    pub fn explain_skill(&self, skill: &Skill) -> String {
        let mut all_managed = 0;
        let mut all_tries = 0;
        for &(_, managed, tries, _) in &skill.sessions {
            all_managed += managed;
            all_tries += tries;
        }
        if all_tries == 0 {
            return tr("no first tries yet, so the usual start").into();
        }
        let mut latest = Vec::new();
        for &(index, managed, tries, level) in skill.sessions.iter().rev().take(3) {
            let day = calendar::day_and_month(self.0[index].date());
            let level = tenths(level);
            latest.push(tr_format!(
                "{day} {managed}/{tries} to {level}",
                day,
                managed,
                tries,
                level
            ));
        }
        tr_format!(
            "{managed} of {tries} first tries unprompted; latest: {latest}",
            managed = all_managed,
            tries = all_tries,
            latest = latest.join(", ")
        )
    }

    /// What a plan for `wish` is made from.
    pub fn request(&self, package: &Package, wish: Wish, seed: u64) -> Request {
        let last_plan = self
            .0
            .iter()
            .rev()
            .find_map(|session| session.plan.as_ref());
        let last = last_plan.map(|plan| plan.beats.iter().map(|beat| beat.name.clone()).collect());
        let skills = self
            .skills(package)
            .into_iter()
            .map(|(name, skill)| (name, skill.level))
            .collect();
        Request {
            wish,
            skills,
            last: last.unwrap_or_default(),
            seed,
        }
    }
}
