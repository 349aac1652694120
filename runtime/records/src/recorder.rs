//! Writes sessions on a thread of its own, so that a slow disk never holds up play.

mod pending;
mod spool;
mod writer;

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use game::GameFiles;
use jiff::ZonedDateTime;

use self::writer::SessionWriter;
use crate::data::is_full;
use crate::session::SESSIONS;
use crate::{DataFolder, Error, Header, LogLine, Opening, Step};

/// Writes one session after another.
pub struct Recorder {
    data: DataFolder,
    commands: Sender<Command>,
    /// The writer sends one receipt for each trial that the disk has taken or refused.
    receipts: Receiver<()>,
    /// How many trials have been sent and have no receipt yet.
    unconfirmed_trials: usize,
    /// Once a step has been dropped, the session's recording ends there, because a replay cannot
    /// cross a gap.
    has_dropped_a_step: bool,
    thread: JoinHandle<Result<Vec<PathBuf>, Error>>,
}

/// How a session begins.
pub struct Beginning {
    pub time: ZonedDateTime,
    pub header: Header,
    /// The child's [identity](crate::Child::identity), unless they are a guest.
    pub identity: Option<String>,
    /// The game, and its hash.
    pub game: (Arc<GameFiles>, String),
    /// What the recording opens with. If it is `None`, no senses are recorded.
    pub opening: Option<Opening>,
}

/// What play asks of the writer's thread.
enum Command {
    Begin(Box<Beginning>),
    /// Begins a session that stays in memory until it is confirmed.
    Hold(Box<Beginning>),
    Confirm,
    Step(Step),
    Line(Box<LogLine>),
    Attach(String, Arc<[u8]>),
}

/// Some minutes of steps. A disk that is this far behind has failed, so further steps are dropped.
/// Lines of the log are never dropped.
const BACKLOG: usize = 1 << 14;

impl Recorder {
    /// Fails at once if the folder is not one that can be written. A full disk does not stop play.
    pub fn start(data: &DataFolder) -> Result<Self, Error> {
        let probe =
            |folder: PathBuf| tempfile::tempfile_in(&folder).map_err(Error::writing(&folder));
        match data.make(SESSIONS).and_then(probe) {
            Err(Error::Write { path, cause }) if !is_full(&cause) => {
                return Err(Error::Refused(format!(
                    "cannot write {} ({cause}); give a folder that can be written with --data",
                    path.display()
                )));
            }
            _ => {}
        }
        let (commands, inbox) = crossbeam_channel::unbounded();
        let (receipt_sender, receipts) = crossbeam_channel::unbounded();
        let writer = SessionWriter::new(data.clone(), receipt_sender);
        let thread = std::thread::Builder::new()
            .name("log".into())
            .spawn(move || writer.run(&inbox));
        let thread = thread.map_err(Error::writing(&data.join("")))?;
        Ok(Self {
            data: data.clone(),
            commands,
            receipts,
            unconfirmed_trials: 0,
            has_dropped_a_step: false,
            thread,
        })
    }

    /// A recorder for the same folder, for a child who plays at the same time.
    pub fn another(&self) -> Result<Self, Error> {
        Self::start(&self.data)
    }

    /// Begins a new session.
    pub fn begin(&mut self, beginning: Beginning) {
        self.has_dropped_a_step = false;
        self.commands.send(Command::Begin(Box::new(beginning))).ok();
    }

    /// Begins the session of a child who has not joined their group yet. Nothing of it is stored
    /// unless it is [confirmed](Self::confirm) before it ends.
    pub fn hold(&mut self, beginning: Beginning) {
        self.has_dropped_a_step = false;
        self.commands.send(Command::Hold(Box::new(beginning))).ok();
    }

    /// Stores the session that is being held, from its start.
    pub fn confirm(&self) {
        self.commands.send(Command::Confirm).ok();
    }

    /// Adds to the latest session's recording.
    pub fn step(&mut self, step: Step) {
        if self.commands.len() >= BACKLOG {
            self.has_dropped_a_step = true;
        }
        if !self.has_dropped_a_step {
            self.commands.send(Command::Step(step)).ok();
        }
    }

    /// Adds a line to the latest log.
    pub fn append(&mut self, line: LogLine) {
        if line.is_trial() {
            self.unconfirmed_trials += 1;
        }
        self.commands.send(Command::Line(Box::new(line))).ok();
    }

    /// Keeps a file beside the latest log.
    pub fn attach(&self, name: String, bytes: Arc<[u8]>) {
        self.commands.send(Command::Attach(name, bytes)).ok();
    }

    /// Whether a trial is still on its way to the disk, after waiting for at most `patience`.
    pub fn is_behind(&mut self, patience: Duration) -> bool {
        let deadline = Instant::now() + patience;
        while self.unconfirmed_trials > 0 && self.receipts.recv_deadline(deadline).is_ok() {
            self.unconfirmed_trials -= 1;
        }
        self.unconfirmed_trials > 0
    }

    /// Waits until everything is on disk, and gives the path of the last log.
    pub fn finish(self) -> Result<Option<PathBuf>, Error> {
        Ok(self.finish_all()?.pop())
    }

    /// The same, and gives the path of each log in turn.
    pub fn finish_all(self) -> Result<Vec<PathBuf>, Error> {
        drop(self.commands);
        self.thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
