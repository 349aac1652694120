//! The page on which a person scores a session's tries blind. Unlike the reports, it has a script.
//!
//! Nothing here reads a verdict or a level of help. `docs/scoring.md` says what else is done to
//! keep them from the scorer, and what still shows.

mod asked;
mod clip;
mod film;
mod markup;
mod recording;

use serde::Serialize;
use sha2::{Digest, Sha256};

use self::asked::{Asked, Exercise};
use self::film::Film;
use self::recording::Recording;
use crate::scoring::can_be_scored;
use crate::translation::tr;
use crate::{DataFolder, Error, Session};

/// All that the page's script is given. `scoring/page.js` has the same types.
#[derive(Serialize)]
struct Deck {
    session: String,
    is_seated: bool,
    /// Each different thing that was asked.
    asked: Vec<Asked>,
    /// In the order in which they are shown.
    tries: Vec<Try>,
}

#[derive(Serialize)]
struct Try {
    /// The trial's number. It goes into the saved file, and is never shown.
    trial: u32,
    /// The place in [`Deck::asked`] of what was asked.
    asked: usize,
    child: Film,
}

/// The page for scoring `session` blind. It has neither the child's name nor their ID.
pub fn scoring_page(data: &DataFolder, session: &Session) -> Result<String, Error> {
    let mut trials: Vec<_> = session.trials.iter().collect();
    trials.retain(|trial| can_be_scored(trial));
    if trials.is_empty() {
        return Err(Error::Refused(
            tr("this session has no try that can be scored by eye; choose one in which Max showed postures or movements to copy").into(),
        ));
    }
    if !session.folder.join(pack::SENSES).exists() {
        return Err(Error::Refused(
            tr("this session has no recording, so its tries cannot be shown; choose another session").into(),
        ));
    }
    // A posture is repeated after a miss, so the order of play would tell. Every scorer gets the
    // same order.
    trials.sort_by_cached_key(|trial| {
        Sha256::digest(format!("{} {}", session.id, trial.logged.number)).to_vec()
    });

    let replay = data.replay(session)?;
    let recording = Recording::read(&replay)?;
    let profile = replay.profile();
    let names = data.name_filter();
    let retell = |text: &str| names.retold_text(text, &session.child, false);
    let mut deck = Deck {
        session: session.id.clone(),
        is_seated: profile.seated,
        asked: Vec::new(),
        tries: Vec::new(),
    };
    for trial in trials {
        let number = trial.logged.number;
        let Some(ask) = recording.ask(number) else {
            continue;
        };
        let Some(exercise) = Exercise::new(ask, &replay.package().library, &profile) else {
            continue;
        };
        let skeletons = clip::of_trial(trial, &exercise, session, &recording);
        let Some(child) = Film::of_child(skeletons, profile.seated) else {
            continue;
        };
        let asked = deck.place_of(exercise.for_page(retell));
        deck.tries.push(Try {
            trial: number,
            asked,
            child,
        });
    }
    if deck.tries.is_empty() {
        return Err(Error::Refused(
            tr("the child is in none of this session's recorded tries; choose another session")
                .into(),
        ));
    }
    Ok(markup::page(&deck, &profile, session.simulated))
}

impl Deck {
    /// The place of `asked` in the deck. It is added if it is new.
    fn place_of(&mut self, asked: Asked) -> usize {
        if let Some(place) = self.asked.iter().position(|known| *known == asked) {
            return place;
        }
        self.asked.push(asked);
        self.asked.len() - 1
    }
}
