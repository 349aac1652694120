//! Somebody who is to play.

use crate::{Brief, Profile};

/// One player of a game. The default is a guest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Member {
    pub profile: Profile,
    pub brief: Brief,
    /// An adult who plays, and is never recorded.
    pub is_partner: bool,
}

impl From<Profile> for Member {
    fn from(profile: Profile) -> Self {
        Self {
            profile,
            ..Self::default()
        }
    }
}
