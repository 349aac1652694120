//! Gives each track a lasting number.

use super::candidate::Candidate;
use crate::Frame;

#[derive(Default)]
pub struct Identities {}

/// Somebody who is on a track in this frame.
pub struct Seen<'a> {
    pub track: u32,
    pub found: &'a Candidate,
    pub is_fresh: bool,
    pub is_overlapped: bool,
}

pub struct Identity {
    pub id: u32,
    pub is_unsure: bool,
}

impl Identities {
    pub fn settle(&mut self, _ids: &[u32]) {}

    pub fn identify(&mut self, seen: &[Seen], _frame: &Frame, _players: &[u32]) -> Vec<Identity> {
        let identity = |seen: &Seen| Identity {
            id: seen.track,
            is_unsure: seen.is_overlapped,
        };
        seen.iter().map(identity).collect()
    }
}
