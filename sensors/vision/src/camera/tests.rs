//! Cameras that misbehave as real ones do, stepped by hand.

use std::{
    cell::RefCell,
    collections::{BTreeMap, VecDeque},
    io,
    path::{Path, PathBuf},
    rc::Rc,
};

use tracking::Frame;

use super::{
    command::{Command, Message},
    device::{Encoding::*, *},
    *,
};

type Sent = io::Result<(u64, Vec<u8>)>;

/// The nodes that are plugged in, and what each will send: a time in milliseconds and bytes.
#[derive(Clone, Default)]
struct FakeDevices {
    nodes: Rc<RefCell<Vec<Node>>>,
    queues: Rc<RefCell<Queues>>,
    /// Each control that was set: the node, the control's ID and the value.
    controls: Rc<RefCell<Vec<(PathBuf, u32, i32)>>>,
}

type Queues = BTreeMap<PathBuf, VecDeque<Sent>>;

struct FakeStream {
    devices: FakeDevices,
    path: PathBuf,
    mode: Mode,
}

impl Devices for FakeDevices {
    fn nodes(&self) -> Vec<Node> {
        self.nodes.borrow().clone()
    }

    fn open(&self, path: &Path, mode: Mode) -> io::Result<Box<dyn Stream>> {
        if !self.queues.borrow().contains_key(path) {
            return Err(io::ErrorKind::ResourceBusy.into());
        }
        Ok(Box::new(FakeStream {
            devices: self.clone(),
            path: path.into(),
            mode,
        }))
    }

    /// It has only the controls of the user's class, as many webcams do.
    fn set_control(&self, path: &Path, id: u32, value: i32) -> io::Result<()> {
        self.controls.borrow_mut().push((path.into(), id, value));
        if id >> 16 == 0x98 {
            Ok(())
        } else {
            Err(io::ErrorKind::InvalidInput.into())
        }
    }

    fn send(&self, _: &Path, _: Command) -> io::Result<Message> {
        Err(io::ErrorKind::BrokenPipe.into())
    }
}

impl Stream for FakeStream {
    fn layout(&self) -> Layout {
        Layout {
            encoding: self.mode.encoding,
            width: self.mode.width,
            height: self.mode.height,
            stride: 0,
        }
    }

    fn read(&mut self) -> io::Result<RawFrame<'_>> {
        let mut queues = self.devices.queues.borrow_mut();
        let next = queues.get_mut(&self.path).and_then(VecDeque::pop_front);
        let (ms, bytes) = next.unwrap_or(Err(io::ErrorKind::TimedOut.into()))?;
        Ok(RawFrame {
            bytes: bytes.into(),
            layout: self.layout(),
            time: Duration::from_millis(ms),
            dequeued: Duration::from_millis(ms + 25),
        })
    }
}

impl FakeDevices {
    fn plug(&self, nodes: Vec<Node>) {
        *self.nodes.borrow_mut() = nodes;
    }

    fn queue(&self, number: u32, frames: impl IntoIterator<Item = Sent>) {
        self.queues
            .borrow_mut()
            .entry(format!("/dev/video{number}").into())
            .or_default()
            .extend(frames);
    }

    fn start(&self) -> (Capture<FakeDevices>, Arc<Mailbox>) {
        let profiles = CameraProfile::all(Path::new("none")).unwrap();
        let (info, mode) = choice::choose(self.nodes(), None, &profiles).unwrap();
        let mailbox = Arc::new(Mailbox::default());
        let mut capture = Capture::new(
            self.clone(),
            info,
            profiles,
            Box::new(|| Mains::Hz60),
            mailbox.clone(),
        );
        capture.open(mode).unwrap();
        (capture, mailbox)
    }
}

fn node(number: u32, name: &str, bus: &str, encodings: &[Encoding]) -> Node {
    let usb = Some(
        if name == "RealSense" {
            "8086:0B07"
        } else {
            "046d:0825"
        }
        .into(),
    );
    let path = format!("/dev/video{number}").into();
    let modes = encodings.iter().map(|&encoding| Mode {
        encoding,
        width: 32,
        height: 24,
        interval: (1001, 30000),
    });
    Node::Readable {
        info: CameraInfo {
            name: name.into(),
            bus: bus.into(),
            usb,
            by_id: None,
            path,
        },
        modes: modes.collect(),
    }
}

