//! Rooms as they really are: with posters in them, badly lit, or with the camera badly hung.

use body::{Person, Side};
use serde_json::{Value, json};
use vision::{CameraSetup, DepthFolder, Look};

use crate::drawn::{Extra, FRAME, Set};
use crate::support::{Room, asking_for};
use crate::tracking::{WEBCAM, bearing, names};

/// A dark room through a camera that has turned its gain up.
const DARK: &str = "lutrgb=r=val/8:g=val/8:b=val/8,format=yuv420p,noise=alls=12:allf=t";
const BLACK: &str = "drawbox=c=black:t=fill";
/// Light through a finger.
const COVERED: &str = "drawbox=c=0xb04030:t=fill";

/// A life-size picture of an adult, in the very middle of the play zone. To a webcam it differs
/// from a person only in that it never moves.
fn poster() -> Extra {
    Extra::adult([0.0, 3.0])
}

fn child_at(x_m: f32) -> Extra {
    Extra {
        at_m: [x_m, 2.4],
        ..Extra::child()
    }
}

/// Films a scene through a webcam, and passes the film through ffmpeg's `filters`.
fn film(room: &Room, name: &str, seconds: f32, filters: &str, scene: impl Fn(f32) -> Vec<Extra>) {
    let mut set = Set::new(CameraSetup::default(), 1);
    let folder = format!("{name}.frames");
    for frame in 0..(seconds / FRAME.as_secs_f32()) as u32 {
        let picture = set.paint(&scene((FRAME * frame).as_secs_f32()));
        DepthFolder::write(&room.path(&folder), frame, &picture).unwrap();
    }
    room.tool(&format!(
        "ffmpeg -nostdin -framerate 15 -i {folder}/color/%05d.png -vf {filters} -q:v 3 {name}"
    ));
}

fn raising_arms(t: f32) -> Vec<Extra> {
    vec![Extra::child().doing("arms-up", Side::Left, t * 2.0 - 1.0)]
}

/// The names of what `see` finds in a file, what it says of the camera, and its messages.
fn seen(room: &Room, file: &str) -> (Vec<String>, Value, String) {
    let ran = room.run(&["see", file]);
    let messages = ran.err.clone();
    let line: Value = serde_json::from_str(&ran.ok()).unwrap();
    let name = |it: &Value| it["name"].as_str().unwrap().to_owned();
    let names = line["seen"].as_array().unwrap().iter().map(name).collect();
    (names, line["camera"].clone(), messages)
}

/// Whether anybody who was followed stood where the poster hangs.
fn follows_the_poster(film: &[Option<Person>]) -> bool {
    film.iter().flatten().any(|it| bearing(it).abs() < 0.1)
}

#[test]
fn a_poster_is_never_the_player_and_does_not_keep_a_child_from_playing() {
    for (light, alone_s) in [(1.0, 0.0), (1.0, 2.0), (0.35, 2.0)] {
        let mut set = Set::new(CameraSetup { light, ..WEBCAM }, 1);
        let before = set.film(alone_s, |_| vec![poster()]);
        assert!(before.iter().all(Option::is_none));
        let film = set.film(3.5, |t| {
            let arms = (t * 4.0).sin().abs() * 0.3 + (t - 2.0).max(0.0) * 2.0;
            vec![poster(), child_at(-0.8).doing("arms-up", Side::Left, arms)]
        });
        assert!(!follows_the_poster(&film), "{light} {alone_s}");
        let is_judged = names(&film).contains(&"arms-up".into());
        assert!(is_judged, "{light} {alone_s}");
    }
}

#[test]
fn a_child_who_keeps_still_stays_the_player_while_somebody_else_moves() {
    let mut set = Set::new(WEBCAM, 2);
    set.welcome(child_at(-0.5));
    let film = set.film(6.0, |t| {
        let adult = Extra::adult([0.6, 2.8]).doing("arms-up", Side::Left, (t * 3.0).sin().abs());
        vec![child_at(-0.5), adult]
    });
    let is_the_child = |it: &Person| it.id == 1 && bearing(it) < -0.1;
    assert!(film.iter().all(|it| it.as_ref().is_some_and(is_the_child)));
}

#[test]
fn a_poster_in_the_childs_own_clothes_does_not_take_over_when_they_walk_past_it_and_leave() {
    let likeness = Extra {
        at_m: [0.0, 2.6],
        ..Extra::child()
    };
    let mut set = Set::new(WEBCAM, 3);
    set.tracker.hold_lock(true);
    set.film(0.2, |_| vec![child_at(-1.1)]);
    let walk = set.film(4.0, |t| vec![likeness, child_at(-1.0 + 0.75 * t)]);
    assert!(walk[5..15].iter().all(Option::is_some));
    let after = set.film(4.0, |_| vec![likeness]);
    assert!(after.iter().all(Option::is_none));
}

#[test]
fn a_poster_stays_a_poster_while_the_light_changes_or_the_camera_trembles() {
    let room = Room::new();
    for (name, filters) in [
        ("clouds.avi", "eq=brightness=0.15*sin(3*t):eval=frame"),
        ("bump.avi", "crop=620:460:10+8*sin(9*t):10+5*cos(7*t)"),
    ] {
        let framed = format!("drawbox=160:80:320:320:white:6,{filters}");
        film(&room, name, 2.0, &framed, |_| {
            vec![poster().doing("arms-out", Side::Left, 1.0)]
        });
        let (names, camera, messages) = seen(&room, name);
        assert_eq!((names, camera), (vec![], json!(["nobody-moved"])), "{name}");
        assert!(messages.contains("poster"), "{messages}");
    }
    let (names, camera, _) = seen(&room, "bump.avi.frames/color/00000.png");
    assert_eq!((names, camera), (vec!["arms-out".into()], Value::Null));
}

