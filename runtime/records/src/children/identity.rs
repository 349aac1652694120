//! An identity for a child whose profile has none: one from the first release, or no profile at all.
//!
//! It is derived from the kiosk's ID and the child's, so that a data folder and its old backups agree on it. An ID
//! that was erased and given out again gives another.

use std::collections::BTreeMap;

use crate::ids::digest;
use crate::{AuditAction, AuditEntry, Child, ChildId, DataFolder, Error, GUEST};

pub(crate) struct Identities {
    kiosk: String,
    /// For each ID, how many children with derived identities have been erased under it.
    erasures: BTreeMap<String, u32>,
}

/// Begins a derived identity. Those that are made up have only letters.
const DERIVED: &str = "1-";

impl Identities {
    /// Goes through a kiosk's whole audit record, and gives an identity to each deed about a child that lacks one.
    pub fn filling_in(entries: &mut [AuditEntry], kiosk: String) -> Self {
        let mut identities = Self {
            kiosk,
            erasures: BTreeMap::new(),
        };
        for entry in entries {
            let Some(id) = entry.child.as_ref().filter(|id| *id != GUEST) else {
                continue;
            };
            let derived = identities.of(id, None);
            let identity = entry.identity.get_or_insert_with(|| derived.clone());
            if entry.act == AuditAction::EraseChild && *identity == derived {
                *identities.erasures.entry(id.clone()).or_default() += 1;
            }
        }
        identities
    }

    /// The identity of whoever is called `id` now.
    pub fn of(&self, id: &str, child: Option<&Child>) -> String {
        if let Some(identity) = child.and_then(|child| child.identity.clone()) {
            return identity;
        }
        let erasures = self.erasures.get(id).copied().unwrap_or(0);
        format!(
            "{DERIVED}{}",
            digest(&format!("{} {id} {erasures}", self.kiosk))
        )
    }

    pub fn kiosk(&self) -> &str {
        &self.kiosk
    }
}

/// Two kiosks that were set up from one backup can derive the same identity for two children, so it proves less.
pub(crate) fn is_derived(identity: &str) -> bool {
    identity.starts_with(DERIVED)
}

impl DataFolder {
    /// The [identity](Child::identity) of `id`, even if their profile is from the first release.
    pub fn identity_of(&self, id: &ChildId, child: &Child) -> Result<String, Error> {
        match &child.identity {
            Some(identity) => Ok(identity.clone()),
            None => Ok(self.identities()?.of(id.as_str(), None)),
        }
    }

    pub(crate) fn identities(&self) -> Result<Identities, Error> {
        // A derived identity rests on the kiosk's ID, so that must exist first.
        self.kiosk()?;
        Ok(self.identified_entries()?.1)
    }

    /// The record with an identity for every child that it names, and the means to give one to any other child.
    pub(crate) fn identified_entries(&self) -> Result<(Vec<AuditEntry>, Identities), Error> {
        let mut entries = self.audit()?.deeds;
        let kiosk = self
            .stored_kiosk()?
            .map(|kiosk| kiosk.id)
            .unwrap_or_default();
        let identities = Identities::filling_in(&mut entries, kiosk);
        Ok((entries, identities))
    }

    /// Adds to the record.
    pub fn record(&self, entry: &AuditEntry) -> Result<(), Error> {
        let mut entry = entry.clone();
        if entry.identity.is_none() {
            entry.identity = entry
                .child
                .as_deref()
                .and_then(|id| self.readable_child(id)?.identity);
        }
        self.append_to_audit(&[entry])
    }
}
