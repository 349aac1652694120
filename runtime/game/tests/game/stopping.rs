//! Every player of a group can stop by hand, and nobody does so by accident.

use body::{Joint, Limb, Side, Stance};
use game::content::Library;
use game::scene::Group;
use game::{Event, Profile};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use crate::room::Room;

fn seated() -> Profile {
    Profile {
        seated: true,
        ..Profile::default()
    }
}

/// Where each "stop" is, from the spot of the player at `place`.
fn stops_from(room: &Room, place: usize) -> Vec<Vec2> {
    let spot = Group::spot(place, room.game.player_count());
    let bubbles = room.game.scene().bubbles.into_iter();
    let stops = bubbles.filter(|bubble| bubble.is_stop());
    stops.map(|bubble| bubble.centre - spot).collect()
}

/// The place of the player who has chosen "stop", which is the only answer in these games.
fn stopped_by(room: &Room) -> Option<usize> {
    let mut lines = room.lines.iter();
    let answer = lines.find(|line| matches!(line.event, Event::Heard { .. }));
    answer?.player
}

/// Has the player crouch, lean and point at `stop`. Their body is the figure's mirror image.
fn reach_for(room: &mut Room, place: usize, stop: Vec2) {
    let side = Side::BOTH.into_iter().find(|it| it.sign() * stop.x > 0.0);
    let side = side.unwrap();
    let mut stance = Stance::rest().seated();
    stance.trunk = Quat::from_rotation_z(0.4 * side.sign());
    room.bodies[place].holds(stance);
    room.play(1);
    let player = room.game.scene().group.unwrap().players.remove(place);
    let shoulder = player.reflection.unwrap().figure.at(Joint::Shoulder(side));
    let toward = (stop - shoulder.xy()) * Vec2::new(-1.0, 1.0);
    let on_trunk = stance.trunk.inverse() * toward.extend(0.0).normalize();
    stance.arms[side.other().index()] = [on_trunk; 3];
    room.bodies[place].holds(stance);
    room.play(9);
}

#[test]
fn every_player_can_stop_by_hand_even_in_anothers_turn() {
    for count in 2..=4 {
        for place in 0..count {
            let turn = (place + 1) % count + 1;
            let profiles = vec![Profile::default(); count];
            let mut room = Room::new(&profiles, &format!("GiveTurn({turn});"));
            room.play(2);
            let mut stops = stops_from(&room, place);
            assert_eq!(stops.len(), count.min(3));
            if place == 0 || place + 1 == count {
                stops.retain(|stop| stop.x * Group::spot(place, count).x > 0.0);
            }
            stops.sort_by(|a, b| a.x.abs().total_cmp(&b.x.abs()));
            reach_for(&mut room, place, stops[0]);
            assert_eq!(stopped_by(&room), Some(place), "{place} of {count}");
        }
    }
}

#[test]
fn stop_is_beside_the_arm_that_a_child_can_use() {
    let one_armed = Profile {
        leave_out: vec![Limb::LeftArm],
        ..seated()
    };
    let mut room = Room::new(&[one_armed, Profile::default()], "");
    room.play(2);
    let stop = stops_from(&room, 0)[0];
    assert!(stop.x > 0.0);
    reach_for(&mut room, 0, stop);
    assert_eq!(stopped_by(&room), Some(0));
}

#[test]
fn no_posture_stops_a_group_and_nor_does_holding_hands() {
    let profiles = [seated(), seated(), Profile::default(), Profile::default()];
    let mut room = Room::new(&profiles, "");
    room.play(1);
    // The third stands as far toward the second as their figure can show.
    room.bodies[2].moved = Vec3::X * 0.4;
    for posture in Library::builtin().postures() {
        for (body, profile) in room.bodies.iter_mut().zip(&profiles) {
            if profile.suits(posture) {
                body.does(&posture.name);
            }
        }
        room.play(2);
        assert_eq!(stopped_by(&room), None, "{}", posture.name);
    }
    for out in [0.3, 0.6, 1.0] {
        let mut stance = Stance::rest();
        stance.arms = Side::BOTH.map(|it| [Vec3::new(out * it.sign(), -1.0, 0.0).normalize(); 3]);
        room.bodies.iter_mut().for_each(|body| body.holds(stance));
        room.play(3);
        assert_eq!(stopped_by(&room), None, "{out}");
    }
}

#[test]
fn a_figure_that_travels_does_not_stop_with_a_hanging_hand() {
    let profiles = [Profile::default(), Profile::default()];
    let mut room = Room::new(&profiles, "LetChildTravel(1);");
    room.play(2);
    for _ in 0..8 {
        room.bodies[0].moved.x += 0.05;
        room.play(2);
        assert_eq!(stopped_by(&room), None);
    }
}

#[test]
fn no_shape_puts_a_hand_of_any_player_in_stop() {
    let profiles = vec![seated(); 4];
    let mut room = Room::new(
        &profiles,
        r#"MakeShape(1); ShowSprite("wall", "dot", 0, 75, 20); CutShape("wall");
           when (Time == 0.08) { NextState = "Play"; }"#,
    );
    room.play(1);
    let mut seen = 0;
    for _ in 0..400 {
        room.step();
        let sprites = room.game.scene().playfield.sprites;
        for hole in sprites.iter().filter_map(|it| it.hole.as_ref()) {
            seen += 1;
            let hands = Side::BOTH.map(|side| hole.at(Joint::Hand(side)).xy());
            for stop in (0..4).flat_map(|it| stops_from(&room, it)) {
                assert!(hands.iter().all(|hand| hand.distance(stop) > 0.17));
            }
        }
    }
    assert!(seen > 300);
}
