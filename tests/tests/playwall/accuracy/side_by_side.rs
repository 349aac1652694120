//! Two real children's Kinect takes, played as one group, get the verdicts that each gets alone.

use std::fs::File;
use std::io::read_to_string;

use flate2::read::GzDecoder;
use serde_json::Value;

use super::shared;
use crate::support::{Log, Room};

const SCRIPT: &str = r#"
    State "Wait" { ForPlayers(1, 2); when (ChildPresent) { StartSession(); NextState = "Ask"; } }
    State "Ask" {
        DemonstrateStaticPose("POSTURE");
        when (TrialOutcome != null || !ChildPresent) { EndSession(); }
    }"#;
const FRAME_MS: usize = 33;
/// A take's first frame is held for this long, so that the trial is open before the child moves.
const LEAD_IN_MS: i64 = 1500;
/// An empty room follows until this time, so that neither take comes round again.
const END_MS: i64 = 40_000;

/// The take at `path` in the shared data, between its lead-in and the empty room.
fn staged(path: &str) -> String {
    let file = File::open(shared(&format!("data/{path}"))).unwrap();
    let text = read_to_string(GzDecoder::new(file)).unwrap();
    let (header, rows) = text.split_once('\n').unwrap();
    let rows: Vec<(i64, &str)> = rows
        .lines()
        .map(|row| row.split_once(',').unwrap())
        .map(|(time, joints)| (time.parse::<i64>().unwrap() + LEAD_IN_MS, joints))
        .collect();
    let nobody = vec!["0"; header.matches(',').count()].join(",");
    let lead_in = (0..LEAD_IN_MS).step_by(FRAME_MS);
    let afterwards = (rows.last().unwrap().0..END_MS).step_by(FRAME_MS).skip(1);
    let all = lead_in
        .map(|time| (time, rows[0].1))
        .chain(rows.iter().copied())
        .chain(afterwards.map(|time| (time, nobody.as_str())));
    let lines: Vec<String> = all
        .map(|(time, joints)| format!("{time},{joints}\n"))
        .collect();
    format!("{header}\n{}", lines.concat())
}

/// The score and the side of the match, if there was one.
fn verdict(log: &Log) -> Option<[Value; 2]> {
    let mut trials = log.all("trial").into_iter();
    let matched = trials.find(|trial| trial["outcome"] == "matched")?;
    Some(["score", "side"].map(|field| matched[field].clone()))
}

/// The verdicts on two takes when each is played alone, and when they are played together.
fn verdicts(takes: [&str; 2], posture: &str) -> [[Option<[Value; 2]>; 2]; 2] {
    let room = Room::new();
    room.write("ask.acta", SCRIPT.replace("POSTURE", posture));
    let children = ["a", "b"];
    for (child, take) in children.into_iter().zip(takes) {
        room.run(&["child", "add", child]).ok();
        room.write(&format!("{child}.csv"), staged(take));
    }
    let play = |children: &str, source: &str| {
        let fast = ["play", "ask.acta", "--headless", "--fast", "--seed", "1"];
        let who = ["--child", children, "--source", source];
        let printed = room.run(&[&fast[..], &who].concat()).ok();
        let logs: Vec<Log> = printed.lines().map(|path| room.log(path)).collect();
        logs
    };
    let alone = children.map(|child| verdict(&play(child, &format!("{child}.csv"))[0]));
    let logs = play("a,b", "a.csv+b.csv");
    let together = children.map(|child| {
        let own = logs.iter().find(|log| log.0[0]["child"] == child);
        verdict(own.unwrap())
    });
    [alone, together]
}

#[test]
#[ignore = "needs the shared folder"]
fn two_childrens_takes_side_by_side_get_the_verdicts_that_each_gets_alone() {
    let table = std::fs::read_to_string(shared("data/trials.csv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split(',').collect()).collect();
    let in_group = |group: &'static str| rows.iter().filter(move |row| row[0] == group);
    let mut pairs = 0;
    let mut matched = 0;
    let mut differing = Vec::new();
    for (number, right) in in_group("child-right").enumerate() {
        // By turns, the other child does the same thing or something like it, on either side.
        let group = ["child-right", "child-near"][number % 2];
        let child = |row: &[&str]| row[1].rsplit('/').next().map(str::to_owned);
        let others: Vec<_> = in_group(group)
            .filter(|row| row[2] == right[2] && child(row) != child(right))
            .collect();
        let Some(other) = others.get(number % others.len().max(1)) else {
            continue;
        };
        let mut takes = [right[1], other[1]];
        takes.rotate_left(number / 2 % 2);
        let [alone, together] = verdicts(takes, right[2]);
        pairs += 1;
        matched += alone.iter().flatten().count();
        if alone != together {
            differing.push(format!("{takes:?}: {alone:?} alone, {together:?} together"));
        }
    }
    println!("{pairs} pairs, in which {matched} takes match alone");
    assert!(pairs >= 50 && matched > pairs && matched < 2 * pairs);
    assert!(differing.is_empty(), "{}", differing.join("\n"));
}
