//! What is known of a running camera, for whoever checks the machine.

use std::time::Duration;

use super::CameraInfo;
use super::calibration::Calibration;
use super::controls::Controls;
use super::device::Mode;

/// How a camera was last set up, and how it has done since.
#[derive(Clone, Debug)]
pub struct CameraDetails {
    pub info: CameraInfo,
    pub colour: Mode,
    /// `None` unless the camera gives depth.
    pub depth: Option<(Mode, Calibration)>,
    /// If it is a depth camera whose depth Playwall does not use, the reason.
    pub unused_depth: Option<&'static str>,
    pub controls: Controls,
    /// How long after its stamp the latest frame, with its depth, had arrived.
    pub delivery: Option<Duration>,
    /// How many frames have been dropped because they arrived damaged.
    pub damaged_frames: u64,
}
