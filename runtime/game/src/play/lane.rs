//! The stretch of the stage that belongs to one player of a group.

use glam::Vec2;

use crate::scene::Group;

/// The lane of the player at `place`, among `count`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lane {
    pub place: usize,
    pub count: usize,
}

impl Lane {
    /// `None` for a child who plays alone, and so has the whole stage.
    pub fn of(place: usize, count: usize) -> Option<Self> {
        (count > 1).then_some(Self { place, count })
    }

    /// Where the player's spot is on the stage.
    pub fn spot(self) -> Vec2 {
        Group::spot(self.place, self.count)
    }

    /// How far the lane reaches to either side of the spot.
    pub fn half_width_m(self) -> f32 {
        Group::spacing_m(self.count) / 2.0
    }
}
