//! The sessions by which a child's goals are judged.

use anyhow::Result;
use jiff::civil::Date;
use records::{ChildId, DataFolder, Filter, Goal, Session, Standing};

/// One child's sessions, read once for all the screens of their goals.
pub struct Record {
    pub id: ChildId,
    pub today: Date,
    /// As in a report, these are the real ones, unless the child has only simulated ones.
    sessions: Vec<Session>,
}

impl Record {
    pub fn read(id: &ChildId, data: &DataFolder) -> Result<Self> {
        let filter = Filter {
            child: Some(id.to_string()),
            ..Filter::default()
        };
        let mut sessions = data.sessions(&filter)?.sessions;
        if sessions.iter().any(|session| !session.simulated) {
            sessions.retain(|session| !session.simulated);
        }
        Ok(Self {
            id: id.clone(),
            today: jiff::ZonedDateTime::now().date(),
            sessions,
        })
    }

    pub fn is_simulated(&self) -> bool {
        self.sessions.iter().any(|session| session.simulated)
    }

    pub fn standing(&self, goal: &Goal) -> Standing {
        let sessions: Vec<_> = self.sessions.iter().collect();
        goal.standing(&sessions, self.today)
    }

    /// What the child has lately done of what `goal` measures, even before the goal was set. It is
    /// given to a tenth, since it may be stored as a baseline.
    pub fn latest(&self, goal: &Goal) -> Option<f64> {
        let since_ever = Goal {
            from: None,
            ..goal.rule()
        };
        let latest = self.standing(&since_ever).latest?;
        Some((latest * 10.0).round() / 10.0)
    }
}
