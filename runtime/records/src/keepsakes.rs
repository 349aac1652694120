//! What visits keep of a child beside their file: their rewards, their stickers, and the place
//! that a visit has reached.
//!
//! Each child has a folder under `visits`, named by their identity, which a restore never changes
//! as it can an ID. Play writes here without the data folder's lock, so each sticker is a file of
//! its own, and two copies of an album are joined by taking the files of both.

use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use crate::files::{names_in, open, remove, replace};
use crate::ids::{digest, random_letters};
use crate::versioned::read_json;
use crate::visit::{Activity, Medium, Reward};
use crate::{Child, ChildId, DataFolder, Error};

/// How far a visit has got. It is stored as the visit goes on, and removed at its end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unfinished {
    /// The `visit` in the first line of each of its logs.
    pub id: String,
    /// The child's list when the visit began.
    listed: Vec<Activity>,
    /// That list, as the child's goals have shaped it, and as the therapist has lengthened and
    /// reordered it.
    pub activities: Vec<Activity>,
    /// The place in that list of the activity under way, from 0.
    pub now: usize,
    /// How much of that activity has been played.
    pub played_s: f64,
    /// The tokens on the board.
    pub tokens: u32,
    /// When this was stored.
    pub at: Timestamp,
}

pub(crate) const VISITS: &str = "visits";
const REWARDS: &str = "rewards";
const STICKERS: &str = "stickers";
const UNFINISHED: &str = "unfinished.json";
const FORMAT: u32 = 1;
/// A visit that was cut short longer ago than this belongs to another day.
const TAKE_UP_WITHIN: SignedDuration = SignedDuration::from_hours(12);

impl Unfinished {
    /// A new visit, with an ID of its own.
    pub fn at_start_of(activities: Vec<Activity>) -> Self {
        Self {
            id: random_letters(12),
            listed: activities.clone(),
            activities,
            now: 0,
            played_s: 0.0,
            tokens: 0,
            at: Timestamp::now(),
        }
    }

    /// How long the rest of the list takes, apart from its rewards.
    pub fn minutes_left(&self) -> f64 {
        let rest = self.activities.iter().skip(self.now);
        (Activity::total_minutes(rest) - self.played_s / 60.0).max(0.0)
    }

    fn can_be_taken_up(&self) -> bool {
        let is_recent = Timestamp::now().duration_since(self.at).abs() < TAKE_UP_WITHIN;
        let makes_sense = self.now < self.activities.len()
            && self.played_s >= 0.0
            && self.activities.iter().all(|it| it.check().is_ok());
        is_recent && makes_sense
    }
}

impl DataFolder {
    /// The child's visit that was cut short today, unless they have been given another list since.
    pub fn unfinished_visit(&self, id: &ChildId) -> Option<Unfinished> {
        let child = self.readable_child(id.as_str())?;
        let identity = self.identity_of(id, &child).ok()?;
        let path = self.join(folder_of(&identity)).join(UNFINISHED);
        let stored = read_json::<Unfinished>(&path, FORMAT, "The visit starts afresh");
        let visit = stored.inspect_err(|error| log::warn!("{error}")).ok()??;
        (visit.can_be_taken_up() && visit.listed == child.visit.list()).then_some(visit)
    }

    /// Stores how far a child's visit has got, or with `None` that it is over.
    pub fn keep_place(&self, identity: &str, place: Option<&Unfinished>) -> Result<(), Error> {
        let path = self.join(folder_of(identity)).join(UNFINISHED);
        let Some(place) = place else {
            return remove(&path).map_err(Error::writing(&path));
        };
        self.make(&folder_of(identity))?;
        self.store_json(&path, FORMAT, place)
    }

    /// About when the child with this identity last had a visit. It is cheap to ask.
    pub fn last_visit(&self, identity: &str) -> Option<Timestamp> {
        let folder = std::fs::metadata(self.join(folder_of(identity))).ok()?;
        Timestamp::from_second(folder.mtime()).ok()
    }

    /// The names of the stickers that a child has won, oldest first. One may be there many times.
    pub fn album(&self, identity: &str) -> Vec<String> {
        let files = names_in(&self.join(folder_of(identity)).join(STICKERS)).unwrap_or_default();
        let won = files.iter().filter(|file| !file.starts_with('.'));
        won.filter_map(|file| Some(file.split_once('-')?.1.into()))
            .collect()
    }

    /// Puts the sticker called `name` in a child's album.
    pub fn add_sticker(&self, identity: &str, name: &str) -> Result<(), Error> {
        let number = self.album(identity).len() + 1;
        let folder = self.make(&format!("{}/{STICKERS}", folder_of(identity)))?;
        self.store(&folder.join(format!("{number:05}-{name}")), b"")
    }

    /// Where the reward's file called `file` is kept.
    pub fn reward_path(&self, identity: &str, file: &str) -> PathBuf {
        self.join(folder_of(identity)).join(REWARDS).join(file)
    }

