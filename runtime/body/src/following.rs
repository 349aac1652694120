//! Scores a copy of a whole stretch of movement. `docs/following.md` describes the method.
//!
//! Like CAMI (Tunçgenç and others, 2021), it lines the two up by dynamic time warping, and lets the
//! parts that move count for most. It departs from CAMI in using no fitted regression: the score is
//! the share of all that the two bodies did which they had in common, so that doing nothing scores
//! 0 whatever the model does.

mod alike;
mod features;
mod take;
mod warp;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use self::alike::BodyShape;
use self::features::Features;
pub use self::take::Take;
use self::warp::{Pairing, Reach};
use crate::{Allowance, Limb, Verdict};

/// How like a model a copy is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Likeness {
    /// From 0, for standing still, to 1.
    pub similarity: f32,
    /// How many seconds the copy was behind the model; negative if it was ahead. `None` if the two
    /// are too unlike to be timed.
    pub lag_s: Option<f32>,
    /// Whether the copy was the model's mirror image. `None` if it fits both ways about equally.
    pub is_mirrored: Option<bool>,
    /// The copier's own limb that differed most. `None` if nothing differed.
    pub limb: Option<Limb>,
    /// The share of the model's movement that was in limbs which could be seen in the copy.
    pub in_view: f32,
}

/// How a copy is compared with its model.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// The copier's tolerance, and their own limbs that are left out. Its `side` is not used.
    pub allowance: Allowance,
    /// Whether the copy must be a mirror image, or must not be. `None` if either will do.
    pub mirrored: Option<bool>,
    pub timing: Timing,
}

/// How the clocks of a model and its copy are related.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// The copy was made while the model was watched, so it must keep up.
    Together,
    /// The two were recorded apart, and may differ in length and pace.
    Apart,
}

/// A copy has to move this share of the model's amount, or its score is cut in proportion. So
/// freezing in one of the model's poses earns nothing.
const LEAST_MOVEMENT: f32 = 0.3;
/// A copy that is less alike than this has no lag to speak of.
const LEAST_TIMED: f32 = 0.35;
/// The two images must differ in similarity by this much for one to be named.
const CLEARLY_BETTER: f32 = 0.03;
/// An image of the model is not tried if the limbs that are left out take away all but this share
/// of it.
const LEAST_LEFT_IN: f32 = 0.1;
/// A body whose features are smaller than this is at ease. One raised arm has a size of about 7.
const AT_EASE: f32 = 0.1;
/// Sums below this are rounding errors.
const NEGLIGIBLE: f32 = 1e-4;

impl Likeness {
    /// With less than this share of the movement in view, nothing can be said of a copy.
    pub const LEAST_IN_VIEW: f32 = 0.25;

    /// 2 for a close copy, 1 for an approximate one, and 0 for neither.
    pub fn score(&self) -> u8 {
        u8::from(self.similarity >= Verdict::APPROXIMATE)
            + u8::from(self.similarity >= Verdict::CORRECT)
    }

    /// Whether enough was seen for the similarity to mean something.
    pub fn is_telling(&self) -> bool {
        self.in_view >= Self::LEAST_IN_VIEW
    }
}

impl Comparison {
    /// How like `model` the `copy` is. `None` if either is empty, or if the model does nothing with
    /// the limbs that are looked at.
    pub fn likeness(&self, model: &Take, copy: &Take) -> Option<Likeness> {
        let is_flat = model.is_flat() || copy.is_flat();
        let left_out = &self.allowance.left_out;
        let copied = Features::of(copy, is_flat, left_out);
        let whole_model = total_size(&Features::of(model, is_flat, &[]));
        let head_start_s = copy.start_s() - model.start_s();
        let in_image = |is_mirrored: bool| {
            if self.mirrored.is_some_and(|only| only != is_mirrored) {
                return None;
            }
            let shown = if is_mirrored {
                Features::of(&model.mirrored(), is_flat, left_out)
            } else {
                Features::of(model, is_flat, left_out)
            };
            let is_at_ease = shown.iter().all(|moment| moment.size() < AT_EASE);
            let is_left_out = total_size(&shown) <= LEAST_LEFT_IN * whole_model;
            if is_at_ease || is_left_out || copied.is_empty() {
                return None;
            }
            let likeness = self.measure(&shown, &copied);
            Some(Likeness {
                is_mirrored: Some(is_mirrored),
                lag_s: likeness.lag_s.map(|lag_s| lag_s + head_start_s),
                ..likeness
            })
        };
        match (in_image(true), in_image(false)) {
            (Some(mirrored), Some(unmirrored)) => Some(better_of(mirrored, unmirrored)),
            (mirrored, unmirrored) => mirrored.or(unmirrored),
        }
    }

    /// Whether `model` does anything that a copy could be scored on.
    pub fn has_something_to_copy(&self, model: &Take) -> bool {
        let glimpse = model.part(Duration::ZERO..Take::MOMENT);
        self.likeness(model, &glimpse).is_some()
    }

