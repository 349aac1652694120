//! The thread that writes.

use std::path::PathBuf;

use crossbeam_channel::{Receiver, Sender};
use jiff::Timestamp;

use super::{Command, is_trial, pending::PendingSession};
use crate::{DataFolder, Error};

pub(super) struct SessionWriter {
    data: DataFolder,
    /// Sessions that the disk has not wholly taken, which are offered again and again. The last may be open.
    sessions: Vec<PendingSession>,
    is_open: bool,
    last_log: Option<PathBuf>,
    receipts: Sender<()>,
    /// Whether the log, and what lies beside it, have been said to be failing.
    has_warned: [bool; 2],
}

/// Of the sessions that a full disk holds up, only so many keep their recordings.
const MOST_HELD: usize = 3;

impl SessionWriter {
    pub fn new(data: DataFolder, receipts: Sender<()>) -> Self {
        Self {
            data,
            sessions: Vec::new(),
            is_open: false,
            last_log: None,
            receipts,
            has_warned: [false; 2],
        }
    }

    pub fn run(mut self, inbox: &Receiver<Command>) -> Result<Option<PathBuf>, Error> {
        self.tidy();
        for command in inbox {
            let (is_trial, is_end) = match &command {
                Command::Line(line) => (is_trial(line), line["event"] == "end"),
                _ => (false, false),
            };
            self.carry_out(command);
            self.is_open &= !is_end;
            if is_trial || is_end || inbox.is_empty() {
                self.save().ok();
            }
            if is_trial {
                self.receipts.send(()).ok();
            } else if is_end {
                self.tidy();
            }
        }
        self.save()?;
        Ok(self.last_log)
    }

    fn carry_out(&mut self, command: Command) {
        match (command, self.sessions.last_mut().filter(|_| self.is_open)) {
            (Command::Begin(beginning), _) => {
                let mut spare = self.sessions.len().saturating_sub(MOST_HELD);
                self.sessions.retain_mut(|session| {
                    let is_spare = spare > 0;
                    spare -= usize::from(is_spare);
                    !is_spare || session.keep_only_the_log()
                });
                self.sessions
                    .push(PendingSession::new(&self.data, *beginning));
                self.is_open = true;
            }
            (Command::Step(step), Some(session)) => session.step(step),
            (Command::Line(line), Some(session)) => session.append(&line),
            (Command::Attach(name, bytes), Some(session)) => session.attach(name, bytes),
            (_, None) => {}
        }
    }

    /// Fails if any log is not on disk.
    fn save(&mut self) -> Result<(), Error> {
        let (mut failures, mut left) = ([None, None], self.sessions.len());
        self.sessions.retain_mut(|session| {
            let (log, rest) = session.save(&self.data);
            let is_saved = log.is_ok() && rest.is_ok();
            left -= 1;
            if left == 0 {
                self.last_log = Some(session.log_path(&self.data));
            }
            failures = [
                failures[0].take().or(log.err()),
                failures[1].take().or(rest.err()),
            ];
            let is_done = is_saved && !(self.is_open && left == 0);
            if is_done {
                session.remove_if_erased(&self.data);
            }
            !is_done
        });
        let subjects = [
            "the log",
            "the log is safe, but the session's replay and photos",
        ];
        for ((failure, has_warned), subject) in
            failures.iter().zip(&mut self.has_warned).zip(subjects)
        {
            if let (Some(cause), false) =
                (failure, std::mem::replace(has_warned, failure.is_some()))
            {
                log::warn!(
                    "{subject} cannot be written ({cause}) and will wait in memory; make room on the disk"
                );
            }
        }
        failures[0].take().map_or(Ok(()), |cause| {
            Err(Error::writing(&self.data.join(""))(cause))
        })
    }

    fn tidy(&self) {
        if let Err(error) = self.data.expire(Timestamp::now()) {
            log::warn!("{error}");
        }
        self.data.top_up_reserve();
    }
}
