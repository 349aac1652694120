//! Settles which of the players the script's words mean.
//!
//! They mean a player who has been singled out, or else the one whose turn it is, or else the whole
//! group. One who plays alone is always meant.

use super::Play;
use super::audience::Audience;
use super::player::Player;
use crate::output::Event;
use crate::{Package, Team};

/// What `ChildName` gives for a whole group.
const WHOLE_GROUP: &str = "my friends";

impl Play {
    pub fn is_group(&self) -> bool {
        self.players.len() > 1
    }

    /// The place of the one player who is meant. `None` if a whole group is.
    pub fn meant(&self) -> Option<usize> {
        if !self.is_group() {
            return Some(0);
        }
        self.group.singled_out.or(self.group.turn)
    }

    /// The place of the player who is meant. Of a whole group, it is the first who is here.
    pub fn place(&self) -> usize {
        let first_here = || self.players.iter().position(Player::is_here);
        self.meant().or_else(first_here).unwrap_or(0)
    }

    /// The player at [`Play::place`].
    pub fn player(&self) -> &Player {
        &self.players[self.place()]
    }

    pub fn player_mut(&mut self) -> &mut Player {
        let place = self.place();
        &mut self.players[place]
    }

    /// The places of all who are meant. Of a whole group, they are those who are here, unless
    /// nobody is.
    pub fn addressed(&self) -> Vec<usize> {
        if let Some(place) = self.meant() {
            return vec![place];
        }
        let is_empty = !self.sees_somebody();
        let places = 0..self.players.len();
        places
            .filter(|&place| is_empty || self.players[place].is_here())
            .collect()
    }

    /// The players at the [addressed](Play::addressed) places.
    pub(super) fn addressed_players(&self) -> impl Iterator<Item = &Player> {
        let places = self.addressed().into_iter();
        places.map(|place| &self.players[place])
    }

    /// Does `work` with the player at `place` singled out.
    pub fn with_player<T>(&mut self, place: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.group.singled_out.replace(place);
        let result = work(self);
        self.group.singled_out = before;
        result
    }

    /// Does `work` once for each player who is addressed.
    pub fn for_each_addressed(&mut self, mut work: impl FnMut(&mut Self)) {
        for place in self.addressed() {
            self.with_player(place, &mut work);
        }
    }

    /// Does `work` once for each player, whether or not they are meant or here.
    pub fn for_each_player(&mut self, mut work: impl FnMut(&mut Self)) {
        for place in 0..self.players.len() {
            self.with_player(place, &mut work);
        }
    }

    /// Those who could take what Max does now as something to copy. There is only one Max, so that
    /// is everybody, except in one player's own turn.
    pub fn audience(&self) -> Audience<'_> {
        let is_meant = |turn: &usize| self.meant() == Some(*turn);
        self.audience_in(self.group.turn.filter(is_meant))
    }

    /// Those whom Max plays with in this `turn`. A player who is away counts, since they may come
    /// back at any moment.
    pub(super) fn audience_in(&self, turn: Option<usize>) -> Audience<'_> {
        match turn {
            Some(place) => Audience {
                players: &self.players[place..=place],
                profile: &self.players[place].profile,
            },
            None => Audience {
                players: &self.players,
                profile: &self.group.profile,
            },
        }
    }

    pub fn sees_somebody(&self) -> bool {
        self.players.iter().any(Player::is_here)
    }

    /// The value of `ChildPresent`: whether a child who is meant is here, and has not yet had their
    /// session.
    pub fn child_is_present(&self) -> bool {
        let is_meant_here = self.meant().is_none_or(|it| self.players[it].is_here());
        is_meant_here && self.is_anyone_present()
    }

    /// The same of any player. A group that has finished is not asked again because one of them has
    /// stepped out and come back.
    pub fn is_anyone_present(&self) -> bool {
        let has_finished = self.players.iter().any(|player| player.dismissed);
        self.sees_somebody() && !has_finished && !self.group.is_joining
    }

    /// What Max calls whoever is meant.
    pub(super) fn childs_name(&self, package: &Package) -> String {
        match self.meant() {
            Some(place) => self.name_of(place, package),
            None => package
                .own_phrase(WHOLE_GROUP)
                .unwrap_or(&package.words.guest)
                .into(),
        }
    }

    /// What Max calls the player at `place`. In a group it is their colour, unless they have a name
    /// that no other player has.
    pub(super) fn name_of(&self, place: usize, package: &Package) -> String {
        let name = self.players[place].profile.name.as_deref();
        if !self.is_group() {
            return name.unwrap_or(&package.words.guest).into();
        }
        let has_it = |player: &&Player| player.profile.name.as_deref() == name;
        let is_shared = self.players.iter().filter(has_it).count() > 1;
        name.filter(|name| !is_shared && !name.trim().is_empty())
            .map_or_else(|| package.team_word(Team::of(place)), String::from)
    }

    /// Logs `event` for the player who is meant, or for all of a whole group.
    pub(super) fn log_own(&mut self, event: Event) {
        let owner = self.meant().filter(|_| self.is_group());
        self.lifecycle.journal.log_for(owner, event);
    }
}
