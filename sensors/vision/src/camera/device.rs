//! What cameras need of the operating system. It is behind traits, so that tests can stand in for
//! it.

use std::{borrow::Cow, io, path::Path, time::Duration};

use super::CameraInfo;

/// The machine's video devices.
pub trait Devices {
    /// Every video node there is just now, in the order of their numbers.
    fn nodes(&self) -> Vec<Node>;

    /// Starts the node at `path`, in `mode` or whichever its driver prefers to that.
    fn open(&self, path: &Path, mode: Mode) -> io::Result<Box<dyn Stream>>;
}

/// A running camera.
pub trait Stream {
    /// Waits for a frame. After an error, a time-out included, the stream is not used again.
    fn read(&mut self) -> io::Result<RawFrame<'_>>;
}

/// One of the several nodes that a camera may have.
#[derive(Clone, Debug)]
pub enum Node {
    /// A node that can be opened. It has no modes if it gives only metadata, or pictures in no
    /// known format.
    Readable { info: CameraInfo, modes: Vec<Mode> },
    /// A node that this user may not open.
    Forbidden(std::path::PathBuf),
}

/// One way in which a node can give pictures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mode {
    pub encoding: Encoding,
    pub width: u32,
    pub height: u32,
    /// Seconds a frame, as numerator and denominator.
    pub interval: (u32, u32),
}

/// How a camera encodes its frames, in order of preference. The uncompressed encodings take less
/// time to decode and have no artefacts.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
pub enum Encoding {
    Yuyv,
    Nv12,
    Mjpeg,
    /// Depth in millimetres, sixteen bits a pixel.
    Z16,
    /// The same bytes as `Z16`, which the driver calls grey. They are depth only if a profile says
    /// so.
    Y16,
}

impl Encoding {
    pub fn is_depth(self) -> bool {
        matches!(self, Self::Z16 | Self::Y16)
    }
}

/// A frame as the camera sent it.
pub struct RawFrame<'a> {
    pub bytes: Cow<'a, [u8]>,
    pub layout: Layout,
    /// When it was captured, on the monotonic clock.
    pub time: Duration,
}

/// How to read the bytes of a raw frame.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub encoding: Encoding,
    pub width: u32,
    pub height: u32,
    /// Bytes from one row to the next; 0 if rows have no padding.
    pub stride: u32,
}
