//! The studio's webcam. Most tests give its engine the people that the tracker would find.
//! `tests/browser/webcam_scenes.py` has what is done in the page.

use std::f32::consts::TAU;

use body::{Build, Figure, Joint, Person, Side, Skeleton, Stance};
use glam::{Affine3A, Vec3};
use serde_json::{Value, json};
use vision::CameraSetup;

use crate::drawn::{Extra, Set};
use crate::movements::{kinect_file, performing, signalling};
use crate::studio::act;
use crate::studio_files::Page;
use crate::support::{Room, json_lines};

const ADULT_M: f32 = 1.7;

/// An adult who is `away_m` from the camera.
fn skeleton(stance: &Stance, away_m: f32) -> Skeleton {
    let camera_from_figure = Affine3A::from_translation(Vec3::new(0.0, -1.0, -away_m));
    Figure::new(&Build::human(ADULT_M), stance).skeleton(camera_from_figure)
}

fn sighting(time_ms: u32, skeleton: Skeleton) -> Value {
    json!({"time_ms": time_ms, "player": Person { id: 1, skeleton }})
}

/// A sighting `every_ms` of somebody who takes each `stance_at` a time in seconds.
fn sightings(seconds: u32, every_ms: u32, stance_at: impl Fn(f32) -> Stance) -> Vec<Value> {
    let times_ms = (0..seconds * 1000).step_by(every_ms as usize);
    let seen = |time_ms: u32| {
        let stance = stance_at(time_ms as f32 / 1000.0);
        sighting(time_ms, skeleton(&stance, 2.5))
    };
    times_ms.map(seen).collect()
}

fn ask(page: &mut Page, request: Value) -> Value {
    page.ask(request, &[]).unwrap()
}

/// Plays `script` with sightings that come `every_ms`, and gives the frame after each.
fn play(script: &str, every_ms: u32, sightings: Vec<Value>) -> Vec<Value> {
    let mut page = Page::default();
    page.write(script);
    let how = json!({"webcam": {"seated": false, "seed": 1}});
    ask(&mut page, json!({"ask": "begin", "how": how}));
    let advance = json!({"ask": "advance", "ms": every_ms, "speaking": false, "until_rule": false});
    let mut frames = Vec::new();
    for sighting in sightings {
        let sense = json!({"ask": "sense", "sighting": sighting, "lag_ms": 40});
        ask(&mut page, sense);
        frames.push(ask(&mut page, advance.clone()));
    }
    frames
}

/// The judge's last verdict on `sightings` as a copy of `sketch`.
fn try_out(sketch: &Value, sightings: Vec<Value>) -> Value {
    let mut page = Page::default();
    ask(&mut page, json!({"ask": "begin-tryout", "sketch": sketch}));
    let mut verdict = Value::Null;
    for sighting in sightings {
        verdict = ask(&mut page, json!({"ask": "tryout", "sighting": sighting}));
    }
    verdict
}

/// How many jumping jacks `playwall see` counts in a recording.
pub fn jacks_seen_in(room: &Room, recording: &str) -> u64 {
    let report = json_lines(&room.run(&["see", recording]).ok()).remove(0);
    let seen = report["seen"].as_array().unwrap().iter();
    seen.filter(|it| it["name"] == "jumping-jack")
        .map(|it| it["repetitions"].as_u64().unwrap())
        .sum()
}

#[test]
fn jumping_jacks_are_counted_as_see_counts_them_even_when_frames_are_skipped() {
    let room = Room::new();
    let jumping = performing("jumping-jack");
    let stance_at = |time_s: f32| jumping(time_s.min(6.0));
    kinect_file(&room, "jacks.csv", ADULT_M, 7.0, stance_at);
    let seen = jacks_seen_in(&room, "jacks.csv");
    assert!(seen >= 4, "{seen}");
    let script = r#"State "Jump" { when (Repetitions("jumping-jack") == 99) { EndSession(); } }"#;
    for every_ms in [33, 100] {
        let frames = play(script, every_ms, sightings(7, every_ms, stance_at));
        let last = frames.last().unwrap();
        assert_eq!(last["repetitions"], json!([["jumping-jack", seen]]));
        let played_s = f64::from(every_ms) * frames.len() as f64 / 1000.0;
        assert!((last["clock"].as_f64().unwrap() - played_s).abs() < 1e-6);
    }
}

#[test]
fn a_hand_chooses_the_bubble_on_its_own_side_as_in_a_mirror() {
    // The first answer is on the left of the screen.
    let script = r#"State "Ask" {
        when (SpeechRecognized == "yes") { NextState = "Left"; }
        when (SpeechRecognized == "no") { NextState = "Right"; }
    }
    State "Left" { when (!ChildPresent) { EndSession(); } }
    State "Right" { when (!ChildPresent) { EndSession(); } }"#;
    for side in Side::BOTH {
        let mut reaching = Stance::rest();
        reaching.arms[side.index()] = [Vec3::new(side.sign(), 0.55, 0.0).normalize(); 3];
        let stance_at =
            |time_s: f32| Stance::rest().blend(&reaching, (time_s - 1.5).clamp(0.0, 1.0));
        let frames = play(script, 50, sightings(5, 50, stance_at));
        assert_eq!(frames[20]["state"], "Ask");
        assert_eq!(frames.last().unwrap()["state"], format!("{side:?}"));
    }
}

