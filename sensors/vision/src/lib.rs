//! Cameras, files and the drawn child as frames, and the tracker that finds a body in them.
//!
//! Pixels count from the top left of the upright picture. Metres use the axes of [`body`], with the
//! camera at the origin, so whatever is in view has a negative Z.

mod buffer;
mod camera;
mod coding;
mod depth;
mod error;
mod file;
mod frame;
mod jpeg;
pub mod kinect;
mod painter;
mod tracker;

pub use buffer::Buffer;
pub use camera::{Camera, CameraInfo, CameraProfile, cameras};
pub use coding::Coding;
pub use error::{Error, FileFault};
pub use file::{DepthFolder, File, Video, open_file};
pub use frame::{Frame, Lens, Next, Source, monotonic_now};
pub use painter::{CameraSetup, Look, Painter};
pub use tracker::{Landmarks, Tracker, TrackingResult, Zone};
