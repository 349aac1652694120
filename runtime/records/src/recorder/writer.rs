//! The recorder's thread. It writes sessions to the disk, and retries whatever the disk refused.

use std::io;
use std::path::PathBuf;

use crossbeam_channel::{Receiver, Sender};
use jiff::Timestamp;

use super::{Beginning, Command, pending::PendingSession};
use crate::{DataFolder, Error};

pub(super) struct SessionWriter {
    data: DataFolder,
    /// The sessions that the disk has not wholly taken. Each save tries all of them again.
    sessions: Vec<PendingSession>,
    /// Whether the last of `sessions` is still being played.
    is_open: bool,
    /// A session that is being played, and is not to be stored unless it is confirmed.
    unconfirmed: Option<PendingSession>,
    last_log: Option<PathBuf>,
    /// The logs of the sessions before that one.
    earlier_logs: Vec<PathBuf>,
    receipts: Sender<()>,
    /// Whether the last attempt to write a log failed, and the user has been told.
    has_warned_of_log: bool,
    /// Likewise for the recording, the game and the photos.
    has_warned_of_other_files: bool,
}

/// Of the sessions that a full disk holds up, only this many keep their recordings.
const MOST_HELD: usize = 3;

impl SessionWriter {
    pub fn new(data: DataFolder, receipts: Sender<()>) -> Self {
        Self {
            data,
            sessions: Vec::new(),
            is_open: false,
            unconfirmed: None,
            last_log: None,
            earlier_logs: Vec::new(),
            receipts,
            has_warned_of_log: false,
            has_warned_of_other_files: false,
        }
    }

    /// Carries out commands until the recorder is dropped. Returns the path of each log.
    pub fn run(mut self, inbox: &Receiver<Command>) -> Result<Vec<PathBuf>, Error> {
        self.tidy();
        for command in inbox {
            let is_trial = matches!(&command, Command::Line(line) if line.is_trial());
            let is_end = matches!(&command, Command::Line(line) if line.is_end());
            self.carry_out(command);
            if is_end {
                self.is_open = false;
                self.unconfirmed = None;
            }
            if is_trial || is_end || inbox.is_empty() {
                self.save().ok();
            }
            if is_trial {
                self.receipts.send(()).ok();
            } else if is_end {
                self.tidy();
            }
        }
        let saved = self.save();
        // These sessions get no further try, but part of each may be on the disk.
        for session in &self.sessions {
            session.remove_if_erased(&self.data);
        }
        saved?;
        self.earlier_logs.extend(self.last_log);
        Ok(self.earlier_logs)
    }

    fn carry_out(&mut self, command: Command) {
        let open_session = if self.is_open {
            self.sessions.last_mut()
        } else {
            self.unconfirmed.as_mut()
        };
        match (command, open_session) {
            (Command::Begin(beginning), _) => self.begin(*beginning),
            (Command::Hold(beginning), _) => {
                self.is_open = false;
                self.unconfirmed = Some(PendingSession::new(&self.data, *beginning));
            }
            (Command::Confirm, _) => {
                if let Some(session) = self.unconfirmed.take() {
                    self.open(session);
                }
            }
            (Command::Step(step), Some(session)) => session.step(step),
            (Command::Line(line), Some(session)) => session.append(&line),
            (Command::Attach(name, bytes), Some(session)) => session.attach(name, bytes),
            (_, None) => {}
        }
    }

    fn begin(&mut self, beginning: Beginning) {
        self.unconfirmed = None;
        self.open(PendingSession::new(&self.data, beginning));
    }

    fn open(&mut self, session: PendingSession) {
        self.earlier_logs.extend(self.last_log.take());
        // To bound memory, the oldest of the waiting sessions keep only a log that is not yet safe.
        let mut excess = self.sessions.len().saturating_sub(MOST_HELD);
        self.sessions.retain_mut(|session| {
            if excess == 0 {
                return true;
            }
            excess -= 1;
            session.drop_other_files();
            if session.is_log_waiting() {
                return true;
            }
            session.remove_if_erased(&self.data);
            false
        });
        self.sessions.push(session);
        self.is_open = true;
    }

    /// Writes what is due of every session, and lets go of those that have ended and are safe.
    /// Fails if any log is not on disk.
    fn save(&mut self) -> Result<(), Error> {
        let mut log_failure = None;
        let mut other_failure = None;
        if let Some(session) = &mut self.unconfirmed {
            other_failure = session.pack_full_batch().err();
        }
        let mut remaining = self.sessions.len();
        self.sessions.retain_mut(|session| {
            let (log, other_files) = session.save(&self.data);
            let is_saved = log.is_ok() && other_files.is_ok();
            remaining -= 1;
            let is_last = remaining == 0;
            if is_last {
                self.last_log = Some(session.log_path(&self.data));
            }
            if log_failure.is_none() {
                log_failure = log.err();
            }
            if other_failure.is_none() {
                other_failure = other_files.err();
            }
            let is_done = is_saved && !(self.is_open && is_last);
            if is_done {
                session.remove_if_erased(&self.data);
            }
            !is_done
        });
        warn_once("the log", log_failure.as_ref(), &mut self.has_warned_of_log);
        warn_once(
            "the log is safe, but the session's replay and photos",
            other_failure.as_ref(),
            &mut self.has_warned_of_other_files,
        );
        match log_failure {
            Some(cause) => Err(Error::writing(&self.data.join(""))(cause)),
            None => Ok(()),
        }
    }

