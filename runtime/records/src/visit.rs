//! A child's visit: what they do from arriving to leaving, and what they work for.

mod activity;
mod ready_made;
mod reward;

use serde::{Deserialize, Serialize};

pub use self::activity::Activity;
pub use self::ready_made::ReadyMade;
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
    pub const USUAL_TOKENS: u32 = 8;
    pub const MOST_TOKENS: u32 = 10;
    pub const MOST_ACTIVITIES: usize = 20;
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
        let counts = [
            ("activities", self.activities.len(), Self::MOST_ACTIVITIES),
            ("tokens", self.tokens as usize, Self::MOST_TOKENS as usize),
            ("rewards", self.rewards.len(), Self::MOST_REWARDS),
        ];
        for (what, count, most) in counts {
            if count > most {
                return Err(format!("the visit has {count} {what}; give {most} at most"));
            }
        }
        self.activities.iter().try_for_each(Activity::check)?;
        self.rewards.iter().try_for_each(Reward::check)
    }
}
