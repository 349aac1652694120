//! The player model: a skill for each objective, moved by every first try as a chess rating is by a game.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Library;

/// Of a child about whom nothing is known.
pub const USUAL_SKILL: f64 = 2.5;
/// The share of first tries that a session aims for.
pub(super) const AIM: f64 = 0.775;
/// Of a trial whose event names none.
const USUAL_DIFFICULTY: f64 = 3.0;
/// How steeply the odds of success rise with each level of skill.
const STEEPNESS: f64 = 1.0;
/// How far a wholly unexpected result moves a skill: at first, and once there have been many tries.
const STEPS: (f64, f64) = (0.8, 0.25);

/// One objective's estimate, and the grounds for it.
#[derive(Clone, Debug, Serialize)]
pub struct Skill {
    pub level: f64,
    /// For each session that had a try at it: the session's place, first tries managed, first tries in all, and the level after it.
    pub sessions: Vec<(usize, u32, u32, f64)>,
}

/// The chance that a child of this skill manages something of this difficulty unprompted.
pub fn chance_of_success(skill: f64, difficulty: f64) -> f64 {
    1.0 / (1.0 + (1.0 - AIM) / AIM * libm::exp(STEEPNESS * (difficulty - skill)))
}

/// From sessions, oldest first, each a list of first tries: their labels, and whether each was managed unprompted.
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
    for (session, (label, is_managed)) in sessions
        .into_iter()
        .enumerate()
        .flat_map(|(at, tries)| tries.into_iter().map(move |it| (at, it)))
    {
        let shown = library
            .objectives
            .values()
            .enumerate()
            .filter(|(_, it)| it.trials.iter().any(|it| acta::same_text(it, label)));
        let shown: Vec<usize> = shown.map(|it| it.0).collect();
        let level = shown.iter().map(|&it| skills[it].level).sum::<f64>() / shown.len() as f64;
        let difficulty = library
            .events
            .get(label)
            .and_then(|it| it.difficulty)
            .unwrap_or(USUAL_DIFFICULTY);
        let surprise = f64::from(u8::from(is_managed)) - chance_of_success(level, difficulty);
        for at in shown {
            let skill = &mut skills[at];
            let tries: u32 = skill.sessions.iter().map(|it| it.2).sum();
            skill.level = (skill.level
                + surprise * (STEPS.0 / (1.0 + f64::from(tries) / 10.0)).max(STEPS.1))
            .clamp(1.0, 5.0);
            let (_, managed, all, _) = skill
                .sessions
                .pop_if(|it| it.0 == session)
                .unwrap_or_default();
            skill.sessions.push((
                session,
                managed + u32::from(is_managed),
                all + 1,
                skill.level,
            ));
        }
    }
    library.objectives.keys().cloned().zip(skills).collect()
}
