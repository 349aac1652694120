//! Real cameras, through Video4Linux.
//!
//! Uncompressed colour is streamed through nokhwa. The v4l crate does what nokhwa cannot: reading
//! depth, listing a node without opening a stream, running at 30000/1001 frames a second, opening a
//! node that was left in a format that nokhwa does not know, and telling where an MJPEG frame ends.

use std::{
    borrow::Cow,
    fs, io,
    panic::catch_unwind,
    path::{Path, PathBuf},
    time::Duration,
};

use nokhwa::utils::{
    ApiBackend, CameraFormat, CameraIndex, FrameFormat, RequestedFormat, RequestedFormatType,
};
use rustix::event::PollFlags;
use v4l::{
    Device, Format, FourCC, Fraction, buffer,
    control::{Control, Value},
    frameinterval::FrameIntervalEnum,
    framesize::{Discrete, FrameSizeEnum},
    io::{mmap, traits::CaptureStream},
    video::{Capture, capture::Parameters},
};

use super::{
    CameraInfo,
    command::{Command, Message},
    device::{Devices, Encoding, Layout, Mode, Node, RawFrame, Stream},
    extension_unit,
};
use crate::monotonic_now;

/// This machine's `/dev/video*`.
pub struct Linux;

/// A camera that is silent for this long is opened afresh. Some take two seconds over their first
/// frame.
const STALL_TIMEOUT: Duration = Duration::from_secs(3);
/// Each encoding, its code in Video4Linux, and its name in nokhwa if it is streamed through that.
/// nokhwa gives a buffer whole, so a cut MJPEG frame would end with the rest of an older one.
const ENCODINGS: [(Encoding, &[u8; 4], Option<FrameFormat>); 5] = [
    (Encoding::Yuyv, b"YUYV", Some(FrameFormat::YUYV)),
    (Encoding::Nv12, b"NV12", Some(FrameFormat::NV12)),
    (Encoding::Mjpeg, b"MJPG", None),
    (Encoding::Z16, b"Z16 ", None),
    (Encoding::Y16, b"Y16 ", None),
];
/// Asked of a driver that offers a range of rates, or does not say.
const USUAL_INTERVAL: (u32, u32) = (1, 30);

impl Devices for Linux {
    fn nodes(&self) -> Vec<Node> {
        let mut paths: Vec<_> = entries("/dev")
            .filter(|path| node_number(path).is_some())
            .collect();
        paths.sort_by_key(|path| node_number(path));
        // v4l panics on a name that the kernel has cut off in the middle of a character.
        paths
            .into_iter()
            .filter_map(|path| catch_unwind(|| describe(path)).ok()?)
            .collect()
    }

    fn open(&self, path: &Path, mode: Mode) -> io::Result<Box<dyn Stream>> {
        let device = Device::with_path(path)?;
        let (_, fourcc, format) = ENCODINGS[mode.encoding as usize];
        if let Some(format) = format
            && let Some(camera) = open_nokhwa(path, mode, format)
        {
            return Ok(Box::new(NokhwaStream {
                camera,
                layout: layout(device.format()?)?,
                poller: device,
            }));
        }
        let wanted = Format::new(mode.width, mode.height, FourCC::new(fourcc));
        let layout = layout(device.set_format(&wanted)?)?;
        let interval = Fraction::new(mode.interval.0, mode.interval.1);
        // A camera with one fixed rate may refuse this, and still works.
        device.set_params(&Parameters::new(interval)).ok();
        let mut stream = mmap::Stream::new(&device, buffer::Type::VideoCapture)?;
        stream.set_timeout(STALL_TIMEOUT);
        Ok(Box::new(V4lStream { stream, layout }))
    }

    fn set_control(&self, path: &Path, id: u32, value: i32) -> io::Result<()> {
        let value = Value::Integer(value.into());
        Device::with_path(path)?.set_control(Control { id, value })
    }

    fn send(&self, path: &Path, command: Command) -> io::Result<Message> {
        extension_unit::send(path, command)
    }
}

/// A colour stream that is read through nokhwa.
struct NokhwaStream {
    camera: nokhwa::Camera,
    layout: Layout,
    /// nokhwa would wait for ever on a stalled camera, so this second handle on the node waits
    /// first. Until the stream has started with its first read, that wait ends at once.
    poller: Device,
}

impl Stream for NokhwaStream {
    fn layout(&self) -> Layout {
        self.layout
    }

    fn read(&mut self) -> io::Result<RawFrame<'_>> {
        let events = PollFlags::IN.bits() as i16;
        let ready = self
            .poller
            .handle()
            .poll(events, STALL_TIMEOUT.as_millis() as i32)?;
        if ready == 0 {
            return Err(io::ErrorKind::TimedOut.into());
        }
        let buffer = self.camera.frame().map_err(io::Error::other)?;
        let dequeued = monotonic_now();
        // nokhwa converts the driver's timestamp to the wall clock, so it gives only the frame's
        // age.
        let wall = std::time::UNIX_EPOCH.elapsed().ok();
        let age = wall
            .zip(buffer.capture_timestamp())
            .and_then(|(wall, stamp)| wall.checked_sub(stamp));
        Ok(RawFrame {
            bytes: Cow::Owned(buffer.buffer().to_vec()),
            layout: self.layout,
            time: capture_time(dequeued, age),
            dequeued,
        })
    }
}

/// A stream that is read through v4l.
struct V4lStream {
    stream: mmap::Stream<'static>,
    layout: Layout,
}

