//! Notices that the camera hangs upside down, by the people in its pictures.

use std::time::Duration;

use super::{
    landmarks::Landmarks,
    outline::Outline,
    sketch::{Comparison, Sketch},
};
use crate::Frame;

/// Which way up the camera is believed to be.
#[derive(Default)]
pub struct Orientation {
    /// Whether each frame must be turned through half a circle.
    pub is_upside_down: bool,
    /// The room as it looked when the player was last upright.
    upright_room: Sketch,
    /// Since when the player has been head down.
    head_down_since: Option<Duration>,
}

/// What a sight of the player says of the camera.
#[derive(Clone, Copy, PartialEq)]
pub enum Finding {
    RightWayUp,
    /// The picture seems to be upside down, but it is too early to be sure.
    Doubtful,
    /// The picture was upside down. From now on it is turned the other way.
    Turned,
}

/// The picture is turned once the player has been head down for this long.
const SURE_AFTER: Duration = Duration::from_millis(200);
/// If the room has stayed as it was, it is the child who has turned over. Even so, no child stands
/// on their head for this long.
const LONGEST_HEADSTAND: Duration = Duration::from_secs(15);
/// The room is not as it was if this share of its edges have changed.
const OTHER_ROOM_SHARE: f32 = 0.5;

impl Orientation {
    /// Takes in the `player`, as seen in a `frame` that has been turned as was thought right.
    /// `room` is a sketch of that frame.
    pub fn observe(&mut self, player: &Landmarks, frame: &Frame, room: &Sketch) -> Finding {
        if !player.is_head_down() {
            self.head_down_since = None;
            if player.is_upright() {
                self.upright_room.copy_from(room);
            }
            return Finding::RightWayUp;
        }
        let time = frame.time;
        let outline = Outline::of(player, frame);
        let covers = |pixel| outline.covers(pixel);
        let head_down_for = time.abs_diff(*self.head_down_since.get_or_insert(time));
        let is_same_room = Comparison::new(&self.upright_room, room)
            .filter(Comparison::is_one_view)
            .is_some_and(|rooms| rooms.share_of_edges_changed(covers) < OTHER_ROOM_SHARE);
        if is_same_room && head_down_for < LONGEST_HEADSTAND {
            return Finding::RightWayUp;
        }
        if head_down_for < SURE_AFTER {
            return Finding::Doubtful;
        }
        *self = Self {
            is_upside_down: !self.is_upside_down,
            ..Self::default()
        };
        Finding::Turned
    }
}
