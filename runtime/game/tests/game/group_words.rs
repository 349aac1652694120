//! The words for groups, as a therapist's script uses them. The players stand just as each test
//! puts them.

use std::sync::Arc;

use body::{Build, Figure, Limb, Person, Sensing, Side, Stance};
use game::{
    Checked, Event, Game, GameFiles, Input, Member, NoteValue, Outcome, Package, Profile,
    Rehearsal, Seat, Senses, SideUsed, Team, Temper, TrialRecord,
};
use glam::{Affine3A, Vec3};

use crate::harness::STEP;

fn check(script: &str) -> Checked {
    let mut files = GameFiles::new("t", "t.acta", script.as_bytes());
    for name in ["dot.svg", "star.svg"] {
        files.add(name, b"<svg/>".as_slice().into());
    }
    Package::check(files)
}

/// One player's body in the room.
#[derive(Clone, Copy)]
struct Standing {
    stance: Stance,
    at: Vec3,
    is_away: bool,
    /// With this, the camera has no depth, and takes the player to be so many times as far off.
    guessed_scale: Option<f32>,
}

/// A game whose script is in its one state of play, and answers `questions`.
struct Room {
    package: Arc<Package>,
    game: Game,
    players: Vec<Standing>,
    questions: Vec<&'static str>,
    notes: Vec<String>,
    trials: Vec<(Option<usize>, TrialRecord)>,
    problem: Option<String>,
}

impl Room {
    fn of(count: usize, play: &str, questions: &[&'static str]) -> Self {
        Self::new(vec![Profile::default(); count], play, questions)
    }

    fn new(profiles: Vec<Profile>, play: &str, questions: &[&'static str]) -> Self {
        let mut script = format!(
            r#"State "Wait" {{
                ForPlayers(1, 4);
                when (ChildPresent) {{ StartSession(); NextState = "Play"; }}
            }}
            State "Play" {{ {play} }}"#
        );
        for (key, question) in questions.iter().enumerate() {
            script += &format!(
                r#"when (ReleasedButton == "{key}") {{ Note("is", "" + ({question})); }}"#
            );
        }
        let checked = check(&script);
        let errors = checked.errors.concat();
        let package = Arc::new(checked.package.unwrap_or_else(|| panic!("{errors}")));
        // The screen is a mirror, so its left is the right of the camera's picture.
        let standing = |place: usize| Standing {
            stance: Stance::rest(),
            at: Vec3::new(0.75 - 1.5 * place as f32, -0.8, -2.5),
            is_away: false,
            guessed_scale: None,
        };
        let players = (0..profiles.len()).map(standing).collect();
        let members = profiles.into_iter().map(Member::from).collect();
        let mut room = Self {
            game: Game::for_group(package.clone(), members, 1),
            package,
            players,
            questions: questions.into(),
            notes: Vec::new(),
            trials: Vec::new(),
            problem: None,
        };
        for _ in 0..50 {
            if !room.game.is_in_session() && room.problem.is_none() {
                room.step(Vec::new());
            }
        }
        room
    }

    fn step(&mut self, inputs: Vec<Input>) {
        let mut senses = Senses {
            inputs,
            ..Senses::default()
        };
        for (id, player) in (1..).zip(&self.players) {
            let figure = Figure::new(&Build::standard(), &player.stance);
            let mut skeleton = figure.skeleton(Affine3A::from_translation(player.at));
            if let Some(scale) = player.guessed_scale {
                skeleton = skeleton.map(|joint| joint * scale);
                skeleton.sensing = Sensing::Estimated;
            }
            if !player.is_away {
                senses.people.push(Person { id, skeleton });
            }
            if self.players.len() > 1 {
                senses.seats.push(Seat::of(id));
            }
        }
        let output = self.game.step(STEP, &senses.rounded());
        self.problem = self.problem.take().or(output.problem);
        for line in output.events {
            match line.event {
                Event::Note {
                    value: NoteValue::Text(text),
                    ..
                } => self.notes.push(text),
                Event::Trial(record) => self.trials.push((line.player, record)),
                _ => {}
            }
        }
    }

