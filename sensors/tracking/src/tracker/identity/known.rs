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
    usual: Looks,
    /// How they have looked lately, as when they have turned their back or taken off a jumper.
    lately: Looks,
    /// What their own looks cost on average. That is more for patterned clothes, or a small figure.
    scatter: f32,
    /// For how long their looks have been learnt.
    studied_for: Duration,
    /// `None` if they may be anywhere.
    pub course: Option<Course>,
    /// Where and when somebody was last taken for them, even if that was a guess.
    pub last_place: Place,
    pub seen_at: Duration,
    /// They have been out of sight for a while, and have not yet been recognised again.
    pub is_away: bool,
    /// Where they were before that, if it was at the edge of the picture.
    pub exit: Option<Place>,
}

/// The time constants with which the two kinds of looks follow what is seen.
const USUAL: Duration = Duration::from_secs(20);
const LATELY_S: f32 = 1.5;
/// One frame teaches no more than this much time would.
const LONGEST_LESSON: Duration = Duration::from_millis(200);
/// Plain clothes scatter less than the first of these. The second is the most that is allowed for.
const PLAIN_SCATTER: f32 = 0.7;
const MOST_SCATTER: f32 = 2.5;

impl Known {
    pub fn new(id: u32, looks: Looks, place: Place, now: Duration) -> Self {
        Self {
            id,
            usual: looks,
            lately: looks,
            scatter: PLAIN_SCATTER,
            studied_for: LONGEST_LESSON,
            course: Some(Course::new(place, now)),
            last_place: place,
            seen_at: now,
            is_away: false,
            exit: None,
        }
    }

    pub fn looks_cost(&self, looks: &Looks) -> f32 {
        self.usual.cost(looks).min(self.lately.cost(looks)) / self.leniency()
    }

    /// The same, without what may have been learnt lately from somebody else.
    pub fn usual_looks_cost(&self, looks: &Looks) -> f32 {
        self.usual.cost(looks) / self.leniency()
    }

    fn leniency(&self) -> f32 {
        (self.scatter / PLAIN_SCATTER).max(1.0)
    }

    /// The whole cost of its being them who has these `looks` at `place`.
    pub fn cost(&self, looks: &Looks, place: &Place, now: Duration) -> f32 {
        let of_place = self.course.map_or(ANYWHERE, |it| it.cost(place, now));
        of_place + self.looks_cost(looks) + self.usual.cost_of_unseen(looks)
    }

    /// Where they went out of the picture, if they did and are still away.
    pub fn left_by(&self) -> Option<Place> {
        self.exit.filter(|_| self.is_away)
    }

    /// Takes in that they are certainly at `place`.
    pub fn move_to(&mut self, place: Place, now: Duration) {
        self.is_away = false;
        self.course = Some(match self.course {
            Some(course) => course.continued(place, now),
            None => Course::new(place, now),
        });
    }

    /// Takes in how they have looked for the last `dt`.
    pub fn learn(&mut self, looks: &Looks, dt: Duration) {
        let dt = dt.min(LONGEST_LESSON);
        self.studied_for = (self.studied_for + dt).min(USUAL);
        let share = dt.div_duration_f32(self.studied_for);
        self.scatter += (self.usual.cost(looks).min(MOST_SCATTER) - self.scatter) * share;
        self.usual.learn(looks, share);
        self.lately.learn(looks, smoothing_factor(dt, LATELY_S));
    }

    /// Forgets all that may have been learnt from somebody who was taken for them.
    pub fn disown(&mut self) {
        self.course = None;
        self.lately = self.usual;
    }
}
