//! How many tries had each level of help.

use std::collections::BTreeMap;

use super::tries::help_in;
use crate::progress::is_another_try;
use crate::{Goal, Help, Measure, Session, Trial};

impl Help {
    /// The number of `trials` at each level. Only those that count or were helped are included.
    /// Help adds up, so a try has had the most that any earlier try of its turn had.
    pub(crate) fn given_in<'a>(trials: impl Iterator<Item = &'a Trial>) -> BTreeMap<Self, u32> {
        let mut given = BTreeMap::new();
        let trials: Vec<&Trial> = trials.collect();
        for turn in trials.chunk_by(|before, next| is_another_try(before, next)) {
            let mut most = Self::None;
            for trial in turn {
                most = most.max(help_in(trial));
                if trial.counts() || trial.helped {
                    *given.entry(most).or_default() += 1;
                }
            }
        }
        given
    }
}

impl Goal {
    /// The same for the tries in `sessions` that the goal is about.
    pub(crate) fn help_given(&self, sessions: &[&Session]) -> BTreeMap<Help, u32> {
        let counted = sessions.iter().filter(|session| self.applies_to(session));
        if self.measure == Measure::Steps {
            let of_tasks = counted.filter(|session| !session.tasks.is_empty());
            return Help::given_in(of_tasks.flat_map(|session| &session.trials));
        }
        Help::given_in(counted.flat_map(|session| self.turns(session)).flatten())
    }
}
