//! Finds the players' bodies in frames. It opens no camera and reads no picture or video.
//!
//! Pixels count from the top left of the upright picture. Metres use the axes of [`body`], with the
//! camera at the origin, so whatever is in view has a negative Z.

pub mod buffer;
mod coding;
mod depth;
mod error;
mod frame;
mod tracker;

pub use coding::Coding;
pub use depth::{find_floor, quantile};
pub use error::Error;
pub use frame::{Frame, Lens};
pub use tracker::{Followed, Landmarks, Tracker, TrackingResult, Trouble, Zone};
