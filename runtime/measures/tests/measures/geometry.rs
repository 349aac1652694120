//! What each measure means.

use body::{Joint, Limb, Sensing};

use crate::*;

/// From the shoulder to the wrist of the child in these tests.
fn arm_cm() -> f32 {
    let build = Build::human(1.2);
    (build.upper_arm + build.forearm) * 100.0
}

fn flat(mut skeleton: Skeleton) -> Skeleton {
    skeleton.sensing = Sensing::Estimated;
    skeleton.floor = None;
    skeleton
}

#[test]
fn each_angle_is_the_figures_own_at_any_frame_rate_and_tilt() {
    let mut stance = pointing(leftward(140.0));
    stance.arms[1] = [forward(50.0), forward(150.0), forward(150.0)];
    stance.legs[0] = [forward(70.0), Vec3::NEG_Y];
    stance.trunk = Quat::from_rotation_x(20_f32.to_radians());
    for (fps, tilt_deg) in [(5, 0.0), (15, 25.0), (30, -10.0), (120, 10.0)] {
        let frames = movement(stance, fps).map(|stance| seen(1.2, &stance, tilt_deg));
        let measures = Studio::new(fps).show(1, frames);
        assert_near(measures.angle(LEFT_SHOULDER), 140.0, 1.0);
        assert_near(measures.angle(RIGHT_SHOULDER), 50.0, 1.0);
        assert_near(measures.angle(Angle::Elbow(Side::Right)), 100.0, 2.0);
        assert_near(measures.angle(Angle::Knee(Side::Left)), 70.0, 1.0);
        assert_near(measures.angle(Angle::Knee(Side::Right)), 3.0, 2.0);
        assert_near(measures.angle(Angle::TrunkLean), 20.0, 1.0);
        assert_near(Some(measures.seen_s), 3.0, 0.1);
    }
}

#[test]
fn without_a_floor_a_tilted_camera_is_not_taken_for_a_lean() {
    let mut stance = Stance::rest();
    stance.trunk = Quat::from_rotation_x(15_f32.to_radians());
    for is_seated in [false, true] {
        let frames = movement(stance, FPS).map(|stance| {
            let stance = if is_seated { stance.seated() } else { stance };
            let mut skeleton = seen(1.2, &stance, 20.0);
            skeleton.floor = None;
            skeleton
        });
        assert_near(measure(frames).angle(Angle::TrunkLean), 15.0, 2.0);
    }
}

#[test]
fn a_trunk_that_always_seems_to_lean_back_a_little_changes_no_measure() {
    let frames = film(pointing(forward(90.0))).into_iter();
    let measures = measure(frames.map(|mut skeleton| {
        for joint in [
            Joint::Pelvis,
            Joint::Hip(Side::Left),
            Joint::Hip(Side::Right),
        ] {
            skeleton.set(
                joint,
                skeleton.get(joint).map(|place| place + Vec3::Z * 0.04),
            );
        }
        skeleton
    }));
    assert_near(measures.angle(LEFT_SHOULDER), 90.0, 1.0);
    assert_near(measures.angle(Angle::TrunkLean), 0.0, 1.0);
    assert_near(measures.reach(left(Direction::Forward)), arm_cm(), 0.5);
}

#[test]
fn only_the_directions_in_which_an_arm_reached_have_a_reach() {
    let across = Quat::from_rotation_y(-1.0) * forward(90.0);
    for (aim, expected) in [
        (leftward(30.0), ""),
        (leftward(85.0), "left-out"),
        (leftward(175.0), "left-out left-up left-up-out"),
        (forward(85.0), "left-forward"),
        (across, "left-across"),
    ] {
        let measures = measure(film(pointing(aim)));
        let reached = Reach::all().filter(|reach| measures.reach(*reach).is_some());
        let mut names: Vec<String> = reached.map(Reach::name).collect();
        names.sort();
        assert_eq!(names.join(" "), expected, "{aim}");
    }
}

#[test]
fn leaning_adds_to_a_reach_and_is_given_beside_it() {
    let ahead = left(Direction::Forward);
    let by_arm = measure(film(pointing(forward(90.0))));
    assert_near(by_arm.reach(ahead), arm_cm(), 0.5);
    assert_near(by_arm.lean_at(ahead), 0.0, 1.0);

    let mut leaning = pointing(forward(120.0));
    leaning.trunk = Quat::from_rotation_x(30_f32.to_radians());
    let by_trunk = measure(film(leaning));
    let added_cm = Build::human(1.2).trunk * 100.0 / 2.0;
    assert_near(by_trunk.reach(ahead), arm_cm() + added_cm, 1.0);
    assert_near(by_trunk.lean_at(ahead), 30.0, 1.0);
}

#[test]
fn a_step_or_a_turn_adds_nothing_to_a_reach() {
    let frames = film(pointing(leftward(90.0))).into_iter().zip(0..);
    let walking = frames.map(|(skeleton, frame)| {
        let turn = Quat::from_rotation_y(frame as f32 * 0.008);
        skeleton.map(|joint| turn * joint + Vec3::X * frame as f32 * 0.01)
    });
    assert_near(measure(walking).reach(left(Direction::Out)), arm_cm(), 0.5);
}

#[test]
fn an_arm_is_in_use_while_it_moves_or_is_held_up_but_not_while_the_trunk_carries_it() {
    let mut stance = pointing(leftward(120.0));
    stance.trunk = Quat::from_rotation_z(0.5);
    for fps in [10, 30, 60] {
        let frames = movement(stance, fps).map(|stance| seen(1.2, &stance, 0.0));
        let measures = Studio::new(fps).show(1, frames);
        assert_near(measures.arm_use(Side::Left), 2.3, 0.3);
        assert_eq!(measures.arm_use(Side::Right), Some(0.0));
    }
}

#[test]
fn a_flat_picture_gives_only_what_lies_in_its_plane() {
    let mut stance = pointing(leftward(130.0));
    stance.arms[1] = [forward(90.0); 3];
    stance.legs = [[forward(70.0), forward(-30.0)]; 2];
    let measures = measure(film(stance).into_iter().map(flat));
    assert!(measures.flat);
    assert_near(measures.angle(LEFT_SHOULDER), 130.0, 1.0);
    assert_eq!(measures.angle(RIGHT_SHOULDER), None);
    assert_eq!(measures.angle(Angle::Knee(Side::Left)), None);
    assert!(Reach::all().all(|reach| measures.reach(reach).is_none()));
}

#[test]
fn a_lone_picture_is_measured_without_the_limbs_that_are_left_out() {
    let skeleton = seen(1.2, &pointing(leftward(90.0)), 0.0);
    let measures = Measurer::still(&skeleton, &[Limb::RightArm, Limb::Trunk]);
    assert_near(measures.angle(LEFT_SHOULDER), 90.0, 0.1);
    assert_near(measures.reach(left(Direction::Out)), arm_cm(), 0.1);
    assert_eq!(measures.angle(RIGHT_SHOULDER), None);
    assert_eq!(measures.angle(Angle::TrunkLean), None);
    assert_eq!(measures.arm_use(Side::Left), None);
}
