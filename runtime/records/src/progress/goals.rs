//! Judges a child's sessions against the rule of one of their goals.

use jiff::civil::Date;

use super::{Share, Tally};
use crate::{Goal, Session, Trial};

/// How far a child has come with a goal.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct GoalProgress {
    /// The unprompted share on each day that counts, oldest first.
    pub shares: Vec<Share>,
    /// How many of the latest days in a row met the rule.
    pub run: u32,
    /// The first day on which the run was long enough.
    pub mastered: Option<Date>,
    /// Sessions that could not count, because their first tries came with help.
    pub started_with_help: u32,
}

impl Goal {
    /// How far the child has come with this goal. `sessions` are all the child's own, oldest first.
    pub(crate) fn progress(&self, sessions: &[&Session]) -> GoalProgress {
        let mut progress = GoalProgress::default();
        let mut days: Vec<(Date, Share)> = Vec::new();
        for session in sessions.iter().filter(|session| self.applies_to(session)) {
            let tries: Vec<&Trial> = session
                .trials
                .iter()
                .filter(|trial| self.covers(trial))
                .collect();
            if session.start_level() > 1 && !tries.is_empty() {
                progress.started_with_help += 1;
            }
            let tally = Tally::of_trials(tries);
            // A session does not count if most of its first tries were helped or unscorable. One
            // success among many such tries would otherwise score 100%.
            if tally.unprompted.of == 0 || tally.unprompted.of < tally.first_tries_apart {
                continue;
            }
            match days.iter_mut().find(|(day, _)| *day == session.date()) {
                Some((_, share)) => share.include(tally.unprompted),
                None => days.push((session.date(), tally.unprompted)),
            }
        }
        for (day, share) in days {
            let is_met = share.hits * 100 >= self.percent * share.of;
            progress.run = if is_met { progress.run + 1 } else { 0 };
            progress.shares.push(share);
            if progress.run >= self.sessions {
                progress.mastered.get_or_insert(day);
            }
        }
        progress
    }

    fn applies_to(&self, session: &Session) -> bool {
        self.game
            .as_ref()
            .is_none_or(|game| session.is_of_game(game))
            && self.from.is_none_or(|from| session.date() >= from)
    }

    /// A goal is about copying postures. A task's steps and a game's own questions count only if it
    /// names their game.
    fn covers(&self, trial: &Trial) -> bool {
        let is_copying = trial.logged.shown != game::Shown::Script && trial.prompt.is_none();
        let posture = &trial.logged.posture;
        let has_posture = self.postures.is_empty() || self.postures.contains(&acta::fold(posture));
        let has_kind = self
            .kind
            .as_ref()
            .is_none_or(|kind| trial.logged.kinds.contains(kind));
        (is_copying || self.game.is_some()) && has_posture && has_kind
    }
}
