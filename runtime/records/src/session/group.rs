//! What a session says of the group that it was played in.

use super::header::Header;
use crate::ids::random_letters;

/// A child's place among those who played together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// The sessions of one game share this. It is random, so it says nothing of who they were.
    pub id: String,
    /// The child's place from the screen's left, from 1.
    pub player: u32,
    /// How many places there were. An adult partner has one.
    pub players: u32,
}

/// One turn of another player's, which the child waited through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wait {
    /// When that turn ended, in seconds from the session's start.
    pub t: f64,
    pub seconds: f64,
    /// The child did what was asked of the other player.
    pub went_out_of_turn: bool,
}

const ID_LETTERS: u32 = 12;

impl Group {
    /// An ID for a group that is about to play.
    pub fn new_id() -> String {
        random_letters(ID_LETTERS)
    }

    /// `None` if the child played alone.
    pub(super) fn of(header: &Header) -> Option<Self> {
        Some(Self {
            id: header.group.clone()?,
            player: header.player?,
            players: header.players?,
        })
    }
}
