//! New postures without code.

use body::{Side, Stance};
use glam::Vec3;

use crate::drawn::Extra;
use crate::support::{Room, asking_for};
use crate::tracking::record;

/// The right hand on the hip, and the left arm up and out like a spout.
fn teapot(amount: f32) -> Extra {
    let mut child = Extra::child().doing("hands-on-hips", Side::Left, 1.0);
    child.stance.arms[0] =
        [Vec3::new(1.0, -0.5, 0.0), Vec3::new(0.7, 1.0, 0.0), Vec3::X].map(Vec3::normalize);
    Extra {
        stance: Stance::rest().blend(&child.stance, amount.clamp(0.0, 1.0)),
        ..child
    }
}

#[test]
fn a_posture_made_from_a_clip_or_a_picture_can_be_played_at_once() {
    let room = Room::new();
    record(&room, "clip", 2.0, |t| vec![teapot(t * 2.0 - 1.5)]);
    record(&room, "other", 1.5, |t| {
        vec![Extra {
            height_m: 1.6,
            at_m: [0.2, 2.8],
            turn_deg: 15.0,
            stance: teapot(t * 3.0 - 2.0).stance.mirrored(),
            ..Extra::child()
        }]
    });
    room.write("tea/game.acta", asking_for("teapot"));
    for from in ["clip", "clip/color/00059.png"] {
        let ran = room.run(&[
            "posture",
            "Teapot",
            "--from",
            from,
            "--out",
            "tea",
            "--replace",
            "--command",
            "Be a \"teapot\"!",
        ]);
        assert_eq!(ran.ok(), "tea/teapot.ron\n");
        assert_eq!(room.play("tea", "puppet:able", &[]).trials(), ["matched 1"]);
        assert_eq!(room.play("tea", "puppet:still", &[]).trials(), ["missed 1"]);
        assert_eq!(
            room.play("tea", "other", &[]).trials(),
            ["matched 1"],
            "{from}"
        );
    }
    room.run(&["posture", "teapot", "--from", "clip", "--out", "tea"])
        .refuses(&["--replace"]);
}

#[test]
fn a_posture_that_is_like_another_is_warned_of_when_it_is_made_and_when_it_is_checked() {
    let room = Room::new();
    record(&room, "still", 0.04, |_| {
        vec![Extra::child().doing("arms-out", Side::Left, 0.95)]
    });
    room.write("sky/game.acta", asking_for("plane"));
    for call in [
        &["posture", "plane", "--from", "still", "--out", "sky"][..],
        &["check", "sky"],
    ] {
        let ran = room.run(call);
        assert!(
            ran.code == 0 && ran.err.contains("confused with \"arms-out\""),
            "{}",
            ran.err
        );
    }
}

#[test]
fn a_picture_without_a_posture_in_it_is_refused() {
    let room = Room::new();
    record(&room, "ease", 0.04, |_| vec![Extra::child()]);
    record(&room, "empty", 0.04, |_| vec![]);
    room.run(&["posture", "a", "--from", "ease"])
        .refuses(&["at ease"]);
    room.run(&["posture", "a", "--from", "empty"])
        .refuses(&["nobody"]);
    room.run(&["posture", "../a", "--from", "ease"])
        .refuses(&["name"]);
}
