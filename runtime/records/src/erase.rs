//! Erasing. It is recorded first and takes the profile last, so that one cut short can be run again.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use game::{Names, OTHER_NAME_PLACEHOLDER};
use jiff::civil::DateTime;
use jiff::{SignedDuration, Timestamp, tz::TimeZone};

use crate::children::{CHILDREN, ERASED};
use crate::data::{DRAFT, names_in, sync_folder};
use crate::lock::Lock;
use crate::session::{Depth, LOG, LogText, SESSIONS, TYPED_FIELDS};
use crate::{Act, ChildId, DataFolder, Deed, Error, Session};

/// What is about to be erased. Nothing is, until it is carried out.
#[derive(Debug, Default)]
pub struct Erasure {
    /// The folders of the sessions.
    pub sessions: Vec<PathBuf>,
    pub photos: usize,
    /// Sessions that are too damaged to say whether they are meant, and will stay.
    pub doubtful: Vec<String>,
    child: Option<ChildId>,
    only_photos: bool,
    /// Others' sessions that were once under the child's pseudonym.
    moved_away: Vec<PathBuf>,
}

/// A session that is further past its time than this may be a clock that has jumped, so somebody must look.
const MOST_OVERDUE_DAYS: u32 = 45;

impl DataFolder {
    /// All of a child, or `only_photos`.
    pub fn erasure_of_child(&self, id: &ChildId, only_photos: bool) -> Result<Erasure, Error> {
        let shelf = self.shelf(&self.session_ids()?, |session| {
            session.owners.iter().any(|owner| owner == id.as_str())
        });
        shelf.sessions.iter().try_for_each(Session::check_over)?;
        let mut erasure = Erasure {
            child: Some(id.clone()),
            only_photos,
            ..Erasure::default()
        };
        for session in shelf.sessions {
            let list = if session.child == id.as_str() {
                &mut erasure.sessions
            } else {
                &mut erasure.moved_away
            };
            list.push(session.folder);
        }
        for (session, _) in shelf.unreadable {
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
            .try_for_each(Session::check_over)?;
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
        let shelf = self.shelf(&ids, |session| {
            began(session) < limit && session.check_over().is_ok()
        });
        let sessions = shelf
            .sessions
            .into_iter()
            .map(|session| session.folder)
            .collect();
        let mut erasure = Erasure {
            sessions,
            ..Erasure::default()
        };
        for (id, _) in shelf.unreadable {
            match start_in(&id) {
                Some(start) if start < limit => erasure.sessions.push(self.join(SESSIONS).join(id)),
                Some(_) => {}
                None => erasure.doubtful.push(id),
            }
        }
        Ok(erasure.counted())
    }

    /// Erases the sessions that have outlived the retention period, if there is one.
    pub(crate) fn expire(&self, now: Timestamp) -> Result<(), Error> {
        let Some(days) = self.stored_kiosk()?.and_then(|kiosk| kiosk.retention_days) else {
            return Ok(());
        };
        // Play must not wait for another writer. The next session's end will do as well.
        let Some(lock) = self.try_lock() else {
            return Ok(());
        };
        let overdue = self
            .erasure_of_old(days.saturating_add(MOST_OVERDUE_DAYS), now)?
            .sessions
            .len();
        if overdue > 0 {
            return Err(Error::Refused(format!(
                "{overdue} sessions are long past the retention period, so the clock may be wrong and none was erased; \
                 check the date, then run `playwall erase --expired`"
            )));
        }
        let erasure = self.erasure_of_old(days, now)?;
        if erasure.sessions.is_empty() {
            Ok(())
        } else {
            self.carry_out(&erasure, "the retention period", &lock)
        }
    }

    /// Carries `erasure` out, and records that `by` did.
    pub fn erase(&self, erasure: &Erasure, by: &str) -> Result<(), Error> {
        let lock = self.lock()?;
        match &erasure.child {
            // The child may have played, or been given a session, while the question was being answered.
            Some(id) => self.carry_out(&self.erasure_of_child(id, erasure.only_photos)?, by, &lock),
            None => self.carry_out(erasure, by, &lock),
        }
    }

    fn carry_out(&self, erasure: &Erasure, by: &str, lock: &Lock) -> Result<(), Error> {
        let act = match (&erasure.child, erasure.only_photos) {
            (_, true) => Act::ErasePhotos,
            (Some(_), _) => Act::EraseChild,
            (None, _) => Act::EraseSessions,
        };
        let sessions = erasure
            .sessions
            .iter()
            .filter_map(|it| Some(it.file_name()?.to_str()?.into()))
            .collect();
        let deed = Deed {
            sessions,
            ..Deed::new(act, by, format!("{} photos", erasure.photos))
        };
        self.kiosk()?;
        self.record(&deed.about(erasure.child.as_ref().map(ChildId::as_str)))?;
        self.list_as_erased(&self.erased()?, lock)?;
        for folder in &erasure.sessions {
            erase_in(folder, erasure.only_photos).map_err(Error::writing(folder))?;
        }
        if let Some(id) = erasure.child.as_ref().filter(|_| !erasure.only_photos) {
            self.forget(id, &erasure.moved_away, lock)?;
        }
        self.drop_unused_games()
            .map_err(Error::writing(&self.join("")))?;
        [CHILDREN, SESSIONS]
            .iter()
            .for_each(|folder| sync_folder(&self.join(folder)));
        Ok(())
    }

    /// Takes a child's pseudonym out of the logs in `folders` and their name out of all notes, and removes their profile.
    pub(crate) fn forget(&self, id: &ChildId, folders: &[PathBuf], _: &Lock) -> Result<(), Error> {
        for folder in folders {
            self.rewrite_log(folder, |log| {
                log.rename(|owner| (owner == id.as_str()).then(|| ERASED.into()))
            })?;
        }
        if let Some(name) = self
            .child_called(id.as_str())
            .and_then(|child| child.profile.name)
        {
            let names = Names::capitalised([name.as_str()]);
            let without_name = |text: &str| names.replace(text, OTHER_NAME_PLACEHOLDER);
            let names_them = |session: &Session| {
                let reasons = session
                    .trials
                    .iter()
                    .flat_map(|trial| &trial.corrections)
                    .filter_map(|it| it.why.as_ref());
                session.check_over().is_ok()
                    && reasons
                        .chain(&session.details.note)
                        .any(|text| without_name(text) != *text)
            };
            for session in self.shelf(&self.session_ids()?, names_them).sessions {
                self.rewrite_log(&session.folder, |log| {
                    log.change(&TYPED_FIELDS, without_name)
                })?;
            }
        }
        self.drop_drafts().map_err(Error::writing(&self.join("")))?;
        remove(&self.child_path(id)).map_err(Error::writing(&self.child_path(id)))
    }

    /// Removes what a crash left half written, since that could be anybody's.
    fn drop_drafts(&self) -> io::Result<()> {
        for place in ["", CHILDREN, SESSIONS] {
            let folder = self.join(place);
            for name in names_in(&folder)?
                .iter()
                .filter(|name| name.starts_with(DRAFT))
            {
                let draft = folder.join(name);
                // Taking the lock has cleared old folders from the top, so one that is there is this restore's own.
                let is_being_restored = place.is_empty() && draft.is_dir();
                let is_being_played =
                    fs::File::open(draft.join(LOG)).is_ok_and(|log| log.try_lock().is_err());
                if !is_being_restored && !is_being_played {
                    remove(&draft)?;
                }
            }
        }
        Ok(())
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

/// A session's photos, and any draft that may be one.
pub(crate) fn photos_in(folder: &Path) -> Vec<PathBuf> {
    let names = names_in(folder).unwrap_or_default().into_iter();
    names
        .filter(|name| name.ends_with(".jpg") || name.starts_with(DRAFT))
        .map(|name| folder.join(name))
        .collect()
}

pub(crate) fn erase_in(folder: &Path, only_photos: bool) -> io::Result<()> {
    photos_in(folder)
        .iter()
        .try_for_each(|photo| remove(photo))?;
    sync_folder(folder);
    if only_photos {
        return Ok(());
    }
    // The log goes last, for it says whose the rest is.
    let others = names_in(folder)
        .unwrap_or_default()
        .into_iter()
        .filter(|name| name != LOG);
    others
        .map(|name| folder.join(name))
        .chain([folder.into()])
        .try_for_each(|path| remove(&path))
}

fn remove(path: &Path) -> io::Result<()> {
    match if path.is_dir() {
        fs::remove_dir_all(path)
    } else {
        fs::remove_file(path)
    } {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        other => other,
    }
}

/// When a session began, as its ID tells it. That is all there is to go by when its log is damaged.
fn start_in(id: &str) -> Option<Timestamp> {
    const PATTERN: &str = "%Y%m%d-%H%M%S";
    let local = DateTime::strptime(PATTERN, id.get(.."20260331-170000".len())?).ok()?;
    TimeZone::system().to_timestamp(local).ok()
}
