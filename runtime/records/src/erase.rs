//! Erasing. It is recorded first and takes the profile last, so that one cut short can be run again.

mod select;

use std::fs;
use std::io;
use std::path::PathBuf;

use game::{Names, OTHER_NAME_PLACEHOLDER};
use jiff::Timestamp;

use crate::child_id::ERASED;
use crate::children::CHILDREN;
use crate::data::Lock;
use crate::files::{DRAFT, names_in, remove, sync_folder};
use crate::session::{LOG, SESSIONS, TYPED_FIELDS, erase_in};
use crate::{AuditAction, AuditEntry, ChildId, DataFolder, Error, Session};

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
            (_, true) => AuditAction::ErasePhotos,
            (Some(_), _) => AuditAction::EraseChild,
            (None, _) => AuditAction::EraseSessions,
        };
        let sessions = erasure
            .sessions
            .iter()
            .filter_map(|it| Some(it.file_name()?.to_str()?.into()))
            .collect();
        let entry = AuditEntry {
            sessions,
            ..AuditEntry::new(act, by, format!("{} photos", erasure.photos))
        };
        self.kiosk()?;
        self.record(&entry.about(erasure.child.as_ref().map(ChildId::as_str)))?;
        self.list_as_erased(&self.erased()?, lock)?;
        for folder in &erasure.sessions {
            erase_in(folder, erasure.only_photos).map_err(Error::writing(folder))?;
        }
        if let Some(id) = erasure.child.as_ref().filter(|_| !erasure.only_photos) {
            self.remove_child(id, &erasure.moved_away, lock)?;
        }
        self.drop_unused_games()
            .map_err(Error::writing(&self.join("")))?;
        [CHILDREN, SESSIONS]
            .iter()
            .for_each(|folder| sync_folder(&self.join(folder)));
        Ok(())
    }

    /// Takes a child's pseudonym out of the logs in `folders` and their name out of all notes, and removes their profile.
    pub(crate) fn remove_child(
        &self,
        id: &ChildId,
        folders: &[PathBuf],
        _: &Lock,
    ) -> Result<(), Error> {
        for folder in folders {
            self.rewrite_log(folder, |log| {
                log.rename(|owner| (owner == id.as_str()).then(|| ERASED.into()))
            })?;
        }
        if let Some(name) = self
            .readable_child(id.as_str())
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
                session.check_not_playing().is_ok()
                    && reasons
                        .chain(&session.details.note)
                        .any(|text| without_name(text) != *text)
            };
            for session in self
                .read_sessions(&self.session_ids()?, names_them)
                .sessions
            {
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
