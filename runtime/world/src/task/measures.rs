//! What is measured as a task is done: the paper's Table 1, and the therapist's formula over it.

use std::collections::BTreeMap;

use acta::{Compiled, Diagnostic, Effect, Expression, Kind, Span, Type, Value, Vocabulary, Word};
use serde::{Deserialize, Serialize};

use super::Mode;

/// How much help is given, from the least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Prompt {
    #[default]
    None,
    /// Max says what the step is, and when something was wrong.
    Instruction,
    /// He says each move toward it, and its object glows.
    Hint,
    /// Wrong actions are refused too.
    Errorless,
    /// He does it.
    Max,
}

/// How a task ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Finished,
    OutOfTime,
    /// It could no longer be done.
    Spoiled,
    /// Something outside it ended it.
    #[default]
    Stopped,
}

/// One step, from the close of the one before to its own. `docs/log.md` describes each field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StepRecord {
    pub name: String,
    /// Its place in the task's text, from 1.
    pub number: usize,
    /// The most help that was given for it.
    pub prompt: Prompt,
    pub by_child: bool,
    /// The task gives it to Max or to an object, or the therapist or the child's profile ruled it out.
    pub is_excused: bool,
    pub points: f64,
    /// The points that it earns when the child does it.
    pub worth: Option<f64>,
    pub wrong: u32,
    pub seconds: f64,
    pub allowed_s: Option<f64>,
    /// In widths of the screen.
    pub travel: f64,
}

/// How a task began. It is logged at once, so that it is known even if the power fails before the end.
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
    /// At its start and its end.
    pub help: [Prompt; 2],
    pub ending: Ending,
    /// A task that was stopped has none, since the child was not given the chance to finish it.
    pub score: Option<f64>,
    /// The score of the steps that were closed, if it was stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score_so_far: Option<f64>,
    /// The formula for the score, unless it is the usual one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formula: Option<String>,
    pub points: f64,
    pub most_points: f64,
    pub steps: u32,
    /// Choices that led to an action, and those that did not: in the room, on a panel, and of a panel's keys.
    pub in_room: [u32; 2],
    pub on_panels: [u32; 2],
    pub of_keys: [u32; 2],
    /// Bubbles chosen.
    pub widgets: u32,
    /// For each verb, the child's correct and incorrect actions.
    pub child: BTreeMap<String, [u32; 2]>,
    /// Of the correct ones, those that only led to a step, and those that put a mistake right.
    pub auxiliary: u32,
    pub corrective: u32,
    /// Of the incorrect ones, those that were not carried out.
    pub refused: u32,
    /// For each verb, what Max did because the task says so, and what he did to help.
    pub max: BTreeMap<String, [u32; 2]>,
    /// Waits that ran out.
    pub prompts: u32,
    pub seconds: f64,
    pub allowed_s: f64,
    /// The cursor's, and that of a straight line through the right choices, in widths of the screen.
    pub travel: f64,
    pub direct_travel: f64,
}

/// The share of the points, less five for each mistake and each wait that brought more help.
const USUAL_SCORE: &str = "100 * Points / MostPoints - 5 * Wrong - 5 * Prompts";

type Measure = (&'static str, &'static str, fn(&TaskRecord) -> f64);

const MEASURES: [Measure; 20] = [
    (
        "Points",
        "The points of the steps that the child did.",
        |it| it.points,
    ),
    (
        "MostPoints",
        "The most that the steps so far could have earned; at the end, the whole task's.",
        |it| it.most_points,
    ),
    ("Steps", "The steps that are closed.", |it| it.steps.into()),
    ("Correct", "The child's correct actions.", |it| {
        total(&it.child, 0)
    }),
    (
        "Wrong",
        "Their incorrect ones, whether or not they were refused.",
        |it| total(&it.child, 1),
    ),
    (
        "Auxiliary",
        "Correct actions that only led to a step.",
        |it| it.auxiliary.into(),
    ),
    (
        "Corrective",
        "Correct actions that put a mistake right.",
        |it| it.corrective.into(),
    ),
    (
        "Refused",
        "Incorrect actions that were not carried out.",
        |it| it.refused.into(),
    ),
    ("Fruitful", "Choices that led to an action.", |it| {
        (it.in_room[0] + it.on_panels[0] + it.of_keys[0]).into()
    }),
    (
        "Unfruitful",
        "Choices of a thing to which nothing could be done.",
        |it| (it.in_room[1] + it.on_panels[1] + it.of_keys[1]).into(),
    ),
    (
        "PanelChoices",
        "Choices on panels, other than of keys.",
        |it| (it.on_panels[0] + it.on_panels[1]).into(),
    ),
    ("Keys", "Choices of a panel's keys.", |it| {
        (it.of_keys[0] + it.of_keys[1]).into()
    }),
    ("Widgets", "Bubbles chosen.", |it| it.widgets.into()),
    ("Expected", "Max's actions that the task gives him.", |it| {
        total(&it.max, 0)
    }),
    ("Assisted", "Max's actions in the child's place.", |it| {
        total(&it.max, 1)
    }),
    ("Prompts", "Waits that ran out.", |it| it.prompts.into()),
    (
        "Seconds",
        "The time taken, without that for which Max spoke or the child was away.",
        |it| it.seconds,
    ),
    ("AllowedSeconds", "The time allowed.", |it| it.allowed_s),
    (
        "Travel",
        "How far the hand cursor went, in widths of the screen.",
        |it| it.travel,
    ),
    (
        "DirectTravel",
        "The length of a straight line through the right choices.",
        |it| it.direct_travel,
    ),
];

