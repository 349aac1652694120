//! What a row of the therapist's menu can show besides its words.

use std::sync::Arc;

/// What goes with one row of a [`Panel`](crate::Panel).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Detail {
    /// What stands before the row's label.
    pub emblem: Emblem,
    /// A sentence or two that is shown while the cursor is on the row.
    pub text: String,
    /// Picture files that are shown side by side with those words, such as a visit's games.
    pub strip: Vec<Arc<[u8]>>,
}

/// What stands before a row's label. A picture or a blank is also shown large while the cursor is
/// on its row.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Emblem {
    #[default]
    None,
    /// The key that chooses the row.
    Key(String),
    /// A picture file.
    Picture(Arc<[u8]>),
    /// A coloured tile with the label's first letter, for a thing that has no picture.
    Initial,
}

impl Detail {
    /// A detail that is only words.
    pub fn explained(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    /// Its picture file, if it has one.
    pub fn picture(&self) -> Option<&Arc<[u8]>> {
        match &self.emblem {
            Emblem::Picture(bytes) => Some(bytes),
            _ => None,
        }
    }

    /// A detail with a picture, or with a tile in its place.
    pub fn pictured(picture: Option<Arc<[u8]>>, text: impl Into<String>) -> Self {
        Self {
            emblem: picture.map_or(Emblem::Initial, Emblem::Picture),
            ..Self::explained(text)
        }
    }
}
