//! The capture thread, which reads and decodes frames, and opens the camera again when it fails.

use std::{
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::Duration,
};

use super::{
    CameraInfo, CameraProfile,
    calibration::{Calibration, CalibrationSource, Sizes},
    choice,
    controls::{Controls, Mains},
    details::CameraDetails,
    device::{Devices, Mode, Stream},
    mailbox::{Delivery, Mailbox},
    pairing::DepthStream,
    pixels, profile,
};

/// Gives the frequency of the mains. It is asked whenever the camera has been opened.
pub type AskMains = Box<dyn Fn() -> Mains + Send>;

/// Keeps one camera's frames coming.
pub struct Capture<D> {
    devices: D,
    camera: CameraInfo,
    /// The other cameras that were plugged in at the start.
    other_cameras: Vec<CameraInfo>,
    mailbox: Arc<Mailbox>,
    /// The colour stream, from when it is [opened](Self::open) until it fails.
    stream: Option<Box<dyn Stream>>,
    /// The colour stream's mode, from when it is opened until the camera has been
    /// [set up](Self::set_up).
    newly_opened: Option<Mode>,
    ask_mains: AskMains,
    /// The camera's profile, if it is a depth camera.
    profile: Option<CameraProfile>,
    /// The depth stream, while it is open.
    depth_stream: Option<DepthStream>,
    /// How many times in a row depth has failed while colour worked.
    depth_failures: u32,
    /// When the last frame that was passed on was captured.
    last_given: Duration,
    /// Failures since the last good frame.
    failures: u32,
    /// Damaged frames since the last good one.
    damaged: u32,
}

const FIRST_RETRY: Duration = Duration::from_millis(100);
const SLOWEST_RETRY: Duration = Duration::from_secs(2);
/// After this many damaged frames in a row, about a second's worth, the camera is opened afresh.
const MAX_DAMAGED_IN_A_ROW: u32 = 30;
/// After this many failures of depth alone, as on a USB 2 socket, play goes on in colour.
const DEPTH_TRIES: u32 = 3;

impl<D: Devices> Capture<D> {
    pub fn new(
        devices: D,
        camera: CameraInfo,
        profiles: Vec<CameraProfile>,
        ask_mains: AskMains,
        mailbox: Arc<Mailbox>,
    ) -> Self {
        let all = choice::usable(devices.nodes())
            .into_iter()
            .map(|(info, _)| info);
        let other_cameras = all.filter(|info| info.bus != camera.bus).collect();
        let profile = profiles
            .into_iter()
            .find(|profile| profile.depth_bus(&camera).is_some());
        Self {
            devices,
            camera,
            other_cameras,
            mailbox,
            stream: None,
            newly_opened: None,
            ask_mains,
            profile,
            depth_stream: None,
            depth_failures: 0,
            last_given: Duration::ZERO,
            failures: 0,
            damaged: 0,
        }
    }

    pub fn open(&mut self, mode: Mode) -> io::Result<()> {
        let stream = self.devices.open(&self.camera.path, mode)?;
        self.newly_opened = Some(mode.as_granted(stream.layout()));
        self.stream = Some(stream);
        self.damaged = 0;
        Ok(())
    }

    /// Runs until the mailbox is closed.
    pub fn run(mut self) {
        let mut pause = Duration::ZERO;
        while !self.mailbox.closes_within(pause) {
            pause = self.step();
        }
        self.close();
    }

    /// Reads one frame, or tries once to open the camera. Gives how long to pause before the next
    /// step.
    pub fn step(&mut self) -> Duration {
        // The device libraries panic on some of a driver's errors, and play must survive that.
        let result = catch_unwind(AssertUnwindSafe(|| self.try_step()));
        let error = match result {
            Ok(Ok(())) => return Duration::ZERO,
            Ok(Err(error)) => error,
            Err(_) => io::Error::other("its driver failed"),
        };
        self.close();
        self.mailbox.clear();
        if self.failures == 0 {
            log::warn!(
                "the camera \"{}\" stopped ({error}); check its cable, and play will go on",
                self.camera.name
            );
        }
        let pause = FIRST_RETRY
            .saturating_mul(2u32.saturating_pow(self.failures))
            .min(SLOWEST_RETRY);
        self.failures = self.failures.saturating_add(1);
        pause
    }

