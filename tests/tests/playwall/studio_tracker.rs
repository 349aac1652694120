//! The file that gives the studio the wall's tracker. `tests/browser/tracker_scene.py` has what is
//! done in the page.

use std::fs;

use body::{Joint, Person, Side};
use glam::Vec2;
use serde_json::{Value, from_value, json};
use tracking::{Frame, TrackingResult, Trouble};

use crate::drawn::{Extra, FRAME, Set};
use crate::support::{Ran, Room, binary};
use crate::tracking::WEBCAM;
use crate::waiting::output_of;

const TRACKER: &str = "playwall-studio-tracker.js";

/// How far apart the page and the wall may put a joint, and a landmark.
#[derive(Clone, Copy)]
struct Tolerance {
    metres: f32,
    pixels: f32,
}

/// When a person is first seen, the two differ only in how they round.
const AT_FIRST: Tolerance = Tolerance {
    metres: 0.001,
    pixels: 0.05,
};
/// Each later frame is cropped by the landmarks of the one before, and rounding can tip a landmark
/// into the heatmap's next cell. That parts the wall's own AVX2 and portable paths by 2 cm here.
const LATER: Tolerance = Tolerance {
    metres: 0.03,
    pixels: 3.0,
};

/// The light is off. Then a child stands still beside an adult, steps aside and lifts both arms.
fn film(set: &mut Set) -> Vec<Frame> {
    let mut frames = Vec::new();
    for _ in 0..10 {
        set.now += FRAME;
        frames.push(Frame::new(64, 48, vec![0; 64 * 48 * 3], set.now));
    }
    for frame in 0..24 {
        let progress = (frame as f32 - 4.0).max(0.0) / 16.0;
        let child = Extra {
            at_m: [0.15 - 0.3 * progress, 2.2],
            ..Extra::child().doing("arms-up", Side::Left, progress)
        };
        frames.push(set.paint(&[child, Extra::adult([1.2, 3.0])]));
    }
    frames
}

#[track_caller]
fn assert_same_person(in_page: &Value, on_wall: Option<&Person>, tolerance: Tolerance) {
    let in_page: Option<Person> = from_value(in_page.clone()).unwrap();
    assert_eq!(in_page.as_ref().map(|it| it.id), on_wall.map(|it| it.id));
    let Some((in_page, on_wall)) = in_page.zip(on_wall) else {
        return;
    };
    for joint in Joint::ALL {
        match (in_page.skeleton.get(joint), on_wall.skeleton.get(joint)) {
            (Some(a), Some(b)) => assert!(a.distance(b) < tolerance.metres, "{joint:?}: {a}, {b}"),
            (a, b) => assert_eq!(a, b, "{joint:?}"),
        }
    }
}

fn assert_same_sight(in_page: &Value, on_wall: &TrackingResult, tolerance: Tolerance) {
    assert_same_person(&in_page["player"], on_wall.player.as_ref(), tolerance);
    assert_same_person(
        &in_page["motionless"],
        on_wall.motionless.as_ref(),
        tolerance,
    );
    let is_dark = on_wall.trouble == Some(Trouble::TooDark);
    assert_eq!(in_page["trouble"], json!(is_dark.then_some("too-dark")));

    let drawn: Option<Vec<Vec2>> = from_value(in_page["landmarks"].clone()).unwrap();
    let found = on_wall.landmarks.as_ref();
    let found = found.or(on_wall.motionless_landmarks.as_ref());
    assert_eq!(drawn.as_ref().map(Vec::len), found.map(|_| 33));
    let found = found.into_iter().flat_map(|all| all.pixels());
    for (a, b) in drawn.into_iter().flatten().zip(found) {
        assert!(a.distance(b.into()) < tolerance.pixels, "{a}, {b:?}");
    }
}

#[test]
fn the_page_sees_what_the_wall_sees_and_refuses_a_file_that_is_missing_damaged_or_of_another_version()
 {
    let room = Room::new();
    room.does("studio --out studio.html");
    let mut set = Set::new(WEBCAM, 1);
    let mut times_ms = Vec::new();
    let mut on_wall = Vec::new();
    for (at, frame) in film(&mut set).iter().enumerate() {
        let picture = image::RgbImage::from_raw(frame.width, frame.height, frame.rgb()).unwrap();
        picture.save(room.path(format!("{at:02}.bmp"))).unwrap();
        times_ms.push(frame.time.as_secs_f64() * 1000.0);
        on_wall.push(set.tracker.track(frame).unwrap());
    }
    assert!(on_wall.iter().any(|it| it.trouble.is_some()));
    let first_seen = on_wall
        .iter()
        .position(|it| it.motionless.is_some())
        .unwrap();
    assert!(on_wall.iter().filter(|it| it.player.is_some()).count() >= 12);

    let printed = room.browse("tracker_scene.py", &[&json!(times_ms).to_string()]);
    let in_page: Vec<Value> = serde_json::from_str(&printed).unwrap();
    assert_eq!(in_page.len(), on_wall.len());
    for (in_page, on_wall) in in_page.iter().zip(&on_wall) {
        assert_same_sight(in_page, on_wall, LATER);
    }
    assert_same_sight(&in_page[first_seen], &on_wall[first_seen], AT_FIRST);
}

#[test]
fn the_models_go_beside_the_page_with_their_licence() {
    let room = Room::new();
    fs::create_dir(room.path("stick")).unwrap();
    assert_eq!(
        room.does("studio --out stick").trim(),
        "stick/playwall-studio.html"
    );
    let script = room.text(format!("stick/{TRACKER}"));
    let (notice, _) = script.split_once("\nplaywallTrackerFile").unwrap();
    assert!(notice.contains("copyright Google LLC"));
    assert!(notice.contains("TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION"));
}

#[test]
fn without_the_models_or_the_module_the_page_is_written_alone_and_a_warning_says_why() {
    let room = Room::new();
    let assert_page_alone = |ran: Ran, page: &str, why: &str| {
        assert_eq!(ran.code, 0, "{}", ran.err);
        assert!(ran.err.contains("cannot use a webcam"), "{}", ran.err);
        assert!(ran.err.contains(why), "{}", ran.err);
        assert!(room.path(page).exists() && !room.path(TRACKER).exists());
    };
    room.write("models/pose_detection.tflite", "not a model");
    let ran = room.run(&["--models", "models", "studio", "--out", "a.html"]);
    assert_page_alone(ran, "a.html", "pose detector is missing or damaged");

    // The binary looks for the page and the module beside itself.
    let elsewhere = tempfile::tempdir_in(binary().parent().unwrap()).unwrap();
    for name in ["playwall", "playwall-studio.html"] {
        fs::hard_link(binary().with_file_name(name), elsewhere.path().join(name)).unwrap();
    }
    let mut command = std::process::Command::new(elsewhere.path().join("playwall"));
    command.args(["--data", "data", "studio", "--out", "b.html"]);
    let ran = output_of(command.current_dir(room.path(""))).into();
    assert_page_alone(ran, "b.html", "built without the studio's tracker");
}
