//! `plan`, and playing what it makes.

use std::fs;

use game::plan::Plan;

use crate::support::{Log, Room};

fn plan(room: &Room, line: &str) -> Plan {
    room.does(&format!("plan {line} --out p.plan"));
    Plan::read(&fs::read_to_string(room.path("p.plan")).unwrap()).unwrap()
}

fn labels(log: &Log) -> Vec<&str> {
    log.all("trial")
        .iter()
        .map(|it| it["posture"].as_str().unwrap())
        .collect()
}

#[test]
fn mimesis_follows_its_plan_which_is_logged_replayed_and_reported() {
    let room = Room::new();
    let made = plan(
        &room,
        "mimesis --goal crosses-midline=10 balance=5 --seed 3",
    );
    assert_eq!(
        made,
        plan(
            &room,
            "mimesis --goal balance=5 --goal Crosses-Midline=10 --seed 3 --method Annealing"
        )
    );
    room.write(
        "p.plan",
        format!("\u{feff}{}", made.text().replace('\n', "\r\n")),
    );
    let log = room.play("mimesis", "sim:able", &["--plan", "p.plan"]);
    assert_eq!(
        labels(&log),
        made.beats.iter().map(|it| &*it.name).collect::<Vec<_>>()
    );
    assert!(
        labels(&log).contains(&"hand-on-shoulder") && log.trials() == ["matched 1"; 9],
        "{:?}",
        log.trials()
    );
    assert_eq!(
        serde_json::from_value::<Plan>(log.all("plan")[0].clone()).unwrap(),
        made
    );
    room.does("replay last");
    room.does("report last --out r.html");
    assert!(
        fs::read_to_string(room.path("r.html"))
            .unwrap()
            .contains("Intensity wanted")
    );
}

#[test]
fn the_shops_problems_and_the_picnics_teasers_come_from_the_plan() {
    let room = Room::new();
    plan(&room, "shop --goal tidying=8,stocking=0,talking=0 --seed 1");
    let log = room.play("shop", "puppet:able", &["--plan", "p.plan", "--seed", "1"]);
    let count = |jobs: &[&str]| {
        labels(&log)
            .into_iter()
            .filter(|it| jobs.contains(it))
            .count()
    };
    assert!(
        count(&["clean", "tidy"]) >= 3
            && count(&["help", "remove"]) == 0
            && log.reason() == "finished",
        "{:?}",
        labels(&log)
    );
    let jobs = [0, 10].map(|goal| {
        plan(
            &room,
            &format!("picnic --goal spotting={goal} calming=6 --skill spotting=4 --seed 1"),
        );
        labels(&room.play(
            "picnic",
            "puppet:able",
            &["--plan", "p.plan", "--seed", "1"],
        ))
        .into_iter()
        .filter(|it| *it == "give a job")
        .count()
    });
    assert!(jobs[0] == 0 && jobs[1] >= 2, "{jobs:?}");
}

#[test]
fn a_childs_results_shape_the_next_session_and_the_therapist_can_overrule_them() {
    let room = Room::new();
    let skills = [("a", "able"), ("b", "needs-help")].map(|(child, temper)| {
        room.does(&format!("child add {child}"));
        plan(
            &room,
            &format!("mimesis --goal two-sided=8 --child {child} --keep"),
        );
        let logs = [(); 3]
            .map(|()| room.play("mimesis", &format!("puppet:{temper}"), &["--child", child]));
        assert!(logs[0].all("plan")[0]["beats"] != logs[1].all("plan")[0]["beats"]);
        logs.map(|it| {
            it.all("plan")[0]["objectives"]["two-sided"]["skill"]
                .as_f64()
                .unwrap()
        })
    });
    assert!(
        skills[0].is_sorted_by(|a, b| a < b) && skills[1][1] < skills[1][0],
        "{skills:?}"
    );
    let ran = room.run(&["plan", "mimesis", "--child", "a"]);
    assert!(
        ran.err.contains("first tries unprompted") && ran.err.contains("simulated"),
        "{}",
        ran.err
    );
    assert_eq!(
        plan(&room, "mimesis --child a --skill two-sided=1").objectives["two-sided"].skill,
        1.0
    );
    room.does("plan mimesis --child a --forget");
    assert!(
        room.play("mimesis", "puppet:able", &["--child", "a"])
            .all("plan")
            .is_empty()
    );
}

