//! The paper's estimate of what a scenario gives, and how far that is from what is desired.

use super::{Intensities, Model};
use crate::plan::player::AIM;

/// The expected share of successes may stray this far from its aim at no cost.
const SUCCESS_TOLERANCE: f32 = 0.02;
/// Beyond that tolerance, each success too many or too few costs so much intensity.
const SUCCESS_COST: f32 = 40.0;
/// A gap between beats may last so many seconds at no cost.
const FREE_LULL_S: u32 = 10;
/// The squares of the further seconds, divided by the session's length, cost this share of the
/// goals.
const LULL_COST: f32 = 0.002;
/// The beats' mean whim costs this share of the goals.
const WHIM_COST: f32 = 0.2;

impl Model<'_> {
    /// The paper's equation 1: each event's whole effect, and its overlap with every earlier one's.
    pub fn achieved(&self, scenario: &[(usize, u32)]) -> Intensities {
        let mut sum = Intensities::default();
        let mut add = |more: &Intensities| {
            for (sum, more) in sum.iter_mut().zip(more) {
                *sum += more;
            }
        };
        let mut running = self.running_events.borrow_mut();
        running.clear();
        for &(beat, start) in scenario {
            for &(offset_s, instance) in &self.beats[beat].events {
                let second = start + offset_s;
                add(&self.instances[instance].gives);
                running.retain(|&(since, earlier)| {
                    ((second - since) as usize) < self.instances[earlier].curve.len()
                });
                for &(since, earlier) in running.iter() {
                    add(&self.overlap(earlier, instance)[(second - since) as usize]);
                }
                running.push((second, instance));
            }
        }
        sum
    }

    /// The paper's Manhattan distance from what is desired, plus a little for long lulls, for
    /// whims, and for straying from the aim for success.
    pub fn distance(&self, scenario: &[(usize, u32)]) -> f32 {
        self.distance_with(scenario, &self.achieved(scenario))
    }

    /// Guesses the Manhattan distance of some intensities from those desired, once one beat is
    /// removed and one added. Overlaps are ignored.
    pub(in crate::plan) fn guess(
        &self,
        achieved: &Intensities,
        removed: Option<usize>,
        added: Option<usize>,
    ) -> f32 {
        let difference = |(objective, desired): (usize, &Option<f32>)| {
            let desired = (*desired)?;
            let gives =
                |beat: Option<usize>| beat.map_or(0.0, |beat| self.beats[beat].gives[objective]);
            Some((achieved[objective] - gives(removed) + gives(added) - desired).abs())
        };
        self.desired.iter().enumerate().filter_map(difference).sum()
    }

    /// The same as `distance`, for a scenario whose intensities are already known.
    pub(in crate::plan) fn distance_with(
        &self,
        scenario: &[(usize, u32)],
        achieved: &Intensities,
    ) -> f32 {
        let beats = scenario.iter().map(|&(beat, _)| beat);
        if beats.eq(self.last_plan.iter().copied()) {
            return f32::MAX;
        }
        self.guess(achieved, None, None)
            + self.lull_cost(scenario)
            + self.whim_cost(scenario)
            + self.success_cost(scenario)
    }

    /// The cost of the long gaps before, between and after the beats.
    fn lull_cost(&self, scenario: &[(usize, u32)]) -> f32 {
        let squared_excess = |from: u32, to: u32| to.saturating_sub(from + FREE_LULL_S).pow(2);
        let mut squares = 0;
        let mut free_at = 0;
        for &(beat, start) in scenario {
            squares += squared_excess(free_at, start);
            free_at = start + self.beats[beat].span_s;
        }
        squares += squared_excess(free_at, self.length_s);
        squares as f32 / self.length_s as f32 * LULL_COST * self.scale()
    }

    fn whim_cost(&self, scenario: &[(usize, u32)]) -> f32 {
        let whims: f32 = scenario
            .iter()
            .map(|&(beat, _)| self.beats[beat].whim)
            .sum();
        whims / scenario.len() as f32 * WHIM_COST * self.scale()
    }

    /// The cost of expecting more successes or fewer than a session aims for.
    fn success_cost(&self, scenario: &[(usize, u32)]) -> f32 {
        let mut surplus: f32 = 0.0;
        let mut count: f32 = 0.0;
        for &(beat, _) in scenario {
            if let Some(success) = self.beats[beat].success {
                surplus = surplus + success - AIM as f32;
                count += 1.0;
            }
        }
        (surplus.abs() - SUCCESS_TOLERANCE * count).max(0.0) * SUCCESS_COST
    }

    /// The sum of the desired intensities, against which a distance is large or small.
    pub(in crate::plan) fn scale(&self) -> f32 {
        self.desired.iter().flatten().sum::<f32>().max(1.0)
    }

    /// The overlap of two instances at each gap in seconds. It is the integral of the smaller of
    /// their two curves, which is the paper's equation 3 where the curves cross once.
    fn overlap(&self, earlier: usize, later: usize) -> &[Intensities] {
        self.overlaps[earlier * self.instances.len() + later].get_or_init(|| {
            let first = &self.instances[earlier];
            let second = &self.instances[later];
            let shared = |gap: usize, objective: usize| {
                first.curve[gap..]
                    .iter()
                    .zip(&second.curve)
                    .map(|(x, y)| f32::min(x * first.gives[objective], y * second.gives[objective]))
                    .sum()
            };
            (0..first.curve.len())
                .map(|gap| std::array::from_fn(|objective| shared(gap, objective)))
                .collect()
        })
    }
}