    fn wait(&mut self, seconds: u32) {
        for _ in 0..seconds * 25 {
            self.step(Vec::new());
        }
        assert_eq!(self.problem, None);
    }

    /// The players take these stances, and hold them for a second.
    fn pose(&mut self, stances: &[Stance]) {
        for (player, stance) in self.players.iter_mut().zip(stances) {
            player.stance = *stance;
        }
        self.wait(1);
    }

    /// Lets go of a key, and gives what the script notes.
    fn release(&mut self, key: &str) -> String {
        self.notes.clear();
        self.step(vec![Input::Released(key.into())]);
        self.notes.join(" ")
    }

    /// The answer to each question, with spaces between.
    fn answers(&mut self) -> String {
        let keys = 0..self.questions.len();
        let answers: Vec<_> = keys.map(|key| self.release(&key.to_string())).collect();
        assert_eq!(self.problem, None);
        answers.join(" ")
    }

    fn numbers(&mut self) -> Vec<f64> {
        let answers = self.answers();
        answers.split(' ').map(|it| it.parse().unwrap()).collect()
    }
}

/// Straight arms, lifted sideways by so many degrees.
fn arms(left: f32, right: f32) -> Stance {
    let mut stance = Stance::rest();
    for (side, degrees) in [(Side::Left, left), (Side::Right, right)] {
        if degrees > 0.0 {
            let (sin, cos) = libm::sincosf(degrees.to_radians());
            stance.arms[side.index()] = [Vec3::new(sin * side.sign(), -cos, 0.0); 3];
        }
    }
    stance
}

fn seated() -> Profile {
    Profile {
        seated: true,
        ..Profile::default()
    }
}

#[test]
fn with_one_player_every_word_has_its_plain_meaning() {
    let questions = [
        "PlayerCount",
        "ThisPlayer",
        "PlayerColour",
        "IsPartner",
        "Turn",
        "StageX",
        "TouchedBy",
        "AreTouching(1)",
        "AreMatching(1, 2)",
        "OfPlayer(2, ThisPlayer)",
        "HowMany(true)",
    ];
    let mut room = Room::of(1, "NextTurn();", &questions);
    assert_eq!(room.answers(), "1 1 blue false 1 0 null false false null 1");
}

#[test]
fn turns_go_round_those_in_view_and_go_on_after_everyones() {
    let play = r#"when (ReleasedButton == "next") { NextTurn(); }
        when (ReleasedButton == "all") { EveryonesTurn(); }
        when (ReleasedButton == "fourth") { GiveTurn(4); }"#;
    let mut room = Room::of(3, play, &["Turn", "ThisPlayer", "StageX"]);
    let after = |room: &mut Room, key| {
        room.release(key);
        room.answers()
    };
    assert_eq!(room.answers(), "0 0 0");
    assert_eq!(after(&mut room, "next"), "1 1 -115");
    assert_eq!(after(&mut room, "all"), "0 0 0");
    assert_eq!(after(&mut room, "next"), "2 2 0");
    room.players[2].is_away = true;
    room.wait(3);
    assert_eq!(after(&mut room, "next"), "1 1 -115");
    room.release("fourth");
    assert!(room.problem.unwrap().contains("there is no player 4"));
}

#[test]
fn on_everyones_turn_a_word_about_one_child_speaks_for_those_in_view() {
    let questions = [
        r#"IsDoing("arms-up")"#,
        r#"Anyone(IsDoing("arms-up"))"#,
        r#"Repetitions("arms-up")"#,
        "AnimationRecognized",
        "Round(Distance)",
        "ChildIsSeated",
        r#"CanUse("left-leg")"#,
        r#"OfPlayer(1, CanUse("left-leg"))"#,
    ];
    let mut room = Room::new(vec![Profile::default(), seated()], "", &questions);
    room.players[1].at.z = -3.1;
    room.wait(1);
    room.pose(&[arms(170.0, 170.0), Stance::rest()]);
    room.wait(1);
    assert_eq!(room.answers(), "false true 0 null 3 true false true");
    room.players[1].is_away = true;
    room.players[0].at.z = -2.2;
    room.wait(3);
    assert_eq!(room.answers(), "true true 1 arms-up 2 true false true");
}