const SCRIPT: &str = r#"when (PlannedState != null) { NextState = PlannedState; }
    when (PlanDidFinish && SessionIsActive) { EndSession(); }
    State "Wait" { when (ChildPresent) { StartSession(); StartPlan(); NextState = "Rest"; } }
    State "Rest" { when (!ChildPresent) { EndSession("left"); NextState = "Wait"; } }
    State "Cheer" { Note("cheer", PlannedAmount); NextState = "Rest"; }"#;
const BEATS: &str = r#"(minutes: 1, objectives: {"fun": ()},
    events: {"cheer": (gives: {"fun": 1}, state: "Cheer", lasts_s: 5)},
    beats: {"one": (events: [("cheer", 1)], span_s: 10), "two": (events: [("cheer", 2), ("cheer", 3)], order: [(2, 1)], span_s: 15)})"#;

#[test]
fn any_game_is_planned_by_naming_its_states() {
    let room = Room::new();
    room.write("g/game.acta", SCRIPT);
    room.write("g/beats.ron", BEATS);
    let made = plan(&room, "g --goal fun=10 --skill fun=5");
    let log = room.play("g", "puppet:able", &["--plan", "p.plan"]);
    let played: Vec<_> = log
        .all("note")
        .iter()
        .map(|it| {
            (
                it["t"].as_f64().unwrap().round() as u32,
                it["value"].as_f64().unwrap(),
            )
        })
        .collect();
    assert!(played.len() > 2);
    assert_eq!(
        played,
        made.events().map(|it| (it.0, it.2)).collect::<Vec<_>>()
    );
}

#[test]
fn impossible_requests_and_contradictory_libraries_are_refused() {
    let room = Room::new();
    room.does("child add s --seated --longest 4");
    let refuses = |line: &str, reason| {
        room.run(&line.split(' ').collect::<Vec<_>>())
            .refuses(&[reason])
    };
    refuses("plan mimesis --goal balanse=5", "did you mean \"balance\"");
    refuses("plan mimesis --goal balance=11", "from 0 to 10");
    refuses("plan mimesis --goal balance=NaN", "from 0 to 10");
    refuses(
        "plan mimesis --goal balance=5 --child s",
        "no beat that suits this child",
    );
    refuses("plan mimesis --minutes 5 --child s", "4 minutes at most");
    refuses("plan mimesis --minutes 30", "minutes at most");
    refuses("plan picnic --minutes 0.1", "too short");
    refuses("plan reef", "cannot be planned");
    plan(&room, "picnic");
    refuses(
        "play shop --plan p.plan --headless --fast",
        "it is a plan for picnic",
    );
    room.write("p.plan", "(beats: [");
    refuses("play shop --plan p.plan --headless --fast", "line 1");
    room.write("g/game.acta", SCRIPT);
    let faults = [
        ("[(2, 1)]", "[(2, 1), (1, 2)]", "circle"),
        ("\"Cheer\"", "\"Chear\"", "no state"),
        ("span_s: 15", "span_s: 1", "no room"),
        ("(\"cheer\", 1)", "(\"clap\", 1)", "not in `events`"),
        ("{\"fun\": 1}", "{\"joy\": 1}", "no objective"),
        ("minutes: 1", "minutes: 0.1", "too short"),
    ];
    for (from, to, reason) in faults {
        room.write("g/beats.ron", BEATS.replace(from, to));
        refuses("check g", reason);
    }
}
