//! Where a simulated child of a group stands, and their way to and from there.

use std::time::Duration;

use glam::Vec2;
use perception::Seating;

/// One place in a row of players.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub place: usize,
    pub players: usize,
}

/// A child who leaves goes this far back, so as to pass behind the others.
const BEHIND_M: f32 = 0.6;
/// They are then gone once they are this far to the side.
const EXIT_M: f32 = 2.8;
/// Going back takes this share of the way out.
const BACK_SHARE: f32 = 0.25;
/// A child is first seen this share of the way out, and walks from there to their spot.
const FIRST_SEEN_SHARE: f32 = 0.3;
const ARRIVING_S: f32 = 1.0;
/// Each child sets off this much later than the one to their left.
const ONE_AFTER_ANOTHER_S: f32 = 0.3;

impl Spot {
    /// The camera's X of the spot at `place` in the same row, in metres.
    pub fn x_of(self, place: usize) -> f32 {
        Seating::spot_x(place, self.players)
    }

    /// What share of the way out a child still is, at this `age`, on their first walk to the spot.
    pub fn share_left_to_arrive(self, age: Duration) -> f32 {
        let walked_s = age.as_secs_f32() - ONE_AFTER_ANOTHER_S * self.place as f32;
        FIRST_SEEN_SHARE * (1.0 - walked_s / ARRIVING_S).clamp(0.0, 1.0)
    }

    /// The camera's X and Z of a child who has gone `share` of the way out, by the nearer side.
    pub fn on_the_way_out(self, share: f32) -> Vec2 {
        let home_x = self.x_of(self.place);
        let back = (share / BACK_SHARE).min(1.0);
        let aside = ((share - BACK_SHARE) / (1.0 - BACK_SHARE)).max(0.0);
        Vec2::new(
            home_x + (EXIT_M.copysign(home_x) - home_x) * aside,
            -Seating::SPOT_DISTANCE_M - BEHIND_M * back,
        )
    }
}
