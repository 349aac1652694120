//! A visit's parts, in the therapist's words and pictures.

use game::Profile;
use records::translation::{decimal, tr};
use records::{Activity, DataFolder, ReadyMade, tr_format};
use runner::visit::art;
use stage::Detail;

use crate::menu::catalogue::ListedGame;

/// A length of time, to a tenth of a minute.
pub fn minutes(length: f64) -> String {
    let minutes = decimal((length * 10.0).round() / 10.0);
    tr_format!("{minutes} min", minutes)
}

pub fn minutes_left(length: f64) -> String {
    tr_format!("{minutes} min left", minutes = length.ceil())
}

/// How long `activities` take together.
pub fn total(activities: &[Activity]) -> String {
    minutes(activities.iter().filter_map(Activity::minutes).sum())
}

/// How long one activity takes. That is empty for a reward.
pub fn length(activity: &Activity) -> String {
    activity.minutes().map(minutes).unwrap_or_default()
}

pub fn name(activity: &Activity) -> String {
    match activity {
        Activity::Game { game, .. } => game.clone(),
        Activity::Choice { games, .. } => games.join(" / "),
        Activity::Break { .. } => tr("Break").into(),
        Activity::Reward => tr("Reward").into(),
    }
}

/// The names of `activities`, on one line.
pub fn summary(activities: &[Activity]) -> String {
    let names: Vec<_> = activities.iter().map(name).collect();
    names.join(" · ")
}

/// An activity as a list shows it.
pub struct ListedActivity {
    pub name: String,
    /// Its minutes, or why it cannot be played.
    pub mark: String,
    pub detail: Detail,
}

impl ListedActivity {
    pub fn new(activity: &Activity, profile: &Profile, data: &DataFolder) -> Self {
        let names = activity.games().iter();
        let games: Vec<_> = names
            .map(|name| ListedGame::read(name, profile, data))
            .collect();
        let unplayable = games.iter().find(|game| game.trouble().is_some());
        let (mark, detail) = match unplayable {
            Some(game) => (
                game.trouble().unwrap_or_default().into(),
                game.detail.clone(),
            ),
            None => (length(activity), detail(activity, &games)),
        };
        Self {
            name: name(activity),
            mark,
            detail,
        }
    }
}

fn detail(activity: &Activity, games: &[ListedGame]) -> Detail {
    match activity {
        Activity::Game { .. } => games[0].detail.clone(),
        Activity::Choice { .. } => Detail::pictured(
            art("choice"),
            tr("The child picks one of these games from their pictures."),
        ),
        Activity::Break { .. } => Detail::pictured(
            art("break"),
            tr("A quiet rest, in which nothing is asked of the child."),
        ),
        Activity::Reward => Detail::pictured(
            art("reward"),
            tr("The child gets their own reward here, however full the token board is."),
        ),
    }
}

pub fn ready_made_name(ready_made: ReadyMade) -> &'static str {
    match ready_made {
        ReadyMade::FirstSteps => tr("First steps"),
        ReadyMade::Imitation => tr("Imitation"),
        ReadyMade::Movement => tr("Movement"),
    }
}

/// Whom a ready-made visit is for, and what is in it.
pub fn ready_made_detail(ready_made: ReadyMade) -> Detail {
    let whom = match ready_made {
        ReadyMade::FirstSteps => tr("For a child who does not imitate yet."),
        ReadyMade::Imitation => tr("For a child who is learning to copy."),
        ReadyMade::Movement => tr("For reach, balance and stamina."),
    };
    Detail::explained(format!("{whom} {}", summary(&ready_made.activities())))
}
