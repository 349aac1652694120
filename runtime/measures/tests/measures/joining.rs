//! The measures of several sessions, as one.

use crate::*;

#[test]
fn joined_sessions_have_the_greater_peaks_with_their_lean_and_the_sum_of_the_times() {
    let mut leaning = pointing(leftward(110.0));
    leaning.trunk = Quat::from_rotation_z(-20_f32.to_radians());
    let far = measure(film(leaning));
    let high = measure(film(pointing(leftward(170.0))));
    for sessions in [[&far, &high], [&high, &far]] {
        let mut joined = Measures::default();
        sessions.iter().for_each(|session| joined.include(session));
        let out = left(Direction::Out);
        assert_eq!(joined.angle(LEFT_SHOULDER), high.angle(LEFT_SHOULDER));
        assert_eq!(joined.reach(out), far.reach(out));
        assert_near(joined.lean_at(out), 20.0, 1.0);
        let use_s = far.arm_use(Side::Left).unwrap() + high.arm_use(Side::Left).unwrap();
        assert_near(joined.arm_use(Side::Left), use_s as f32, 0.01);
    }
}

#[test]
fn what_a_flat_picture_gave_is_never_mixed_with_depth() {
    let in_depth = measure(film(pointing(leftward(60.0))));
    let flat = Measures {
        flat: true,
        ..measure(film(pointing(leftward(170.0))))
    };
    for (mut first, second) in [(in_depth.clone(), &flat), (flat.clone(), &in_depth)] {
        first.include(second);
        assert_eq!(first, in_depth);
    }
}
