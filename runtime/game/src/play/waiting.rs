//! How one player waits while it is another's turn.

use std::time::Duration;

use perception::PlayerPercept;

/// It lasts for one turn.
#[derive(Clone, Debug, Default)]
pub(crate) struct Waiting {
    /// How long the player has been here in this turn.
    pub length: Duration,
    /// They have done what was asked of the other player.
    pub went_out_of_turn: bool,
    /// The script has been told of that.
    pub is_announced: bool,
    /// The serial number of the other's trial, once this player has been seen not to be doing what
    /// it asks. What they were doing already is no answer to it.
    watched: Option<u64>,
}

/// What the player whose turn it is was last asked for.
pub(super) struct AskedOfOther {
    pub serial: u64,
    pub postures: Vec<String>,
    pub is_under_way: bool,
}

impl Waiting {
    /// Takes in the last `dt`. A player who copies Max a moment after the other has finished has
    /// still gone out of turn.
    pub(super) fn follow(
        &mut self,
        dt: Duration,
        percept: &PlayerPercept,
        asked: Option<&AskedOfOther>,
    ) {
        self.length += dt;
        let Some(asked) = asked else { return };
        let mut readings = asked.postures.iter().map(|name| percept.posture(name));
        if percept.is_unsure {
            self.watched = None;
        } else if self.watched == Some(asked.serial) {
            self.went_out_of_turn |= readings.any(|reading| reading.is_done);
        } else if asked.is_under_way && !readings.any(|it| it.is_doing || it.is_done) {
            self.watched = Some(asked.serial);
        }
    }
}
