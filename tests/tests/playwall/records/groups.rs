//! Each child of a group has a session of their own, with only what a replay needs of anybody else.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use game::{
    Action, Event, Game, GameFiles, Input, Member, Package, PuppetGroup, Seat, Senses, Temper,
    TimedVoice,
};
use glam::Vec3;
use records::{DataFolder, Details, Recorder, Step};
use runner::people::SourceName;
use runner::{LogHeader, Logbook, STEP};
use serde_json::{Value, json};

use super::exports::rows;
use super::formats::room_with;
use super::{PASSWORD, tree, trial_lines};
use crate::studio_files::Page;
use crate::support::{Room, json_lines};

/// It has both names in a variable, a label and a line of Max's as its session starts. Who has
/// raised a hand is known only from their body.
pub const TURNS: &str = r#"
var both = "";
var turns = 0;

State "Waiting" {
    ForPlayers(1, 4);
    when (ChildPresent) {
        StartSession();
        both = OfPlayer(1, ChildName) + " and " + OfPlayer(PlayerCount, ChildName);
        Remember(both, both);
        MaxSays("Hello, " + both + "!");
        MaxSays("Off we go, " + both + "!");
        NextState = "Rest";
    }
}

State "Rest" {
    when (Time == 3) { NextTurn(); NextState = "Turn"; }
}

State "Turn" {
    turns += 1;
    Note("turn of", ChildName);
    DemonstrateAnimatedPose("arms-up");
    when (BodyY("left-hand") > BodyY("head")) { Note("raised a hand", ThisPlayer); } with: EachPlayer = true;
    when (Time == 8) { EndTrial(); }
    when (TrialOutcome != null && turns < 4) { NextState = "Rest"; }
    when (TrialOutcome != null) { NextState = "Goodbye"; }
}

State "Goodbye" {
    when (Time == 1) { EndSession("finished"); NextState = "Waiting"; }
}
"#;

/// The ID and the name of each child. No word of Playwall's own has one inside it.
const ZOE: [&str; 2] = ["kid-zq71", "Zoë Quillfeather"];
const IDRIS: [&str; 2] = ["kid-iv38", "Idris Vantongeren"];

fn clinic(children: [[&str; 2]; 2]) -> Room {
    let room = Room::new();
    room.write("turns.acta", TURNS);
    for [id, name] in children {
        room.run(&["child", "add", id, "--name", name]).ok();
    }
    room
}

impl Room {
    /// Plays in a group, and gives the ID of each session.
    fn sessions_of_group(&self, game: &str, tempers: &str, more: &[&str]) -> Vec<String> {
        let children = format!("{},{}", ZOE[0], IDRIS[0]);
        let source = format!("puppet:{tempers}");
        let play = ["play", game, "--child", &children, "--source", &source];
        let printed = self.run(&[&play, &["--headless", "--fast"][..], more].concat());
        let id = |log: &str| log.rsplit('/').nth(1).unwrap().to_owned();
        printed.ok().lines().map(id).collect()
    }

    /// The lines of a session's recording.
    fn recording_of(&self, id: &str) -> Vec<Value> {
        let files = self.contents(&format!("data/sessions/{id}"));
        let recording = files.iter().find(|it| it.0.ends_with("senses.jsonl.gz"));
        json_lines(&recording.unwrap().1)
    }

    /// Every file that is a child's own, byte for byte.
    fn files_of(&self, child: &str, session: &str) -> Vec<(PathBuf, Vec<u8>)> {
        let mut paths = tree(&self.path(format!("data/sessions/{session}")));
        paths.push(self.path(format!("data/children/{child}.json")));
        paths.retain(|path| path.is_file());
        let read = |path: PathBuf| (path.file_name().unwrap().into(), fs::read(path).unwrap());
        paths.into_iter().map(read).collect()
    }
}

/// The people of each step that has any.
fn people_in(recording: &[Value]) -> Vec<&Value> {
    let lists = recording.iter().filter_map(|it| it["people"].as_array());
    lists.flatten().collect()
}

