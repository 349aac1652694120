//! From a camera's driver, through capture, pairing and the tracker, to the governor. The times that
//! count are passed in.

use std::io;
use std::path::Path;
use std::time::Duration;

use nets::Store;
use vision::{CameraProfile, MockCamera};

use super::{CameraFeed, FrameRequest, Sighting, Timing, TrackedFeed};
use crate::clock::{Pace, STEP};
use crate::recording::PeopleFinder;
use crate::speed::SpeedMonitor;

const WEBCAM: &str = "046d:0825";
const D435: &str = "8086:0b07";
const CABLE: Duration = Duration::from_millis(35);
/// A depth frame is taken this long after its colour frame.
const DEPTH_LAG: Duration = Duration::from_millis(10);

/// Plays three seconds, in which each frame is judged `work_ms` after the last of it has arrived.
fn play(usb: &str, work_ms: u64) -> SpeedMonitor {
    let profiles = CameraProfile::all(Path::new("none")).unwrap();
    let firmware = |_: &[u8]| Err(io::ErrorKind::BrokenPipe.into());
    let (mock, camera) = MockCamera::open(usb, firmware, profiles).unwrap();
    let finder = PeopleFinder::new(&Store::new(Store::default_dir()));
    let mut feed = TrackedFeed::new(Box::new(CameraFeed::new(camera)), finder, Pace::Real);
    let mut speed = SpeedMonitor::new(true);
    for frame in 1..=90 {
        let stamp = STEP * frame;
        let mut arrived = stamp + CABLE;
        mock.send_colour(stamp, arrived);
        if usb == D435 {
            arrived += DEPTH_LAG;
            mock.send_depth(stamp + DEPTH_LAG, arrived, |_, _| 2000);
        }
        let timing = next_timing(&mut feed, stamp);
        let judged = arrived + Duration::from_millis(work_ms);
        speed.step(STEP, judged, Some(timing), 0);
    }
    speed
}

fn next_timing(feed: &mut TrackedFeed, now: Duration) -> Timing {
    let request = FrameRequest {
        now,
        in_session: true,
        ..FrameRequest::default()
    };
    // A look ends without a frame if the capture thread has not had its turn yet.
    for _ in 0..400 {
        if let Some(Sighting::People {
            timing: Some(timing),
            ..
        }) = feed.look(&request).unwrap()
        {
            return timing;
        }
    }
    panic!("the frame never came");
}

#[test]
fn system_frames_that_arrive_35_ms_after_their_stamp_leave_the_governor_at_its_top_level() {
    for (usb, whole_delay_ms) in [(WEBCAM, 60.0), (D435, 70.0)] {
        let speed = play(usb, 25);
        assert!(!speed.has_stepped_down(), "{usb}");
        let logged = speed.summary().unwrap();
        assert_eq!(logged.latency_ms.median, whole_delay_ms);
    }
}

#[test]
fn system_slow_work_on_frames_that_arrive_late_still_lowers_the_level() {
    for usb in [WEBCAM, D435] {
        assert!(play(usb, 40).has_stepped_down(), "{usb}");
    }
}
