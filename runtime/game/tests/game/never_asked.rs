//! Max never asks a child of a group for what they must not do, whatever the script says.

use body::{Figure, Joint, Side};
use game::content::Library;
use game::{Cue, Outcome, Profile, Reason};
use world::Chance;

use crate::room::Room;

const POSTURES: [&str; 6] = ["jump", "jumping-jack", "run", "squat", "arms-up", "wave"];
/// Every way to have Max show or ask for something. Each `@` stands for a posture.
const COMMANDS: [&str; 19] = [
    "DemonstrateStaticPose(@);",
    "DemonstrateAnimatedPose(@); MaxSays(CommandFor(@));",
    "AskFor(@); SpeakAsync(DescriptionOf(@));",
    "DemonstrateHold(@, 2);",
    "DemonstrateSequence(@, @);",
    "AskForSequence(@, @);",
    "FollowMax(1, @, @);",
    "MaxDoes(@);",
    "MaxDoes(@); MaxFreezes();",
    "MaxRests(); Celebrate();",
    r#"ShufflePoses(@, @, "clap"); DemonstrateAnimatedPose(CurrentPose);"#,
    r#"UsePoses(@, "clap"); FollowMax(1);"#,
    "NextTurn(); MaxDoes(@);",
    "GiveTurn(1); DemonstrateAnimatedPose(@); MaxSays(CommandFor(@));",
    "GiveTurn(2); FollowMax(1, @, @);",
    "MaxDoes(@); NextTurn();",
    r#"MaxSays("Look."); MaxSays(CommandFor(@)); NextTurn();"#,
    "DemonstrateAnimatedPose(@); EveryonesTurn();",
    "EveryonesTurn();",
];
/// After another's turn, Max has this many steps to come down.
const LANDING_STEPS: u32 = 20;

fn must_not_jump(seated: bool) -> Profile {
    Profile {
        seated,
        forbid: vec!["jump".into()],
        ..Profile::default()
    }
}

fn is_max_in_the_air(room: &Room) -> bool {
    let figure = room.game.scene().max.figure;
    let heights = Side::BOTH.map(|side| figure.at(Joint::Ankle(side)).y);
    heights.iter().all(|&height| height > 0.12)
}

fn random_rules(chance: &mut Chance) -> String {
    let mut rules = String::new();
    for second in 1..=8 {
        let mut command = COMMANDS[chance.below(COMMANDS.len())].to_owned();
        while command.contains('@') {
            let posture = POSTURES[chance.below(POSTURES.len())];
            command = command.replacen('@', &format!("\"{posture}\""), 1);
        }
        let for_each = ["", "", " with: EachPlayer = true;"][chance.below(3)];
        rules += &format!("when (Time == {second}) {{ {command} }}{for_each}\n");
    }
    rules
}

#[test]
fn no_script_asks_a_child_for_what_they_must_not_do() {
    let mut jumps_for_the_other = 0;
    for seed in 0..48 {
        let mut chance = Chance::new(seed);
        let place = chance.below(2);
        let limited = must_not_jump(seed % 2 == 0);
        let mut profiles = [Profile::default(), Profile::default()];
        profiles[place] = limited.clone();
        let postures = Library::builtin().postures();
        let ruled_out: Vec<_> = postures.filter(|it| !limited.suits(it)).collect();

        let rules = random_rules(&mut chance);
        let mut room = Room::new(&profiles, &rules);
        // Some of the children go away after joining, and come back to whatever Max is doing.
        let returns_at = chance.below(2) * chance.below(300);
        let mut steps_addressed = LANDING_STEPS;
        for step in 0..20 * 25 {
            room.bodies[place].is_in_view = step == 0 || step >= returns_at;
            let was_others_turn = room.game.turn() == Some(1 - place);
            room.cues.clear();
            room.step();
            if room.game.turn() == Some(1 - place) {
                steps_addressed = 0;
                jumps_for_the_other += u32::from(is_max_in_the_air(&room));
            } else {
                steps_addressed += 1;
            }
            if steps_addressed > LANDING_STEPS {
                assert!(
                    !is_max_in_the_air(&room),
                    "seed {seed}, step {step}:\n{rules}"
                );
                assert_eq!(room.game.scene().max.seated, limited.seated, "seed {seed}");
            }
            for cue in room
                .cues
                .iter()
                .filter(|_| !was_others_turn && steps_addressed > 1)
            {
                if let Cue::Say { text, .. } = cue {
                    let asks = ruled_out
                        .iter()
                        .any(|it| it.command == *text || it.description == *text);
                    assert!(!asks, "seed {seed} says {text}:\n{rules}");
                }
            }
        }
        room.lines.extend(room.game.stop("quit").events);
        for trial in room.trials_of(place) {
            let is_ruled_out = ruled_out
                .iter()
                .any(|it| it.name == trial.posture || trial.steps.contains(&it.name));
            assert!(
                !is_ruled_out || trial.reason == Some(Reason::Profile),
                "seed {seed}: {trial:?}"
            );
        }
    }
    assert!(jumps_for_the_other > 0);
}

