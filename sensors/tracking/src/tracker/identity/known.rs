//! What is remembered of one person. It is only ever changed while it is certain who they are.

use std::time::Duration;

use body::smoothing_factor;

use super::{
    looks::Looks,
    place::{ANYWHERE, Course, Place},
};

pub struct Known {
    pub id: u32,
    /// How they have looked on the whole.
    pub usual: Looks,
    /// How they have looked lately, as when they have turned their back or taken off a jumper.
    pub lately: Looks,
    /// For how long their looks have been learnt.
    studied_for: Duration,
    /// `None` if they may be anywhere.
    pub course: Option<Course>,
    /// Where and when somebody was last taken for them, even if that was a guess.
    pub last_place: Place,
    pub seen_at: Duration,
    /// They were then at the edge of the picture.
    pub was_at_edge: bool,
}

/// The time constants with which the two kinds of looks follow what is seen.
const USUAL: Duration = Duration::from_secs(20);
const LATELY_S: f32 = 1.5;
/// One frame teaches no more than this much time would.
const LONGEST_LESSON: Duration = Duration::from_millis(200);

impl Known {
    pub fn new(id: u32, looks: Looks, place: Place, now: Duration) -> Self {
        Self {
            id,
            usual: looks,
            lately: looks,
            studied_for: LONGEST_LESSON,
            course: Some(Course::new(place, now)),
            last_place: place,
            seen_at: now,
            was_at_edge: false,
        }
    }

    pub fn looks_cost(&self, looks: &Looks) -> f32 {
        self.usual.cost(looks).min(self.lately.cost(looks))
    }

    pub fn place_cost(&self, place: &Place, now: Duration) -> f32 {
        self.course
            .map_or(ANYWHERE, |course| course.cost(place, now))
    }

    pub fn move_to(&mut self, place: Place, now: Duration) {
        self.course = Some(match self.course {
            Some(course) => course.continued(place, now),
            None => Course::new(place, now),
        });
    }

    /// Takes in how they have looked for the last `dt`.
    pub fn learn(&mut self, looks: &Looks, dt: Duration) {
        let dt = dt.min(LONGEST_LESSON);
        self.studied_for = (self.studied_for + dt).min(USUAL);
        self.usual
            .learn(looks, dt.div_duration_f32(self.studied_for));
        self.lately.learn(looks, smoothing_factor(dt, LATELY_S));
    }

    /// Forgets all that may have been learnt from somebody who was taken for them.
    pub fn disown(&mut self) {
        self.course = None;
        self.lately = self.usual;
    }
}