#[test]
fn a_movement_made_by_doing_it_is_that_of_a_clip_and_passes_only_when_it_is_done() {
    let room = Room::new();
    let stance_at = |time_s: f32| signalling(time_s, 2.0);
    kinect_file(&room, "take.csv", ADULT_M, 8.0, stance_at);
    let file = std::fs::read(room.path("take.csv")).unwrap();
    let use_all = json!({"ask": "clip-sketch", "stretch_s": [0, 8]});
    let mut page = Page::default();
    let open = json!({"ask": "open-clip", "name": "take.csv", "password": ""});
    page.ask(open, &file).unwrap();
    let from_file = ask(&mut page, use_all.clone());

    let mut page = Page::default();
    let take = sightings(8, 33, stance_at);
    ask(&mut page, json!({"ask": "seen-clip", "sightings": take}));
    let made = ask(&mut page, use_all);
    assert_eq!(made["summary"], from_file["summary"]);
    assert_eq!(made["sketch"]["matters"], from_file["sketch"]["matters"]);

    let copied = try_out(&made["sketch"], sightings(8, 66, stance_at));
    assert_eq!(copied["repetitions"], 3);
    let clapped = try_out(&made["sketch"], sightings(8, 66, performing("clap")));
    assert_eq!(clapped["repetitions"], 0);
}

#[test]
fn a_posture_that_is_tried_gets_a_score_or_the_limb_to_move() {
    let mut page = Page::default();
    let sketch = ask(&mut page, json!({"ask": "sketch", "from": "arms-out"}));
    let both_out = Extra::child().doing("arms-out", Side::Left, 1.0).stance;
    let held = try_out(&sketch, sightings(2, 66, |_| both_out));
    assert_eq!(held["score"], 2);

    let mut one_out = both_out;
    one_out.arms[Side::Right.index()] = Stance::rest().arms[Side::Right.index()];
    let missed = try_out(&sketch, sightings(2, 66, |_| one_out));
    assert_eq!(missed["score"], Value::Null);
    assert_eq!(missed["limb"], "right-arm");

    let unseen = try_out(&sketch, vec![json!({"time_ms": 0})]);
    assert_eq!(unseen["isInView"], false);

    let blank = ask(&mut page, json!({"ask": "sketch", "from": ""}));
    let refused = page.ask(json!({"ask": "begin-tryout", "sketch": blank}), &[]);
    assert!(refused.unwrap_err().starts_with("drag an arm"));
}

#[test]
fn the_framing_says_what_the_camera_lacks() {
    let without = |joints: &[Joint]| {
        let mut skeleton = skeleton(&Stance::rest(), 2.5);
        for &joint in joints {
            skeleton.set(joint, None);
        }
        sighting(0, skeleton)
    };
    let figure = without(&[])["player"].take();
    let cases = [
        (without(&[]), "whole"),
        (without(&[Joint::Ankle(Side::Left)]), "whole"),
        (without(&Side::BOTH.map(Joint::Ankle)), "feet-hidden"),
        (without(&[Joint::Head]), "head-hidden"),
        (without(&[Joint::Pelvis]), "too-close"),
        (sighting(0, skeleton(&Stance::rest(), 0.7)), "too-close"),
        (json!({"time_ms": 0}), "nobody"),
        (json!({"time_ms": 0, "motionless": figure}), "motionless"),
        (json!({"time_ms": 0, "trouble": "too-dark"}), "too-dark"),
    ];
    let mut page = Page::default();
    for (sighting, expected) in cases {
        let framing = ask(&mut page, json!({"ask": "framing", "sighting": sighting}));
        assert_eq!(framing, expected);
    }
}

/// The child holds one posture, and sways so as not to be taken for a poster. So any frames will do,
/// however few of them a busy machine can track.
#[test]
fn a_drawn_child_makes_a_posture_and_plays_through_the_webcam_and_no_picture_is_kept() {
    const FRAMES: u8 = 15;
    let room = Room::new();
    let setup = CameraSetup {
        depth: false,
        ..CameraSetup::default()
    };
    let mut set = Set::new(setup, 1);
    for index in 0..FRAMES {
        let sway_m = 0.15 * (TAU * f32::from(index) / f32::from(FRAMES)).sin();
        let child = Extra {
            at_m: [sway_m, 2.2],
            ..Extra::child().doing("arms-out", Side::Left, 1.0)
        };
        let frame = set.paint(&[child]);
        let picture = image::RgbImage::from_raw(frame.width, frame.height, frame.rgb()).unwrap();
        picture.save(room.path(format!("{index:02}.jpg"))).unwrap();
    }
    room.tool("ffmpeg -framerate 20 -i %02d.jpg -c:v libvpx -deadline realtime -b:v 4M film.webm");
    act(&room, "drawn_child");
}
