//! Situations that mislead a tracker, drawn and put through the real one.

use body::{Allowance, Joint, NormalisedBody, Person, Sensing, Side};
use game::content::Library;
use game::{SideUsed, Spotted, Spotter};
use glam::Vec3;
use vision::{CameraSetup, DepthFolder};

use crate::drawn::{Extra, FRAME, Set};
use crate::support::{Room, asking_for, json_lines};

pub const WEBCAM: CameraSetup = CameraSetup {
    height_m: 0.85,
    tilt_deg: 0.0,
    light: 1.0,
    depth: false,
};
const CAMERAS: [CameraSetup; 2] = [
    CameraSetup {
        depth: true,
        ..WEBCAM
    },
    WEBCAM,
];

fn spotted(film: &[Option<Person>]) -> Vec<Spotted> {
    let mut spotter = Spotter::new(Library::builtin(), Allowance::default());
    for (frame, player) in film.iter().enumerate() {
        spotter.see(
            FRAME * frame as u32,
            player.as_ref().map(|player| &player.skeleton),
        );
    }
    spotter.finish()
}

pub fn names(film: &[Option<Person>]) -> Vec<String> {
    spotted(film).into_iter().map(|it| it.name).collect()
}

/// How far right of the camera's axis the player is, for each metre away.
pub fn bearing(player: &Person) -> f32 {
    player
        .skeleton
        .centre()
        .map(|centre| centre.x / -centre.z)
        .unwrap()
}

/// The player is seen nearly always, and is always the first person, in the middle of the picture.
#[track_caller]
fn stays_with_the_child(film: &[Option<Person>]) {
    let seen: Vec<_> = film.iter().flatten().collect();
    assert!(
        seen.len() * 10 >= film.len() * 9,
        "seen in {} of {} frames",
        seen.len(),
        film.len()
    );
    for player in seen {
        let head = player.skeleton.get(Joint::Head).unwrap();
        assert!(
            player.id == 1 && bearing(player).abs() < 0.05 && head.y / -head.z < 0.14,
            "{player:?}"
        );
    }
}

/// Writes a depth folder, at 30 frames a second.
pub fn record(room: &Room, name: &str, seconds: f32, scene: impl Fn(f32) -> Vec<Extra>) {
    let mut set = Set::new(CAMERAS[0], 1);
    for frame in 0..(seconds * 30.0) as u32 {
        DepthFolder::write(
            &room.path(name),
            frame,
            &set.paint(&scene(frame as f32 / 30.0)),
        )
        .unwrap();
    }
}

#[test]
fn an_adult_who_walks_behind_and_does_the_posture_earns_the_child_nothing() {
    for setting in CAMERAS {
        let walker =
            |t: f32| Extra::adult([-2.2 + (t * 1.1).min(2.3) + (t - 3.5).max(0.0) * 1.1, 3.0]);
        let mut set = Set::new(setting, 1);
        set.welcome(Extra::child());
        let film = set.film(5.5, |t| {
            vec![
                Extra::child(),
                walker(t).doing("arms-up", Side::Left, t - 1.0),
            ]
        });
        stays_with_the_child(&film);
        assert_eq!(names(&film), [""; 0], "{setting:?}");
    }
}

#[test]
fn the_child_is_still_judged_while_an_adult_stands_beside_them_or_guides_their_arms() {
    for setting in CAMERAS {
        for (place, guides) in [([0.85, 2.25], 0.0), ([0.08, 2.55], 0.6)] {
            let mut set = Set::new(setting, 2);
            set.welcome(Extra::child());
            let film = set.film(3.5, |t| {
                let adult = Extra::adult([place[0] + (1.5 - t).max(0.0) * 1.4, place[1]]);
                let raised = (t - 1.8) * 2.0;
                vec![
                    Extra::child().doing("arms-out", Side::Left, raised),
                    adult.doing("arms-out", Side::Left, raised.min(guides)),
                ]
            });
            stays_with_the_child(&film);
            assert_eq!(names(&film), ["arms-out"], "{setting:?} {place:?}");
        }
    }
}

#[test]
fn of_two_who_arrive_together_the_child_plays_until_the_lock_is_handed_over() {
    let pair = |_| {
        vec![
            Extra {
                at_m: [-0.45, 2.4],
                ..Extra::child()
            },
            Extra::adult([0.3, 2.5]),
        ]
    };
    let mut set = Set::new(CAMERAS[0], 3);
    let mut player = || {
        let player = set.film(0.6, pair).pop().flatten().unwrap();
        set.tracker.hand_over();
        (player.id, bearing(&player) > 0.0)
    };
    assert_eq!(
        [player(), player(), player()],
        [(1, false), (2, true), (3, false)]
    );
}

