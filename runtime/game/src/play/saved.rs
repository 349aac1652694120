//! The start of a session, in the form that is stored.
//!
//! A seed is not enough to replay a session, because `StartSession()` runs in the middle of a
//! script. By then the script may have set variables, given Max lines to say or started a world.
//!
//! Recordings hold these types, so their fields can never be renamed or change their meaning. A new
//! field needs `#[serde(default)]`. The live types are free to change.

mod activity;
mod group;
mod stage;
mod trials;

use std::collections::BTreeMap;
use std::time::Duration;

use acta::ScriptPosition;
use perception::Perceiver;
use perception::saved::SavedPerceiver;
use serde::{Deserialize, Serialize};
use world::Chance;

pub use self::activity::{SavedPlaylist, SavedRunningPlan, SavedRunningWorld};
pub use self::group::SavedGroup;
pub use self::stage::{SavedBubbles, SavedPerformer, SavedProps};
pub use self::trials::SavedTrials;
use super::Play;
use super::activity::Activity;
use super::group::GroupState;
use super::lifecycle::{Lifecycle, ScriptPhase};
use super::player::Player;
use super::stage::StageState;
use crate::output::HintLevel;
use crate::{Brief, Package, Profile, Team};

/// A game just after the step that began a session. Before that step the game still holds the
/// previous child's data, which must not enter this child's recording.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SessionStart {
    pub players: Vec<PlayerSetup>,
    pub brief: Brief,
    pub rng: Chance,
    /// `None` if the script has already met a mistake.
    pub script: Option<ScriptPosition>,
    pub carried: Carried,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<SavedGroup>,
}

/// One player at the start of a session.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlayerSetup {
    pub profile: Profile,
    pub perceiver: SavedPerceiver,
    pub trials: SavedTrials,
    pub repetitions: BTreeMap<String, u32>,
    #[serde(default)]
    pub holds: BTreeMap<String, Duration>,
    pub dismissed: bool,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub remembered: BTreeMap<String, acta::Value>,
}

/// What was already under way when the session began, or began in the same step.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Carried {
    pub clock: Duration,
    /// Why the session has ended, if it ended in its first step.
    pub ending: Option<String>,
    pub state_name: Option<String>,
    pub playlist: SavedPlaylist,
    pub world: Option<SavedRunningWorld>,
    pub plan: Option<SavedRunningPlan>,
    pub max: SavedPerformer,
    pub bubbles: SavedBubbles,
    pub props: SavedProps,
    pub hints: HintLevel,
    #[serde(default)]
    pub follow_speed: Option<f32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub follow_tempo: Option<f32>,
    /// The serial numbers of the trials that have been matched, for the closing film.
    pub matches: Vec<u64>,
    pub last_praise: Option<usize>,
    pub offers_own_stop: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_past_invitation: bool,
}

impl SessionStart {
    pub(crate) fn new(
        play: Play,
        perceivers: Vec<Perceiver>,
        script: Option<ScriptPosition>,
    ) -> Self {
        let Play {
            players,
            stage,
            activity,
            lifecycle,
            ..
        } = play;
        let brief = players[0].brief.clone();
        let setup = |(player, perceiver): (Player, Perceiver)| PlayerSetup {
            profile: player.profile,
            perceiver: perceiver.into(),
            trials: player.trials.into(),
            repetitions: player.repetitions,
            holds: player.holds,
            dismissed: player.dismissed,
            remembered: player.remembered,
        };
        let carried = Carried {
            clock: lifecycle.clock,
            ending: lifecycle.journal.ending().map(String::from),
            state_name: activity.state_name,
            playlist: activity.playlist.into(),
            world: activity.world.map(Into::into),
            plan: activity.plan.map(Into::into),
            max: stage.max.into(),
            bubbles: stage.bubbles.into(),
            props: stage.props.into(),
            hints: stage.hints,
            follow_speed: stage.follow_speed,
            follow_tempo: stage.follow_tempo,
            matches: stage.album.iter().map(|(_, _, serial)| *serial).collect(),
            last_praise: stage.last_praise,
            offers_own_stop: stage.offers_own_stop,
            is_past_invitation: lifecycle.rounds.is_past_invitation,
        };
        Self {
            players: players.into_iter().zip(perceivers).map(setup).collect(),
            brief,
            rng: activity.chance,
            script,
            carried,
            group: None,
        }
    }

    /// The start for the recording of a group's player at `place`.
    pub(crate) fn of_player(
        mut play: Play,
        mut perceivers: Vec<Perceiver>,
        script: Option<ScriptPosition>,
        place: usize,
        package: &Package,
    ) -> Self {
        group::forget_others(&mut play, &mut perceivers, place, package);
        Self {
            group: Some(SavedGroup::of(&play, place)),
            brief: Brief::default(),
            ..Self::new(play, perceivers, script)
        }
    }

    /// The live state again. `None` if there is no player, which only damage can cause.
    pub(crate) fn into_parts(self) -> Option<(Play, Vec<Perceiver>, Option<ScriptPosition>)> {
        let mut players = Vec::new();
        let mut perceivers = Vec::new();
        for setup in self.players {
            perceivers.push(setup.perceiver.into());
            players.push(Player {
                trials: setup.trials.restore(setup.profile.clone()),
                repetitions: setup.repetitions,
                counted: Default::default(),
                holds: setup.holds,
                dismissed: setup.dismissed,
                remembered: setup.remembered,
                ..Player::new(setup.profile)
            });
        }
        if players.len() > Team::ALL.len() {
            return None;
        }
        players.first_mut()?.brief = self.brief;
        let group = GroupState::new(&players);
        let first = players.first()?;
        let carried = self.carried;

        let mut lifecycle = Lifecycle::new(&players);
        lifecycle.clock = carried.clock;
        lifecycle.script = ScriptPhase::Begun;
        lifecycle.rounds.is_past_invitation = carried.is_past_invitation;
        lifecycle.journal.resume_at(Duration::ZERO);
        if let Some(reason) = &carried.ending {
            lifecycle.journal.end(reason);
        }
        let mut stage = StageState {
            max: carried.max.into(),
            bubbles: carried.bubbles.into(),
            props: carried.props.into(),
            hints: carried.hints,
            follow_speed: carried.follow_speed,
            follow_tempo: carried.follow_tempo,
            last_praise: carried.last_praise,
            offers_own_stop: carried.offers_own_stop,
            ..StageState::new(&group.profile)
        };
        for serial in carried.matches {
            stage.add_to_album(0, first.figure(), serial);
        }
        let activity = Activity {
            state_name: carried.state_name,
            playlist: carried.playlist.into(),
            world: carried.world.map(Into::into),
            plan: carried.plan.map(Into::into),
            asked_pairs: Default::default(),
            chance: self.rng,
        };
        let mut play = Play {
            players,
            group,
            stage,
            activity,
            lifecycle,
        };
        if let Some(saved) = self.group {
            saved.restore(&mut play)?;
        }
        Some((play, perceivers, self.script))
    }
}
