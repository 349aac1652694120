//! Several drawn people in front of the real tracker, and `see --people`.

use body::{Person, Side};
use tracking::Followed;
use vision::{CameraSetup, Look};

use crate::drawn::{Extra, FRAME, Set};
use crate::support::Room;
use crate::tracking::{WEBCAM, bearing, names, record};

/// A child `x_m` to the right of the camera's axis, in one of the looks.
fn child(x_m: f32, look: usize) -> Extra {
    Extra {
        at_m: [x_m, 2.6],
        look: Look::ALL[look],
        ..Extra::child()
    }
}

fn set_for(most: usize, camera: CameraSetup) -> Set {
    let mut set = Set::new(camera, 1);
    set.tracker.follow_up_to(most);
    set
}

/// The people in each frame of a scene, which is given the seconds since it began.
fn film(set: &mut Set, seconds: f32, scene: impl Fn(f32) -> Vec<Extra>) -> Vec<Vec<Followed>> {
    let frames = (seconds / FRAME.as_secs_f32()).round() as u32;
    let people = |at: u32| {
        let frame = set.paint(&scene((FRAME * at).as_secs_f32()));
        set.tracker.track(&frame).unwrap().people
    };
    (0..frames).map(people).collect()
}

/// The numbers of the people in the last frame, from the picture's left.
fn last_ids(film: &[Vec<Followed>]) -> Vec<u32> {
    let mut people: Vec<&Person> = film.last().unwrap().iter().map(|it| &it.person).collect();
    people.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
    people.iter().map(|person| person.id).collect()
}

fn film_of(id: u32, film: &[Vec<Followed>]) -> Vec<Option<Person>> {
    let person = |people: &Vec<Followed>| {
        let followed = people.iter().find(|it| it.person.id == id)?;
        Some(followed.person.clone())
    };
    film.iter().map(person).collect()
}

#[test]
fn each_of_four_children_is_seen_doing_their_own_posture() {
    let postures = ["arms-up", "hands-on-head", "arms-up", "hands-on-hips"];
    let mut set = set_for(5, WEBCAM);
    let film = film(&mut set, 2.0, |t| {
        let doing = |place: usize| {
            child(0.8 * place as f32 - 1.2, place).doing(postures[place], Side::Left, 2.0 * t)
        };
        (0..4).map(doing).collect()
    });
    let ids = last_ids(&film);
    assert_eq!(ids.len(), 4);
    for (id, own) in ids.into_iter().zip(postures) {
        let seen = names(&film_of(id, &film));
        for posture in postures {
            let is_seen = seen.iter().any(|name| name == posture);
            assert_eq!(is_seen, posture == own, "{own}: {seen:?}");
        }
    }
}

#[test]
fn two_who_have_stood_one_behind_the_other_are_two_again_once_they_part() {
    let mut set = set_for(3, CameraSetup::default());
    let pair = |apart_m: f32| {
        let behind = Extra {
            at_m: [apart_m / 2.0, 2.9],
            ..child(0.0, 1)
        };
        vec![child(-apart_m / 2.0, 0), behind]
    };
    let before = last_ids(&film(&mut set, 0.6, |_| pair(1.0)));
    assert_eq!(before.len(), 2);
    film(&mut set, 1.8, |t| pair((1.0 - t).max(0.0)));
    let after = film(&mut set, 2.0, |t| pair(t.min(1.0)));
    assert_eq!(last_ids(&after), before);
}

#[test]
fn a_poster_does_not_come_to_life_when_a_child_waves_in_front_of_it() {
    let mut set = set_for(3, WEBCAM);
    let poster = Extra::adult([0.65, 3.2]);
    let film = film(&mut set, 2.0, |t| {
        let waving = child(0.0, 0).doing("arms-out", Side::Left, (4.0 * t).sin().abs());
        vec![waving, poster]
    });
    assert_eq!(last_ids(&film).len(), 1);
    for followed in film.iter().flatten() {
        assert!(bearing(&followed.person).abs() < 0.05, "{followed:?}");
    }
}

#[test]
fn a_player_is_never_left_out_for_somebody_who_is_better_placed() {
    let mut set = set_for(2, CameraSetup::default());
    let players = [child(-1.2, 0), child(1.2, 1)];
    let ids = last_ids(&film(&mut set, 0.6, |_| players.to_vec()));
    assert_eq!(ids.len(), 2);
    set.tracker.set_players(&ids);
    let crowd = |_: f32| vec![players[0], players[1], child(0.0, 2)];
    assert_eq!(last_ids(&film(&mut set, 1.6, crowd)), ids);
    set.tracker.follow_up_to(3);
    assert_eq!(last_ids(&film(&mut set, 0.1, crowd)).len(), 3);
}

#[test]
fn stepping_down_gives_the_lite_network_to_everybody() {
    let pair = |_: f32| vec![child(-0.5, 0), child(0.5, 1)];
    let [stepped_down, always_lite] = [false, true].map(|starts_lite| {
        let mut set = set_for(2, CameraSetup::default());
        set.tracker.use_lite(starts_lite);
        film(&mut set, 0.15, pair);
        set.tracker.start_over();
        set.tracker.use_lite(true);
        film(&mut set, 0.3, pair).pop().unwrap()
    });
    assert_eq!(stepped_down.len(), 2);
    assert_eq!(stepped_down, always_lite);
}

#[test]
fn see_lists_and_draws_each_person_and_changes_nothing_else() {
    let room = Room::new();
    record(&room, "pair", 0.3, |_| vec![child(-0.5, 0), child(0.5, 1)]);
    let mut line = room.json(&["see", "pair", "--people", "4", "--draw", "tracks.mp4"]);
    let people = line.as_object_mut().unwrap().remove("people").unwrap();
    assert_eq!(line, room.json(&["see", "pair"]));
    assert_eq!(people.as_array().unwrap().len(), 2, "{people}");
    for (at, person) in people.as_array().unwrap().iter().enumerate() {
        assert_eq!(person["id"], at + 1);
        let [from, to] = ["from", "to"].map(|end| person[end].as_f64().unwrap());
        assert!(
            from < 0.1 && to > 0.2 && person["seen"].is_array(),
            "{person}"
        );
    }
    let drawn =
        room.tool("ffmpeg -nostdin -i tracks.mp4 -vf scale=1:1 -pix_fmt gray -f rawvideo -");
    assert_eq!(line["frames"], drawn.len());
}

#[test]
fn see_refuses_a_fifth_person_and_a_film_that_would_overwrite_another() {
    let room = Room::new();
    room.write("clip.mp4", "a recording");
    for count in ["0", "5"] {
        let ran = room.run(&["see", "clip.mp4", "--people", count]);
        assert!(ran.code != 0 && ran.err.contains("1 to 4"), "{}", ran.err);
    }
    room.run(&["see", "clip.mp4", "--people", "2", "--draw", "./clip.mp4"])
        .refuses(&["would overwrite"]);
    room.run(&["see", "a.mp4", "b.mp4", "--people", "2", "--draw", "c.mp4"])
        .refuses(&["one at a time"]);
}
