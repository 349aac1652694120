//! The built-in postures and movements against the judge, on perfect skeletons.

use std::time::Duration;

use body::{
    Allowance, Build, Figure, Limb, Motion, NormalisedBody, Posture, PostureAttempt, Side,
    Skeleton, Stance,
};
use game::content::Library;
use glam::{Affine3A, Quat, Vec3};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn seen(build: &Build, stance: &Stance, turn_deg: f32, tilt_deg: f32) -> Skeleton {
    let placed = Affine3A::from_rotation_translation(
        Quat::from_rotation_y(turn_deg.to_radians()),
        Vec3::new(0.2, -1.0, -2.5),
    );
    Figure::new(build, stance).skeleton(Affine3A::from_rotation_x(tilt_deg.to_radians()) * placed)
}

fn body(stance: &Stance) -> NormalisedBody {
    NormalisedBody::of(&seen(&Build::standard(), stance, 0.0, 0.0)).expect("the whole body is seen")
}

fn posture(name: &str) -> &'static Posture {
    Library::builtin().posture(name).expect("it is built in")
}

/// Follows `name` through `seconds` of whatever `stance` gives.
fn attempt(
    name: &str,
    hz: u32,
    seconds: f32,
    stance: impl Fn(Duration) -> Stance,
) -> PostureAttempt {
    let mut attempt = PostureAttempt::default();
    let dt = Duration::from_secs(1) / hz;
    for step in 0..(seconds * hz as f32) as u32 {
        attempt.update(
            dt,
            posture(name),
            Some(&body(&stance(dt * step))),
            &Allowance::default(),
            Duration::from_millis(500),
        );
    }
    attempt
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn each_posture_scores_two_and_passes_for_no_other_at_any_size_heading_and_tilt(
        height_m in 0.95f32..1.8, turn_deg in -30f32..30.0, tilt_deg in 0f32..20.0, side in 0usize..2,
    ) {
        let build = Build::human(height_m);
        let held = || Library::builtin().postures().filter(|it| !it.is_movement());
        for done in held() {
            let body = NormalisedBody::of(&seen(&build, &done.stance(&build, Side::BOTH[side]), turn_deg, tilt_deg)).unwrap();
            for asked in held() {
                let verdict = asked.judge(&body, &Allowance::default()).unwrap();
                prop_assert_eq!(verdict.score(), if asked.name == done.name { 2 } else { 0 }, "{} as {}", done.name, asked.name);
                prop_assert!(asked.name != done.name || verdict.side == done.has_a_side().then_some(Side::BOTH[side]));
            }
        }
    }

    #[test]
    fn repetitions_are_counted_at_the_childs_own_pace_and_size(pace in 0.7f32..1.6, size in 0.65f32..1.0, hz in 15u32..61) {
        for movement in Library::builtin().postures().filter(|it| it.is_movement()) {
            let routine = movement.routine(&Build::standard(), Side::Right).slowed(pace);
            let seconds = 3.0 * routine.length().as_secs_f32() + 0.08;
            // However small a clap is, the hands meet.
            let anchor = if movement.name == "clap" { movement.stance(&Build::standard(), Side::Right) } else { routine.start() };
            let smaller = |stance: Stance| anchor.blend(&stance, size);
            let made = attempt(&movement.name, hz, seconds, |age| smaller(routine.at(age)));
            let rounds = if ["wave", "flap", "march"].contains(&movement.name.as_str()) { 6 } else { 3 };
            prop_assert!((rounds - 1..=rounds).contains(&made.repetitions()), "{} {}", movement.name, made.repetitions());
        }
    }
}

#[test]
fn holding_either_end_of_a_movement_or_standing_still_is_no_movement() {
    for movement in Library::builtin().postures().filter(|it| it.is_movement()) {
        let build = Build::standard();
        for goal in [
            movement.stance(&build, Side::Left),
            movement.routine(&build, Side::Left).start(),
            Stance::rest(),
        ] {
            let made = attempt(&movement.name, 30, 8.0, |age| {
                Stance::rest().blend(&goal, age.as_secs_f32().min(1.0))
            });
            assert_eq!(made.repetitions(), 0, "{}", movement.name);
        }
    }
}

