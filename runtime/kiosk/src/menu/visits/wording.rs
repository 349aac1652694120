//! A visit's parts, in the therapist's words.

use records::translation::{decimal, tr};
use records::{Activity, ReadyMade, tr_format};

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
    minutes(Activity::total_minutes(activities))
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
    names.join(", ")
}

pub fn ready_made_name(ready_made: ReadyMade) -> &'static str {
    match ready_made {
        ReadyMade::FirstSteps => tr("First steps"),
        ReadyMade::Imitation => tr("Imitation"),
        ReadyMade::Movement => tr("Movement"),
    }
}

/// Whom a ready-made visit is for.
pub fn ready_made_purpose(ready_made: ReadyMade) -> &'static str {
    match ready_made {
        ReadyMade::FirstSteps => tr("For a child who does not imitate yet."),
        ReadyMade::Imitation => tr("For a child who is learning to copy."),
        ReadyMade::Movement => tr("For reach, balance and stamina."),
    }
}
