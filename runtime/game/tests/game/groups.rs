//! Several players in one game, each with their own trials and settings.

use body::{Joint, Limb, Side, Stance};
use game::scene::Group;
use game::{
    Action, Brief, Cue, Event, Game, HintLevel, Input, Means, Member, NoteValue, Outcome, Photos,
    Praise, Profile, Prompting, Reason, Seat, SideRule, WorkArm,
};
use glam::Vec3;

use crate::room::Room;

const MATCHED: (Outcome, Option<Reason>) = (Outcome::Matched, None);
const MISSED: (Outcome, Option<Reason>) = (Outcome::Missed, None);
const UNSURE: (Outcome, Option<Reason>) = (Outcome::Unscorable, Some(Reason::Unsure));

const ARMS_UP: &str = r#"DemonstrateStaticPose("arms-up");
    when (Time >= WaitTime) { EndTrial(); }
    when (TrialOutcome) { Note("outcome", TrialOutcome); }"#;

fn guest() -> Profile {
    Profile::default()
}

fn two_guests(state: &str) -> Room {
    Room::new(&[guest(), guest()], state)
}

fn notes_of(room: &Room, place: usize) -> Vec<NoteValue> {
    let value = |event| match event {
        Event::Note { value, .. } => Some(value),
        _ => None,
    };
    room.log_of(place).into_iter().filter_map(value).collect()
}

fn text(text: &str) -> NoteValue {
    NoteValue::Text(text.into())
}

fn waits_of(room: &Room, place: usize) -> Vec<(f64, bool)> {
    let mut waits = Vec::new();
    for event in room.log_of(place) {
        if let Event::Waited {
            seconds,
            out_of_turn,
        } = event
        {
            waits.push((seconds.round(), out_of_turn));
        }
    }
    waits
}

#[test]
fn each_child_has_their_own_time_and_hold() {
    let hurried = Profile {
        wait_s: 3.0,
        ..guest()
    };
    let steady = Profile {
        hold_s: 2.0,
        ..guest()
    };
    let mut room = Room::new(&[hurried, steady, guest()], ARMS_UP);
    room.play(6);
    assert_eq!(room.outcomes_of(0), [MISSED]);
    assert!((3.0..3.2).contains(&room.trials_of(0)[0].length_s));
    room.bodies.iter_mut().for_each(|it| it.does("arms-up"));
    room.play(1);
    assert_eq!(room.outcomes_of(1), []);
    assert_eq!(room.outcomes_of(2), [MATCHED]);
    assert_eq!(notes_of(&room, 0), []);
    room.play(2);
    assert_eq!(room.outcomes_of(0), [MISSED]);
    assert_eq!(room.outcomes_of(1), [MATCHED]);
    assert_eq!(notes_of(&room, 0)[0], text("matched"));
}

#[test]
fn a_script_can_give_each_child_longer_than_their_own_time() {
    let hurried = Profile {
        wait_s: 3.0,
        ..guest()
    };
    let mut room = Room::new(
        &[hurried, guest()],
        r#"DemonstrateStaticPose("arms-up");
           when (Time == WaitTime + 4) { EndTrial(); } with: EachPlayer = true;"#,
    );
    room.play(6);
    room.bodies[0].does("arms-up");
    room.play(2);
    assert_eq!(room.outcomes_of(0), [MATCHED]);
}

#[test]
fn a_try_that_is_open_for_somebody_who_is_away_holds_nobody_up() {
    let mut room = two_guests(
        r#"when (Time == 4) { BeginTrial("t"); } with: EachPlayer = true;
           when (Time == 6) { EndTrial("matched"); }
           when (TrialOutcome) { Note("outcome", TrialOutcome); }"#,
    );
    room.play(1);
    room.bodies[1].is_in_view = false;
    room.play(9);
    assert_eq!(notes_of(&room, 0), [text("matched")]);
    let left = (Outcome::Interrupted, Some(Reason::Left));
    assert_eq!([0, 1].map(|it| room.outcomes_of(it)), [[MATCHED], [left]]);
}

