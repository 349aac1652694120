//! Plans and visits, from the studio to a child. `tests/browser/programme_scenes.py` has what is
//! done in the page.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::support::{Room, asking_for};

/// The text of a visit's file that has each of `games` for two minutes, and a board of five.
pub fn visit_of(games: &[&str]) -> String {
    let activity = |game| json!({"kind": "game", "game": game, "minutes": 2});
    let activities: Vec<Value> = games.iter().map(activity).collect();
    json!({"format": 1, "activities": activities, "tokens": 5}).to_string()
}

/// A visit's zip that has `script` as the game "own", and then bubbles.
pub fn visit_carrying(script: &str) -> Vec<u8> {
    let game = zipped(&[("game.acta", script.as_bytes())]);
    let list = visit_of(&["own", "bubbles"]);
    zipped(&[("monday.visit", list.as_bytes()), ("own.zip", &game)])
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The plan that the child's next session of `game` would get.
fn next_plan(room: &Room, child: &str, game: &str) -> game::plan::Plan {
    game::plan::Plan::read(&room.does(&format!("plan {game} --child {child}"))).unwrap()
}

#[test]
fn a_plan_and_a_visit_that_are_made_in_the_page_reach_a_child() {
    let room = Room::new();
    room.does("studio --out studio.html");
    room.browse("programme_scenes.py", &[]);
    room.does("child add c1");
    let report = room.does("import stick");
    assert!(report.contains("my-game: installed"), "{report}");
    assert!(report.contains("my-shop.plan: a plan for shop (tidying 10; "));
    assert!(report.contains("Monday.visit.zip: a visit of 7.5 minutes"));

    room.does("child plan c1 stick/my-shop.plan");
    let aims = next_plan(&room, "c1", "shop").objectives;
    assert_eq!(
        (aims["tidying"].goal, aims["talking"].goal),
        (Some(10.0), None)
    );
    let visit = room.json(&["child", "visit", "c1", "stick/Monday.visit.zip"]);
    let list = json!(["my-game:2.5", "break:1", "paint,bubbles:4", "reward"]);
    assert_eq!((&visit["activities"], &visit["tokens"]), (&list, &json!(5)));
}

#[test]
fn a_childs_limits_win_over_a_plan() {
    let room = Room::new();
    room.does("plan mimesis --goal balance=8 touches-body=4 --minutes 4 --out both.plan");
    room.does("plan mimesis --goal balance=8 --out balance.plan");
    room.does("child add c1 --seated --longest 2");
    let given = room.run(&["child", "plan", "c1", "both.plan"]);
    assert!(
        given.err.contains("limits leave out balance"),
        "{}",
        given.err
    );
    assert!(given.err.contains("a session lasts 2:00"), "{}", given.err);
    given.ok();
    room.run(&["child", "plan", "c1", "balance.plan"])
        .refuses(&["limits rule out all", "balance 8"]);
    let plan = next_plan(&room, "c1", "mimesis");
    let goal = |name: &str| plan.objectives[name].goal;
    assert_eq!((goal("balance"), goal("touches-body")), (None, Some(4.0)));
    assert_eq!(plan.length_s, 120);
}

#[test]
fn child_visit_installs_the_games_in_a_visits_file_whatever_a_browser_has_called_it() {
    let room = Room::new();
    room.does("child add c1");
    for name in [
        "a.visit.zip",
        "a.visit (1).zip",
        "a.visit(2).zip",
        "A.VISIT-3.ZIP",
    ] {
        room.write(name, visit_carrying(&asking_for("arms-up")));
        room.does("child visit c1 paint");
        let visit = room.json(&["child", "visit", "c1", name]);
        assert_eq!(visit["activities"], json!(["own:2", "bubbles:2"]));
    }
    assert_eq!(room.play("own", "puppet:able", &[]).trials(), ["matched 1"]);
    room.run(&["child", "plan", "c1", "a.visit.zip"])
        .refuses(&["is no plan"]);
}

#[test]
fn a_file_that_cannot_be_used_says_why_and_changes_nothing() {
    let room = Room::new();
    room.does("child add c1");
    let before = room.does("child visit c1 paint:3");
    let whole = visit_carrying(&asking_for("arms-up"));
    let bubbles = visit_of(&["bubbles"]);
    let cases: [(&str, Vec<u8>, &str); 9] = [
        ("empty.visit", Vec::new(), "it is damaged"),
        (
            "cut.visit.zip",
            whole[..whole.len() / 2].into(),
            "it is damaged",
        ),
        (
            "bare.visit.zip",
            zipped(&[("notes.txt", b"Hello")]),
            "no plan or visit",
        ),
        ("none.visit", visit_of(&[]).into(), "has no game"),
        (
            "long.visit",
            visit_of(&["paint"; 21]).into(),
            "give 20 at most",
        ),
        (
            "slow.visit",
            bubbles.replace(":2", ":61").into(),
            "from 0.1 to 60",
        ),
        (
            "new.visit",
            bubbles.replace(":1", ":2").into(),
            "newer Playwall",
        ),
        (
            "lost.visit",
            visit_of(&["lost"]).into(),
            "needs the game lost, which is not on",
        ),
        (
            "bad.visit.zip",
            visit_carrying("State {"),
            "needs the game own, which cannot",
        ),
    ];
    for (name, bytes, cause) in &cases {
        room.write(&format!("stick/{name}"), bytes);
        let ran = room.run(&["child", "visit", "c1", &format!("stick/{name}")]);
        assert!(
            ran.code == 1 && ran.err.contains(cause),
            "{name}: {}",
            ran.err
        );
    }
    assert_eq!(room.does("child visit c1"), before);
    room.write("stick/good.visit", &bubbles);
    let ran = room.run(&["import", "stick"]);
    assert_eq!(ran.code, 1);
    assert!(cases.iter().all(|(name, ..)| ran.err.contains(name)));
    assert!(
        ran.out
            .contains("good.visit: a visit of 2 minutes (bubbles:2)")
    );
}
