//! How the machine has been doing, as tables for the helper's page.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use records::{Network, Percentiles, SessionSpeed};
use runner::faults::{Fault, GAP, Severity};

use super::camera::CameraReport;
use super::table::Table;

/// The part of the machine that each part of the source looks after. The first that fits counts.
const PARTS: [(&str, &str); 13] = [
    ("sensors/vision/", "camera"),
    ("sensors/tracking/", "tracking"),
    ("sensors/nets/", "models"),
    ("sensors/hearing/", "microphone"),
    ("sensors/audio/", "sound"),
    ("runtime/sound/", "sound"),
    ("runtime/stage/", "screen"),
    ("runtime/records/", "records"),
    ("runtime/runner/src/voice", "sound"),
    ("runtime/runner/src/listener", "microphone"),
    ("runtime/runner/src/people", "camera"),
    ("runtime/runner/src/player", "records"),
    ("runtime/kiosk/src/menu", "menu"),
];

pub(super) fn faults(faults: &[Fault]) -> Table {
    let mut table = Table::new(
        "Recent faults",
        &["Latest", "Kind", "What happened", "Times"],
    );
    table.if_empty = "The kiosk has noted none.";
    for fault in faults {
        let severity = match fault.severity {
            Severity::Warning => "warning",
            Severity::Error => "error",
            Severity::Crash => "crash",
        };
        let part = match PARTS.iter().find(|(path, _)| fault.place.starts_with(path)) {
            Some((_, part)) => format!("{part}: "),
            None => String::new(),
        };
        let text = match fault.text.as_str() {
            GAP => "a fault whose whole message was left out",
            text => text,
        };
        let what = format!("{part}{text}\n{}, in {}", fault.place, fault.version);
        let times = match fault.count {
            1 => "once".into(),
            count => format!("{count} since {}", local_time(fault.first)),
        };
        table.add(&[&local_time(fault.last), severity, &what, &times]);
    }
    table
}

/// `speed_in_play` is the running kiosk's line of figures.
pub(super) fn timings(camera: &CameraReport, speed_in_play: Option<&str>) -> Table {
    let mut table = Table::new("Timings now", &[]);
    table.if_empty = "There are none, since no camera is running.";
    if let CameraReport::Running(details) = camera
        && let Some(delivery) = details.delivery
    {
        let delay = format!(
            "{} ms from a frame's stamp to its arrival",
            delivery.as_millis()
        );
        table.add(&["Camera and cable", &delay]);
    }
    if let Some(speed) = speed_in_play {
        table.add(&["The last second of play", speed]);
    }
    table
}

pub(super) fn sessions(speeds: &[SessionSpeed]) -> Table {
    let headings = &[
        "Source",
        "Frames a second",
        "Dropped",
        "Capture to decision",
        "Tracking",
        "Detail at the end",
    ];
    let mut table = Table::new("Timings of the latest sessions, the newest first", headings);
    table.if_empty = "No recent session was timed.";
    let times = |Percentiles { median, p99 }: &Percentiles| format!("{median} ms\n99% in {p99} ms");
    for session in speeds {
        let speed = &session.speed;
        let source = if session.had_camera {
            "camera"
        } else {
            "no camera"
        };
        let (network, drawing) = match &session.quality {
            Some(quality) => (&quality.network, quality.drawing),
            None => (&Network::Full, 1.0),
        };
        let network = match network {
            Network::Full => "full",
            Network::Lite => "lite",
        };
        table.add(&[
            source,
            &speed.fps.to_string(),
            &speed.dropped.to_string(),
            &times(&speed.latency_ms),
            &times(&speed.tracking_ms),
            &format!("{network} network, drawn at {:.0}%", drawing * 100.0),
        ]);
    }
    table
}

pub(super) fn local_time(time: Timestamp) -> String {
    let local = time.to_zoned_datetime(TimeZone::system());
    local.strftime("%F %H:%M %Z").to_string()
}
