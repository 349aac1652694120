//! Works out what an erasure would remove. Nothing is changed here.

use jiff::civil::DateTime;
use jiff::{SignedDuration, Timestamp, tz::TimeZone};

use super::Erasure;
use crate::session::{Depth, LogText, SESSIONS, photos_in};
use crate::{ChildId, DataFolder, Error, Session};

impl DataFolder {
    /// Selects all that is stored about a child, or `only_photos` of theirs.
    pub fn erasure_of_child(&self, id: &ChildId, only_photos: bool) -> Result<Erasure, Error> {
        let found = self.read_sessions(&self.session_ids()?, |session| {
            session.owners.iter().any(|owner| owner == id.as_str())
        });
        for session in &found.sessions {
            session.check_not_playing()?;
        }
        let mut erasure = Erasure {
            child: Some(id.clone()),
            only_photos,
            ..Erasure::default()
        };
        for session in found.sessions {
            if session.child == id.as_str() {
                erasure.sessions.push(session.folder);
            } else {
                erasure.moved_away.push(session.folder);
            }
        }
        for (session, _) in found.unreadable {
            let folder = self.join(SESSIONS).join(&session);
            let owners = LogText::read(&folder).unwrap_or_default().owners();
            match owners.last() {
                Some(child) if child == id.as_str() => erasure.sessions.push(folder),
                Some(_) if owners.iter().any(|owner| owner == id.as_str()) => {
                    erasure.moved_away.push(folder)
                }
                Some(_) => {}
                None => erasure.doubtful.push(session),
            }
        }
        if erasure.sessions.is_empty()
            && erasure.moved_away.is_empty()
            && !self.child_path(id).exists()
        {
            return Err(Error::Refused(format!(
                "nothing is stored under \"{id}\"; `playwall child list --all` lists the IDs"
            )));
        }
        Ok(erasure.with_photos_counted())
    }

    /// Selects one session, which may be damaged, or `only_photos` of it.
    pub fn erasure_of_session(&self, name: &str, only_photos: bool) -> Result<Erasure, Error> {
        let folder = self.session_folder(name)?;
        let parent = folder
            .parent()
            .and_then(|parent| parent.canonicalize().ok());
        if parent != self.join(SESSIONS).canonicalize().ok() {
            return Err(Error::Refused(format!(
                "{name} is not a session of this data folder; name its folder with --data"
            )));
        }
        if let Ok(session) = Session::read(&folder, Depth::Trials) {
            session.check_not_playing()?;
        }
        let erasure = Erasure {
            sessions: vec![folder],
            only_photos,
            ..Erasure::default()
        };
        Ok(erasure.with_photos_counted())
    }

    /// Selects the sessions that are more than `days` old at `now`.
    pub fn erasure_of_old(&self, days: u32, now: Timestamp) -> Result<Erasure, Error> {
        let limit = now
            .checked_sub(SignedDuration::from_hours(24 * i64::from(days)))
            .unwrap_or(Timestamp::MIN);
        // An ID begins with the local date, so few logs need reading. No zone is a day ahead of
        // UTC.
        let newest = limit
            .checked_add(SignedDuration::from_hours(48))
            .unwrap_or(limit)
            .strftime("%Y%m%d")
            .to_string();
        let mut ids = self.session_ids()?;
        ids.retain(|id| *id < newest || start_in(id).is_none());
        // A session may be marked as following a time that is later than its own start. If that
        // time is still in the future, the earlier session's clock was the wrong one.
        let began = |session: &Session| {
            let not_before = session.not_before();
            if not_before <= now {
                not_before
            } else {
                session.start
            }
        };
        let found = self.read_sessions(&ids, |session| {
            began(session) < limit && session.check_not_playing().is_ok()
        });
        let sessions = found
            .sessions
            .into_iter()
            .map(|session| session.folder)
            .collect();
        let mut erasure = Erasure {
            sessions,
            ..Erasure::default()
        };
        for (id, _) in found.unreadable {
            match start_in(&id) {
                Some(start) if start < limit => erasure.sessions.push(self.join(SESSIONS).join(id)),
                Some(_) => {}
                None => erasure.doubtful.push(id),
            }
        }
        Ok(erasure.with_photos_counted())
    }
}

impl Erasure {
    fn with_photos_counted(mut self) -> Self {
        self.photos = self
            .sessions
            .iter()
            .map(|folder| photos_in(folder).len())
            .sum();
        self
    }
}

/// When a session began, as its ID tells it. That is all there is to go by when its log is damaged.
fn start_in(id: &str) -> Option<Timestamp> {
    const PATTERN: &str = "%Y%m%d-%H%M%S";
    let local = DateTime::strptime(PATTERN, id.get(.."20260331-170000".len())?).ok()?;
    TimeZone::system().to_timestamp(local).ok()
}
