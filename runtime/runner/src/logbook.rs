//! Hands the game's events and senses to the recorders, which write each child's session.

mod first_line;
mod keeper;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use game::{Cue, Event, Game, Logged, Percepts, Senses};
use pack::Viewpoint;
use records::{Beginning, Group, Header, LogLine, Opening, Recorder, Speed, Step};

pub use self::first_line::{Attendee, LogHeader};
use self::keeper::Keeper;
use crate::clock::Pace;

pub struct Logbook {
    /// One for each place that has been played in. There are none when nothing is to be kept.
    keepers: Vec<Keeper>,
    pub header: LogHeader,
    /// In a group, these take the place of the header's child.
    attendees: Vec<Attendee>,
    /// One for each place if the latest session is a group's, and otherwise none.
    viewpoints: Vec<Viewpoint>,
    has_opened: bool,
    /// Why the latest session ended. `None` while it is open.
    last_reason: Option<String>,
    /// How long a trial has been on its way to the disk.
    behind_for: Duration,
}

/// The longest that the next trial waits for the last to be saved. A disk that hangs must not stop
/// play.
const PATIENCE: Duration = Duration::from_secs(3);

impl Logbook {
    pub fn new(recorder: Option<Recorder>, header: LogHeader) -> Self {
        Self {
            keepers: Vec::from_iter(recorder.map(|recorder| Keeper::new(recorder, 0))),
            header,
            attendees: Vec::new(),
            viewpoints: Vec::new(),
            has_opened: false,
            last_reason: None,
            behind_for: Duration::ZERO,
        }
    }

    /// Says who has each place in the groups that play from now on.
    pub fn set_group(&mut self, attendees: Vec<Attendee>) {
        self.attendees = attendees;
    }

    /// Begins the session that `game` has just opened, in a step that gave these `events` and
    /// `cues`. In a group each child has their own, and a partner has none.
    pub fn begin(&mut self, game: &Game, events: &[Logged], cues: &[Cue]) {
        self.has_opened = true;
        self.last_reason = None;
        self.viewpoints.clear();
        if game.player_count() > 1 {
            self.begin_group(game, events, cues);
        } else if let Some(keeper) = self.keepers.first_mut() {
            let opening = Opening::new(game, events, cues);
            let beginning = Beginning {
                identity: self.header.identity.clone(),
                ..beginning(game, self.header.alone(game), opening)
            };
            keeper.begin(game, beginning, true);
        }
    }

    fn begin_group(&mut self, game: &Game, events: &[Logged], cues: &[Cue]) {
        if let Err(cause) = self.start_keepers(game.player_count()) {
            log::warn!("not every child's session can be kept ({cause})");
        }
        let places = 0..game.player_count();
        self.viewpoints = places.map(|place| Viewpoint::new(game, place)).collect();
        let id = Group::new_id();
        // With one time for all, none of them can take another's start for a clock that is behind.
        let time = jiff::ZonedDateTime::now();
        for (keeper, viewpoint) in self.keepers.iter_mut().zip(&self.viewpoints) {
            let place = keeper.place;
            if game.is_partner(place) {
                continue;
            }
            let header = self.header.in_group(game, &self.attendees, place, &id);
            let opening = viewpoint.opening(game, events, cues);
            let attendee = self.attendees.get(place);
            let beginning = Beginning {
                time: time.clone(),
                identity: attendee.and_then(|attendee| attendee.identity.clone()),
                ..beginning(game, header, opening)
            };
            keeper.begin(game, beginning, game.has_joined(place));
        }
    }

    /// Makes sure of a keeper for each of `count` places, if anything is being kept.
    fn start_keepers(&mut self, count: usize) -> Result<(), records::Error> {
        for place in self.keepers.len()..count {
            let Some(first) = self.keepers.first() else {
                break;
            };
            let recorder = first.recorder.another()?;
            self.keepers.push(Keeper::new(recorder, place));
        }
        Ok(())
    }

    /// Logs an event as it is. If it is the session's end, the figures that `measure` gives are
    /// added to it, and how far the child moved is logged before it.
    pub fn write(&mut self, logged: &Logged, measure: impl FnOnce() -> Option<Speed>) {
        let speed = self.note_end(logged, measure);
        for keeper in self.open_keepers() {
            keeper.write(logged.clone(), speed.clone());
        }
    }

    /// Does the same for an event of `game`, which each child's log gets only if it concerns them.
    pub fn write_for_each(
        &mut self,
        game: &Game,
        logged: &Logged,
        measure: impl FnOnce() -> Option<Speed>,
    ) {
        if !self.is_group() {
            return self.write(logged, measure);
        }
        let speed = self.note_end(logged, measure);
        for keeper in self.open_keepers() {
            keeper.confirm_if_joined(game);
            if let Some(line) = game.line_for(keeper.place, logged) {
                keeper.write(line, speed.clone());
            }
        }
    }

