//! Pairs each colour frame with the depth frame of the same moment. The two come from separate
//! nodes, so only their times connect them.

use std::{io, time::Duration};

use tracking::Frame;

use super::registration::DepthPicture;
use super::{CameraProfile, device::Stream, pixels};

/// The depth half of a camera.
pub struct DepthStream {
    stream: Box<dyn Stream>,
    profile: CameraProfile,
    /// The latest depth picture read, with its time. It may belong to a colour frame that is still
    /// to come.
    latest: Option<(Duration, DepthPicture)>,
}

/// Two frames are a pair if their times differ by no more than this. It is over half a frame at 30
/// a second, so that every colour frame has a partner.
const MAX_PAIR_GAP: Duration = Duration::from_millis(20);
/// The most depth frames read for one colour frame, which is more than a driver queues. A stream
/// that is still behind after that has a clock of its own.
const MAX_READS: usize = 8;

impl DepthStream {
    pub fn new(stream: Box<dyn Stream>, profile: CameraProfile) -> Self {
        Self {
            stream,
            profile,
            latest: None,
        }
    }

    /// Skips a depth frame, to keep in step when a colour frame is skipped.
    pub fn skip(&mut self) -> io::Result<()> {
        self.stream.read().map(drop)
    }

    /// Gives `frame` its true lens, and the depth of the same moment unless that was lost.
    pub fn complete(&mut self, frame: &mut Frame) -> io::Result<()> {
        frame.lens = self.profile.colour_lens(frame.width, frame.height);
        for _ in 0..MAX_READS {
            if let Some((time, _)) = &self.latest
                && *time + MAX_PAIR_GAP >= frame.time
            {
                break;
            }
            let raw = self.stream.read()?;
            let width = raw.layout.width;
            let height = raw.layout.height;
            let lens = self.profile.depth_lens(width, height);
            let colour_left_m = self.profile.colour_left_mm / 1000.0;
            self.latest = pixels::depth(&raw).map(|mm| {
                let picture = DepthPicture {
                    mm,
                    width,
                    lens,
                    colour_left_m,
                };
                (raw.time, picture)
            });
        }
        let partner = self
            .latest
            .as_ref()
            .filter(|(time, _)| time.abs_diff(frame.time) <= MAX_PAIR_GAP);
        frame.depth = partner.map(|(_, picture)| picture.registered(frame));
        Ok(())
    }
}