    /// Erases the sessions that have expired, and tops up the reserve of disk space.
    fn tidy(&self) {
        if let Err(error) = self.data.expire(Timestamp::now()) {
            log::warn!("{error}");
        }
        self.data.top_up_reserve();
    }
}

/// Warns of the first failure in a run of them. After a success, the next failure is reported
/// again.
fn warn_once(subject: &str, failure: Option<&io::Error>, has_warned: &mut bool) {
    if let Some(cause) = failure
        && !*has_warned
    {
        log::warn!(
            "{subject} cannot be written ({cause}) and will wait in memory; make room on the disk"
        );
    }
    *has_warned = failure.is_some();
}

#[cfg(test)]
mod tests {
    use game::{Event, GameFiles, Logged};
    use serde_json::json;

    use super::*;
    use crate::Header;
    use crate::erased::ERASED_FILE;
    use crate::ids::digest;
    use crate::session::SESSIONS;

    /// A writer for a data folder from which the child with the identity "erased" has been erased.
    fn writer_in(place: &tempfile::TempDir) -> SessionWriter {
        let data = DataFolder::new(place.path().into());
        let erased = json!({"children": [digest("erased")]});
        data.append_lines(&data.join(ERASED_FILE), &[erased])
            .unwrap();
        SessionWriter::new(data, crossbeam_channel::unbounded().0)
    }

    fn beginning(identity: &str) -> Beginning {
        Beginning {
            time: jiff::ZonedDateTime::now(),
            header: Header::default(),
            game: (GameFiles::new("g", "g.acta", &[]).into(), "0".into()),
            identity: Some(identity.into()),
            opening: None,
        }
    }

    /// Begins a session whose log is saved and whose photo cannot be. Returns the log's path.
    fn begin_held_up(writer: &mut SessionWriter, identity: &str) -> PathBuf {
        writer.begin(beginning(identity));
        writer.carry_out(Command::Attach("no-such-folder/1.jpg".into(), [0].into()));
        writer.save().unwrap();
        writer.last_log.clone().unwrap()
    }

    #[test]
    fn a_held_up_session_of_an_erased_child_is_removed_when_later_ones_push_it_out() {
        let place = tempfile::tempdir().unwrap();
        let mut writer = writer_in(&place);
        let erased = begin_held_up(&mut writer, "erased");
        let kept = begin_held_up(&mut writer, "kept");
        assert!(erased.exists());
        for _ in 0..=MOST_HELD {
            begin_held_up(&mut writer, "later");
        }
        assert!(!erased.exists());
        assert!(kept.exists());
    }

    #[test]
    fn the_session_of_a_child_who_has_not_joined_is_stored_whole_or_not_at_all() {
        let place = tempfile::tempdir().unwrap();
        let writer = writer_in(&place);
        let (commands, inbox) = crossbeam_channel::unbounded();
        let line = |event| {
            let logged = Logged {
                t: 1.0,
                player: None,
                event,
            };
            Command::Line(Box::new(logged.into()))
        };
        for (word, joins) in [("absent", false), ("latecomer", true), ("absent", false)] {
            let mut session = vec![Command::Hold(Box::new(beginning("kept")))];
            session.push(line(Event::Said { text: word.into() }));
            session.extend(joins.then_some(Command::Confirm));
            let reason = "finished".into();
            session.push(line(Event::End { reason }));
            for command in session {
                assert!(commands.send(command).is_ok());
            }
        }
        drop(commands);
        let logs = writer.run(&inbox).unwrap();
        let stored = std::fs::read_dir(place.path().join(SESSIONS)).unwrap();
        assert_eq!((logs.len(), stored.count()), (1, 1));
        let log = std::fs::read_to_string(&logs[0]).unwrap();
        assert!(
            log.contains("latecomer") && log.contains("finished"),
            "{log}"
        );
    }

    #[test]
    fn a_held_up_session_of_an_erased_child_is_removed_when_the_writer_stops() {
        let place = tempfile::tempdir().unwrap();
        let mut writer = writer_in(&place);
        let erased = begin_held_up(&mut writer, "erased");
        let kept = begin_held_up(&mut writer, "kept");
        let (_, closed_inbox) = crossbeam_channel::unbounded();
        writer.run(&closed_inbox).unwrap();
        assert!(!erased.exists());
        assert!(kept.exists());
    }
}