/// Checks that watching a session gives its log again, without leaving its script, and that today's
/// judge agrees. Gives the game as it was halfway through.
#[track_caller]
fn assert_replays(room: &Room, id: &str) -> Game {
    let data = DataFolder::new(room.path("data"));
    let session = data.session(id).unwrap();
    let mut replayed = Vec::new();
    let mut halfway = None;
    let look = |game: &Game, _, output: game::Output| {
        assert!(!game.is_following_log(), "at {} s", game.session_time_s());
        replayed.extend(output.events.iter().map(|line| json!(line)));
        if game.session_time_s() >= session.length_s / 2.0 {
            halfway.get_or_insert_with(|| game.clone());
        }
    };
    data.replay(&session).unwrap().watch(look).unwrap();
    let log = room.log_of(id);
    let mut logged = json_lines(&log);
    logged.retain(|line| line["event"] != "measures");
    assert_eq!(replayed[1..], logged[1..]);

    let ran = room.run(&["replay", id]);
    assert!(ran.err.contains("the same trials"), "{}", ran.err);
    assert_eq!(trial_lines(&ran.ok()), trial_lines(&log));
    halfway.unwrap()
}

#[test]
fn no_byte_of_a_childs_session_or_export_has_the_others_name_id_or_body() {
    let room = clinic([ZOE, IDRIS]);
    let note = format!("Zoë and Idris ({}, {}) shared", ZOE[0], IDRIS[0]);
    let ids = room.sessions_of_group("turns.acta", "able+needs-help", &["--note", &note]);
    assert!(ids.len() == 2 && ids[0] != ids[1]);
    for id in &ids {
        let why = "Idris stood in front of Zoë";
        room.run(&["correct", id, "1", "--score", "1", "--why", why])
            .ok();
    }
    let firsts = [0, 1].map(|place| json_lines(&room.log_of(&ids[place])).remove(0));
    assert!(firsts[0]["group"].is_string() && firsts[0]["group"] == firsts[1]["group"]);
    assert!(room.log_of(&ids[0]).contains("Hello, {name} and Orange!"));
    assert!(room.log_of(&ids[1]).contains("Hello, Blue and {name}!"));

    for (own, [child, _], [other_child, other_name]) in [(0, ZOE, IDRIS), (1, IDRIS, ZOE)] {
        let other = 1 - own;
        assert!(firsts[own]["child"] == child && firsts[own]["player"] == own + 1);
        let mut files = room.contents(&format!("data/sessions/{}", ids[own]));
        for format in ["csv", "json", "sql", "studio"] {
            room.does(&format!(
                "export --child {child} --format {format} --out {child}"
            ));
        }
        room.does(&format!("report {} --names --out {child}/r.html", ids[own]));
        room.does(&format!(
            "report --child {child} --names --out {child}/c.html"
        ));
        files.extend(room.contents(child));

        let others = room.recording_of(&ids[other]);
        let identity = room.text(format!("data/children/{other_child}.json"));
        let identity: Value = serde_json::from_str(&identity).unwrap();
        let mut secrets = vec![
            other_child.to_owned(),
            identity["identity"].as_str().unwrap().to_owned(),
            ids[other].clone(),
            people_in(&others)[0]["joints"].to_string(),
        ];
        secrets.extend(other_name.split(' ').map(String::from));
        for (path, text) in &files {
            let searched = format!("{} {text}", path.display());
            for secret in &secrets {
                assert!(!searched.contains(secret), "{secret} in {}", path.display());
            }
        }

        let recording = room.recording_of(&ids[own]);
        let numbers = |lines: &[Value]| -> BTreeSet<u64> {
            let people = people_in(lines).into_iter();
            people.map(|it| it["id"].as_u64().unwrap()).collect()
        };
        assert!(numbers(&recording).len() == 1 && numbers(&recording) != numbers(&others));
        let changes_to = |place: usize, field: &str| {
            let changes = recording.iter().map(|line| &line["percepts"][place][field]);
            changes.filter(|change| !change.is_null()).count()
        };
        // The stand-in is given in the first step, and never moves.
        for field in ["body", "hands"] {
            assert!(changes_to(own, field) > 20 && changes_to(other, field) == 1);
        }
        let start = recording[0]["state"].as_str().unwrap();
        assert_eq!(start.matches("size_and_tilt:Some").count(), 1, "{start}");
        assert_eq!(start.matches("reading:Some").count(), 1, "{start}");
        assert!(room.log_of(&ids[own]).contains("\"event\":\"measures\""));
    }
}

