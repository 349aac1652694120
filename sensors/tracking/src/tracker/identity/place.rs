//! Where somebody is, and where they can have got to since.

use std::time::Duration;

use body::smoothing_factor;
use glam::Vec2;

#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// How far to the side the trunk is, for each metre away.
    pub across: f32,
    /// Without depth this is a guess, which is wrong by much the same for one person all the time.
    pub distance_m: f32,
    pub is_measured: bool,
    /// How far the lower foot is above the camera, for each metre away.
    pub feet: f32,
}

/// Where somebody last was for certain, and how they were moving.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    place: Place,
    /// How fast [`Place::across`] was changing, for each second.
    speed: f32,
    at: Duration,
}

/// The cost of any place, for somebody who may be anywhere in the room.
pub const ANYWHERE: f32 = 5.0;
/// The most that is added to that for a leap which nobody could have made.
const LEAP: f32 = 7.0;
/// After this long, in seconds, somebody may be anywhere.
const FADING_S: f32 = 2.0;
// Each spread is how far off a place may be: sideways in metres, and in distance as a logarithm.
// They were chosen on drawn children.
const MEASURED_SPREAD: Vec2 = Vec2::new(0.1, 0.04);
const ESTIMATED_SPREAD: Vec2 = Vec2::new(0.13, 0.08);
const SPREAD_PER_S: Vec2 = Vec2::new(0.9, 0.12);
/// Somebody who is out of sight is taken to keep their speed for this long at most, in seconds.
const COASTING_S: f32 = 0.3;
const SPEED_SMOOTHING_S: f32 = 0.2;
/// Somebody who is this many spreads from where they were expected has not simply moved on.
const SURPRISING: f32 = 3.5;
/// Two people may be touching if they are no further apart than this: sideways, and in depth.
const CONTACT_M: Vec2 = Vec2::new(0.45, 0.35);
/// One is plainly in front of another by this much depth, or with feet this much lower.
const IN_FRONT_M: f32 = 0.2;
const FEET_LOWER: f32 = 0.03;
/// Somebody who comes back where they left is found within this much of [`Place::across`].
const SAME_DOOR: f32 = 0.45;

impl Place {
    /// Whether the two are close in the picture, however far apart in depth.
    pub fn is_beside(&self, other: &Self) -> bool {
        let distance_m = self.distance_m.min(other.distance_m);
        (self.across - other.across).abs() * distance_m < CONTACT_M.x
    }

    /// Whether they are so close that a track could slide from one to the other unnoticed.
    pub fn may_touch(&self, other: &Self) -> bool {
        let is_depth_known = self.is_measured && other.is_measured;
        let is_apart = is_depth_known && (self.distance_m - other.distance_m).abs() > CONTACT_M.y;
        self.is_beside(other) && !is_apart
    }

    pub fn is_near_exit(&self, exit: &Self) -> bool {
        (self.across - exit.across).abs() < SAME_DOOR
    }

    pub fn is_in_front_of(&self, other: &Self) -> bool {
        if self.is_measured && other.is_measured {
            self.distance_m + IN_FRONT_M < other.distance_m
        } else {
            self.feet + FEET_LOWER < other.feet
        }
    }
}

impl Course {
    pub fn new(place: Place, at: Duration) -> Self {
        Self {
            place,
            speed: 0.0,
            at,
        }
    }

    /// The course of the same person, who is `now` at `place`.
    pub fn continued(self, place: Place, now: Duration) -> Self {
        let dt = now - self.at;
        if dt.is_zero() {
            return Self { place, ..self };
        }
        let speed = (place.across - self.place.across) / dt.as_secs_f32();
        Self {
            place,
            speed: self.speed + (speed - self.speed) * smoothing_factor(dt, SPEED_SMOOTHING_S),
            at: now,
        }
    }

    /// The course's last place, if that is no older than `age`.
    pub fn place_within(&self, age: Duration, now: Duration) -> Option<Place> {
        (now - self.at <= age).then_some(self.place)
    }

    /// The cost of this person's being at `place` now.
    pub fn cost(&self, place: &Place, now: Duration) -> f32 {
        let gap_s = (now - self.at).as_secs_f32();
        let widening = self.spread(gap_s) / self.spread(0.0);
        let cost = 0.5 * self.miss(place, gap_s).length_squared() + widening.element_product().ln();
        let freshness = (1.0 - gap_s / FADING_S).max(0.0);
        cost.min(ANYWHERE + LEAP * freshness)
    }

    /// Whether `place` is simply the next along this course.
    pub fn leads_to(&self, place: &Place, now: Duration) -> bool {
        self.miss(place, (now - self.at).as_secs_f32()).length() < SURPRISING
    }

    /// How far `place` is from where this person should be after `gap_s`, in spreads.
    fn miss(&self, place: &Place, gap_s: f32) -> Vec2 {
        let expected = self.place.across + self.speed * gap_s.min(COASTING_S);
        let sideways_m = (place.across - expected) * self.place.distance_m;
        let mut further = (place.distance_m / self.place.distance_m).ln();
        if place.is_measured != self.place.is_measured {
            further = 0.0;
        }
        Vec2::new(sideways_m, further) / self.spread(gap_s)
    }

    fn spread(&self, gap_s: f32) -> Vec2 {
        let at_once = if self.place.is_measured {
            MEASURED_SPREAD
        } else {
            ESTIMATED_SPREAD
        };
        at_once + SPREAD_PER_S * gap_s
    }
}
