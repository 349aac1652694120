//! The part of a visit that belongs to no child, so that the studio can make it too.

mod activity;
pub mod art;
mod ready_made;

use serde::{Deserialize, Serialize};

pub use self::activity::Activity;
pub use self::ready_made::ReadyMade;

/// A visit's activities and its token board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct VisitList {
    pub activities: Vec<Activity>,
    /// How many tokens fill the board. With 0 there is no board.
    pub tokens: u32,
}

impl VisitList {
    pub const USUAL_TOKENS: u32 = 8;
    pub const MOST_TOKENS: u32 = 10;
    pub const MOST_ACTIVITIES: usize = 20;

    /// Names the first thing that is out of its range.
    pub fn check(&self) -> Result<(), String> {
        let counts = [
            ("activities", self.activities.len(), Self::MOST_ACTIVITIES),
            ("tokens", self.tokens as usize, Self::MOST_TOKENS as usize),
        ];
        for (what, count, most) in counts {
            if count > most {
                return Err(format!("the visit has {count} {what}; give {most} at most"));
            }
        }
        self.activities.iter().try_for_each(Activity::check)
    }

    /// The same for a list that is to be given to a child. A child's own list may be empty, which
    /// stands for the usual one, but this must have something to play.
    pub fn check_for_giving(&self) -> Result<(), String> {
        self.check()?;
        if self.games().is_empty() {
            return Err("the visit has no game; add one".into());
        }
        Ok(())
    }

    /// The name of each game in it, once.
    pub fn games(&self) -> Vec<&str> {
        let all = self.activities.iter().flat_map(Activity::games);
        let mut names: Vec<&str> = all.map(String::as_str).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}