/// Depth, infrared and colour, each with its metadata node.
fn realsense(first: u32) -> Vec<Node> {
    let kinds: [&[Encoding]; 6] = [&[Z16], &[], &[Y16], &[], &[Yuyv], &[]];
    (first..)
        .zip(kinds)
        .map(|(number, kinds)| node(number, "RealSense", "usb-2", kinds))
        .collect()
}

fn grey(ms: u64) -> Sent {
    Ok((ms, vec![128; 32 * 24 * 2]))
}

/// A wall whose distance in millimetres tells when it was seen.
fn wall(ms: u64) -> Sent {
    Ok((ms, (2000 + ms as u16).to_le_bytes().repeat(32 * 24)))
}

fn next(capture: &mut Capture<FakeDevices>, mailbox: &Mailbox) -> Option<Frame> {
    capture.step();
    Some(mailbox.take(Duration::ZERO)?.frame)
}

fn middle_mm(frame: &Frame) -> Option<u16> {
    Some(frame.depth.as_ref()?[12 * 32 + 16])
}

#[test]
fn a_camera_is_chosen_by_identity_and_format_whatever_its_numbers() {
    let path =
        |nodes: &[Node], id| choice::choose(nodes.to_vec(), id, &[]).map(|(info, _)| info.path);
    let nodes = [
        node(0, "Cam", "usb-1", &[]),
        node(3, "Cam", "usb-1", &[Mjpeg]),
        node(4, "Other", "usb-3", &[Yuyv]),
    ];
    assert_eq!(path(&nodes, None).unwrap(), Path::new("/dev/video3"));
    assert_eq!(path(&nodes, Some("0")).unwrap(), Path::new("/dev/video3"));
    assert_eq!(path(&nodes, Some("oth")).unwrap(), Path::new("/dev/video4"));
    assert!(
        path(&nodes, Some("Kinect"))
            .unwrap_err()
            .to_string()
            .contains("\"Other\" (/dev/video4)")
    );
    assert!(matches!(
        path(&[Node::Forbidden("/dev/video0".into())], None),
        Err(Error::CameraForbidden(_))
    ));
}

#[test]
fn a_depth_camera_is_preferred_and_its_frames_are_paired_by_time() {
    let devices = FakeDevices::default();
    devices.plug([vec![node(0, "Laptop", "usb-1", &[Yuyv])], realsense(1)].concat());
    devices.queue(5, [100, 133, 166, 200].map(grey));
    // Depth began earlier, runs 9 ms late, and loses the frame at 142.
    devices.queue(1, [9, 42, 76, 109, 175, 209].map(wall));
    let (mut capture, mailbox) = devices.start();
    let frames: Vec<_> = (0..4).map(|_| next(&mut capture, &mailbox)).collect();
    let depths: Vec<_> = frames
        .iter()
        .map(|frame| frame.as_ref().map(middle_mm))
        .collect();
    assert_eq!(
        depths,
        [Some(Some(2109)), None, Some(Some(2175)), Some(Some(2209))]
    );
    assert!(
        (frames[0].as_ref().unwrap().lens.focal - 12.0 / 21f32.to_radians().tan()).abs() < 0.01
    );
}

#[test]
fn a_depth_cameras_frames_use_the_same_memory_again() {
    let devices = FakeDevices::default();
    devices.plug(realsense(0));
    devices.queue(4, (0..20).map(|frame| grey(33 * frame)));
    devices.queue(0, (0..20).map(|frame| wall(33 * frame)));
    let (mut capture, mailbox) = devices.start();
    let mut step = || assert!(next(&mut capture, &mailbox).unwrap().depth.is_some());
    // Other tests borrow from the same pools, so some frames find them empty.
    assert_eq!(
        (0..20)
            .map(|_| allocation_counter::measure(&mut step).count_total)
            .min(),
        Some(0)
    );
}