    fn try_step(&mut self) -> io::Result<()> {
        if let Some(mode) = self.newly_opened.take() {
            self.set_up(mode);
        }
        let Some(stream) = &mut self.stream else {
            return self.reopen();
        };
        let raw = stream.read()?;
        if raw.time.abs_diff(self.last_given) < self.mailbox.rest() {
            if let Some(depth_stream) = &mut self.depth_stream {
                depth_stream.skip()?;
            }
            return Ok(());
        }
        let Some(frame) = pixels::decode(&raw) else {
            return self.note_damage();
        };
        let mut delivery = Delivery {
            frame,
            dequeued: raw.dequeued,
        };
        if let Some(depth_stream) = &mut self.depth_stream {
            // A frame without its depth would make the body jump in size, so it is better left out.
            let paired = depth_stream.complete(&mut delivery);
            if delivery.frame.depth.is_none() {
                let result = paired.and_then(|()| self.note_damage());
                if result.is_err() {
                    self.depth_failures += 1;
                }
                return result;
            }
            self.depth_failures = 0;
        }
        if self.failures > 0 {
            log::info!("the camera \"{}\" is back", self.camera.name);
        }
        self.failures = 0;
        self.damaged = 0;
        self.last_given = delivery.frame.time;
        self.mailbox.put(delivery);
        Ok(())
    }

    /// Sets the controls of a camera whose `colour` stream has been opened, and starts its depth.
    /// This is no part of opening, since a camera that ignores a request takes seconds to do so.
    fn set_up(&mut self, colour: Mode) {
        let controls = Controls::set(&self.devices, &self.camera.path, (self.ask_mains)());
        let depth = self.start_depth(colour);
        let mut unused_depth = None;
        if let Some(profile) = &self.profile {
            if depth.is_none() {
                log::warn!(
                    "the {} gives no depth, so it plays as a plain webcam; use a USB 3 socket and cable",
                    profile.name
                );
            }
        } else if let Some(reason) = profile::why_unsuitable(&self.camera) {
            log::warn!("{reason}, so it plays as a plain webcam; for depth, use a D435 or D455");
            unused_depth = Some(reason);
        }
        self.mailbox.set_details(CameraDetails {
            info: self.camera.clone(),
            colour,
            depth,
            unused_depth,
            controls,
            delivery: None,
            damaged_frames: 0,
        });
    }

    /// Opens the depth stream if there is one that works, and gives its mode and calibration.
    fn start_depth(&mut self, colour: Mode) -> Option<(Mode, Calibration)> {
        let profile = self.profile.as_ref()?;
        if self.depth_failures >= DEPTH_TRIES {
            return None;
        }
        let (node, mode) = choice::depth(self.devices.nodes(), &self.camera, profile)?;
        let stream = self.devices.open(&node.path, mode).ok()?;
        let mode = mode.as_granted(stream.layout());
        let sizes = Sizes {
            depth: mode.size(),
            colour: colour.size(),
        };
        let optics = profile.optics(sizes);
        let calibration = if profile.is_built_in {
            Calibration::read(
                |command| self.devices.send(&node.path, command),
                sizes,
                optics,
            )
        } else {
            Calibration {
                source: CalibrationSource::OwnProfile,
                optics,
            }
        };
        if let CalibrationSource::Nominal(fault) = calibration.source {
            log::warn!(
                "the camera's own calibration cannot be used ({fault}), so nominal values are; \
                 unplug the camera and plug it in again"
            );
        }
        self.depth_stream = Some(DepthStream::new(stream, calibration.optics));
        Some((mode, calibration))
    }

    /// Looks for the camera, which may have new node numbers by now, and opens it.
    fn reopen(&mut self) -> io::Result<()> {
        let found = choice::find_again(self.devices.nodes(), &self.camera, &self.other_cameras);
        let Some((camera, mode)) = found else {
            // The camera is unplugged, and its depth may work in the next socket.
            self.depth_failures = 0;
            return Err(io::ErrorKind::NotFound.into());
        };
        self.camera = camera;
        self.open(mode)
    }

    /// Counts a damaged frame, and fails if there have been too many in a row.
    fn note_damage(&mut self) -> io::Result<()> {
        // Many cameras spoil a frame or two as they start, which is worth no warning.
        if self.mailbox.count_damaged() == u64::from(MAX_DAMAGED_IN_A_ROW) {
            log::warn!(
                "the camera \"{}\" sends damaged frames; try another USB socket or cable",
                self.camera.name
            );
        }
        self.damaged += 1;
        if self.damaged < MAX_DAMAGED_IN_A_ROW {
            Ok(())
        } else {
            Err(io::Error::other("every frame is damaged"))
        }
    }

    fn close(&mut self) {
        let stream = (self.stream.take(), self.depth_stream.take());
        catch_unwind(AssertUnwindSafe(|| drop(stream))).ok();
    }
}
