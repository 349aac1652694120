//! What a session is to bring up for the child's goals.

use body::Side;
use serde::{Deserialize, Serialize};

/// One thing to ask for, so that a goal can be measured. Recordings store this, so its fields keep
/// their names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Focus {
    pub practice: Practice,
    /// The posture or movement, or the way to reach. It is empty if any will do.
    pub subject: String,
    /// The child's own side that is to lead.
    pub side: Option<Side>,
    /// The seconds, repetitions or steps to ask for. In a reach it is the goal's target.
    pub amount: f64,
    /// The goal allows a spoken prompt, and no more.
    pub allows_only_words: bool,
}

/// How a game can practise a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Practice {
    /// Playwall puts the posture into shuffled lists. Scripts ask for the others themselves.
    Copying,
    Hold,
    Repetitions,
    Reach,
    Sequence,
}

impl Practice {
    /// Those that a script can ask about, by their names in ACTA.
    pub(crate) const OF_SCRIPTS: [(&str, Practice); 4] = [
        ("hold", Practice::Hold),
        ("repetitions", Practice::Repetitions),
        ("reach", Practice::Reach),
        ("sequence", Practice::Sequence),
    ];
}