fn total(by_verb: &BTreeMap<String, [u32; 2]>, column: usize) -> f64 {
    by_verb.values().map(|it| f64::from(it[column])).sum()
}

/// The names that a task's Score can use.
pub fn score_words() -> Vec<Word> {
    MEASURES
        .iter()
        .map(|&(name, help, _)| Word {
            help: help.into(),
            ..Word::new(name, Kind::Value, Type::Number)
        })
        .collect()
}

/// Checks a task's own formula for its score, or else the usual one.
pub(super) fn compile_score(formula: Option<&str>) -> Compiled<Expression> {
    acta::compile_expression(
        formula.unwrap_or(USUAL_SCORE),
        &Vocabulary::new(score_words()),
    )
}

impl Prompt {
    const ALL: [Self; 5] = [
        Self::None,
        Self::Instruction,
        Self::Hint,
        Self::Errorless,
        Self::Max,
    ];

    /// So many levels more or less, within those at which the child still does the step.
    #[must_use]
    pub fn shifted(self, by: i32) -> Self {
        Self::ALL[(self as i32)
            .saturating_add(by)
            .clamp(0, Self::Errorless as i32) as usize]
    }
}

impl TaskRecord {
    /// The help with which the next practice should begin: less after a success, and more after a struggle.
    pub fn next_help(&self) -> Prompt {
        self.help[0].shifted(self.lean(self.ending == Ending::Finished))
    }

    /// How it began.
    pub fn start(&self) -> TaskStart {
        TaskStart {
            name: self.name.clone(),
            mode: self.mode,
            help: self.help[0],
        }
    }

    /// What its formula gives for its measures as they now stand.
    pub fn work_out_score(&self) -> Option<f64> {
        let formula = compile_score(self.formula.as_deref()).script?;
        self.score_by(&formula).ok()
    }

    /// Which way its score would move the help.
    pub(super) fn lean(&self, may_fade: bool) -> i32 {
        match self.score.or(self.score_so_far) {
            Some(80.0..) => -i32::from(may_fade),
            Some(..50.0) if self.ending != Ending::Stopped || may_fade || self.prompts > 2 => 1,
            _ => 0,
        }
    }

    /// A short task without a mistake, with which a formula is tried.
    pub(super) fn flawless() -> Self {
        let child = [(String::new(), [1, 0])].into();
        Self {
            points: 10.0,
            most_points: 10.0,
            steps: 1,
            in_room: [1, 0],
            child,
            seconds: 5.0,
            allowed_s: 60.0,
            ..Self::default()
        }
    }

    /// From 0 to 100.
    pub(super) fn score_by(&self, formula: &Expression) -> Result<f64, Diagnostic> {
        let score = formula.evaluate(&[], &mut &*self)?.as_number();
        score
            .map(|it| it.clamp(0.0, 100.0).round())
            .ok_or(Diagnostic::error(
                Span::default(),
                "the result is not a number",
                "use + - * and / alone",
            ))
    }
}

impl acta::Host for &TaskRecord {
    fn read(&mut self, word: usize, _: &[Value]) -> Result<Value, String> {
        Ok(MEASURES[word].2(self).into())
    }

    fn perform(&mut self, _: usize, _: &[Value]) -> Result<Effect, String> {
        Ok(Effect::None)
    }
}
