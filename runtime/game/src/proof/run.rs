//! One child's play, and what is made of it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Story;
use crate::{Instruction, Package, Rehearsal};

#[derive(Clone)]
pub(super) struct Run {
    /// It follows "a child who".
    pub who: &'static str,
    pub story: Story,
    /// The latest things that happened, each with its step, and whether there were earlier ones.
    pub told: (VecDeque<(u32, Happening)>, bool),
    pub steps: u32,
    pub trials: u32,
    pub rehearsal: Rehearsal,
    pub has_begun: bool,
    pub has_ended: bool,
    /// The step at which Max last said or asked anything.
    pub last_active_step: u32,
    /// It takes it from the budget for each step.
    pub cost: usize,
}

#[derive(Clone, PartialEq)]
pub(super) enum Happening {
    Instruction(Instruction),
    Entered(String),
    Trial(String, crate::Outcome),
}

const HISTORY_LENGTH: usize = 12;
/// Looking at so many rules, variables or moves costs about as much as the rest of a step.
pub(super) const RULES_A_STEP: usize = 200;
impl Run {
    pub fn new(who: &'static str, story: Story, package: &Arc<Package>) -> Self {
        let (rehearsal, rules) = (story.begin(package.clone()), package.script.rule_places());
        let cost = 1 + rules.count() / RULES_A_STEP;
        let (told, steps, trials, has_begun, has_ended, last_active_step) = Default::default();
        Self {
            who,
            story,
            told,
            steps,
            trials,
            rehearsal,
            has_begun,
            has_ended,
            last_active_step,
            cost,
        }
    }

    pub fn act(&mut self, instruction: Instruction) {
        self.rehearsal.act(&instruction);
        self.story.deeds.push((self.steps, instruction.clone()));
        if self.steps > 0 {
            self.remember(Happening::Instruction(instruction));
        }
    }

    pub fn remember(&mut self, happening: Happening) {
        let (told, has_more) = &mut self.told;
        if told.back().is_none_or(|last| last.1 != happening) {
            told.push_back((self.steps, happening));
        }
        if told.len() > HISTORY_LENGTH {
            *has_more = told.pop_front().is_some();
        }
    }

    /// What decides how play goes on from here, as far as that is worth telling apart.
    pub fn situation(&self) -> String {
        let game = &self.rehearsal.game;
        let values: Vec<_> = game.variables().map(|(_, value)| value).collect();
        format!(
            "{:?} {} {} {values:?}",
            game.state_name(),
            game.time_and_count().1,
            game.is_in_session()
        )
    }
}
