//! Pairs each colour frame with the depth frame of the same moment. The two come from separate
//! nodes, so only their times connect them.

use std::{io, time::Duration};

use super::mailbox::Delivery;
use super::registration::DepthPicture;
use super::{device::Stream, optics::Optics, pixels};

/// The depth half of a camera.
pub struct DepthStream {
    stream: Box<dyn Stream>,
    optics: Optics,
    /// The latest depth frame read. It may belong to a colour frame that is still to come.
    latest: Option<DepthFrame>,
}

struct DepthFrame {
    picture: DepthPicture,
    time: Duration,
    dequeued: Duration,
}

/// Two frames are a pair if their times differ by no more than this. It is over half a frame at 30
/// a second, so that every colour frame has a partner.
const MAX_PAIR_GAP: Duration = Duration::from_millis(20);
/// The most depth frames read for one colour frame, which is more than a driver queues. A stream
/// that is still behind after that has a clock of its own.
const MAX_READS: usize = 8;

impl DepthStream {
    pub fn new(stream: Box<dyn Stream>, optics: Optics) -> Self {
        Self {
            stream,
            optics,
            latest: None,
        }
    }

    /// Skips a depth frame, to keep in step when a colour frame is skipped.
    pub fn skip(&mut self) -> io::Result<()> {
        self.stream.read().map(drop)
    }

    /// Gives a colour frame its true lens, and the depth of the same moment unless that was lost.
    pub fn complete(&mut self, Delivery { frame, dequeued }: &mut Delivery) -> io::Result<()> {
        frame.lens = self.optics.colour.lens();
        for _ in 0..MAX_READS {
            if let Some(depth) = &self.latest
                && depth.time + MAX_PAIR_GAP >= frame.time
            {
                break;
            }
            let raw = self.stream.read()?;
            self.latest = pixels::depth(&raw).map(|mm| DepthFrame {
                picture: DepthPicture {
                    mm,
                    width: raw.layout.width,
                },
                time: raw.time,
                dequeued: raw.dequeued,
            });
        }
        if let Some(depth) = &self.latest
            && depth.time.abs_diff(frame.time) <= MAX_PAIR_GAP
        {
            frame.depth = Some(depth.picture.registered(&self.optics, frame));
            *dequeued = depth.dequeued.max(*dequeued);
        }
        Ok(())
    }
}
