//! Webcams and depth cameras.

mod calibration;
mod capture;
mod choice;
mod command;
mod controls;
mod details;
mod device;
mod extension_unit;
mod linux;
mod mailbox;
mod mock;
mod optics;
mod pairing;
mod pixels;
mod profile;
mod registration;
#[cfg(test)]
mod tests;

use std::{
    path::PathBuf,
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

pub use self::{
    calibration::{Calibration, CalibrationFault, CalibrationSource},
    controls::{Controls, Mains},
    details::CameraDetails,
    device::{Mode, Node},
    mailbox::{Delivery, Missed},
    mock::MockCamera,
    optics::{Intrinsics, Optics},
    profile::CameraProfile,
};
use self::{
    capture::{AskMains, Capture},
    device::Devices,
    linux::Linux,
    mailbox::Mailbox,
};
use crate::{Error, Next, Source};

/// A camera, read on a thread of its own, which reopens it whenever it fails.
pub struct Camera {
    info: CameraInfo,
    mailbox: Arc<Mailbox>,
}

/// Tells another thread about a [`Camera`], which cannot be opened twice.
#[derive(Clone)]
pub struct CameraMonitor(Arc<Mailbox>);

/// A camera that gives colour pictures. Its name, bus or paths can be given to [`Camera::open`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CameraInfo {
    /// What its maker calls it.
    pub name: String,
    /// The socket that it is plugged into, such as `usb-0000:00:14.0-2`.
    pub bus: String,
    /// Its USB vendor and product, such as `8086:0b07`.
    pub usb: Option<String>,
    /// Its link in `/dev/v4l/by-id`, which holds its serial number if it has one.
    pub by_id: Option<PathBuf>,
    /// Its device node, whose number may change whenever it is plugged in.
    pub path: PathBuf,
}

/// How long [`Source::next`] waits for a frame: several frames, even in dim light.
const FRAME_TIMEOUT: Duration = Duration::from_millis(250);
/// How long a driver may take to open a camera.
const OPEN_TIMEOUT: Duration = Duration::from_secs(5);

/// The cameras that are plugged in and can be used, in the order of their nodes.
pub fn cameras() -> Vec<CameraInfo> {
    choice::usable(Linux.nodes())
        .into_iter()
        .map(|(info, _)| info)
        .collect()
}

/// Every video node, whether or not it can be used, with the modes that Playwall can read.
pub fn video_nodes() -> Vec<Node> {
    Linux.nodes()
}

impl CameraMonitor {
    /// `None` while the camera is not running.
    pub fn details(&self) -> Option<CameraDetails> {
        self.0.details()
    }

    /// Tells the running camera of another frequency of the mains.
    pub fn set_mains(&self, mains: Mains) {
        if let Some(mut details) = self.details() {
            details.controls = Controls::set(&Linux, &details.info.path, mains);
            self.0.set_details(details);
        }
    }
}

impl Camera {
    /// Opens the camera that `id` names, by its name or part of it, its bus, a path in `/dev`, or
    /// its node's number. Without an `id`, opens the first camera that matches one of `profiles`,
    /// or else the first of all. `ask_mains` is called each time that the camera starts.
    pub fn open(
        id: Option<&str>,
        profiles: Vec<CameraProfile>,
        ask_mains: impl Fn() -> Mains + Send + 'static,
    ) -> Result<Self, Error> {
        Self::open_among(Linux, id, profiles, Box::new(ask_mains))
    }

    /// The newest frame, unless none comes within a quarter of a second.
    pub fn next_delivery(&self) -> Option<Delivery> {
        self.mailbox.take(FRAME_TIMEOUT)
    }

    pub fn monitor(&self) -> CameraMonitor {
        CameraMonitor(self.mailbox.clone())
    }

    /// Which camera it is, and where it was when first opened.
    pub fn info(&self) -> &CameraInfo {
        &self.info
    }

    /// How many frames were dropped because they arrived damaged.
    pub fn damaged_frames(&self) -> u64 {
        self.mailbox.damaged()
    }

    /// How many frames were replaced by a newer one before they were asked for.
    pub fn missed_frames(&self) -> Missed {
        self.mailbox.missed()
    }

    /// From now on, frames that come within `rest` of the last one given are skipped without being
    /// decoded. `rest` must be under a quarter of a second.
    pub fn rest_between_frames(&self, rest: Duration) {
        self.mailbox.set_rest(rest);
    }

    fn open_among(
        devices: impl Devices + Send + 'static,
        id: Option<&str>,
        profiles: Vec<CameraProfile>,
        ask_mains: AskMains,
    ) -> Result<Self, Error> {
        let (info, mode) = choice::choose(devices.nodes(), id, &profiles)?;
        let failed = |cause: String| Error::CameraFailed {
            name: info.name.clone(),
            cause,
        };
        let mailbox = Arc::new(Mailbox::default());
        let wanted = info.clone();
        let capture_mailbox = mailbox.clone();
        let (report, opened) = mpsc::sync_channel(1);
        let run = move || {
            let mut capture = Capture::new(devices, wanted, profiles, ask_mains, capture_mailbox);
            let result = capture.open(mode);
            let is_open = result.is_ok();
            if report.send(result).is_ok() && is_open {
                capture.run();
            }
        };
        // The thread is never joined, because a driver can block for ever and nothing must wait for
        // that.
        thread::Builder::new()
            .name("capture".into())
            .spawn(run)
            .map_err(|error| failed(error.to_string()))?;
        let camera = Self {
            info: info.clone(),
            mailbox,
        };
        match opened.recv_timeout(OPEN_TIMEOUT) {
            Ok(Ok(())) => Ok(camera),
            Ok(Err(error)) if error.kind() == std::io::ErrorKind::ResourceBusy => {
                Err(Error::CameraBusy(info.name))
            }
            Ok(Err(error)) => Err(failed(error.to_string())),
            Err(_) => Err(failed("its driver does not answer".into())),
        }
    }
}

impl Source for Camera {
    fn next(&mut self) -> Result<Next, Error> {
        match self.next_delivery() {
            Some(delivery) => Ok(Next::Frame(delivery.frame)),
            None => Ok(Next::Waiting),
        }
    }
}

impl Drop for Camera {
    fn drop(&mut self) {
        self.mailbox.close();
    }
}
