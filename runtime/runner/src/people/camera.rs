//! Frames from a camera.

use std::time::Duration;

use anyhow::Result;
use records::DataFolder;
use vision::{Camera, CameraProfile, Delivery, Missed, monotonic_now};

use super::feed::{Feed, FrameRequest, Supply};
use super::mains::MainsChoice;
use super::sighting::{Arrival, Sighting};
use crate::recording::Moment;

pub struct CameraFeed {
    camera: Camera,
    /// When the last frame came, on the monotonic clock.
    last_frame: Duration,
    /// How many frames the camera had missed by then.
    missed: Missed,
}

/// A camera that is silent for this long pauses play.
const STALL: Duration = Duration::from_millis(600);

/// Opens a camera, with the data folder's own camera profiles before the built-in ones.
pub fn open_camera(id: Option<&str>, data: &DataFolder) -> Result<Camera> {
    let profiles = CameraProfile::all(&data.join("cameras"))?;
    let data = data.clone();
    let ask_mains = move || MainsChoice::load(&data).mains();
    Ok(Camera::open(id, profiles, ask_mains)?)
}

impl CameraFeed {
    pub fn new(camera: Camera) -> Self {
        Self {
            camera,
            last_frame: monotonic_now(),
            missed: Missed::default(),
        }
    }
}

impl Feed for CameraFeed {
    fn next(&mut self, _: &FrameRequest, rest: Duration) -> Result<Supply> {
        self.camera.rest_between_frames(rest);
        Ok(match self.camera.next_delivery() {
            Some(Delivery { frame, dequeued }) => {
                let missed = self.camera.missed_frames();
                let arrival = Arrival {
                    captured: frame.time,
                    dequeued,
                    dropped: (missed.all - self.missed.all) as u32,
                    overdue: (missed.overdue - self.missed.overdue) as u32,
                };
                self.missed = missed;
                self.last_frame = monotonic_now();
                Supply::Moments {
                    moments: vec![Moment::Frame(frame.into())],
                    arrival,
                }
            }
            None if monotonic_now() - self.last_frame >= STALL => {
                Supply::Sighting(Sighting::CameraFailed)
            }
            // A frozen picture must not go on holding a posture for the child.
            None => Supply::Sighting(Sighting::nobody()),
        })
    }
}