#[test]
fn somebody_in_the_play_zone_takes_over_from_an_onlooker_outside_it() {
    let onlooker = Extra::adult([-1.45, 3.0]);
    let film = Set::new(CAMERAS[0], 4).film(2.0, |t| {
        if t < 0.5 {
            vec![onlooker]
        } else {
            vec![onlooker, Extra::child()]
        }
    });
    assert!(bearing(film[5].as_ref().unwrap()) < -0.4);
    assert!(bearing(film.last().unwrap().as_ref().unwrap()).abs() < 0.05);
}

#[test]
fn in_a_session_the_adult_does_not_take_the_place_of_a_child_who_has_run_off() {
    for setting in CAMERAS {
        let mut set = Set::new(setting, 5);
        let adult = Extra::adult([0.2, 2.6]);
        set.tracker.hold_lock(true);
        set.welcome(Extra::child());
        set.film(0.5, |_| vec![]);
        assert!(
            set.film(3.2, |_| vec![adult]).iter().all(Option::is_none),
            "{setting:?}"
        );
        let back = set
            .film(0.4, |_| {
                vec![
                    adult,
                    Extra {
                        at_m: [-0.6, 2.0],
                        ..Extra::child()
                    },
                ]
            })
            .pop()
            .flatten()
            .unwrap();
        assert!(back.id == 1 && bearing(&back) < -0.2);
    }
}

#[test]
fn hands_over_the_face_do_not_count_as_leaving() {
    let room = Room::new();
    record(&room, "peekaboo", 3.2, |t| {
        let mut child = Extra::child().doing(
            "hand-on-nose",
            Side::Left,
            (t * 3.0 - 1.0).min(9.3 - t * 3.0),
        );
        child.stance.arms[1] = child.stance.mirrored().arms[1];
        vec![child]
    });
    room.write(
        "watch.acta",
        r#"State "Wait" { when (ChildPresent) { NextState = "Watch"; } }
           State "Watch" { when (!ChildPresent) { EndSession("left"); } when (Time == 3) { EndSession("stayed"); } }"#,
    );
    assert_eq!(room.play("watch.acta", "peekaboo", &[]).reason(), "stayed");
}

#[test]
fn the_side_is_the_childs_own_in_a_plain_picture_and_in_a_mirrored_one() {
    let room = Room::new();
    record(&room, "left", 0.04, |_| {
        vec![Extra::child().doing("one-arm-up", Side::Left, 1.0)]
    });
    room.tool("ffmpeg -i left/color/00000.png -vf hflip selfie.png");
    let side = |args: &[&str]| {
        json_lines(&room.run(&[&["see"], args].concat()).ok())[0]["seen"][0]["side"].clone()
    };
    assert_eq!(
        [
            side(&["left"]),
            side(&["selfie.png", "--mirrored"]),
            side(&["selfie.png"])
        ],
        ["left", "left", "right"]
    );
    let film = Set::new(WEBCAM, 6).film(1.5, |t| {
        vec![Extra::child().doing("one-arm-out", Side::Right, t * 2.0)]
    });
    assert_eq!(
        spotted(&film).iter().map(|it| it.side).collect::<Vec<_>>(),
        [SideUsed::Right]
    );
}

#[test]
fn with_the_ankles_out_of_the_picture_leg_postures_are_not_offered_and_are_unscorable() {
    let room = Room::new();
    record(&room, "near", 0.04, |_| {
        vec![Extra {
            at_m: [0.0, 1.15],
            ..Extra::child()
        }]
    });
    room.write("leg.acta", asking_for("one-leg"));
    let log = room.play("leg.acta", "near", &[]);
    assert_eq!(
        (log.trials(), &log.all("trial")[0]["reason"]),
        (vec!["unscorable 1".into()], &"out-of-view".into())
    );
    room.write(
        "list.acta",
        r#"State "Wait" { when (ChildPresent && Time >= 1) { UsePoses(); NextState = "List"; } }
           State "List" { if (PosesDidFinish) { EndSession(); } else { Note(CurrentPose); NextPose(); } when (Time == 1) { NextState = "List"; } }"#,
    );
    let log = room.play("list.acta", "near", &[]);
    let offered: Vec<_> = log
        .all("note")
        .iter()
        .map(|note| note["label"].as_str().unwrap())
        .collect();
    assert!(
        offered.len() == 7
            && !offered
                .iter()
                .any(|it| ["one-leg", "squat", "touch-toes"].contains(it)),
        "{offered:?}"
    );
}

