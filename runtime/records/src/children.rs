//! Children's profiles. Each child has one small file, named by their pseudonym.

mod change;
mod consent;
mod edits;
mod goal;
mod identity;
mod revising;

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use game::Profile;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub use self::consent::{Consent, Purpose};
pub use self::goal::{Bend, Goal, Help, Measure, Revision, Scale, Template};
pub(crate) use self::identity::{Identities, is_derived};
use crate::files::names_in;
use crate::versioned::read_json;
use crate::{ChildId, DataFolder, Error, Visit};

/// All that is kept about a child, apart from their sessions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Child {
    /// A random string that is made when the child is added, and is the same on every kiosk. Their
    /// ID tells them apart only from the other children on one kiosk. A profile from the first
    /// release has no identity until it is next stored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub identity: Option<String>,
    /// How play is fitted to the child.
    pub profile: Profile,
    #[serde(default)]
    pub goals: Vec<Goal>,
    /// Every consent given or withdrawn, oldest first.
    #[serde(default)]
    pub consents: Vec<Consent>,
    /// For each game, the goals from which each of their sessions is planned.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub plans: BTreeMap<String, game::plan::Wish>,
    /// What they do in a visit, and what they work for.
    #[serde(default, skip_serializing_if = "Visit::is_usual")]
    pub visit: Visit,
    /// The child no longer attends. Nothing of theirs is lost.
    #[serde(default)]
    pub archived: bool,
    /// When the file was last stored.
    #[serde(default)]
    pub changed: Option<Timestamp>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    edits: Option<edits::Edits>,
}

/// Differs whenever a child's file has been changed, replaced or removed. It is far cheaper to get
/// than the file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FileStamp([i64; 4]);

pub(crate) const CHILDREN: &str = "children";
const FORMAT: u32 = 1;
const REMEDY: &str =
    "Restore a backup, which mends it. With no backup, delete the file and add the child again";

impl Child {
    /// Names the first setting or goal that is out of its range.
    pub fn check(&self) -> Result<(), String> {
        self.profile.check()?;
        self.visit.check()?;
        self.goals.iter().try_for_each(Goal::check)
    }
}

impl DataFolder {
    /// Every child who has a profile, archived or not.
    pub fn children(&self) -> Vec<ChildId> {
        let names = names_in(&self.join(CHILDREN)).unwrap_or_default();
        let mut ids: Vec<ChildId> = names
            .iter()
            .filter_map(|name| name.strip_suffix(".json")?.parse().ok())
            .collect();
        ids.sort();
        ids
    }

    /// Pseudonyms that no child has, or is known to have had.
    pub fn unused_ids(&self) -> Result<impl Iterator<Item = ChildId> + use<>, Error> {
        let known = self.children().into_iter().map(|id| id.to_string());
        let audited = self
            .audit()?
            .entries
            .into_iter()
            .filter_map(|entry| entry.child);
        let used: BTreeSet<_> = audited.chain(known).collect();
        Ok((1..)
            .map(|number| format!("c{number:03}"))
            .filter(move |id| !used.contains(id))
            .filter_map(|id| id.parse().ok()))
    }

    /// The file of `id`, if they have one.
    pub fn child(&self, id: &ChildId) -> Result<Option<Child>, Error> {
        let path = self.child_path(id);
        let Some(child) = read_json::<Child>(&path, FORMAT, REMEDY)? else {
            return Ok(None);
        };
        child.check().map_err(|problem| Error::Damaged {
            path,
            problem,
            remedy: REMEDY,
        })?;
        Ok(Some(child))
    }

    /// The file of `id`, who must have one.
    pub fn existing_child(&self, id: &ChildId) -> Result<Child, Error> {
        self.child(id)?.ok_or_else(|| self.unknown_child(id))
    }

    /// The error for an ID that nobody has.
    pub fn unknown_child(&self, id: &ChildId) -> Error {
        let known = self.children();
        let guess = acta::nearest(id.as_str(), known.iter().map(ChildId::as_str));
        let guess = guess.map_or(String::new(), |near| {
            format!("did you mean \"{near}\"? If not, ")
        });
        Error::Refused(format!(
            "there is no child called \"{id}\"; {guess}add them with `playwall child add {id}`"
        ))
    }

    /// The stamp of the file of `id`, whether or not there is one.
    pub fn child_stamp(&self, id: &ChildId) -> FileStamp {
        let Ok(metadata) = std::fs::metadata(self.child_path(id)) else {
            return FileStamp::default();
        };
        FileStamp([
            metadata.ino().cast_signed(),
            metadata.len().cast_signed(),
            metadata.ctime(),
            metadata.ctime_nsec(),
        ])
    }

    /// The child whom a log calls `id`, if they have a file that can be read.
    pub(crate) fn readable_child(&self, id: &str) -> Option<Child> {
        self.child(&id.parse().ok()?).ok()?
    }

    /// Every child whose file can be read, by their ID.
    pub(crate) fn readable_children(&self) -> BTreeMap<String, Child> {
        let read = |id: ChildId| Some((id.to_string(), self.child(&id).ok()??));
        self.children().into_iter().filter_map(read).collect()
    }

    pub(crate) fn child_path(&self, id: &ChildId) -> PathBuf {
        self.join(CHILDREN).join(format!("{id}.json"))
    }
}
