//! Works out who each child in a backup is here.
//!
//! An ID proves nothing, because every kiosk hands out c001 first. Two children are one only if
//! they have the same identity, or if one session was played by both. A child whose ID is somebody
//! else's here is given another.

use std::collections::{BTreeMap, BTreeSet};

use super::inventory::{Inventory, Person};
use crate::child_id::ERASED;
use crate::children::is_derived;
use crate::erased::Erased;
use crate::ids::digest;
use crate::{AuditEntry, ChildId};

/// What becomes of the children on both sides.
#[derive(Default)]
pub(super) struct Matching {
    /// For each child in the backup who has not been erased, their ID here.
    pub ids: BTreeMap<ChildId, ChildId>,
    /// The backup's children who are new here, with the identity that they are to have.
    pub newcomers: BTreeMap<ChildId, String>,
    /// The backup's children who have been erased.
    pub erased_there: BTreeSet<ChildId>,
    /// The children here whom the backup knows to have been erased.
    pub erased_here: BTreeSet<ChildId>,
}

impl Matching {
    pub fn new(ours: &Inventory, theirs: &Inventory, erased: &Erased) -> Self {
        let mut matching = Self::default();
        for (id, person) in &ours.people {
            if ours.is_erased(person, erased, theirs) {
                matching.erased_here.insert(id.clone());
            }
        }
        let mut unmatched = Vec::new();
        for (id, person) in &theirs.people {
            let identity = distinct_identity(person, ours, erased);
            let here = ours.with_identity(&identity).map(|(id, _)| id.clone());
            let here = here.or_else(|| by_a_shared_session(id, person, ours, theirs));
            let is_erased = theirs.is_erased(person, erased, ours)
                || (identity != person.identity && erased.has_child(&identity))
                || here
                    .as_ref()
                    .is_some_and(|id| matching.erased_here.contains(id));
            if is_erased {
                matching.erased_there.insert(id.clone());
                matching.erased_here.extend(here);
            } else if let Some(here) = here {
                matching.ids.insert(id.clone(), here);
            } else {
                unmatched.push((id, person, identity));
            }
        }
        let is_same_kiosk = ours.identities.kiosk() == theirs.identities.kiosk();
        for (id, person, identity) in unmatched {
            let holder = matching.holder_of(id, ours);
            // On one kiosk, sessions under an ID with no profile belong to whoever is given that
            // ID.
            let joins_holder = is_same_kiosk
                && holder.is_some_and(|holder| holder.child.is_none() || person.child.is_none());
            let is_given = matching.ids.values().any(|given| given == id);
            let here = if (holder.is_none() || joins_holder) && !is_given {
                id.clone()
            } else {
                matching.spare_id(id, &identity, ours, theirs)
            };
            matching.ids.insert(id.clone(), here);
            matching.newcomers.insert(id.clone(), identity);
        }
        matching
    }

    /// The person who has `id` here, unless this restore erases them.
    pub fn holder_of<'a>(&self, id: &ChildId, ours: &'a Inventory) -> Option<&'a Person> {
        if self.erased_here.contains(id) {
            return None;
        }
        ours.people.get(id)
    }

    /// What a log from the backup should call `id` here. Returns `None` if the ID stays as it is.
    pub fn translate(&self, id: &str) -> Option<String> {
        let id: ChildId = id.parse().ok()?;
        if self.erased_there.contains(&id) {
            return Some(ERASED.into());
        }
        let here = self.ids.get(&id)?;
        if *here == id {
            return None;
        }
        Some(here.to_string())
    }

    /// One of the backup's audit entries, as the record here should have it.
    pub fn translate_entry(
        &self,
        entry: &AuditEntry,
        ours: &Inventory,
        theirs: &Inventory,
    ) -> AuditEntry {
        let id = entry
            .child
            .as_ref()
            .and_then(|id| id.parse::<ChildId>().ok());
        let Some((id, identity)) = id.zip(entry.identity.as_ref()) else {
            return entry.clone();
        };
        let is_current = theirs
            .people
            .get(&id)
            .is_some_and(|person| person.identity == *identity);
        let is_taken_here = ours.people.contains_key(&id) && self.ids.get(&id) != Some(&id);
        let here = match (self.ids.get(&id), ours.with_identity(identity)) {
            (Some(here), _) if is_current => here.clone(),
            (_, Some((here, _))) => here.clone(),
            _ if is_taken_here => id.with_ending(&digest(identity)[..4]),
            _ => id,
        };
        AuditEntry {
            child: Some(here.to_string()),
            ..entry.clone()
        }
    }

    /// An unused ID for a child whose own `id` is taken. Its ending comes from their identity, so
    /// the same child gets the same ID on every kiosk where theirs is taken.
    fn spare_id(
        &self,
        id: &ChildId,
        identity: &str,
        ours: &Inventory,
        theirs: &Inventory,
    ) -> ChildId {
        let mut ending = digest(identity);
        loop {
            let spare = id.with_ending(&ending[..4]);
            let is_taken = ours.people.contains_key(&spare)
                || theirs.people.contains_key(&spare)
                || self.ids.values().any(|given| *given == spare);
            if !is_taken {
                return spare;
            }
            ending = digest(&ending);
        }
    }
}

/// The person's identity, unless it is a derived one that is or was another child's here.
fn distinct_identity(person: &Person, ours: &Inventory, erased: &Erased) -> String {
    if !is_derived(&person.identity) {
        return person.identity.clone();
    }
    let Some(name) = person.name() else {
        return person.identity.clone();
    };
    let name_here = ours
        .with_identity(&person.identity)
        .and_then(|(_, other)| other.name());
    if name_here.is_some_and(|other| other != name) || erased.has_child(&person.identity) {
        return digest(&format!("{} {name}", person.identity));
    }
    person.identity.clone()
}

/// The ID under which a session that this person played is stored here.
fn by_a_shared_session(
    id: &ChildId,
    person: &Person,
    ours: &Inventory,
    theirs: &Inventory,
) -> Option<ChildId> {
    person.sessions.iter().find_map(|session| {
        let player_there = theirs.sessions.get(session)?.owners.first()?;
        let session_here = ours.same_session(session, theirs)?;
        let player_here: ChildId = session_here.owners.first()?.parse().ok()?;
        if player_there != id.as_str() || !ours.people.contains_key(&player_here) {
            return None;
        }
        Some(player_here)
    })
}
