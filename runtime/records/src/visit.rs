//! A child's visit: what they do from arriving to leaving, and what they work for.

mod reward;

use pack::visit::VisitList;
pub use pack::visit::{Activity, ReadyMade};
use serde::{Deserialize, Serialize};

pub use self::reward::{Medium, Reward};

/// The part of a child's file that shapes their visits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Visit {
    /// The therapist's list. While it is empty, the child has the usual ready-made visit.
    pub activities: Vec<Activity>,
    /// How many tokens fill the board. With 0 there is no board.
    pub tokens: u32,
    /// The child's own rewards, which take turns.
    pub rewards: Vec<Reward>,
}

impl Default for Visit {
    fn default() -> Self {
        Self {
            activities: Vec::new(),
            tokens: Self::USUAL_TOKENS,
            rewards: Vec::new(),
        }
    }
}

impl Visit {
    pub const USUAL_TOKENS: u32 = VisitList::USUAL_TOKENS;
    pub const MOST_TOKENS: u32 = VisitList::MOST_TOKENS;
    pub const MOST_ACTIVITIES: usize = VisitList::MOST_ACTIVITIES;
    pub const MOST_REWARDS: usize = 12;

    /// The activities that the child's next visit has.
    pub fn list(&self) -> Vec<Activity> {
        if self.activities.is_empty() {
            ReadyMade::USUAL.activities()
        } else {
            self.activities.clone()
        }
    }

    /// How long that list takes, apart from its rewards.
    pub fn minutes(&self) -> f64 {
        Activity::total_minutes(&self.list())
    }

    /// Whether nothing has been chosen.
    pub fn is_usual(&self) -> bool {
        *self == Self::default()
    }

    /// Names the first thing that is out of its range.
    pub fn check(&self) -> Result<(), String> {
        let list = VisitList {
            activities: self.activities.clone(),
            tokens: self.tokens,
        };
        list.check()?;
        if self.rewards.len() > Self::MOST_REWARDS {
            return Err(format!(
                "the visit has {} rewards; give {} at most",
                self.rewards.len(),
                Self::MOST_REWARDS
            ));
        }
        self.rewards.iter().try_for_each(Reward::check)
    }
}
