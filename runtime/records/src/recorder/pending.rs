//! One session on its way to the disk.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use game::{Event, GameFiles, Team};

use super::{Beginning, spool::Spool};
use crate::files::{DRAFT, private_folder, replace, sync_folder};
use crate::ids::random_letters;
use crate::session::{LOG, LOG_FORMAT, SESSIONS, erase_session};
use crate::{DataFolder, Entry, LogLine, Step, word};
use pack::{SENSES, senses::Encoder};

pub(super) struct PendingSession {
    id: String,
    /// The child's identity, unless they are a guest.
    identity: Option<String>,
    /// The folder's name until its log has a first line on disk. Only then is the folder given the
    /// session's ID.
    draft: Option<String>,
    log: Spool,
    /// A message for each trial that is not yet safe on disk. It is logged once the trial is.
    trials: Vec<String>,
    /// In a group, the child's colour, with which those messages begin.
    team: Option<Team>,
    /// The log has a line that a power cut must not lose: its first, a trial, or its last.
    log_must_sync: bool,
    encoder: Option<Encoder>,
    senses: Spool,
    /// The recording has not been synced since the log last got such a line. The disk can take the
    /// log and refuse the recording, so each has its own flag.
    senses_must_sync: bool,
    game: Option<(Arc<GameFiles>, String)>,
    attachments: Vec<(String, Arc<[u8]>)>,
}

/// A session's ID is the second in which it began, followed by this many random letters.
const ID_LETTERS: u32 = 4;
/// A few seconds of steps, which are packed together.
const BATCH_BYTES: usize = 32 << 10;
/// While the disk refuses them, no more of a session's recording and photos than this is held in
/// memory.
const MOST_HELD_BYTES: usize = 16 << 20;

impl PendingSession {
    pub fn new(data: &DataFolder, beginning: Beginning) -> Self {
        let Beginning {
            time,
            mut header,
            identity,
            game,
            opening,
        } = beginning;
        header.format = LOG_FORMAT;
        header.start = time.strftime("%Y-%m-%dT%H:%M:%S%.3f%:z").to_string();
        if let Some(latest) = data.latest_start()
            && latest > time.timestamp()
        {
            log::warn!(
                "the clock is behind an earlier session's ({latest:.0}); check the date. Sessions keep their order"
            );
            header.after = Some(latest);
        }
        header.kiosk = data.kiosk().ok().map(|kiosk| kiosk.id);
        let mut session = Self {
            id: format!(
                "{}-{}",
                time.strftime("%Y%m%d-%H%M%S"),
                random_letters(ID_LETTERS)
            ),
            identity,
            draft: Some(format!("{DRAFT}{}", random_letters(14))),
            log: Spool::default(),
            trials: Vec::new(),
            team: header.player.map(|number| Team::of(number as usize - 1)),
            log_must_sync: true,
            encoder: opening.as_ref().map(Encoder::new),
            senses: Spool::default(),
            senses_must_sync: true,
            game: Some(game),
            attachments: Vec::new(),
        };
        session.append(&LogLine {
            t: 0.0,
            entry: Entry::Session(Box::new(header)),
        });
        session
    }

    pub fn append(&mut self, line: &LogLine) {
        match serde_json::to_string(line) {
            Ok(text) => self.log.unwritten.extend(format!("{text}\n").bytes()),
            Err(cause) => log::warn!("a line is left out of the log ({cause})"),
        }
        if let Entry::Game(Event::Trial(trial)) = &line.entry {
            let whose = self.team.map(|team| format!("{}'s ", team.word()));
            self.trials.push(format!(
                "{}trial {} saved: {}, try {}, {}",
                whose.unwrap_or_default(),
                trial.number,
                trial.posture.escape_debug(),
                trial.attempt(),
                word(trial.outcome)
            ));
        }
        if line.is_trial() || line.is_end() || matches!(line.entry, Entry::Measures(_)) {
            self.log_must_sync = true;
            self.senses_must_sync = true;
        }
    }

    pub fn step(&mut self, step: Step) {
        if self.senses.unwritten.len() > MOST_HELD_BYTES {
            self.encoder = None;
        }
        if let Some(encoder) = &mut self.encoder {
            encoder.add(step);
        }
    }

    pub fn attach(&mut self, name: String, bytes: Arc<[u8]>) {
        let held_bytes: usize = self.attachments.iter().map(|(_, bytes)| bytes.len()).sum();
        if held_bytes < MOST_HELD_BYTES {
            self.attachments.push((name, bytes));
        }
    }

    /// Writes what is due. The first result is the log's, and the second is that of the other
    /// files.
    pub fn save(&mut self, data: &DataFolder) -> (io::Result<()>, io::Result<()>) {
        let log = data.with_reserve(|| self.save_log(data));
        let other_files = self.save_other_files(data);
        if log.is_ok() {
            self.log_must_sync = false;
            for trial in self.trials.drain(..) {
                log::info!("{trial}");
            }
        }
        (log, other_files)
    }

    /// Compresses the recording in memory, for a session that is not yet to be written.
    pub fn pack_full_batch(&mut self) -> io::Result<()> {
        match &mut self.encoder {
            Some(encoder) if encoder.waiting_bytes() >= BATCH_BYTES => {
                encoder.pack(&mut self.senses.unwritten)
            }
            _ => Ok(()),
        }
    }

    /// Lets go of whatever has not been written of the recording, the game and the photos.
    pub fn drop_other_files(&mut self) {
        self.encoder = None;
        self.senses = Spool::default();
        self.game = None;
        self.attachments = Vec::new();
    }