#[test]
fn each_player_has_their_own_memory_until_the_next_session() {
    let play = r#"Remember("stars", 5);
        when (ReleasedButton == "add" && ThisPlayer == 2) {
            Remember(" STARS", Recall("stars") + 1);
        } with: EachPlayer = true;
        when (ReleasedButton == "anew") { StartSession(); }"#;
    let questions = [
        r#"Recall("stars")"#,
        r#"OfPlayer(1, Recall("stars"))"#,
        r#"OfPlayer(2, Recall("stars"))"#,
    ];
    let mut room = Room::of(2, play, &questions);
    assert_eq!(room.answers(), "5 5 5");
    room.release("add");
    assert_eq!(room.answers(), "null 5 6");
    room.release("anew");
    assert_eq!(room.answers(), "0 0 0");
}

#[test]
fn what_is_remembered_as_a_session_starts_is_stored_with_it() {
    let mut room = Room::of(1, r#"Remember("stars", 5);"#, &[r#"Recall("stars")"#]);
    let stored = serde_json::to_string(&room.game.session_start()).unwrap();
    let start = serde_json::from_str(&stored).unwrap();
    room.game = Game::from_start(room.package.clone(), start).unwrap();
    assert_eq!(room.answers(), "5");
}

#[test]
fn each_touches_their_own_target_from_their_own_spot_and_has_their_own_reach() {
    let play = r#"when (Time == 0.4) {
            BeginTrial("reach");
            if (ThisPlayer == 1) {
                ShowSprite(1, "dot", StageX + BodyX("left-shoulder") - 42, BodyY("left-shoulder"), 20);
            } else {
                ShowSprite(2, "dot", StageX + BodyX("right-shoulder") + 36, BodyY("right-shoulder"), 20);
            }
            MakeTarget(ThisPlayer, "hand");
        } with: EachPlayer = true;
        when (SpriteTouched) { EndTrial("matched"); Note("by", "" + TouchedBy); } with: EachPlayer = true;"#;
    let mut room = Room::of(2, play, &[]);
    room.wait(1);
    let sprites = room.game.scene().playfield.sprites;
    let owners: Vec<_> = sprites.iter().map(|sprite| sprite.player).collect();
    assert_eq!(owners, [Some(0), Some(1)]);
    room.pose(&[Stance::rest(), arms(0.0, 90.0)]);
    room.pose(&[arms(90.0, 0.0)]);
    assert_eq!(room.notes, ["2", "1"]);
    let expected = [(1, SideUsed::Right, 36.0), (0, SideUsed::Left, 42.0)];
    assert_eq!(room.trials.len(), expected.len());
    for ((player, trial), (place, side, figures_cm)) in room.trials.iter().zip(expected) {
        assert_eq!((*player, trial.side), (Some(place), Some(side)));
        // The child is 120 cm tall, and their figure 110.
        let off_cm = trial.reach_cm.unwrap() - figures_cm * 120.0 / 110.0;
        assert!(off_cm.abs() < 2.5, "{trial:?}");
    }
}

