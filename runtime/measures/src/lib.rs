//! How far a person moved: the range of each joint, the reach of each arm, and the use of each side.
//!
//! `docs/measures.md` defines each measure, and says how accurate it is.
#![warn(clippy::unwrap_used)]

mod names;
mod results;

pub use names::{Angle, Direction, Reach};
pub use results::Measures;
