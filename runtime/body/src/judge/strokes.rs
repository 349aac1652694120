//! Counts the strokes of a movement, at whatever pace and size they are made.

use std::ops::RangeInclusive;
use std::time::Duration;

use glam::Vec2;

use super::circle::Trail;
use super::jitter::Jitter;
use super::moment::Moment;
use super::{Allowance, Verdict};
use crate::posture::Movement;
use crate::{Limb, NormalisedBody, Posture, Side, smoothing_factor};

/// Follows one movement, as it is led by one side or made by both together.
#[derive(Clone, Debug, Default)]
pub(super) struct StrokeCounter {
    /// The smoothed measurements. The first is the rhythm: the first swing, averaged over the
    /// sides. Each swing follows for each side, and then each steady check for each side.
    pub(super) values: Vec<f32>,
    /// The stroke out to the pose and the stroke back. Each is measured from where it would start.
    pub(super) ways: [Stroke; 2],
    /// The index in `ways` of the stroke that is being made.
    pub(super) heading: Option<usize>,
    pub(super) run: Run,
    /// How long the body has been unseen or out of shape, in seconds.
    pub(super) lapsed_s: f32,
    pub(super) worst: Option<Limb>,
    /// How long ago the movement's `start_checks` last held, in seconds.
    pub(super) since_start_s: Option<f32>,
    /// The path so far of a movement that goes round.
    pub(super) trail: Trail,
    /// The jitter in the rhythm.
    pub(super) jitter: Jitter,
}

/// An unbroken series of good strokes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Run {
    pub strokes: u32,
    /// What the strokes are worth: 1 for each of full size, and less for a faint one.
    pub credit: f32,
    /// The part of `credit` that comes from faint strokes.
    pub(super) faint_credit: f32,
    /// How long the last stroke and the one before it took, in seconds.
    pub(super) beats_s: [f32; 2],
    pub age_s: f32,
    /// The time since the last good stroke, in seconds.
    pub idle_s: f32,
    /// The longest stroke, as a share of the way from the least accepted to Max's own.
    pub(super) size: f32,
    pub(super) last_way: Option<usize>,
}

/// A stroke in one direction, which may not have begun yet.
#[derive(Clone, Debug, Default)]
pub(super) struct Stroke {
    /// The rhythm where this stroke starts, signed so that the stroke raises it.
    pub(super) start: f32,
    /// The least and the greatest that each measurement has been since the stroke's start.
    pub(super) ranges: Vec<[f32; 2]>,
    pub(super) age_s: f32,
    pub(super) counted: bool,
    pub(super) credit: f32,
}

/// The index of the stroke out to the pose. The stroke back has the other index.
const OUT: usize = 0;
/// Slower movements bear more smoothing, so its time constant is this many times the square of
/// Max's beat. That calms a sensor's jitter, and leaves most of a wave at three a second.
const SMOOTHING_PER_BEAT_SQUARED: f32 = 0.28;
const MAX_SMOOTHING_S: f32 = 0.08;
/// A body that is unseen or out of shape for longer than this has stopped.
const FORGIVEN_S: f32 = 0.2;
/// A stroke has not begun until it has covered this share of the smallest accepted swing.
const START_ZONE: f32 = 0.25;

/// What a faint stroke is worth when it keeps time. Jitter is as large, but keeps no time.
const FAINT_CREDIT: f32 = 0.75;
/// A stroke that keeps time, and is very smooth, is worth 1 once it is this share of the full size.
const CLEAR_SHARE: f32 = 0.35;
/// After a faint stroke has been counted, the steady checks get this many times their room.
const STRAYING_LATER: f32 = 1.4;
/// A round is a stroke together with the one before it. A stroke keeps time if its round takes
/// between these multiples of the previous round.
const IN_TIME: RangeInclusive<f32> = 0.78..=1.28;
/// A round that is shorter than this many of Max's beats does not keep time.
const QUICKEST: f32 = 0.7;

impl StrokeCounter {
    pub fn run(&self) -> Run {
        self.run
    }

    /// How the movement is going. It is accepted once `needed` strokes have been made.
    pub fn verdict(&self, needed: u32, side: Option<Side>) -> Option<Verdict> {
        let worst = self.worst?;
        let made = self.run.credit;
        let quality = if made + 1e-3 >= needed as f32 {
            Verdict::APPROXIMATE + (1.0 - Verdict::APPROXIMATE) * self.run.size.sqrt()
        } else {
            Verdict::APPROXIMATE * made / needed as f32
        };
        Some(Verdict {
            quality,
            side,
            worst,
        })
    }

