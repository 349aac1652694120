//! Plays a recording through its game again.

use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use game::{Event, Game, Output, Package};

use crate::Error;
use crate::senses::{self, Step};

/// A session that is being played again.
pub struct Playback {
    /// The game, as the last step left it.
    pub game: Game,
    /// The output of the session's first step, until [`Playback::step`] has handed it out.
    opening: Option<Output>,
    /// The steps that are still to play, or `None` once the session has ended.
    steps: Option<Box<dyn Iterator<Item = Step>>>,
}

impl Playback {
    /// Restores the game from the start of a recording. `name` is the child's name, if that is
    /// known.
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

    /// Plays one step, and returns its length and its output.
    pub fn step(&mut self) -> Option<(Duration, Output)> {
        let (dt, mut output) = match self.opening.take() {
            Some(output) => (Duration::ZERO, output),
            None => match self.steps.as_mut()?.next()? {
                Step::Played(dt, senses) => (dt, self.game.step(dt, &senses)),
                Step::Stopped(reason) => (Duration::ZERO, self.game.stop(&reason)),
            },
        };
        // What follows the end belongs to the next session.
        let end = output
            .events
            .iter()
            .position(|line| matches!(line.event, Event::End { .. }));
        if let Some(end) = end {
            output.events.truncate(end + 1);
            self.steps = None;
        }
        Some((dt, output))
    }
}
