//! Brings a backup's sessions in: adds those that are missing, and joins and mends those that both
//! sides have.

use std::fs::{self, File};
use std::path::Path;

use pack::{GAME, SENSES};

use super::inventory::Inventory;
use super::matching::Matching;
use super::restored::Restored;
use super::staging::move_into_place;
use crate::child_id::ERASED;
use crate::erased::Erased;
use crate::files::{have_same_bytes, names_in};
use crate::ids::digest;
use crate::session::{Depth, LOG, LogText, SESSIONS, erase_photos, erase_session, photos_in};
use crate::{DataFolder, Error, Session, game_zip};

impl DataFolder {
    pub(super) fn merge_sessions(
        &self,
        staged: &DataFolder,
        [ours, theirs]: [&Inventory; 2],
        matching: &Matching,
        erased: &Erased,
        restored: &mut Restored,
    ) -> Result<(), Error> {
        for (id, facts) in &theirs.sessions {
            let from = staged.join(SESSIONS).join(id);
            let has_clashing_id =
                ours.sessions.contains_key(id) && ours.same_session(id, theirs).is_none();
            let id_here = match facts.start {
                Some(start) if has_clashing_id => {
                    format!("{id}-{}", &digest(&start.to_string())[..4])
                }
                _ => id.clone(),
            };
            let to = self.join(SESSIONS).join(&id_here);
            let owner_here = facts
                .owners
                .last()
                .and_then(|owner| matching.translate(owner));
            let belongs_to_erased_child = owner_here.as_deref() == Some(ERASED);
            if erased.has_session(&id_here) || (!to.exists() && belongs_to_erased_child) {
                restored.left_out += 1;
                continue;
            }
            if erased.has_photos_of(&id_here) {
                erase_photos(&from).map_err(Error::writing(&from))?;
            }
            let needs_renaming = facts
                .owners
                .iter()
                .any(|owner| matching.translate(owner).is_some());
            if needs_renaming {
                staged.rewrite_log(&from, |log| log.rename(|owner| matching.translate(owner)))?;
            }
            if !to.exists() {
                move_into_place(&from, &to)?;
                restored.sessions += 1;
            } else if !ours
                .sessions
                .get(&id_here)
                .is_some_and(|here| here.is_playing)
            {
                let log_changed = self.join_logs(&from, &to)?;
                let files_changed = mend_files(&from, &to)?;
                if log_changed || files_changed {
                    restored.sessions += 1;
                }
            }
        }
        self.remove_erased_sessions(ours, theirs, matching, erased, restored)
    }

    /// Adds to the log in `to` whatever only the log in `from` has. Returns whether that changed
    /// it.
    fn join_logs(&self, from: &Path, to: &Path) -> Result<bool, Error> {
        if have_same_bytes(&from.join(LOG), &to.join(LOG)) {
            return Ok(false);
        }
        let Ok(theirs) = LogText::read(from) else {
            return Ok(false);
        };
        if !to.join(LOG).exists() {
            move_into_place(&from.join(LOG), &to.join(LOG))?;
            return Ok(true);
        }
        self.rewrite_log(to, |ours| {
            let joined = ours.joined_with(&theirs);
            if joined == *ours {
                return;
            }
            *ours = joined;
            // One side may have written a note, and the other given the session to the child whom
            // it names.
            if let Some(owner) = ours.owners().pop()
                && let Some(child) = self.readable_child(&owner)
                && let Some(name) = child.profile.name
            {
                ours.change_all(|text| game::without_name(text, &name));
            }
        })
    }

    /// Erases the sessions and photos here that either side knows to have been erased. This comes
    /// after the logs are joined, because the backup may show that a session had been moved away
    /// from a child who was erased.
    fn remove_erased_sessions(
        &self,
        ours: &Inventory,
        theirs: &Inventory,
        matching: &Matching,
        erased: &Erased,
        restored: &mut Restored,
    ) -> Result<(), Error> {
        let is_gone = |owner: &String| {
            owner == ERASED
                || owner
                    .parse()
                    .is_ok_and(|id| matching.erased_here.contains(&id))
        };
        // The first release allowed a child's own ID to be the word that stands for an erased one.
        let erased_is_a_childs_id = self.readable_child(ERASED).is_some();
        for (id, facts) in ours.sessions.iter().filter(|(_, facts)| !facts.is_playing) {
            let folder = self.join(SESSIONS).join(id);
            let their_owners = theirs
                .sessions
                .get(id)
                .map(|there| there.owners.as_slice())
                .unwrap_or_default();
            let may_be_orphaned = facts.owners.iter().any(is_gone)
                || their_owners
                    .iter()
                    .any(|owner| matching.translate(owner).as_deref() == Some(ERASED));
            let is_orphaned = may_be_orphaned
                && !erased_is_a_childs_id
                && owner_of(&folder).as_deref() == Some(ERASED);
            if erased.has_session(id) || is_orphaned {
                erase_session(&folder).map_err(Error::writing(&folder))?;
                restored.erased_sessions.push(id.clone());
            } else if erased.has_photos_of(id) && !photos_in(&folder).is_empty() {
                erase_photos(&folder).map_err(Error::writing(&folder))?;
            }
        }
        Ok(())
    }
}

fn owner_of(folder: &Path) -> Option<String> {
    match Session::read(folder, Depth::Trials) {
        Ok(session) => Some(session.child),
        Err(_) => LogText::read(folder).ok()?.owners().pop(),
    }
}

/// Takes each file beside the log that is missing here, or is in a better state in the backup.
/// Returns whether any was taken.
fn mend_files(from: &Path, to: &Path) -> Result<bool, Error> {
    let mut has_changed = false;
    for name in names_in(from).map_err(Error::reading(from))? {
        if name == LOG {
            continue;
        }
        let theirs = from.join(&name);
        let ours = to.join(&name);
        if !ours.exists() || (!have_same_bytes(&ours, &theirs) && is_better(&name, &theirs, &ours))
        {
            move_into_place(&theirs, &ours)?;
            has_changed = true;
        }
    }
    Ok(has_changed)
}

/// Whether the backup's copy of a session's file should replace the one here.
fn is_better(name: &str, theirs: &Path, ours: &Path) -> bool {
    match name {
        SENSES => {
            let readable_length = |path| {
                File::open(path)
                    .map(pack::senses::readable_length)
                    .unwrap_or_default()
            };
            let (their_length, theirs_is_whole) = readable_length(theirs);
            let (our_length, ours_is_whole) = readable_length(ours);
            // Damage can unpack to more text than there was. But a backup that was made during play
            // is whole and short, and must not replace a longer recording that a power cut has
            // torn.
            let is_as_long = file_length(theirs) >= file_length(ours);
            if theirs_is_whole && !ours_is_whole {
                return is_as_long || their_length >= our_length;
            }
            their_length > our_length && (theirs_is_whole || !ours_is_whole || our_length == 0)
        }
        GAME => game_zip::is_intact(theirs) && !game_zip::is_intact(ours),
        _ => file_length(theirs) > file_length(ours),
    }
}

fn file_length(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |metadata| metadata.len())
}