    /// Copies the file at `from`, which is known to play for `seconds`, and makes it one of the
    /// child's rewards. It takes the place of any reward called `name`.
    pub fn add_reward_file(
        &self,
        id: &ChildId,
        name: &str,
        from: &Path,
        medium: Medium,
        seconds: f64,
        by: &str,
    ) -> Result<Reward, Error> {
        let file = random_letters(12);
        let reward = Reward::File {
            medium,
            name: name.into(),
            file: file.clone(),
            seconds,
        };
        let mut source = open(from, Reward::MOST_BYTES).map_err(Error::reading(from))?;
        self.change_rewards(id, by, |child, identity| {
            let rewards = &mut child.visit.rewards;
            rewards.retain(|other| other.name() != reward.name());
            rewards.push(reward.clone());
            child.check().map_err(Error::Refused)?;
            self.make(&format!("{}/{REWARDS}", folder_of(identity)))?;
            let path = self.reward_path(identity, &file);
            replace(&path, |copy| io::copy(&mut source, copy).map(drop))
                .map_err(Error::writing(&path))
        })?;
        Ok(reward)
    }

    /// Makes `game` one of the child's rewards.
    pub fn add_reward_game(&self, id: &ChildId, game: &str, by: &str) -> Result<(), Error> {
        self.change_rewards(id, by, |child, _| {
            let rewards = &mut child.visit.rewards;
            rewards.retain(|other| other.name() != game);
            rewards.push(Reward::Game { game: game.into() });
            Ok(())
        })
    }

    /// Takes away the child's reward called `name`, and its file.
    pub fn remove_reward(&self, id: &ChildId, name: &str, by: &str) -> Result<(), Error> {
        self.change_rewards(id, by, |child, _| {
            let rewards = &mut child.visit.rewards;
            let Some(place) = rewards.iter().position(|reward| reward.name() == name) else {
                return Err(Error::Refused(format!(
                    "\"{id}\" has no reward called \"{name}\"; `playwall child reward {id}` lists them"
                )));
            };
            rewards.remove(place);
            Ok(())
        })
    }

    /// Gives `change` the child's file and their identity, and then removes the files that are no
    /// longer rewards.
    fn change_rewards(
        &self,
        id: &ChildId,
        by: &str,
        change: impl FnOnce(&mut Child, &str) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.change_child(id, by, |child| {
            let identity = self.identity_of(id, child)?;
            change(child, &identity)
        })?;
        let _lock = self.lock()?;
        self.drop_unused_rewards(&self.existing_child(id)?)
    }

    /// Removes the files in the child's folder that none of their rewards names.
    fn drop_unused_rewards(&self, child: &Child) -> Result<(), Error> {
        let Some(identity) = &child.identity else {
            return Ok(());
        };
        let folder = self.join(folder_of(identity)).join(REWARDS);
        let rewards = &child.visit.rewards;
        for file in names_in(&folder).map_err(Error::reading(&folder))? {
            if !rewards
                .iter()
                .any(|reward| reward.file() == Some(file.as_str()))
            {
                remove(&folder.join(file)).map_err(Error::writing(&folder))?;
            }
        }
        Ok(())
    }

    /// Removes the folder of a child who is being erased. Their file may be too damaged to give
    /// their identity, so this removes every folder that is not known to be another child's. If
    /// another child's file is damaged too, it removes only the one that is certain.
    pub(crate) fn drop_keepsakes(&self, id: &ChildId) -> Result<(), Error> {
        let folder_name = |id: &ChildId| {
            let child = self.child(id).ok()??;
            Some(digest(&self.identity_of(id, &child).ok()?))
        };
        let own = folder_name(id);
        let children = self.children();
        let others = children.iter().filter(|other| *other != id);
        let of_others: Option<Vec<String>> = others.map(folder_name).collect();
        let visits = self.join(VISITS);
        for name in names_in(&visits).map_err(Error::reading(&visits))? {
            let is_nobody_elses = of_others.as_ref().is_some_and(|it| !it.contains(&name));
            if own.as_ref() == Some(&name) || is_nobody_elses {
                remove(&visits.join(name)).map_err(Error::writing(&visits))?;
            }
        }
        Ok(())
    }

    /// Takes from a backup what it keeps of `theirs`, for the child whom `id` means here. A visit's
    /// place is taken only if there is none.
    pub(crate) fn merge_keepsakes(
        &self,
        staged: &DataFolder,
        theirs: &str,
        id: &ChildId,
    ) -> Result<(), Error> {
        let Some(child) = self.readable_child(id.as_str()) else {
            return Ok(());
        };
        let ours = folder_of(&self.identity_of(id, &child)?);
        for part in ["", REWARDS, STICKERS] {
            let from = staged.join(folder_of(theirs)).join(part);
            for name in names_in(&from).map_err(Error::reading(&from))? {
                let to = self.make(&format!("{ours}/{part}"))?.join(&name);
                if from.join(&name).is_file() && !to.exists() {
                    std::fs::rename(from.join(&name), &to).map_err(Error::writing(&to))?;
                }
            }
        }
        self.drop_unused_rewards(&child)
    }
}

/// An identity is read from a file that can be edited, so only its digest is used as a name.
fn folder_of(identity: &str) -> String {
    format!("{VISITS}/{}", digest(identity))
}
