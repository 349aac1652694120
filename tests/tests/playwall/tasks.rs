//! Tasks, through the binary.

use std::fs;

use crate::support::{Log, Room};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples");
const SNACK: &str = "Task \"a snack\";\nScene { Object \"fridge\"; Object \"table\"; Object \"apple\" with: In = \"fridge\"; }\n\
    Do \"put on\" \"table\" with: Using = \"apple\", Say = \"Let’s eat <b>now</b>\", Name = \"<i>apple\";\nCopy \"wave\";\n";

fn prompts(log: &Log) -> Vec<&str> {
    log.all("step")
        .iter()
        .map(|it| it["prompt"].as_str().unwrap())
        .collect()
}

#[test]
fn the_papers_other_tasks_pass_check_and_are_finished() {
    for (example, keys) in [("office", 2), ("operating-table", 0)] {
        let room = Room::new();
        let path = format!("{EXAMPLES}/{example}");
        assert_eq!(room.run(&["check", &path]).ok(), format!("{path}: ok\n"));
        room.run(&["fmt", "--check", &path]).ok();
        let log = room.play(&path, "puppet:able", &[]);
        assert_eq!(
            (log.reason(), &log.all("task")[0]["of_keys"][0]),
            ("finished", &keys.into())
        );
    }
}

#[test]
fn a_task_alone_is_a_game_however_it_was_saved() {
    let room = Room::new();
    let utf16: Vec<u8> = "\u{feff}"
        .encode_utf16()
        .chain(SNACK.replace('\n', "\r\n").encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    room.write("stick/Snack.TASK.txt", utf16);
    room.write("stick/bad.task", SNACK.replace("\"wave\"", "\"wav\""));
    let ran = room.run(&["import", "stick"]);
    assert!(
        ran.out.contains("snack: installed") && ran.err.contains("did you mean \"wave\""),
        "{}{}",
        ran.out,
        ran.err
    );
    let log = room.play("snack", "sim:able", &[]);
    assert_eq!(
        (log.trials(), log.reason()),
        (vec!["matched 1".to_owned(); 2], "finished")
    );
    assert!(
        log.said()
            .iter()
            .any(|it| it.starts_with("Let’s eat <b>now</b>"))
    );
    room.run(&["report", "last", "--out", "r.html"]).ok();
    let page = fs::read_to_string(room.path("r.html")).unwrap();
    assert!(
        page.contains("&lt;i&gt;apple") && !page.contains("<i>apple") && page.contains("Cursor")
    );
}

#[test]
fn help_fades_over_sessions_and_comes_back_and_the_report_charts_it() {
    let room = Room::new();
    room.run(&["child", "add", "c"]).ok();
    let play = |temper| room.play("school-bag", &format!("puppet:{temper}"), &["--child", "c"]);
    let logs = ["able", "able", "able", "able", "needs-help", "able"].map(play);
    assert_eq!(
        logs.each_ref().map(|it| prompts(it)[0]),
        [
            "errorless",
            "hint",
            "instruction",
            "none",
            "hint",
            "instruction"
        ]
    );
    let is_hinted = |log: &Log| {
        log.all("trial")
            .iter()
            .map(|it| it["hinted"] == true)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (is_hinted(&logs[0]), is_hinted(&logs[3])),
        (vec![true; 6], vec![false; 6])
    );
    room.run(&["report", "--child", "c", "--out", "c.html"])
        .ok();
    let page = fs::read_to_string(room.path("c.html")).unwrap();
    let row = page
        .split("Independence: packing a school bag")
        .nth(1)
        .unwrap()
        .split("<tr>")
        .nth(2)
        .unwrap();
    assert_eq!(
        row.split("</span>")
            .filter_map(|it| it.chars().last().filter(char::is_ascii_uppercase))
            .collect::<String>(),
        "EHVIHV"
    );
}

#[test]
fn one_task_serves_for_demonstration_practice_and_assessment() {
    let room = Room::new();
    let shown = room.play(
        "washing-hands",
        "puppet:still",
        &["--mode", "demonstration"],
    );
    assert_eq!(
        (prompts(&shown), shown.trials().len(), shown.reason()),
        (vec!["max"; 7], 0, "finished")
    );
    for (game, steps) in [("washing-hands", 7), ("macaroni", 5), ("school-bag", 6)] {
        let assessed = room.play(game, "puppet:able", &["--mode", "assessment"]);
        assert_eq!(
            (prompts(&assessed), &assessed.all("task")[0]["score"]),
            (vec!["none"; steps], &100.0.into())
        );
        assert_eq!(
            assessed.said().len(),
            4,
            "a greeting, how to point, thanks and goodbye"
        );
    }
    let stopped = room.play("washing-hands", "puppet:still", &["--help-level", "1"]);
    assert_eq!(
        (stopped.said()[2], &stopped.all("task")[0]["ending"]),
        ("Turn on the tap.", &"stopped".into())
    );
    room.run(&["play", "mimesis", "--mode", "assessment", "--headless"])
        .refuses(&["has no task"]);
}
