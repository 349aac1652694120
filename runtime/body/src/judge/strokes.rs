//! Counts the strokes of a movement, at whatever pace and size they are made.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Allowance, Verdict};
use crate::posture::{Check, Movement};
use crate::{Limb, NormalisedBody, Posture, Side, smoothing_factor};

/// One movement, led by one side or by both together.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct StrokeCounter {
    /// The rhythm, then each swing and each steady check for each side, smoothed.
    values: Vec<f32>,
    /// The stroke out to the pose and the stroke back, each since the point from which it would start.
    ways: [Stroke; 2],
    /// Which of the two is being made.
    heading: Option<usize>,
    run: Run,
    lapsed_s: f32,
    worst: Option<Limb>,
}

/// Good strokes, one after another.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Run {
    pub strokes: u32,
    /// What they are worth: 1 for each of full size, and less for a faint one.
    pub credit: f32,
    /// How much of that is for faint ones.
    faint_credit: f32,
    /// How long the last one and the one before it took, in seconds.
    beats_s: [f32; 2],
    pub age_s: f32,
    /// Since the last good stroke.
    pub idle_s: f32,
    /// The longest stroke, as a share of the way from the least accepted to Max's own.
    size: f32,
    last_way: Option<usize>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Stroke {
    /// The rhythm where this stroke starts, signed so that the stroke raises it.
    start: f32,
    /// The least and greatest of each value since.
    ranges: Vec<[f32; 2]>,
    age_s: f32,
    counted: bool,
    credit: f32,
}

const OUT: usize = 0;
/// Slower movements bear more smoothing: this many times the square of Max's beat, up to a limit in seconds.
/// That calms a sensor's jitter, and leaves most of a wave at three a second.
const SMOOTHING: (f32, f32) = (0.28, 0.08);
/// A body that is unseen or out of shape for longer than this has stopped.
const FORGIVEN_S: f32 = 0.2;
/// A stroke has not begun while it is within this share of the least size from its start.
const START_ZONE: f32 = 0.25;
/// Where both sides move together, the weaker may make this share of the least size.
const WEAKER_SIDE: f32 = 0.6;

/// What a faint stroke is worth when it keeps time. Jitter is as large, but keeps no time.
const FAINT_CREDIT: f32 = 0.75;
/// A stroke keeps time if the round that it ends takes between these multiples of the round a stroke earlier,
/// and at least `QUICKEST` of Max's beats.
const IN_TIME: RangeInclusive<f32> = 0.78..=1.28;
const QUICKEST: f32 = 0.7;

impl StrokeCounter {
    pub fn run(&self) -> Run {
        self.run
    }

    /// How the movement is going. It is accepted once `needed` strokes have been made.
    pub fn verdict(&self, needed: u32, side: Option<Side>) -> Option<Verdict> {
        let quality = match self.run.credit {
            made if made + 1e-3 >= needed as f32 => {
                Verdict::APPROXIMATE + (1.0 - Verdict::APPROXIMATE) * self.run.size.sqrt()
            }
            made => Verdict::APPROXIMATE * made / needed as f32,
        };
        self.worst.map(|worst| Verdict {
            quality,
            side,
            worst,
        })
    }