#[test]
fn the_score_is_the_same_at_95_cm_and_at_180_cm_and_under_a_tilted_camera() {
    let tilted = CameraSetup {
        height_m: 1.9,
        tilt_deg: 20.0,
        ..CAMERAS[0]
    };
    for (height_m, setting) in [
        (0.95, CAMERAS[0]),
        (1.8, CAMERAS[0]),
        (0.95, tilted),
        (1.8, tilted),
    ] {
        let mut set = Set::new(setting, 7);
        let child = Extra {
            height_m,
            at_m: [0.0, 2.8],
            ..Extra::child()
        };
        for name in ["arms-up", "hands-on-hips", "one-leg"] {
            let film = set.film(1.4, |t| vec![child.doing(name, Side::Left, t * 2.5)]);
            let scores: Vec<_> = spotted(&film)
                .into_iter()
                .map(|it| (it.name, it.score))
                .collect();
            assert_eq!(scores, [(name.to_owned(), 2)], "{height_m} m, {setting:?}");
        }
    }
}

#[test]
fn depth_gives_the_distance_the_floor_and_the_cameras_tilt() {
    let setting = CameraSetup {
        height_m: 1.6,
        tilt_deg: 15.0,
        ..CAMERAS[0]
    };
    let child = Extra {
        at_m: [0.3, 3.0],
        ..Extra::child()
    };
    let seen = Set::new(setting, 8)
        .film(0.5, |_| vec![child])
        .pop()
        .flatten()
        .unwrap()
        .skeleton;
    let truth = child.figure().skeleton(child.camera_from_figure(&setting));
    assert_eq!(seen.sensing, Sensing::Measured);
    for joint in Joint::ALL {
        assert!(
            seen.get(joint).unwrap().distance(truth.get(joint).unwrap()) < 0.1,
            "{joint:?}"
        );
    }
    let floor = seen.floor.unwrap();
    let up = setting.camera_from_room().transform_vector3(Vec3::Y);
    assert!(
        floor.up.angle_between(up).to_degrees() < 1.5 && (floor.below_m - 1.6).abs() < 0.05,
        "{floor:?}"
    );
}

#[test]
fn with_depth_a_hand_in_front_of_the_face_is_not_a_touch() {
    let touching = Extra {
        height_m: 1.5,
        at_m: [0.0, 2.0],
        ..Extra::child()
    }
    .doing("hand-on-nose", Side::Left, 1.0);
    let figure = touching.figure();
    let mut hovering = touching;
    let reach = figure.at(Joint::Nose) + Vec3::Z * 0.33 - figure.at(Joint::Shoulder(Side::Left));
    hovering.stance.arms[0] = [
        reach + Vec3::new(0.08, -0.1, 0.0),
        reach + Vec3::new(-0.1, 0.02, 0.0),
        Vec3::new(-0.4, 1.0, 0.2),
    ]
    .map(Vec3::normalize);
    let gap = hovering.figure().at(Joint::Hand(Side::Left)) - figure.at(Joint::Nose);
    assert!(
        gap.truncate().length() < 0.06 && (0.25..0.35).contains(&gap.z),
        "{gap}"
    );

    let level_with_the_face = CameraSetup {
        height_m: 1.3,
        ..CAMERAS[0]
    };
    let is_touch = |goal: Extra| {
        let scene = |t: f32| {
            vec![Extra {
                stance: Extra::child()
                    .stance
                    .blend(&goal.stance, (t * 2.0).min(1.0)),
                ..goal
            }]
        };
        let player = Set::new(level_with_the_face, 9)
            .film(1.2, scene)
            .pop()
            .flatten()
            .unwrap();
        let body = NormalisedBody::of(&player.skeleton).unwrap();
        Library::builtin()
            .posture("hand-on-nose")
            .unwrap()
            .judge(&body, &Allowance::default())
            .unwrap()
            .accepted()
    };
    assert_eq!([is_touch(touching), is_touch(hovering)], [true, false]);
}

#[test]
fn the_player_is_kept_through_a_change_of_network() {
    let mut set = Set::new(CAMERAS[0], 10);
    let mut film = set.film(0.5, |_| vec![Extra::child()]);
    for (lite, posture) in [(true, "arms-up"), (false, "arms-out")] {
        set.tracker.use_lite(lite);
        film.extend(set.film(1.2, |t| {
            vec![Extra::child().doing(posture, Side::Left, t * 3.0)]
        }));
    }
    stays_with_the_child(&film);
    assert_eq!(names(&film), ["arms-up", "arms-out"]);
}

#[test]
fn following_a_child_allocates_nothing() {
    for camera in CAMERAS {
        let mut set = Set::new(camera, 1);
        set.welcome(Extra::child());
        let frame = set.paint(&[Extra::child()]);
        let follow = || assert!(set.tracker.follow(&frame).unwrap().player.is_some());
        assert_eq!(allocation_counter::measure(follow).count_total, 0);
    }
}
