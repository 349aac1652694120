//! Finds the identity of the child behind an ID, for profiles and for the audit record.
//!
//! A profile from the first release has no identity, and some children have no profile at all.
//! Their identity is derived from the kiosk's ID and their own, so that a data folder and its old
//! backups agree on it. An ID that was erased and given out again leads to a different identity.

use std::collections::BTreeMap;

use crate::ids::digest;
use crate::{AuditAction, AuditEntry, Child, ChildId, DataFolder, Error, GUEST};

/// What is needed to derive an identity for a child who has none stored.
pub(crate) struct Identities {
    kiosk: String,
    /// For each ID, how many children with derived identities have been erased under it.
    erasures: BTreeMap<String, u32>,
}

/// Begins a derived identity. Random identities have only letters.
const DERIVED: &str = "1-";

impl Identities {
    /// Goes through a kiosk's whole audit record, and gives an identity to each entry about a child
    /// that lacks one.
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

/// Whether `identity` was derived. Such an identity proves less than a random one, because two
/// kiosks that were set up from one backup can derive the same one for two children.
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
        let (_, identities) = self.identified_entries()?;
        Ok(identities)
    }

    /// The audit record with an identity for every child that it names, and the means to derive one
    /// for any other child.
    pub(crate) fn identified_entries(&self) -> Result<(Vec<AuditEntry>, Identities), Error> {
        let mut entries = self.audit()?.entries;
        let kiosk = self
            .stored_kiosk()?
            .map(|kiosk| kiosk.id)
            .unwrap_or_default();
        let identities = Identities::filling_in(&mut entries, kiosk);
        Ok((entries, identities))
    }

    /// Adds `entry` to the audit record, with the identity from its child's profile if it has none.
    pub fn record(&self, entry: &AuditEntry) -> Result<(), Error> {
        let mut entry = entry.clone();
        if entry.identity.is_none()
            && let Some(id) = &entry.child
        {
            entry.identity = self.readable_child(id).and_then(|child| child.identity);
        }
        self.append_to_audit(&[entry])
    }
}