    /// Takes in the last `dt`, with each of `sides` leading at once.
    pub fn update(
        &mut self,
        dt: Duration,
        (posture, movement): (&Posture, &Movement),
        body: Option<&NormalisedBody>,
        sides: &[Side],
        allowance: &Allowance,
    ) {
        let dt_s = dt.as_secs_f32();
        self.run.age_s += dt_s;
        self.run.idle_s += dt_s;
        if self.run.idle_s > movement.slowest_s * allowance.tolerance.max(1.0) {
            self.run = Run::default();
        }
        let moment = body.map(|body| Moment {
            posture,
            movement,
            body,
            sides,
            allowance,
        });
        let seen = moment.and_then(|moment| Some((moment.values()?, moment)));
        let out_of_shape = seen
            .as_ref()
            .and_then(|(_, moment)| moment.failing_limb(&movement.throughout));
        let Some((values, moment)) = seen.filter(|_| out_of_shape.is_none()) else {
            self.lapsed_s += dt_s;
            if self.lapsed_s > FORGIVEN_S {
                *self = Self::default();
            }
            self.worst = out_of_shape;
            return;
        };
        self.lapsed_s = 0.0;
        if self.values.len() == values.len() {
            let follow = smoothing_factor(
                dt,
                (SMOOTHING.0 * movement.beat_s * movement.beat_s).min(SMOOTHING.1),
            );
            self.values
                .iter_mut()
                .zip(values)
                .for_each(|(smooth, now)| *smooth += (now - *smooth) * follow);
        } else {
            self.ways = [0, 1].map(|way| Stroke::starting(way, &values));
            self.values = values;
        }
        self.follow(dt_s, &moment);
    }

    fn follow(&mut self, dt_s: f32, moment: &Moment) {
        let (movement, least) = (moment.movement, moment.least_swing(0));
        let slowest_s = movement.slowest_s * moment.allowance.tolerance.max(1.0);
        for (at, way) in self.ways.iter_mut().enumerate() {
            let travel = way.travel(at, &self.values);
            way.age_s += dt_s;
            if (travel < START_ZONE * least && self.heading != Some(at))
                || (way.age_s > slowest_s && !way.counted)
            {
                let start = if way.age_s > slowest_s {
                    f32::INFINITY
                } else {
                    way.start
                };
                *way = Stroke::starting(at, &self.values);
                way.start = way.start.min(start);
            }
            for ([low, high], &value) in way.ranges.iter_mut().zip(&self.values) {
                (*low, *high) = (low.min(value), high.max(value));
            }
        }
        let has_set_off = |&at: &usize| {
            self.heading != Some(at) && self.ways[at].travel(at, &self.values) >= least
        };
        if let Some(at) = (0..2).find(has_set_off) {
            (self.heading, self.ways[1 - at]) = (Some(at), Stroke::starting(1 - at, &self.values));
        }

        let at = self.heading.unwrap_or(OUT);
        let way = &mut self.ways[at];
        let end_checks = if at == OUT {
            &moment.posture.checks
        } else {
            &movement.from_checks
        };
        let wrong = moment
            .limb_out_of_range(&way.ranges)
            .or_else(|| moment.failing_limb(end_checks));
        self.worst = wrong.or_else(|| Some(movement.swings.first()?.limb(*moment.sides.first()?)));
        // Coming back counts only after going out, unless the movement is a run of several strokes.
        let may_start = at == OUT || movement.strokes > 2;
        if self.heading.is_some() && wrong.is_none() && !std::mem::replace(&mut way.counted, true) {
            let run = self.run;
            if run.last_way == Some(1 - at) {
                let keeps_time = run.idle_s + run.beats_s[0] >= QUICKEST * movement.beat_s
                    && IN_TIME.contains(
                        &((run.idle_s + run.beats_s[0]) / (run.beats_s[0] + run.beats_s[1])),
                    );
                way.credit = if keeps_time { FAINT_CREDIT } else { 0.0 };
                // Faint strokes are believed only while they go on keeping time.
                let doubted = if keeps_time || run.credit >= movement.strokes as f32 {
                    0.0
                } else {
                    run.faint_credit
                };
                let (credit, faint_credit) = (
                    run.credit + way.credit - doubted,
                    run.faint_credit + way.credit - doubted,
                );
                self.run = Run {
                    strokes: run.strokes + 1,
                    credit,
                    faint_credit,
                    beats_s: [run.idle_s, run.beats_s[0]],
                    idle_s: 0.0,
                    last_way: Some(at),
                    ..run
                };
            } else if may_start {
                self.run = Run {
                    strokes: 1,
                    age_s: way.age_s,
                    last_way: Some(at),
                    ..Run::default()
                };
            }
        }
        if way.counted && self.run.last_way == Some(at) {
            if way.travel(at, &self.values) * movement.faint.unwrap_or(1.0) >= least
                || movement.faint.is_none()
            {
                let faint = std::mem::replace(&mut way.credit, 1.0);
                self.run.credit += 1.0 - faint;
                self.run.faint_credit -= faint.fract();
            }
            let size =
                (way.travel(at, &self.values) - least) / (movement.reach.abs() - least).max(1.0);
            self.run.size = self.run.size.max(size.clamp(0.0, 1.0));
        }
    }
}

