//! What must set no record.

use body::{Joint, Sensing};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::*;

/// A number from −1 to 1.
fn chance(random: &mut Pcg32) -> f32 {
    random.next_u32() as f32 / u32::MAX as f32 * 2.0 - 1.0
}

fn offset(random: &mut Pcg32, most_m: f32) -> Vec3 {
    Vec3::from([(); 3].map(|()| chance(random))) * most_m
}

fn moved(skeleton: &Skeleton, mut by: impl FnMut(Joint) -> Vec3) -> Skeleton {
    let mut moved = skeleton.clone();
    for joint in Joint::ALL {
        moved.set(joint, skeleton.get(joint).map(|place| place + by(joint)));
    }
    moved
}

/// The skeleton with left and right exchanged for these joints.
fn exchanged(skeleton: &Skeleton, joints: &[fn(Side) -> Joint]) -> Skeleton {
    let mut exchanged = skeleton.clone();
    for joint in joints.iter().flat_map(|joint| Side::BOTH.map(joint)) {
        exchanged.set(joint, skeleton.get(joint.opposite()));
    }
    exchanged
}

fn any_stance(random: &mut Pcg32) -> Stance {
    let mut stance = Stance::rest();
    let mut degrees = |least: f32, most: f32| least + (most - least) * chance(random).abs();
    let lifted = degrees(20.0, 170.0);
    stance.arms[0][..2].copy_from_slice(&[lifted, lifted + degrees(0.0, 120.0)].map(leftward));
    let lifted = degrees(20.0, 150.0);
    stance.arms[1][..2].copy_from_slice(&[lifted, lifted + degrees(0.0, 120.0)].map(forward));
    stance.legs[0] = [forward(degrees(0.0, 90.0)), Vec3::NEG_Y];
    stance.trunk = Quat::from_rotation_z(degrees(-25.0, 25.0).to_radians());
    stance
}

/// The skeleton, spoiled in one of the ways in which trackers go wrong.
fn wild(skeleton: &Skeleton, random: &mut Pcg32) -> Skeleton {
    let victim = Joint::ALL[random.next_u32() as usize % Joint::COUNT];
    let most_m = [0.05, 0.15, 0.5, 30.0][random.next_u32() as usize % 4];
    let jump = offset(random, most_m);
    match random.next_u32() % 6 {
        0 => moved(skeleton, |_| offset(random, most_m)),
        1 => seen(1.2, &any_stance(random), 0.0),
        2 => skeleton.mirrored(),
        3 => Skeleton::new(Sensing::Measured),
        _ => moved(
            skeleton,
            |joint| if joint == victim { jump } else { Vec3::ZERO },
        ),
    }
}

#[test]
fn one_wild_frame_moves_no_peak_by_more_than_three_degrees() {
    for seed in 0..12 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let fps = [30, 15][seed as usize % 2];
        let frames: Vec<Skeleton> = movement(any_stance(random), fps)
            .map(|stance| moved(&seen(1.2, &stance, 0.0), |_| offset(random, 0.004)))
            .collect();
        let clean = Studio::new(fps).show(1, frames.clone());
        for place in 0..frames.len() {
            let mut spoiled = frames.clone();
            spoiled[place] = wild(&frames[place], random);
            let spoiled = Studio::new(fps).show(1, spoiled);
            for angle in Angle::ALL {
                let change = spoiled.angle(angle).unwrap() - clean.angle(angle).unwrap();
                assert!(
                    change.abs() <= 3.0,
                    "seed {seed}, frame {place}: {angle:?} {change}"
                );
            }
            for reach in Reach::all() {
                let change = spoiled.reach(reach).zip(clean.reach(reach));
                let is_small = change.is_none_or(|(spoiled, clean)| (spoiled - clean).abs() <= 2.0);
                assert!(is_small, "seed {seed}, frame {place}: {reach:?} {change:?}");
            }
        }
    }
}

#[test]
fn a_wrist_that_sticks_to_something_else_for_a_second_sets_no_record() {
    let mut frames = film(pointing(leftward(90.0)));
    let clean = measure(frames.clone());
    let stuck = frames[45].get(Joint::Wrist(Side::Left)).unwrap() + Vec3::new(0.1, 0.1, 0.0);
    frames.extend(vec![frames[45].clone(); 30].into_iter().map(|mut frame| {
        frame.set(Joint::Wrist(Side::Left), Some(stuck));
        frame
    }));
    let spoiled = measure(frames);
    assert_eq!(spoiled.reach_cm, clean.reach_cm);
    let elbow = Angle::Elbow(Side::Left);
    assert_eq!(spoiled.angle(elbow), clean.angle(elbow));
}

#[test]
fn an_elbow_or_a_wrist_that_the_tracker_misplaces_is_put_back() {
    let frames = film(pointing(leftward(90.0)));
    let clean = measure(frames.clone());
    for (joint, mistake) in [
        (Joint::Elbow(Side::Left), Vec3::NEG_X * 0.12),
        (Joint::Wrist(Side::Left), Vec3::Z * 0.15),
    ] {
        let mut frames = frames.clone();
        for frame in &mut frames[34..57] {
            frame.set(joint, frame.get(joint).map(|place| place + mistake));
        }
        let spoiled = measure(frames);
        assert_near(spoiled.angle(LEFT_SHOULDER), 90.0, 1.0);
        assert_near(spoiled.angle(Angle::Elbow(Side::Left)), 10.0, 5.0);
        let out = left(Direction::Out);
        assert_near(spoiled.reach(out), clean.reach(out).unwrap() as f32, 0.5);
    }
}

#[test]
fn sides_that_are_exchanged_for_a_while_give_the_resting_side_nothing() {
    use Joint::*;
    let mut stance = pointing(leftward(150.0));
    stance.legs[0] = [forward(80.0), Vec3::NEG_Y];
    let arms: [fn(Side) -> Joint; 3] = [Shoulder, Elbow, Wrist];
    let legs: [fn(Side) -> Joint; 3] = [Hip, Knee, Ankle];
    let both = [arms, legs].concat();
    for joints in [&both[..], &arms, &arms[1..], &legs, &legs[1..]] {
        let mut frames = film(stance);
        for frame in &mut frames[30..60] {
            *frame = exchanged(frame, joints);
        }
        let measures = measure(frames);
        assert_near(measures.angle(RIGHT_SHOULDER), 13.5, 1.0);
        assert_near(measures.angle(Angle::Knee(Side::Right)), 3.0, 2.0);
    }
}

#[test]
fn a_minute_of_jitter_neither_bends_a_limb_nor_puts_an_arm_to_use() {
    let random = &mut Pcg32::seed_from_u64(1);
    let resting = seen(1.0, &Stance::rest(), 0.0);
    let shake = Vec3::new(0.3, 0.3, 1.0);
    let frames = (0..60 * FPS).map(|_| moved(&resting, |_| offset(random, 0.025) * shake));
    let measures = measure(frames);
    for side in Side::BOTH {
        assert_eq!(measures.arm_use(side), Some(0.0));
        assert_near(measures.angle(Angle::Knee(side)), 3.0, 4.0);
    }
}
