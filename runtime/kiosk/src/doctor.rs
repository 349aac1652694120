//! Whether each part of the machine is fit to play, and what to do if it is not.

use std::time::{Duration, Instant};

use audio::DeviceKind;
use jiff::Timestamp;
use nets::Store;
use records::DataFolder;
use runner::device::{Device, NO_MICROPHONE};
use runner::people::{SourceName, open_camera};
use vision::{Next, Source};

/// What was found about one part of the machine.
pub struct Finding {
    pub part: &'static str,
    pub state: State,
    /// What was found, and unless all is well, the remedy.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Good,
    /// Play can go on, but something is missing or worse than it should be.
    Warning,
    /// This must be mended.
    Problem,
}

/// What a working camera was seen to give.
pub struct CameraReport {
    pub description: String,
    pub has_depth: bool,
}

/// The result of one check, which is a [`Finding`] without the part's name.
struct Check {
    state: State,
    text: String,
}

const LOW_DISK_MEGABYTES: u64 = 500;
/// This program did not exist before this time, so a clock that says an earlier one is wrong.
const EARLIEST: Timestamp = Timestamp::constant(1_790_000_000, 0);

impl State {
    pub fn word(self) -> &'static str {
        match self {
            Self::Good => "ok",
            Self::Warning => "warning",
            Self::Problem => "problem",
        }
    }
}

impl Check {
    fn good(text: impl Into<String>) -> Self {
        Self {
            state: State::Good,
            text: text.into(),
        }
    }

    fn warning(text: impl Into<String>) -> Self {
        Self {
            state: State::Warning,
            text: text.into(),
        }
    }

    fn problem(text: impl Into<String>) -> Self {
        Self {
            state: State::Problem,
            text: text.into(),
        }
    }

    fn of(self, part: &'static str) -> Finding {
        Finding {
            part,
            state: self.state,
            text: self.text,
        }
    }
}

/// Checks every part. The caller reports on the `camera`, since it may have the camera open
/// already, and a camera cannot be opened twice.
pub fn examine(
    camera: Result<CameraReport, String>,
    data: &DataFolder,
    store: &Store,
) -> Vec<Finding> {
    let (device, mistake_in_settings) = Device::load(data);
    vec![
        check_models(store).of("models"),
        check_camera(&camera).of("camera"),
        check_depth(&camera).of("depth"),
        check_sound_device(DeviceKind::Speaker, &device.speaker).of("sound"),
        check_sound_device(DeviceKind::Microphone, &device.microphone).of("microphone"),
        check_gpu().of("GPU"),
        check_disk(data).of("disk"),
        check_clock(Timestamp::now(), data.latest_start()).of("clock"),
        check_settings(mistake_in_settings).of("settings"),
    ]
}

/// Opens the camera that play would use, and waits for a frame.
pub fn try_camera(data: &DataFolder) -> Result<CameraReport, String> {
    let (device, _) = Device::load(data);
    let id = match device.source() {
        SourceName::Camera(id) => id,
        other => {
            return Ok(CameraReport {
                description: format!("none is used, since the source is {other}"),
                has_depth: other.is_simulated(),
            });
        }
    };
    let mut camera = open_camera(id.as_deref(), data).map_err(|error| error.to_string())?;
    let deadline = Instant::now() + Duration::from_secs(3);
    let name = camera.info().name.clone();
    let mut report = None;
    while Instant::now() < deadline {
        let Next::Frame(frame) = camera.next().map_err(|error| error.to_string())? else {
            continue;
        };
        let has_depth = frame.depth.is_some();
        report = Some(CameraReport {
            description: format!("{name}, {}×{}", frame.width, frame.height),
            has_depth,
        });
        // Depth can start later than colour, so a frame without it does not end the wait.
        if has_depth {
            break;
        }
    }
    report.ok_or(format!(
        "{name} gives no pictures; plug it into another socket"
    ))
}

fn check_models(store: &Store) -> Check {
    let missing = store.missing();
    if missing.is_empty() {
        return Check::good("all there, and whole");
    }
    let text = format!(
        "{} missing or damaged in {}; run `playwall models fetch`, with `--from BUNDLE` if there is no network",
        missing.len(),
        store.dir().display()
    );
    if missing.iter().all(|model| model.is_optional()) {
        Check::warning(text)
    } else {
        Check::problem(text)
    }
}

