//! Whether each part of the machine is fit to play, and what to do if it is not.

use std::time::{Duration, Instant};

use audio::DeviceKind;
use jiff::Timestamp;
use nets::Store;
use records::DataFolder;
use runner::device::{Device, NO_MICROPHONE};
use runner::people::{SourceName, open_camera};
use vision::{Next, Source};

pub struct Finding {
    pub part: &'static str,
    pub state: State,
    /// What was found, and unless all is well, the remedy.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Good,
    /// Play goes on, with less.
    Weak,
    Bad,
}

/// What a camera was seen to give.
pub type CameraSeen = Result<(String, bool), String>;

const LOW_MEGABYTES: u64 = 500;
/// No copy of this program is older, so a clock before it is wrong.
const EARLIEST: Timestamp = Timestamp::constant(1_790_000_000, 0);

impl State {
    pub fn word(self) -> &'static str {
        ["ok", "warning", "problem"][self as usize]
    }
}

/// Checks everything. The `camera` is given, since only one program can have it open.
pub fn examine(camera: CameraSeen, data: &DataFolder, store: &Store) -> Vec<Finding> {
    let (device, trouble) = Device::load(data);
    let (camera, depth) = match camera {
        Ok((name, true)) => ((State::Good, name), (State::Good, "measured by the camera".into())),
        Ok((name, false)) => ((State::Good, name), (State::Weak, "none, so distance is estimated and touches are less sure; use a RealSense camera on a USB 3 socket".into())),
        Err(problem) => ((State::Bad, problem), (State::Weak, "unknown; mend the camera first".into())),
    };
    let found = [
        ("models", models(store)),
        ("camera", camera),
        ("depth", depth),
        ("sound", port(DeviceKind::Speaker, &device.speaker)),
        (
            "microphone",
            port(DeviceKind::Microphone, &device.microphone),
        ),
        ("GPU", gpu()),
        ("disk", disk(data)),
        ("clock", clock(Timestamp::now(), data.latest_start())),
        (
            "settings",
            trouble.map_or(
                (State::Good, "no mistake in device.ron".into()),
                |trouble| (State::Bad, trouble),
            ),
        ),
    ];
    found
        .into_iter()
        .map(|(part, (state, text))| Finding { part, state, text })
        .collect()
}

/// Opens the camera that play would use, and waits for a frame.
pub fn try_camera(data: &DataFolder) -> CameraSeen {
    let id = match Device::load(data).0.source() {
        SourceName::Camera(id) => id,
        other => {
            return Ok((
                format!("none is used, since the source is {other}"),
                other.is_simulated(),
            ));
        }
    };
    let mut camera = open_camera(id.as_deref(), data).map_err(|error| error.to_string())?;
    let deadline = Instant::now() + Duration::from_secs(3);
    let name = camera.info().name.clone();
    let mut seen = None;
    // Depth can start later than colour.
    while Instant::now() < deadline && !matches!(seen, Some((_, true))) {
        if let Next::Frame(frame) = camera.next().map_err(|error| error.to_string())? {
            seen = Some((
                format!("{name}, {}×{}", frame.width, frame.height),
                frame.depth.is_some(),
            ));
        }
    }
    seen.ok_or(format!(
        "{name} gives no pictures; plug it into another socket"
    ))
}

fn models(store: &Store) -> (State, String) {
    let missing = store.missing();
    let state = if missing.iter().all(|model| model.is_optional()) {
        State::Weak
    } else {
        State::Bad
    };
    match missing.len() {
        0 => (State::Good, "all there, and whole".into()),
        count => (
            state,
            format!(
                "{count} missing or damaged in {}; run `playwall models fetch`, with `--from BUNDLE` if there is no network",
                store.dir().display()
            ),
        ),
    }
}

fn port(port: DeviceKind, wanted: &str) -> (State, String) {
    let others: Vec<_> = port
        .devices()
        .into_iter()
        .map(|(id, _)| format!("\"{id}\""))
        .collect();
    let others = if others.is_empty() {
        String::new()
    } else {
        format!(". There are: {}", others.join(", "))
    };
    let without = if port == DeviceKind::Speaker {
        "Max has only captions"
    } else {
        "children answer by hand or key"
    };
    match wanted {
        NO_MICROPHONE if port == DeviceKind::Microphone => {
            (State::Good, "switched off in the settings".into())
        }
        _ => match port.probe(wanted) {
            Ok(rate) => (State::Good, format!("\"{wanted}\", at {rate} Hz{others}")),
            Err(cause) if cause == audio::DEVICE_BUSY => (
                State::Good,
                format!("\"{wanted}\" is in use, as it is during play{others}"),
            ),
            Err(cause) => (
                State::Weak,
                format!(
                    "{cause}, so {without}; plug one in, or choose another in the menu{others}"
                ),
            ),
        },
    }
}

fn gpu() -> (State, String) {
    match stage::Offscreen::new(16, 16, Default::default()).map(|stage| stage.adapter_name()) {
        Ok(name) if name.contains("llvmpipe") => (State::Weak, "none, so the processor draws, small and slowly; install the Vulkan driver and firmware for this machine's graphics".into()),
        Ok(name) => (State::Good, name),
        Err(error) => (State::Bad, error.to_string()),
    }
}

fn disk(data: &DataFolder) -> (State, String) {
    let probe = data.join(".probe");
    let written = data
        .store(&probe, b"")
        .inspect(|()| _ = std::fs::remove_file(&probe));
    match (written, data.free_bytes().map(|bytes| bytes / 1_000_000)) {
        (Err(error), _) => (State::Bad, error.to_string()),
        (_, Some(free)) if free < LOW_MEGABYTES => (
            State::Weak,
            format!("only {free} MB free; make a backup, then erase old sessions or photos"),
        ),
        (_, free) => (
            State::Good,
            format!("{:.1} GB free", free.unwrap_or(0) as f64 / 1000.0),
        ),
    }
}

fn clock(now: Timestamp, latest_session: Option<Timestamp>) -> (State, String) {
    let shown = now
        .to_zoned_datetime(jiff::tz::TimeZone::system())
        .strftime("%F %H:%M %Z")
        .to_string();
    let remedy =
        "set the date in the computer's firmware, and change its battery if this comes back";
    match latest_session {
        _ if now < EARLIEST => (
            State::Bad,
            format!("it says {shown}, which is in the past; {remedy}"),
        ),
        Some(latest) if now < latest => (
            State::Weak,
            format!("it says {shown}, which is before the latest session; {remedy}"),
        ),
        _ => (State::Good, shown),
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
            .map(|(now, latest)| clock(day(now), latest.map(day)).0);
        assert_eq!(states, [State::Bad, State::Weak, State::Good]);
    }
}
