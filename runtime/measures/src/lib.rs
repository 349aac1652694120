//! How far a person moved: the range of each joint, the reach of each arm, and the use of each.
//!
//! A [`Measurer`] is given one skeleton after another. It keeps the bones that are believable,
//! steadies them over a moment, reads angles and reaches from them, and remembers the greatest.
//!
//! `docs/measures.md` defines each measure, and says how accurate it is.
#![warn(clippy::unwrap_used)]

mod arm_use;
mod bones;
mod follower;
mod histogram;
mod jitter;
mod measurer;
mod names;
mod peaks;
mod proportions;
mod reading;
mod repair;
mod results;
mod steadying;
mod upright;

pub use measurer::Measurer;
pub use names::{Angle, Direction, Reach};
pub use results::Measures;