#[test]
fn a_recording_has_only_the_others_settings_that_steer_the_game_and_its_export_says_so() {
    let room = clinic([ZOE, IDRIS]);
    room.does(&format!("child set {} --longest 5", ZOE[0]));
    let settings = "--seated --tolerance 1.75 --longest 7 --postures clap";
    room.does(&format!("child set {} {settings}", IDRIS[0]));
    let ids = room.sessions_of_group("turns.acta", "able+able", &[]);
    let starts = [0, 1].map(|place| room.recording_of(&ids[place])[0]["state"].to_string());
    for idle in [
        "tolerance:1.75",
        "longest_min:Some(7",
        r#"postures:[\"clap"#,
    ] {
        assert!(
            starts[1].contains(idle) && !starts[0].contains(idle),
            "{idle}"
        );
    }
    assert!(starts[0].contains("seated:true") && starts[1].contains("longest_min:Some(5"));
    for id in &ids {
        assert_replays(&room, id);
    }

    let alone = room.session("turns.acta --source puppet:able");
    for (id, format, is_told) in [
        (&ids[0], "studio", true),
        (&ids[0], "csv", false),
        (&alone, "studio", false),
    ] {
        let ran = room.run(&["export", id, "--format", format, "--out", "e"]);
        let has_warning = ran.err.contains("the other players' settings");
        assert_eq!(has_warning, is_told, "{format}: {}", ran.err);
        ran.ok();
    }
}

#[test]
fn a_colour_that_stands_for_a_name_has_a_capital_in_spanish_too() {
    let room = clinic([ZOE, IDRIS]);
    room.does(&format!("child set {} --longest 0.5", ZOE[0]));
    let ids = room.sessions_of_group("take-turns", "able+able", &["--language", "es"]);
    let log = room.log_of(&ids[1]);
    assert!(log.contains("Azul") && !log.contains("azul"), "{log}");
}

#[test]
fn a_name_that_is_shared_or_inside_the_others_stays_out_of_both_sessions() {
    for names in [
        ["Marguerite", "Marguerite"],
        ["Marguerite", "Marguerite Ysolde"],
    ] {
        let room = clinic([[ZOE[0], names[0]], [IDRIS[0], names[1]]]);
        for id in room.sessions_of_group("turns.acta", "able+able", &[]) {
            for (path, text) in room.contents(&format!("data/sessions/{id}")) {
                let has_a_name = text.contains("Marguerite") || text.contains("Ysolde");
                assert!(!has_a_name, "{}", path.display());
            }
            assert_replays(&room, &id);
        }
    }
}

#[test]
fn exporting_backing_up_erasing_and_restoring_one_child_leave_the_others_bytes_and_replay() {
    let room = clinic([ZOE, IDRIS]);
    let ids = room.sessions_of_group("turns.acta", "out-of-turn+able", &[]);
    let before = room.files_of(IDRIS[0], &ids[1]);
    assert_eq!(before.len(), 4);
    room.does(&format!(
        "export --child {} --format studio --out e",
        ZOE[0]
    ));
    let backup = room.back_up("backup.zip");
    room.does(&format!("erase {} --yes", ZOE[0]));
    assert_eq!(room.files_of(IDRIS[0], &ids[1]), before);
    room.restore(&backup).ok();
    assert_eq!(room.ids(""), ids[1..]);
    assert_eq!(room.files_of(IDRIS[0], &ids[1]), before);
    assert!(!room.does("audit").contains(&ids[1]));

    let group = assert_replays(&room, &ids[1]).scene().group.unwrap();
    let drawn = |place: usize| {
        let player = &group.players[place];
        (&*player.name, player.is_plain, player.reflection.is_some())
    };
    assert_eq!(drawn(0), ("Blue", true, true));
    assert_eq!(drawn(1), (IDRIS[1], false, true));
    let report = room.report(&ids[1]);
    assert_eq!(report.0.matches("class=\"pair\"").count(), 2);
}

