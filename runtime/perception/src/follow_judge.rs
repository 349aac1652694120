//! Judges a player who is following Max through a stretch of movement.

use std::time::Duration;

use body::{Figure, Floor, Likeness, Limb, NormalisedBody, Skeleton, Stance, Take, Verdict};
use glam::{Affine3A, Vec3};

use crate::percepts::{FollowReading, rounded};
use crate::requests::FollowRequest;

/// What Max and the player have done since he began.
#[derive(Clone, Debug, Default)]
pub(crate) struct FollowJudge {
    pub serial: u64,
    age: Duration,
    model: Take,
    copy: Take,
    /// How many of the choreography's passages were over when the whole was last compared.
    passages_compared: usize,
    /// The age at which the latest seconds were last compared.
    glanced_at: Duration,
    reading: FollowReading,
}

/// How the player is doing now is judged on this much of the latest movement, and this often.
const GLANCE_LENGTH: Duration = Duration::from_secs(3);
const GLANCE_EVERY: Duration = Duration::from_millis(500);
/// A player is taken to be this far behind Max, until that has been measured.
const USUAL_LAG_S: f32 = 0.5;

impl FollowJudge {
    pub fn new(serial: u64) -> Self {
        Self {
            serial,
            ..Self::default()
        }
    }

    /// Takes in the last `dt`: the player's skeleton, if one was seen, with its normalised body.
    pub fn observe(
        &mut self,
        dt: Duration,
        seen: Option<(&Skeleton, &NormalisedBody)>,
        request: &FollowRequest,
    ) {
        if self.reading.is_over {
            return;
        }
        self.age += dt;
        self.copy.see(dt, seen);
        self.watch_max(dt, request);

        let length = request.choreography.length();
        self.reading.is_over = self.age >= length;
        let passages_done = request.choreography.passages_done(self.age);
        if self.reading.is_over {
            self.reading.so_far = request.comparison.likeness(&self.model, &self.copy);
        } else if passages_done > self.passages_compared {
            self.passages_compared = passages_done;
            self.reading.so_far = self.likeness_since(Duration::ZERO, request);
        }
        if self.age >= self.glanced_at + GLANCE_EVERY {
            self.glance(request);
        }
        let keeping_up = (self.reading.lately as f32 / Verdict::APPROXIMATE).min(1.0);
        self.reading.progress += keeping_up * dt.div_duration_f32(length);
    }

    pub fn reading(&self) -> FollowReading {
        self.reading
    }

    /// Adds Max to the model, as a level and perfect camera would see him.
    fn watch_max(&mut self, dt: Duration, request: &FollowRequest) {
        let mut stance = request.choreography.at(self.age);
        // Seated legs are so far from rest that they would seem to be most of what Max is doing.
        let left_out = &request.comparison.allowance.left_out;
        if left_out.contains(&Limb::LeftLeg) && left_out.contains(&Limb::RightLeg) {
            stance.legs = Stance::rest().legs;
        }
        let figure = Figure::new(&request.build, &stance);
        let mut skeleton = figure.skeleton(Affine3A::IDENTITY);
        skeleton.floor = Some(Floor {
            up: Vec3::Y,
            below_m: 0.0,
        });
        let body = NormalisedBody::of(&skeleton);
        self.model.see(dt, Some(&skeleton).zip(body.as_ref()));
    }

    fn glance(&mut self, request: &FollowRequest) {
        self.glanced_at = self.age;
        let likeness = self.likeness_since(self.age.saturating_sub(GLANCE_LENGTH), request);
        self.reading.lately = match likeness {
            Some(likeness) if likeness.is_telling() => rounded(likeness.similarity),
            _ => 0.0,
        };
    }

    /// Compares what the player has done since `start` with what they were answering. That leaves
    /// out Max's latest moments, which they have had no time to copy.
    fn likeness_since(&self, start: Duration, request: &FollowRequest) -> Option<Likeness> {
        let lag_s = self.reading.so_far.and_then(|likeness| likeness.lag_s);
        let lag = Duration::try_from_secs_f32(lag_s.unwrap_or(USUAL_LAG_S)).unwrap_or_default();
        let answered = start.saturating_sub(lag)..self.age.saturating_sub(lag);
        request
            .comparison
            .likeness(&self.model.part(answered), &self.copy.part(start..self.age))
    }
}