#[test]
fn quick_squats_are_not_jumps_and_one_arm_does_not_flap() {
    let build = Build::standard();
    let rest = Stance::rest();
    let swing = |age: Duration| (1.0 - libm::cosf(age.as_secs_f32() * 7.0)) / 2.0;
    assert_eq!(
        attempt("jump", 30, 5.0, |age| rest
            .blend(&posture("squat").stance(&build, Side::Left), swing(age)))
        .repetitions(),
        0
    );
    assert_eq!(
        attempt("flap", 30, 5.0, |age| rest.blend(
            &posture("one-arm-out").stance(&build, Side::Left),
            swing(age)
        ))
        .repetitions(),
        0
    );
}

#[test]
fn a_near_miss_scores_one_and_names_its_limb_and_an_allowance_forgives_it() {
    let drooping = |degrees: f32| {
        let mut stance = posture("arms-out").stance(&Build::standard(), Side::Left);
        stance.arms[1] =
            stance.arms[1].map(|bone| Quat::from_rotation_z(degrees.to_radians()) * bone);
        body(&stance)
    };
    let judge = |degrees, allowance: &Allowance| {
        posture("arms-out")
            .judge(&drooping(degrees), allowance)
            .unwrap()
    };
    let usual = Allowance::default();
    assert_eq!(
        [10.0, 27.0, 45.0].map(|degrees| judge(degrees, &usual).score()),
        [2, 1, 0]
    );
    assert_eq!(judge(45.0, &usual).worst, Limb::RightArm);
    assert_eq!(
        judge(
            45.0,
            &Allowance {
                tolerance: 1.5,
                ..usual.clone()
            }
        )
        .score(),
        1
    );
    assert_eq!(
        judge(
            90.0,
            &Allowance {
                left_out: vec![Limb::RightArm],
                ..usual
            }
        )
        .score(),
        2
    );
}

#[test]
fn a_hold_rides_over_one_bad_frame_but_not_over_a_real_break() {
    let up = posture("arms-up").stance(&Build::standard(), Side::Left);
    let broken = |gap_ms: u128| {
        attempt("arms-up", 30, 0.8, |age| {
            if (300..300 + gap_ms).contains(&age.as_millis()) {
                Stance::rest()
            } else {
                up
            }
        })
    };
    assert_eq!([broken(40).is_done(), broken(250).is_done()], [true, false]);
}

#[test]
fn stillness_and_motion_are_measured() {
    let after = |name: &str| {
        let mut motion = Motion::default();
        let dt = Duration::from_millis(33);
        let build = Build::standard();
        let routine = posture(name).routine(&build, Side::Left);
        for step in 0..60 {
            let skeleton = seen(&build, &routine.at(dt * step), 0.0, 0.0);
            motion.update(dt, Some((&skeleton, 1.0)));
        }
        (motion.is_still(), motion.amount())
    };
    let [frozen, waving, jumping] = ["one-leg", "wave", "jumping-jack"].map(after);
    assert_eq!([frozen.0, waving.0, jumping.0], [true, false, false]);
    assert!(
        frozen.1 < 0.01 && waving.1 < 0.5 && jumping.1 > 0.7,
        "{waving:?} {jumping:?}"
    );
}

#[test]
fn a_file_that_a_child_could_never_satisfy_is_refused() {
    let file = |rest: &str| {
        let text = format!(
            r#"(description: "", command: "", pose: (arm: (upper: (out: 1))), matters: ["arm"], {rest})"#
        );
        Posture::from_ron("own", &text)
            .map(drop)
            .map_err(|error| error.to_string())
    };
    let movement = |by_cm, strokes| {
        file(&format!(
            r#"movement: (swings: [Above(part: "hand", than: "hip", by_cm: {by_cm})], strokes: {strokes}, slowest_s: 2, beat_s: 1)"#
        ))
    };
    assert_eq!(movement(10, 2), Ok(()));
    assert!(movement(90, 2).unwrap_err().contains("swings"));
    assert!(movement(10, 0).unwrap_err().contains("strokes"));
    assert!(
        file(r#"checks: [Near(part: "hand", to: "nose", within_cm: 5)]"#)
            .unwrap_err()
            .contains("check number 1")
    );
    assert!(
        file(r#"checks: [Near(part: "hand", to: "noes", within_cm: 5)]"#)
            .unwrap_err()
            .contains("\"nose\"")
    );
}
