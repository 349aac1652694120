//! The time before a group's session, in which each player steps on to their spot.

use super::Play;
use super::player::Player;
use crate::Package;
use crate::output::{Chime, Cue};

const CALL: &str = "Come and stand on your spot!";

impl Play {
    /// Ends the joining once all have joined, and begins it again when nobody has a spot.
    pub(super) fn follow_joining(&mut self, package: &Package) {
        if !self.is_group() {
            return;
        }
        let is_between_sessions = !self.lifecycle.journal.is_open();
        if self.players.iter().all(Player::has_spot) {
            self.group.is_joining = false;
        } else if is_between_sessions && !self.players.iter().any(Player::has_spot) {
            self.group.is_joining = true;
        }
        if self.group.is_joining
            && !self.group.has_called
            && let Some(call) = package.own_phrase(CALL)
        {
            self.stage.max.speech.add(call.into());
        }
        self.group.has_called = self.group.is_joining;
    }

    /// Ends the joining if anybody has joined. The others can still join later.
    pub(super) fn start_without_the_rest(&mut self) {
        if self.players.iter().any(Player::has_spot) {
            self.group.is_joining = false;
        }
    }

    /// Greets the player who is meant, who has just joined.
    pub(super) fn welcome(&mut self) {
        self.cheer();
        if !self.group.profile.calm {
            self.cue(Cue::Chime(Chime::Appear));
        }
    }
}
