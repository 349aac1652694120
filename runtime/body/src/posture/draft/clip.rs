//! Works out what somebody shows in a clip: a posture that they hold, or a movement.

use std::ops::RangeInclusive;
use std::time::Duration;

use glam::Vec3;

use super::measure::median;
use super::movement::ToAndFro;
use super::study::Study;
use super::{departure_from_rest, difference_deg};
use crate::{Build, NormalisedBody, Normaliser, Skeleton, Stance};

/// One person's body at each moment in which they were seen.
#[derive(Clone, Default)]
pub struct Clip {
    normaliser: Normaliser,
    now: Duration,
    times_s: Vec<f32>,
    bodies: Vec<NormalisedBody>,
}

/// The two kinds of file that a clip can give.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, ts_rs::TS)]
#[serde(rename_all = "kebab-case")]
pub enum Wanted {
    Hold,
    Movement,
}

/// What a clip shows.
pub enum Shown<'a> {
    Hold(&'a NormalisedBody),
    Movement(Box<ToAndFro>),
}

/// Moments whose bones all point within this of each other show one posture.
const SAME_DEG: f32 = 15.0;
/// Every moment is compared with every other, so a clip is thinned to this many first.
const MAX_COMPARED: usize = 300;

impl Clip {
    /// The longest stretch that a draft is made from.
    pub const LONGEST: Duration = Duration::from_secs(30);

    /// Takes in the person, if they were seen, in the frame at `time`.
    pub fn see(&mut self, time: Duration, skeleton: Option<&Skeleton>) {
        let dt = time.saturating_sub(self.now);
        self.now = self.now.max(time);
        if let Some(body) = skeleton.and_then(|skeleton| self.normaliser.see(dt, skeleton)) {
            self.times_s.push(self.now.as_secs_f32());
            self.bodies.push(body);
        }
    }

    /// Whether nobody was seen.
    pub fn is_empty(&self) -> bool {
        self.bodies.is_empty()
    }

    /// Each moment's time in seconds, and the body then.
    pub fn moments(&self) -> impl Iterator<Item = (f32, &NormalisedBody)> {
        self.times_s.iter().copied().zip(&self.bodies)
    }

    /// The part of the clip that lies within these seconds.
    pub fn stretch(&self, seconds: RangeInclusive<f32>) -> Self {
        let within = self
            .moments()
            .filter(|(time_s, _)| seconds.contains(time_s));
        let (times_s, bodies) = within.map(|(time_s, body)| (time_s, body.clone())).unzip();
        Self {
            times_s,
            bodies,
            ..*self
        }
    }

    /// The stance at each moment. One in which both the feet and the hips are higher than usual is
    /// in the air.
    pub fn stances(&self) -> Vec<Stance> {
        let hips_m = |body: &NormalisedBody| body.height_in_room(Vec3::ZERO) / 100.0;
        let usual_hips_m = median(self.bodies.iter().map(hips_m));
        let usual_feet_m = median(self.bodies.iter().filter_map(|body| body.lower_ankle_m()));
        let lift_m = |body: &NormalisedBody| {
            let feet_m = body.lower_ankle_m()? - usual_feet_m?;
            Some(feet_m.min(hips_m(body) - usual_hips_m?) / body.size())
        };
        let stance_of = |body: &NormalisedBody| {
            let mut stance = body.stance();
            stance.lift = lift_m(body).unwrap_or(0.0).max(0.0) / Build::standard().trunk;
            stance
        };
        self.bodies.iter().map(stance_of).collect()
    }

    /// What the clip shows. If one kind is `wanted`, it is the nearest thing of that kind. `None` if
    /// there is nothing to draft.
    pub fn shows(&self, wanted: Option<Wanted>) -> Option<Shown<'_>> {
        let study = || Study::new(&self.times_s, &self.bodies, self.stances());
        let movement = match wanted {
            Some(Wanted::Hold) => None,
            Some(Wanted::Movement) => Some(study().nearest_movement()?),
            None => study().plain_movement(),
        };
        match movement {
            Some(movement) => Some(Shown::Movement(Box::new(movement))),
            None => self.most_held().map(Shown::Hold),
        }
    }

    /// Of the moments in which the body is not at rest, the one that most others are like.
    fn most_held(&self) -> Option<&NormalisedBody> {
        let mut posed: Vec<&NormalisedBody> = self.bodies.iter().collect();
        posed.retain(|body| departure_from_rest(body) >= 1.0);
        let stride = posed.len().div_ceil(MAX_COMPARED).max(1);
        let compared = posed.into_iter().step_by(stride);
        let stances: Vec<Stance> = compared.clone().map(NormalisedBody::stance).collect();
        compared.max_by_key(|body| held_score(body, &stances))
    }
}

/// A score that rises with the number of `others` that are like `body`, and with how far it is from
/// rest.
fn held_score(body: &NormalisedBody, others: &[Stance]) -> u32 {
    let stance = body.stance();
    let likeness: f32 = others
        .iter()
        .map(|other| (1.0 - difference_deg(&stance, other) / SAME_DEG).max(0.0))
        .sum();
    (likeness * departure_from_rest(body).sqrt() * 100.0) as u32
}
