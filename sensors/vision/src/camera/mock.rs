//! A camera for tests, here and in other crates. Everything above the driver is real.

use std::{
    io,
    path::Path,
    sync::{Arc, Mutex, PoisonError, mpsc},
    time::Duration,
};

use super::command::{Command, Message};
use super::controls::Mains;
use super::device::{Devices, Encoding, Layout, Mode, Node, RawFrame, Stream};
use super::{Camera, CameraInfo, CameraProfile};
use crate::Error;

/// The far end of a camera with a colour node and a depth node, of 640×480 each. It sends a frame
/// only when it is told to, with whatever times it is given.
pub struct MockCamera {
    colour: mpsc::Sender<Sent>,
    depth: mpsc::Sender<Sent>,
}

/// Takes the bytes of a vendor's command, and gives those of the reply.
type Firmware = Box<dyn Fn(&[u8]) -> io::Result<Message> + Send>;

struct Sent {
    bytes: Vec<u8>,
    stamp: Duration,
    dequeued: Duration,
}

struct MockDevices {
    usb: String,
    firmware: Firmware,
    colour: MockStream,
    depth: MockStream,
}

#[derive(Clone)]
struct MockStream {
    frames: Arc<Mutex<mpsc::Receiver<Sent>>>,
    layout: Layout,
}

const COLOUR_NODE: &str = "/dev/video4";
const DEPTH_NODE: &str = "/dev/video0";

impl MockCamera {
    pub const WIDTH: u32 = 640;
    pub const HEIGHT: u32 = 480;

    /// Opens a camera whose USB identity is `usb`. Its `firmware` answers the vendor's commands.
    pub fn open(
        usb: &str,
        firmware: impl Fn(&[u8]) -> io::Result<Message> + Send + 'static,
        profiles: Vec<CameraProfile>,
    ) -> Result<(Self, Camera), Error> {
        let (colour, colour_frames) = mpsc::channel();
        let (depth, depth_frames) = mpsc::channel();
        let devices = MockDevices {
            usb: usb.into(),
            firmware: Box::new(firmware),
            colour: MockStream::new(colour_frames, Encoding::Yuyv),
            depth: MockStream::new(depth_frames, Encoding::Z16),
        };
        let camera = Camera::open_among(devices, None, profiles, Box::new(|| Mains::Unknown))?;
        Ok((Self { colour, depth }, camera))
    }

    /// Sends a grey picture that was taken at `stamp`, and that the driver gives out at `dequeued`.
    pub fn send_colour(&self, stamp: Duration, dequeued: Duration) {
        let bytes = vec![128; (Self::WIDTH * Self::HEIGHT * 2) as usize];
        let sent = Sent {
            bytes,
            stamp,
            dequeued,
        };
        self.colour.send(sent).ok();
    }

    /// Sends a depth picture likewise. `mm` gives the depth at each column and row.
    pub fn send_depth(&self, stamp: Duration, dequeued: Duration, mm: impl Fn(u32, u32) -> u16) {
        let bytes = (0..Self::WIDTH * Self::HEIGHT)
            .flat_map(|at| mm(at % Self::WIDTH, at / Self::WIDTH).to_le_bytes())
            .collect();
        let sent = Sent {
            bytes,
            stamp,
            dequeued,
        };
        self.depth.send(sent).ok();
    }
}

impl Devices for MockDevices {
    fn nodes(&self) -> Vec<Node> {
        let node = |path: &str, stream: &MockStream| Node::Readable {
            info: CameraInfo {
                name: "Mock camera".into(),
                bus: "usb-mock".into(),
                usb: Some(self.usb.clone()),
                by_id: None,
                path: path.into(),
            },
            modes: vec![Mode {
                encoding: stream.layout.encoding,
                width: stream.layout.width,
                height: stream.layout.height,
                interval: (1, 30),
            }],
        };
        vec![
            node(DEPTH_NODE, &self.depth),
            node(COLOUR_NODE, &self.colour),
        ]
    }

    fn open(&self, path: &Path, _: Mode) -> io::Result<Box<dyn Stream>> {
        let stream = if path == DEPTH_NODE {
            &self.depth
        } else {
            &self.colour
        };
        Ok(Box::new(stream.clone()))
    }

    fn set_control(&self, _: &Path, _: u32, _: i32) -> io::Result<()> {
        Ok(())
    }

    fn send(&self, path: &Path, command: Command) -> io::Result<Message> {
        if path != DEPTH_NODE {
            return Err(io::ErrorKind::NotFound.into());
        }
        (self.firmware)(&command.message())
    }
}

impl MockStream {
    fn new(frames: mpsc::Receiver<Sent>, encoding: Encoding) -> Self {
        let layout = Layout {
            encoding,
            width: MockCamera::WIDTH,
            height: MockCamera::HEIGHT,
            stride: 0,
        };
        Self {
            frames: Arc::new(Mutex::new(frames)),
            layout,
        }
    }
}

impl Stream for MockStream {
    fn layout(&self) -> Layout {
        self.layout
    }

    fn read(&mut self) -> io::Result<RawFrame<'_>> {
        let frames = self.frames.lock().unwrap_or_else(PoisonError::into_inner);
        let sent = frames.recv().map_err(io::Error::other)?;
        Ok(RawFrame {
            bytes: sent.bytes.into(),
            layout: self.layout,
            time: sent.stamp,
            dequeued: sent.dequeued,
        })
    }
}
