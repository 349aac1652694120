//! One session on its way to the disk.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use game::GameFiles;
use serde_json::{Value, json};

use super::{Beginning, is_trial, spool::Spool};
use crate::files::{DRAFT, private_folder, replace, sync_folder};
use crate::ids::random_letters;
use crate::session::{LOG, LOG_FORMAT, SESSIONS, erase_in};
use crate::{DataFolder, Step};
use pack::{SENSES, senses::Encoder};

pub(super) struct PendingSession {
    id: String,
    /// The child's, unless they are a guest.
    identity: Option<String>,
    /// The folder's name until its log has a first line. Only then is it called by its ID.
    draft: Option<String>,
    log: Spool,
    /// What to report of each trial that is not yet safe.
    trials: Vec<String>,
    must_sync: bool,
    encoder: Option<Encoder>,
    senses: Spool,
    game: Option<(Arc<GameFiles>, String)>,
    attachments: Vec<(String, Arc<[u8]>)>,
}

/// They follow the second in which a session began.
const ID_LETTERS: u32 = 4;
/// A few seconds of steps, which are packed together.
const BATCH_BYTES: usize = 32 << 10;
/// While the disk refuses them, no more of a session's recording and photos than this is held in memory.
const MOST_HELD_BYTES: usize = 16 << 20;

impl PendingSession {
    pub fn new(
        data: &DataFolder,
        Beginning {
            time,
            about,
            identity,
            game,
            opening,
        }: Beginning,
    ) -> Self {
        let start = time.strftime("%Y-%m-%dT%H:%M:%S%.3f%:z").to_string();
        let mut first = json!({"t": 0.0, "event": "session", "format": LOG_FORMAT, "start": start});
        for (name, value) in about.as_object().into_iter().flatten() {
            first[name] = value.clone();
        }
        if let Some(latest) = data
            .latest_start()
            .filter(|latest| *latest > time.timestamp())
        {
            log::warn!(
                "the clock is behind an earlier session's ({latest:.0}); check the date. Sessions keep their order"
            );
            first["after"] = json!(latest);
        }
        first["kiosk"] = json!(data.kiosk().ok().map(|kiosk| kiosk.id));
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
            must_sync: true,
            encoder: opening.as_ref().map(Encoder::new),
            senses: Spool::default(),
            game: Some(game),
            attachments: Vec::new(),
        };
        session.append(&first);
        session
    }

    pub fn append(&mut self, line: &Value) {
        self.log.unwritten.extend(format!("{line}\n").bytes());
        if is_trial(line) {
            let [posture, outcome] =
                ["posture", "outcome"].map(|field| line[field].as_str().unwrap_or_default());
            let (number, level) = (&line["number"], &line["level"]);
            self.trials.push(format!(
                "trial {number} saved: {}, try {level}, {outcome}",
                posture.escape_debug()
            ));
        }
        self.must_sync |= is_trial(line) || line["event"] == "end";
    }

    pub fn step(&mut self, step: Step) {
        self.encoder
            .take_if(|_| self.senses.unwritten.len() > MOST_HELD_BYTES);
        self.encoder
            .iter_mut()
            .for_each(|encoder| encoder.add(step.clone()));
    }

    pub fn attach(&mut self, name: String, bytes: Arc<[u8]>) {
        if self
            .attachments
            .iter()
            .map(|(_, bytes)| bytes.len())
            .sum::<usize>()
            < MOST_HELD_BYTES
        {
            self.attachments.push((name, bytes));
        }
    }

    /// Writes what is due. The first result is the log's, and the second that of all that lies beside it.
    pub fn save(&mut self, data: &DataFolder) -> (io::Result<()>, io::Result<()>) {
        let log = data.with_reserve(|| self.save_log(data));
        let rest = self.save_other_files(data);
        if log.is_ok() {
            self.must_sync = false;
            self.trials
                .drain(..)
                .for_each(|trial| log::info!("{trial}"));
        }
        (log, rest)
    }

    /// Lets go of what lies beside the log, to bound memory. True if the log itself is still waiting.
    pub fn keep_only_the_log(&mut self) -> bool {
        (self.encoder, self.senses, self.game, self.attachments) = Default::default();
        self.must_sync || !self.log.unwritten.is_empty()
    }

    /// Removes a session that has ended if its child has been erased. An erasure cannot see one that is just beginning.
    pub fn remove_if_erased(&self, data: &DataFolder) {
        let Some(identity) = &self.identity else {
            return;
        };
        if data.is_child_erased(identity)
            && let Err(cause) = erase_in(&self.path(data), false)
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
        if self.must_sync {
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

    /// Sessions share a second on a simulated clock, or on one that starts from the same time at each boot.
    fn take_id(&mut self, draft: &Path) -> io::Result<()> {
        loop {
            match fs::rename(draft, draft.with_file_name(&self.id)) {
                Err(cause)
                    if matches!(
                        cause.kind(),
                        ErrorKind::DirectoryNotEmpty | ErrorKind::AlreadyExists
                    ) =>
                {
                    self.id.replace_range(
                        self.id.len() - ID_LETTERS as usize..,
                        &random_letters(ID_LETTERS),
                    )
                }
                other => return other,
            }
        }
    }

    fn save_other_files(&mut self, data: &DataFolder) -> io::Result<()> {
        if let Some(encoder) = self
            .encoder
            .as_mut()
            .filter(|it| self.must_sync || it.waiting_bytes() >= BATCH_BYTES)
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
            if self.must_sync {
                self.senses.sync()?;
            }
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
    use super::*;

    #[test]
    fn sessions_that_draw_the_same_id_are_all_saved() {
        let place = tempfile::tempdir().unwrap();
        let data = DataFolder::new(place.path().into());
        let logs = ["a", "b", "c"].map(|child| {
            let beginning = Beginning {
                time: jiff::ZonedDateTime::now(),
                about: json!({ "child": child }),
                game: (GameFiles::new("g", "g.acta", &[]).into(), "0".into()),
                identity: None,
                opening: None,
            };
            let mut session = PendingSession {
                id: "20260331-100000-bcdf".into(),
                ..PendingSession::new(&data, beginning)
            };
            let (log, rest) = session.save(&data);
            log.and(rest).unwrap();
            assert!(session.id.starts_with("20260331-100000-") && session.id.len() == 20);
            session.log_path(&data)
        });
        let child = |log| {
            serde_json::from_slice::<Value>(&fs::read(log).unwrap()).unwrap()["child"].clone()
        };
        assert_eq!(logs.map(child), ["a", "b", "c"]);
    }
}
