//! Brings an unpacked backup into the data folder.
//!
//! Both sides' edits, corrections and erasures all take effect, so backups can be restored in any
//! order. Each stage can be done again, so a restore that is interrupted is finished by running it
//! once more.

use std::collections::BTreeMap;
use std::fs;

use super::inventory::Inventory;
use super::matching::Matching;
use super::restored::Restored;
use super::staging::move_into_place;
use crate::audit::AUDIT;
use crate::children::CHILDREN;
use crate::data::Lock;
use crate::erased::ERASED_FILE;
use crate::files::{have_same_bytes, sync_folder};
use crate::keepsakes::VISITS;
use crate::kiosk::KIOSK;
use crate::session::SESSIONS;
use crate::{AuditAction, AuditEntry, Child, DataFolder, Error, Kiosk, game_zip, played};

impl DataFolder {
    pub(super) fn merge(&self, staged: &DataFolder, lock: &Lock) -> Result<Restored, Error> {
        let mut restored = Restored::default();
        let theirs = Inventory::of(staged)?;
        self.merge_kiosk(staged, &theirs, lock)?;
        let ours = Inventory::of(self)?;
        let mut erased = self.erased()?;
        erased.add(staged.erased()?);
        let matching = Matching::new(&ours, &theirs, &erased);
        check_nobody_erased_is_playing(&ours, &matching)?;

        restored.warnings.extend(self.audit()?.damage());
        if !staged.audit()?.damaged_lines.is_empty() {
            restored
                .warnings
                .push("the backup's audit record has damaged lines, which were left out".into());
        }
        self.pin_identities(&ours, lock)?;
        self.list_as_erased(&erased, lock)?;
        self.merge_audit(&ours, &theirs, &matching)?;
        for id in &matching.erased_here {
            let folders: Vec<_> = ours.people[id]
                .sessions
                .iter()
                .map(|session| self.join(SESSIONS).join(session))
                .collect();
            self.remove_child(id, &folders, lock)?;
            restored.erased_children.push(id.clone());
        }
        self.merge_children(staged, &ours, &theirs, &matching, &mut restored, lock)?;
        self.merge_sessions(staged, [&ours, &theirs], &matching, &erased, &mut restored)?;
        for (id, here) in &matching.ids {
            self.merge_keepsakes(staged, &theirs.people[id].identity, here)?;
        }
        self.merge_games(staged)?;
        self.merge_other_files(staged, &theirs, &matching)?;
        for folder in [CHILDREN, SESSIONS] {
            fs::remove_dir_all(staged.join(folder)).ok();
            sync_folder(&self.join(folder));
        }
        self.drop_unused_games()
            .map_err(Error::writing(&self.join("")))?;
        Ok(restored)
    }

    /// Merges the kiosk's record. A machine that has not been used takes the ID of the backup's
    /// kiosk. One that is in use keeps its ID, and takes a later rule for retention only from a
    /// backup of itself.
    fn merge_kiosk(
        &self,
        staged: &DataFolder,
        theirs: &Inventory,
        lock: &Lock,
    ) -> Result<(), Error> {
        let Some(their_kiosk) = staged.stored_kiosk()? else {
            return self.kiosk().map(drop);
        };
        let our_kiosk = match self.stored_kiosk() {
            Ok(Some(kiosk)) => kiosk,
            Ok(None) if !self.is_unused()? => self.kiosk()?,
            Ok(None) | Err(Error::Damaged { .. }) => return self.save_kiosk(&their_kiosk, lock),
            Err(other) => return Err(other),
        };
        let our_entries = self.audit()?.entries;
        let has_later_rule = theirs
            .entries
            .iter()
            .any(|entry| entry.act == AuditAction::Retention && !our_entries.contains(entry));
        if self.is_unused()? {
            let retention_days = our_kiosk.retention_days.or(their_kiosk.retention_days);
            let kiosk = Kiosk {
                retention_days,
                ..their_kiosk
            };
            self.save_kiosk(&kiosk, lock)?;
        } else if our_kiosk.id == their_kiosk.id && has_later_rule {
            self.save_kiosk(&their_kiosk, lock)?;
        }
        Ok(())
    }

    fn is_unused(&self) -> Result<bool, Error> {
        let has_had_children = self
            .audit()?
            .entries
            .iter()
            .any(|entry| entry.child.is_some());
        Ok(self.children().is_empty() && self.session_ids()?.is_empty() && !has_had_children)
    }

    /// Stores the derived identities in the profiles that lack one. They depend on the audit
    /// record, so this must be done before that record grows.
    fn pin_identities(&self, ours: &Inventory, lock: &Lock) -> Result<(), Error> {
        let mut children = Vec::new();
        for (id, person) in &ours.people {
            if let Some(child) = &person.child
                && child.identity.is_none()
            {
                children.push((id.clone(), with_identity(child, &person.identity)));
            }
        }
        self.store_children(&children, lock)
    }

