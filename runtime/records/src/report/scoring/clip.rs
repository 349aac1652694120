//! Chooses the stretch of the recording that stands for a try.
//!
//! A match ends a try at once, and a miss runs its whole wait. So a clip's length depends only on
//! what was asked. A short try gets the moments round it too. A long one gives the stretch in which
//! the child came nearest, which is found by plain geometry and not by the judge.

use std::ops::Range;

use body::{Joint, Limb, NormalisedBody, Side, Skeleton};
use game::{Form, TrialRecord};
use glam::Vec3;

use super::asked::Exercise;
use super::recording::{Recording, frame_at};
use crate::{Session, Trial};

/// A clip of a posture lasts this much longer than the posture must be held.
const ROUND_A_HOLD_S: f64 = 4.5;
/// A clip of a movement lasts this much longer than Max takes to show it.
const ROUND_A_MOVEMENT_S: f64 = 2.0;
/// A child is given at least this long for a movement, however quickly Max shows it.
const SHORTEST_MOVEMENT_S: f64 = 4.0;
/// A try that is matched ends in the middle of the child's hold, so its clip goes on for this long.
const AFTER_THE_END_S: f64 = 1.0;
/// A joint that is not seen counts as this far from where it should be, in metres.
const UNSEEN_M: f32 = 0.5;
/// A pose counts for half when its joints are this much further off, on average, in metres.
const HALF_AS_NEAR_M: f32 = 0.04;

/// The child during the clip for `trial`.
pub fn of_trial<'a>(
    trial: &Trial,
    exercise: &Exercise,
    session: &Session,
    recording: &'a Recording,
) -> &'a [Skeleton] {
    let own = frames_of(trial);
    let (effort_s, clip_s) = match &exercise.ask.form {
        // Following along lasts as long as Max does, however the child fares.
        Form::Following { .. } => return recording.during(own),
        Form::Sequence { .. } => seconds_for_sequence(trial, exercise, session),
        Form::Once if exercise.first().is_movement() => seconds_for_movement(exercise),
        Form::Once => seconds_for_hold(exercise.profile.hold_s),
        Form::Hold { length, .. } => seconds_for_hold(length.as_secs_f64()),
    };
    let length = frame_at(clip_s);
    let effort = best_effort(recording.during(own.clone()), exercise, frame_at(effort_s));
    let middle = own.start + effort.start.midpoint(effort.end);

    // Another try at the same posture must never be taken for this one.
    let is_alike = |other: &TrialRecord| {
        let mut postures = postures_in(other).iter();
        postures.any(|posture| postures_in(&trial.logged).contains(posture))
    };
    let allowed = room_round(trial, session, recording, is_alike);
    let between_tries = room_round(trial, session, recording, |_| true);
    let with_ending = own.start..own.end + frame_at(AFTER_THE_END_S);
    let mut start = middle.saturating_sub(length / 2);
    for frames in [&with_ending, &between_tries, &allowed] {
        start = fitted(start, length, frames);
    }
    recording.during(start.max(allowed.start)..(start + length).min(allowed.end))
}

/// How long one effort at a hold takes, and how long its clip is. The next two give the same.
fn seconds_for_hold(hold_s: f64) -> (f64, f64) {
    (hold_s, hold_s + ROUND_A_HOLD_S)
}

fn seconds_for_movement(exercise: &Exercise) -> (f64, f64) {
    let shown_s = exercise.routine(exercise.first()).length().as_secs_f64();
    let effort_s = shown_s.max(SHORTEST_MOVEMENT_S);
    (effort_s, effort_s + ROUND_A_MOVEMENT_S)
}

/// No step may be cut, so sequences with as many steps all take the time of the longest.
fn seconds_for_sequence(trial: &Trial, exercise: &Exercise, session: &Session) -> (f64, f64) {
    let records = session.trials.iter().map(|other| &other.logged);
    let alike = records.filter(|other| other.posture == trial.logged.posture);
    let lengths_s = alike.map(|other| other.length_s);
    let effort_s = lengths_s.fold(exercise.profile.wait_s, f64::max);
    (effort_s, effort_s + 2.0 * AFTER_THE_END_S)
}