#[test]
fn a_depth_camera_whose_depth_will_not_start_plays_as_a_webcam() {
    let devices = FakeDevices::default();
    devices.plug(realsense(0));
    devices.queue(4, [grey(0)]);
    let (mut capture, mailbox) = devices.start();
    assert_eq!(next(&mut capture, &mailbox).unwrap().depth.as_deref(), None);
}

#[test]
fn depth_that_keeps_stalling_is_given_up_for_colour_alone() {
    let devices = FakeDevices::default();
    devices.plug(realsense(0));
    devices.queue(4, (0..20).map(grey));
    devices.queue(0, []);
    let (mut capture, mailbox) = devices.start();
    assert_eq!(
        (0..12)
            .find_map(|_| next(&mut capture, &mailbox))
            .unwrap()
            .depth
            .as_deref(),
        None
    );
}

#[test]
fn mjpeg_without_huffman_tables_is_decoded_and_a_truncated_frame_is_dropped_and_counted() {
    let mut jpeg = Vec::new();
    let picture = image::RgbImage::from_fn(32, 24, |x, _| image::Rgb([x as u8 * 8, 90, 30]));
    picture
        .write_to(&mut io::Cursor::new(&mut jpeg), image::ImageFormat::Jpeg)
        .unwrap();
    let mut bare = jpeg.clone();
    while let Some(at) = bare.windows(2).position(|marker| marker == [0xFF, 0xC4]) {
        bare.drain(at..at + 2 + usize::from(u16::from_be_bytes([bare[at + 2], bare[at + 3]])));
    }
    assert!(bare.len() < jpeg.len() - 400);

    let devices = FakeDevices::default();
    devices.plug(vec![node(0, "Cam", "usb-1", &[Mjpeg])]);
    devices.queue(
        0,
        [jpeg.clone(), jpeg[..jpeg.len() - 20].into(), bare].map(|bytes| Ok((0, bytes))),
    );
    let (mut capture, mailbox) = devices.start();
    let whole = next(&mut capture, &mailbox).unwrap();
    assert_eq!((next(&mut capture, &mailbox), mailbox.damaged()), (None, 1));
    assert_eq!(next(&mut capture, &mailbox).unwrap().rgb(), whole.rgb());
}

#[test]
fn the_ntsc_rate_is_as_good_as_thirty_and_better_than_fifteen() {
    let Node::Readable { info, modes } = node(0, "Cam", "usb-1", &[Mjpeg]) else {
        unreachable!()
    };
    let slow = Mode {
        encoding: Yuyv,
        interval: (1, 15),
        ..modes[0]
    };
    let nodes = vec![Node::Readable {
        info,
        modes: vec![slow, modes[0]],
    }];
    assert_eq!(
        choice::choose(nodes, None, &[]).unwrap().1.interval,
        (1001, 30000)
    );
}

#[test]
fn a_camera_that_is_unplugged_is_waited_for_without_spinning_and_found_under_new_numbers() {
    let devices = FakeDevices::default();
    devices.plug(realsense(0));
    devices.queue(4, [grey(0), Err(io::Error::from_raw_os_error(19))]);
    devices.queue(0, [wall(0)]);
    let (mut capture, mailbox) = devices.start();
    assert_eq!(capture.step(), Duration::ZERO);
    devices.plug(Vec::new());
    let pauses: Vec<_> = (0..8).map(|_| capture.step().as_millis()).collect();
    assert_eq!(pauses, [100, 200, 400, 800, 1600, 2000, 2000, 2000]);
    assert!(
        mailbox.take(Duration::ZERO).is_none(),
        "a stale frame was left"
    );

    devices.plug(realsense(7));
    devices.queue(11, [grey(900)]);
    devices.queue(7, [wall(900)]);
    capture.step();
    assert_eq!(
        middle_mm(&next(&mut capture, &mailbox).unwrap()),
        Some(2900)
    );
}

#[test]
fn a_camera_that_stalls_is_opened_afresh() {
    let devices = FakeDevices::default();
    devices.plug(vec![node(0, "Cam", "usb-1", &[Yuyv])]);
    devices.queue(0, [Err(io::ErrorKind::TimedOut.into()), grey(5000)]);
    let (mut capture, mailbox) = devices.start();
    assert!(capture.step() > Duration::ZERO);
    capture.step();
    assert_eq!(
        next(&mut capture, &mailbox).unwrap().time,
        Duration::from_secs(5)
    );
}

