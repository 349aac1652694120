//! Dynamic time warping: pairs each moment of a model with the moments of a copy that answer it.

use std::ops::Range;

use super::features::Features;

/// A moment of the model and a moment of the copy, by their places.
#[derive(Clone, Copy)]
pub(super) struct Pairing {
    pub model: usize,
    pub copy: usize,
    /// How the pairing follows from the one before.
    pub step: Step,
}

/// Which of the two takes has moved on by a moment.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    Both,
    Model,
    Copy,
}

/// How many moments a copy may be ahead of an even pace through the model, and how many behind.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    ahead: usize,
    behind: usize,
}

/// The best way to each of the copy's moments that are in reach of one moment of the model.
struct Row {
    places: Range<usize>,
    steps: Vec<Step>,
}

/// A moment for which the other take has to wait earns only this share of its agreement, so that
/// keeping time is worth something.
const WAITING_CREDIT: f32 = 0.7;

impl Reach {
    pub const TOGETHER: Self = Self {
        ahead: 5,
        behind: 20,
    };
    pub const APART: Self = Self {
        ahead: 150,
        behind: 150,
    };

    /// The places in the copy that the moment `at` of the model may be paired with. Neighbouring
    /// moments' places always meet, however different the two lengths are.
    fn places(self, at: usize, model_length: usize, copy_length: usize) -> Range<usize> {
        let even = |at: usize| at * copy_length / model_length;
        even(at).saturating_sub(self.ahead)..(even(at + 1) + self.behind).min(copy_length)
    }
}

impl Step {
    pub fn takes_model(self) -> bool {
        self != Step::Copy
    }

    pub fn takes_copy(self) -> bool {
        self != Step::Model
    }
}

impl Pairing {
    /// How much is done in the moments that this pairing is the first to take. Every moment of both
    /// takes is counted once, so no way of pairing them can hide what was not copied.
    pub fn weight(&self, model: &Features, copy: &Features) -> f32 {
        // The root keeps the liveliest move of a dance from outweighing all the others.
        let [model, copy] = [model, copy].map(|moment| moment.size().sqrt());
        match self.step {
            Step::Both => model + copy,
            Step::Model => model,
            Step::Copy => copy,
        }
    }

    /// The share of its agreement that the pairing earns.
    pub fn credit(&self) -> f32 {
        match self.step {
            Step::Both => 1.0,
            Step::Model | Step::Copy => WAITING_CREDIT,
        }
    }
}

/// The pairings, from the last to the first, under which the two takes have most in common. Neither
/// take may be empty.
pub(super) fn line_up(model: &[Features], copy: &[Features], reach: Reach) -> Vec<Pairing> {
    let mut rows: Vec<Row> = Vec::new();
    // For each place in the latest row, the most that any way to it has in common.
    let mut earned: Vec<f32> = Vec::new();
    for (at, shown) in model.iter().enumerate() {
        let places = reach.places(at, model.len(), copy.len());
        let first_before = rows.last().map_or(0, |row| row.places.start);
        let before = std::mem::take(&mut earned);
        let earned_before = |place: usize| before.get(place.checked_sub(first_before)?).copied();
        let mut steps = Vec::new();
        for place in places.clone() {
            let agreement = shown.agreement(&copy[place]);
            let diagonal = match (at, place) {
                (0, 0) => Some(0.0),
                _ => place.checked_sub(1).and_then(earned_before),
            };
            let ways = [
                (Step::Both, diagonal),
                (Step::Model, earned_before(place)),
                (Step::Copy, earned.last().copied()),
            ];
            let mut best = (Step::Both, f32::NEG_INFINITY);
            for (step, so_far) in ways {
                let Some(so_far) = so_far else { continue };
                let pairing = Pairing {
                    model: at,
                    copy: place,
                    step,
                };
                let gain = pairing.weight(shown, &copy[place]) * pairing.credit() * agreement;
                if so_far + gain > best.1 {
                    best = (step, so_far + gain);
                }
            }
            steps.push(best.0);
            earned.push(best.1);
        }
        rows.push(Row { places, steps });
    }
    trace_back(&rows, copy.len())
}

/// Follows the best steps back from the ends of both takes to their starts.
fn trace_back(rows: &[Row], copy_length: usize) -> Vec<Pairing> {
    let pairing_at = |model: usize, copy: usize| {
        let row = rows.get(model)?;
        let step = *row.steps.get(copy.checked_sub(row.places.start)?)?;
        Some(Pairing { model, copy, step })
    };
    let previous = |pairing: &Pairing| {
        let model_step = usize::from(pairing.step.takes_model());
        let copy_step = usize::from(pairing.step.takes_copy());
        pairing_at(
            pairing.model.checked_sub(model_step)?,
            pairing.copy.checked_sub(copy_step)?,
        )
    };
    let last = pairing_at(rows.len() - 1, copy_length - 1);
    std::iter::successors(last, previous).collect()
}