impl Stroke {
    fn starting(way: usize, values: &[f32]) -> Self {
        let mut new = Self {
            ranges: values.iter().map(|&value| [value; 2]).collect(),
            ..Self::default()
        };
        new.start = new.travel(way, values);
        new
    }

    fn travel(&self, way: usize, values: &[f32]) -> f32 {
        values
            .first()
            .map_or(0.0, |&rhythm| if way == OUT { rhythm } else { -rhythm })
            - self.start
    }
}

/// A body at one moment, with what it is measured against.
#[derive(Clone, Copy)]
struct Moment<'a> {
    posture: &'a Posture,
    movement: &'a Movement,
    body: &'a NormalisedBody,
    sides: &'a [Side],
    allowance: &'a Allowance,
}

impl Moment<'_> {
    /// `None` unless everything that matters is in view.
    fn values(&self) -> Option<Vec<f32>> {
        if !self
            .sides
            .iter()
            .all(|&side| self.posture.can_be_seen(self.body, side))
        {
            return None;
        }
        let mut values = vec![0.0];
        for (check, side) in self.on_each_side(&self.movement.swings) {
            values.push(check.measure(self.body, side, &self.posture.shown)?);
        }
        let rhythm: f32 = values.get(1..=self.sides.len())?.iter().sum();
        values[0] = rhythm * self.movement.reach.signum() / self.sides.len() as f32;
        let steady =
            |(check, side): (&Check, Side)| check.measure(self.body, side, &self.posture.shown);
        values.extend(
            self.on_each_side(&self.movement.steady)
                .map(|it| steady(it).unwrap_or(0.0)),
        );
        Some(values)
    }

    /// The least that swing number `at` must change on this body.
    fn least_swing(&self, at: usize) -> f32 {
        let share =
            self.movement.faint.filter(|_| at == 0).unwrap_or(1.0) / self.allowance.tolerance;
        self.movement
            .swings
            .get(at)
            .map_or(0.0, |check| check.least_change(self.body) * share)
    }

    /// A limb that has moved too little in this stroke, or too much.
    fn limb_out_of_range(&self, ranges: &[[f32; 2]]) -> Option<Limb> {
        let mut changes = ranges.iter().skip(1).map(|[low, high]| high - low);
        let slack = if self.sides.len() > 1 {
            WEAKER_SIDE
        } else {
            1.0
        };
        for (at, (check, side)) in self.on_each_side(&self.movement.swings).enumerate() {
            if changes.next()? < slack * self.least_swing(at / self.sides.len()) {
                return Some(check.limb(side));
            }
        }
        let strays = |((check, _), change): &((&Check, Side), f32)| {
            *change > check.limit() * self.allowance.tolerance
        };
        self.on_each_side(&self.movement.steady)
            .zip(changes)
            .find(strays)
            .map(|((check, side), _)| check.limb(side))
    }

    /// The limb of the first of `checks` that does not hold.
    fn failing_limb(&self, checks: &[Check]) -> Option<Limb> {
        self.on_each_side(checks).find_map(|(check, side)| {
            let limb =
                Some(check.limb(side)).filter(|limb| !self.allowance.left_out.contains(limb))?;
            let measured = check.measure(self.body, side, &self.posture.shown)?;
            (check.error(measured, check.limit()) > self.allowance.tolerance).then_some(limb)
        })
    }

    fn on_each_side<'c>(&self, checks: &'c [Check]) -> impl Iterator<Item = (&'c Check, Side)> {
        checks
            .iter()
            .flat_map(|check| self.sides.iter().map(move |&side| (check, side)))
    }
}