#[test]
fn depth_tells_a_still_child_from_a_poster_at_once() {
    let mut set = Set::new(CameraSetup::default(), 4);
    let on_the_wall = Extra {
        height_m: 2.2,
        ..Extra::adult([0.0, 4.8])
    };
    for _ in 0..10 {
        let mut frame = set.paint(&[on_the_wall]);
        frame.depth = set.paint(&[]).depth;
        let result = set.tracker.track(&frame).unwrap();
        assert!(result.player.is_none() && result.motionless.is_some());
    }
    set.tracker.reset();
    assert!(set.see(&[Extra::child()]).is_some());
}

#[test]
fn the_therapist_can_make_a_child_who_has_never_moved_the_player() {
    let mut set = Set::new(WEBCAM, 5);
    let still = |_| vec![Extra::child()];
    assert!(set.film(0.5, still).iter().all(Option::is_none));
    set.tracker.hand_over();
    assert!(set.film(3.0, still).iter().all(Option::is_some));
}

#[test]
fn a_child_in_a_dark_room_is_still_judged() {
    let room = Room::new();
    room.write("up.acta", asking_for("arms-up"));
    film(&room, "dark.avi", 2.5, DARK, raising_arms);
    assert_eq!(seen(&room, "dark.avi").0, ["arms-up"]);
    assert_eq!(
        room.play("up.acta", "dark.avi", &[]).trials(),
        ["matched 1"]
    );
}

#[test]
fn a_camera_that_is_upside_down_is_put_right_and_keeps_the_childs_own_side() {
    let room = Room::new();
    room.write("up.acta", asking_for("one-arm-up"));
    film(&room, "hung.avi", 4.0, "hflip,vflip", |t| {
        let sway = child_at(0.1 * (t * 4.0).min(2.0));
        vec![sway.doing("one-arm-up", Side::Left, t * 2.0 - 4.0)]
    });
    room.tool("ffmpeg -nostdin -ss 3.5 -i hung.avi -frames:v 1 hung.png");
    for file in ["hung.avi", "hung.png"] {
        let (names, camera, messages) = seen(&room, file);
        assert_eq!(names, ["one-arm-up"], "{file}");
        assert_eq!(camera, json!(["upside-down"]));
        assert!(messages.contains("upside down"), "{messages}");
    }
    let log = room.play("up.acta", "hung.avi", &[]);
    assert_eq!(log.trials(), ["matched 1"]);
    assert_eq!(log.all("trial")[0]["side"], "left");
}

#[test]
fn depth_is_turned_with_the_picture_and_the_picture_is_turned_back_when_the_camera_is() {
    let mut set = Set::new(CameraSetup::default(), 6);
    set.tracker.hold_lock(true);
    for is_upside_down in [true, false] {
        let results = (0..25).map(|frame| {
            let mut picture = set.paint(&[child_at(0.3 + 0.01 * frame as f32)]);
            if is_upside_down {
                picture = picture.turned();
            }
            set.tracker.track(&picture).unwrap()
        });
        let last = results.fold(None, |_, result| Some(result)).unwrap();
        assert_eq!(last.turned.is_some(), is_upside_down);
        let skeleton = last.player.unwrap().skeleton;
        let centre = skeleton.centre().unwrap();
        assert!((centre.x - 0.54).abs() < 0.1 && (centre.z + 2.4).abs() < 0.1);
        assert!(skeleton.floor.is_some());
    }
}

#[test]
fn a_child_who_touches_their_toes_does_not_turn_the_picture() {
    let mut set = Set::new(WEBCAM, 7);
    for frame in 0..40 {
        let child = Extra {
            turn_deg: 70.0,
            look: Look::ALL[1],
            ..Extra::child()
        };
        let bent = child.doing("touch-toes", Side::Left, frame as f32 / 10.0);
        let picture = set.paint(&[bent]);
        assert!(set.tracker.track(&picture).unwrap().turned.is_none());
    }
}

#[test]
fn tries_that_the_camera_cannot_see_are_named_to_the_therapist_and_are_unscorable() {
    for (spoiler, reason, word, in_report) in [
        (BLACK, "too-dark", "too dark", "Too dark for the camera"),
        (COVERED, "lens-covered", "covered", "as if it were covered"),
    ] {
        let room = Room::new();
        room.write("up.acta", asking_for("arms-up"));
        let filters = format!("{spoiler}:enable='gt(t,1.5)',noise=alls=8:allf=t");
        film(&room, "room.avi", 5.5, &filters, |t| {
            vec![child_at(0.2 * t.min(1.0))]
        });
        let (_, camera, messages) = seen(&room, "room.avi");
        assert_eq!(camera, json!([reason]));
        assert!(messages.contains(word), "{messages}");

        let play = "play up.acta --source room.avi --headless --fast";
        let ran = room.run(&play.split(' ').collect::<Vec<_>>());
        assert_eq!(ran.err.matches(word).count(), 1, "{}", ran.err);
        let log = room.log(&ran.ok());
        assert_eq!(log.trials(), ["unscorable 1"]);
        assert_eq!(log.all("trial")[0]["reason"], reason);

        let replayed = room.json(&["replay", "last"]);
        assert_eq!(&replayed, log.all("trial")[0]);
        room.report("last").assert_says(in_report);
    }
}

#[test]
fn an_empty_room_that_is_well_lit_is_not_complained_of() {
    let room = Room::new();
    film(&room, "empty.avi", 1.0, "null", |_| vec![]);
    assert_eq!(seen(&room, "empty.avi"), (vec![], Value::Null, "".into()));
}
