//! Colour and depth come from two nodes that know nothing of each other.

use std::{io, time::Duration};

use super::{CameraProfile, device::Stream, pixels};
use crate::{Frame, depth::DepthPicture};

/// The depth half of a camera.
pub struct Ranger {
    stream: Box<dyn Stream>,
    profile: CameraProfile,
    /// Read, but too late for the last colour frame.
    ahead: Option<(Duration, DepthPicture)>,
}

/// Frames are a pair within this time: over half a frame at 30 a second, so that each has a fellow.
const TOGETHER: Duration = Duration::from_millis(20);
/// More than a driver queues. A stream that stays behind for longer has a clock of its own.
const MOST_READS: usize = 8;

impl Ranger {
    pub fn new(stream: Box<dyn Stream>, profile: CameraProfile) -> Self {
        Self {
            stream,
            profile,
            ahead: None,
        }
    }

    /// Passes over a frame, to keep in step with colour that is passed over.
    pub fn skip(&mut self) -> io::Result<()> {
        self.stream.read().map(drop)
    }

    /// Gives `frame` its true lens, and the depth of the same moment unless that was lost.
    pub fn complete(&mut self, frame: &mut Frame) -> io::Result<()> {
        frame.lens = self.profile.colour_lens(frame.width, frame.height);
        for _ in 0..MOST_READS {
            if self
                .ahead
                .as_ref()
                .is_some_and(|(time, _)| *time + TOGETHER >= frame.time)
            {
                break;
            }
            let shot = self.stream.read()?;
            let (width, height) = (shot.layout.width, shot.layout.height);
            let (lens, colour_left_m) = (
                self.profile.depth_lens(width, height),
                self.profile.colour_left_mm / 1000.0,
            );
            self.ahead = pixels::depth(&shot).map(|mm| {
                (
                    shot.time,
                    DepthPicture {
                        mm,
                        width,
                        lens,
                        colour_left_m,
                    },
                )
            });
        }
        let fellow = self
            .ahead
            .as_ref()
            .filter(|(time, _)| time.abs_diff(frame.time) <= TOGETHER);
        frame.depth = fellow.map(|(_, picture)| picture.registered(frame));
        Ok(())
    }
}
