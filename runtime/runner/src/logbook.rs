//! Hands the game's events and senses to the recorder, which writes the session's files.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use body::Person;
use game::{Cue, Event, Game, Logged, Profile};
use records::{
    Beginning, ChildId, Details, Entry, GUEST, Header, LogLine, Opening, Recorder, Speed, Step,
};
use serde_json::json;

use crate::clock::Pace;
use crate::measuring::Measuring;
use crate::people::SourceName;

pub struct Logbook {
    /// `None` when nothing is to be kept.
    recorder: Option<Recorder>,
    pub header: LogHeader,
    has_opened: bool,
    /// Why the latest session ended. `None` while it is open.
    last_reason: Option<String>,
    /// How long a trial has been on its way to the disk.
    behind_for: Duration,
    /// `None` unless a session is open, and is being kept.
    measuring: Option<Measuring>,
}

/// What a log's first line says that the game does not know.
pub struct LogHeader {
    pub child: Option<ChildId>,
    pub identity: Option<String>,
    pub source: SourceName,
    pub seed: u64,
    pub details: Details,
    /// The ID of the visit that the session is part of.
    pub visit: Option<String>,
}

/// The longest that the next trial waits for the last to be saved. A disk that hangs must not stop
/// play.
const PATIENCE: Duration = Duration::from_secs(3);

impl Logbook {
    pub fn new(recorder: Option<Recorder>, header: LogHeader) -> Self {
        Self {
            recorder,
            header,
            has_opened: false,
            last_reason: None,
            behind_for: Duration::ZERO,
            measuring: None,
        }
    }

    /// Begins the session that `game` has just opened, in a step that gave these `events` and
    /// `cues`.
    pub fn begin(&mut self, game: &Game, events: &[Logged], cues: &[Cue]) {
        self.has_opened = true;
        self.last_reason = None;
        let Some(recorder) = &mut self.recorder else {
            return;
        };
        self.measuring = Some(Measuring::new(game));
        let LogHeader {
            child,
            identity,
            source,
            seed,
            details,
            visit,
        } = &self.header;
        let package = game.package();
        let name = game.profile().name.as_deref().unwrap_or_default();
        let profile = Profile {
            name: None,
            language: Some(package.words.language.clone()),
            ..game.profile().clone()
        };
        let header = Header {
            game: package.files.name.clone(),
            game_hash: package.hash.clone(),
            child: Some(child.as_ref().map_or(GUEST, ChildId::as_str).into()),
            source: game::without_name(&source.to_string(), name),
            simulated: source.is_simulated(),
            seed: *seed,
            profile: json!(profile),
            therapist: details.therapist.clone(),
            note: details.note.clone(),
            judge: game::judge_version().into(),
            version: env!("CARGO_PKG_VERSION").into(),
            visit: visit.clone(),
            ..Header::default()
        };
        let opening = Opening::new(game, events, cues)
            .inspect_err(|cause| log::warn!("this session cannot be replayed ({cause})"));
        recorder.begin(Beginning {
            time: jiff::ZonedDateTime::now(),
            header,
            identity: identity.clone(),
            game: (package.files.clone(), package.hash.clone()),
            opening: opening.ok(),
        });
    }

    /// Logs an event. If it is the session's end, the figures that `measure` gives are added to it,
    /// and how far the child moved is logged before it.
    pub fn write(&mut self, logged: &Logged, measure: impl FnOnce() -> Option<Speed>) {
        if let Some(measuring) = &mut self.measuring {
            measuring.note(&logged.event);
        }
        let mut line = LogLine::from(logged.clone());
        let Entry::End { reason, speed } = &mut line.entry else {
            return self.append(line);
        };
        *speed = measure();
        let reason = reason.clone();
        if let Some(mut measuring) = self.measuring.take()
            && let Some(measures) = measuring.line(logged.t)
        {
            self.append(measures);
        }
        self.append(line);
        self.last_reason = Some(reason);
    }

    /// Adds a line, if a session is open.
    pub fn append(&mut self, line: LogLine) {
        if let Some(recorder) = self.recorder_if_open() {
            recorder.append(line);
        }
    }

    /// Lets `dt` of the session pass, and logs how far the child has moved if that is due.
    pub(crate) fn pass_time(&mut self, dt: Duration, game: &Game) {
        if let Some(measuring) = &mut self.measuring
            && let Some(line) = measuring.advance(dt, game)
        {
            self.append(line);
        }
    }

    /// Takes in a new frame, with the player if they are to be measured in it.
    pub(crate) fn measure(&mut self, player: Option<&Person>) {
        if let Some(measuring) = &mut self.measuring {
            measuring.see(player);
        }
    }

    /// Adds a step to the recording, if a session is open.
    pub fn step(&mut self, step: Step) {
        if let Some(recorder) = self.recorder_if_open() {
            recorder.step(step);
        }
    }

    /// Keeps a file with the session's log.
    pub fn attach(&self, name: String, bytes: Arc<[u8]>) {
        if let Some(recorder) = &self.recorder {
            recorder.attach(name, bytes);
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
        let is_behind = self
            .recorder
            .as_mut()
            .is_some_and(|recorder| recorder.is_behind(patience));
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
        if self.has_opened || self.recorder.is_none() {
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
            player: None,
            event,
        });
        self.begin(game, &lines, &[]);
        self.write(&lines[1], || None);
    }

    /// Waits until all is on the disk, and gives the path of each log.
    pub(crate) fn finish(self) -> Result<Vec<PathBuf>, records::Error> {
        self.recorder.map_or(Ok(Vec::new()), Recorder::finish_all)
    }

    fn recorder_if_open(&mut self) -> Option<&mut Recorder> {
        if self.is_open() {
            self.recorder.as_mut()
        } else {
            None
        }
    }
}
