//! The kinds of simulated child.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How a simulated child behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "kebab-case")]
pub enum Temper {
    /// Matches at try 1.
    Able,
    /// Matches at try 3.
    NeedsHelp,
    /// Agrees to play, and never matches.
    Still,
    /// Leaves once, and comes back.
    Wanders,
    /// Never answers.
    Silent,
    /// Children of the kinds above come and go, and the camera fails now and then.
    Visitors,
    /// Tries everything at once, with a left arm that is weak and a reach that is short.
    WeakLeft,
    /// Agrees to play and keeps moving, but never does what is asked.
    Mover,
    /// Leaves as their first try begins, and does not come back.
    Leaves,
    /// Leaves as their first try begins, and comes back after half a minute.
    TakesABreak,
    /// Comes half a minute late.
    Late,
    /// Matches at try 1, and also does what is asked of another whose turn it is.
    OutOfTurn,
    /// Has this ability, from 0 to 100, which goes up and down a little with the seed.
    #[serde(skip)]
    Learner(u8),
}

/// No session lasts this many seconds.
const DAY_S: f32 = 86_400.0;

impl Temper {
    /// Each temper but the learner, with its name in `puppet:NAME` and `sim:NAME`.
    pub const NAMED: [(&str, Temper); 12] = [
        ("able", Temper::Able),
        ("needs-help", Temper::NeedsHelp),
        ("still", Temper::Still),
        ("wanders", Temper::Wanders),
        ("silent", Temper::Silent),
        ("visitors", Temper::Visitors),
        ("weak-left", Temper::WeakLeft),
        ("mover", Temper::Mover),
        ("leaves", Temper::Leaves),
        ("takes-a-break", Temper::TakesABreak),
        ("late", Temper::Late),
        ("out-of-turn", Temper::OutOfTurn),
    ];

    /// The temper with a name such as `able` or `learner-40`.
    pub fn named(name: &str) -> Option<Self> {
        if let Some(ability) = name.strip_prefix("learner-") {
            let ability = ability.parse().ok().filter(|ability| *ability <= 100);
            return ability.map(Self::Learner);
        }
        let named = Self::NAMED.iter().find(|(known, _)| *known == name);
        named.map(|&(_, temper)| temper)
    }

    /// A child who goes away looks, walks off, stays away and walks back. Each of those ends at one
    /// of these seconds. `None` for a child who stays.
    pub(super) fn absence_s(self) -> Option<[f32; 4]> {
        match self {
            Self::Wanders => Some([1.0, 3.2, 9.0, 11.2]),
            Self::TakesABreak => Some([1.0, 3.2, 33.0, 35.2]),
            Self::Leaves => Some([1.0, 3.2, DAY_S, DAY_S + 2.2]),
            Self::Late => Some([-2.2, 0.0, 30.0, 32.2]),
            _ => None,
        }
    }
}

impl fmt::Display for Temper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Learner(ability) = self {
            return write!(f, "learner-{ability}");
        }
        let named = Self::NAMED.iter().find(|(_, temper)| temper == self);
        f.write_str(named.map_or("", |(name, _)| name))
    }
}