#[test]
fn a_mistake_in_a_camera_profile_names_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let text = include_str!("../../../../firmware-config/cameras/d455.ron");
    std::fs::write(
        folder.path().join("Ours.RON"),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
    )
    .unwrap();
    assert_eq!(CameraProfile::all(folder.path()).unwrap().len(), 6);
    std::fs::write(folder.path().join("Ours.RON"), text.replace("64", "640")).unwrap();
    let message = CameraProfile::all(folder.path()).unwrap_err().to_string();
    assert!(
        message.contains("Ours.RON") && message.contains("20 to 120"),
        "{message}"
    );
}

#[test]
fn the_newest_frame_wins_and_a_resting_reader_is_spared_most_of_them() {
    let devices = FakeDevices::default();
    devices.plug(vec![node(0, "Cam", "usb-1", &[Yuyv])]);
    devices.queue(0, (1..=20).map(|frame| grey(frame * 40)));
    let (mut capture, mailbox) = devices.start();
    for _ in 0..3 {
        capture.step();
    }
    assert_eq!(
        (
            mailbox.take(Duration::ZERO).unwrap().frame.time.as_millis(),
            mailbox.missed().all
        ),
        (120, 2)
    );
    mailbox.set_rest(Duration::from_millis(200));
    let given: Vec<_> = (0..17)
        .filter_map(|_| next(&mut capture, &mailbox))
        .map(|frame| frame.time.as_millis())
        .collect();
    assert_eq!(given, [320, 520, 720]);
}

#[test]
fn frames_that_come_in_a_burst_are_missed_but_not_overdue() {
    let devices = FakeDevices::default();
    devices.plug(vec![node(0, "Cam", "usb-1", &[Yuyv])]);
    devices.queue(0, [100, 101, 118, 151].map(grey));
    let (mut capture, mailbox) = devices.start();
    for _ in 0..4 {
        capture.step();
    }
    assert_eq!(mailbox.missed(), Missed { all: 3, overdue: 1 });
}

#[test]
fn the_controls_are_set_after_every_opening_and_a_refusal_does_no_harm() {
    let devices = FakeDevices::default();
    devices.plug(vec![node(0, "Cam", "usb-1", &[Yuyv])]);
    devices.queue(0, [grey(0), Err(io::ErrorKind::TimedOut.into()), grey(99)]);
    let (mut capture, mailbox) = devices.start();
    let frames = (0..4).filter_map(|_| next(&mut capture, &mailbox)).count();
    assert_eq!(frames, 2);

    let sixty_hertz = ("/dev/video0".into(), 0x0098_0900 + 24, 2);
    let steady_rate = ("/dev/video0".into(), 0x009A_0900 + 3, 0);
    let once = [sixty_hertz, steady_rate];
    assert_eq!(*devices.controls.borrow(), [once.clone(), once].concat());
    let taken = Controls {
        anti_flicker: Some(Mains::Hz60),
        holds_its_rate: false,
    };
    assert_eq!(mailbox.details().unwrap().controls, taken);
}

#[test]
fn a_d435_nominally_sees_more_at_4_3_and_a_users_profile_keeps_one_view_for_all_sizes() {
    let folder = tempfile::tempdir().unwrap();
    let released = r#"(name: "Ours", identity: Usb("8086:0b07"), depth_format: Z16,
        depth_view_deg: 58, colour_view_deg: 42, colour_left_mm: 15)"#;
    std::fs::write(folder.path().join("ours.ron"), released).unwrap();
    let profiles = CameraProfile::all(folder.path()).unwrap();
    let focal = |name: &str, width: f32| {
        let profile = profiles.iter().find(|it| it.name.ends_with(name)).unwrap();
        let size = glam::Vec2::new(width, 480.0);
        let sizes = calibration::Sizes {
            depth: size,
            colour: size,
        };
        profile.optics(sizes).depth.focal.y.round()
    };
    assert_eq!([focal("D435", 640.0), focal("D435", 848.0)], [384.0, 424.0]);
    assert_eq!([focal("Ours", 640.0), focal("Ours", 848.0)], [433.0, 433.0]);
}
