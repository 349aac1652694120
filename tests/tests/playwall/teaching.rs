//! The teaching choices, from the command line to the log, the next session and the reports.

mod every_game;

use serde_json::{Value, json};

use crate::support::{Log, Room, json_lines};

fn run(room: &Room, line: &str) -> String {
    room.run(&line.split(' ').collect::<Vec<_>>()).ok()
}

fn choices(profile: &Value) -> Value {
    json!(["prompting", "praise", "mix", "invite", "work_arm"].map(|name| &profile[name]))
}

#[test]
fn the_choices_are_set_imported_listed_and_logged() {
    let room = Room::new();
    run(&room, "child add c01");
    run(
        &room,
        "child set c01 --prompting time-delay --praise quiet --invite=no --work-arm left --mix 70%",
    );
    room.write(
        "list.csv",
        "id;Prompting;Praise;Mix;Invite;Arm to work\nc02;Time delay;quiet;0,7;no;Left\n",
    );
    run(&room, "child import list.csv");
    let chosen = json!(["time-delay", "quiet", 0.7, false, "left"]);
    for id in ["c01", "c02"] {
        assert_eq!(
            choices(&room.json(&["child", "show", id])["profile"]),
            chosen
        );
    }
    assert!(run(&room, "child list --long").contains("time-delay, praise quiet, mix 0.7"));

    let more = ["--child", "c01", "--work-arm", "none", "--praise", "none"];
    let log = room.play("mimesis", "puppet:silent", &more);
    assert_eq!(
        choices(&log.0[0]["profile"]),
        json!(["time-delay", "none", 0.7, false, null])
    );
    assert!(log.all("heard").is_empty() && !log.all("trial").is_empty());

    room.run(&["child", "set", "c01", "--leave-out", "left-arm"])
        .refuses(&["left arm is to be worked", "choose another"]);
    assert_eq!(
        choices(&room.json(&["child", "show", "c01"])["profile"]),
        chosen
    );
}

#[test]
fn help_fades_from_session_to_session_and_only_unprompted_tries_count_as_such() {
    let room = Room::new();
    run(
        &room,
        "child add c01 --prompting most-to-least --invite=no --postures arms-up",
    );
    for level in [4, 4, 3, 3, 2, 2, 1] {
        let log = room.play("mimesis", "puppet:able", &["--child", "c01"]);
        assert_eq!(log.trials(), [format!("matched {level}")]);
    }
    let listed = json_lines(&run(&room, "sessions --json"));
    let total = |field: &str| listed.iter().flat_map(|it| it[field].as_u64()).sum::<u64>();
    assert_eq!((total("first_tries"), total("unprompted")), (7, 1));
    run(&room, "report --child c01 --simulated --out report.html");
    let report = std::fs::read_to_string(room.path("report.html")).unwrap();
    assert!(report.contains("2 at the fourth level of help"));
    assert!(!report.contains("at the fourth try"));
}

#[test]
fn sessions_under_each_way_of_prompting_replay_as_they_were() {
    let room = Room::new();
    room.write("plain.acta", crate::support::asking_for("one-arm-up"));
    for (id, way) in [("c01", "most-to-least"), ("c02", "time-delay")] {
        let settings = "--invite=no --work-arm both --praise full";
        run(
            &room,
            &format!("child add {id} --prompting {way} {settings}"),
        );
        for game in ["plain.acta", "washing-hands"].repeat(3) {
            room.play(game, "puppet:needs-help", &["--child", id]);
            let replayed = room.run(&["replay", "last"]);
            assert_eq!(
                replayed.err,
                "the replay gives the same trials as the log\n"
            );
        }
    }
}

#[test]
fn a_choice_that_does_not_exist_is_refused_with_those_that_do() {
    let room = Room::new();
    run(&room, "child add c01");
    let cases = [
        ("--prompting=errorless", "most-to-least"),
        ("--praise=loud", "quiet"),
        ("--mix=70", "70%"),
        ("--invite=perhaps", "yes or no"),
        ("--work-arm=leg", "left, right, both or none"),
    ];
    for (flag, remedy) in cases {
        let typed = room.run(&["child", "set", "c01", flag]);
        assert!(typed.code != 0 && typed.err.contains(remedy), "{flag}");
        let (column, cell) = flag[2..].split_once('=').unwrap();
        room.write("list.csv", format!("id,{column}\nc02,{cell}\n"));
        room.run(&["child", "import", "list.csv"]).refuses(&[
            "line 2",
            column,
            remedy,
            "Nobody was added",
        ]);
    }
}

#[test]
fn with_no_choice_made_mimesis_plays_as_it_did_before_there_were_any() {
    /// What Max asked for and how he helped, what came of it, and how many lines he said.
    fn course(log: &Log) -> (Vec<Value>, usize) {
        let fields = [
            "posture",
            "level",
            "shown",
            "shown_side",
            "hints",
            "outcome",
        ];
        let trials = log.all("trial").into_iter();
        let asked = trials.map(|trial| json!(fields.map(|name| &trial[name])));
        (asked.collect(), log.said().len())
    }
    let samples = [
        ("2/games/sessions/20261229-085404-frhs", ""),
        ("1/games/sessions/20261226-100656-xcgb", " --forbid jump"),
        (
            "1/data/sessions/20261225-114430-przp",
            " --forbid jump --postures arms-up,one-leg",
        ),
    ];
    for (session, settings) in samples {
        let room = Room::new();
        let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/formats");
        let before = room.log(&format!("{samples}/{session}/log.jsonl"));
        let header = &before.0[0];
        run(&room, &format!("child add c01{settings}"));
        let more = ["--child", "c01", "--seed", &header["seed"].to_string()];
        let now = room.play("mimesis", header["source"].as_str().unwrap(), &more);
        assert_eq!(course(&now), course(&before), "{session}");
    }
}
