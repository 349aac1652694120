//! Works out who each child in a backup is here.
//!
//! An ID proves nothing, because every kiosk hands out c001 first. Two children are one only if they have the same
//! identity, or if one session was played by both. A child whose ID is somebody else's here is given another.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

use crate::children::{ERASED, Identities, is_derived};
use crate::data::digest;
use crate::erased::Erased;
use crate::session::{Depth, LogText, SESSIONS};
use crate::{Child, ChildId, DataFolder, Deed, Error, Filter, GUEST};

/// Who is in one data folder.
pub(super) struct Census {
    /// Everyone who has a profile or a session, by their ID.
    pub people: BTreeMap<ChildId, Person>,
    pub sessions: BTreeMap<String, SessionFacts>,
    pub deeds: Vec<Deed>,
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
    /// `None` if its log cannot be read.
    pub start: Option<Timestamp>,
    /// Whose it was when it was played, and then after each move.
    pub owners: Vec<String>,
    pub is_playing: bool,
}

/// What becomes of the children on both sides.
#[derive(Default)]
pub(super) struct Matching {
    /// For each child in the backup who has not been erased, their ID here.
    pub ids: BTreeMap<ChildId, ChildId>,
    /// Those who are new here, with the identity that they are to have.
    pub newcomers: BTreeMap<ChildId, String>,
    /// The backup's children who have been erased.
    pub erased_there: BTreeSet<ChildId>,
    /// The children here whom the backup knows to have been erased.
    pub erased_here: BTreeSet<ChildId>,
}

impl Census {
    pub fn of(data: &DataFolder) -> Result<Self, Error> {
        let mut sessions = BTreeMap::new();
        let unreadable = data.each_batch(&Filter::default(), Depth::Trials, |batch| {
            for session in batch {
                let is_playing = session.check_over().is_err();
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
        let (deeds, identities) = data.identified_deeds()?;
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
                people
                    .entry(id.clone())
                    .or_insert_with(|| person(&id, None))
                    .sessions
                    .push(session.clone());
            }
        }
        Ok(Self {
            people,
            sessions,
            deeds,
            identities,
        })
    }

    /// What is known here of the session that `other` calls `id`, unless it is only a namesake.
    pub fn same_session(&self, id: &str, other: &Census) -> Option<&SessionFacts> {
        let ours = self.sessions.get(id)?;
        let theirs = other.sessions.get(id)?;
        let starts_differ = ours
            .start
            .zip(theirs.start)
            .is_some_and(|(ours, theirs)| ours != theirs);
        if starts_differ { None } else { Some(ours) }
    }

    /// Whether one of this folder's people has been erased, on either side.
    fn is_erased(&self, person: &Person, erased: &Erased, other: &Census) -> bool {
        // A derived identity can be shared by a stranger, who must not be erased on that ground alone.
        let is_known =
            |session: &String| erased.has_session(session) || other.sessions.contains_key(session);
        let is_certain = !is_derived(&person.identity)
            || person.sessions.is_empty()
            || person.sessions.iter().any(is_known);
        erased.has_child(&person.identity) && is_certain
    }

    fn with_identity(&self, identity: &str) -> Option<(&ChildId, &Person)> {
        self.people
            .iter()
            .find(|(_, person)| person.identity == identity)
    }
}

impl Person {
    fn name(&self) -> Option<String> {
        self.child.as_ref()?.profile.name.as_deref().map(acta::fold)
    }
}

impl Matching {
    pub fn new(ours: &Census, theirs: &Census, erased: &Erased) -> Self {
        let mut matching = Self::default();
        for (id, person) in &ours.people {
            if ours.is_erased(person, erased, theirs) {
                matching.erased_here.insert(id.clone());
            }
        }
        let mut strangers = Vec::new();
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
                strangers.push((id, person, identity));
            }
        }
        let is_same_kiosk = ours.identities.kiosk() == theirs.identities.kiosk();
        for (id, person, identity) in strangers {
            let holder = ours
                .people
                .get(id)
                .filter(|_| !matching.erased_here.contains(id));
            // On one kiosk, sessions under an ID with no profile belong to whoever is given that ID.
            let is_holder = is_same_kiosk
                && holder.is_some_and(|it| it.child.is_none() || person.child.is_none());
            let is_given = matching.ids.values().any(|given| given == id);
            let here = if (holder.is_none() || is_holder) && !is_given {
                id.clone()
            } else {
                matching.spare_id(id, &identity, ours, theirs)
            };
            matching.ids.insert(id.clone(), here);
            matching.newcomers.insert(id.clone(), identity);
        }
        matching
    }

    /// What a log of the backup's should call `id` here, if that is something else.
    pub fn translate(&self, id: &str) -> Option<String> {
        let id: ChildId = id.parse().ok()?;
        if self.erased_there.contains(&id) {
            return Some(ERASED.into());
        }
        self.ids
            .get(&id)
            .filter(|here| **here != id)
            .map(ChildId::to_string)
    }

    /// One of the backup's deeds, as the record here should have it.
    pub fn translate_deed(&self, deed: &Deed, ours: &Census, theirs: &Census) -> Deed {
        let id = deed
            .child
            .as_ref()
            .and_then(|id| id.parse::<ChildId>().ok());
        let Some((id, identity)) = id.zip(deed.identity.as_ref()) else {
            return deed.clone();
        };
        let is_current = theirs
            .people
            .get(&id)
            .is_some_and(|person| person.identity == *identity);
        let is_anothers = ours.people.contains_key(&id) && self.ids.get(&id) != Some(&id);
        let here = match (self.ids.get(&id), ours.with_identity(identity)) {
            (Some(here), _) if is_current => here.clone(),
            (_, Some((here, _))) => here.clone(),
            _ if is_anothers => id.with_ending(&digest(identity)[..4]),
            _ => id,
        };
        Deed {
            child: Some(here.to_string()),
            ..deed.clone()
        }
    }

    /// The ending comes from the identity, so the same child gets the same ID wherever theirs is taken.
    fn spare_id(&self, id: &ChildId, identity: &str, ours: &Census, theirs: &Census) -> ChildId {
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
fn distinct_identity(person: &Person, ours: &Census, erased: &Erased) -> String {
    let Some(name) = person.name().filter(|_| is_derived(&person.identity)) else {
        return person.identity.clone();
    };
    let their_name = ours
        .with_identity(&person.identity)
        .and_then(|(_, other)| other.name());
    if their_name.is_some_and(|other| other != name) || erased.has_child(&person.identity) {
        return digest(&format!("{} {name}", person.identity));
    }
    person.identity.clone()
}

/// The ID under which a session that this person played is stored here.
fn by_a_shared_session(
    id: &ChildId,
    person: &Person,
    ours: &Census,
    theirs: &Census,
) -> Option<ChildId> {
    person.sessions.iter().find_map(|session| {
        let player_there = theirs.sessions.get(session)?.owners.first()?;
        let player_here: ChildId = ours
            .same_session(session, theirs)?
            .owners
            .first()?
            .parse()
            .ok()?;
        (player_there == id.as_str() && ours.people.contains_key(&player_here))
            .then_some(player_here)
    })
}