#[test]
fn a_waiting_player_cannot_win_anothers_target_but_can_win_anybodys() {
    let play = r#"when (Time == 0.4) {
            GiveTurn(2);
            ShowSprite("dot", "dot", OfPlayer(1, StageX + BodyX("right-shoulder")) + 40, BodyY("right-shoulder"), 20);
            MakeTarget("dot", "hand");
        }
        when (ReleasedButton == "free") { MakeTargetFor(0, "dot", "hand"); }
        when (WentOutOfTurn) { Note("early", "early " + ThisPlayer); } with: EachPlayer = true;
        when (SpriteTouched) { Note("won", "won " + TouchedBy); }"#;
    let mut room = Room::of(2, play, &[]);
    room.wait(1);
    room.pose(&[arms(0.0, 90.0)]);
    assert_eq!(room.notes, ["early 1"]);
    room.release("free");
    room.wait(1);
    assert!(room.notes.is_empty(), "the hand was there already");
    room.pose(&[Stance::rest()]);
    room.pose(&[arms(0.0, 90.0)]);
    assert_eq!(room.notes, ["won 1"]);
}

#[test]
fn a_figure_travels_within_its_own_lane_with_what_it_carries() {
    let play = r#"LetChildTravel(8);
        when (ThisPlayer == 2) { ShowSprite("hat", "dot", 0, 0, 20); AttachSprite("hat", "chest"); } with: EachPlayer = true;"#;
    let questions = [
        r#"OfPlayer(1, BodyX("chest"))"#,
        r#"OfPlayer(2, BodyX("chest"))"#,
        r#"SpriteX("hat")"#,
    ];
    let mut room = Room::of(2, play, &questions);
    room.wait(1);
    room.players[1].at.x += 0.5;
    room.wait(2);
    let numbers = room.numbers();
    for (found, expected) in numbers.iter().zip([0.0, -40.0, 25.0]) {
        assert!((found - expected).abs() < 1.0, "{numbers:?}");
    }
}

#[test]
fn each_paints_in_their_own_colour_beside_their_own_figure() {
    let play = r#"when (true) { PaintWith("right-hand", PlayerColour); } with: EachPlayer = true;"#;
    let mut room = Room::of(2, play, &[]);
    room.wait(1);
    room.pose(&[Stance::rest(), arms(0.0, 90.0)]);
    let paint = room.game.scene().playfield.paint;
    assert!(!paint.is_empty());
    for dab in paint {
        assert!(
            dab.colour == Team::Orange.colour() && dab.to.x > 0.65,
            "{dab:?}"
        );
    }
}

#[test]
fn hands_touch_in_the_room_and_not_merely_in_the_picture() {
    let questions = ["AreTouching(1, 2)", "AreTouching(2)", "AreTouching(3)"];
    let mut room = Room::of(3, "", &questions);
    room.pose(&[arms(0.0, 90.0), arms(90.0, 0.0)]);
    assert_eq!(room.answers(), "false false false");
    room.players[1].at.x += 0.3;
    room.wait(1);
    assert_eq!(room.answers(), "true true false");
    assert_eq!(room.game.scene().group.unwrap().touching, [[0, 1]]);

    // Without depth, a small child is taken for an adult who is further off.
    room.players[0].guessed_scale = Some(1.0);
    room.players[1].guessed_scale = Some(1.5);
    room.wait(1);
    assert_eq!(room.answers(), "true true false");

    room.players[0].guessed_scale = None;
    room.players[1].guessed_scale = None;
    room.players[1].at.z -= 0.6;
    room.wait(1);
    assert_eq!(room.answers(), "false false false");

    // A hand on the other's shoulder.
    room.players[1].at = room.players[0].at - Vec3::X * 0.7;
    room.pose(&[arms(0.0, 90.0), Stance::rest()]);
    assert_eq!(room.answers(), "true true false");
}

#[test]
fn two_match_in_the_same_shape_mirrored_or_not_but_never_at_rest() {
    let mut room = Room::of(2, "", &["AreMatching(1, 2)"]);
    for (one, other, expected) in [
        (Stance::rest(), Stance::rest(), "false"),
        (arms(170.0, 0.0), arms(160.0, 0.0), "true"),
        (arms(170.0, 0.0), arms(170.0, 170.0), "false"),
        (arms(170.0, 90.0), arms(90.0, 170.0), "true"),
        (arms(90.0, 90.0), arms(170.0, 170.0), "false"),
        (arms(90.0, 90.0), Stance::rest(), "false"),
    ] {
        room.pose(&[one, other]);
        assert_eq!(room.answers(), expected, "{one:?} {other:?}");
    }
}

