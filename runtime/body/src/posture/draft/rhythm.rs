//! Finds the strokes in a clip: the stretch in which something goes to and fro.

use std::ops::Range;

use super::measure::{Measure, median};
use crate::{NormalisedBody, Side};

/// One trip of a measure, from one turning point to the next.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    /// The indices of the moments at which the stroke starts and ends.
    pub from: usize,
    pub to: usize,
    /// How far it goes, times the weight of its measure.
    size: f32,
    /// Its size as a share of the whole path, which is low if the measure only jitters.
    directness: f32,
    /// When it has gone a tenth of the way, and when nine tenths.
    leaves_s: f32,
    arrives_s: f32,
}

/// Strokes that follow one another, and are alike in size and pace. There are at least two.
#[derive(Clone)]
pub(super) struct Series {
    pub strokes: Vec<Stroke>,
}

/// A turning point counts once the measure has come back by one of these shares of its whole range.
/// The small shares find a wave on top of the raising of an arm.
const TURN_SHARES: [f32; 4] = [0.5, 0.28, 0.12, 0.0];
/// The smoothing reaches this far to either side of a moment, in seconds.
const SMOOTHING_S: f32 = 0.05;
/// Whatever goes there and back in less than this is the sensor's jitter, in seconds.
const QUICKEST_ROUND_S: f32 = 0.25;
/// Max's strokes follow a cosine, which spends this share of its time between a tenth of the way and
/// nine tenths.
const TRAVELLING_SHARE: f32 = 0.59;

/// A single trip of less than this size is a fidget.
const LEAST_TRIP: f32 = 20.0;
/// In a series, the largest stroke and the slowest round are at most these multiples of the
/// smallest and the quickest.
const MOST_SIZE_SPREAD: f32 = 2.2;
const MOST_PACE_SPREAD: f32 = 1.7;
/// A rhythm is seldom an accident, so its strokes count for this much more than a single trip's.
const RHYTHM_WEIGHT: f32 = 1.3;
/// Somebody who stays in a pose for this long is holding it, in seconds.
const HELD_S: f32 = 0.9;

/// Every series in the clip whose strokes are of at least `least_size`: each single trip there and
/// back, and each longest run that keeps a rhythm.
pub(super) fn series_in(
    times_s: &[f32],
    bodies: &[NormalisedBody],
    least_size: f32,
) -> Vec<Series> {
    let mut found = Vec::new();
    for measure in Measure::all() {
        for side in Side::BOTH {
            let Some(values) = trace(measure, side, times_s, bodies) else {
                continue;
            };
            let low = values.iter().copied().fold(f32::INFINITY, f32::min);
            let range = values.iter().copied().fold(low, f32::max) - low;
            for share in TURN_SHARES {
                let turns = turning_points(&values, least_size.max(share * range));
                let strokes: Vec<Stroke> = turns
                    .windows(2)
                    .map(|pair| Stroke::new(pair[0], pair[1], &values, times_s))
                    .collect();
                for first in 0..strokes.len() {
                    found.extend(series_from(&strokes[first..]));
                }
            }
        }
    }
    found
}

/// The single trip and the longest run that begin with the first of `strokes`.
fn series_from(strokes: &[Stroke]) -> Vec<Series> {
    let counts = (2..=strokes.len()).take_while(|&count| is_regular(&strokes[..count]));
    let Some(longest) = counts.last() else {
        return Vec::new();
    };
    let [trip, run] = [2, longest].map(|count| Series {
        strokes: strokes[..count].to_vec(),
    });
    let mut found = Vec::new();
    if trip.size() >= LEAST_TRIP {
        found.push(trip);
    }
    if run.is_repeated() {
        found.push(run);
    }
    found
}

fn is_regular(strokes: &[Stroke]) -> bool {
    let sizes: Vec<f32> = strokes.iter().map(|stroke| stroke.size).collect();
    let rounds_s = rounds_s(strokes);
    spread(&sizes) <= MOST_SIZE_SPREAD
        && spread(&rounds_s) <= MOST_PACE_SPREAD
        && rounds_s.iter().all(|&round_s| round_s >= QUICKEST_ROUND_S)
}

/// The time from each stroke to the next one in the same direction.
fn rounds_s(strokes: &[Stroke]) -> Vec<f32> {
    let round_s = |three: &[Stroke]| three[2].middle_s() - three[0].middle_s();
    strokes.windows(3).map(round_s).collect()
}

/// How many times the least of `values` the greatest is. It is 0 if there are none.
fn spread(values: &[f32]) -> f32 {
    let least = values.iter().copied().fold(f32::INFINITY, f32::min);
    values.iter().copied().fold(0.0, f32::max) / least
}

/// The weighted measure at each moment, smoothed. `None` if it is mostly out of view.
fn trace(
    measure: &Measure,
    side: Side,
    times_s: &[f32],
    bodies: &[NormalisedBody],
) -> Option<Vec<f32>> {
    let seen: Vec<Option<f32>> = bodies.iter().map(|body| measure.on(body, side)).collect();
    if seen.iter().flatten().count() * 2 < seen.len() {
        return None;
    }
    let mut latest = *seen.iter().flatten().next()?;
    let mut values = Vec::new();
    for value in seen {
        latest = value.unwrap_or(latest);
        values.push(latest * measure.weight);
    }
    let mean_around = |&time_s: &f32| {
        let window = &values[around(times_s, time_s, SMOOTHING_S)];
        window.iter().sum::<f32>() / window.len() as f32
    };
    Some(times_s.iter().map(mean_around).collect())
}