#[test]
fn the_child_who_may_jump_is_asked_to_in_their_own_turn() {
    let mut room = Room::new(
        &[must_not_jump(true), Profile::default()],
        r#"DemonstrateAnimatedPose("jump");
           when (Time == 1) { GiveTurn(2); DemonstrateAnimatedPose("jump"); }"#,
    );
    let mut has_jumped = false;
    for _ in 0..8 * 25 {
        room.step();
        has_jumped |= is_max_in_the_air(&room);
    }
    for (place, reason) in [(0, Reason::Profile), (1, Reason::OtherPlayer)] {
        assert_eq!(room.outcomes_of(place), [(Outcome::Skipped, Some(reason))]);
    }
    assert!(has_jumped && !room.game.scene().max.seated);
    assert_eq!(room.game.asking_of(1).unwrap().0.posture, "jump");
    assert!(room.game.asking_of(0).is_none());
}

/// How far Max's lower knee is below his hips. That is little while he sits.
fn thigh_drop_m(room: &Room) -> f32 {
    let figure = room.game.scene().max.figure;
    let knees = Side::BOTH.map(|side| figure.at(Joint::Knee(side)).y);
    figure.at(Joint::Pelvis).y - knees[0].min(knees[1])
}

fn has_a_hand_up(figure: &Figure) -> bool {
    let mut hands = Side::BOTH.into_iter().map(|it| figure.at(Joint::Hand(it)));
    hands.any(|hand| hand.y > figure.at(Joint::Head).y)
}

#[test]
fn max_mirrors_a_standing_child_from_his_chair_if_another_sits() {
    let mut room = Room::new(&[Profile::default(), must_not_jump(true)], "MaxMirrors();");
    for posture in ["jump", "kick", "one-leg", "arms-up"] {
        room.bodies[0].does(posture);
        for _ in 0..3 * 25 {
            room.step();
            assert!(thigh_drop_m(&room) < 0.08, "{posture}");
        }
    }
    assert!(has_a_hand_up(&room.game.scene().max.figure));
}

#[test]
fn max_does_not_mirror_what_suits_only_the_child_who_does_it() {
    let forbidding = |name: &str| Profile {
        forbid: vec![name.into()],
        ..Profile::default()
    };
    for (other, posture, is_mirrored) in [
        (Profile::default(), "jumping-jack", true),
        (forbidding("jump"), "jumping-jack", false),
        (forbidding("arms-up"), "arms-up", false),
        (forbidding("jump"), "arms-up", true),
    ] {
        let mut room = Room::new(&[Profile::default(), other], "MaxMirrors();");
        room.bodies[0].does(posture);
        room.play(6);
        let mut has_mirrored = false;
        for _ in 0..3 * 25 {
            room.step();
            has_mirrored |= has_a_hand_up(&room.game.scene().max.figure);
        }
        assert_eq!(has_mirrored, is_mirrored, "{posture}");
    }
}

#[test]
fn max_shows_a_shape_sitting_or_standing_as_the_turn_has_it() {
    for (turn, is_seated) in [(0, true), (1, true), (2, false)] {
        let state = format!("GiveTurn({turn}); MakeShape(1);");
        let mut room = Room::new(&[must_not_jump(true), Profile::default()], &state);
        room.play(5);
        assert!(room.game.scene().max.demonstrating);
        assert_eq!(thigh_drop_m(&room) < 0.08, is_seated, "turn {turn}");
    }
}
