//! Tells a movement from a held posture in a clip, and works out the movement's ends and pace.
//!
//! The numbers here were chosen on the Kinect takes and the videos of `make accuracy`.

use super::movement::{Pace, ToAndFro};
use super::outline::Outline;
use super::rhythm::{Series, around, series_in};
use crate::{Build, NormalisedBody, Stance};

/// The moments of a clip, with the stance and the outline at each.
pub(super) struct Study<'a> {
    times_s: &'a [f32],
    bodies: &'a [NormalisedBody],
    stances: Vec<Stance>,
    outlines: Vec<Outline>,
}

/// Strokes of less than this size are taken for jitter, unless the author says that there is a
/// movement. The next number is the least size then.
const LEAST_STROKE: f32 = 6.0;
const FAINTEST_STROKE: f32 = 1.5;
/// A rhythm in a held posture must have this clarity for each unit of the least size, and must last
/// for this share of the hold.
const RHYTHM_CLARITY: f32 = 0.35;
const RHYTHM_SHARE: f32 = 0.5;
/// Outlines are averaged over this long to either side before a hold is looked for, in seconds.
const CALMING_S: f32 = 0.2;
/// An outline that is this far from the person's ease is a posture.
const POSED: f32 = 25.0;
/// A posture is held while it changes by less than this share of its distance from ease.
const STILL_SHARE: f32 = 0.25;
/// A hold lasts at least the first of these. A slow movement lingers at its ends, so beside slow
/// strokes a hold must last up to the second. In seconds.
const SHORTEST_HOLD_S: [f32; 2] = [1.1, 1.8];
/// Max's rest between repetitions when the clip shows only one, in seconds.
const USUAL_PAUSE_S: f32 = 0.6;
/// A shorter rest than this is left out, in seconds.
const SHORTEST_PAUSE_S: f32 = 0.2;
/// A movement with slower strokes than this is asked for only once, in seconds.
const SLOW_BEAT_S: f32 = 1.0;
/// Feet that rise by less than this have not left the floor, in metres on the standard child.
const LEAST_LIFT_M: f32 = 0.035;

impl<'a> Study<'a> {
    pub fn new(times_s: &'a [f32], bodies: &'a [NormalisedBody], stances: Vec<Stance>) -> Self {
        Self {
            times_s,
            bodies,
            outlines: stances.iter().map(Outline::of).collect(),
            stances,
        }
    }

    /// The movement in the clip, unless a held posture explains the clip better.
    pub fn plain_movement(&self) -> Option<ToAndFro> {
        let series = self.main_series(LEAST_STROKE)?;
        Some(self.movement(&series))
    }

    /// The most that can be made of a clip which its author says is of a movement.
    pub fn nearest_movement(&self) -> Option<ToAndFro> {
        let series = self
            .main_series(LEAST_STROKE)
            .or_else(|| self.main_series(FAINTEST_STROKE))
            .or_else(|| self.series(LEAST_STROKE).into_iter().next())?;
        Some(self.movement(&series))
    }

    /// The most telling series of strokes of at least `least_size`. If a posture is held, only a
    /// clear rhythm within it counts, such as a wave of the raised arm.
    fn main_series(&self, least_size: f32) -> Option<Series> {
        let mut all = self.series(least_size).into_iter();
        let main = all.as_slice().first()?;
        let held_s = self.longest_stillness_s();
        let [usual_s, longest_s] = SHORTEST_HOLD_S;
        let is_hold = main.is_held() || held_s >= (0.8 * main.beat_s()).clamp(usual_s, longest_s);
        let is_clear_rhythm = |series: &Series| {
            series.is_rhythmic()
                && !series.is_held()
                && series.length_s() >= RHYTHM_SHARE * held_s
                && self.clarity(series) >= Some(RHYTHM_CLARITY * least_size)
        };
        all.find(|series| !is_hold || is_clear_rhythm(series))
    }

    /// Every series of strokes, with the most telling first.
    fn series(&self, least_size: f32) -> Vec<Series> {
        let mut rated = Vec::new();
        for series in series_in(self.times_s, self.bodies, least_size) {
            if let Some(clarity) = self.clarity(&series) {
                rated.push((clarity * series.weight(), series));
            }
        }
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        rated.into_iter().map(|(_, series)| series).collect()
    }

