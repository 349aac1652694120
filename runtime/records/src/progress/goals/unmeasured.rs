//! Why play has not been measuring a goal, and what to do about it.

use jiff::civil::Date;

use crate::translation::tr;
use crate::{Goal, Measure, Session, tr_count, tr_format};

/// Why the sessions since a goal's latest day gave it no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unmeasured {
    /// This many sessions began with more help than the goal allows.
    TooMuchHelp(u32),
    /// The child did all that was asked, which was less than the target.
    AskedForLess,
    /// A game that measures the goal was played, and gave nothing.
    NothingCounted,
    /// A game that measures the goal was played, but only in a group.
    OnlyInGroups,
    NotPlayed,
}

impl Goal {
    /// `None` if the child has not played since the day `latest`, or if their start level is the
    /// reason. A standing gives that by itself.
    pub(super) fn unmeasured(
        &self,
        sessions: &[&Session],
        latest: Option<Date>,
    ) -> Option<Unmeasured> {
        let is_since = |it: &&Session| Some(it.date()) > latest && Some(it.date()) >= self.from;
        let since: Vec<&Session> = sessions.iter().copied().filter(is_since).collect();
        let mut reason = (!since.is_empty()).then_some(Unmeasured::NotPlayed)?;
        let mut with_too_much_help = 0;
        for session in since.iter().copied().filter(|it| self.applies_to(it)) {
            let turns = self.turns(session);
            if self.began_with_too_much_help(session, &turns) {
                return None;
            }
            let had_too_much_help = match self.measure {
                Measure::Steps => session.tasks.iter().any(|it| !self.had_a_chance_in(it)),
                _ => turns.iter().any(|turn| self.begins_beyond_its_help(turn)),
            };
            if !self.values(&turns).is_empty() {
                reason = Unmeasured::AskedForLess;
            } else if had_too_much_help {
                with_too_much_help += 1;
            } else if reason == Unmeasured::NotPlayed && self.is_measured_by(&session.game) {
                reason = Unmeasured::NothingCounted;
            }
        }
        let would_count =
            |it: &Session| self.is_measured_by(&it.game) || !self.turns(it).is_empty();
        let is_left_out = |it: &&Session| self.leaves_out_group(it) && would_count(it);
        if reason == Unmeasured::NotPlayed && since.iter().any(is_left_out) {
            reason = Unmeasured::OnlyInGroups;
        }
        Some(match with_too_much_help {
            0 => reason,
            count => Unmeasured::TooMuchHelp(count),
        })
    }
}

impl Unmeasured {
    /// The reason and its remedy, as a part of a sentence.
    pub(super) fn in_words(self, goal: &Goal) -> String {
        let game = goal.games()[0].replace('-', " ");
        match self {
            Self::TooMuchHelp(count) => tr_format!(
                "too much help from the start kept {sessions} from counting (begin with less help, or allow more in the goal)",
                sessions = tr_count!(count, "1 session", "{count} sessions")
            ),
            Self::AskedForLess => {
                tr("play asked for less than the target (let the goals choose the visit's games)")
                    .into()
            }
            Self::NothingCounted => tr(
                "its games gave nothing that counts (check the child's limits and the camera's view)",
            )
            .into(),
            Self::OnlyInGroups => tr(
                "it was played only in a group (play it alone, or name the game in the goal)",
            )
            .into(),
            Self::NotPlayed => tr_format!(
                "no game that measures it was played (add “{game}” to the visit)",
                game
            ),
        }
    }
}