    /// Takes in the last `dt`, with each of `sides` leading at once.
    pub fn update(
        &mut self,
        dt: Duration,
        posture: &Posture,
        movement: &Movement,
        body: Option<&NormalisedBody>,
        sides: &[Side],
        allowance: &Allowance,
    ) {
        let dt_s = dt.as_secs_f32();
        self.run.age_s += dt_s;
        self.run.idle_s += dt_s;
        let slowest_s = movement.slowest_s * allowance.tolerance.max(1.0);
        if self.run.idle_s > slowest_s {
            self.run = Run::default();
        }
        self.trail.age(dt_s, slowest_s);
        let since_start_s = self.since_start_s.map(|since_s| since_s + dt_s);
        self.since_start_s = since_start_s.filter(|&since_s| since_s <= slowest_s);
        let Some(body) = body else {
            self.lapse(dt_s, None);
            return;
        };
        let moment = Moment {
            posture,
            movement,
            body,
            sides,
            allowance,
        };
        let Some(values) = moment.values() else {
            self.lapse(dt_s, None);
            return;
        };
        if let Some(limb) = moment.failing_limb(&movement.throughout) {
            self.lapse(dt_s, Some(limb));
            return;
        }
        self.lapsed_s = 0.0;
        self.jitter.follow(dt, values[0]);
        self.smooth(dt, values, movement);
        if let Some(roundness) = movement.roundness {
            self.count_loop(roundness, &moment);
            return;
        }
        if moment.failing_limb(&movement.start_checks).is_none() {
            self.since_start_s = Some(0.0);
        }
        self.update_strokes(dt_s, &moment);
        self.count_stroke(&moment);
        self.credit_size(&moment);
    }

    /// Notes a moment in which the body is unseen, or in which `wrong_limb` is out of shape.
    fn lapse(&mut self, dt_s: f32, wrong_limb: Option<Limb>) {
        self.lapsed_s += dt_s;
        if self.lapsed_s > FORGIVEN_S {
            *self = Self::default();
        }
        self.worst = wrong_limb;
    }

    /// Moves the smoothed measurements toward `values`, or starts afresh from them.
    fn smooth(&mut self, dt: Duration, values: Vec<f32>, movement: &Movement) {
        if self.values.len() != values.len() {
            self.ways = [0, 1].map(|way| Stroke::starting(way, &values));
            self.values = values;
            return;
        }
        let time_constant_s = SMOOTHING_PER_BEAT_SQUARED * movement.beat_s * movement.beat_s;
        let factor = smoothing_factor(dt, time_constant_s.min(MAX_SMOOTHING_S));
        for (smoothed, now) in self.values.iter_mut().zip(values) {
            *smoothed += (now - *smoothed) * factor;
        }
    }

    /// Adds two strokes to the run when the first two swings have gone once round.
    fn count_loop(&mut self, roundness: f32, moment: &Moment) {
        self.worst = moment.rhythm_limb();
        let first = self.values.get(1);
        let second = self.values.get(1 + moment.sides.len());
        let Some((&first, &second)) = first.zip(second) else {
            return;
        };
        let least = Vec2::new(moment.least_swing(0), moment.least_swing(1));
        let roundness = roundness / moment.allowance.tolerance.max(1.0).sqrt();
        let Some(made) = self
            .trail
            .extend(Vec2::new(first, second), least, roundness)
        else {
            return;
        };
        if self.run.strokes == 0 {
            self.run.age_s = made.took_s;
        }
        self.run.strokes += 2;
        self.run.credit += 2.0;
        self.run.idle_s = 0.0;
        self.run.note_size(made.span.x, least.x, moment.movement);
    }

    /// Brings the strokes in both directions up to date, and notices when the body turns round.
    fn update_strokes(&mut self, dt_s: f32, moment: &Moment) {
        let least = moment.least_swing(0);
        let slowest_s = moment.movement.slowest_s * moment.allowance.tolerance.max(1.0);
        for (way, stroke) in self.ways.iter_mut().enumerate() {
            stroke.age_s += dt_s;
            let is_waiting =
                stroke.travel(way, &self.values) < START_ZONE * least && self.heading != Some(way);
            let is_too_slow = stroke.age_s > slowest_s;
            if is_waiting || (is_too_slow && !stroke.counted) {
                // A waiting stroke keeps its lowest start, but one that has timed out forgets it.
                let old_start = if is_too_slow {
                    f32::INFINITY
                } else {
                    stroke.start
                };
                *stroke = Stroke::starting(way, &self.values);
                stroke.start = stroke.start.min(old_start);
            }
            for ([low, high], &value) in stroke.ranges.iter_mut().zip(&self.values) {
                *low = low.min(value);
                *high = high.max(value);
            }
        }
        let has_set_off = |&way: &usize| {
            self.heading != Some(way) && self.ways[way].travel(way, &self.values) >= least
        };
        if let Some(way) = (0..2).find(has_set_off) {
            self.heading = Some(way);
            self.ways[1 - way] = Stroke::starting(1 - way, &self.values);
        }
    }

