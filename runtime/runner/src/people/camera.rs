//! Frames from a camera.

use std::time::Duration;

use anyhow::Result;
use records::DataFolder;
use vision::{Camera, CameraProfile, Next, Source, monotonic_now};

use super::feed::{Feed, FrameRequest, Supply};
use super::sighting::Sighting;
use crate::recording::Moment;

pub struct CameraFeed {
    camera: Camera,
    /// When the last frame came, on the monotonic clock.
    last_frame: Duration,
    /// How many frames the camera had missed by then.
    missed: u64,
}

/// A camera that is silent for this long pauses play.
const STALL: Duration = Duration::from_millis(600);

/// Opens a camera, with the data folder's own camera profiles before the built-in ones.
pub fn open_camera(id: Option<&str>, data: &DataFolder) -> Result<Camera> {
    Ok(Camera::open(
        id,
        CameraProfile::all(&data.join("cameras"))?,
    )?)
}

impl CameraFeed {
    pub fn open(id: Option<&str>, data: &DataFolder) -> Result<Self> {
        Ok(Self {
            camera: open_camera(id, data)?,
            last_frame: monotonic_now(),
            missed: 0,
        })
    }
}

impl Feed for CameraFeed {
    fn next(&mut self, _: &FrameRequest, rest: Duration) -> Result<Supply> {
        self.camera.rest_between_frames(rest);
        Ok(match self.camera.next()? {
            Next::Frame(frame) => {
                let missed = self.camera.missed_frames();
                let dropped = (missed - self.missed) as u32;
                self.missed = missed;
                self.last_frame = monotonic_now();
                Supply::Moments {
                    captured: frame.time,
                    moments: vec![Moment::Frame(frame.into())],
                    dropped,
                }
            }
            _ if monotonic_now() - self.last_frame >= STALL => {
                Supply::Sighting(Sighting::CameraFailed)
            }
            // A frozen picture must not go on holding a posture for the child.
            _ => Supply::Sighting(Sighting::nobody()),
        })
    }
}
