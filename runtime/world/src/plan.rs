//! Plans a session: from a therapist's goals and a child's skills to timed beats. `docs/plans.md`
//! is the manual.
//!
//! A beat is a few events that belong together, and a scenario is a sequence of beats with their
//! times. A search looks for the scenario that comes nearest to the goals, which is then saved as a
//! [`Plan`].

mod curves;
mod library;
mod model;
mod player;
mod polynomial;
mod search;

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::{Deserialize, Serialize};

pub use self::curves::{FittedCurve, fit};
pub use self::library::{Beat, Event, Library, Objective};
pub use self::model::{Model, Scenario, USUAL_MINUTES};
pub use self::player::{Skill, USUAL_SKILL, chance_of_success, skills};
pub use self::search::{Method, SearchResult};
use crate::Chance;

/// The latest format of a plan's file.
pub const FORMAT: u32 = 1;
/// How many scenarios are evaluated for one plan.
pub const EVALUATIONS: usize = 30_000;

/// What a therapist asks for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(default, deny_unknown_fields)]
pub struct Wish {
    /// Each objective's intensity, from 0 to 10. An objective that is left out may come to
    /// anything. If all are left out, each is 5.
    pub goals: BTreeMap<String, f64>,
    /// Skills from 1 to 5, which overrule what the child's record says.
    pub skills: BTreeMap<String, f64>,
    pub minutes: Option<f64>,
}

/// All that goes into a plan, besides the library.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub wish: Wish,
    /// The skills as the child's record has them.
    pub skills: BTreeMap<String, f64>,
    /// The beats of the child's last plan, which the new plan must not repeat.
    pub last: Vec<String>,
    pub seed: u64,
}

/// A scenario, as it is saved, played and logged.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(default)]
pub struct Plan {
    pub format: u32,
    pub game: String,
    pub seed: u64,
    pub length_s: u32,
    pub objectives: BTreeMap<String, Aim>,
    pub beats: Vec<PlannedBeat>,
}

/// What was asked of one objective, and what the plan gives it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct Aim {
    pub goal: Option<f64>,
    pub skill: f64,
    pub desired: Option<f64>,
    pub achieved: f64,
}

/// One beat, with its time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(deny_unknown_fields)]
pub struct PlannedBeat {
    pub at_s: u32,
    pub name: String,
    /// Each event's second in the session, its name and its amount.
    pub events: Vec<(u32, String, f64)>,
}

impl Plan {
    /// The best plan that `method` finds. The error gives the cause and the remedy.
    pub fn new(
        game: &str,
        library: &Library,
        request: &Request,
        method: Method,
        evaluations: usize,
    ) -> Result<Self, String> {
        let model = Model::new(library, request)?;
        let found = method.search(&model, evaluations, &mut Chance::new(request.seed));
        Ok(Self {
            game: game.into(),
            seed: request.seed,
            ..model.plan(&found.scenario)
        })
    }

    /// Reads what [`Plan::text`] wrote, which somebody may have edited since.
    pub fn read(text: &str) -> Result<Self, String> {
        let plan: Self = body::parse_ron(text).map_err(|(line, _, problem)| {
            format!("line {line}: {problem}; make it again with `playwall plan`")
        })?;
        if plan.format > FORMAT {
            return Err("it is for a newer Playwall; update this one".into());
        }
        Ok(plan)
    }

    /// Checks that the game of this name and library can play the plan.
    pub fn fits(&self, game: &str, library: &Library) -> Result<(), String> {
        let again = format!("make one with `playwall plan {game}`");
        if let Some((_, name, _)) = self
            .events()
            .find(|(_, name, _)| !library.events.contains_key(name))
        {
            return Err(format!(
                "it is a plan for {}, and {game} has no event called \"{name}\"; {again}",
                self.game
            ));
        }
        let count = self.events().count();
        let has_bad_amount = self
            .events()
            .any(|(_, _, amount)| !library::AMOUNTS.contains(amount));
        if count == 0 || count > 2000 || has_bad_amount {
            return Err(format!(
                "a plan has from 1 to 2000 events, each of an amount from 1 to 20; {again}"
            ));
        }
        Ok(())
    }

    /// What to ask for, to get a plan like this one.
    pub fn wish(&self) -> Wish {
        let mut wish = Wish {
            minutes: Some(f64::from(self.length_s) / 60.0),
            ..Wish::default()
        };
        for (name, aim) in &self.objectives {
            wish.skills.insert(name.clone(), aim.skill);
            if let Some(goal) = aim.goal {
                wish.goals.insert(name.clone(), goal);
            }
        }
        wish
    }

    /// Every event, in the order written.
    pub fn events(&self) -> impl Iterator<Item = &(u32, String, f64)> {
        self.beats.iter().flat_map(|beat| &beat.events)
    }

    /// The plan in RON, with a line for each objective and each beat.
    pub fn text(&self) -> String {
        let Self {
            format,
            game,
            seed,
            length_s,
            objectives,
            beats,
        } = self;
        let mut text = format!(
            "// A Playwall plan. An event is (second, name, amount).\n\
             (\n    format: {format},\n    game: {game:?},\n"
        );
        _ = writeln!(
            text,
            "    seed: {seed},\n    length_s: {length_s},\n    objectives: {{"
        );
        let optional =
            |number: Option<f64>| number.map_or("None".into(), |number| number.to_string());
        for (name, aim) in objectives {
            let Aim {
                skill, achieved, ..
            } = aim;
            let goal = optional(aim.goal);
            let desired = optional(aim.desired);
            _ = writeln!(
                text,
                "        {name:?}: (goal: {goal}, skill: {skill}, desired: {desired}, \
                 achieved: {achieved}),"
            );
        }
        text += "    },\n    beats: [\n";
        for PlannedBeat { at_s, name, events } in beats {
            _ = writeln!(
                text,
                "        (at_s: {at_s}, name: {name:?}, events: {events:?}),"
            );
        }
        text + "    ],\n)\n"
    }
}