fn check_camera(camera: &Result<CameraReport, String>) -> Check {
    match camera {
        Ok(report) => Check::good(&report.description),
        Err(problem) => Check::problem(problem),
    }
}

fn check_depth(camera: &Result<CameraReport, String>) -> Check {
    match camera {
        Ok(report) if report.has_depth => Check::good("measured by the camera"),
        Ok(_) => Check::warning(
            "none, so distance is estimated and touches are less sure; use a RealSense camera on \
             a USB 3 socket",
        ),
        Err(_) => Check::warning("unknown; mend the camera first"),
    }
}

fn check_sound_device(kind: DeviceKind, wanted: &str) -> Check {
    let others = list_sound_devices(kind);
    if kind == DeviceKind::Microphone && wanted == NO_MICROPHONE {
        return Check::good("switched off in the settings");
    }
    let consequence = if kind == DeviceKind::Speaker {
        "Max has only captions"
    } else {
        "children answer by hand or key"
    };
    match kind.probe(wanted) {
        Ok(rate) => Check::good(format!("\"{wanted}\", at {rate} Hz{others}")),
        Err(cause) if cause == audio::DEVICE_BUSY => Check::good(format!(
            "\"{wanted}\" is in use, as it is during play{others}"
        )),
        Err(cause) => Check::warning(format!(
            "{cause}, so {consequence}; plug one in, or choose another in the menu{others}"
        )),
    }
}

/// A sentence to add to a finding, which lists the devices. It is empty if there are none.
fn list_sound_devices(kind: DeviceKind) -> String {
    let ids: Vec<_> = kind
        .devices()
        .into_iter()
        .map(|(id, _)| format!("\"{id}\""))
        .collect();
    if ids.is_empty() {
        return String::new();
    }
    format!(". There are: {}", ids.join(", "))
}

fn check_gpu() -> Check {
    let name = match stage::Offscreen::new(16, 16, Default::default()) {
        Ok(stage) => stage.adapter_name(),
        Err(error) => return Check::problem(error.to_string()),
    };
    // llvmpipe is Mesa's software renderer.
    if name.contains("llvmpipe") {
        return Check::warning(
            "none, so the processor draws, small and slowly; install the Vulkan driver and \
             firmware for this machine's graphics",
        );
    }
    Check::good(name)
}

fn check_disk(data: &DataFolder) -> Check {
    let probe = data.join(".probe");
    if let Err(error) = data.store(&probe, b"") {
        return Check::problem(error.to_string());
    }
    std::fs::remove_file(&probe).ok();
    let free_megabytes = data.free_bytes().map(|bytes| bytes / 1_000_000);
    if let Some(free) = free_megabytes
        && free < LOW_DISK_MEGABYTES
    {
        return Check::warning(format!(
            "only {free} MB free; make a backup, then erase old sessions or photos"
        ));
    }
    let free_gigabytes = free_megabytes.unwrap_or(0) as f64 / 1000.0;
    Check::good(format!("{free_gigabytes:.1} GB free"))
}

fn check_clock(now: Timestamp, latest_session: Option<Timestamp>) -> Check {
    let shown = now
        .to_zoned_datetime(jiff::tz::TimeZone::system())
        .strftime("%F %H:%M %Z")
        .to_string();
    let remedy =
        "set the date in the computer's firmware, and change its battery if this comes back";
    if now < EARLIEST {
        Check::problem(format!("it says {shown}, which is in the past; {remedy}"))
    } else if latest_session.is_some_and(|latest| now < latest) {
        Check::warning(format!(
            "it says {shown}, which is before the latest session; {remedy}"
        ))
    } else {
        Check::good(shown)
    }
}

fn check_settings(mistake: Option<String>) -> Check {
    match mistake {
        Some(mistake) => Check::problem(mistake),
        None => Check::good("no mistake in device.ron"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_that_has_lost_its_date_or_gone_back_is_noticed() {
        let day = |year: i16| {
            jiff::civil::date(year, 1, 1)
                .in_tz("UTC")
                .unwrap()
                .timestamp()
        };
        let states = [(2012, None), (2030, Some(2031)), (2030, Some(2029))]
            .map(|(now, latest)| check_clock(day(now), latest.map(day)).state);
        assert_eq!(states, [State::Problem, State::Warning, State::Good]);
    }
}