    pub fn is_log_waiting(&self) -> bool {
        self.log_must_sync || !self.log.unwritten.is_empty()
    }

    /// Removes a session that has ended if its child has been erased. The erasure itself could not
    /// see a session that was only just beginning.
    pub fn remove_if_erased(&self, data: &DataFolder) {
        let Some(identity) = &self.identity else {
            return;
        };
        if data.is_child_erased(identity)
            && let Err(cause) = erase_session(&self.path(data))
        {
            log::warn!(
                "cannot remove session {} of an erased child ({cause}); erase it by hand",
                self.id
            );
        }
    }

    pub fn log_path(&self, data: &DataFolder) -> PathBuf {
        self.path(data).join(LOG)
    }

    fn path(&self, data: &DataFolder) -> PathBuf {
        data.join(SESSIONS)
            .join(self.draft.as_ref().unwrap_or(&self.id))
    }

    fn save_log(&mut self, data: &DataFolder) -> io::Result<()> {
        let path = self.path(data);
        if self.draft.is_some() {
            private_folder().recursive(true).create(&path)?;
        }
        self.log.flush(&path.join(LOG))?;
        if self.log_must_sync {
            self.log.sync()?;
        }
        if self.draft.is_some() {
            sync_folder(&path);
            self.take_id(&path)?;
            sync_folder(&data.join(SESSIONS));
            self.draft = None;
        }
        Ok(())
    }

    /// Renames the draft folder to the session's ID, drawing new letters while that ID is taken.
    /// Sessions share a second on a simulated clock, or on one that starts from the same time at
    /// each boot.
    fn take_id(&mut self, draft: &Path) -> io::Result<()> {
        loop {
            let Err(cause) = fs::rename(draft, draft.with_file_name(&self.id)) else {
                return Ok(());
            };
            let is_taken = matches!(
                cause.kind(),
                ErrorKind::DirectoryNotEmpty | ErrorKind::AlreadyExists
            );
            if !is_taken {
                return Err(cause);
            }
            self.id.truncate(self.id.len() - ID_LETTERS as usize);
            self.id += &random_letters(ID_LETTERS);
        }
    }

    fn save_other_files(&mut self, data: &DataFolder) -> io::Result<()> {
        if let Some(encoder) = &mut self.encoder
            && (self.log_must_sync || encoder.waiting_bytes() >= BATCH_BYTES)
        {
            encoder.pack(&mut self.senses.unwritten)?;
        }
        if self.draft.is_some() {
            return Ok(());
        }
        let path = self.path(data);
        if let Some((files, hash)) = &self.game {
            data.keep_game(files, hash, &path)?;
            self.game = None;
        }
        if !self.senses.unwritten.is_empty() {
            data.check_spare_room(self.senses.unwritten.len())?;
            self.senses.flush(&path.join(SENSES))?;
        }
        if self.senses_must_sync {
            self.senses.sync()?;
            self.senses_must_sync = false;
        }
        while let Some((name, bytes)) = self.attachments.last() {
            data.check_spare_room(bytes.len())?;
            replace(&path.join(name), |file| file.write_all(bytes))?;
            self.attachments.pop();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::Header;

    fn beginning(child: &str) -> Beginning {
        Beginning {
            time: jiff::ZonedDateTime::now(),
            header: Header {
                child: Some(child.into()),
                ..Header::default()
            },
            game: (GameFiles::new("g", "g.acta", &[]).into(), "0".into()),
            identity: None,
            opening: None,
        }
    }

    #[test]
    fn a_recording_that_the_disk_refused_is_synced_once_it_is_written() {
        let place = tempfile::tempdir().unwrap();
        let data = DataFolder::new(place.path().into());
        let mut session = PendingSession::new(&data, beginning("a"));
        let (log, other_files) = session.save(&data);
        log.and(other_files).unwrap();

        // A folder in the recording's place makes it fail as a full disk would.
        let recording = session.path(&data).join(SENSES);
        fs::create_dir(&recording).unwrap();
        session.senses.unwritten.extend(b"steps");
        let entry = Entry::End {
            reason: "finished".into(),
            speed: None,
        };
        session.append(&LogLine { t: 1.0, entry });
        let (log, other_files) = session.save(&data);
        assert!(log.is_ok() && other_files.is_err());
        assert!(session.senses_must_sync && !session.is_log_waiting());

        fs::remove_dir(&recording).unwrap();
        let (log, other_files) = session.save(&data);
        log.and(other_files).unwrap();
        assert!(!session.senses_must_sync);
        assert_eq!(fs::read(recording).unwrap(), b"steps");
    }

    #[test]
    fn sessions_that_draw_the_same_id_are_all_saved() {
        let place = tempfile::tempdir().unwrap();
        let data = DataFolder::new(place.path().into());
        let logs = ["a", "b", "c"].map(|child| {
            let mut session = PendingSession {
                id: "20260331-100000-bcdf".into(),
                ..PendingSession::new(&data, beginning(child))
            };
            let (log, other_files) = session.save(&data);
            log.and(other_files).unwrap();
            assert!(session.id.starts_with("20260331-100000-") && session.id.len() == 20);
            session.log_path(&data)
        });
        let child = |log| {
            serde_json::from_slice::<Value>(&fs::read(log).unwrap()).unwrap()["child"].clone()
        };
        assert_eq!(logs.map(child), ["a", "b", "c"]);
    }
}
