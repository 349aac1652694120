//! One item of a visit's list, and how it is spelt on the command line.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// One item of a visit's list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Activity {
    Game {
        game: String,
        minutes: f64,
    },
    /// The child picks one of two or three games.
    Choice {
        games: Vec<String>,
        minutes: f64,
    },
    Break {
        minutes: f64,
    },
    /// The child gets their reward, however full the board is.
    Reward,
}

const BREAK: &str = "break";
const REWARD: &str = "reward";

impl Activity {
    pub const USUAL_GAME_MINUTES: f64 = 4.0;
    pub const USUAL_BREAK_MINUTES: f64 = 1.0;
    pub const MINUTES: RangeInclusive<f64> = 0.1..=60.0;
    pub const MOST_CHOICES: usize = 3;

    /// A reward has none, since it lasts as long as it takes to play.
    pub fn minutes(&self) -> Option<f64> {
        match self {
            Self::Game { minutes, .. } | Self::Choice { minutes, .. } | Self::Break { minutes } => {
                Some(*minutes)
            }
            Self::Reward => None,
        }
    }

    /// How long `activities` take together, apart from their rewards.
    pub fn total_minutes<'a>(activities: impl IntoIterator<Item = &'a Self>) -> f64 {
        let lengths = activities.into_iter().filter_map(Self::minutes);
        // `sum` makes -0.0 of nothing, which would be printed with its sign.
        lengths.fold(0.0, |total, minutes| total + minutes)
    }

    /// Does nothing to a reward.
    pub fn set_minutes(&mut self, length: f64) {
        match self {
            Self::Game { minutes, .. } | Self::Choice { minutes, .. } | Self::Break { minutes } => {
                *minutes = length;
            }
            Self::Reward => {}
        }
    }

    /// The games that may be played in it.
    pub fn games(&self) -> &[String] {
        match self {
            Self::Game { game, .. } => std::slice::from_ref(game),
            Self::Choice { games, .. } => games,
            Self::Break { .. } | Self::Reward => &[],
        }
    }

    /// The same games, to rename.
    pub fn games_mut(&mut self) -> &mut [String] {
        match self {
            Self::Game { game, .. } => std::slice::from_mut(game),
            Self::Choice { games, .. } => games,
            Self::Break { .. } | Self::Reward => &mut [],
        }
    }

    /// Says what is wrong with it, if anything is.
    pub fn check(&self) -> Result<(), String> {
        if let Some(minutes) = self.minutes()
            && !Self::MINUTES.contains(&minutes)
        {
            return Err(format!(
                "an activity of {minutes} minutes cannot be played; give from {} to {}",
                Self::MINUTES.start(),
                Self::MINUTES.end()
            ));
        }
        let games = self.games();
        if games.iter().any(String::is_empty) {
            return Err("a game's name is missing; write it as in bubbles:4".into());
        }
        let has_a_game_twice = (1..games.len()).any(|place| games[..place].contains(&games[place]));
        let is_a_fair_choice = (2..=Self::MOST_CHOICES).contains(&games.len()) && !has_a_game_twice;
        if matches!(self, Self::Choice { .. }) && !is_a_fair_choice {
            return Err("a choice is between two or three different games".into());
        }
        Ok(())
    }
}

/// Reads `bubbles:4`, `paint,catch:3`, `break:1` or `reward`. The minutes may be left out.
impl FromStr for Activity {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (what, minutes) = match text.rsplit_once(':') {
            Some((what, number)) => {
                let problem = || format!("\"{number}\" is no number of minutes; write {what}:2.5");
                (what, Some(number.parse().map_err(|_| problem())?))
            }
            None => (text, None),
        };
        let activity = match what {
            REWARD if minutes.is_some() => {
                return Err("a reward lasts as long as it takes; leave its minutes out".into());
            }
            _ if what.contains(':') => {
                return Err("give the minutes once, at the end, as in paint,catch:4".into());
            }
            REWARD => Self::Reward,
            BREAK => Self::Break {
                minutes: minutes.unwrap_or(Self::USUAL_BREAK_MINUTES),
            },
            _ if what.contains(',') => Self::Choice {
                games: what.split(',').map(|game| game.trim().into()).collect(),
                minutes: minutes.unwrap_or(Self::USUAL_GAME_MINUTES),
            },
            _ => Self::Game {
                game: what.into(),
                minutes: minutes.unwrap_or(Self::USUAL_GAME_MINUTES),
            },
        };
        activity.check()?;
        Ok(activity)
    }
}

impl fmt::Display for Activity {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Game { game, minutes } => write!(out, "{game}:{minutes}"),
            Self::Choice { games, minutes } => write!(out, "{}:{minutes}", games.join(",")),
            Self::Break { minutes } => write!(out, "{BREAK}:{minutes}"),
            Self::Reward => out.write_str(REWARD),
        }
    }
}
