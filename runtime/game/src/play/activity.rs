//! What is being played: the list of postures, the world and the plan that the script has started.

use std::collections::BTreeSet;

use perception::Pairing;
use world::Chance;

use super::playlist::Playlist;
use super::running_plan::RunningPlan;
use super::running_world::RunningWorld;

#[derive(Clone, Debug)]
pub(crate) struct Activity {
    /// The name of the state that the script last entered.
    pub state_name: Option<String>,
    pub playlist: Playlist,
    pub world: Option<RunningWorld>,
    pub plan: Option<RunningPlan>,
    /// What the script has asked of two players since it last entered a state, with the lower place
    /// first. Only simulated children look at this, so it is not stored.
    pub asked_pairs: BTreeSet<(Pairing, usize, usize)>,
    /// The game's one source of chance. Stored sessions depend on the order of its draws.
    pub chance: Chance,
}

impl Activity {
    pub fn new(seed: u64) -> Self {
        Self {
            state_name: None,
            playlist: Playlist::default(),
            world: None,
            plan: None,
            asked_pairs: BTreeSet::new(),
            chance: Chance::new(seed),
        }
    }
}
