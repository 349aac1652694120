//! The player model: a skill for each objective, moved by every first try as a chess rating is by a
//! game.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Library;

/// The skill of a child about whom nothing is known.
pub const USUAL_SKILL: f64 = 2.5;
/// The share of first tries that a child should manage in a session.
pub(super) const AIM: f64 = 0.775;
/// The difficulty of a trial whose event names none.
const USUAL_DIFFICULTY: f64 = 3.0;
/// How steeply the odds of success rise with each level of skill.
const STEEPNESS: f64 = 1.0;
/// How far a wholly unexpected result moves a skill, at first and after many tries.
const FIRST_STEP: f64 = 0.8;
const LEAST_STEP: f64 = 0.25;

/// One objective's estimate, and the grounds for it.
#[derive(Clone, Debug, Serialize)]
pub struct Skill {
    pub level: f64,
    /// For each session that had a try at the objective: the session's index, the first tries that
    /// were managed, the first tries in all, and the level afterwards.
    pub sessions: Vec<(usize, u32, u32, f64)>,
}

/// The chance that a child of this skill manages something of this difficulty unprompted.
pub fn chance_of_success(skill: f64, difficulty: f64) -> f64 {
    1.0 / (1.0 + (1.0 - AIM) / AIM * libm::exp(STEEPNESS * (difficulty - skill)))
}

/// Estimates a child's skill at each objective. The sessions come oldest first. Each is a list of
/// first tries, with the trial's label and whether the child managed it unprompted.
pub fn skills<'a>(
    library: &Library,
    sessions: impl IntoIterator<Item = Vec<(&'a str, bool)>>,
) -> BTreeMap<String, Skill> {
    let mut skills = vec![
        Skill {
            level: USUAL_SKILL,
            sessions: Vec::new()
        };
        library.objectives.len()
    ];
    for (session, tries) in sessions.into_iter().enumerate() {
        for (label, is_managed) in tries {
            let shown = objectives_shown_by(library, label);
            let level =
                shown.iter().map(|&index| skills[index].level).sum::<f64>() / shown.len() as f64;
            let difficulty = library
                .events
                .get(label)
                .and_then(|event| event.difficulty)
                .unwrap_or(USUAL_DIFFICULTY);
            let surprise = f64::from(u8::from(is_managed)) - chance_of_success(level, difficulty);
            for index in shown {
                skills[index].record_try(session, is_managed, surprise);
            }
        }
    }
    library.objectives.keys().cloned().zip(skills).collect()
}

/// The indexes of the objectives at which a trial of this label shows skill.
fn objectives_shown_by(library: &Library, label: &str) -> Vec<usize> {
    let mut shown = Vec::new();
    for (index, objective) in library.objectives.values().enumerate() {
        if objective
            .trials
            .iter()
            .any(|trial| acta::same_text(trial, label))
        {
            shown.push(index);
        }
    }
    shown
}

impl Skill {
    /// Moves the level by the `surprise`, which is the result (0 or 1) less the chance of success.
    fn record_try(&mut self, session: usize, is_managed: bool, surprise: f64) {
        let tries: u32 = self.sessions.iter().map(|&(_, _, tries, _)| tries).sum();
        let step = (FIRST_STEP / (1.0 + f64::from(tries) / 10.0)).max(LEAST_STEP);
        self.level = (self.level + surprise * step).clamp(1.0, 5.0);
        let so_far = self
            .sessions
            .pop_if(|(last_session, ..)| *last_session == session);
        let (_, managed, all, _) = so_far.unwrap_or_default();
        self.sessions.push((
            session,
            managed + u32::from(is_managed),
            all + 1,
            self.level,
        ));
    }
}
