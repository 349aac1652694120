//! The paper's estimate of what a scenario gives, and how far that is from what is desired.

use super::{Intensities, Model};
use crate::plan::player::AIM;

/// The expected share of successes may stray this far from its aim. Beyond that, each success counts as so much intensity.
const STRAYING: (f32, f32) = (0.02, 40.0);
/// A gap may last so many seconds. The squares of the rest, over the session's length, count as this share of its goals.
const LULLS: (u32, f32) = (10, 0.002);
/// The mean whim counts as this share of the goals.
const WHIMS: f32 = 0.2;

impl Model<'_> {
    /// The paper's equation 1: each event's whole effect, and its overlap with every earlier one's.
    pub fn achieved(&self, scenario: &[(usize, u32)]) -> Intensities {
        let (mut events, mut sum) = (self.events.borrow_mut(), Intensities::default());
        let mut add = |more: &Intensities| {
            sum.iter_mut()
                .zip(more)
                .for_each(|(sum, more)| *sum += more)
        };
        events.clear();
        for (second, instance) in scenario.iter().flat_map(|&(beat, start)| {
            self.beats[beat]
                .events
                .iter()
                .map(move |it| (start + it.0, it.1))
        }) {
            add(&self.instances[instance].gives);
            events.retain(|&(since, earlier)| {
                ((second - since) as usize) < self.instances[earlier].curve.len()
            });
            events.iter().for_each(|&(since, earlier)| {
                add(&self.overlap(earlier, instance)[(second - since) as usize])
            });
            events.push((second, instance));
        }
        sum
    }

    /// The paper's Manhattan distance from what is desired, plus a little for long lulls, for whims, and for straying from the aim for success.
    pub fn distance(&self, scenario: &[(usize, u32)]) -> f32 {
        self.distance_with(scenario, &self.achieved(scenario))
    }

    /// A guess at how far some intensities would be from those desired with one beat less and one more, overlaps aside.
    pub(in crate::plan) fn guess(
        &self,
        achieved: &Intensities,
        less: Option<usize>,
        more: Option<usize>,
    ) -> f32 {
        let own = |beat: Option<usize>, at: usize| beat.map_or(0.0, |it| self.beats[it].own[at]);
        let apart = |(at, wants): (usize, &Option<f32>)| {
            Some((achieved[at] - own(less, at) + own(more, at) - (*wants)?).abs())
        };
        self.desired.iter().enumerate().filter_map(apart).sum()
    }

    pub(in crate::plan) fn distance_with(
        &self,
        scenario: &[(usize, u32)],
        achieved: &Intensities,
    ) -> f32 {
        if scenario.iter().map(|it| it.0).eq(self.last.iter().copied()) {
            return f32::MAX;
        }
        let apart = self.guess(achieved, None, None);
        let (over, count) = scenario
            .iter()
            .filter_map(|it| self.beats[it.0].success)
            .fold((0.0, 0.0), |sum, it| (sum.0 + it - AIM as f32, sum.1 + 1.0));
        let ends = [0]
            .into_iter()
            .chain(scenario.iter().map(|it| it.1 + self.beats[it.0].span_s));
        let lulls = scenario
            .iter()
            .map(|it| it.1)
            .chain([self.length_s])
            .zip(ends)
            .map(|(start, end)| start.saturating_sub(end + LULLS.0));
        let dullness = lulls.map(|it| it * it).sum::<u32>() as f32 / self.length_s as f32
            * LULLS.1
            * self.scale();
        let whims = scenario.iter().map(|it| self.beats[it.0].whim).sum::<f32>()
            / scenario.len() as f32
            * WHIMS
            * self.scale();
        apart + dullness + whims + (f32::abs(over) - STRAYING.0 * count).max(0.0) * STRAYING.1
    }

    /// How large a distance is, as a whole session's goals go.
    pub(in crate::plan) fn scale(&self) -> f32 {
        self.desired.iter().flatten().sum::<f32>().max(1.0)
    }

    /// The integral of the smaller of two curves, which is the paper's equation 3 where they cross once.
    fn overlap(&self, earlier: usize, later: usize) -> &[Intensities] {
        self.overlaps[earlier * self.instances.len() + later].get_or_init(|| {
            let (a, b) = (&self.instances[earlier], &self.instances[later]);
            let shared = |gap: usize, at: usize| {
                a.curve[gap..]
                    .iter()
                    .zip(&b.curve)
                    .map(|(x, y)| f32::min(x * a.gives[at], y * b.gives[at]))
                    .sum()
            };
            (0..a.curve.len())
                .map(|gap| std::array::from_fn(|at| shared(gap, at)))
                .collect()
        })
    }
}
