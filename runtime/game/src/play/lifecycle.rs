//! How far the game has got: its clock, its session, and whether its script may run.

use std::time::Duration;

use super::journal::Journal;
use super::player::Player;
use super::rounds::Rounds;

#[derive(Clone, Debug)]
pub(crate) struct Lifecycle {
    pub journal: Journal,
    /// The time since the screen's first game began. Only animation uses it.
    pub clock: Duration,
    pub script: ScriptPhase,
    pub rounds: Rounds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScriptPhase {
    /// The script will start in the first step, even with nobody there.
    NotBegun,
    /// The script is running, or will start afresh for the next child.
    Begun,
    /// Playwall has ended the session without the script, which must not run on.
    Overruled,
}

impl Lifecycle {
    /// The names of the `players` are kept out of the log.
    pub fn new(players: &[Player]) -> Self {
        let names = players.iter().map(|player| player.profile.name.clone());
        Self {
            journal: Journal::new(names),
            clock: Duration::ZERO,
            script: ScriptPhase::NotBegun,
            rounds: Rounds::default(),
        }
    }

    pub fn advance(&mut self, dt: Duration) {
        self.clock += dt;
        self.journal.advance(dt);
    }
}
