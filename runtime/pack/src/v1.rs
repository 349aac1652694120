//! Reads what Playwall's first release stored, which is format 1.
//!
//! That release began a recording with its whole game state. The types here have that state's
//! shape, and are turned into a [`SessionStart`] in memory. The files are never rewritten. Fields
//! that a replay does not need are left out, and are passed over when they are read.
//!
//! That release did not store its built-in postures and words with a session, so the folder `v1`
//! has a copy of them. Nothing here or in that folder may ever change.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use acta::ScriptPosition;
use body::SavedMotion;
use game::saved::{
    Carried, PlayerSetup, SavedBubbles, SavedPerformer, SavedPlaylist, SavedProps,
    SavedRunningPlan, SavedRunningWorld, SavedTrials, SessionStart,
};
use game::{Brief, BuiltIn, HintLevel, Profile};
use include_dir::{Dir, include_dir};
use perception::saved::{SavedMirror, SavedPerceiver, SavedPosture, SavedPresence};
use serde::Deserialize;
use serde::de::IgnoredAny;
use world::Chance;

static POSTURES: Dir = include_dir!("$CARGO_MANIFEST_DIR/v1/postures");
static WORDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/v1/words");
const DIFFICULTY: &str = include_str!("../v1/difficulty.ron");

/// The postures and words that came with the first release.
pub(crate) fn built_in() -> Arc<BuiltIn> {
    static BUILT_IN: LazyLock<Arc<BuiltIn>> =
        LazyLock::new(|| Arc::new(BuiltIn::embedded(&POSTURES, &WORDS, DIFFICULTY)));
    BUILT_IN.clone()
}

#[derive(Deserialize)]
pub(crate) struct GameState {
    machine: Option<ScriptPosition>,
    play: Play,
}

#[derive(Deserialize)]
struct Play {
    journal: Journal,
    max: SavedPerformer,
    trials: SavedTrials,
    presence: SavedPresence,
    bubbles: SavedBubbles,
    dismissed: bool,
    profile: Profile,
    player: Option<u32>,
    chance: Chance,
    clock: Duration,
    state: Option<String>,
    watch: Watch,
    observer: Observer,
    motion: SavedMotion,
    mirror: SavedMirror,
    playlist: SavedPlaylist,
    hints: HintLevel,
    props: SavedProps,
    #[serde(default)]
    outing: Option<SavedRunningWorld>,
    #[serde(default)]
    brief: Brief,
    #[serde(default)]
    schedule: Option<SavedRunningPlan>,
    offers_own_stop: bool,
    last_praise: Option<usize>,
    album: Vec<(IgnoredAny, IgnoredAny, u64)>,
}

#[derive(Deserialize)]
struct Journal {
    phase: Phase,
}

#[derive(Deserialize)]
enum Phase {
    Closed,
    Active,
    Ending { reason: String },
}

#[derive(Deserialize)]
struct Watch {
    postures: BTreeMap<String, SavedPosture>,
}

#[derive(Deserialize)]
struct Observer {
    learnt: Option<(f32, f32)>,
}

impl From<GameState> for SessionStart {
    fn from(GameState { machine, play }: GameState) -> Self {
        // In format 1 the judge kept the counts that a script reads as `Repetitions`.
        let mut repetitions = BTreeMap::new();
        for (name, posture) in &play.watch.postures {
            repetitions.insert(name.clone(), posture.effort.repetitions);
        }
        let perceiver = SavedPerceiver {
            person: play.player,
            presence: play.presence,
            size_and_tilt: play.observer.learnt,
            postures: play.watch.postures,
            motion: play.motion,
            mirror: play.mirror,
        };
        let player = PlayerSetup {
            profile: play.profile,
            perceiver,
            trials: play.trials,
            repetitions,
            holds: Default::default(),
            dismissed: play.dismissed,
            remembered: Default::default(),
        };
        let ending = match play.journal.phase {
            Phase::Ending { reason } => Some(reason),
            Phase::Closed | Phase::Active => None,
        };
        let carried = Carried {
            clock: play.clock,
            ending,
            state_name: play.state,
            playlist: play.playlist,
            world: play.outing,
            plan: play.schedule,
            max: play.max,
            bubbles: play.bubbles,
            props: play.props,
            hints: play.hints,
            follow_speed: None,
            follow_tempo: None,
            matches: play.album.iter().map(|(_, _, serial)| *serial).collect(),
            last_praise: play.last_praise,
            offers_own_stop: play.offers_own_stop,
            is_past_invitation: false,
        };
        Self {
            players: vec![player],
            brief: play.brief,
            rng: play.chance,
            script: machine,
            carried,
            group: None,
        }
    }
}
