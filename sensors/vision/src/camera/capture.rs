//! The capture thread: read, decode, and open the camera again when it fails.

use std::{
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::Duration,
};

use super::{
    CameraInfo, CameraProfile, choice,
    device::{Devices, Mode, Stream},
    mailbox::Mailbox,
    pairing::Ranger,
    pixels,
};

/// Keeps one camera's frames coming.
pub struct Capture<D> {
    devices: D,
    camera: CameraInfo,
    /// The other cameras that were plugged in at the start.
    bystanders: Vec<CameraInfo>,
    mailbox: Arc<Mailbox>,
    /// Present from [`open`](Self::open) until it fails.
    stream: Option<Box<dyn Stream>>,
    /// The camera's model, if it has depth, and that half of it while it is open.
    profile: Option<CameraProfile>,
    ranger: Option<Ranger>,
    /// Times running that depth has failed while colour worked.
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
/// After this many damaged frames running, about a second's worth, the camera is opened afresh.
const DAMAGED_RUN: u32 = 30;
/// After this many failures of depth alone, as on a USB 2 socket, play goes on in colour.
const DEPTH_TRIES: u32 = 3;

impl<D: Devices> Capture<D> {
    pub fn new(
        devices: D,
        camera: CameraInfo,
        profiles: Vec<CameraProfile>,
        mailbox: Arc<Mailbox>,
    ) -> Self {
        let all = choice::usable(devices.nodes())
            .into_iter()
            .map(|(info, _)| info);
        let bystanders = all.filter(|info| info.bus != camera.bus).collect();
        let profile = profiles
            .into_iter()
            .find(|profile| profile.depth_bus(&camera).is_some());
        Self {
            devices,
            camera,
            bystanders,
            mailbox,
            stream: None,
            profile,
            ranger: None,
            depth_failures: 0,
            last_given: Duration::ZERO,
            failures: 0,
            damaged: 0,
        }
    }

    pub fn open(&mut self, mode: Mode) -> io::Result<()> {
        self.stream = Some(self.devices.open(&self.camera.path, mode)?);
        self.damaged = 0;
        let Some(profile) = &self.profile else {
            return Ok(());
        };
        let node = choice::depth(self.devices.nodes(), &self.camera, profile)
            .filter(|_| self.depth_failures < DEPTH_TRIES);
        let stream = node.and_then(|(info, mode)| self.devices.open(&info.path, mode).ok());
        self.ranger = stream.map(|stream| Ranger::new(stream, profile.clone()));
        if self.ranger.is_none() {
            log::warn!(
                "the {} gives no depth, so it plays as a plain webcam; use a USB 3 socket and cable",
                profile.name
            );
        }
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

    /// Reads one frame, or tries once to open the camera. Gives how long to pause before the next step.
    pub fn step(&mut self) -> Duration {
        // The device libraries panic on some of a driver's errors; play must outlive that.
        let result = catch_unwind(AssertUnwindSafe(|| self.advance()));
        let Err(error) = result.unwrap_or_else(|_| Err(io::Error::other("its driver failed")))
        else {
            return Duration::ZERO;
        };
        self.close();
        self.mailbox.put(None);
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

    fn advance(&mut self) -> io::Result<()> {
        let Some(stream) = &mut self.stream else {
            let found = choice::find_again(self.devices.nodes(), &self.camera, &self.bystanders);
            if found.is_none() {
                self.depth_failures = 0;
            }
            let (camera, mode) = found.ok_or(io::ErrorKind::NotFound)?;
            self.camera = camera;
            return self.open(mode);
        };
        let shot = stream.read()?;
        if shot.time.abs_diff(self.last_given) < self.mailbox.rest() {
            return self.ranger.as_mut().map_or(Ok(()), Ranger::skip);
        }
        let Some(mut frame) = pixels::decode(&shot) else {
            return self.note_damage();
        };
        if let Some(ranger) = &mut self.ranger {
            // A frame without its depth would make the body jump in size, so it is better left out.
            let paired = ranger.complete(&mut frame);
            if frame.depth.is_none() {
                return paired
                    .and_then(|()| self.note_damage())
                    .inspect_err(|_| self.depth_failures += 1);
            }
            self.depth_failures = 0;
        }
        if self.failures > 0 {
            log::info!("the camera \"{}\" is back", self.camera.name);
        }
        (self.failures, self.damaged, self.last_given) = (0, 0, frame.time);
        self.mailbox.put(Some(frame));
        Ok(())
    }

    fn note_damage(&mut self) -> io::Result<()> {
        // Many cameras spoil a frame or two as they start, which is worth no warning.
        if self.mailbox.count_damaged() == u64::from(DAMAGED_RUN) {
            log::warn!(
                "the camera \"{}\" sends damaged frames; try another USB socket or cable",
                self.camera.name
            );
        }
        self.damaged += 1;
        if self.damaged < DAMAGED_RUN {
            Ok(())
        } else {
            Err(io::Error::other("every frame is damaged"))
        }
    }

    fn close(&mut self) {
        let stream = (self.stream.take(), self.ranger.take());
        catch_unwind(AssertUnwindSafe(|| drop(stream))).ok();
    }
}
