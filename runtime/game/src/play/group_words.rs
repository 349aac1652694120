//! The vocabulary's words for groups. Scripts number the players from 1, and places count from 0.

use acta::Value;
use perception::Pairing;

use super::{Host, Play};
use crate::Team;
use crate::vocabulary::Name;

/// A script can keep this many values for each player.
const MOST_REMEMBERED: usize = 1000;

impl Host<'_> {
    pub(super) fn run_group_command(&mut self, name: Name, args: &[Value]) -> Result<(), String> {
        let first = args.first().unwrap_or(&Value::Null);
        match name {
            Name::GiveTurn => {
                let turn = self.play.place_or_everyone(first)?;
                self.play.give_turn(turn, self.package);
            }
            Name::NextTurn => self.play.next_turn(self.package),
            Name::EveryonesTurn => self.play.give_turn(None, self.package),
            Name::Remember => {
                let value = args.get(1).unwrap_or(&Value::Null);
                self.play.remember(&label(first), value)?;
            }
            // `ForPlayers` is read from the script before play.
            _ => {}
        }
        Ok(())
    }

    pub(super) fn ask_group(&mut self, name: Name, args: &[Value]) -> Value {
        let play = &mut *self.play;
        match name {
            Name::PlayerCount => (play.players.len() as f64).into(),
            Name::ThisPlayer => play.meant().map_or(0.0, number_of).into(),
            Name::Turn => play.turn().map_or(0.0, number_of).into(),
            Name::PlayerColour => {
                let word = play.meant().map_or("", |place| Team::of(place).word());
                word.to_lowercase().into()
            }
            Name::IsPartner => (play.meant().is_some() && play.player().is_partner).into(),
            Name::AreTouching => play.are_paired(Pairing::Touching, args).into(),
            Name::AreMatching => play.are_paired(Pairing::Matching, args).into(),
            _ => {
                let label = label(args.first().unwrap_or(&Value::Null));
                let kept = play.player().remembered.get(&label);
                kept.cloned().unwrap_or(Value::Number(0.0))
            }
        }
    }
}

impl Play {
    /// The place of the player who has this `number`, if there is one.
    pub(super) fn place_numbered(&self, number: &Value) -> Option<usize> {
        (0..self.players.len()).find(|&place| number.as_number() == Some(number_of(place)))
    }

    /// The same where there must be such a player. 0 stands for everyone, and gives `None`.
    pub(super) fn place_or_everyone(&self, number: &Value) -> Result<Option<usize>, String> {
        let place = self.place_numbered(number);
        if place.is_none() && number.as_number() != Some(0.0) {
            return Err(format!(
                "there is no player {number}. They are numbered from 1 to PlayerCount, which is {}",
                self.players.len()
            ));
        }
        Ok(place)
    }

    /// The place of the player who is meant, or else those of the whole group, in view or not.
    pub(super) fn meant_or_all(&self) -> std::ops::Range<usize> {
        match self.meant() {
            Some(place) => place..place + 1,
            None => 0..self.players.len(),
        }
    }

    /// The places of each two players who are doing that together, with the lower first.
    pub(super) fn pairs(&self, pairing: Pairing) -> Vec<[usize; 2]> {
        let all = (0..self.players.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
        // A child's recording may have only one side's reading of a pair.
        let has = |a: usize, b: usize| self.players[a].percept.paired_with(pairing).contains(&b);
        all.filter(|&[a, b]| has(a, b) || has(b, a)).collect()
    }

    /// Whether the first of `numbers` is doing that with the second, or without one, with anybody.
    fn are_paired(&mut self, pairing: Pairing, numbers: &[Value]) -> bool {
        let Some(one) = numbers.first().and_then(|it| self.place_numbered(it)) else {
            return false;
        };
        let others = match numbers.get(1) {
            Some(number) => Vec::from_iter(self.place_numbered(number)),
            None => Vec::from_iter(0..self.players.len()),
        };
        let paired = self.pairs(pairing);
        let mut is_paired = false;
        for other in others.into_iter().filter(|&other| other != one) {
            let (a, b) = (one.min(other), one.max(other));
            self.activity.asked_pairs.insert((pairing, a, b));
            is_paired |= paired.contains(&[a, b]);
        }
        is_paired
    }

    fn remember(&mut self, label: &str, value: &Value) -> Result<(), String> {
        for place in self.meant_or_all() {
            let remembered = &mut self.players[place].remembered;
            remembered.insert(label.into(), value.clone());
            if remembered.len() > MOST_REMEMBERED {
                return Err(format!(
                    "Remember has been given over {MOST_REMEMBERED} labels. Use the same ones again"
                ));
            }
        }
        Ok(())
    }
}

/// The number by which scripts know the player at `place`.
pub(super) fn number_of(place: usize) -> f64 {
    place as f64 + 1.0
}

/// Labels are told apart as texts are by `==`.
fn label(value: &Value) -> String {
    acta::fold(&value.to_string())
}
