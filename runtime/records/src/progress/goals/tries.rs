//! The tries that a goal is about, and the help that each had.

use game::content::Library;
use game::{HintLevel, Outcome, Shown, SideUsed};

use crate::progress::{Share, Tally, is_another_try};
use crate::{Goal, Help, Measure, Session, Trial};

/// The tries at one posture, from the first to a match or to giving up.
pub(super) type Turn<'a> = &'a [Trial];

impl Goal {
    /// The session's turns at what the goal is about.
    pub(super) fn turns<'a>(&self, session: &'a Session) -> Vec<Turn<'a>> {
        let turns = session.trials.chunk_by(is_another_try);
        turns.filter(|turn| self.covers(&turn[0])).collect()
    }

    /// The share of `turns` that were matched with no more than the goal's help. `None` if most of
    /// them say nothing, because one success among many such would score 100%.
    pub(super) fn success(&self, turns: &[Turn]) -> Option<Share> {
        let (share, apart) = if self.help == Help::None {
            let tally = Tally::of_trials(turns.iter().copied().flatten());
            (tally.unprompted, tally.first_tries_apart)
        } else {
            self.success_with_help(turns)
        };
        (share.of > 0 && share.of >= apart).then_some(share)
    }

    /// Also gives the number of turns that were helped by an adult or could not be scored.
    fn success_with_help(&self, turns: &[Turn]) -> (Share, u32) {
        let mut share = Share::default();
        let mut apart = 0;
        for turn in turns {
            let allowed = self.allowed_tries(turn);
            // A first try at which Max gave too much help counts, as it does for unprompted success.
            if !allowed.is_empty() || turn.iter().any(Trial::is_first_try) {
                share.add(allowed.iter().any(|it| it.outcome == Outcome::Matched));
            } else if turn[0].helped || turn[0].outcome == Outcome::Unscorable {
                apart += 1;
            }
        }
        (share, apart)
    }

    /// The best value of each turn, among its tries that had no more than the goal's help. A turn
    /// that began with more has none, since the child was never asked to do without.
    pub(super) fn values(&self, turns: &[Turn]) -> Vec<f64> {
        let best = |turn: &Turn| {
            let allowed = self.allowed_tries(turn).into_iter();
            allowed
                .filter_map(|trial| self.value_of(trial))
                .reduce(f64::max)
        };
        turns.iter().filter_map(best).collect()
    }

    /// Whether the first try of each of `turns` was a whole hold, count or sequence, with no more
    /// than the goal's help.
    pub(super) fn did_all_that_was_asked(&self, turns: &[Turn]) -> bool {
        let is_complete = |trial: &Trial| {
            let logged = &trial.logged;
            let was_cut_short = logged.to_hold_s.is_some() && logged.held_s < logged.to_hold_s;
            trial.outcome == Outcome::Matched && !was_cut_short
        };
        let first_try = |turn: &Turn| self.allowed_tries(turn).first().map(|it| is_complete(it));
        turns
            .iter()
            .filter_map(first_try)
            .all(|is_complete| is_complete)
    }

    /// Whether the profile's starting level gave every one of `turns` too much help.
    pub(super) fn began_with_too_much_help(&self, session: &Session, turns: &[Turn]) -> bool {
        let has_no_allowed_try = |turn: &Turn| self.allowed_tries(turn).is_empty();
        session.start_level() > 1
            && !turns.is_empty()
            && (self.help == Help::None || turns.iter().all(has_no_allowed_try))
    }

    /// Whether Max's help was beyond the goal's from the first try of `turn`.
    pub(super) fn begins_beyond_its_help(&self, turn: Turn) -> bool {
        !turn[0].helped && help_in(&turn[0]) > self.help
    }

    /// The scored tries of a turn that came before any help beyond the goal's.
    fn allowed_tries<'a>(&self, turn: Turn<'a>) -> Vec<&'a Trial> {
        let allowed = turn.iter().take_while(|trial| help_in(trial) <= self.help);
        let is_scored = |it: &&Trial| matches!(it.outcome, Outcome::Matched | Outcome::Missed);
        allowed.filter(is_scored).collect()
    }

    fn value_of(&self, trial: &Trial) -> Option<f64> {
        if trial.is_overruled() {
            return None;
        }
        let logged = &trial.logged;
        match self.measure {
            Measure::Hold => logged.held_s,
            Measure::Repetitions => logged.repetitions.map(f64::from),
            Measure::Sequence => logged.steps_done.map(f64::from),
            Measure::Following => logged.similarity.map(|similarity| 100.0 * similarity),
            _ => None,
        }
    }

    fn covers(&self, trial: &Trial) -> bool {
        let logged = &trial.logged;
        let is_named =
            |name: &str| self.postures.is_empty() || self.postures.contains(&acta::fold(name));
        let has_kind = self
            .kind
            .as_ref()
            .is_none_or(|kind| logged.kinds.contains(kind));
        match self.measure {
            Measure::Success => {
                // A task's steps and a game's own questions count only if the goal names their game.
                let is_copying = logged.shown != Shown::Script && trial.prompt.is_none();
                (is_copying || self.game.is_some()) && is_named(&logged.posture) && has_kind
            }
            Measure::Hold => {
                let side = self.leading_side(&logged.posture);
                let asked = logged.asked_side.map(|own| SideUsed::from(Some(own)));
                let used = asked.or(logged.side);
                let is_on_side = side.is_none() || used == Some(SideUsed::from(side));
                logged.to_hold_s.is_some() && is_named(&logged.posture) && has_kind && is_on_side
            }
            Measure::Repetitions => logged.movement.as_deref().is_some_and(|name| {
                let is_of = |kind| {
                    Library::builtin()
                        .posture(name)
                        .is_some_and(|it| it.kinds().contains(kind))
                };
                is_named(name) && self.kind.as_ref().is_none_or(is_of)
            }),
            Measure::Sequence => logged.steps_done.is_some(),
            Measure::Following => logged.kinds.iter().any(|kind| kind == "following"),
            _ => false,
        }
    }
}

/// The most help that the log shows for one try. Where it cannot tell what a higher level gave, the
/// greater help is assumed.
pub(super) fn help_in(trial: &Trial) -> Help {
    let logged = &trial.logged;
    if trial.helped {
        return Help::Adult;
    }
    let in_task = trial.prompt.map(Help::of_prompt);
    let is_of_script = logged.shown == Shown::Script;
    // Max shows these in the same way at every level, so a higher level adds only words and glows.
    let is_shown_alike = logged.to_hold_s.is_some()
        || logged.repetitions.is_some()
        || matches!(logged.shown, Shown::Static | Shown::None);
    // A glow is logged only if it lit a wrong limb, but above the first level it stood ready to.
    let had_hints = trial.glowed() || logged.level > 1 && logged.hints != HintLevel::None;
    let in_try = match in_task {
        Some(help) if is_of_script && logged.level == 1 => help,
        Some(help) if is_of_script => help.max(Help::Spoken),
        _ if had_hints && logged.hints == HintLevel::Guide => Help::Full,
        _ if is_of_script && logged.level > 2 && !is_shown_alike => Help::Full,
        _ if had_hints => Help::Visual,
        _ if logged.level == 1 => Help::None,
        _ if is_shown_alike => Help::Spoken,
        _ => Help::Visual,
    };
    in_try.max(in_task.unwrap_or_default())
}
