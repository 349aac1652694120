//! Whether the clip of a long try, on the page for scoring blind, has the child's effort in it.

use std::fs::File;
use std::io::read_to_string;

use flate2::read::GzDecoder;
use serde_json::json;

use super::shared;
use crate::records::scoring::page::shows;
use crate::support::{Room, json_lines};

/// What the child does before and after what was asked.
const OTHER_ACTIONS: [&str; 2] = ["Draw-a-square", "Draw-the-letter-C"];

/// One skeleton file, in which the takes at `paths` follow one another.
fn joined(paths: &[String]) -> String {
    let mut header = String::new();
    let mut rows = String::new();
    let mut end_ms = 0;
    for path in paths {
        let take = read_to_string(GzDecoder::new(File::open(path).unwrap())).unwrap();
        let mut lines = take.lines();
        header = lines.next().unwrap().into();
        let start_ms = end_ms + 33;
        for (ms, joints) in lines.filter_map(|line| line.split_once(',')) {
            end_ms = start_ms + ms.parse::<u32>().unwrap();
            rows += &format!("{end_ms},{joints}\n");
        }
    }
    format!("{header}\n{rows}")
}

/// Plays `take.csv` as one miss that lasts for the whole file. Returns the session's ID.
fn play_as_one_miss(room: &Room, posture: &str) -> String {
    room.write(
        "ask.acta",
        format!(
            r#"State "Wait" {{ when (ChildPresent) {{ StartSession(); NextState = "Ask"; }} }}
               State "Ask" {{ DemonstrateStaticPose("{posture}"); }}"#
        ),
    );
    let id = room.session("ask.acta --source take.csv");
    let mut lines = json_lines(&room.log_of(&id));
    let end_s = lines.last().unwrap()["t"].clone();
    let trial = lines.iter_mut().find(|line| line["event"] == "trial");
    let trial = trial.unwrap();
    trial["t"] = end_s.clone();
    trial["length_s"] = end_s;
    trial["outcome"] = json!("missed");
    let log: String = lines.iter().map(|line| format!("{line}\n")).collect();
    room.write(&format!("data/sessions/{id}/log.jsonl"), log);
    id
}

#[test]
#[ignore = "needs the shared folder"]
fn a_real_childs_effort_in_a_long_miss_is_in_its_clip() {
    let room = Room::new();
    let table = std::fs::read_to_string(shared("data/trials.csv")).unwrap();
    let (mut in_the_try, mut in_the_clip) = (0, 0);
    for row in table.lines().filter(|row| row.starts_with("child-right,")) {
        let cells: Vec<_> = row.split(',').collect();
        let (file, posture) = (cells[1], cells[2]);
        let child = file.rsplit('/').next().unwrap();
        let [before, after] = OTHER_ACTIONS
            .map(|action| shared(&format!("data/skeletons/kinder-gator/{action}/{child}")));
        let take = joined(&[before, shared(&format!("data/{file}")), after]);
        room.write("take.csv", take);
        let seen = room.json(&["see", "take.csv"]);
        let seen = seen["seen"].as_array().unwrap();
        if !seen.iter().any(|done| done["name"] == posture) {
            continue;
        }
        in_the_try += 1;
        let deck = room.scoring_deck(&play_as_one_miss(&room, posture));
        if shows(&deck["tries"][0]["child"], posture) {
            in_the_clip += 1;
        } else {
            println!("the clip lacks {posture} in {file}");
        }
    }
    println!("of {in_the_try} efforts that the judge finds, {in_the_clip} are in their clips");
    assert!(in_the_try >= 80 && in_the_clip * 10 >= in_the_try * 9);
}
