//! Visits at their full length.

use crate::support::{Log, Ran, Room};
use crate::visits::{games, length_s, replay_each};

/// Plays a visit of `list`, and checks that its games fill `minutes` to within a tenth.
fn fills(list: &str, source: &str, minutes: f64) -> Vec<Log> {
    let room = Room::new();
    room.does("child add c01");
    room.does(&format!("child visit c01 {list}"));
    let line = format!("play --visit --child c01 --source {source} --headless --fast");
    // Through the tracker this takes longer than `Room::run` waits.
    let mut command = room.command(&line.split(' ').collect::<Vec<_>>());
    let printed = Ran::from(command.output().unwrap()).ok();
    let logs: Vec<Log> = printed.lines().map(|path| room.log(path)).collect();

    let played_min = logs.iter().map(length_s).sum::<f64>() / 60.0;
    println!("{source} plays {list} for {played_min:.2} minutes");
    assert!((played_min - minutes).abs() <= minutes / 10.0);
    assert!(logs.iter().all(|log| log.reason() == "finished"));
    assert!(
        logs.iter()
            .all(|log| log.0[0]["visit"] == logs[0].0[0]["visit"])
    );
    replay_each(&room);
    logs
}

fn five_games_fill_19_minutes(source: &str) {
    let logs = fills(
        "copy-me:3 bubbles:4 mimesis:4 dance:3 safari:5",
        source,
        19.0,
    );
    assert_eq!(
        games(&logs),
        ["copy-me", "bubbles", "mimesis", "dance", "safari"]
    );
}

#[test]
#[ignore = "takes minutes"]
fn the_able_child_fills_a_visit_through_the_tracker() {
    five_games_fill_19_minutes("sim:able");
}

#[test]
#[ignore = "takes minutes"]
fn the_struggling_child_fills_a_visit_through_the_tracker() {
    five_games_fill_19_minutes("sim:needs-help");
}

#[test]
#[ignore = "takes minutes"]
fn each_ready_made_visit_plays_through() {
    for name in ["first-steps", "imitation", "movement"] {
        for temper in ["able", "needs-help", "mover"] {
            // One of its 20 minutes is a break, which has no log.
            assert_eq!(fills(name, &format!("puppet:{temper}"), 19.0).len(), 5);
        }
    }
}
