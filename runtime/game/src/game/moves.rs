//! Shows what the script is doing, for the studio and for the proof.

use std::time::Duration;

use acta::{Machine, Value};

use super::Game;
use crate::play::Move;
use crate::vocabulary::Name;

impl Game {
    /// Starts keeping the script's moves, until [`Game::take_moves`] takes them.
    pub fn note_moves(&mut self) {
        self.moves.get_or_insert_default();
    }

    /// The moves since the last call, in order.
    pub fn take_moves(&mut self) -> Vec<Move> {
        self.moves.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// The state that the script is in.
    pub fn state_name(&self) -> Option<&str> {
        self.machine.as_ref()?.state_name(&self.package.script)
    }

    /// The script's `Time` and `Count`.
    pub fn time_and_count(&self) -> (Duration, u64) {
        match &self.machine {
            Some(machine) => (machine.time(), machine.count()),
            None => (Duration::ZERO, 0),
        }
    }

    /// Each posture or movement that the script is counting, and how often it has been done.
    pub fn repetitions(&self) -> impl Iterator<Item = (&str, u32)> {
        let player = self.play.player();
        player.counted.iter().map(move |name| {
            let count = player.repetitions.get(name).copied().unwrap_or(0);
            (name.as_str(), count)
        })
    }

    /// The script's variables.
    pub fn variables(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.machine
            .iter()
            .flat_map(|machine| machine.variables(&self.package.script))
    }

    /// What the script's last step cost.
    pub(crate) fn script_work(&self) -> usize {
        self.machine.as_ref().map_or(0, Machine::work)
    }

    /// How many things and pieces of ACTA the world's last tick looked at.
    pub(crate) fn world_work(&self) -> usize {
        match &self.play.activity.world {
            Some(running) => running.world.tally.work,
            None => 0,
        }
    }

    /// The keys that the rules in play are waiting for.
    pub fn awaited_keys(&self) -> Vec<String> {
        let Some(machine) = &self.machine else {
            return Vec::new();
        };
        let mut keys = machine.awaited(&self.package.script, Name::PressedButton as usize);
        keys.extend(machine.awaited(&self.package.script, Name::ReleasedButton as usize));
        keys
    }
}