    /// Adds the stroke that is being made to the run, as soon as it passes all of its checks.
    fn count_stroke(&mut self, moment: &Moment) {
        let movement = moment.movement;
        let way = self.heading.unwrap_or(OUT);
        let stroke = &mut self.ways[way];
        let end_checks = if way == OUT {
            &moment.posture.checks
        } else {
            &movement.from_checks
        };
        let wrong_limb = moment
            .limb_out_of_range(&stroke.ranges)
            .or_else(|| moment.failing_limb(end_checks));
        self.worst = wrong_limb.or_else(|| moment.rhythm_limb());
        if self.heading.is_none() || wrong_limb.is_some() || stroke.counted {
            return;
        }
        if way == OUT && self.since_start_s.is_none() {
            return;
        }
        stroke.counted = true;

        // Coming back counts only after going out, unless the movement is a run of several strokes.
        let may_start_run = way == OUT || movement.strokes > 2;
        if self.run.last_way == Some(1 - way) {
            stroke.credit = self.run.extend(way, movement, self.jitter.is_high());
        } else if may_start_run {
            self.run = Run {
                strokes: 1,
                age_s: stroke.age_s,
                last_way: Some(way),
                ..Run::default()
            };
        }
    }

    /// Gives a counted stroke its full credit once it is no longer faint, and notes its size.
    fn credit_size(&mut self, moment: &Moment) {
        let way = self.heading.unwrap_or(OUT);
        let stroke = &mut self.ways[way];
        if !stroke.counted || self.run.last_way != Some(way) {
            return;
        }
        let movement = moment.movement;
        // A faint stroke is counted early, before the rest of the body has had time to stray.
        let is_unfinished = self.run.credit < movement.strokes as f32;
        if movement.faint.is_some()
            && is_unfinished
            && let Some(limb) = moment.straying_limb(&stroke.ranges, STRAYING_LATER)
        {
            self.worst = Some(limb);
            self.run = Run::default();
            return;
        }
        let least = moment.least_swing(0);
        let travel = stroke.travel(way, &self.values);
        let full_size = least / movement.faint.unwrap_or(1.0);
        let has_kept_time = stroke.credit > 0.0;
        // A child who is given a raised tolerance need keep neither time nor a smooth line.
        let is_believed =
            (has_kept_time && self.jitter.is_low()) || moment.allowance.tolerance > 1.0;
        let is_clear = is_believed && travel >= CLEAR_SHARE * full_size;
        if movement.faint.is_none() || travel >= full_size || is_clear {
            self.run.credit += 1.0 - stroke.credit;
            // The fraction is the faint credit that the stroke had. Full credit has no fraction.
            self.run.faint_credit -= stroke.credit.fract();
            stroke.credit = 1.0;
        }
        self.run.note_size(travel, full_size, movement);
    }
}

impl Run {
    /// Keeps the size of the longest stroke. This one went `travel`, where `least` was needed.
    fn note_size(&mut self, travel: f32, least: f32, movement: &Movement) {
        let size = (travel - least) / (movement.reach.abs() - least).max(1.0);
        self.size = self.size.max(size.clamp(0.0, 1.0));
    }

    /// Adds a stroke in the direction `way`, and returns what the stroke is worth while it is
    /// faint.
    fn extend(&mut self, way: usize, movement: &Movement, is_jittery: bool) -> f32 {
        let round_s = self.idle_s + self.beats_s[0];
        let previous_round_s = self.beats_s[0] + self.beats_s[1];
        let keeps_time = !is_jittery
            && round_s >= QUICKEST * movement.beat_s
            && IN_TIME.contains(&(round_s / previous_round_s));
        let earned = if keeps_time { FAINT_CREDIT } else { 0.0 };
        // Faint strokes are believed only while they go on keeping time.
        let doubted = if keeps_time || self.credit >= movement.strokes as f32 {
            0.0
        } else {
            self.faint_credit
        };

        self.strokes += 1;
        self.credit = self.credit + earned - doubted;
        self.faint_credit = self.faint_credit + earned - doubted;
        self.beats_s = [self.idle_s, self.beats_s[0]];
        self.idle_s = 0.0;
        self.last_way = Some(way);
        earned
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

    /// How far the rhythm has gone from this stroke's start, in the direction `way`.
    fn travel(&self, way: usize, values: &[f32]) -> f32 {
        let position = match values.first() {
            Some(&rhythm) if way == OUT => rhythm,
            Some(&rhythm) => -rhythm,
            None => 0.0,
        };
        position - self.start
    }
}
