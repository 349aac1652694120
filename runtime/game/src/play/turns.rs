//! Passes the turn from player to player, and logs how the others waited.

use std::time::Duration;

use acta::Value;

use super::Play;
use super::group_words::number_of;
use super::waiting::AskedOfOther;
use crate::Package;
use crate::output::{Event, Shown, rounded};
use crate::vocabulary::Name;

impl Play {
    /// The place whose turn it is. `None` is everyone's turn.
    pub fn turn(&self) -> Option<usize> {
        self.group.turn
    }

    /// Begins this `turn`, unless it has begun already.
    pub fn give_turn(&mut self, turn: Option<usize>, package: &Package) {
        if turn != self.group.turn {
            self.begin_turn(turn, package);
        }
    }

    /// Begins the turn of the next player who is here. That may be the same player again.
    pub fn next_turn(&mut self, package: &Package) {
        let count = self.players.len();
        let last = self.group.turn.or(self.group.last_turn);
        let next = last.map_or(0, |place| place + 1);
        let mut in_order = (next..next + count).map(|place| place % count);
        let place = in_order.find(|&place| self.players[place].is_here());
        self.begin_turn(Some(place.unwrap_or(next % count)), package);
    }

    /// Notes that the player at `place` has done what was asked of the one whose turn it is.
    pub fn note_out_of_turn(&mut self, place: usize) {
        if self.group.turn.is_some_and(|turn| turn != place) {
            self.players[place].waiting.went_out_of_turn = true;
        }
    }

    /// Watches those who are waiting, and adds any who has gone out of turn to the script's
    /// `events`.
    pub(super) fn follow_waiting(&mut self, dt: Duration, events: &mut Vec<(usize, Value)>) {
        let Some(turn) = self.group.turn else { return };
        let asked = self.asked_of(turn);
        let mut has_announced = false;
        for (place, player) in self.players.iter_mut().enumerate() {
            if place == turn || !player.is_here() {
                continue;
            }
            let waiting = &mut player.waiting;
            waiting.follow(dt, &player.percept, asked.as_ref());
            // An event has one value in a step, so a second player's comes in the next.
            if waiting.went_out_of_turn && !waiting.is_announced && !has_announced {
                waiting.is_announced = true;
                has_announced = true;
                events.push((Name::WentOutOfTurn as usize, number_of(place).into()));
            }
        }
    }

    /// Makes it everyone's turn, as a session or a round begins or ends.
    pub(super) fn give_up_turns(&mut self) {
        self.group.last_turn = None;
        if self.group.turn.take().is_some() && self.is_group() {
            self.log_waits();
            self.stage.max.stop_showing(|_| false);
            self.stage.max.avatar.fit(&self.group.profile);
        }
    }

    /// A turn begins with no trial open, and its first try is a first try.
    fn begin_turn(&mut self, turn: Option<usize>, package: &Package) {
        self.move_on();
        self.log_waits();
        self.group.last_turn = self.group.turn.or(self.group.last_turn);
        self.group.turn = turn;
        if self.is_group() {
            self.fit_max_to_turn(package);
        }
    }

    fn log_waits(&mut self) {
        for (place, player) in self.players.iter_mut().enumerate() {
            let waiting = std::mem::take(&mut player.waiting);
            if !waiting.length.is_zero() {
                let line = Event::Waited {
                    seconds: rounded(waiting.length.as_secs_f64()),
                    out_of_turn: waiting.went_out_of_turn,
                };
                self.lifecycle.journal.log_for(Some(place), line);
            }
        }
    }

    /// What was fine in the last turn may be ruled out in this one. Max neither shows it any
    /// longer, nor goes on to ask for it in words.
    fn fit_max_to_turn(&mut self, package: &Package) {
        let audience = self.audience_in(self.group.turn);
        let profile = audience.profile.clone();
        let postures = package.library.postures();
        let ruled_out: Vec<_> = postures.filter(|it| !audience.suits(it)).collect();

        let max = &mut self.stage.max;
        max.stop_showing(|name| ruled_out.iter().all(|posture| posture.name != name));
        max.avatar.fit(&profile);
        if max.is_busy() {
            let sentences = ruled_out
                .iter()
                .flat_map(|it| [&it.command, &it.description]);
            let spoken = sentences.map(|sentence| package.spoken_line(sentence, &[]).text);
            let spoken: Vec<String> = spoken.filter(|text| !text.is_empty()).collect();
            max.drop_lines(|line| spoken.iter().any(|text| line.contains(text.as_str())));
        }
    }

    /// In a trial of the script's own, what is asked is taken to be what Max is doing.
    fn asked_of(&self, place: usize) -> Option<AskedOfOther> {
        let trials = &self.players[place].trials;
        let trial = trials.latest()?;
        let postures = if trial.ask.shown == Shown::Script {
            vec![self.stage.max.avatar.doing()?.to_owned()]
        } else if trial.ask.steps().is_empty() {
            vec![trial.ask.posture.clone()]
        } else {
            trial.ask.steps().to_vec()
        };
        Some(AskedOfOther {
            serial: trial.serial,
            postures,
            is_under_way: trials.under_way().is_some(),
        })
    }
}
