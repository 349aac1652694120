//! What a child is working toward, and the rule by which it is mastered.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

/// A share of first tries to be matched unprompted, on some days of play running.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Goal {
    pub name: String,
    /// With none, any posture.
    pub postures: Vec<String>,
    pub kind: Option<String>,
    pub game: Option<String>,
    pub percent: u32,
    /// How many days running. The sessions of one day count as one.
    pub sessions: u32,
    /// Earlier sessions do not count.
    pub from: Option<Date>,
}

impl Default for Goal {
    fn default() -> Self {
        let name = "Every posture".into();
        Self {
            name,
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
        let kinds = body::Posture::KINDS;
        if !(1..=80).contains(&self.name.trim().chars().count()) {
            Err("a goal needs a name of up to 80 letters".into())
        } else if !(1..=100).contains(&self.percent) {
            Err(format!(
                "the goal's percentage is {}; give a number from 1 to 100",
                self.percent
            ))
        } else if !(1..=20).contains(&self.sessions) {
            Err(format!(
                "the goal's sessions are {}; give a number from 1 to 20",
                self.sessions
            ))
        } else if let Some(kind) = self.kind.as_deref().filter(|kind| !kinds.contains(kind)) {
            Err(format!(
                "there is no kind called \"{kind}\"; choose from {}",
                kinds.join(", ")
            ))
        } else {
            Ok(())
        }
    }
}
