//! Cameras, files and the drawn child as frames, in which [`tracking`] can find a body.

mod camera;
mod error;
mod file;
mod jpeg;
mod painter;
mod source;

pub use camera::{
    Calibration, CalibrationFault, CalibrationSource, Camera, CameraDetails, CameraInfo,
    CameraMonitor, CameraProfile, Controls, Delivery, Intrinsics, Mains, Missed, MockCamera, Mode,
    Node, Optics, cameras, video_nodes,
};
pub use error::{Error, FileFault};
pub use file::{DepthFolder, File, Video, open_file};
pub use kinect;
pub use painter::{CameraSetup, Look, Painter};
pub use source::{Next, Source, monotonic_now};
