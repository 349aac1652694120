//! Reads the player's body out of a session's recording, without playing the game.

use std::io::Read;
use std::time::Duration;

use body::Skeleton;

use crate::Error;
use crate::senses::{self, Step};

/// The time of each step since the session began, and the player's skeleton if they were in view.
pub fn sightings(
    recording: impl Read,
) -> Result<impl Iterator<Item = (Duration, Option<Skeleton>)>, Error> {
    let (_opening, steps) = senses::read(recording)?;
    let mut now = Duration::ZERO;
    Ok(steps.filter_map(move |step| {
        let Step::Played { dt, senses, .. } = step else {
            return None;
        };
        now = now.saturating_add(dt);
        let player = senses.people.into_iter().next();
        Some((now, player.map(|person| person.skeleton)))
    }))
}
