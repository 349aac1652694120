//! Adding and changing children. Each change is made to the file as it is at that moment, with no
//! other writer at work.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use game::Photos;
use game::plan::Wish;
use jiff::{Timestamp, ZonedDateTime};
use rustix::fs::{CWD, RenameFlags, renameat_with};

use super::{CHILDREN, FORMAT};
use crate::child_id::ERASED;
use crate::data::Lock;
use crate::files::{DRAFT, names_in, private_file, private_folder, sync_file_system, sync_folder};
use crate::ids::random_letters;
use crate::versioned::json_bytes;
use crate::{AuditAction, AuditEntry, Child, ChildId, Consent, DataFolder, Error, GUEST};

const IDENTITY_LETTERS: u32 = 14;

impl DataFolder {
    /// Adds `child` under `id`, or else under the first ID that is free, and gives that ID.
    pub fn add_child(
        &self,
        id: Option<&ChildId>,
        child: Child,
        by: &str,
    ) -> Result<ChildId, Error> {
        let lock = self.lock()?;
        let id = match id {
            Some(id) => id.clone(),
            None => self
                .unused_ids()?
                .next()
                .ok_or(Error::Refused("no ID is free".into()))?,
        };
        if self.child_path(&id).exists() {
            return Err(Error::Refused(format!(
                "there is a child called \"{id}\" already; change their profile with `playwall child set {id}`"
            )));
        }
        self.commit(&BTreeMap::new(), vec![(id.clone(), child)], by, &lock)?;
        Ok(id)
    }

    /// Applies `change` to the child's file, and gives the result.
    pub fn change_child<E: From<Error>>(
        &self,
        id: &ChildId,
        by: &str,
        change: impl FnOnce(&mut Child) -> Result<(), E>,
    ) -> Result<Child, E> {
        let lock = self.lock()?;
        let before = self.existing_child(id)?;
        let mut child = before.clone();
        change(&mut child)?;
        self.note_revisions(id, &before, &mut child, ZonedDateTime::now().date())?;
        let known = BTreeMap::from([(id.clone(), before)]);
        self.commit(&known, vec![(id.clone(), child.clone())], by, &lock)?;
        Ok(child)
    }

    /// Sets the goals from which the child's sessions of `game` are planned, or with `None` stops
    /// planning them.
    pub fn set_standing_goals(
        &self,
        id: &ChildId,
        game: &str,
        wish: Option<Wish>,
        by: &str,
    ) -> Result<(), Error> {
        let change = |child: &mut Child| {
            match wish {
                Some(wish) => child.plans.insert(game.to_owned(), wish),
                None => child.plans.remove(game),
            };
            Ok(())
        };
        self.change_child(id, by, change).map(drop)
    }

    /// Shows every child to `change`, and stores the children that it returns. Either all of them
    /// are stored, or none.
    pub fn change_children<E: From<Error>>(
        &self,
        by: &str,
        change: impl FnOnce(&BTreeMap<ChildId, Child>) -> Result<Vec<(ChildId, Child)>, E>,
    ) -> Result<(), E> {
        let lock = self.lock()?;
        let mut known = BTreeMap::new();
        for id in self.children() {
            known.insert(id.clone(), self.existing_child(&id)?);
        }
        let children = change(&known)?;
        Ok(self.commit(&known, children, by, &lock)?)
    }

    /// Stores those of `children` who differ from what is `known` of them, and records any new
    /// consent.
    fn commit(
        &self,
        known: &BTreeMap<ChildId, Child>,
        mut children: Vec<(ChildId, Child)>,
        by: &str,
        lock: &Lock,
    ) -> Result<(), Error> {
        children.retain(|(id, child)| known.get(id) != Some(child));
        let mut entries = Vec::new();
        for (id, child) in &mut children {
            child.check().map_err(Error::Refused)?;
            let before = known.get(id);
            child.identity = Some(match before {
                Some(before) => self.identity_of(id, before)?,
                None => new_identity(id)?,
            });
            child.note_edits(before.unwrap_or(&Child::default()), Timestamp::now());
            for consent in new_consents(before, child) {
                let entry = AuditEntry::new(AuditAction::Consent, by, consent.summary());
                entries.push(AuditEntry {
                    identity: child.identity.clone(),
                    ..entry.about(Some(id.as_str()))
                });
            }
        }
        self.store_children(&children, lock)?;
        self.append_to_audit(&entries)?;
        for (id, child) in &children {
            log_follow_up(id, known.get(id), child);
        }
        Ok(())
    }

    /// Writes the children's files, with no check and no dating of edits. If the power fails, all
    /// of the files are there or none.
    pub(crate) fn store_children(
        &self,
        children: &[(ChildId, Child)],
        _: &Lock,
    ) -> Result<(), Error> {
        let mut files = BTreeMap::new();
        for (id, child) in children {
            files.insert(
                format!("{id}.json"),
                json_bytes(&self.child_path(id), FORMAT, child)?,
            );
        }
        let Some((name, bytes)) = files.first_key_value() else {
            return Ok(());
        };
        let folder = self.make(CHILDREN)?;
        if files.len() == 1 {
            return self.store(&folder.join(name), bytes);
        }
        let draft = self.join(format!("{DRAFT}{CHILDREN}"));
        let stored = exchange_folder(&folder, &draft, &files);
        fs::remove_dir_all(draft).ok();
        sync_folder(&self.join(""));
        stored.map_err(Error::writing(&folder))
    }
}

/// Builds `draft` as `folder` with `files` added, and then has the two change places in one step.
fn exchange_folder(
    folder: &Path,
    draft: &Path,
    files: &BTreeMap<String, Vec<u8>>,
) -> io::Result<()> {
    private_folder().create(draft)?;
    for name in names_in(folder)? {
        if !files.contains_key(&name) {
            fs::hard_link(folder.join(&name), draft.join(&name))?;
        }
    }
    for (name, bytes) in files {
        private_file().open(draft.join(name))?.write_all(bytes)?;
    }
    sync_file_system(draft)?;
    renameat_with(CWD, draft, CWD, folder, RenameFlags::EXCHANGE)?;
    Ok(())
}

fn new_identity(id: &ChildId) -> Result<String, Error> {
    match id.as_str() {
        GUEST => Err(Error::Refused(format!(
            "\"{GUEST}\" stands for anybody without a profile; choose another ID"
        ))),
        ERASED => Err(Error::Refused(format!(
            "\"{ERASED}\" stands for a child who was erased; choose another ID"
        ))),
        _ => Ok(random_letters(IDENTITY_LETTERS)),
    }
}

fn new_consents<'a>(before: Option<&Child>, child: &'a Child) -> &'a [Consent] {
    let known = before.map_or(0, |before| before.consents.len());
    &child.consents[known..]
}

/// Tells the user what a change of consent leaves for them to do.
fn log_follow_up(id: &ChildId, before: Option<&Child>, child: &Child) {
    let consents = new_consents(before, child);
    if consents
        .iter()
        .any(|consent| consent.given && consent.by.is_none())
    {
        log::warn!(
            "it is not recorded who consented to photos of \"{id}\"; say so with --consent-by"
        );
    }
    let kept_photos = before.is_some_and(|before| before.profile.photos == Photos::Keep);
    if child.withdrawal().is_some() && !consents.is_empty() {
        log::info!(
            "no more sessions of \"{id}\" are kept or exported; `playwall erase {id}` removes those that are stored"
        );
    } else if kept_photos && child.profile.photos != Photos::Keep {
        log::info!(
            "no more photos of \"{id}\" are kept; `playwall erase {id} --photos` removes those that are stored"
        );
    }
}