    /// Appends the backup's audit entries that the record here lacks. Entries are compared without
    /// the child's ID, which can differ between the two.
    fn merge_audit(
        &self,
        ours: &Inventory,
        theirs: &Inventory,
        matching: &Matching,
    ) -> Result<(), Error> {
        let key = |entry: &AuditEntry| {
            let without_id = AuditEntry {
                child: None,
                ..entry.clone()
            };
            format!("{without_id:?}")
        };
        let mut known = BTreeMap::<String, usize>::new();
        for entry in &ours.entries {
            *known.entry(key(entry)).or_default() += 1;
        }
        let mut missing = Vec::new();
        for entry in &theirs.entries {
            match known.get_mut(&key(entry)) {
                Some(times @ 1..) => *times -= 1,
                _ => missing.push(matching.translate_entry(entry, ours, theirs)),
            }
        }
        self.append_to_audit(&missing)
    }

    fn merge_children(
        &self,
        staged: &DataFolder,
        ours: &Inventory,
        theirs: &Inventory,
        matching: &Matching,
        restored: &mut Restored,
        lock: &Lock,
    ) -> Result<(), Error> {
        restored.left_out += matching.erased_there.len();
        let mut children = BTreeMap::new();
        for (id, here) in &matching.ids {
            if id != here && matching.newcomers.contains_key(id) {
                restored.renamed.push((id.clone(), here.clone()));
            }
            let person = &theirs.people[id];
            let Some(their_child) = &person.child else {
                if staged.child_path(id).exists() && !self.child_path(here).exists() {
                    restored.warnings.push(format!(
                        "the backup's profile of \"{here}\" is damaged; restore an earlier backup too"
                    ));
                    move_into_place(&staged.child_path(id), &self.child_path(here))?;
                }
                continue;
            };
            let holder = matching.holder_of(here, ours);
            let stored = holder.and_then(|holder| {
                let child = holder.child.as_ref()?;
                Some(with_identity(child, &holder.identity))
            });
            let mut child = match children.get(here).or(stored.as_ref()) {
                Some(ours) => ours
                    .joined_with(their_child)
                    .map_err(|cause| Error::reading(&staged.child_path(id))(cause.into()))?,
                None => with_identity(
                    their_child,
                    matching.newcomers.get(id).unwrap_or(&person.identity),
                ),
            };
            if stored.is_none() {
                child.recall_withdrawals(&ours.entries);
            }
            if holder.is_some_and(|holder| holder.child.is_none()) {
                restored.warnings.push(format!(
                    "the profile of \"{here}\" was damaged or missing, and is now the backup's; check their limits and consent"
                ));
            }
            if stored.as_ref() != Some(&child) {
                children.insert(here.clone(), child);
            }
        }
        restored.children = children.len();
        self.store_children(&Vec::from_iter(children), lock)
    }

    /// Takes the backup's version of a game if the one here is damaged, or is the one that it
    /// replaced.
    fn merge_games(&self, staged: &DataFolder) -> Result<(), Error> {
        for name in staged.games() {
            let [ours, our_earlier] = self.game_paths(&name);
            let [theirs, their_earlier] = staged.game_paths(&name);
            if !ours.exists() || !game_zip::is_intact(&theirs) {
                continue;
            }
            if !game_zip::is_intact(&ours) {
                move_into_place(&theirs, &ours)?;
            } else if have_same_bytes(&ours, &their_earlier)
                && !have_same_bytes(&our_earlier, &theirs)
            {
                move_into_place(&their_earlier, &our_earlier)?;
                move_into_place(&theirs, &ours)?;
            }
        }
        Ok(())
    }

    /// Takes each file that is not here, apart from those that are merged in their own way.
    fn merge_other_files(
        &self,
        staged: &DataFolder,
        theirs: &Inventory,
        matching: &Matching,
    ) -> Result<(), Error> {
        let mut names = Vec::new();
        staged
            .files_in("", &mut names)
            .map_err(Error::reading(&staged.join("")))?;
        // Settings can name a child by their ID. If any ID has changed, the backup's settings are
        // left out, because the old ID now means somebody else.
        let ids_are_unchanged = theirs
            .people
            .keys()
            .all(|id| matching.ids.get(id).is_none_or(|here| here == id));
        for name in names {
            let top = name.split_once('/').map_or(name.as_str(), |(top, _)| top);
            // The files at the top of the data folder are its settings.
            let is_setting = !name.contains('/');
            let is_merged = [CHILDREN, SESSIONS, AUDIT, ERASED_FILE, KIOSK, VISITS].contains(&top);
            let path = self.join(&name);
            let is_wanted = !path.exists()
                || (top == played::PLAYED
                    && !have_same_bytes(&path, &staged.join(&name))
                    && !game_zip::is_intact(&path));
            if !is_merged && is_wanted && (ids_are_unchanged || !is_setting) {
                move_into_place(&staged.join(&name), &path)?;
            }
        }
        Ok(())
    }
}

fn check_nobody_erased_is_playing(ours: &Inventory, matching: &Matching) -> Result<(), Error> {
    for id in &matching.erased_here {
        let sessions = &ours.people[id].sessions;
        if sessions
            .iter()
            .any(|session| ours.sessions[session].is_playing)
        {
            return Err(Error::Refused(format!(
                "the backup records that \"{id}\" was erased, but they are playing now; end their session, and restore it again"
            )));
        }
    }
    Ok(())
}

fn with_identity(child: &Child, identity: &str) -> Child {
    let mut child = child.clone();
    child.identity = Some(identity.to_owned());
    child
}