    /// Compares the copy with one image of the model.
    fn measure(&self, model: &[Features], copy: &[Features]) -> Likeness {
        let reach = match self.timing {
            Timing::Together => Reach::TOGETHER,
            Timing::Apart => Reach::APART,
        };
        let mut totals = Totals::default();
        for pairing in warp::line_up(model, copy, reach) {
            totals.add(pairing, &model[pairing.model], &copy[pairing.copy]);
        }
        let similarity = libm::powf(totals.similarity(), 1.0 / self.allowance.tolerance);
        Likeness {
            similarity,
            lag_s: totals.lag_s().filter(|_| similarity >= LEAST_TIMED),
            is_mirrored: None,
            limb: totals.worst_limb(),
            in_view: share_in_view(model, copy),
        }
    }
}

/// What the pairs of moments add up to, over the limbs that were seen in both.
#[derive(Default)]
struct Totals {
    /// How much the two bodies did.
    done: f32,
    /// How much of that they had in common.
    shared: f32,
    /// How much each of [`Limb::ALL`] differed.
    differences: [f32; Limb::ALL.len()],
    model_movement: f32,
    copy_movement: f32,
    /// Each pair's lag in moments, and how much it says about timing.
    lags: Vec<(isize, f32)>,
}

impl Totals {
    fn add(&mut self, pairing: Pairing, model: &Features, copy: &Features) {
        let model = model.limited_to(copy);
        let copy = copy.limited_to(&model);
        let done = pairing.weight(&model, &copy);
        let agreement = model.agreement(&copy);
        self.done += done;
        self.shared += done * agreement * pairing.credit();
        if pairing.step.takes_model() {
            self.model_movement += model.movement();
            let lag = pairing.copy as isize - pairing.model as isize;
            self.lags.push((lag, model.speed() * agreement));
        }
        if pairing.step.takes_copy() {
            self.copy_movement += copy.movement();
        }
        let size = model.size() + copy.size() + NEGLIGIBLE;
        for (sum, difference) in self.differences.iter_mut().zip(model.differences(&copy)) {
            *sum += done * difference / size;
        }
    }

    fn similarity(&self) -> f32 {
        if self.done < NEGLIGIBLE {
            return 0.0;
        }
        let needed = LEAST_MOVEMENT * self.model_movement;
        let effort = (self.copy_movement + NEGLIGIBLE) / (needed + NEGLIGIBLE);
        (self.shared / self.done * effort.min(1.0)).clamp(0.0, 1.0)
    }

    /// The weighted median of the lags. `None` if the model never moved.
    fn lag_s(&self) -> Option<f32> {
        let mut lags = self.lags.clone();
        lags.sort_by_key(|(lag, _)| *lag);
        let total: f32 = lags.iter().map(|(_, weight)| weight).sum();
        let mut passed = 0.0;
        for (lag, weight) in lags {
            passed += weight;
            if passed > total / 2.0 + NEGLIGIBLE {
                return Some(lag as f32 * Take::MOMENT.as_secs_f32());
            }
        }
        None
    }

    fn worst_limb(&self) -> Option<Limb> {
        let limbs = Limb::ALL.into_iter().zip(self.differences);
        let (limb, difference) = limbs.max_by(|a, b| a.1.total_cmp(&b.1))?;
        if difference > NEGLIGIBLE * self.done {
            Some(limb)
        } else {
            None
        }
    }
}

/// Chooses between the comparisons with the model's two images.
fn better_of(first: Likeness, second: Likeness) -> Likeness {
    let merit = |likeness: &Likeness| {
        if likeness.is_telling() {
            likeness.similarity
        } else {
            -1.0
        }
    };
    let (mut better, other) = if merit(&first) >= merit(&second) {
        (first, second)
    } else {
        (second, first)
    };
    if merit(&better) - merit(&other) < CLEARLY_BETTER || better.similarity < LEAST_TIMED {
        better.is_mirrored = None;
    }
    if better.score() == 0 {
        // The limbs that were out of view may be the ones that were doing the copying.
        better.in_view = better.in_view.min(other.in_view);
    }
    better
}

fn total_size(moments: &[Features]) -> f32 {
    moments.iter().map(Features::size).sum()
}

/// Weighs the time for which each limb of the copy was seen by how much the model uses that limb.
fn share_in_view(model: &[Features], copy: &[Features]) -> f32 {
    let mut seen = 0.0;
    for limb in 0..Limb::ALL.len() {
        let used: f32 = model.iter().map(|moment| moment.size_of(limb)).sum();
        let moments_seen = copy.iter().filter(|moment| moment.has(limb)).count();
        seen += used * moments_seen as f32 / copy.len() as f32;
    }
    (seen / total_size(model)).min(1.0)
}
