//! New movements without code.

use std::f32::consts::TAU;
use std::fs;
use std::time::Duration;

use body::{Build, Figure, Joint, Posture, Side, Stance};
use game::content::Library;
use glam::Vec3;

use crate::drawn::Extra;
use crate::support::{Room, asking_for};
use crate::tracking::record;

/// Writes the Kinect file of somebody `height_m` tall who takes each `stance_at` a time in seconds.
pub fn kinect_file(
    room: &Room,
    name: &str,
    height_m: f32,
    seconds: f32,
    stance_at: impl Fn(f32) -> Stance,
) {
    let mut text = String::from("t_ms");
    for joint in Joint::ALL {
        let joint = format!("{joint:?}").replace(['(', ')'], "");
        text += &format!(",{joint}X,{joint}Y,{joint}Z");
    }
    for frame in 0..(seconds * 30.0) as u32 {
        let time_s = frame as f32 / 30.0;
        let figure = Figure::new(&Build::human(height_m), &stance_at(time_s));
        text += &format!("\n{:.0}", time_s * 1000.0);
        for joint in Joint::ALL {
            let at = (figure.at(joint) - Vec3::new(0.0, 1.0, 2.5)) * 1000.0;
            text += &format!(",{:.0},{:.0},{:.0}", -at.x, at.y, -at.z);
        }
    }
    room.write(name, text + "\n");
}

/// The left elbow stays out at the shoulder's height, and the forearm swings from hanging down to
/// pointing up and back again in each `round_s`. The arm is raised in the first second.
pub fn signalling(time_s: f32, round_s: f32) -> Stance {
    let angle = -1.3 * ((time_s - 1.0).max(0.0) / round_s * TAU).cos();
    let forearm = Vec3::new(angle.cos(), angle.sin(), 0.0);
    let mut stance = Stance::rest();
    stance.arms[0] = [Vec3::X, forearm, forearm];
    Stance::rest().blend(&stance, time_s.min(1.0))
}

/// A built-in movement, made over and over.
pub fn performing(name: &str) -> impl Fn(f32) -> Stance {
    let posture = Library::builtin().posture(name).unwrap();
    let routine = posture.routine(&Build::standard(), Side::Left);
    move |time_s| routine.at(Duration::from_secs_f32(time_s))
}

/// Both arms go out to the sides in half a second, stay there for `stay_s`, and come down again.
fn spreading(stay_s: f32) -> impl Fn(f32) -> Stance {
    move |time_s| {
        let amount = ((time_s - 0.5) * 2.0).min((1.5 + stay_s - time_s) * 2.0);
        Extra::child().doing("arms-out", Side::Left, amount).stance
    }
}

fn read(room: &Room, path: &str) -> Posture {
    Posture::from_ron("made", &fs::read_to_string(room.path(path)).unwrap()).unwrap()
}

fn is_seen(room: &Room, name: &str, clip: &str) -> bool {
    let report = room.json(&["see", clip, "--game", "game"]);
    let seen = report["seen"].as_array().unwrap();
    seen.iter().any(|it| it["name"] == name)
}

#[test]
fn a_movement_made_from_an_adults_clip_credits_a_childs_copy_and_nothing_else() {
    let room = Room::new();
    room.write("game/game.acta", asking_for("signal"));
    kinect_file(&room, "adult.csv", 1.75, 6.0, |t| signalling(t, 1.4));
    let ran = room.run(&["posture", "signal", "--from", "adult.csv", "--out", "game"]);
    assert!(ran.err.contains("there and back 3 times"), "{}", ran.err);
    assert_eq!(ran.ok(), "game/signal.ron\n");

    let pace = body::draft::Pace::of(&read(&room, "game/signal.ron")).unwrap();
    assert_eq!((pace.beat_s, pace.pause_s, pace.times), (0.7, 0.0, 2));
    assert_eq!(
        room.play("game", "puppet:able", &[]).trials(),
        ["matched 1"]
    );
    assert_eq!(
        room.play("game", "puppet:still", &[]).trials(),
        ["missed 1"]
    );

    let middle = signalling(1.35, 1.4);
    let smaller = |t| middle.blend(&signalling(t, 2.4), 0.65).mirrored();
    kinect_file(&room, "child.csv", 1.1, 8.0, smaller);
    assert!(is_seen(&room, "signal", "child.csv"));
    kinect_file(&room, "held.csv", 1.1, 6.0, |t| signalling(t.min(1.7), 1.4));
    assert!(!is_seen(&room, "signal", "held.csv"));
    for other in ["flap", "wave", "jumping-jack", "clap"] {
        kinect_file(&room, "other.csv", 1.1, 6.0, performing(other));
        assert!(!is_seen(&room, "signal", "other.csv"), "{other}");
    }
}

