//! A session, as its log tells it.

mod amendment;
mod folder;
mod group;
mod header;
mod list;
mod log_line;
mod log_text;
mod read;
mod remark;
mod speeds;
mod task;

use std::path::{Path, PathBuf};

use game::task::Prompt;
use game::{Outcome, Shown, TrialRecord};
use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use measures::Measures;
use serde_json::Value;

pub use self::amendment::{Amendment, Correction, Details, Scores, Stamp, TrialScore};
pub(crate) use self::amendment::{LONGEST_SCORER, text_to_store};
pub(crate) use self::folder::{erase_photos, erase_session, photos_in};
pub use self::group::{Group, Wait};
pub use self::header::{Header, LOG_FORMAT};
pub use self::list::{Filter, SessionList};
pub(crate) use self::log_line::Depth;
pub use self::log_line::{Entry, LogLine, Network, Percentiles, Quality, Speed};
pub(crate) use self::log_text::{LogText, TYPED_FIELDS};
pub(crate) use self::remark::{Remark, RemarkKind};
pub use self::speeds::SessionSpeed;
pub use self::task::{Task, TaskStep};
use crate::{Error, GUEST};

pub(crate) const SESSIONS: &str = "sessions";
pub(crate) use pack::LOG;

/// One session, with every amendment applied.
#[derive(Clone, Debug)]
pub struct Session {
    /// The name of the session's folder.
    pub id: String,
    pub folder: PathBuf,
    pub start: Timestamp,
    /// The start, as the clinic's own clock showed it.
    pub local_start: DateTime,
    /// A later time at which an earlier session began, if the clock had been set back.
    pub after: Option<Timestamp>,
    pub kiosk: Option<String>,
    /// The ID that the sessions of one visit share.
    pub visit: Option<String>,
    /// `None` if the child played alone.
    pub group: Option<Group>,
    pub game: String,
    pub game_hash: String,
    pub judge: String,
    pub version: String,
    pub source: String,
    pub simulated: bool,
    pub seed: u64,
    /// The ID of the child whose session it is now.
    pub child: String,
    /// The child who played the session, and then each child to whom it was moved.
    pub owners: Vec<String>,
    /// The settings that were in force.
    pub profile: Value,
    pub details: Details,
    /// The latest blind scores of each scorer.
    pub scores: Vec<Scores>,
    pub length_s: f64,
    /// How long the therapist had play paused for, not counting a pause that is still open.
    paused_s: f64,
    /// When a pause that is still open began, in seconds from the session's start.
    paused_since_s: Option<f64>,
    pub ending: Ending,
    pub trials: Vec<Trial>,
    pub waits: Vec<Wait>,
    pub tasks: Vec<Task>,
    pub plan: Option<Box<game::plan::Plan>>,
    /// How far the child moved. `None` if nobody was measured, as in the logs of earlier versions.
    pub measures: Option<Measures>,
    /// What was noted, said and heard, as far as that was [asked for](Depth).
    pub(crate) remarks: Vec<Remark>,
    /// How many lines could be read. The number only grows, so it tells which of two copies is the
    /// later.
    pub revision: u32,
    /// The numbers of the lines that could not be read, apart from one that a power cut tore.
    pub damaged_lines: Vec<u32>,
    /// The time by which the latest amendment is ordered. The next one must be given a later time.
    pub(crate) amended: Option<Timestamp>,
}

/// How a session ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// The log has a last line, which gives this reason.
    Ended(String),
    Playing,
    /// The log has no last line, because the power failed or the program was killed.
    CutShort,
}

/// One try at one posture.
#[derive(Clone, Debug)]
pub struct Trial {
    /// When the trial closed, in seconds from the session's start.
    pub t: f64,
    pub logged: TrialRecord,
    /// The outcome, the score and `helped` are as the latest correction left them.
    pub outcome: Outcome,
    pub score: Option<u8>,
    pub helped: bool,
    pub corrections: Vec<Correction>,
    /// For a try at a task's step, the most help that the step had been given.
    pub prompt: Option<Prompt>,
}

impl Session {
    /// The session as it stands after its first line. `None` if that line has no valid start.
    fn from_header(folder: &Path, header: Header) -> Option<Self> {
        let group = Group::of(&header);
        let child = header.child.unwrap_or(GUEST.into());
        let local_start = header.start.trim_end_matches('Z').parse().ok()?;
        let has_simulated_source =
            header.source.starts_with("sim:") || header.source.starts_with("puppet:");
        Some(Self {
            id: folder.file_name()?.to_string_lossy().into(),
            folder: folder.into(),
            start: header.start.parse().ok()?,
            local_start,
            after: header.after,
            kiosk: header.kiosk,
            visit: header.visit,
            group,
            game: header.game,
            game_hash: header.game_hash,
            judge: header.judge,
            version: header.version,
            simulated: header.simulated || has_simulated_source,
            source: header.source,
            seed: header.seed,
            owners: vec![child.clone()],
            child,
            profile: header.profile,
            details: Details {
                therapist: header.therapist,
                minutes: None,
                note: header.note,
            },
            scores: Vec::new(),
            length_s: 0.0,
            paused_s: 0.0,
            paused_since_s: None,
            ending: Ending::CutShort,
            trials: Vec::new(),
            waits: Vec::new(),
            tasks: Vec::new(),
            plan: None,
            measures: None,
            remarks: Vec::new(),
            revision: 1,
            damaged_lines: Vec::new(),
            amended: None,
        })
    }