#[test]
fn a_try_that_another_child_cuts_short_is_no_miss() {
    for going_on in ["EndSession();", "NextTurn();", "EndTrial();"] {
        let mut room = two_guests(&format!(
            r#"DemonstrateStaticPose("arms-up"); when (Anyone(TrialOutcome)) {{ {going_on} }}"#
        ));
        room.play(2);
        room.bodies[0].does("arms-up");
        room.play(3);
        let cut_short = (Outcome::Interrupted, Some(Reason::CutShort));
        let outcomes = [0, 1].map(|it| room.outcomes_of(it));
        assert_eq!(outcomes, [[MATCHED], [cut_short]], "{going_on}");
    }
}

#[test]
fn a_posture_is_left_out_if_no_side_of_it_suits_all() {
    let without = |limb| Profile {
        leave_out: vec![limb],
        ..guest()
    };
    let profiles = [without(Limb::LeftArm), without(Limb::RightArm)];
    let mut room = Room::new(&profiles, r#"DemonstrateStaticPose("one-arm-up");"#);
    room.play(2);
    let skipped = (Outcome::Skipped, Some(Reason::OtherPlayer));
    assert_eq!([0, 1].map(|it| room.outcomes_of(it)), [[skipped]; 2]);
}

#[test]
fn a_hidden_trail_stays_hidden_through_the_farewell() {
    let mut room = two_guests("ShufflePoses(); HideTrail();");
    room.play(2);
    room.inputs.push(Input::Therapist(Action::Stop));
    room.step();
    assert!(!room.game.is_in_session() && room.game.scene().trail.is_none());
}

#[test]
fn a_group_is_too_far_only_when_all_of_it_is() {
    let mut room = two_guests(r#"when (UserTooFar) { Note("far", "all"); }"#);
    room.bodies[1].moved = Vec3::Z * -2.0;
    room.play(4);
    assert_eq!(notes_of(&room, 0), []);
    room.bodies[0].moved = Vec3::Z * -2.0;
    room.play(3);
    assert_eq!(notes_of(&room, 0), [text("all")]);
}

#[test]
fn a_start_with_more_players_than_places_is_refused() {
    let mut room = two_guests(ARMS_UP);
    room.play(2);
    let mut start = room.game.session_start();
    let package = room.package;
    assert!(Game::from_start(package.clone(), start.clone()).is_some());
    start.players = vec![start.players[0].clone(); 5];
    assert!(Game::from_start(package, start).is_none());
}

#[test]
fn only_the_child_who_missed_gets_more_help() {
    let mut room = two_guests(
        r#"DemonstrateStaticPose("arms-up");
           when (Time == 4) { EndTrial(); Note("try", TryNumber); ShowHints("guide"); DemonstrateAnimatedPose("arms-up"); }
           when (Time == 6) { EndTrial(); }"#,
    );
    room.play(2);
    room.bodies[0].does("arms-up");
    room.play(2);
    room.bodies[0].rests();
    room.play(8);
    let help = |place| {
        let second = &room.trials_of(place)[1];
        (second.level, second.hints)
    };
    assert_eq!(
        [0, 1].map(help),
        [(1, HintLevel::None), (2, HintLevel::Guide)]
    );
    assert_eq!(notes_of(&room, 0), [NoteValue::Whole(2)]);
}

#[test]
fn each_child_has_their_own_prompting() {
    let prompted = Profile {
        prompting: Prompting::MostToLeast,
        ..guest()
    };
    let mut room = Room::new(&[guest(), prompted], ARMS_UP);
    room.play(20);
    let [usual, helped] = [0, 1].map(|place| room.trials_of(place).remove(0));
    assert_eq!((usual.level, usual.try_number), (1, None));
    assert_eq!((helped.level, helped.try_number), (4, Some(1)));
    // There is one Max, so both logs tell of what he showed and said.
    assert_eq!((usual.shown, usual.spoken), (helped.shown, true));
}

#[test]
fn a_demonstration_for_each_player_is_shown_once() {
    let mut room = two_guests(
        r#"when (Time == 1) { DemonstrateAnimatedPose("one-arm-up"); } with: EachPlayer = true;
           when (Time == 3) { EndTrial(); }"#,
    );
    room.play(10);
    let [first, second] = [0, 1].map(|place| room.trials_of(place).remove(0));
    assert_eq!(first, second);
    assert!(first.length_s < 4.5, "{first:?}");
}

#[test]
fn max_leads_with_the_side_that_all_can_answer() {
    let one_armed = Profile {
        leave_out: vec![Limb::LeftArm],
        side: SideRule::Mirrored,
        ..guest()
    };
    let mut room = Room::new(
        &[guest(), one_armed],
        r#"DemonstrateStaticPose("one-arm-up");
           when (Time == 1) { DemonstrateStaticPose("one-arm-out"); }
           when (Time == 2) { NextState = "Play"; }"#,
    );
    room.play(20);
    let trials = room.trials_of(0);
    assert!(trials.len() >= 8);
    assert!(trials.iter().all(|it| it.shown_side == Some(Side::Left)));
}

#[test]
fn copying_max_is_right_when_he_shows_another_childs_arm() {
    let working = |arm| Profile {
        work_arm: Some(arm),
        ..guest()
    };
    let profiles = [working(WorkArm::Left), working(WorkArm::Right)];
    for (own_side, first) in [(Side::Left, MATCHED), (Side::Right, MISSED)] {
        let mut room = Room::new(&profiles, &ARMS_UP.replace("arms-up", "one-arm-up"));
        room.play(2);
        assert_eq!(room.game.asking().unwrap().0.side, Some(Side::Right));
        for body in &mut room.bodies {
            body.does_with("one-arm-up", own_side);
        }
        room.play(11);
        assert_eq!([0, 1].map(|it| room.outcomes_of(it)), [[first], [MATCHED]]);
    }
}

#[test]
fn the_others_play_on_when_one_leaves() {
    let mut room = two_guests(r#"DemonstrateHold("arms-up", 6);"#);
    room.play(4);
    room.bodies[0].is_in_view = false;
    room.bodies[1].does("arms-up");
    room.play(4);
    assert_eq!(
        room.outcomes_of(0),
        [(Outcome::Interrupted, Some(Reason::Left))]
    );
    assert!(room.game.scene().max.demonstrating);
    room.play(4);
    assert_eq!(room.outcomes_of(1), [MATCHED]);
}

#[test]
fn nothing_is_credited_or_missed_while_it_is_unsure_who_is_who() {
    let by_script = r#"BeginTrial("t"); when (Time == 5) { EndTrial("matched"); }"#;
    for state in [ARMS_UP, by_script] {
        let mut room = two_guests(state);
        room.play(2);
        room.bodies[0].seat.is_unsure = true;
        room.bodies.iter_mut().for_each(|it| it.does("arms-up"));
        room.play(11);
        assert_eq!([0, 1].map(|it| room.outcomes_of(it)), [[UNSURE], [MATCHED]]);
    }

    let mut room = two_guests(ARMS_UP);
    room.play(2);
    room.bodies[0].seat.is_unsure = true;
    room.play(1);
    room.bodies[0].seat.is_unsure = false;
    room.play(10);
    assert_eq!([0, 1].map(|it| room.outcomes_of(it)), [[UNSURE], [MISSED]]);
}

#[test]
fn a_key_means_those_who_are_trying_unless_it_names_one() {
    let mut room = Room::new(&[guest(), guest(), guest(), guest()], ARMS_UP);
    room.play(2);
    room.inputs = vec![
        Input::TherapistFor(1, Action::Right),
        Input::TherapistFor(2, Action::Skip),
        Input::TherapistFor(9, Action::Skip),
        Input::Therapist(Action::Helped),
        Input::Therapist(Action::Swap),
    ];
    room.play(1);
    let skipped = (Outcome::Skipped, Some(Reason::Therapist));
    let places = [0, 1, 2, 3];
    assert_eq!(
        places.map(|it| room.outcomes_of(it)),
        [[UNSURE], [MATCHED], [skipped], [UNSURE]]
    );
    assert_eq!(
        places.map(|it| room.trials_of(it)[0].helped),
        [true, false, false, true]
    );
}

#[test]
fn a_late_key_means_the_child_whose_turn_has_just_ended() {
    let mut room = two_guests(
        r#"GiveTurn(2); DemonstrateStaticPose("arms-up"); when (Time == 2) { NextTurn(); }"#,
    );
    room.play(4);
    room.inputs.push(Input::Therapist(Action::Right));
    room.step();
    let key = Event::Therapist {
        action: Action::Right,
        trial: Some(1),
    };
    assert_eq!(room.game.turn(), Some(0));
    assert_eq!(
        [0, 1].map(|it| room.log_of(it).contains(&key)),
        [false, true]
    );
}

#[test]
fn waiting_is_logged_and_is_never_a_trial() {
    let mut room = Room::new(
        &[guest(), guest(), guest(), guest()],
        r#"NextTurn(); DemonstrateStaticPose("arms-up");
           when (WentOutOfTurn) { Note("out", WentOutOfTurn); }
           when (Time == 5) { EndSession(); }"#,
    );
    // The last is in the posture before it is asked for, which is no answer to it.
    room.bodies[3].does("arms-up");
    room.play(2);
    room.bodies[0].does("arms-up");
    room.play(1);
    room.bodies[1].does("arms-up");
    room.play(5);
    assert_eq!(room.outcomes_of(0), [MATCHED]);
    assert_eq!(waits_of(&room, 0), []);
    assert_eq!(notes_of(&room, 0), [NoteValue::Whole(2)]);
    for (place, went_out_of_turn) in [(1, true), (2, false), (3, false)] {
        assert_eq!(waits_of(&room, place), [(5.0, went_out_of_turn)]);
        assert_eq!(room.outcomes_of(place), []);
    }
}

#[test]
fn the_turn_passes_over_one_who_is_away_and_goes_on_after_everyones() {
    let mut room = Room::new(
        &[guest(), guest(), guest()],
        r#"when (Time == 1) { NextTurn(); } when (Time == 2) { EveryonesTurn(); }
           when (Time == 3) { NextTurn(); } when (Time == 4) { NextTurn(); }"#,
    );
    room.step();
    room.bodies[1].is_in_view = false;
    let mut turns = Vec::new();
    for _ in 0..6 * 25 {
        room.step();
        turns.push(room.game.turn());
    }
    turns.dedup();
    assert_eq!(turns, [None, Some(0), None, Some(2), Some(0)]);
    assert_eq!(waits_of(&room, 1), []);
}

#[test]
fn the_session_waits_until_all_have_joined_or_the_therapist_skips() {
    for skips in [false, true] {
        let mut room = two_guests(ARMS_UP);
        room.bodies[1].seat = Seat::default();
        room.play(4);
        assert!(room.game.is_joining() && room.lines.is_empty());
        if skips {
            room.inputs.push(Input::Therapist(Action::Skip));
        } else {
            room.bodies[1].seat = Seat::of(2);
        }
        room.play(3);
        assert!(room.game.is_in_session() && room.game.asking_of(0).is_some());
        assert_eq!(room.game.asking_of(1).is_some(), !skips);

        room.bodies[1].seat = Seat::of(2);
        room.play(1);
        assert!(room.game.has_joined(1) && room.game.is_here(1));
    }
}

#[test]
fn a_childs_log_knows_the_others_only_by_colour() {
    let named = |name: &str| Profile {
        name: Some(name.into()),
        ..guest()
    };
    let mut room = Room::new(
        &[named("Ana Ruiz"), named("Ben Ruiz"), guest()],
        r#"MaxSays(OfPlayer(1, ChildName) + ", " + OfPlayer(2, ChildName) + ", " + OfPlayer(3, ChildName) + ", BEN!");"#,
    );
    room.play(2);
    let spoken = Cue::Say {
        id: 1,
        text: "Ana Ruiz, Ben Ruiz, Green, BEN!".into(),
    };
    assert!(room.cues.contains(&spoken), "{:?}", room.cues);
    let logs = [
        "{name}, Orange, Green, Orange!",
        "Blue, {name}, Green, {name}!",
        "Blue, Orange, Green, Orange!",
    ];
    for (place, text) in logs.into_iter().enumerate() {
        assert_eq!(
            room.log_of(place).pop(),
            Some(Event::Said { text: text.into() })
        );
    }
}

#[test]
fn any_players_hand_can_answer_and_the_answer_is_theirs() {
    for count in 2..=4 {
        let mut room = Room::new(
            &vec![guest(); count],
            r#"when (SpeechRecognized == "yes") { Note("answer", "yes"); }
               when (SpeechRecognized == "no") { Note("answer", "no"); }"#,
        );
        room.play(2);
        let scene = room.game.scene();
        for (at, bubble) in scene.bubbles.iter().enumerate() {
            for other in &scene.bubbles[..at] {
                assert!(bubble.centre.distance(other.centre) > bubble.radius + other.radius);
            }
        }

        let mut noes = scene.bubbles.iter().filter(|it| it.word == "no");
        let bubble = noes.nth(1).unwrap().centre - Group::spot(1, count);
        let reflection = scene.group.unwrap().players.remove(1).reflection.unwrap();
        let side = Side::BOTH
            .into_iter()
            .find(|it| it.sign() * bubble.x > 0.0)
            .unwrap();
        let toward = bubble.extend(0.0) - reflection.figure.at(Joint::Shoulder(side));
        // The child's arm is the mirror image of the figure's.
        let mut stance = Stance::rest();
        stance.arms[side.other().index()] = [toward.with_x(-toward.x).with_z(0.0).normalize(); 3];
        room.bodies[1].holds(stance);
        room.play(3);

        let heard = Event::Heard {
            text: "no".into(),
            by: Means::Hand,
        };
        assert_eq!(
            [0, 1].map(|it| room.log_of(it).contains(&heard)),
            [false, true]
        );
        assert_eq!(notes_of(&room, 0), [text("no")]);
    }
}

#[test]
fn one_childs_need_for_quiet_holds_for_all() {
    let photographed = Profile {
        photos: Photos::Keep,
        ..guest()
    };
    let quiet = Profile {
        calm: true,
        praise: Praise::Quiet,
        ..photographed.clone()
    };
    let mut room = Room::new(
        &[photographed, quiet],
        r#"DemonstrateStaticPose("arms-up"); when (TrialOutcome) { Celebrate(); }"#,
    );
    room.play(2);
    room.bodies.iter_mut().for_each(|it| it.does("arms-up"));
    room.play(2);
    let scene = room.game.scene();
    assert!(scene.calm && scene.celebration.is_none());
    let players = scene.group.unwrap().players;
    let cheered: Vec<_> = players.iter().map(|it| it.celebration.is_some()).collect();
    assert_eq!(cheered, [true, false]);
    assert!(!room.cues.iter().any(|cue| matches!(cue, Cue::Photo(_))));
}

#[test]
fn those_who_match_together_share_a_page_of_the_closing_film() {
    let mut room = Room::new(
        &[guest(), guest(), guest()],
        r#"DemonstrateStaticPose("arms-up"); when (Time == 3.5) { EndTrial(); ShowPhotos(); }"#,
    );
    room.play(2);
    room.bodies[0].does("arms-up");
    room.bodies[2].does("arms-up");
    room.play(3);
    let scene = room.game.scene();
    assert_eq!(scene.album.unwrap().count, 1);
    let players = scene.group.unwrap().players;
    let on_page: Vec<_> = players.iter().map(|it| it.snapshot.is_some()).collect();
    assert_eq!(on_page, [true, false, true]);
}

#[test]
fn the_shortest_time_ends_the_session_for_all() {
    let tiring = Member::from(Profile {
        longest_min: Some(0.1),
        ..guest()
    });
    let visiting = Member {
        brief: Brief {
            length_s: Some(2.0),
            ..Brief::default()
        },
        ..Member::default()
    };
    for (second, reason) in [(tiring, "time-limit"), (visiting, "finished")] {
        let mut room = Room::of_members(vec![Member::default(), second], ARMS_UP);
        room.play(14);
        for place in 0..2 {
            let interrupted = (Outcome::Interrupted, Some(Reason::SessionEnded));
            assert_eq!(room.outcomes_of(place), [interrupted]);
            assert_eq!(
                room.log_of(place).pop(),
                Some(Event::End {
                    reason: reason.into()
                })
            );
        }
    }
}
