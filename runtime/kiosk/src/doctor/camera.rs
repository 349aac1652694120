//! Checks the camera, its depth and its calibration.

#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use records::translation::tr;
use records::{DataFolder, tr_format};
use runner::device::Device;
use runner::people::{SourceName, open_camera};
use vision::{CalibrationSource, CameraDetails};

use super::finding::{Check, Finding};

/// What has become of the camera that play uses.
pub enum CameraReport {
    Running(Box<CameraDetails>),
    /// Play has another source.
    NotUsed(SourceName),
    /// It gives no pictures. This says why, and what to do.
    Failed(String),
}

/// A camera's first frames are often slower than the rest.
const FRAMES_WATCHED: u32 = 10;
const PATIENCE: Duration = Duration::from_secs(4);

/// What is said of a camera that has failed, when the cause is unknown or cannot be shared.
pub fn no_picture() -> &'static str {
    tr("there is no picture; check the camera's cable, and the choice under Sound and camera")
}

/// Opens the camera that play would use, and watches a few frames.
pub fn try_camera(data: &DataFolder) -> CameraReport {
    let (device, _) = Device::load(data);
    let id = match device.source() {
        SourceName::Camera(id) => id,
        other => return CameraReport::NotUsed(other),
    };
    let camera = match open_camera(id.as_deref(), data) {
        Ok(camera) => camera,
        Err(error) => return CameraReport::Failed(error.to_string()),
    };
    let deadline = Instant::now() + PATIENCE;
    let mut frames = 0;
    while frames < FRAMES_WATCHED && Instant::now() < deadline {
        frames += u32::from(camera.next_delivery().is_some());
    }
    match camera.monitor().details() {
        Some(details) if frames > 0 => CameraReport::Running(details.into()),
        _ => CameraReport::Failed(tr_format!(
            "{camera} gives no pictures; plug it into another socket",
            camera = camera.info().name
        )),
    }
}

/// The findings on the camera and its depth, and on its calibration if it has depth.
pub(super) fn findings(report: &CameraReport) -> Vec<Finding> {
    let mut findings = vec![
        check_picture(report).of(tr("camera")),
        check_depth(report).of(tr("depth")),
    ];
    if let CameraReport::Running(details) = report
        && let Some((_, calibration)) = &details.depth
    {
        findings.push(check_calibration(calibration.source).of(tr("calibration")));
    }
    findings
}

fn check_picture(report: &CameraReport) -> Check {
    match report {
        CameraReport::Running(details) => {
            Check::good(format!("{}, {}", details.info.name, details.colour))
        }
        CameraReport::NotUsed(source) => Check::good(tr(
            "none is used, since the source is a recording or a simulated child",
        ))
        .privately(tr_format!(
            "none is used, since the source is {source}",
            source
        )),
        CameraReport::Failed(problem) => Check::problem(no_picture()).privately(problem),
    }
}

fn check_depth(report: &CameraReport) -> Check {
    let consequence = tr("none, so distance is estimated and touches are less sure");
    let unused_depth = match report {
        CameraReport::Failed(_) => return Check::warning(tr("unknown; mend the camera first")),
        CameraReport::NotUsed(source) if source.is_simulated() => {
            return Check::good(tr("simulated"));
        }
        CameraReport::NotUsed(_) => None,
        CameraReport::Running(details) => match &details.depth {
            Some((mode, _)) => {
                return Check::good(tr_format!("measured by the camera, {mode}", mode));
            }
            None => details.unused_depth,
        },
    };
    Check::warning(match unused_depth {
        Some(reason) => tr_format!(
            "{consequence}: {reason}; use a D435 or D455",
            consequence,
            reason
        ),
        None => tr_format!(
            "{consequence}; use a RealSense camera on a USB 3 socket",
            consequence
        ),
    })
}

fn check_calibration(source: CalibrationSource) -> Check {
    match source {
        CalibrationSource::Factory => Check::good(tr("this camera's own, from the factory")),
        CalibrationSource::OwnProfile => Check::good(tr("from your own camera profile")),
        CalibrationSource::Nominal(fault) => Check::warning(tr_format!(
            "the camera's own cannot be used ({fault}), so its model's nominal values are, and \
             depth may be a few centimetres out of place; unplug the camera and plug it in again",
            fault
        )),
    }
}