#[test]
fn a_seated_child_with_one_arm_matches_a_friend_who_stands_and_uses_both() {
    let limited = Profile {
        leave_out: vec![Limb::LeftArm],
        ..seated()
    };
    let mut room = Room::new(
        vec![limited, Profile::default()],
        "",
        &["AreMatching(2, 1)"],
    );
    room.pose(&[arms(0.0, 170.0).seated(), arms(170.0, 170.0)]);
    assert_eq!(room.answers(), "true");
    room.pose(&[Stance::rest().seated(), arms(170.0, 0.0)]);
    assert_eq!(room.answers(), "false");
}

#[test]
fn the_manuals_example_gives_each_of_one_or_three_a_turn_and_a_star() {
    let page = include_str!("../../../../docs/groups.md");
    let (_, section) = page.split_once("## Writing a game for a group").unwrap();
    let checked = check(
        section
            .split("```")
            .nth(1)
            .unwrap()
            .trim_start_matches("acta"),
    );
    assert_eq!(checked.warnings, [""; 0]);
    let package = Arc::new(checked.package.unwrap());
    for count in [1, 3] {
        let players = vec![(Member::default(), Temper::Able); count];
        let mut rehearsal = Rehearsal::for_group(package.clone(), players, 1);
        let lines = (0..60 * 25).flat_map(|_| rehearsal.step(STEP).events);
        let mut trials = vec![Vec::new(); count];
        for line in lines.take_while(|line| !matches!(line.event, Event::End { .. })) {
            if let Event::Trial(record) = line.event {
                trials[line.player.unwrap_or(0)].push(record.outcome);
            }
        }
        assert_eq!(trials, vec![[Outcome::Matched; 2]; count]);
    }
}

#[test]
fn mistakes_about_players_are_found_before_play() {
    for (statements, expected) in [
        ("ForPlayers(0, 2);", "two plain numbers from 1 to 4"),
        ("ForPlayers(3, 2);", "with the smaller first"),
        ("ForPlayers(1, 2 + 1);", "two plain numbers"),
        ("ForPlayers(1, 2); ForPlayers(1, 3);", "gives other numbers"),
        ("ForPlayers(1, 2); GiveTurn(3);", "no player 3"),
        (
            "ForPlayers(1, 4); MaxSays(OfPlayer(0, ChildName));",
            "no player 0",
        ),
        (
            "ForPlayers(1, 4); Note(\"a\", AreTouching(2, 2));",
            "two different players",
        ),
        (
            "ForPlayers(1, 2); StartWorld();",
            "a world is for one child",
        ),
        ("ForPlayers(2, 2); StartTask();", "a task is for one child"),
        ("ForPlayers(2, 4); StartPlan();", "a plan is for one child"),
    ] {
        let checked = check(&format!("when (true) {{ {statements} }}"));
        let errors = checked.errors;
        assert!(
            errors.len() == 1 && errors[0].contains(expected),
            "{errors:?}"
        );
        assert!(checked.package.is_none());
    }
}

#[test]
fn a_script_is_for_one_unless_it_says_otherwise() {
    let players = |checked: Checked| checked.package.unwrap().players();
    assert_eq!(players(check("when (true) { ForPlayers(2, 3); }")), 2..=3);

    let forgetful = check("when (Anyone(IsStill)) { NextTurn(); } with: EachPlayer = true;");
    assert_eq!(forgetful.warnings.len(), 1);
    assert!(forgetful.warnings[0].contains("`Anyone` is for groups"));
    assert_eq!(players(forgetful), 1..=1);

    let older = check(
        "var Turn = 1; var everyone = 2; when (true) { Turn += Everyone; Note(\"a\", turn); }",
    );
    assert_eq!(older.warnings, [""; 0]);
    assert_eq!(players(older), 1..=1);
}
