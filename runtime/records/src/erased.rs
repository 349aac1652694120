//! What has been erased, so that no backup brings it back.
//!
//! The audit record lists each erasure, and `erased.jsonl` lists it again, so that one damaged line
//! cannot undo an erasure. That second file holds only digests, from which no pseudonym or date can
//! be read.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::data::Lock;
use crate::files::open;
use crate::ids::digest;
use crate::lines::lines;
use crate::versioned::Versioned;
use crate::{AuditAction, AuditEntry, DataFolder, Error};

/// The digests of erased children's identities, and of sessions' IDs.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Erased {
    children: BTreeSet<String>,
    sessions: BTreeSet<String>,
    /// Sessions that have lost their photos.
    photos: BTreeSet<String>,
}

pub(crate) const ERASED_FILE: &str = "erased.jsonl";
const FORMAT: u32 = 1;

impl Erased {
    pub fn has_child(&self, identity: &str) -> bool {
        self.children.contains(&digest(identity))
    }

    pub fn has_session(&self, id: &str) -> bool {
        self.sessions.contains(&digest(id))
    }

    pub fn has_photos_of(&self, session: &str) -> bool {
        self.photos.contains(&digest(session))
    }

    pub fn add(&mut self, other: Self) {
        self.children.extend(other.children);
        self.sessions.extend(other.sessions);
        self.photos.extend(other.photos);
    }

    fn add_entry(&mut self, entry: &AuditEntry) {
        let sessions = entry.sessions.iter().map(|id| digest(id));
        match entry.act {
            AuditAction::EraseChild => {
                self.children.extend(entry.identity.as_deref().map(digest));
                self.sessions.extend(sessions);
            }
            AuditAction::EraseSessions => self.sessions.extend(sessions),
            AuditAction::ErasePhotos => self.photos.extend(sessions),
            _ => {}
        }
    }
}

impl DataFolder {
    /// All that either file says has been erased.
    pub(crate) fn erased(&self) -> Result<Erased, Error> {
        let mut erased = self.listed_as_erased();
        let (entries, _) = self.identified_entries()?;
        for entry in entries {
            erased.add_entry(&entry);
        }
        Ok(erased)
    }

    /// Looks only in `erased.jsonl`, which is quicker than reading the audit record too.
    pub(crate) fn is_child_erased(&self, identity: &str) -> bool {
        self.listed_as_erased().has_child(identity)
    }

    /// Adds to `erased.jsonl` whatever it lacks of `erased`.
    pub(crate) fn list_as_erased(&self, erased: &Erased, _: &Lock) -> Result<(), Error> {
        let listed = self.listed_as_erased();
        let missing = Erased {
            children: &erased.children - &listed.children,
            sessions: &erased.sessions - &listed.sessions,
            photos: &erased.photos - &listed.photos,
        };
        if missing == Erased::default() {
            return Ok(());
        }
        let line = Versioned {
            format: FORMAT,
            content: missing,
        };
        self.append_lines(&self.join(ERASED_FILE), &[line])
    }

    /// Reads `erased.jsonl`, skipping damaged lines. What such a line held is still in the audit
    /// record, and is listed again at the next erasure or restore.
    fn listed_as_erased(&self) -> Erased {
        let mut erased = Erased::default();
        let Ok(file) = open(&self.join(ERASED_FILE), u64::MAX) else {
            return erased;
        };
        for line in lines(file).map_while(Result::ok) {
            erased.add(serde_json::from_str(&line.text).unwrap_or_default());
        }
        erased
    }
}
