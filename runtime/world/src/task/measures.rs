//! The measures of a task, after the paper's Table 1, and the therapist's formula that makes a
//! score of them.

use std::collections::BTreeMap;

use acta::{Compiled, Diagnostic, Effect, Expression, Kind, Span, Type, Value, Vocabulary, Word};

use super::TaskRecord;

/// The share of the points, less five for each mistake and each wait that brought more help.
const USUAL_SCORE: &str = "100 * Points / MostPoints - 5 * Wrong - 5 * Prompts";

/// A measure's name in a formula, its help text, and the function that reads it from a record.
type Measure = (&'static str, &'static str, fn(&TaskRecord) -> f64);

const MEASURES: [Measure; 20] = [
    (
        "Points",
        "The points of the steps that the child did.",
        |record| record.points,
    ),
    (
        "MostPoints",
        "The most that the steps so far could have earned; at the end, the whole task's.",
        |record| record.most_points,
    ),
    ("Steps", "The steps that are closed.", |record| {
        record.steps.into()
    }),
    ("Correct", "The child's correct actions.", |record| {
        total(&record.child, 0)
    }),
    (
        "Wrong",
        "Their incorrect ones, whether or not they were refused.",
        |record| total(&record.child, 1),
    ),
    (
        "Auxiliary",
        "Correct actions that only led to a step.",
        |record| record.auxiliary.into(),
    ),
    (
        "Corrective",
        "Correct actions that put a mistake right.",
        |record| record.corrective.into(),
    ),
    (
        "Refused",
        "Incorrect actions that were not carried out.",
        |record| record.refused.into(),
    ),
    ("Fruitful", "Choices that led to an action.", |record| {
        (record.in_room[0] + record.on_panels[0] + record.of_keys[0]).into()
    }),
    (
        "Unfruitful",
        "Choices of a thing to which nothing could be done.",
        |record| (record.in_room[1] + record.on_panels[1] + record.of_keys[1]).into(),
    ),
    (
        "PanelChoices",
        "Choices on panels, other than of keys.",
        |record| (record.on_panels[0] + record.on_panels[1]).into(),
    ),
    ("Keys", "Choices of a panel's keys.", |record| {
        (record.of_keys[0] + record.of_keys[1]).into()
    }),
    ("Widgets", "Bubbles chosen.", |record| record.widgets.into()),
    (
        "Expected",
        "Max's actions that the task gives him.",
        |record| total(&record.max, 0),
    ),
    (
        "Assisted",
        "Max's actions in the child's place.",
        |record| total(&record.max, 1),
    ),
    ("Prompts", "Waits that ran out.", |record| {
        record.prompts.into()
    }),
    (
        "Seconds",
        "The time taken, without that for which Max spoke or the child was away.",
        |record| record.seconds,
    ),
    ("AllowedSeconds", "The time allowed.", |record| {
        record.allowed_s
    }),
    (
        "Travel",
        "How far the hand cursor went, in widths of the screen.",
        |record| record.travel,
    ),
    (
        "DirectTravel",
        "The length of a straight line through the right choices.",
        |record| record.direct_travel,
    ),
];

fn total(by_verb: &BTreeMap<String, [u32; 2]>, column: usize) -> f64 {
    by_verb
        .values()
        .map(|counts| f64::from(counts[column]))
        .sum()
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

impl TaskRecord {
    /// The score that the task's formula gives for the measures as they now stand.
    pub fn work_out_score(&self) -> Option<f64> {
        let formula = compile_score(self.formula.as_deref()).script?;
        self.score_by(&formula).ok()
    }

    /// The record of a short task without a mistake. A new formula is tried on it, to find mistakes
    /// such as a division by zero before any child plays.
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

    /// The score that a formula gives, as a whole number from 0 to 100.
    pub(super) fn score_by(&self, formula: &Expression) -> Result<f64, Diagnostic> {
        let Some(score) = formula.evaluate(&[], &mut &*self)?.as_number() else {
            return Err(Diagnostic::error(
                Span::default(),
                "the result is not a number",
                "use + - * and / alone",
            ));
        };
        Ok(score.clamp(0.0, 100.0).round())
    }
}

impl acta::Host for &TaskRecord {
    fn read(&mut self, word: usize, _: &[Value]) -> Result<Value, String> {
        let (_, _, measure) = MEASURES[word];
        Ok(measure(self).into())
    }

    fn perform(&mut self, _: usize, _: &[Value]) -> Result<Effect, String> {
        Ok(Effect::None)
    }
}
