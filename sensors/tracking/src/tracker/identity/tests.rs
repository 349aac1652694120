use std::time::Duration;

use glam::Vec3;

use super::{
    looks::Looks,
    place::Place,
    register::{Identity, Observation, Register},
};

const FRAME: Duration = Duration::from_millis(50);
const RED: Vec3 = Vec3::new(200.0, 40.0, 50.0);
const BLUE: Vec3 = Vec3::new(40.0, 90.0, 190.0);
const GREEN: Vec3 = Vec3::new(50.0, 150.0, 70.0);

/// A child on `track`, dressed all in one colour.
fn child(track: u32, colour: Vec3, x_m: f32, distance_m: f32) -> Observation {
    Observation {
        track,
        looks: Some(Looks {
            shirt: Some(Looks::colour(colour)),
            trousers: Some(Looks::colour(colour / 2.0)),
            size: Some(0.35_f32.ln()),
        }),
        place: Place {
            across: x_m / distance_m,
            distance_m,
            is_measured: true,
            feet: -0.85 / distance_m,
        },
        is_overlapped: false,
        is_at_edge: x_m.abs() > 1.4,
    }
}

/// Plays `seconds`, in which `scene` is given the share of them that has passed. The result has
/// each track's number at the end, or `None` where that is unsure.
fn play(
    register: &mut Register,
    seconds: u32,
    scene: impl Fn(f32) -> Vec<Observation>,
) -> Vec<Option<u32>> {
    let frames = seconds * 20;
    let mut identities = Vec::new();
    for frame in 1..=frames {
        identities = register.identify(FRAME, &scene(frame as f32 / frames as f32), &[1, 2]);
    }
    let if_sure = |identity: &Identity| (!identity.is_unsure).then_some(identity.id);
    identities.iter().map(if_sure).collect()
}

fn two_children(colours: [Vec3; 2], distances_m: [f32; 2]) -> Register {
    let mut register = Register::default();
    let both = |_| {
        vec![
            child(1, colours[0], -0.6, distances_m[0]),
            child(2, colours[1], 0.6, distances_m[1]),
        ]
    };
    assert_eq!(play(&mut register, 2, both), [Some(1), Some(2)]);
    register
}

/// They meet, are seen as one for a while, and part on new tracks, with the second on the left.
fn hug_and_change_places(register: &mut Register, colours: [Vec3; 2]) -> Vec<Option<u32>> {
    let apart = |tracks: [u32; 2], x_m: f32| {
        vec![
            child(tracks[0], colours[0], x_m, 2.5),
            child(tracks[1], colours[1], -x_m, 2.5),
        ]
    };
    play(register, 1, |share| apart([1, 2], -0.6 + 0.5 * share));
    play(register, 2, |_| vec![child(1, colours[0], -0.05, 2.5)]);
    play(register, 1, |share| apart([3, 1], 0.1 + 0.5 * share));
    play(register, 30, |_| apart([3, 1], 0.6))
}

#[test]
fn clothes_tell_children_apart_after_a_hug_even_if_a_track_has_slid() {
    let mut register = two_children([RED, BLUE], [2.5; 2]);
    let after = hug_and_change_places(&mut register, [RED, BLUE]);
    assert_eq!(after, [Some(1), Some(2)]);
}

#[test]
fn children_who_are_alike_stay_unsure_after_a_hug_until_one_is_vouched_for() {
    let mut register = two_children([RED; 2], [2.5; 2]);
    assert_eq!(hug_and_change_places(&mut register, [RED; 2]), [None; 2]);
    register.settle(&[1]);
    let both = |_| vec![child(3, RED, 0.6, 2.5), child(1, RED, -0.6, 2.5)];
    let mut after = play(&mut register, 1, both);
    after.sort();
    assert_eq!(after, [Some(1), Some(2)]);
}

#[test]
fn depth_tells_apart_children_who_are_alike_when_one_passes_behind() {
    let mut register = two_children([RED; 2], [2.1, 2.9]);
    let crossing = |share: f32| {
        let x_m = 1.2 * share - 0.6;
        let track_behind = if x_m < 0.0 { 2 } else { 3 };
        let behind = (x_m.abs() > 0.15).then(|| child(track_behind, RED, -x_m, 2.9));
        [child(1, RED, x_m, 2.1)]
            .into_iter()
            .chain(behind)
            .collect()
    };
    assert_eq!(play(&mut register, 2, crossing), [Some(1), Some(2)]);
}

/// The second child walks out, and five minutes later somebody in `colour` walks in.
fn leave_and_enter(colours: [Vec3; 2], colour: Vec3) -> Vec<Option<u32>> {
    let mut register = two_children(colours, [2.5; 2]);
    let stayer = child(1, colours[0], -0.6, 2.5);
    play(&mut register, 1, |share| {
        vec![stayer, child(2, colours[1], 0.6 + share, 2.5)]
    });
    play(&mut register, 300, |_| vec![stayer]);
    play(&mut register, 3, |share| {
        vec![stayer, child(3, colour, 1.6 - share, 2.5)]
    })
}

#[test]
fn a_player_who_returns_is_known_and_a_stranger_is_not_taken_for_them() {
    assert_eq!(leave_and_enter([RED, BLUE], BLUE), [Some(1), Some(2)]);
    assert_eq!(leave_and_enter([RED, BLUE], GREEN), [Some(1), Some(3)]);
}

#[test]
fn somebody_who_comes_in_wearing_the_players_uniform_is_not_surely_the_one_who_left() {
    assert_eq!(leave_and_enter([RED; 2], RED), [Some(1), None]);
}

#[test]
fn a_child_who_takes_off_a_jumper_in_view_keeps_their_number() {
    let mut register = two_children([RED, BLUE], [2.5; 2]);
    let mut changed = child(1, RED, -0.6, 2.5);
    changed.looks.as_mut().unwrap().shirt = Some(Looks::colour(GREEN));
    let both = |_| vec![changed, child(2, BLUE, 0.6, 2.5)];
    assert_eq!(play(&mut register, 1, both), [Some(1), Some(2)]);
}

#[test]
fn a_skeleton_with_the_clothes_of_two_people_is_unsure() {
    let mut register = two_children([RED, BLUE], [2.5; 2]);
    let meeting = |share: f32| {
        let x_m = 0.6 - 0.42 * share;
        vec![child(1, RED, -x_m, 2.5), child(2, BLUE, x_m, 2.5)]
    };
    assert_eq!(play(&mut register, 1, meeting), [Some(1), Some(2)]);
    let mut mixed = meeting(1.0);
    mixed[0].looks.as_mut().unwrap().trousers = Some(Looks::colour(BLUE / 2.0));
    assert_eq!(play(&mut register, 1, |_| mixed.clone()), [None, Some(2)]);
}