    /// Whether the child had others to copy and to wait for.
    pub fn is_in_group(&self) -> bool {
        self.group.is_some()
    }

    /// The day on which the session began.
    pub fn date(&self) -> Date {
        self.local_start.date()
    }

    /// What the therapist has entered, or else how long play lasted without its pauses.
    pub fn minutes(&self) -> f64 {
        let end_s = self.paused_since_s.unwrap_or(self.length_s);
        let played_s = (end_s - self.paused_s).max(0.0);
        self.details.minutes.unwrap_or(played_s / 60.0)
    }

    /// How the session ended, in a word or two.
    pub fn status(&self) -> &str {
        match &self.ending {
            Ending::Ended(reason) => reason,
            Ending::Playing => "playing",
            Ending::CutShort => "cut short",
        }
    }

    /// The level of help at each first try. Above 1, no try in the session can be unprompted.
    pub fn start_level(&self) -> u64 {
        // Time delay begins each try with all of the help or none, whatever the profile's level.
        if self.profile["prompting"] == "time-delay" {
            return 1;
        }
        self.profile["start_level"].as_u64().unwrap_or(1)
    }

    /// Whether this is a session of the game called `name`. `mimesis-es` names Mimesis in Spanish,
    /// however that was started.
    pub fn is_of_game(&self, name: &str) -> bool {
        let is_meant = |alias: &game::content::Alias| {
            self.game == alias.game && self.profile["language"] == alias.language
        };
        acta::same_text(&self.game, name) || game::content::alias(name).is_some_and(is_meant)
    }

    /// A warning that names the log's damaged lines, if it has any.
    pub fn damage(&self) -> Option<String> {
        let lines = crate::wording::line_numbers(&self.damaged_lines)?;
        Some(format!(
            "the log of session {} is damaged at {lines}, so a try or a correction may be missing. Restoring a backup can mend it",
            self.id
        ))
    }

    /// The trial with this number.
    pub fn trial(&self, number: u32) -> Result<&Trial, Error> {
        let found = self
            .trials
            .iter()
            .find(|trial| trial.logged.number == number);
        found.ok_or_else(|| {
let id = &self.id;
let count = self.trials.len();
Error::Refused(format!(
"session {id} has no trial {number}; `playwall sessions show {id}` lists its {count}"
))
})
    }

    pub(crate) fn check_not_playing(&self) -> Result<(), Error> {
        match self.ending {
            Ending::Playing => Err(Error::Refused(format!(
                "session {} is being played; wait until it ends",
                self.id
            ))),
            _ => Ok(()),
        }
    }

    /// The session's start, or the later time that it is known to follow if the clock was behind.
    pub(crate) fn not_before(&self) -> Timestamp {
        self.after.unwrap_or(self.start).max(self.start)
    }
}

impl Trial {
    /// Whether the trial says something about what the child can do alone.
    pub fn counts(&self) -> bool {
        !self.helped && matches!(self.outcome, Outcome::Matched | Outcome::Missed)
    }

    /// Whether a therapist has overruled the judge, and so its measurements too.
    pub(crate) fn is_overruled(&self) -> bool {
        self.outcome != self.logged.outcome || self.logged.by_therapist
    }

    /// Whether the trial counts, and nothing had been missed before it. Unprompted success is a
    /// share of these trials.
    pub fn is_first_try(&self) -> bool {
        self.counts() && self.comes_first()
    }

    /// Whether this is the first try at its posture.
    pub(crate) fn comes_first(&self) -> bool {
        self.logged.attempt() == 1
    }

    /// Whether the child matched at a first try of level 1, before anything glowed, and in a task
    /// with no instruction.
    pub fn is_unprompted(&self) -> bool {
        let is_prompted =
            self.logged.level > 1 || self.logged.hinted || self.prompt > Some(Prompt::None);
        self.is_first_try() && self.outcome == Outcome::Matched && !is_prompted
    }

    /// Whether a correction has changed the outcome or the score.
    pub(crate) fn is_rescored(&self) -> bool {
        self.outcome != self.logged.outcome || self.score != self.logged.score
    }

    /// Whether a limb or a thing glowed. The log alone does not tell, because it calls a step
    /// hinted as soon as Max has said what the step is.
    pub fn glowed(&self) -> bool {
        match self.prompt {
            Some(prompt) if self.logged.shown == Shown::Script => prompt >= Prompt::Hint,
            _ => self.logged.hinted,
        }
    }

    /// The time that the child took to begin a posture, where that was measured.
    ///
    /// The log has 0 for a child who began during the demonstration, and times a script's own trial
    /// to its end.
    pub fn response_s(&self) -> Option<f64> {
        self.logged
            .response_s
            .filter(|seconds| *seconds > 0.0 && self.logged.shown != Shown::Script)
    }

    /// In a miss, what was asked for and what the child did in its place, where that is known. In
    /// a sequence, what was asked for is the first step that was not done.
    pub fn substitution(&self) -> Option<(&str, &str)> {
        let logged = &self.logged;
        if self.outcome != Outcome::Missed {
            return None;
        }
        let asked = match logged.steps_done {
            Some(done) => logged.steps.get(done as usize)?,
            None => &logged.posture,
        };
        Some((asked, logged.instead.as_ref()?))
    }

    /// Whether the child was in the posture before Max had finished showing it.
    pub fn began_early(&self) -> bool {
        self.logged.response_s == Some(0.0) && self.logged.shown != Shown::Script
    }
}