fn postures_in(trial: &TrialRecord) -> &[String] {
    if trial.steps.is_empty() {
        std::slice::from_ref(&trial.posture)
    } else {
        &trial.steps
    }
}

fn frames_of(trial: &Trial) -> Range<usize> {
    frame_at(trial.t - trial.logged.length_s)..frame_at(trial.t) + 1
}

/// The frames from the last trial before `trial` that `is_in_the_way`, to the first such after it.
fn room_round(
    trial: &Trial,
    session: &Session,
    recording: &Recording,
    is_in_the_way: impl Fn(&TrialRecord) -> bool,
) -> Range<usize> {
    let number = trial.logged.number;
    let others = session.trials.iter();
    let others = others.filter(|other| is_in_the_way(&other.logged));
    let before = others.clone().rfind(|other| other.logged.number < number);
    let after = others.clone().find(|other| other.logged.number > number);
    let start = before.map_or(0, |before| frames_of(before).end);
    let end = after.map_or(recording.frame_count(), |after| frames_of(after).start);
    start..end
}

/// The nearest `start` at which a clip of `length` lies within `frames`, or else covers them.
fn fitted(start: usize, length: usize, frames: &Range<usize>) -> usize {
    let ending_with_them = frames.end.saturating_sub(length);
    start.clamp(
        frames.start.min(ending_with_them),
        frames.start.max(ending_with_them),
    )
}

/// The `length` frames in which the child was nearest to the posture. In a movement, they are those
/// in which the child moved most while near to it. Of stretches that are as good, it is the last.
fn best_effort(skeletons: &[Skeleton], exercise: &Exercise, length: usize) -> Range<usize> {
    let posture = exercise.first();
    let bodies: Vec<_> = skeletons.iter().map(NormalisedBody::of).collect();
    let mut best = (f32::MIN, 0);
    for side in exercise.sides(posture) {
        let mut limbs = posture.limbs();
        if side == Side::Right {
            limbs = limbs.into_iter().map(Limb::opposite).collect();
        }
        let targets = exercise.targets(side);
        let nearness = |body: &Option<NormalisedBody>| nearness(body.as_ref(), &targets, &limbs);
        let mut merits: Vec<f32> = bodies.iter().map(nearness).collect();
        if posture.is_movement() {
            for (merit, travel) in merits.iter_mut().zip(travels(&bodies, &limbs)) {
                *merit *= travel;
            }
            // The last frame leads nowhere.
            merits.pop();
        }
        for (start, stretch) in merits.windows(length.max(1)).enumerate() {
            let merit: f32 = stretch.iter().sum();
            if merit >= best.0 {
                best = (merit, start);
            }
        }
    }
    best.1..(best.1 + length).min(skeletons.len())
}

/// How near `limbs` are to those of the nearest of `targets`, from 0 to 1.
fn nearness(body: Option<&NormalisedBody>, targets: &[NormalisedBody], limbs: &[Limb]) -> f32 {
    let distance_to = |target: &NormalisedBody| {
        let distance = |joint| Some(body?.joint(joint)?.distance(target.joint(joint)?));
        let distances = joints_of(limbs).map(|joint| distance(joint).unwrap_or(UNSEEN_M));
        distances.sum::<f32>() / joints_of(limbs).count() as f32
    };
    let least_m = targets.iter().map(distance_to).fold(f32::MAX, f32::min);
    0.5_f32.powf(least_m / HALF_AS_NEAR_M)
}

/// For each frame, how far `limbs` move on the way to the next. A jump moves them too.
fn travels(bodies: &[Option<NormalisedBody>], limbs: &[Limb]) -> Vec<f32> {
    let travel = |pair: &[Option<NormalisedBody>]| {
        let (Some(before), Some(after)) = (&pair[0], &pair[1]) else {
            return 0.0;
        };
        let heights = before.lower_ankle_m().zip(after.lower_ankle_m());
        let rise = Vec3::Y * heights.map_or(0.0, |(before, after)| after - before);
        let distance = |joint| Some(before.joint(joint)?.distance(after.joint(joint)? + rise));
        joints_of(limbs).filter_map(distance).sum()
    };
    bodies.windows(2).map(travel).collect()
}

fn joints_of(limbs: &[Limb]) -> impl Iterator<Item = Joint> {
    limbs.iter().flat_map(|limb| limb.joints())
}
