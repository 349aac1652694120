//! The files that are written for figures that have been dragged.

use body::draft::{self, Options, Pace, ToAndFro};
use body::{Build, Limb, Posture, Side, Stance, Tag};
use game::{Package, content};
use glam::{Quat, Vec3};

fn options() -> Options {
    Options {
        description: "Look.".into(),
        command: "Do this!".into(),
        matters: None,
        room: 1.0,
    }
}

fn drawn(stance: &Stance) -> Posture {
    Posture::from_ron("drawn", &draft::draft_drawn(stance, &options()).unwrap()).unwrap()
}

fn sideways(degrees: f32) -> Quat {
    Quat::from_rotation_z(degrees.to_radians())
}

#[test]
fn max_shows_every_small_drag_and_only_the_large_ones_are_judged() {
    let raised = [
        vec![Limb::LeftArm],
        vec![Limb::RightArm],
        vec![Limb::LeftArm, Limb::RightArm],
    ];
    for arms in raised {
        for (lean_deg, leg, leg_deg) in [(15.0, 0, 20.0), (-8.0, 1, -12.0), (0.0, 1, -20.0)] {
            let mut stance = Stance::rest();
            stance.trunk = sideways(lean_deg);
            stance.legs[leg] = stance.legs[leg].map(|bone| sideways(leg_deg) * bone);
            for side in Side::BOTH {
                let is_raised = arms.contains(&Limb::arm(side));
                let out_deg = if is_raised {
                    100.0 + 10.0 * side.sign()
                } else {
                    20.0
                };
                let arm = &mut stance.arms[side.index()];
                *arm = arm.map(|bone| sideways(out_deg * side.sign()) * bone);
            }
            let posture = drawn(&stance);
            let [left_deg, right_deg] = Side::BOTH.map(|side| {
                draft::difference_deg(&posture.stance(&Build::standard(), side), &stance)
            });
            assert!(
                left_deg.min(right_deg) < 4.0,
                "{arms:?} {lean_deg} {leg_deg}"
            );
            let is_an_arm = |limb: &Limb| matches!(limb, Limb::LeftArm | Limb::RightArm);
            assert!(posture.limbs().iter().all(is_an_arm));
        }
    }
}

#[test]
fn a_redrawn_posture_crosses_the_midline_just_if_its_own_file_says_so() {
    let mimesis = Package::check(content::game("mimesis").unwrap())
        .package
        .unwrap();
    let mut crossing = 0;
    for posture in mimesis.library.postures().filter(|it| !it.is_movement()) {
        let crosses = posture.tags.contains(&Tag::CrossesMidline);
        crossing += usize::from(crosses);
        for side in Side::BOTH {
            let options = Options {
                matters: Some(Limb::ALL.into()),
                ..options()
            };
            let stance = posture.stance(&Build::standard(), side);
            let text = draft::draft_drawn(&stance, &options).unwrap();
            assert_eq!(
                text.contains("crosses-midline"),
                crosses,
                "{}",
                posture.name
            );
        }
    }
    assert!(crossing >= 2);
}

#[test]
fn an_arm_that_is_dragged_across_the_body_crosses_the_midline_held_or_moving() {
    let with_left_arm = |direction: Vec3| {
        let mut stance = Stance::rest();
        stance.arms[0] = [direction.normalize(); 3];
        stance
    };
    let across = with_left_arm(Vec3::new(-1.0, 0.0, 0.7));
    let out = with_left_arm(Vec3::X);
    for (far, crosses) in [(across, true), (across.mirrored(), true), (out, false)] {
        assert_eq!(drawn(&far).tags.contains(&Tag::CrossesMidline), crosses);
        let movement = ToAndFro::new(Stance::rest(), far, Pace::new(0.8, 0.0, 2));
        let text = movement.draft(&options()).unwrap();
        assert_eq!(text.contains("crosses-midline"), crosses, "{text}");
    }
}