impl Stream for V4lStream {
    fn layout(&self) -> Layout {
        self.layout
    }

    fn read(&mut self) -> io::Result<RawFrame<'_>> {
        let (bytes, metadata) = self.stream.next()?;
        let used = if metadata.flags.contains(buffer::Flags::ERROR) {
            0
        } else {
            metadata.bytesused as usize
        };
        let dequeued = monotonic_now();
        let age = dequeued.checked_sub(metadata.timestamp.into());
        Ok(RawFrame {
            bytes: Cow::Borrowed(bytes.get(..used).unwrap_or(bytes)),
            layout: self.layout,
            time: capture_time(dequeued, age),
            dequeued,
        })
    }
}

/// When a frame that has this `age` at `now` was captured. A stamp that cannot be right is ignored.
fn capture_time(now: Duration, age: Option<Duration>) -> Duration {
    let plausible_age = age.filter(|age| *age < Duration::from_millis(500));
    now.saturating_sub(plausible_age.unwrap_or_default())
}

fn open_nokhwa(path: &Path, mode: Mode, format: FrameFormat) -> Option<nokhwa::Camera> {
    let (1, rate) = mode.interval else {
        return None;
    };
    let wanted = RequestedFormatType::Exact(CameraFormat::new_from(
        mode.width,
        mode.height,
        format,
        rate,
    ));
    let formats = [format];
    let index = CameraIndex::Index(node_number(path)?);
    let request = RequestedFormat::with_formats(wanted, &formats);
    let opened = nokhwa::Camera::with_backend(index, request, ApiBackend::Video4Linux)
        .and_then(|mut camera| camera.open_stream().map(|()| camera));
    opened
        .inspect_err(|error| log::debug!("nokhwa refused {}: {error}", path.display()))
        .ok()
}

/// A driver may answer a request with another format, so its answer is what counts.
fn layout(format: Format) -> io::Result<Layout> {
    let known = ENCODINGS
        .into_iter()
        .find(|(_, fourcc, _)| format.fourcc == FourCC::new(fourcc));
    let (encoding, ..) =
        known.ok_or_else(|| io::Error::other("it gives none of MJPEG, YUYV and NV12"))?;
    Ok(Layout {
        encoding,
        width: format.width,
        height: format.height,
        stride: format.stride,
    })
}

fn describe(path: PathBuf) -> Option<Node> {
    let device = match Device::with_path(&path) {
        Ok(device) => device,
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            return Some(Node::Forbidden(path));
        }
        Err(_) => return None,
    };
    let caps = device.query_caps().ok()?;
    let captures = caps
        .capabilities
        .contains(v4l::capability::Flags::VIDEO_CAPTURE);
    let by_id = entries("/dev/v4l/by-id")
        .find(|link| fs::canonicalize(link).is_ok_and(|target| target == path));
    let info = CameraInfo {
        name: caps.card.trim().into(),
        bus: caps.bus,
        usb: usb_identity(&path),
        by_id,
        path,
    };
    Some(Node::Readable {
        info,
        modes: if captures { modes(&device) } else { Vec::new() },
    })
}

/// A node belongs to one interface of a USB device, and the folder above that says what the device
/// is.
fn usb_identity(node: &Path) -> Option<String> {
    let interface = Path::new("/sys/class/video4linux")
        .join(node.file_name()?)
        .join("device");
    let read = |name: &str| fs::read_to_string(interface.join("..").join(name)).ok();
    Some(format!(
        "{}:{}",
        read("idVendor")?.trim(),
        read("idProduct")?.trim()
    ))
}

fn modes(device: &Device) -> Vec<Mode> {
    let mut modes = Vec::new();
    for (encoding, fourcc, _) in ENCODINGS {
        let fourcc = FourCC::new(fourcc);
        let mut sizes: Vec<_> = device
            .enum_framesizes(fourcc)
            .into_iter()
            .flatten()
            .map(|offer| offer.size)
            .collect();
        // A capture card lists no sizes. It has the size of its incoming signal.
        let is_offered = || {
            device
                .enum_formats()
                .into_iter()
                .flatten()
                .any(|format| format.fourcc == fourcc)
        };
        if let Ok(Format { width, height, .. }) = device.format()
            && sizes.is_empty()
            && is_offered()
        {
            sizes.push(FrameSizeEnum::Discrete(Discrete { width, height }));
        }
        for size in sizes {
            let (width, height) = match size {
                FrameSizeEnum::Discrete(size) => (size.width, size.height),
                FrameSizeEnum::Stepwise(range) => (
                    range.max_width.min(640).max(range.min_width),
                    range.max_height.min(480).max(range.min_height),
                ),
            };
            let offered = device
                .enum_frameintervals(fourcc, width, height)
                .unwrap_or_default();
            let mut intervals: Vec<_> = offered
                .iter()
                .map(|offer| match offer.interval {
                    FrameIntervalEnum::Discrete(interval) => {
                        (interval.numerator, interval.denominator)
                    }
                    FrameIntervalEnum::Stepwise(_) => USUAL_INTERVAL,
                })
                .collect();
            if intervals.is_empty() {
                intervals.push(USUAL_INTERVAL);
            }
            for interval in intervals {
                modes.push(Mode {
                    encoding,
                    width,
                    height,
                    interval,
                });
            }
        }
    }
    modes
}

fn entries(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}

/// The number of a video node, such as the 2 of `/dev/video2`.
fn node_number(path: &Path) -> Option<u32> {
    path.file_name()?
        .to_str()?
        .strip_prefix("video")?
        .parse()
        .ok()
}
