//! One simulated child's or group's play, with a short history of what has happened in it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Story;
use crate::{Event, Instruction, Logged, Move, Package, Rehearsal, Temper, Whereabouts};

#[derive(Clone)]
pub(super) struct Run {
    /// Describes the children, in words that follow "this happened to".
    pub who: String,
    pub story: Story,
    /// The latest things that happened, each with its step.
    pub history: VecDeque<(u32, Happening)>,
    /// Earlier things have been dropped from `history`.
    pub has_earlier_history: bool,
    pub steps: u32,
    pub trials: u32,
    pub rehearsal: Rehearsal,
    pub has_begun: bool,
    pub has_ended: bool,
    /// The step at which Max last said or asked anything.
    pub last_active_step: u32,
    /// The least that each step takes from the proof's budget.
    cost: usize,
}

#[derive(Clone, PartialEq)]
pub(super) enum Happening {
    Instruction(Instruction),
    Entered(String),
    /// A trial has ended. In a group, it is that of the player at this place.
    Trial(Option<usize>, String, crate::Outcome),
}

const HISTORY_LENGTH: usize = 12;
/// Looking at so many rules, variables or moves costs about as much as the rest of a step.
const RULES_A_STEP: usize = 200;
/// Comparing this many bytes of accented text, which is the slowest kind, also costs about a step.
const TEXT_BYTES_A_STEP: usize = 200;
/// The usual cost of a step allows for this much text.
const USUAL_TEXT_BYTES: usize = 2000;

/// Describes so many children, of each of whom it can be said that they do `what`.
pub(super) fn all_alike(players: usize, what: &str) -> String {
    match players {
        1 => format!("a simulated child who {what}"),
        _ => format!("{players} simulated children, each of whom {what}"),
    }
}

impl Run {
    pub fn new(who: String, story: Story, package: &Arc<Package>) -> Self {
        let rehearsal = story.begin(package.clone());
        let rules = package.script.rule_places().count();
        Self {
            who,
            story,
            history: VecDeque::new(),
            has_earlier_history: false,
            steps: 0,
            trials: 0,
            rehearsal,
            has_begun: false,
            has_ended: false,
            last_active_step: 0,
            cost: 1 + rules / RULES_A_STEP,
        }
    }

    pub fn players(&self) -> usize {
        self.story.profiles.len()
    }

    pub fn act(&mut self, instruction: Instruction) {
        self.rehearsal.act(&instruction);
        self.story.deeds.push((self.steps, instruction.clone()));
        if self.steps > 0 {
            self.remember(Happening::Instruction(instruction));
        }
    }

    pub fn remember(&mut self, happening: Happening) {
        let is_repeat = self
            .history
            .back()
            .is_some_and(|(_, last)| *last == happening);
        if !is_repeat {
            self.history.push_back((self.steps, happening));
        }
        if self.history.len() > HISTORY_LENGTH {
            self.history.pop_front();
            self.has_earlier_history = true;
        }
    }

    /// Takes in the script's moves. Returns true if it entered a state.
    pub fn note_moves(&mut self, moves: &[Move]) -> bool {
        let mut has_entered_state = false;
        for made in moves {
            if let Move::Entered(state) = made {
                has_entered_state = true;
                self.remember(Happening::Entered(state.clone()));
            }
        }
        has_entered_state
    }

    /// Takes in one line of the session's log.
    pub fn note_line(&mut self, line: Logged) {
        let place = line.player.filter(|_| self.players() > 1);
        match line.event {
            Event::Session => {
                self.has_begun = true;
                self.last_active_step = self.steps;
            }
            Event::End { .. } => self.has_ended = true,
            Event::Said { .. } => self.last_active_step = self.steps,
            Event::Trial(trial) => {
                self.trials += 1;
                self.last_active_step = self.steps;
                self.remember(Happening::Trial(place, trial.posture, trial.outcome));
            }
            _ => {}
        }
    }

    /// Sends the child to `place`, and has them stop doing anything of their own accord.
    pub fn stop_acting(&mut self, place: Whereabouts) {
        let mut newest_first = self.story.deeds.iter().rev();
        let last_temper = newest_first.find_map(|(_, instruction)| match instruction {
            Instruction::Behave(temper) => Some(*temper),
            _ => None,
        });
        if last_temper.is_some_and(|temper| temper != Temper::Silent) {
            self.act(Instruction::Behave(Temper::Silent));
        }
        if self.rehearsal.whereabouts() != place {
            self.act(Instruction::Go(place));
        }
    }

    /// What the latest step takes from the proof's budget, given how many moves the script made.
    pub fn cost_of_step(&self, moves: usize) -> usize {
        let game = &self.rehearsal.game;
        let texts = game.variables().filter_map(|(_, value)| value.as_text());
        let text_held: usize = texts.map(str::len).sum();
        let extra_text = (game.script_work() + text_held).saturating_sub(USUAL_TEXT_BYTES);
        let text_cost = extra_text / TEXT_BYTES_A_STEP;
        let world_cost = game.world_work() / (2 * RULES_A_STEP);
        self.cost + text_cost + moves / 10 + world_cost
    }

    /// Where play is, in words that follow "in".
    pub fn state_in_words(&self) -> String {
        let name = self.rehearsal.game.state_name();
        name.map_or("this game".into(), |name| format!("the state {name:?}"))
    }

    /// A key for what decides how play goes on from here. Runs with the same key are treated as
    /// alike.
    pub fn situation(&self) -> String {
        let game = &self.rehearsal.game;
        let values: Vec<_> = game.variables().map(|(_, value)| value).collect();
        format!("{} {values:?}", self.rough_situation())
    }

    /// The same, whatever the script's variables hold.
    pub fn rough_situation(&self) -> String {
        let game = &self.rehearsal.game;
        let (_, count) = game.time_and_count();
        format!("{:?} {count} {}", game.state_name(), game.is_in_session())
    }
}
