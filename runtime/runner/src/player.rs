//! Who is playing, and under which limits. This is the one place that decides, for `play` and for
//! the kiosk.
//!
//! Two things are kept apart. Sessions are stored under a child's ID only while the therapist's
//! choice lasts and the child's file allows it. Their limits hold for longer: for as long as that
//! child may still be in front of the wall.

use anyhow::{Result, bail};
use game::{Photos, Profile};
use records::{Child, ChildId, Consent, DataFolder, FileStamp, Filter, GUEST};

/// The default is a guest with no limits.
#[derive(Clone, Debug, Default)]
pub struct Player {
    /// The child whose limits hold.
    chosen: Option<ChosenChild>,
    /// The other children of the last group. The guest who follows it has their limits too.
    companions: Vec<ChosenChild>,
    /// Sessions are stored under that child's ID.
    is_named: bool,
}

#[derive(Clone, Debug)]
struct ChosenChild {
    id: ChildId,
    /// `None` for an ID that has no profile.
    identity: Option<String>,
    /// The profile as it was last read. It still holds if the file is then erased or damaged.
    profile: Profile,
    stamp: FileStamp,
}

/// The reason in the log of a session that ended because it no longer fitted the child's file.
pub const PROFILE_CHANGED: &str = "profile-changed";

impl Player {
    /// The child called `id`, who must be allowed to play, or a guest.
    pub fn named(id: Option<&ChildId>, data: &DataFolder) -> Result<Self> {
        let Some(id) = id.filter(|id| id.as_str() != GUEST) else {
            return Ok(Self::default());
        };
        let stamp = data.child_stamp(id);
        let mut chosen = ChosenChild {
            id: id.clone(),
            identity: None,
            profile: Profile::default(),
            stamp,
        };
        // Once there are profiles, a slip of the finger must not show jumps to a child who may not
        // jump.
        if data.children().is_empty() {
            log::warn!(
                "\"{id}\" has no profile, so the usual settings apply; make one with `playwall child add {id}`"
            );
        } else {
            let child = data.existing_child(id)?;
            check_may_play(id, &child)?;
            chosen.identity = Some(data.identity_of(id, &child)?);
            chosen.profile = child.profile;
        }
        Ok(Self {
            chosen: Some(chosen),
            companions: Vec::new(),
            is_named: true,
        })
    }

    /// A guest who has the limits of the child called `id`, if they still have a file.
    pub fn with_limits_of(id: &ChildId, data: &DataFolder) -> Self {
        let stamp = data.child_stamp(id);
        let (identity, profile) = match data.child(id) {
            Ok(None) => return Self::default(),
            Ok(Some(child)) => (data.identity_of(id, &child).ok(), child.profile),
            Err(error) => {
                log::warn!("{error}");
                // The child may have been given more limits since they last played. So they also
                // play seated, which is the setting that asks least of a body.
                (
                    None,
                    Profile {
                        seated: true,
                        ..last_played_with(id, data).unwrap_or_default()
                    },
                )
            }
        };
        Self {
            chosen: Some(ChosenChild {
                id: id.clone(),
                identity,
                profile,
                stamp,
            }),
            companions: Vec::new(),
            is_named: false,
        }
    }

