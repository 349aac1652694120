//! The built-in postures and movements against the judge, on perfect skeletons.

use std::collections::BTreeMap;
use std::time::Duration;

use body::{
    Allowance, Build, Figure, Limb, Motion, NormalisedBody, Normaliser, Posture, PostureAttempt,
    Sensing, Side, Skeleton, Stance,
};
use game::Spotter;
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

/// Max does the second posture of each pair as a part of the first.
const ALSO_DOES: [(&str, &str); 3] = [
    ("lean", "hands-on-hips"),
    ("lunge", "hands-on-hips"),
    ("leg-out", "one-leg"),
];

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn each_posture_scores_two_and_passes_for_no_other_at_any_size_heading_and_tilt(
        height_m in 0.95f32..1.8, turn_deg in -30f32..30.0, tilt_deg in 0f32..20.0, side in 0usize..2,
    ) {
        let build = Build::human(height_m);
        let held = || Library::builtin().postures().filter(|it| !it.is_movement());
        for done in held() {
            // The child stands first, as in play. A stride alone does not show how the camera is tilted.
            let mut normaliser = Normaliser::default();
            let mut see = |stance| normaliser.see(Duration::ZERO, &seen(&build, &stance, turn_deg, tilt_deg)).unwrap();
            see(Stance::rest());
            let body = see(done.stance(&build, Side::BOTH[side]));
            for asked in held() {
                let verdict = asked.judge(&body, &Allowance::default()).unwrap();
                if ALSO_DOES.contains(&(&done.name, &asked.name)) {
                    continue;
                }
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
            let rounds = match movement.name.as_str() {
                "run" => 12,
                "climb" | "flap" | "march" | "swim" | "twist" | "wave" => 6,
                _ => 3,
            };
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

/// The names of all that is seen in `seconds` of whatever `stance` gives, with the child turned by
/// `turn_deg`.
fn spotted(
    allowance: Allowance,
    turn_deg: f32,
    seconds: u32,
    stance: impl Fn(Duration) -> Stance,
) -> Vec<String> {
    let mut spotter = Spotter::new(Library::builtin(), allowance);
    for step in 0..seconds * 30 {
        let time = Duration::from_secs(1) * step / 30;
        spotter.see(
            time,
            Some(&seen(&Build::standard(), &stance(time), turn_deg, 0.0)),
        );
    }
    let mut names: Vec<String> = spotter.finish().into_iter().map(|it| it.name).collect();
    names.sort();
    names.dedup();
    names
}

fn doing(name: &str) -> impl Fn(Duration) -> Stance {
    let routine = posture(name).routine(&Build::standard(), Side::Right);
    move |age| routine.at(age)
}

#[test]
fn no_movement_of_maxs_passes_a_trial_of_anything_else() {
    let library = Library::builtin();
    let mut passed = Vec::new();
    for done in library.postures().filter(|it| it.is_movement()) {
        let stance = doing(&done.name);
        let mut attempts: BTreeMap<&str, PostureAttempt> = BTreeMap::new();
        let allowance = Allowance::default();
        let dt = Duration::from_secs(1) / 30;
        for step in 0..240 {
            let body = body(&stance(dt * step));
            for asked in library.postures() {
                let is_outdone = asked.is_outdone(&allowance, |name| attempts.get(name));
                let attempt = attempts.entry(&asked.name).or_default();
                if is_outdone {
                    attempt.start_over();
                }
                attempt.update(
                    dt,
                    asked,
                    Some(&body),
                    &allowance,
                    Duration::from_millis(500),
                );
            }
        }
        assert!(
            attempts[done.name.as_str()].repetitions() > 0,
            "{}",
            done.name
        );
        for (asked, attempt) in attempts {
            if asked != done.name && attempt.repetitions() > 0 {
                passed.push(format!("{} as {asked}", done.name));
            }
        }
    }
    // In each of these Max really does the second too: he crouches before he jumps, for one.
    let real_overlaps = [
        "climb as march",
        "jump as flap",
        "jump as squat",
        "run as march",
        "throw as one-arm-up",
        "twist as hands-on-hips",
    ];
    assert_eq!(passed, real_overlaps);
}

#[test]
fn a_raised_hand_that_jitters_or_sways_a_little_is_no_wave() {
    let raised = posture("one-arm-up").stance(&Build::standard(), Side::Left);
    let names = spotted(Allowance::default(), 0.0, 20, |age| {
        // The first term changes wildly from frame to frame, as a depth camera's hands do.
        let angle =
            0.08 * libm::sinf(age.as_millis() as f32 * 77.7) + 0.1 * libm::sinf(age.as_secs_f32());
        let mut stance = raised;
        stance.arms[0] = stance.arms[0].map(|bone| Quat::from_rotation_z(angle) * bone);
        stance
    });
    assert_eq!(names, ["one-arm-up"]);
}

#[test]
fn a_hold_must_be_steady_unless_the_tolerance_is_raised() {
    let out = posture("arms-out").stance(&Build::standard(), Side::Left);
    let swinging = |age: Duration| {
        let angle = 0.53 * libm::sinf(age.as_secs_f32() * 11.0);
        let mut stance = out;
        stance.arms[0] = stance.arms[0].map(|bone| Quat::from_rotation_y(angle) * bone);
        stance
    };
    let made = attempt("arms-out", 30, 3.0, swinging);
    assert!(made.verdict().is_some() && !made.is_done());
    assert_eq!(made.now().unwrap().worst, Limb::LeftArm);
    let lenient = Allowance {
        tolerance: 1.5,
        ..Allowance::default()
    };
    assert!(spotted(lenient, 0.0, 3, swinging).contains(&"arms-out".to_owned()));
}

#[test]
fn a_clap_cannot_be_judged_from_the_side() {
    let claps = |turn_deg| {
        spotted(Allowance::default(), turn_deg, 3, doing("clap")).contains(&"clap".to_owned())
    };
    assert_eq!([0.0, 40.0, 80.0].map(claps), [true, true, false]);
}

#[test]
fn a_circle_counts_either_way_round_and_a_line_does_not() {
    let routine = posture("air-circle").routine(&Build::standard(), Side::Left);
    let end = routine.length() * 3;
    let backwards = attempt("air-circle", 30, 6.0, |age| routine.at(end - age));
    assert!(backwards.repetitions() >= 2);
    let [bottom, _, outside, _] = routine.stances().collect::<Vec<_>>()[..] else {
        panic!("a circle has four stances");
    };
    let to_and_fro =
        |age: Duration| bottom.blend(&outside, libm::sinf(age.as_secs_f32() * 2.0).abs());
    assert_eq!(attempt("air-circle", 30, 6.0, to_and_fro).repetitions(), 0);
}

#[test]
fn every_rival_of_a_built_in_posture_is_built_in() {
    for rival in Library::builtin().postures().flat_map(|it| &it.rivals) {
        assert!(Library::builtin().posture(rival).is_some(), "{rival}");
    }
}

#[test]
fn no_tolerance_takes_standing_at_ease_for_a_posture() {
    let widest = Allowance {
        tolerance: 2.0,
        ..Allowance::default()
    };
    assert_eq!(spotted(widest, 0.0, 2, |_| Stance::rest()), [""; 0]);
}

#[test]
fn without_depth_a_reach_toward_the_camera_cannot_be_told_unless_it_is_seen_from_the_side() {
    let build = Build::standard();
    let pointing = posture("point").stance(&build, Side::Left);
    let can_tell = |sensing, turn_deg| {
        let mut skeleton = seen(&build, &pointing, turn_deg, 0.0);
        skeleton.sensing = sensing;
        let body = NormalisedBody::of(&skeleton).unwrap();
        let verdict = posture("point").judge(&body, &Allowance::default());
        verdict.is_some()
    };
    assert!(can_tell(Sensing::Measured, 0.0));
    assert!(!can_tell(Sensing::Estimated, 0.0));
    assert!(can_tell(Sensing::Estimated, 80.0));
}
