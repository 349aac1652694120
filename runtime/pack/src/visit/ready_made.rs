//! The visits that come with Playwall. Each takes 20 minutes.

use super::Activity;

/// A list of activities to start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadyMade {
    /// For a child who does not imitate yet.
    FirstSteps,
    Imitation,
    Movement,
}

impl ReadyMade {
    pub const ALL: [Self; 3] = [Self::FirstSteps, Self::Imitation, Self::Movement];
    /// The visit of a child who has no list. Nothing in it can be got wrong.
    pub const USUAL: Self = Self::FirstSteps;

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::FirstSteps => "first-steps",
            Self::Imitation => "imitation",
            Self::Movement => "movement",
        }
    }

    pub fn activities(self) -> Vec<Activity> {
        let list = match self {
            Self::FirstSteps => "paint:3 copy-me:4 bubbles:4 break:1 catch:4 paint,bubbles:4",
            Self::Imitation => "copy-me:3 mimesis:4 shapes:4 break:1 dance:4 safari,animal-moves:4",
            Self::Movement => "bubbles:4 catch:3 flamingo:3 break:1 safari:5 dance,statues:4",
        };
        list.split(' ').flat_map(str::parse).collect()
    }
}