    /// How far apart the ends of `series` are. It is less if the whole body does not come back to
    /// the same two stances. It is `None` if the series starts from the end that is further from
    /// rest, since somebody who lowers their arms and raises them again has only paused.
    fn clarity(&self, series: &Series) -> Option<f32> {
        let outlines_at =
            |moments: Vec<usize>| moments.iter().map(|&at| self.outlines[at]).collect();
        let [nears, fars]: [Vec<Outline>; 2] = series.turns().map(outlines_at);
        let near = Outline::mean(&nears);
        let far = Outline::mean(&fars);
        if near.distance_from_rest() > far.distance_from_rest() {
            return None;
        }
        let gap = near.distance(&far);
        let scatter = near
            .mean_distance(&nears)
            .midpoint(far.mean_distance(&fars));
        let sameness = gap / (gap + scatter).max(f32::EPSILON);
        Some(gap * sameness * sameness)
    }

    /// The longest that the person stays in one posture, in seconds.
    fn longest_stillness_s(&self) -> f32 {
        let times_s = self.times_s;
        let calmed =
            |&time_s: &f32| Outline::mean(&self.outlines[around(times_s, time_s, CALMING_S)]);
        let outlines: Vec<Outline> = times_s.iter().map(calmed).collect();
        // Somebody on a chair is never at rest, but has an ease of their own.
        let rest = Outline::of(&Stance::rest());
        let by_ease = |a: &&Outline, b: &&Outline| a.distance(&rest).total_cmp(&b.distance(&rest));
        let ease = outlines.iter().min_by(by_ease).unwrap_or(&rest);
        let mut longest_s: f32 = 0.0;
        for (at, outline) in outlines.iter().enumerate() {
            let away = outline.distance(ease);
            if away < POSED {
                continue;
            }
            let is_same = |other: &&Outline| other.distance(outline) <= STILL_SHARE * away;
            let after = outlines[at + 1..].iter().take_while(is_same).count();
            let before = outlines[..at].iter().rev().take_while(is_same).count();
            longest_s = longest_s.max(times_s[at + after] - times_s[at - before]);
        }
        longest_s
    }

    fn movement(&self, series: &Series) -> ToAndFro {
        let [mut near, mut far] = series.turns().map(|moments| self.mean_stance(&moments));
        let lift = far.lift - near.lift;
        let is_jump = lift * Build::standard().trunk >= LEAST_LIFT_M;
        far.lift = if is_jump { lift } else { 0.0 };
        near.lift = 0.0;
        let mut strokes = Vec::new();
        for (index, stroke) in series.strokes.iter().enumerate() {
            let mut bodies = self.bodies[stroke.from..=stroke.to].to_vec();
            if index % 2 == 1 {
                bodies.reverse();
            }
            strokes.push(bodies);
        }
        ToAndFro {
            near,
            far,
            pace: pace(series),
            strokes,
        }
    }

    fn mean_stance(&self, moments: &[usize]) -> Stance {
        let mut mean = self.stances[moments[0]];
        for (index, &at) in moments.iter().enumerate().skip(1) {
            mean = mean.blend(&self.stances[at], 1.0 / (index + 1) as f32);
        }
        mean
    }
}

/// Max rests only at the near end, so a stay at the far end is spread over his strokes.
fn pace(series: &Series) -> Pace {
    let Some(round_s) = series.round_s() else {
        let beat_s = series.beat_s().max(series.length_s() / 2.0);
        return Pace::new(beat_s, USUAL_PAUSE_S, 1);
    };
    let stay_s = series.near_stay_s() - series.far_stay_s();
    let pause_s = if stay_s < SHORTEST_PAUSE_S {
        0.0
    } else {
        stay_s
    };
    let beat_s = (round_s - pause_s) / 2.0;
    let is_quick = beat_s + pause_s <= SLOW_BEAT_S;
    Pace::new(beat_s, pause_s, if is_quick { 2 } else { 1 })
}
