//! An identity for a child whose profile has none: one from the first release, or no profile at all.
//!
//! It is derived from the kiosk's ID and the child's, so that a data folder and its old backups agree on it. An ID
//! that was erased and given out again gives another.

use std::collections::BTreeMap;

use crate::data::digest;
use crate::{Act, Child, Deed, GUEST};

pub(crate) struct Identities {
    kiosk: String,
    /// For each ID, how many children with derived identities have been erased under it.
    erasures: BTreeMap<String, u32>,
}

/// Begins a derived identity. Those that are made up have only letters.
const DERIVED: &str = "1-";

impl Identities {
    /// Goes through a kiosk's whole audit record, and gives an identity to each deed about a child that lacks one.
    pub fn filling_in(deeds: &mut [Deed], kiosk: String) -> Self {
        let mut identities = Self {
            kiosk,
            erasures: BTreeMap::new(),
        };
        for deed in deeds {
            let Some(id) = deed.child.as_ref().filter(|id| *id != GUEST) else {
                continue;
            };
            let derived = identities.of(id, None);
            let identity = deed.identity.get_or_insert_with(|| derived.clone());
            if deed.act == Act::EraseChild && *identity == derived {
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
