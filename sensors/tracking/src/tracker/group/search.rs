//! Chooses when and where to look for people who are not yet followed.
//!
//! The detector seldom reports more than one face, and misses small ones. So it is shown one part
//! of the picture at a time: wherever something has moved, and by turns every part.

use std::time::Duration;

use glam::Vec2;

use super::super::{detector::View, region::Region, schedule::Schedule};
use crate::Frame;

#[derive(Default)]
pub struct Search {
    pub schedule: Schedule,
    /// How many of the [`tiles`] have been searched, counting on from one round to the next.
    tiles_searched: usize,
    /// How many movements have been searched.
    movements_searched: usize,
    /// Whether the last search was of a movement.
    was_of_movement: bool,
    /// Where somebody has just been found. They may have been hiding another from the detector.
    again: Option<Place>,
}

/// Where to search.
#[derive(Clone, Copy)]
pub struct Place {
    /// What the detector is shown.
    pub view: Region,
    /// Where a whole body would be, if a movement has the shape of one. This finds somebody whose
    /// face does not show.
    pub body: Option<Region>,
}

/// The time between searches while somebody may be missing.
pub const OFTEN: Duration = Duration::from_millis(90);
/// The same while nobody seems to be.
pub const SELDOM: Duration = Duration::from_millis(390);
/// The sides of the tiles, as shares of the picture's shorter side.
const TILE_SIDES: [f32; 2] = [1.0, 0.6];
/// No tile is smaller than this share of the longer side, or a mere strip would have thousands.
const LEAST_TILE_SIDE: f32 = 0.1;
/// Neighbouring tiles overlap by at least this share of a side.
const TILE_OVERLAP: f32 = 0.3;
/// A movement may be a standing body if it is this many times as tall as it is wide.
const BODY_SHAPE: f32 = 1.2;
/// It must also be as tall as this share of the picture.
const LEAST_BODY_HEIGHT: f32 = 0.2;

impl Search {
    /// Whether to search the frame at `now`, if searches are to be `interval` apart. Every frame is
    /// searched while searches keep finding people.
    pub fn is_due(&self, now: Duration, interval: Duration) -> bool {
        self.again.is_some() || self.schedule.is_due_after(interval, now)
    }

    /// Whether every tile of `frame` has had a turn.
    pub fn has_been_everywhere(&self, frame: &Frame) -> bool {
        self.tiles_searched >= tiles(frame).len()
    }

    /// Where to search `frame`. Each of the `movements` is given by its least and greatest corner.
    pub fn next_place(&mut self, frame: &Frame, movements: &[[Vec2; 2]]) -> Place {
        self.schedule.note_search(frame.time);
        if let Some(place) = self.again.take() {
            return place;
        }
        // A curtain may move for ever, so movements get only every other search.
        self.was_of_movement = !self.was_of_movement && !movements.is_empty();
        if self.was_of_movement {
            let movement = movements[self.movements_searched % movements.len()];
            self.movements_searched += 1;
            return Place {
                view: View::Around(movement).region(frame),
                body: body_filling(movement, frame),
            };
        }
        let tiles = tiles(frame);
        let view = tiles[self.tiles_searched % tiles.len()];
        self.tiles_searched += 1;
        Place { view, body: None }
    }

    /// Has the next search look at `place` once more.
    pub fn repeat(&mut self, place: Place) {
        self.again = Some(Place {
            body: None,
            ..place
        });
    }
}

/// The whole picture, then ever smaller squares that cover it, then the whole upside down.
pub fn tiles(frame: &Frame) -> Vec<Region> {
    let mut tiles = vec![View::Whole.region(frame)];
    let least_side = LEAST_TILE_SIDE * frame.size().max_element();
    for share in TILE_SIDES {
        let side = (share * frame.size().min_element()).max(least_side);
        for y in middles(frame.size().y, side) {
            for x in middles(frame.size().x, side) {
                tiles.push(Region {
                    centre: Vec2::new(x, y),
                    side,
                    across: Vec2::X,
                });
            }
        }
    }
    tiles.push(View::UpsideDown.region(frame));
    tiles
}

/// The middles of the fewest overlapping tiles of this `side` that cover a `length`.
fn middles(length: f32, side: f32) -> impl Iterator<Item = f32> {
    let steps = ((length - side) / ((1.0 - TILE_OVERLAP) * side)).ceil();
    let stride = (length - side) / steps.max(1.0);
    (0..=steps as usize).map(move |step| side / 2.0 + step as f32 * stride)
}

/// The region for a standing body that just fills a movement, if it has that shape.
fn body_filling([least, greatest]: [Vec2; 2], frame: &Frame) -> Option<Region> {
    let size = greatest - least;
    let is_tall = size.y >= BODY_SHAPE * size.x && size.y >= LEAST_BODY_HEIGHT * frame.size().y;
    let hips = least.midpoint(greatest);
    is_tall.then(|| Region::around(hips, hips - Vec2::Y * 0.6 * size.y))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(width: u32, height: u32) -> Frame {
        Frame::new(width, height, Vec::new(), Duration::ZERO)
    }

    #[test]
    fn every_face_lies_wholly_within_one_of_the_smallest_tiles() {
        for (width, height) in [(640, 480), (1920, 1080), (480, 854), (300, 300), (720, 144)] {
            let frame = frame(width, height);
            let shorter = frame.size().min_element();
            let half_face = Vec2::splat(0.08 * shorter);
            let mut small = tiles(&frame);
            small.retain(|tile| tile.side < shorter);
            for at in 0..=440 {
                let share = Vec2::new((at % 21) as f32, (at / 21) as f32) / 20.0;
                let face = half_face + share * (frame.size() - 2.0 * half_face);
                let holds = |tile: &Region| {
                    ((face - tile.centre).abs() + half_face).max_element() < tile.side / 2.0 + 0.01
                };
                assert!(small.iter().any(holds), "{face} in {width}×{height}");
            }
        }
    }

    #[test]
    fn a_strip_of_a_picture_has_few_tiles() {
        assert!(tiles(&frame(8000, 2)).len() < 40);
    }

    #[test]
    fn endless_movements_are_each_searched_and_leave_time_for_the_rest() {
        let frame = frame(640, 480);
        let movements = [100.0, 500.0].map(|x| [Vec2::new(x, 50.0), Vec2::new(x + 20.0, 70.0)]);
        let mut search = Search::default();
        let views: Vec<Region> = (0..2 * tiles(&frame).len())
            .map(|_| search.next_place(&frame, &movements).view)
            .collect();
        let around = movements.map(|movement| View::Around(movement).region(&frame));
        for wanted in tiles(&frame).iter().chain(&around) {
            assert!(views.contains(wanted), "{wanted:?}");
        }
    }
}