#[test]
fn a_movement_is_made_from_what_the_tracker_sees() {
    let room = Room::new();
    room.write("game/game.acta", asking_for("signal"));
    record(&room, "clip", 4.2, |t| {
        vec![Extra {
            stance: signalling(t + 0.5, 1.2),
            ..Extra::child()
        }]
    });
    room.does("posture signal --from clip --out game");
    assert!(read(&room, "game/signal.ron").is_movement());
    kinect_file(&room, "adult.csv", 1.75, 6.0, |t| signalling(t, 1.4));
    assert!(is_seen(&room, "signal", "adult.csv"));
    room.run(&[
        "posture",
        "a",
        "--from",
        "clip/color/00059.png",
        "--movement",
    ])
    .refuses(&["one picture", "clip"]);
}

#[test]
fn built_in_movements_are_told_apart_by_drafts_of_them() {
    let room = Room::new();
    room.write("game/game.acta", asking_for("wave"));
    let names = [
        "bow",
        "clap",
        "flap",
        "jump",
        "jumping-jack",
        "march",
        "wave",
    ];
    for name in names {
        kinect_file(&room, &format!("{name}.csv"), 1.7, 7.0, performing(name));
        kinect_file(
            &room,
            &format!("child-{name}.csv"),
            1.1,
            7.0,
            performing(name),
        );
        room.does(&format!("posture my-{name} --from {name}.csv --out game"));
    }
    for name in names {
        let report = room.json(&["see", &format!("child-{name}.csv"), "--game", "game"]);
        let seen = report["seen"].as_array().unwrap().iter();
        let mut drafts: Vec<_> = seen
            .filter_map(|it| it["name"].as_str()?.strip_prefix("my-"))
            .collect();
        drafts.dedup();
        assert_eq!(drafts, [name]);
    }
}

#[test]
fn a_pose_that_is_held_gives_a_posture_unless_a_flag_says_otherwise() {
    let room = Room::new();
    kinect_file(&room, "held.csv", 1.7, 4.0, spreading(2.0));
    kinect_file(&room, "brief.csv", 1.7, 2.0, spreading(0.0));
    for (call, is_movement) in [
        ("held.csv", false),
        ("held.csv --movement", true),
        ("brief.csv", true),
        ("brief.csv --hold", false),
    ] {
        room.does(&format!("posture wide --replace --from {call}"));
        assert_eq!(read(&room, "wide.ron").is_movement(), is_movement, "{call}");
    }
    kinect_file(&room, "still.csv", 1.7, 2.0, |_| signalling(1.7, 1.4));
    room.run(&["posture", "a", "--from", "still.csv", "--movement"])
        .refuses(&["still.csv", "to and fro"]);
}

#[test]
fn a_movement_that_is_like_another_is_warned_of_when_it_is_made_and_when_it_is_checked() {
    let room = Room::new();
    room.write("sky/game.acta", asking_for("wings"));
    kinect_file(&room, "wings.csv", 1.7, 5.0, performing("flap"));
    for call in [
        &["posture", "wings", "--from", "wings.csv", "--out", "sky"][..],
        &["check", "sky"],
    ] {
        let ran = room.run(call);
        let warning = "\"wings\" would be confused with \"flap\"";
        assert!(ran.code == 0 && ran.err.contains(warning), "{}", ran.err);
    }
}
