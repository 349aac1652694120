//! What is recorded of a task and its steps, and how a record moves the level of help.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// What a task is played for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// Max does every step.
    Demonstration,
    /// Help rises when the child needs it, and falls as they succeed.
    #[default]
    Practice,
    /// No help and no feedback.
    Assessment,
}

/// How much help is given, from the least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Prompt {
    #[default]
    None,
    /// Max says what the step is, and when something was wrong.
    Instruction,
    /// Max also says each move toward the step, and the move's object glows.
    Hint,
    /// Wrong actions are refused too.
    Errorless,
    /// Max does the step.
    Max,
}

/// How a task ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Finished,
    OutOfTime,
    /// The task could no longer be done.
    Spoiled,
    /// The task was ended from outside.
    #[default]
    Stopped,
}

/// One step, from the close of the one before to its own. `docs/log.md` describes each field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StepRecord {
    pub name: String,
    /// The step's position in the task's text, counting from 1.
    pub number: usize,
    /// The most help that was given for the step.
    pub prompt: Prompt,
    pub by_child: bool,
    /// The step does not count, because the task gives it to Max or to an object, or because the
    /// therapist or the child's profile ruled it out.
    pub is_excused: bool,
    pub points: f64,
    /// The points that the step earns when the child does it.
    pub worth: Option<f64>,
    pub wrong: u32,
    pub seconds: f64,
    pub allowed_s: Option<f64>,
    /// How far the hand cursor went, in widths of the screen.
    pub travel: f64,
}

/// How a task began. It is logged at once, so that it is known even if the power fails before the
/// end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskStart {
    pub name: String,
    pub mode: Mode,
    pub help: Prompt,
}

/// One task, from its start to its end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TaskRecord {
    pub name: String,
    pub mode: Mode,
    /// The level of help at the start and at the end.
    pub help: [Prompt; 2],
    pub ending: Ending,
    /// A task that was stopped has no score, since the child was not given the chance to finish it.
    pub score: Option<f64>,
    /// For a task that was stopped, the score of the steps that were closed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score_so_far: Option<f64>,
    /// The formula for the score, unless it is the usual one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formula: Option<String>,
    pub points: f64,
    pub most_points: f64,
    pub steps: u32,
    /// How many choices in the room led to an action, and how many did not.
    pub in_room: [u32; 2],
    /// The same two counts for choices on a panel, other than of keys.
    pub on_panels: [u32; 2],
    /// The same two counts for choices of a panel's keys.
    pub of_keys: [u32; 2],
    /// How many bubbles the child chose.
    pub widgets: u32,
    /// For each verb, the child's correct and incorrect actions.
    pub child: BTreeMap<String, [u32; 2]>,
    /// The correct actions that only led to a step.
    pub auxiliary: u32,
    /// The correct actions that put a mistake right.
    pub corrective: u32,
    /// The incorrect actions that were not carried out.
    pub refused: u32,
    /// For each verb, what Max did because the task says so, and what he did to help.
    pub max: BTreeMap<String, [u32; 2]>,
    /// How many waits ran out.
    pub prompts: u32,
    pub seconds: f64,
    pub allowed_s: f64,
    /// How far the hand cursor went, in widths of the screen.
    pub travel: f64,
    /// The length of a straight line through the right choices, in widths of the screen.
    pub direct_travel: f64,
}

impl Prompt {
    const ALL: [Self; 5] = [
        Self::None,
        Self::Instruction,
        Self::Hint,
        Self::Errorless,
        Self::Max,
    ];

    /// The level that is so many higher or lower, kept within those at which the child still does
    /// the step.
    #[must_use]
    pub fn shifted(self, by: i32) -> Self {
        let level = (self as i32)
            .saturating_add(by)
            .clamp(0, Self::Errorless as i32);
        Self::ALL[level as usize]
    }
}

impl TaskRecord {
    /// The help with which the next practice should begin: less after a success, and more after a
    /// struggle.
    pub fn next_help(&self) -> Prompt {
        self.help[0].shifted(self.help_shift(self.ending == Ending::Finished))
    }

    /// How the task began.
    pub fn start(&self) -> TaskStart {
        TaskStart {
            name: self.name.clone(),
            mode: self.mode,
            help: self.help[0],
        }
    }

    /// The number of levels by which the score would move the help: -1, 0 or 1. Help is lowered
    /// only if it `may_fade`.
    pub(super) fn help_shift(&self, may_fade: bool) -> i32 {
        match self.score.or(self.score_so_far) {
            Some(80.0..) if may_fade => -1,
            Some(..50.0) if self.ending != Ending::Stopped || may_fade || self.prompts > 2 => 1,
            _ => 0,
        }
    }
}
