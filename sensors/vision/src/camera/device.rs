//! What cameras need of the operating system. It is behind traits, so that tests can stand in for
//! it.

use std::{borrow::Cow, fmt, io, path::Path, time::Duration};

use glam::Vec2;

use super::CameraInfo;
use super::command::{Command, Message};

/// The machine's video devices.
pub trait Devices {
    /// Every video node there is just now, in the order of their numbers.
    fn nodes(&self) -> Vec<Node>;

    /// Starts the node at `path`, in `mode` or whichever its driver prefers to that.
    fn open(&self, path: &Path, mode: Mode) -> io::Result<Box<dyn Stream>>;

    /// Sets the Video4Linux control `id` of the node at `path`.
    fn set_control(&self, path: &Path, id: u32, value: i32) -> io::Result<()>;

    /// Sends a command to the RealSense whose depth node is at `path`, and gives the reply.
    fn send(&self, path: &Path, command: Command) -> io::Result<Message>;
}

/// A running camera.
pub trait Stream {
    /// How every one of its frames is laid out.
    fn layout(&self) -> Layout;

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

impl Mode {
    /// The mode as it is, after a driver has answered a request for this one with `layout`.
    pub(super) fn as_granted(self, layout: Layout) -> Self {
        Self {
            encoding: layout.encoding,
            width: layout.width,
            height: layout.height,
            ..self
        }
    }

    /// Frames a second.
    pub fn rate_hz(&self) -> f32 {
        self.interval.1 as f32 / self.interval.0.max(1) as f32
    }

    pub(super) fn size(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, .. } = self;
        let encoding = self.encoding;
        write!(
            f,
            "{width}×{height} {encoding} at {:.0} fps",
            self.rate_hz()
        )
    }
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

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_uppercase())
    }
}

/// A frame as the camera sent it.
pub struct RawFrame<'a> {
    pub bytes: Cow<'a, [u8]>,
    pub layout: Layout,
    /// When it was captured, on the monotonic clock. USB cameras stamp a frame's first packet.
    pub time: Duration,
    /// When the driver gave it out, on the same clock.
    pub dequeued: Duration,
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
