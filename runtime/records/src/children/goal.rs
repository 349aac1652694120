//! What a child is working toward, and the rule by which it is mastered.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

/// A share of first tries that the child is to match unprompted, on several days of play in a row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Goal {
    pub name: String,
    /// The postures that count. If it is empty, they all do.
    pub postures: Vec<String>,
    pub kind: Option<String>,
    pub game: Option<String>,
    pub percent: u32,
    /// On how many days in a row the share must be reached. The sessions of one day count as one.
    pub sessions: u32,
    /// Sessions before this day do not count.
    pub from: Option<Date>,
}

impl Default for Goal {
    fn default() -> Self {
        Self {
            name: "Every posture".into(),
            postures: Vec::new(),
            kind: None,
            game: None,
            percent: 90,
            sessions: 3,
            from: None,
        }
    }
}

impl Goal {
    /// Names the first part that is out of its range.
    pub fn check(&self) -> Result<(), String> {
        if !(1..=80).contains(&self.name.trim().chars().count()) {
            return Err("a goal needs a name of up to 80 letters".into());
        }
        if !(1..=100).contains(&self.percent) {
            return Err(format!(
                "the goal's percentage is {}; give a number from 1 to 100",
                self.percent
            ));
        }
        if !(1..=20).contains(&self.sessions) {
            return Err(format!(
                "the goal's sessions are {}; give a number from 1 to 20",
                self.sessions
            ));
        }
        let kinds = body::Posture::KINDS;
        if let Some(kind) = self.kind.as_deref()
            && !kinds.contains(&kind)
        {
            return Err(format!(
                "there is no kind called \"{kind}\"; choose from {}",
                kinds.join(", ")
            ));
        }
        Ok(())
    }
}
