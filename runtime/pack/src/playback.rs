//! A recording, played through its game.

use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use game::{Event, Game, Output, Package};

use crate::Error;
use crate::senses::{self, Step};

/// A session that is being played again.
pub struct Playback {
    /// As the last step left it.
    pub game: Game,
    opening: Option<Output>,
    /// `None` once the session has ended.
    steps: Option<Box<dyn Iterator<Item = Step>>>,
}

impl Playback {
    /// `name` is the child's, if that is known.
    pub fn new(
        package: Arc<Package>,
        recording: impl Read + 'static,
        name: Option<&str>,
    ) -> Result<Self, Error> {
        let (opening, steps) = senses::read(recording)?;
        let (game, cues) = Game::restore(package, &opening.state, name).map_err(Error::Unusable)?;
        let opening = Some(Output {
            cues,
            events: opening.events,
            ..Output::default()
        });
        Ok(Self {
            game,
            opening,
            steps: Some(Box::new(steps)),
        })
    }

    /// Plays one step, and gives its length and what came of it.
    pub fn step(&mut self) -> Option<(Duration, Output)> {
        let (dt, mut output) = match self.opening.take() {
            Some(output) => (Duration::ZERO, output),
            None => match self.steps.as_mut()?.next()? {
                Step::Played(dt, senses) => (dt, self.game.step(dt, &senses)),
                Step::Stopped(reason) => (Duration::ZERO, self.game.stop(&reason)),
            },
        };
        // What follows the end belongs to the next session.
        if let Some(end) = output
            .events
            .iter()
            .position(|line| matches!(line.event, Event::End { .. }))
        {
            output.events.truncate(end + 1);
            self.steps = None;
        }
        Some((dt, output))
    }
}
