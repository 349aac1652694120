use std::time::Duration;

use body::{Build, Figure, Person, Sensing, Stance};
use glam::{Affine3A, Vec3};

use super::Seating;

const STEP: Duration = Duration::from_millis(100);

fn person(id: u32, height_m: f32, x: f32, distance_m: f32) -> Person {
    let figure = Figure::new(&Build::human(height_m), &Stance::rest());
    let place = Affine3A::from_translation(Vec3::new(x, -0.85, -distance_m));
    Person {
        id,
        skeleton: figure.skeleton(place),
    }
}

fn child(id: u32, x: f32) -> Person {
    person(id, 1.15, x, Seating::SPOT_DISTANCE_M)
}

/// As a camera without depth sees them, which takes everybody for an adult.
fn flat(mut person: Person, height_m: f32) -> Person {
    person.skeleton = person.skeleton.map(|joint| joint * 1.7 / height_m);
    person.skeleton.sensing = Sensing::Estimated;
    person
}

/// Who has each place after `seconds`, with 0 for nobody.
fn after(seating: &mut Seating, seconds: u32, people: &[Person], unsure: &[u32]) -> Vec<u32> {
    for _ in 0..seconds * 10 {
        seating.step(STEP, people, unsure);
    }
    let seats = seating.seats();
    seats.iter().map(|it| it.person.unwrap_or(0)).collect()
}

/// A group whose players are numbered from 1, and those players on their spots.
fn joined(players: usize) -> (Seating, Vec<Person>) {
    let on_spot = |place| child(place as u32 + 1, Seating::spot_x(place, players));
    let people: Vec<Person> = (0..players).map(on_spot).collect();
    let mut seating = Seating::new(players);
    let ids: Vec<u32> = (1..=players as u32).collect();
    assert_eq!(after(&mut seating, 1, &people, &[]), ids);
    assert_eq!(seating.take_settled(), ids);
    (seating, people)
}

#[test]
fn a_place_is_kept_through_crossing_and_leaving_and_no_stranger_takes_it() {
    let (mut seating, _) = joined(2);
    let crossed = [child(1, -0.6), child(2, 0.6)];
    assert_eq!(after(&mut seating, 20, &crossed, &[]), [1, 2]);
    let with_stranger = [child(3, 0.6), child(2, -0.6)];
    assert_eq!(after(&mut seating, 60, &with_stranger, &[]), [1, 2]);
}

#[test]
fn walking_past_a_spot_does_not_take_it() {
    let mut seating = Seating::new(2);
    for step in 0..60 {
        let seats = seating.step(STEP, &[child(1, 1.5 - 0.05 * step as f32)], &[]);
        assert!(seats.iter().all(|seat| seat.person.is_none()));
    }
}

#[test]
fn children_who_cannot_get_to_their_spots_join_in_their_order() {
    let both_on_one_side = [child(7, 0.6), child(8, 1.3)];
    let mut seating = Seating::new(2);
    assert_eq!(after(&mut seating, 4, &both_on_one_side, &[]), [8, 7]);
}

#[test]
fn an_adult_behind_a_child_takes_no_childs_spot_with_or_without_depth() {
    let measured = [person(1, 1.15, 0.5, 2.2), person(2, 1.75, -0.7, 3.0)];
    let estimated = [
        flat(measured[0].clone(), 1.15),
        flat(measured[1].clone(), 1.75),
    ];
    for people in [measured, estimated] {
        assert_eq!(after(&mut Seating::new(2), 20, &people, &[]), [1, 0]);
        let mut with_partner = Seating::new(2);
        with_partner.expect_adult(1, true);
        assert_eq!(after(&mut with_partner, 1, &people, &[]), [1, 2]);
    }
}

#[test]
fn a_spot_is_free_again_if_its_player_goes_before_play_begins() {
    for (has_begun, expected) in [(false, [0, 0]), (true, [1, 0])] {
        let mut seating = Seating::new(2);
        assert_eq!(after(&mut seating, 1, &[child(1, 0.6)], &[]), [1, 0]);
        if has_begun {
            seating.hold();
        }
        assert_eq!(after(&mut seating, 4, &[], &[]), expected);
    }
}

