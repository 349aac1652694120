//! What a goal used to be, so that changing it never rewrites the days that are behind it.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Goal;

/// All the edits of one day to a goal that had days behind it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Revision {
    /// The first day of the new rule.
    pub on: Date,
    /// The rule until then. It has no name, and no revisions of its own.
    pub before: Goal,
}

impl Goal {
    /// The goal as it was on `day`.
    pub fn as_on(&self, day: Date) -> Goal {
        let made = self.revisions.partition_point(|it| it.on <= day);
        let rule = self.revisions.get(made).map_or(self, |next| &next.before);
        Goal {
            name: self.name.clone(),
            revisions: self.revisions[..made].to_vec(),
            ..rule.clone()
        }
    }

    /// Each revision that changed more than the name, with the rule that it brought in.
    pub fn changes(&self) -> impl Iterator<Item = (&Revision, &Goal)> + Clone {
        let later_rules = self.revisions.iter().skip(1).map(|next| &next.before);
        let changes = self.revisions.iter().zip(later_rules.chain([self]));
        changes.filter(|(revision, after)| revision.before != after.rule())
    }

    /// The goal without its name and its revisions.
    pub fn rule(&self) -> Goal {
        Goal {
            name: String::new(),
            revisions: Vec::new(),
            ..self.clone()
        }
    }

    /// Whether the goal uses only what the first release had.
    pub fn is_of_the_first_release(&self) -> bool {
        let released = Goal {
            name: self.name.clone(),
            postures: self.postures.clone(),
            kind: self.kind.clone(),
            game: self.game.clone(),
            percent: self.percent,
            sessions: self.sessions,
            from: self.from,
            ..Goal::default()
        };
        *self == released
    }

    /// Whether the two goals would give a day the same value.
    pub(crate) fn counts_as(&self, other: &Goal) -> bool {
        self.measure == other.measure
            && self.postures == other.postures
            && self.kind == other.kind
            && self.game == other.game
            && self.side == other.side
            && self.help == other.help
            && self.most_lean == other.most_lean
    }

    /// Whether what was achieved under the `earlier` rule also counts under this one.
    pub(crate) fn carries_on_from(&self, earlier: &Goal) -> bool {
        self.counts_as(earlier)
            && self.target() <= earlier.target()
            && self.sessions <= earlier.sessions
            && (self.on_any_days || !earlier.on_any_days)
            && self.from <= earlier.from
    }
}
