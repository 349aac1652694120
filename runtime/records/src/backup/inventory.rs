//! Lists the children, sessions and audit entries of one data folder, so that two can be compared.

use std::collections::BTreeMap;

use jiff::Timestamp;

use crate::child_id::ERASED;
use crate::children::{Identities, is_derived};
use crate::erased::Erased;
use crate::session::{Depth, LogText, SESSIONS};
use crate::{AuditEntry, Child, ChildId, DataFolder, Error, Filter, GUEST};

/// What one data folder holds.
pub(super) struct Inventory {
    /// Everyone who has a profile or a session, by their ID.
    pub people: BTreeMap<ChildId, Person>,
    pub sessions: BTreeMap<String, SessionFacts>,
    pub entries: Vec<AuditEntry>,
    pub identities: Identities,
}

pub(super) struct Person {
    pub identity: String,
    /// `None` if they have no profile, or it cannot be read.
    pub child: Option<Child>,
    /// The sessions that are or were theirs.
    pub sessions: Vec<String>,
}

pub(super) struct SessionFacts {
    /// `None` if the session's log cannot be read.
    pub start: Option<Timestamp>,
    /// The child who played the session, and then each child to whom it was moved.
    pub owners: Vec<String>,
    pub is_playing: bool,
}

impl Inventory {
    pub fn of(data: &DataFolder) -> Result<Self, Error> {
        let sessions = sessions_in(data)?;
        let (entries, identities) = data.identified_entries()?;
        let person = |id: &ChildId, child: Option<Child>| Person {
            identity: identities.of(id.as_str(), child.as_ref()),
            child,
            sessions: Vec::new(),
        };
        let mut people = BTreeMap::new();
        for id in data.children() {
            let child = match data.child(&id) {
                Err(error @ Error::Newer(_)) => return Err(error),
                other => other.unwrap_or_default(),
            };
            people.insert(id.clone(), person(&id, child));
        }
        for (session, facts) in &sessions {
            let owners = facts
                .owners
                .iter()
                .filter(|owner| ![GUEST, ERASED].contains(&owner.as_str()));
            for id in owners.filter_map(|owner| owner.parse::<ChildId>().ok()) {
                let owner = people
                    .entry(id.clone())
                    .or_insert_with(|| person(&id, None));
                owner.sessions.push(session.clone());
            }
        }
        Ok(Self {
            people,
            sessions,
            entries,
            identities,
        })
    }

    /// What is known here of the session that `other` calls `id`. Returns `None` if the session
    /// with that ID here began at another time, and so is a different one.
    pub fn same_session(&self, id: &str, other: &Inventory) -> Option<&SessionFacts> {
        let ours = self.sessions.get(id)?;
        let theirs = other.sessions.get(id)?;
        match (ours.start, theirs.start) {
            (Some(our_start), Some(their_start)) if our_start != their_start => None,
            _ => Some(ours),
        }
    }

    /// Whether one of this folder's people has been erased, on either side.
    pub fn is_erased(&self, person: &Person, erased: &Erased, other: &Inventory) -> bool {
        // Another child can have the same derived identity, and must not be erased on that ground
        // alone.
        let is_known =
            |session: &String| erased.has_session(session) || other.sessions.contains_key(session);
        let is_certain = !is_derived(&person.identity)
            || person.sessions.is_empty()
            || person.sessions.iter().any(is_known);
        erased.has_child(&person.identity) && is_certain
    }

    pub fn with_identity(&self, identity: &str) -> Option<(&ChildId, &Person)> {
        self.people
            .iter()
            .find(|(_, person)| person.identity == identity)
    }
}

impl Person {
    pub fn name(&self) -> Option<String> {
        self.child.as_ref()?.profile.name.as_deref().map(acta::fold)
    }
}

/// Every session, even one whose log is damaged. Fails if any is in a later format.
fn sessions_in(data: &DataFolder) -> Result<BTreeMap<String, SessionFacts>, Error> {
    let mut sessions = BTreeMap::new();
    let unreadable = data.for_each_batch(&Filter::default(), Depth::Trials, |batch| {
        for session in batch {
            let is_playing = session.check_not_playing().is_err();
            sessions.insert(
                session.id,
                SessionFacts {
                    start: Some(session.start),
                    owners: session.owners,
                    is_playing,
                },
            );
        }
        Ok(())
    })?;
    for (id, error) in unreadable {
        if matches!(error, Error::Newer(_)) {
            return Err(error);
        }
        let owners = LogText::read(&data.join(SESSIONS).join(&id))
            .unwrap_or_default()
            .owners();
        sessions.insert(
            id,
            SessionFacts {
                start: None,
                owners,
                is_playing: false,
            },
        );
    }
    Ok(sessions)
}
