//! Remembers how the room looks without the player, so that what belongs to the room is not taken
//! for them.

use std::time::Duration;

use glam::Vec2;

use super::{
    outline::Outline,
    sketch::{Comparison, Sketch},
};

/// The room as it was a moment ago. Where the player stands, it is as it was before they came.
#[derive(Default)]
pub struct Backdrop {
    sketch: Sketch,
    /// When the room is next looked at.
    due: Duration,
}

/// What has changed in the room since the backdrop was drawn.
pub struct Changes<'a>(Option<Comparison<'a>>);

const UPDATE_EVERY: Duration = Duration::from_millis(400);
/// A figure belongs to the room if less than this share of it has changed.
const SCENERY_SHARE: f32 = 0.1;
/// Somebody who walks in changes at least this share of the places where they now are. An arm that
/// passes in front of a poster changes less.
const ARRIVAL_SHARE: f32 = 0.4;

impl Backdrop {
    /// Takes in the room as it is `now`, if that is due, apart from where the `people` are.
    pub fn update(&mut self, now: &Sketch, time: Duration, people: &[&Outline]) {
        if time < self.due {
            return;
        }
        self.due = time + UPDATE_EVERY;
        let is_hidden = |pixel| people.iter().any(|person| person.covers(pixel));
        self.sketch.update_from(now, is_hidden);
    }

    pub fn forget(&mut self) {
        self.sketch.forget();
        self.due = Duration::ZERO;
    }

    pub fn forget_under(&mut self, figure: &Outline) {
        self.sketch.forget_where(|pixel| figure.covers(pixel));
    }

    pub fn changes<'a>(&'a self, now: &'a Sketch) -> Changes<'a> {
        Changes(Comparison::new(&self.sketch, now))
    }
}

impl Changes<'_> {
    /// Whether the figure is known to have been there, just as it is, when the player was not.
    pub fn is_scenery(&self, figure: &Outline) -> bool {
        self.share(figure).is_some_and(|it| it < SCENERY_SHARE)
    }

    /// Whether the figure is known to have moved.
    pub fn has_stirred(&self, figure: &Outline) -> bool {
        self.share(figure).is_some_and(|it| it >= SCENERY_SHARE)
    }

    /// Whether the figure is known to have moved as a whole.
    pub fn has_arrived(&self, figure: &Outline) -> bool {
        self.share(figure).is_some_and(|it| it >= ARRIVAL_SHARE)
    }

    /// The least and greatest corner of the changes that none of the `figures` explains.
    pub fn unexplained(&self, figures: &[&Outline]) -> Option<[Vec2; 2]> {
        let is_explained = |pixel| figures.iter().any(|figure| figure.covers(pixel));
        self.0.as_ref()?.bounds_of_change(is_explained)
    }

    /// The same for each of the changes that lie side by side, from the left.
    pub fn movements(&self, figures: &[&Outline]) -> Vec<[Vec2; 2]> {
        let is_explained = |pixel| figures.iter().any(|figure| figure.covers(pixel));
        match &self.0 {
            Some(comparison) => comparison.bounds_of_each_change(is_explained),
            None => Vec::new(),
        }
    }

    fn share(&self, figure: &Outline) -> Option<f32> {
        self.0.as_ref()?.share_changed(&figure.points)
    }
}
