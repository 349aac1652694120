//! What a game tells of each of its players. A place counts from 0, from the screen's left.

use super::Game;
use crate::play::{Ask, TrialSnapshot};
use crate::{Brief, Logged, NAME_PLACEHOLDER, Profile, Team};

impl Game {
    /// How many play, from 1 to 4.
    pub fn player_count(&self) -> usize {
        self.play.players.len()
    }

    /// Sets what the next session takes from the record of the child at `place`.
    pub fn brief_of(&mut self, place: usize, brief: Brief) {
        self.play.players[place].brief = brief;
    }

    /// One player's own settings.
    pub fn profile_of(&self, place: usize) -> &Profile {
        &self.play.players[place].profile
    }

    /// Whether the player is an adult, who is never recorded.
    pub fn is_partner(&self, place: usize) -> bool {
        self.play.players[place].is_partner
    }

    /// Whether the player has ever stepped on to their spot. One who plays alone need not.
    pub fn has_joined(&self, place: usize) -> bool {
        !self.play.is_group() || self.play.players[place].percept.person.is_some()
    }

    /// Whether the player is in front of the camera.
    pub fn is_here(&self, place: usize) -> bool {
        self.play.players[place].is_here()
    }

    /// Whether the game is waiting for a group to step on to their spots.
    pub fn is_joining(&self) -> bool {
        self.play.group.is_joining
    }

    /// The place whose turn it is. `None` is everyone's turn.
    pub fn turn(&self) -> Option<usize> {
        self.play.turn()
    }

    /// What the player is being asked for now, and at which level.
    pub fn asking_of(&self, place: usize) -> Option<(&Ask, u32)> {
        let trial = self.play.players[place].trials.under_way()?;
        Some((&trial.ask, trial.level))
    }

    /// How the player's open trial is going, once it has been shown.
    pub fn attempt_of(&self, place: usize) -> Option<TrialSnapshot> {
        self.play.players[place].attempt(&self.package)
    }

    /// `line` as it belongs in the player's own log, where the others are known only by their
    /// colours. `None` if it is another player's line.
    pub fn line_for(&self, place: usize, line: &Logged) -> Option<Logged> {
        if line.player.is_some_and(|owner| owner != place) {
            return None;
        }
        let mut own = line.clone();
        own.player = None;
        if !self.play.is_group() {
            return Some(own);
        }
        for text in own.event.texts() {
            for team in Team::ALL {
                let known_as = if team == Team::of(place) {
                    NAME_PLACEHOLDER.into()
                } else {
                    self.package.team_word(team)
                };
                *text = text.replace(team.placeholder(), &known_as);
            }
        }
        Some(own)
    }
}
