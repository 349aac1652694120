//! Works out what an erasure would remove. Nothing is changed here.

use jiff::civil::DateTime;
use jiff::{SignedDuration, Timestamp, tz::TimeZone};

use super::Erasure;
use crate::session::{Depth, LogText, SESSIONS, photos_in};
use crate::{ChildId, DataFolder, Error, Session};

impl DataFolder {
    /// All of a child, or `only_photos`.
    pub fn erasure_of_child(&self, id: &ChildId, only_photos: bool) -> Result<Erasure, Error> {
        let found = self.read_sessions(&self.session_ids()?, |session| {
            session.owners.iter().any(|owner| owner == id.as_str())
        });
        found
            .sessions
            .iter()
            .try_for_each(Session::check_not_playing)?;
        let mut erasure = Erasure {
            child: Some(id.clone()),
            only_photos,
            ..Erasure::default()
        };
        for session in found.sessions {
            let list = if session.child == id.as_str() {
                &mut erasure.sessions
            } else {
                &mut erasure.moved_away
            };
            list.push(session.folder);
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
        Ok(erasure.counted())
    }

    /// One session, which may be damaged, or `only_photos` of it.
    pub fn erasure_of_session(&self, name: &str, only_photos: bool) -> Result<Erasure, Error> {
        let folder = self.session_folder(name)?;
        if folder.parent().and_then(|it| it.canonicalize().ok())
            != self.join(SESSIONS).canonicalize().ok()
        {
            return Err(Error::Refused(format!(
                "{name} is not a session of this data folder; name its folder with --data"
            )));
        }
        Session::read(&folder, Depth::Trials)
            .iter()
            .try_for_each(Session::check_not_playing)?;
        Ok(Erasure {
            sessions: vec![folder],
            only_photos,
            ..Erasure::default()
        }
        .counted())
    }

    /// The sessions that are more than `days` old at `now`.
    pub fn erasure_of_old(&self, days: u32, now: Timestamp) -> Result<Erasure, Error> {
        let limit = now
            .checked_sub(SignedDuration::from_hours(24 * i64::from(days)))
            .unwrap_or(Timestamp::MIN);
        // An ID begins with the local date, so few logs need reading. No zone is a day ahead of UTC.
        let newest = limit
            .checked_add(SignedDuration::from_hours(48))
            .unwrap_or(limit)
            .strftime("%Y%m%d")
            .to_string();
        let mut ids = self.session_ids()?;
        ids.retain(|id| *id < newest || start_in(id).is_none());
        // Of two clocks that disagree, one that is still in the future was the wrong one.
        let began = |session: &Session| {
            Some(session.not_before())
                .filter(|it| *it <= now)
                .unwrap_or(session.start)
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
        Ok(erasure.counted())
    }
}

impl Erasure {
    fn counted(self) -> Self {
        Self {
            photos: self
                .sessions
                .iter()
                .map(|folder| photos_in(folder).len())
                .sum(),
            ..self
        }
    }
}

/// When a session began, as its ID tells it. That is all there is to go by when its log is damaged.
fn start_in(id: &str) -> Option<Timestamp> {
    const PATTERN: &str = "%Y%m%d-%H%M%S";
    let local = DateTime::strptime(PATTERN, id.get(.."20260331-170000".len())?).ok()?;
    TimeZone::system().to_timestamp(local).ok()
}
