//! One of several people, as a frame shows them.

use body::Person;

use super::landmarks::Landmarks;

/// Somebody in a group.
#[derive(Clone, Debug, PartialEq)]
pub struct Followed {
    /// Their number lasts while they cross others, hide, leave and return.
    pub person: Person,
    /// Their landmarks in the upright picture.
    pub landmarks: Landmarks,
    /// Whether the number may really be somebody else's.
    pub is_unsure: bool,
    /// Whether they stand in the play zone. Without a zone, everybody does.
    pub is_in_zone: bool,
    /// The number of the track that they are on. It lasts only while they stay in sight.
    pub track: u32,
}