/// The indices of the moments that are within `reach_s` of `time_s`.
pub(super) fn around(times_s: &[f32], time_s: f32, reach_s: f32) -> Range<usize> {
    let from = times_s.partition_point(|&other_s| other_s < time_s - reach_s);
    let to = times_s.partition_point(|&other_s| other_s <= time_s + reach_s);
    from..to
}

/// The indices of the highs and lows of `values`, in turn, that are at least `least` apart.
fn turning_points(values: &[f32], least: f32) -> Vec<usize> {
    let mut turns = Vec::new();
    let (mut low, mut high) = (0, 0);
    let mut is_rising = None;
    for (at, &value) in values.iter().enumerate() {
        if value < values[low] {
            low = at;
        }
        if value > values[high] {
            high = at;
        }
        if is_rising != Some(true) && value - values[low] >= least {
            turns.push(low);
            is_rising = Some(true);
            high = at;
        } else if is_rising != Some(false) && values[high] - value >= least {
            turns.push(high);
            is_rising = Some(false);
            low = at;
        }
    }
    if let Some(is_rising) = is_rising {
        turns.push(if is_rising { high } else { low });
    }
    turns
}

impl Stroke {
    fn new(start: usize, end: usize, values: &[f32], times_s: &[f32]) -> Self {
        let change = values[end] - values[start];
        let progress = |at: usize| (values[at] - values[start]) / change;
        let arrives = (start..end).find(|&at| progress(at) >= 0.9).unwrap_or(end);
        let leaves = (start..arrives)
            .rfind(|&at| progress(at) <= 0.1)
            .unwrap_or(start);
        let steps = values[leaves..=arrives].windows(2);
        let path: f32 = steps.map(|pair| (pair[1] - pair[0]).abs()).sum();
        // A turning point may lie anywhere in a rest, even while other limbs are doing something
        // else. So the stroke is cut to little more than the time in which it travels.
        let margin = (arrives - leaves).div_ceil(2);
        Self {
            from: leaves.saturating_sub(margin).max(start),
            to: (arrives + margin).min(end),
            size: change.abs(),
            directness: (values[arrives] - values[leaves]).abs() / path,
            leaves_s: times_s[leaves],
            arrives_s: times_s[arrives],
        }
    }

    fn middle_s(&self) -> f32 {
        self.leaves_s.midpoint(self.arrives_s)
    }
}

impl Series {
    /// Whether there are enough strokes to show a rhythm.
    pub fn is_repeated(&self) -> bool {
        self.strokes.len() >= 4
    }

    /// Whether the person stays at the far end for so long that it is a held posture.
    pub fn is_held(&self) -> bool {
        self.far_stay_s() >= HELD_S.max(0.8 * self.beat_s())
    }

    /// Whether the rhythm goes on for too long to be a wobble in a held posture.
    pub fn is_rhythmic(&self) -> bool {
        self.strokes.len() >= 6
    }

    /// How many good strokes the series is worth.
    pub fn weight(&self) -> f32 {
        let worth = |stroke: &Stroke| stroke.directness * stroke.directness;
        let factor = if self.is_repeated() {
            RHYTHM_WEIGHT
        } else {
            1.0
        };
        factor * self.strokes.iter().map(worth).sum::<f32>()
    }

    /// The moments at the end where the series starts, and the moments at its other end.
    pub fn turns(&self) -> [Vec<usize>; 2] {
        let mut turns = [Vec::new(), Vec::new()];
        for (index, stroke) in self.strokes.iter().enumerate() {
            turns[index % 2].push(stroke.from);
            turns[1 - index % 2].push(stroke.to);
        }
        turns
    }

    /// The size of a typical stroke.
    pub fn size(&self) -> f32 {
        median(self.strokes.iter().map(|stroke| stroke.size)).unwrap_or(0.0)
    }

    /// How long a stroke takes, in seconds.
    pub fn beat_s(&self) -> f32 {
        let travelling = self.strokes.iter().map(|it| it.arrives_s - it.leaves_s);
        let beat_s = median(travelling).unwrap_or(0.0) / TRAVELLING_SHARE;
        self.round_s().map_or(beat_s, |it| beat_s.min(it / 2.0))
    }

    /// The time from one repetition to the next, if there is a next.
    pub fn round_s(&self) -> Option<f32> {
        median(rounds_s(&self.strokes).into_iter())
    }

    pub fn far_stay_s(&self) -> f32 {
        self.stay_s(0)
    }

    pub fn near_stay_s(&self) -> f32 {
        self.stay_s(1)
    }

    /// How long the body stays at the end of the stroke at `first`, and of every second one after
    /// it, in seconds.
    fn stay_s(&self, first: usize) -> f32 {
        let pairs = self.strokes.windows(2).skip(first).step_by(2);
        median(pairs.map(|pair| pair[1].leaves_s - pair[0].arrives_s)).unwrap_or(0.0)
    }

    /// The time from the first stroke's start to the last one's end, in seconds.
    pub fn length_s(&self) -> f32 {
        self.strokes[self.strokes.len() - 1].arrives_s - self.strokes[0].leaves_s
    }
}
