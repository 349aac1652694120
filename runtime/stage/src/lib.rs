//! What the child sees: a [`View`] drawn in a window ([`Display`]) or into memory ([`Offscreen`]).
//!
//! The `compose` crate turns a view into a draw list, and `renderer` paints that on the GPU. This
//! crate also has the fonts.

mod error;
mod gpu;
mod offscreen;
mod renderer;
mod typeset;
mod window;

pub use compose::{Detail, Emblem, Feature, Mark, Mouth, Panel, TokenBoard, View, VisitView};
pub use error::Error;
pub use offscreen::Offscreen;
pub use picture::{check as check_picture, plain_copy, small_copy};
pub use window::{Display, Input, WindowHost, WindowOptions};

/// A game's picture files, by the names that the scene uses.
pub type Pictures = std::collections::BTreeMap<String, std::sync::Arc<[u8]>>;
