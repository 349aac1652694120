//! `make system-test`: the binary on a real kernel's video driver in a virtual machine, and on a
//! full disk.

mod full_disk;

use std::process::Command;

use nets::{Model, Store};
use serde_json::Value;
use vision::{CameraSetup, DepthFolder};

use crate::drawn::{Extra, Set};
use crate::support::{Log, Room, binary};

const PROFILE: &str = r#"(name: "vivid", identity: Buses(colour: "platform:vivid-000", depth: "platform:vivid-001"),
    depth_format: Y16, depth_view_deg: 55, colour_view_deg: 55, colour_left_mm: 0)"#;

const GAME: &str = r#"
    State "Wait" { when (ChildPresent) { NextState = "Ask"; } }
    State "Ask" {
        DemonstrateStaticPose("arms-up");
        when (Time == 1) { Note("distance", Distance); }
        when (TrialOutcome != null) { NextState = "Wait"; }
    }"#;

#[test]
#[ignore = "boots a virtual machine"]
fn colour_and_depth_pass_through_a_kernel_driver_that_stalls_and_is_unplugged() {
    let room = Room::new();
    let child = Extra::child();
    let frame = Set::new(CameraSetup::default(), 1).paint(&[child]);
    DepthFolder::write(&room.path("frames"), 0, &frame).unwrap();
    room.write(
        "test/colour.raw",
        room.tool("ffmpeg -i frames/color/00000.png -pix_fmt yuyv422 -f rawvideo -"),
    );
    room.write(
        "test/depth.raw",
        room.tool("ffmpeg -i frames/depth/00000.png -pix_fmt gray16le -f rawvideo -"),
    );
    room.write("test/data/cameras/vivid.ron", PROFILE);
    room.write("test/wait.acta", GAME);
    room.write("test/test.sh", include_str!("../../system/camera.sh"));
    for model in [Model::PoseDetector, Model::PoseFull] {
        let path = Store::new(Store::default_dir()).path(model).unwrap();
        room.write(
            &format!("test/models/{}", path.file_name().unwrap().display()),
            std::fs::read(&path).unwrap(),
        );
    }

    let mut boot = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/system/boot"));
    let ran = boot
        .arg(room.path("test"))
        .arg(binary())
        .stderr(std::process::Stdio::inherit())
        .output()
        .unwrap();
    let console = String::from_utf8_lossy(&ran.stdout);
    println!("{console}");
    assert!(ran.status.success() && !console.contains("GAVE UP"));
    let part = |name: &str| -> Vec<Value> {
        let part = console
            .split("== ")
            .find(|part| part.starts_with(name))
            .unwrap();
        part.lines()
            .filter_map(|line| serde_json::from_str(line).ok())
            .collect()
    };

    assert!(
        part("webcam")
            .iter()
            .any(|second| second["frames"] != 0 && second["with_depth"] == 0)
    );
    let sent_m = f64::from(frame.depth.unwrap()[240 * 640 + 320]) / 1000.0;
    assert!(
        part("depth")
            .iter()
            .any(|second| second["middle_m"] == sent_m && second["with_depth"] == second["frames"])
    );
    let log = Log(part("play"));
    assert!(
        log.0[0]["unplugged_cpu_percent"].as_u64().unwrap() < 50,
        "a core spun while the camera was away"
    );
    let reasons: Vec<_> = log
        .all("trial")
        .iter()
        .map(|trial| trial["reason"].as_str().unwrap())
        .collect();
    assert_eq!(reasons, ["camera-failed", "camera-failed", "session-ended"]);
    for note in log.all("note") {
        assert!(
            (note["value"].as_f64().unwrap() - f64::from(child.at_m[1])).abs() < 0.1,
            "{note}"
        );
    }
}