    /// If `logged` is the session's end, notes that, and gives what `measure` does.
    fn note_end(
        &mut self,
        logged: &Logged,
        measure: impl FnOnce() -> Option<Speed>,
    ) -> Option<Speed> {
        let Event::End { reason } = &logged.event else {
            return None;
        };
        self.last_reason = Some(reason.clone());
        measure()
    }

    /// Adds a line to each session that is open.
    pub fn append(&mut self, line: LogLine) {
        for keeper in self.open_keepers() {
            keeper.recorder.append(line.clone());
        }
    }

    /// Lets `dt` of the session pass, and logs how far each child has moved if that is due.
    pub(crate) fn pass_time(&mut self, dt: Duration, game: &Game) {
        for keeper in self.open_keepers() {
            keeper.confirm_if_joined(game);
            keeper.pass_time(dt, game);
        }
    }

    /// Takes in a new frame. A child who is too far away to be judged is not measured in it.
    pub(crate) fn measure(&mut self, senses: &Senses, percepts: &Percepts) {
        for keeper in self.open_keepers() {
            let percept = percepts.players.get(keeper.place);
            let is_in_play = percept.is_some_and(|player| player.presence.is_in_play());
            keeper.measure(senses.player(keeper.place).filter(|_| is_in_play));
        }
    }

    /// Adds a step to the recording of each session that is open.
    pub fn step(&mut self, step: Step) {
        if self.is_group() {
            for (keeper, viewpoint) in self.keepers.iter_mut().zip(&self.viewpoints) {
                if keeper.is_open() {
                    keeper.recorder.step(viewpoint.step(&step));
                }
            }
        } else if let Some(keeper) = self.open_keepers().next() {
            keeper.recorder.step(step);
        }
    }

    /// Keeps a file with the log of a child who plays alone.
    pub fn attach(&self, name: String, bytes: Arc<[u8]>) {
        if let Some(keeper) = self.keepers.first().filter(|_| !self.is_group()) {
            keeper.recorder.attach(name, bytes);
        }
    }

    /// Whether the next trial should wait for the last to reach the disk. `dt` is the time since
    /// the last call. On the simulated clock this call does the waiting, so that a slow disk cannot
    /// change the session.
    pub fn is_behind(&mut self, dt: Duration, pace: Pace) -> bool {
        let patience = if pace == Pace::Simulated {
            PATIENCE.saturating_sub(self.behind_for)
        } else {
            Duration::ZERO
        };
        let mut keepers = self.keepers.iter_mut();
        let is_behind = keepers.any(|keeper| keeper.recorder.is_behind(patience));
        self.behind_for = if is_behind {
            self.behind_for + dt + patience
        } else {
            Duration::ZERO
        };
        is_behind && self.behind_for < PATIENCE
    }

    /// A session has ended, and no other has begun.
    pub fn has_ended(&self) -> bool {
        self.last_reason.is_some()
    }

    pub fn is_open(&self) -> bool {
        self.has_opened && !self.has_ended()
    }

    pub fn script_failed(&self) -> bool {
        self.last_reason.as_deref() == Some("script-error")
    }

    /// If `game` never began a session, logs an empty one that ends for this `reason`.
    /// `was_blind` says that the picture was too dark or blank for some of the time.
    pub(crate) fn log_if_never_begun(&mut self, game: &Game, reason: &str, was_blind: bool) {
        if self.has_opened || self.keepers.is_empty() {
            return;
        }
        if was_blind {
            log::warn!("the game never began a session, since the camera could not see");
        } else {
            log::warn!(
                "the game never began a session; check that the source shows somebody who moves, \
                 head to hips at least"
            );
        }
        let end = Event::End {
            reason: reason.into(),
        };
        let lines = [Event::Session, end].map(|event| Logged {
            t: 0.0,
            event,
            player: None,
        });
        self.begin(game, &lines, &[]);
        self.write(&lines[1], || None);
    }

    /// Waits until all is on the disk, and gives the path of each log, place by place.
    pub fn finish(self) -> Result<Vec<PathBuf>, records::Error> {
        // One child's log may fail, and the others must still be waited for.
        let keepers = self.keepers.into_iter();
        let results: Vec<_> = keepers.map(|keeper| keeper.recorder.finish_all()).collect();
        let mut logs = Vec::new();
        for result in results {
            logs.extend(result?);
        }
        Ok(logs)
    }

    fn is_group(&self) -> bool {
        !self.viewpoints.is_empty()
    }

    fn open_keepers(&mut self) -> impl Iterator<Item = &mut Keeper> {
        self.keepers.iter_mut().filter(|keeper| keeper.is_open())
    }
}

/// How a guest's session of `game` begins now.
fn beginning(game: &Game, header: Header, opening: Result<Opening, pack::Error>) -> Beginning {
    let package = game.package();
    let opening =
        opening.inspect_err(|cause| log::warn!("this session cannot be replayed ({cause})"));
    Beginning {
        time: jiff::ZonedDateTime::now(),
        header,
        identity: None,
        game: (package.files.clone(), package.hash.clone()),
        opening: opening.ok(),
    }
}