    /// A guest who has the limits of all these `players` at once.
    pub fn with_limits_of_all<'a>(players: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut children = players.into_iter().flat_map(Self::children).cloned();
        Self {
            chosen: children.next(),
            companions: children.collect(),
            is_named: false,
        }
    }

    /// Every child whose limits hold.
    fn children(&self) -> impl Iterator<Item = &ChosenChild> {
        self.chosen.iter().chain(&self.companions)
    }

    /// The ID and the identity of each further child whose limits hold, after a group.
    pub fn companions(&self) -> impl Iterator<Item = (&ChildId, Option<&str>)> {
        let companions = self.companions.iter();
        companions.map(|child| (&child.id, child.identity.as_deref()))
    }

    /// The ID under which sessions are stored. `None` for a guest.
    pub fn child(&self) -> Option<&ChildId> {
        if self.is_named {
            self.limits_of()
        } else {
            None
        }
    }

    /// The identity of that child.
    pub fn identity(&self) -> Option<&str> {
        if self.is_named {
            self.limits_identity()
        } else {
            None
        }
    }

    /// The child whose limits hold, even if they now play as a guest.
    pub fn limits_of(&self) -> Option<&ChildId> {
        self.chosen.as_ref().map(|chosen| &chosen.id)
    }

    pub fn limits_identity(&self) -> Option<&str> {
        self.chosen.as_ref()?.identity.as_deref()
    }

    /// The settings to play with. A guest has no name, and is never photographed.
    pub fn profile(&self) -> Profile {
        if !self.companions.is_empty() {
            let profiles: Vec<_> = self.children().map(|child| &child.profile).collect();
            return Profile::shared(&profiles);
        }
        match &self.chosen {
            Some(chosen) if self.is_named => chosen.profile.clone(),
            Some(chosen) => Profile {
                name: None,
                photos: Photos::No,
                ..chosen.profile.clone()
            },
            None => Profile::default(),
        }
    }

    /// The therapist's choice has run out. The child's limits stay.
    pub fn become_guest(&mut self) {
        self.is_named = false;
    }

    /// Whether the child's file has changed since it was read. This is cheap enough to ask before
    /// every step.
    pub fn is_stale(&self, data: &DataFolder) -> bool {
        self.children()
            .any(|child| child.stamp != data.child_stamp(&child.id))
    }

    /// Reads the child's file afresh. True if a session that is open no longer fits it, and must
    /// end.
    pub fn refresh(&mut self, data: &DataFolder) -> bool {
        let before = (self.child().cloned(), self.profile());
        let Some(chosen) = &mut self.chosen else {
            return false;
        };
        if let Err(reason) = chosen.read(data) {
            if self.is_named {
                log::warn!("{reason}");
            }
            self.is_named = false;
        }
        for companion in &mut self.companions {
            // Nothing is stored under their ID, so it is no matter if nothing may be.
            companion.read(data).ok();
        }
        before != (self.child().cloned(), self.profile())
    }
}

impl ChosenChild {
    /// Takes up the file as it now is. It fails if sessions may no longer be stored under this ID.
    fn read(&mut self, data: &DataFolder) -> Result<()> {
        let id = &self.id;
        self.stamp = data.child_stamp(id);
        let Some(child) = data.child(id)? else {
            bail!("\"{id}\" has been erased, so no more sessions are stored under that ID")
        };
        let identity = data.identity_of(id, &child)?;
        if self
            .identity
            .as_ref()
            .is_some_and(|known| *known != identity)
        {
            bail!("\"{id}\" is now another child's ID; choose who is playing again");
        }
        self.identity = Some(identity);
        self.profile = child.profile.clone();
        check_may_play(id, &child)
    }
}

/// The settings of the latest session that was played under `id`.
fn last_played_with(id: &ChildId, data: &DataFolder) -> Option<Profile> {
    let session_list = data
        .sessions(&Filter {
            child: Some(id.to_string()),
            ..Filter::default()
        })
        .ok()?;
    let session = session_list
        .sessions
        .into_iter()
        .rfind(|session| session.owners[0] == id.as_str())?;
    serde_json::from_value(session.profile).ok()
}

fn check_may_play(id: &ChildId, child: &Child) -> Result<()> {
    if child.archived {
        bail!("\"{id}\" is archived; bring them back with `playwall child archive {id} --undo`");
    }
    if let Some(Consent { on, .. }) = child.withdrawal() {
        bail!(
            "consent to keep records of \"{id}\" was withdrawn on {on}; if it has been given again, say so with `playwall child consent`"
        );
    }
    Ok(())
}

/// The warning for a child who is about to play with no consent on record.
pub fn consent_warning(id: &ChildId, data: &DataFolder) -> Option<String> {
    let child = data.child(id).ok()??;
    records::report::words::no_consent(child.lacks_consent().then_some(id))
}
