//! The game as one player sees it. A simulated child acts on nothing else.

use body::Posture;
use perception::{Pairing, PlayerPercept, PostureReading};

use super::{Choices, Game};
use crate::play::playfield::{BodyParts, Playfield};
use crate::play::{Ask, Form, Trial};
use crate::{Package, Profile};

/// The game, from the place of one of its players.
#[derive(Clone, Copy)]
pub(crate) struct PlayerView<'a> {
    game: &'a Game,
    pub place: usize,
}

impl Game {
    /// `place` must be one of the game's.
    pub(crate) fn view_from(&self, place: usize) -> PlayerView<'_> {
        PlayerView { game: self, place }
    }
}

impl<'a> PlayerView<'a> {
    pub fn package(self) -> &'a Package {
        self.game.package()
    }

    pub fn profile(self) -> &'a Profile {
        &self.game.play.players[self.place].profile
    }

    /// What the game was told of this player in the latest step.
    pub fn percept(self) -> &'a PlayerPercept {
        &self.game.play.players[self.place].percept
    }

    pub fn is_here(self) -> bool {
        self.percept().presence.is_here
    }

    /// How long the session has lasted, in seconds. `None` outside a session.
    pub fn session_time_s(self) -> Option<f64> {
        self.game
            .is_in_session()
            .then(|| self.game.session_time_s())
    }

    pub fn max_is_busy(self) -> bool {
        self.game.max_is_busy()
    }

    /// The posture or movement that Max is doing without asking for it.
    pub fn max_is_doing(self) -> Option<&'a str> {
        self.game.play.stage.max.avatar.doing()
    }

    pub fn has_music(self) -> bool {
        self.game.play.stage.props.music.is_some()
    }

    pub fn playfield(self) -> &'a Playfield {
        &self.game.play.stage.props.playfield
    }

    /// Where the parts of this player's figure are, among the sprites.
    pub fn body(self) -> &'a BodyParts {
        self.playfield().body_of(self.place)
    }

    /// Everything that this player can choose now. The bubbles are placed round their own figure.
    pub fn choices(self) -> Choices {
        self.game
            .choices_among(self.game.play.bubbles_of(self.place))
    }

    pub fn trial_under_way(self) -> Option<&'a Trial> {
        self.game.play.players[self.place].trials.under_way()
    }

    /// What this player is being asked for now, and at which level.
    pub fn asking(self) -> Option<(&'a Ask, u32)> {
        let trial = self.trial_under_way()?;
        Some((&trial.ask, trial.level))
    }

    /// The trial under way, if it is a timed hold, a sequence or following along.
    pub fn long_trial(self) -> Option<&'a Trial> {
        let trial = self.trial_under_way();
        trial.filter(|trial| trial.ask.form != Form::Once)
    }

    /// Whether the script is counting this player's repetitions of `posture`.
    pub fn is_counting(self, posture: &str) -> bool {
        self.game.play.players[self.place].counted.contains(posture)
    }

    /// What the script is counting. Of several, it is the one that Max is doing, or else the first.
    pub fn counted_posture(self) -> Option<&'a Posture> {
        let first = self.game.play.players[self.place].counted.first()?;
        let shown = self.max_is_doing().filter(|name| self.is_counting(name));
        self.package().library.posture(shown.unwrap_or(first))
    }

    /// What the judge made of `posture` in the latest step.
    pub fn reading_of(self, posture: &str) -> PostureReading {
        self.percept().posture(posture)
    }

    /// The player for whom this one is waiting: the one whose turn it is, unless this one has a
    /// trial all the same.
    pub fn waiting_for(self) -> Option<Self> {
        let turn = self.game.turn().filter(|&turn| turn != self.place)?;
        let is_idle = self.trial_under_way().is_none();
        is_idle.then(|| self.game.view_from(turn))
    }

    pub fn has_the_turn(self) -> bool {
        self.game.turn() == Some(self.place)
    }

    /// Those who are here, and of whom the script has asked in this state whether they are doing
    /// that with this player. They come from the screen's left.
    pub fn paired_with(self, pairing: Pairing) -> impl DoubleEndedIterator<Item = Self> {
        let asked = &self.game.play.activity.asked_pairs;
        let is_paired = move |other: &Self| {
            let (one, other_place) = (self.place, other.place);
            let pair = (pairing, one.min(other_place), one.max(other_place));
            one != other_place && other.is_here() && asked.contains(&pair)
        };
        (0..self.game.player_count())
            .map(move |place| self.game.view_from(place))
            .filter(is_paired)
    }
}