#[test]
fn the_people_in_a_film_are_seated_from_the_screens_left() {
    let mut seating = Seating::new(3);
    seating.seat_at_once();
    let people = [child(1, 0.0), child(2, -0.3), child(3, 0.2)];
    assert_eq!(after(&mut seating, 2, &people[..1], &[]), [0, 0, 0]);
    assert_eq!(after(&mut seating, 1, &people, &[]), [3, 1, 2]);
}

#[test]
fn unsure_children_are_settled_by_stepping_on_to_their_spots() {
    let (mut seating, _) = joined(2);
    let together = [child(1, 0.02), child(2, -0.02)];
    after(&mut seating, 4, &together, &[1, 2]);
    let seats = seating.seats();
    assert!(seats.iter().all(|it| it.is_unsure));
    assert!(seats.iter().all(|it| it.spot_progress == Some(0.0)));
    let parted = [child(1, -0.6), child(2, 0.6)];
    assert_eq!(after(&mut seating, 1, &parted, &[1, 2]), [2, 1]);
    assert_eq!(seating.take_settled(), [2, 1]);
}

#[test]
fn unsure_children_who_only_stay_on_each_others_spots_are_not_settled() {
    let (mut seating, _) = joined(2);
    let crossed = [child(1, -0.6), child(2, 0.6)];
    assert_eq!(after(&mut seating, 60, &crossed, &[1, 2]), [1, 2]);
    assert!(seating.take_settled().is_empty());
}

#[test]
fn the_key_swaps_the_two_who_last_met_and_a_second_press_undoes_it() {
    let (mut seating, on_spots) = joined(4);
    let mut meeting = on_spots.clone();
    meeting[3] = child(4, Seating::spot_x(1, 4) + 0.1);
    after(&mut seating, 1, &meeting, &[]);
    after(&mut seating, 9, &on_spots, &[]);
    seating.swap_likeliest();
    assert_eq!(after(&mut seating, 1, &on_spots, &[]), [1, 4, 3, 2]);
    seating.swap_likeliest();
    assert_eq!(after(&mut seating, 1, &on_spots, &[]), [1, 2, 3, 4]);
}

#[test]
fn the_key_swaps_the_two_who_are_unsure_and_vouches_for_them() {
    let (mut seating, on_spots) = joined(3);
    after(&mut seating, 1, &on_spots, &[3, 1]);
    seating.swap_likeliest();
    assert_eq!(after(&mut seating, 1, &on_spots, &[]), [3, 2, 1]);
    assert_eq!(seating.take_settled(), [1, 3]);
}

#[test]
fn the_key_gives_a_place_back_to_a_child_who_returns_in_other_clothes() {
    let (mut seating, _) = joined(2);
    let returned = [child(9, 0.6), child(2, -0.6)];
    assert_eq!(after(&mut seating, 5, &returned, &[]), [1, 2]);
    seating.swap_likeliest();
    assert_eq!(after(&mut seating, 1, &returned, &[]), [9, 2]);
}

#[test]
fn an_adult_does_not_become_the_child_without_whom_play_began() {
    let mut seating = Seating::new(2);
    after(&mut seating, 1, &[child(1, 0.6)], &[]);
    seating.hold();
    seating.expect_latecomer(1);
    let mut people = vec![child(1, 0.6), person(2, 1.75, -1.2, 2.6)];
    assert_eq!(after(&mut seating, 30, &people, &[]), [1, 0]);
    people.push(child(3, -0.6));
    assert_eq!(after(&mut seating, 1, &people, &[]), [1, 3]);
}

#[test]
fn a_helper_who_steps_on_to_the_spot_of_an_unsure_child_does_not_take_it() {
    let (mut seating, _) = joined(2);
    let with_helper_at = |x| [child(1, 0.02), child(2, -0.6), person(3, 1.75, x, 2.6)];
    after(&mut seating, 4, &with_helper_at(0.0), &[1, 3]);
    assert_eq!(
        after(&mut seating, 5, &with_helper_at(0.6), &[1, 3]),
        [1, 2]
    );
    assert!(seating.take_settled().is_empty());
}
