//! Erases children, sessions and photos.
//!
//! An erasure is recorded first and removes the profile last, so one that is cut short can be run
//! again.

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
use crate::session::{LOG, SESSIONS, TYPED_FIELDS, erase_photos, erase_session};
use crate::{AuditAction, AuditEntry, ChildId, DataFolder, Error, Session};

/// What is about to be erased. Nothing is removed until this is given to [`DataFolder::erase`].
#[derive(Debug, Default)]
pub struct Erasure {
    /// The folders of the sessions.
    pub sessions: Vec<PathBuf>,
    pub photos: usize,
    /// Sessions that are too damaged to say whether they are meant, and will stay.
    pub doubtful: Vec<String>,
    child: Option<ChildId>,
    only_photos: bool,
    /// Sessions that now belong to other children, but were once under this child's pseudonym.
    moved_away: Vec<PathBuf>,
}

/// If a session is further than this past the retention period, the clock may have jumped. Nothing
/// is then erased until somebody has looked.
const MOST_OVERDUE_DAYS: u32 = 45;

impl DataFolder {
    /// Erases the sessions that have outlived the retention period, if there is one.
    pub(crate) fn expire(&self, now: Timestamp) -> Result<(), Error> {
        let Some(days) = self.retention_days()? else {
            return Ok(());
        };
        // Play must not wait for another writer. Expiry is tried again when the next session ends.
        let Some(lock) = self.try_lock() else {
            return Ok(());
        };
        let long_expired = self.erasure_of_old(days.saturating_add(MOST_OVERDUE_DAYS), now)?;
        let overdue = long_expired.sessions.len();
        if overdue > 0 {
            return Err(Error::Refused(format!(
                "{overdue} sessions are long past the retention period, so the clock may be wrong and none was erased; \
                 check the date, then run `playwall erase --expired`"
            )));
        }
        let erasure = self.erasure_of_old(days, now)?;
        if erasure.sessions.is_empty() {
            return Ok(());
        }
        self.carry_out(&erasure, "the retention period", &lock)
    }

    /// Carries `erasure` out, and records that `by` did.
    pub fn erase(&self, erasure: &Erasure, by: &str) -> Result<(), Error> {
        let lock = self.lock()?;
        match &erasure.child {
            // The child may have played, or been given a session, while the question was being
            // answered.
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
            .filter_map(|folder| Some(folder.file_name()?.to_str()?.into()))
            .collect();
        let entry = AuditEntry {
            sessions,
            ..AuditEntry::new(act, by, format!("{} photos", erasure.photos))
        };
        self.kiosk()?;
        self.record(&entry.about(erasure.child.as_ref().map(ChildId::as_str)))?;
        self.list_as_erased(&self.erased()?, lock)?;
        for folder in &erasure.sessions {
            let erased = if erasure.only_photos {
                erase_photos(folder)
            } else {
                erase_session(folder)
            };
            erased.map_err(Error::writing(folder))?;
        }
        if let Some(id) = &erasure.child
            && !erasure.only_photos
        {
            self.remove_child(id, &erasure.moved_away, lock)?;
        }
        self.drop_unused_games()
            .map_err(Error::writing(&self.join("")))?;
        for folder in [CHILDREN, SESSIONS] {
            sync_folder(&self.join(folder));
        }
        Ok(())
    }

    /// Takes a child's pseudonym out of the logs in `folders` and their name out of all notes, and
    /// removes the stored lines that may say their name, their rewards and stickers, and their
    /// profile.
    pub(crate) fn remove_child(
        &self,
        id: &ChildId,
        folders: &[PathBuf],
        _: &Lock,
    ) -> Result<(), Error> {
        for folder in folders {
            self.rewrite_log(folder, |log| {
                log.rename(|owner| {
                    if owner == id.as_str() {
                        Some(ERASED.into())
                    } else {
                        None
                    }
                })
            })?;
        }
        if let Some(child) = self.readable_child(id.as_str())
            && let Some(name) = &child.profile.name
        {
            self.remove_name_from_notes(name)?;
        }
        self.drop_drafts().map_err(Error::writing(&self.join("")))?;
        self.drop_keepsakes(id)?;
        let spoken = self.personal_lines();
        remove(&spoken).map_err(Error::writing(&spoken))?;
        let path = self.child_path(id);
        remove(&path).map_err(Error::writing(&path))
    }

    /// Takes `name` out of what therapists typed about any session that has ended.
    fn remove_name_from_notes(&self, name: &str) -> Result<(), Error> {
        let names = Names::capitalised([name]);
        let without_name = |text: &str| names.replace(text, OTHER_NAME_PLACEHOLDER);
        let mentions_name = |session: &Session| {
            let corrections = session.trials.iter().flat_map(|trial| &trial.corrections);
            let reasons = corrections.filter_map(|correction| correction.why.as_ref());
            let mut typed = reasons.chain(&session.details.note);
            session.check_not_playing().is_ok() && typed.any(|text| without_name(text) != *text)
        };
        let found = self.read_sessions(&self.session_ids()?, mentions_name);
        for session in found.sessions {
            self.rewrite_log(&session.folder, |log| {
                log.change(&TYPED_FIELDS, without_name)
            })?;
        }
        Ok(())
    }

    /// Removes the drafts that a crash left half written, since any of them could hold the erased
    /// child's data.
    fn drop_drafts(&self) -> io::Result<()> {
        for place in ["", CHILDREN, SESSIONS] {
            let folder = self.join(place);
            for name in names_in(&folder)? {
                if !name.starts_with(DRAFT) {
                    continue;
                }
                let draft = folder.join(name);
                // Taking the lock removed old draft folders from the top of the data folder, so one
                // that is there now belongs to the restore that is doing this erasure.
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
