//! What the kiosk remembers from one start to the next.

use std::collections::BTreeMap;

use game::Words;
use records::translation::tr;
use records::{ChildId, DataFolder};
use runner::faults::boot_id;
use runner::player::Player;
use serde::{Deserialize, Serialize};

use crate::channels::Selection;
use crate::guide_step::GuideStep;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    pub game: Option<String>,
    pub kept_child: Option<String>,
    /// The identity of the child whose limits hold. After a crash they may well be in front of the
    /// wall still.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limits_of: Option<String>,
    /// That child's ID, which is all there is to go by if their file is damaged.
    #[serde(skip_serializing_if = "Option::is_none")]
    limited_child: Option<String>,
    /// After a group, the ID and the identity of each other child whose limits hold.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    companions: Vec<(String, Option<String>)>,
    pub therapist: Option<String>,
    /// The game of the session that is open, and the ID of the boot in which that session began.
    playing: Option<(String, String)>,
    pub failures: BTreeMap<String, Failures>,
    /// The code of the wall's language, if one has been chosen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// The first-start guide has been gone through, or was never needed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_set_up: bool,
    /// The step that the guide has reached, while it is under way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guide_step: Option<GuideStep>,
}

/// A game's sessions that have failed, one after another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Failures {
    pub count: u32,
    /// The last mistake, in English.
    last: String,
}

const FILE: &str = "wall.json";
const FORMAT: u32 = 1;
const MAX_FAILURES: u32 = 3;
/// What is stored as the mistake of a session that Playwall did not survive.
const CRASH: &str = "Playwall stopped in the middle of this game, and had to start again.";

impl Failures {
    /// The last mistake, in the wall's language if it is one of the kiosk's own.
    pub fn last_mistake(&self) -> &str {
        if self.last == CRASH {
            tr("Playwall stopped in the middle of this game, and had to start again.")
        } else {
            &self.last
        }
    }
}

impl Memory {
    /// A damaged file is treated as a missing one, since nothing in it is worth stopping for.
    pub fn load(data: &DataFolder) -> Self {
        match records::read_json(&data.join(FILE), FORMAT, "The kiosk starts afresh") {
            Ok(memory) => memory.unwrap_or_default(),
            Err(error) => {
                log::warn!("{error}");
                Self::default()
            }
        }
    }

    /// Changes what is stored, and gives the result.
    pub fn change(data: &DataFolder, change: impl FnOnce(&mut Self)) -> Self {
        let mut memory = Self::load(data);
        memory.update(data, change);
        memory
    }

    /// Makes a change and stores it. The change holds for this run even if it cannot be stored.
    pub fn update(&mut self, data: &DataFolder, change: impl FnOnce(&mut Self)) {
        let before = self.clone();
        change(self);
        if *self != before {
            let stored = data.store_json(&data.join(FILE), FORMAT, self);
            if let Err(error) = stored {
                log::warn!("{error}");
            }
        }
    }

    /// The code of the wall's language.
    pub fn language(&self) -> &str {
        self.language.as_deref().unwrap_or(Words::USUAL_LANGUAGE)
    }

    /// Of a group, only the limits are remembered.
    pub fn remember(&mut self, selection: &Selection) {
        let player = &selection.player;
        let kept_child = player.child().filter(|_| selection.is_kept);
        self.kept_child = kept_child.map(ChildId::to_string);
        self.limits_of = player.limits_identity().map(Into::into);
        self.limited_child = player.limits_of().map(ChildId::to_string);
        self.companions = player
            .companions()
            .map(|(id, identity)| (id.to_string(), identity.map(Into::into)))
            .collect();
    }

    /// Who plays when the kiosk starts.
    pub fn selection(&self, data: &DataFolder) -> Selection {
        let identity = self.limits_of.as_deref();
        if let Some(id) = remembered_id(self.kept_child.as_deref(), identity, data) {
            return match Player::named(Some(&id), data) {
                Ok(player) => Selection {
                    is_kept: true,
                    ..Selection::once(player)
                },
                Err(error) => {
                    log::warn!("{error}");
                    Selection::once(Player::with_limits_of(&id, data))
                }
            };
        }
        let mut ids = vec![remembered_id(self.limited_child.as_deref(), identity, data)];
        for (id, identity) in &self.companions {
            ids.push(remembered_id(Some(id.as_str()), identity.as_deref(), data));
        }
        let limited = ids.iter().flatten();
        let players: Vec<_> = limited.map(|id| Player::with_limits_of(id, data)).collect();
        Selection::once(Player::with_limits_of_all(&players))
    }

    pub fn begin(&mut self, game: String) {
        self.playing = Some((game, boot_id()));
    }

    /// Notes the end of the open session. One that ends well clears its game's failures.
    pub fn end(&mut self, mistake: Option<String>) {
        let Some((game, _)) = self.playing.take() else {
            return;
        };
        match mistake {
            Some(mistake) => {
                let failures = self.failures.entry(game).or_default();
                failures.count += 1;
                failures.last = mistake;
            }
            None => self.forgive(&game),
        }
    }

    /// A session that was left open is a crash, unless the whole machine has started again, as
    /// after a power cut.
    pub fn recover(&mut self) {
        self.playing.take_if(|(_, began_in)| *began_in != boot_id());
        self.end(Some(CRASH.into()));
    }

    /// Forgets that `game` has failed.
    pub fn forgive(&mut self, game: &str) {
        self.failures.remove(game);
    }

    /// Whether `game` has failed so often that the kiosk no longer starts it by itself.
    pub fn is_set_aside(&self, game: &str) -> bool {
        self.failures
            .get(game)
            .is_some_and(|failures| failures.count >= MAX_FAILURES)
    }
}

/// Reads a stored ID, unless that child has been erased or the ID has gone to another child. It is
/// trusted if there is no `identity` to compare, or if the child's file is damaged.
fn remembered_id(
    stored: Option<&str>,
    identity: Option<&str>,
    data: &DataFolder,
) -> Option<ChildId> {
    let id: ChildId = stored?.parse().ok()?;
    let Some(remembered) = identity else {
        return Some(id);
    };
    let Ok(child) = data.child(&id) else {
        return Some(id);
    };
    let identity = data.identity_of(&id, &child?).ok()?;
    if identity == remembered {
        Some(id)
    } else {
        None
    }
}