#[test]
fn the_studio_shows_one_childs_exported_session_to_its_end() {
    let room = room_with("3/group");
    let id = room.ids("").remove(0);
    room.run_at(0, &["export", &id, "--format", "studio", "--out", "e.zip"])
        .ok();
    let mut page = Page::default();
    let open = json!({"ask": "open", "name": "e.zip", "password": PASSWORD});
    page.ask(open, &fs::read(room.path("e.zip")).unwrap())
        .unwrap();
    let watch = json!({"ask": "watch", "id": format!("{id}/")});
    page.ask(watch, &[]).unwrap();
    let advance = json!({"ask": "advance", "ms": 600_000, "speaking": false, "until_rule": false});
    let last = page.ask(advance, &[]).unwrap();
    assert!(last["isOver"] == true && last["badge"].is_null(), "{last}");
    assert_eq!(last["players"].as_array().unwrap().len(), 2);
}

/// The senses of three places, `now_s` into play. The therapist starts with the first player alone,
/// who is later mixed up with a bystander. The second joins late, and the third never does.
fn with_troubles(mut senses: Senses, now_s: f32) -> Senses {
    let mut bystander = senses.people[0].clone();
    bystander.skeleton = bystander.skeleton.map(|joint| joint * 1.4 + Vec3::X);
    let is_unsure = (14.0..17.0).contains(&now_s);
    if is_unsure {
        senses.people[0].skeleton = bystander.skeleton.clone();
    }
    let first = Seat {
        is_unsure,
        ..Seat::of(senses.people[0].id)
    };
    let second = Seat {
        person: senses.people.get(1).map(|it| it.id).filter(|_| now_s > 6.0),
        ..Seat::default()
    };
    senses.seats = vec![first, second, Seat::default()];
    bystander.id = 99;
    senses.people.insert(0, bystander);
    senses
}

/// Plays a session of [`TURNS`] with those troubles, and logs it as the wall's loop does.
fn play_with_troubles(logbook: &mut Logbook) {
    let files = GameFiles::new("turns", "turns.acta", TURNS.as_bytes());
    let package = Package::check(files).package.unwrap();
    let mut game = Game::for_group(package.into(), vec![Member::default(); 3], 1);
    let mut children = PuppetGroup::new(&[Temper::Able; 3], 1);
    let mut voice = TimedVoice::default();
    for count in 0..3000 {
        children.step(STEP, &game);
        let mut senses = children.senses(STEP);
        if senses.people.is_empty() {
            continue;
        }
        senses = with_troubles(senses, (STEP * count).as_secs_f32()).rounded();
        voice.advance(STEP);
        senses.inputs.extend(voice.finished());
        if game.is_joining() && game.has_joined(0) {
            senses.inputs.push(Input::Therapist(Action::Skip));
        }
        let percepts = game.perceive(STEP, &senses);
        let output = game.respond(STEP, &percepts);
        output.cues.iter().for_each(|cue| voice.play(cue));
        logbook.step(Step::Played {
            dt: STEP,
            senses,
            percepts: percepts.players,
            course: game.course().clone(),
        });
        for (at, line) in output.events.iter().enumerate() {
            match line.event {
                Event::Session => logbook.begin(&game, &output.events[at..], &output.cues),
                _ => logbook.write_for_each(&game, line, || None),
            }
        }
        if logbook.has_ended() {
            return;
        }
    }
    panic!("the session did not end");
}

