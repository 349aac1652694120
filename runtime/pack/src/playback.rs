//! Plays a recording through its game again.

use std::io::{BufRead, Read};
use std::sync::Arc;
use std::time::Duration;

use game::{Event, Game, Logged, Output, Package, Senses};
use perception::PlayerPercept;

use crate::Error;
use crate::logged_path::{LEEWAY_S, LoggedPath};
use crate::senses::{self, Step};

/// A session that is being played again. At first today's judge decides everything, so that it can
/// be compared with the log. [`Playback::as_it_happened`] changes that.
pub struct Playback {
    /// The game, as the last step left it.
    pub game: Game,
    /// The output of the session's first step, until [`Playback::step`] has handed it out.
    opening: Option<Output>,
    /// The steps that are still to play, or `None` once the session has ended.
    steps: Option<Box<dyn Iterator<Item = Step>>>,
    uses_stored_percepts: bool,
    /// What the replay is expected to do next, for as long as it has done as the log says.
    path: Option<LoggedPath>,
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
        let (start, cues) = opening.start(name.unwrap_or(&package.words.guest))?;
        let game = Game::from_start(package, start)
            .ok_or_else(|| Error::Unusable("it has no player".into()))?;
        let opening = Output {
            cues,
            events: opening.events,
            ..Output::default()
        };
        Ok(Self {
            game,
            opening: Some(opening),
            steps: Some(Box::new(steps)),
            uses_stored_percepts: false,
            path: None,
        })
    }

    /// Makes this a replay of what the child saw, whatever today's judge would say. `log` is the
    /// session's log.
    ///
    /// The game is given the stored percepts, and each trial ends as it was logged. That is not
    /// always enough: format 1 has no percepts, and a rule of the game may have been corrected
    /// since. If the replay leaves the logged path, it goes on from the log alone.
    pub fn as_it_happened(mut self, log: impl BufRead) -> Self {
        let lines = log.split(b'\n').map_while(Result::ok);
        let log: Vec<Logged> = lines
            .flat_map(|line| serde_json::from_slice(&line))
            .collect();
        let trials = log.iter().filter_map(|line| match &line.event {
            Event::Trial(record) => Some((line.t, record.clone())),
            _ => None,
        });
        self.game.force_logged_outcomes(trials);
        self.uses_stored_percepts = true;
        self.path = Some(LoggedPath::new(log));
        self
    }

    /// Plays one step, and returns its length and its output.
    pub fn step(&mut self) -> Option<(Duration, Output)> {
        let (dt, mut output) = match self.opening.take() {
            Some(output) => (Duration::ZERO, output),
            None => match self.steps.as_mut()?.next() {
                None => return self.last_lines(),
                Some(Step::Played {
                    dt,
                    senses,
                    percepts,
                    course,
                }) => {
                    self.game.follow_course(course);
                    (dt, self.play(dt, &senses, percepts))
                }
                // The log has its own line for the end.
                Some(Step::Stopped(_)) if self.game.is_following_log() => Default::default(),
                Some(Step::Stopped(reason)) => {
                    let output = self.game.stop(&reason);
                    (Duration::ZERO, self.with_own_lines(output))
                }
            },
        };
        // What follows the end belongs to the next session.
        if let Some(end) = output.events.iter().position(is_end) {
            output.events.truncate(end + 1);
        }
        self.keep_to_log(&mut output);
        if output.events.iter().any(is_end) {
            self.steps = None;
        }
        Some((dt, output))
    }

    /// A replay that runs a moment behind the log uses up the recording just before the end. It is
    /// then given the log's last lines. A recording that was torn well before the end gets none.
    fn last_lines(&mut self) -> Option<(Duration, Output)> {
        self.steps = None;
        let now_s = self.game.session_time_s();
        let lines = match self.path.take() {
            Some(path) => path.rest(now_s),
            None => self.game.take_unreached_lines(),
        };
        let end = lines.iter().position(is_end)?;
        if lines[end].t > now_s + LEEWAY_S {
            return None;
        }
        let events = lines.into_iter().take(end + 1).collect();
        Some((
            Duration::ZERO,
            Output {
                events,
                ..Output::default()
            },
        ))
    }

    fn play(&mut self, dt: Duration, senses: &Senses, stored: Vec<PlayerPercept>) -> Output {
        let mut percepts = self.game.perceive(dt, senses);
        let own_place = self.game.replayed_place();
        for (place, (live, stored)) in percepts.players.iter_mut().zip(stored).enumerate() {
            let is_another_player = own_place.is_some_and(|own| own != place);
            if self.uses_stored_percepts || is_another_player {
                // The child's figure is not stored, and is drawn from the skeleton.
                *live = PlayerPercept {
                    mirror: live.mirror,
                    ..stored
                };
            } else if own_place.is_some() {
                // These came from skeletons that were, or may have been, somebody else's.
                live.person = stored.person;
                live.presence = stored.presence;
                live.touching = stored.touching;
                live.matching = stored.matching;
            }
        }
        let output = self.game.respond(dt, &percepts);
        self.with_own_lines(output)
    }

    /// In a group's game, leaves only the lines that this child's log would have been given.
    fn with_own_lines(&self, mut output: Output) -> Output {
        if let Some(place) = self.game.replayed_place() {
            let lines = output.events.iter();
            output.events = lines
                .filter_map(|line| self.game.line_for(place, line))
                .collect();
        }
        output
    }

    /// If this step has left the logged path, drops what it did there and goes on from the log.
    fn keep_to_log(&mut self, output: &mut Output) {
        let Some(mut path) = self.path.take() else {
            return;
        };
        let Some(departure) = path.check(&output.events, self.game.session_time_s()) else {
            self.path = Some(path);
            return;
        };
        output.events.truncate(departure.events_on_path);
        self.game
            .follow_log(path.rest(departure.at_s), departure.at_s);
    }
}

fn is_end(line: &Logged) -> bool {
    matches!(line.event, Event::End { .. })
}