#[test]
fn a_latecomer_is_recorded_but_no_bystander_or_absent_child_and_nobody_while_in_doubt() {
    let room = Room::new();
    let header = LogHeader {
        child: None,
        identity: None,
        source: SourceName::Puppet(Temper::Able),
        seed: 1,
        details: Details::default(),
        visit: None,
    };
    let recorder = Recorder::start(&DataFolder::new(room.path("data")));
    let mut logbook = Logbook::new(Some(recorder.unwrap()), header);
    play_with_troubles(&mut logbook);
    let logs = logbook.finish().unwrap();
    assert_eq!((logs.len(), room.ids("").len()), (2, 2));

    for (place, log) in logs.iter().enumerate() {
        let id = log.to_str().unwrap().rsplit('/').nth(1).unwrap();
        let (mut seat, mut people) = (Value::Null, Vec::new());
        let mut steps_withheld = 0;
        for step in &room.recording_of(id)[1..] {
            seat = step["seats"].get(place).cloned().unwrap_or(seat);
            people = step["people"].as_array().cloned().unwrap_or(people);
            assert!(people.iter().all(|person| person["id"] == seat["person"]));
            if seat["is_unsure"] == true || seat["person"].is_null() {
                assert!(people.is_empty());
                steps_withheld += 1;
            }
        }
        assert!(steps_withheld > 30);
        assert!(!trial_lines(&room.log_of(id)).is_empty());
        assert_replays(&room, id);
    }
}

/// Bubbles places its targets by each player's body, and hears of their touches.
#[test]
fn each_childs_session_of_a_built_in_game_replays_alone() {
    for (game, tempers) in [("bubbles", "able+wanders"), ("together", "needs-help+able")] {
        let room = clinic([ZOE, IDRIS]);
        room.does(&format!("child set {} --longest 0.75", ZOE[0]));
        for id in room.sessions_of_group(game, tempers, &[]) {
            assert!(!trial_lines(&room.log_of(&id)).is_empty(), "{game}");
            assert_replays(&room, &id);
        }
    }
}

#[test]
fn reports_mark_a_group_and_give_its_waits_but_only_a_goal_for_its_game_counts_it() {
    let room = clinic([ZOE, IDRIS]);
    let child = ZOE[0];
    room.does(&format!("child goal {child} Copying --percent 80"));
    room.does(&format!(
        "child goal {child} Turns --percent 80 --game turns"
    ));
    let ids = room.sessions_of_group("turns.acta", "out-of-turn+able", &[]);

    let patient = room.report(&ids[1]);
    patient.assert_says("Played in a group of 2.");
    assert_eq!(
        patient.tile("Without going out of turn"),
        "100% (2 of 2 waits)"
    );
    let hasty = room.report(&ids[0]);
    assert_eq!(hasty.tile("Without going out of turn"), "0% (0 of 2 waits)");
    let page = room.report(&format!("--child {child}"));
    let compared = page.rows("alone and in a group");
    assert!(compared[0].starts_with("Alone | 0 |") && compared[1].starts_with("In a group | 1 |"));
    page.assert_says("turns in a group of 2");
    for (reader, words) in [
        ("note", "in a group of 2"),
        ("parent", "Your child played 1 game together with others."),
    ] {
        room.does(&format!("report --child {child} --for {reader} --out page"));
        assert!(room.text("page").contains(words), "{reader}");
    }
    room.report("--for caseload").assert_says("group of 2");
    assert_eq!(room.does("sessions").matches("in a group of 2").count(), 2);

    room.does(&format!("export --child {child} --out e"));
    let table = |name: &str| rows(&room.text(format!("e/{name}.csv")), b',');
    let session = &table("sessions")[0];
    assert!(session["player"] == "1" && session["players"] == "2");
    assert_eq!(room.listed("")[0]["group"], session["group_id"]);
    let waits = table("waits");
    assert!(waits.len() == 2 && waits.iter().all(|wait| wait["out_of_turn"] == "1"));
    let days = table("child_goal_days");
    assert!(days.len() == 1 && days[0]["goal"] == "2", "{days:?}");
}

/// The sample has one child's sessions of Bubbles and of taking turns. The other has been erased.
#[test]
fn a_groups_recordings_of_format_3_replay_and_keep_their_waits() {
    let room = room_with("3/group");
    let sessions = room.listed("");
    assert!(sessions[1]["turns_waited"] == 2 && sessions[1]["out_of_turn"] == 2);
    for session in sessions {
        assert!(session["player"] == 2 && session["players"] == 2);
        assert_replays(&room, session["session"].as_str().unwrap());
    }
}
