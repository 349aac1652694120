//! Blind scores: how they are read, compared, kept and applied.

pub mod page;

use serde_json::{Value, json};

use crate::support::{Room, json_lines};

/// A room with one session, whose trials are as [`Room::stored`] takes them.
fn room_with(tries: &str) -> (Room, String) {
    let room = Room::with_zoe();
    let id = room.stored("c07", "2026-03-02", tries);
    (room, id)
}

/// A table with a row for each letter: a score, or ? for an empty one. A dot has no row.
fn table(scores: &str) -> String {
    let rows = scores.chars().zip(1..).map(|(score, trial)| match score {
        '.' => String::new(),
        '?' => format!("{trial},\n"),
        _ => format!("{trial},{score}\n"),
    });
    format!("trial,score\n{}", rows.collect::<String>())
}

fn signed(scores: &str, scorer: &str) -> String {
    let rows = table(scores).replace('\n', &format!(",{scorer}\n"));
    rows.replacen(scorer, "scorer", 1)
}

impl Room {
    fn agree(&self, file: impl AsRef<[u8]>, more: &[&str]) -> Value {
        self.write("scores.csv", file);
        self.json(&[&["agree", "last", "scores.csv"], more].concat())
    }

    fn amendments(&self, id: &str, event: &str) -> Vec<Value> {
        let lines = json_lines(&self.log_of(id)).into_iter();
        lines.filter(|line| line["event"] == event).collect()
    }
}

fn figures(line: &Value) -> Value {
    json!([line["trials"], line["agreement"], line["kappa"]])
}

#[test]
fn kappa_is_cohens_and_is_null_only_where_chance_alone_would_agree() {
    let judge = "m".repeat(25) + &"x".repeat(25);
    let scorer = "2".repeat(20) + &"0".repeat(5) + &"1".repeat(10) + &"0".repeat(15);
    for (judge, scorer, expected) in [
        (&*judge, &*scorer, json!([50, 0.7, 0.4])),
        ("mmxx", "2100", json!([4, 1.0, 1.0])),
        ("mmxx", "0021", json!([4, 0.0, -1.0])),
        ("mmmx", "2200", json!([4, 0.75, 0.5])),
        ("mmmm", "2220", json!([4, 0.75, 0.0])),
        ("mm", "00", json!([2, 0.0, 0.0])),
        ("mmm", "212", json!([3, 1.0, null])),
        ("xx", "00", json!([2, 1.0, null])),
        ("mu", "?2", json!([0, null, null])),
    ] {
        let line = room_with(judge).0.agree(table(scorer), &[]);
        assert_eq!(figures(&line), expected, "{judge} against {scorer}");
        assert_eq!(line["caution"].is_null(), judge.len() == 50, "{line}");
    }
}

#[test]
fn the_judge_is_taken_as_it_was_on_the_day_and_nothing_is_written() {
    let (room, id) = room_with("mxxummmx");
    room.change_log(&id, |log| {
        log.replace(r#""posture":"p7""#, r#""by_therapist":true,"posture":"p7""#)
            .replace("p8", "p2")
    });
    room.does("correct last 2 --score 2");
    let before = room.contents("data");
    let line = room.agree(table("2102?.20"), &[]);
    assert_eq!(figures(&line), json!([4, 0.75, 0.5]));
    assert_eq!(line["meaning"], "moderate agreement");
    assert_eq!(
        line["differ"],
        json!([{"trial": 2, "posture": "p2", "judge": 0, "scorer": 1}])
    );
    assert_eq!(figures(&line["by_posture"]["p2"]), json!([2, 0.5, 0.0]));
    assert_eq!(
        line["left_out"],
        json!({"not_scored": 1, "cannot_tell": 1, "not_judged": 1, "therapist_key": 1})
    );
    assert_eq!(room.contents("data"), before);
}

#[test]
fn two_scorers_are_compared_without_the_judge() {
    let (room, id) = room_with("mumxm");
    room.write("other.csv", signed("2100?", "Second"));
    let line = room.agree(signed("12202", "First"), &["other.csv", "--keep"]);
    assert_eq!(figures(&line), json!([4, 0.75, 0.5]));
    assert_eq!(
        line["differ"],
        json!([{"trial": 3, "posture": "p3", "first": 2, "second": 0}])
    );
    assert_eq!(room.amendments(&id, "scores").len(), 2);
    room.run(&["agree", "last", "other.csv", "other.csv", "--keep"])
        .refuses(&["two scorers"]);
}

#[test]
fn kept_scores_change_no_verdict_and_come_back_from_a_backup() {
    let (room, id) = room_with("mxm");
    let without_scores = room.back_up("before.zip");
    let verdicts = room.does("sessions show last");
    for scores in ["02?", "02?", "22?"] {
        room.agree(signed(scores, "Student"), &["--keep", "--by", "Lead"]);
    }
    assert_eq!(room.amendments(&id, "scores").len(), 2);
    assert_eq!(room.does("sessions show last"), verdicts);

    let other = Room::new();
    other.restore(&without_scores).ok();
    other.restore(&room.back_up("after.zip")).ok();
    let data = records::DataFolder::new(other.path("data"));
    let kept = data.session(&id).unwrap().scores;
    assert_eq!(kept.len(), 1);
    assert_eq!([&kept[0].scorer, &kept[0].by], ["Student", "Lead"]);
    assert_eq!(
        [1, 2, 3].map(|trial| kept[0].of_trial(trial)),
        [Some(Some(2)), Some(Some(2)), Some(None)]
    );
}

#[test]
fn applying_corrects_the_chosen_trials_or_all_that_differ_and_each_only_once() {
    let (room, id) = room_with("mxxmm");
    let scores = signed("0102?", "Student");
    room.write("scores.csv", &scores);
    room.run(&["agree", "last", "scores.csv", "--apply=1,5"])
        .refuses(&["trial 5 no score"]);
    assert!(room.amendments(&id, "correction").is_empty());

    let apply = |flag| room.agree(&scores, &[flag, "--by", "Lead"]);
    let first = apply("--apply=2");
    assert_eq!(first["corrected"], json!([2]));
    assert_eq!(apply("--apply")["corrected"], json!([1]));
    let last = apply("--apply");
    assert_eq!(last["corrected"], json!([]));
    assert_eq!(figures(&last), figures(&first));
    let corrections = room.amendments(&id, "correction");
    let brief = |it: &Value| json!([it["trial"], it["outcome"], it["score"], it["by"], it["why"]]);
    assert_eq!(
        corrections.iter().map(brief).collect::<Vec<_>>(),
        [
            json!([2, "matched", 1, "Lead", "Scored blind by Student"]),
            json!([1, "missed", 0, "Lead", "Scored blind by Student"]),
        ]
    );
}

#[test]
fn a_file_as_excel_saves_it_in_france_reads_as_the_clean_one() {
    let (room, id) = room_with("mxmx");
    let clean = room.agree(table("21?0"), &[]);
    assert_eq!(clean["trials"], 3);
    let french = format!(
        "Notation à l'aveugle;;;;\r\n;;;;\r\nRemarque;SCORE;Trial ;session;Scorer\r\n\
         \"très bien; net\";2,0;1;{id};Évaluatrice\r\n;1,00;2,0;{id};Évaluatrice\r\n;;;;\r\n\
         caché;;3;{id};Évaluatrice\r\n;\"0\";4;{id};Évaluatrice\r\n"
    );
    let windows_1252 = french.chars().map(|letter| letter as u8).collect();
    let with_tabs = format!("\u{feff}{}", french.replace(';', "\t"));
    let utf_16 = with_tabs.encode_utf16().flat_map(u16::to_le_bytes);
    let files: [Vec<u8>; 4] = [
        windows_1252,
        format!("\u{feff}{french}").into(),
        format!("sep=;\r\n{french}").into(),
        utf_16.collect(),
    ];
    for file in files {
        assert_eq!(room.agree(file, &["--keep"]), clean);
    }
    let kept = room.amendments(&id, "scores");
    assert_eq!(kept.len(), 1);
    assert_eq!(kept[0]["scorer"], "Évaluatrice");
}

#[test]
fn a_bad_file_is_refused_with_its_line_cause_and_remedy() {
    let (room, id) = room_with("mxm");
    let before = room.log_of(&id);
    for (file, words) in [
        ("trial,score\n1,2\n9,0\n", "line 3 scores trial 9"),
        ("trial,score\n1,2\n2,0\n1,0\n", "lines 2 and 4 give trial 1"),
        ("trial,score\n1,3\n", "line 2, the score is “3”; write 2, 1"),
        ("trial;score\n1;1,5\n", "line 2, the score is “1,5”"),
        ("trial,score\n,2\n", "line 2, the trial is"),
        ("trial,score,session\n1,2,other\n", "of session other"),
        ("trial,score,scorer\n1,2,A\n2,2,B\n", "lines 2 and 3 differ"),
        ("trial,score,Score\n1,2,0\n", "called score; delete one"),
        ("trial,mark\n1,2\n", "one called score"),
        ("trial,score\n", "no scores"),
        ("PK\x03\x04", "Save As"),
    ] {
        room.write("bad.csv", file);
        room.run(&["agree", "last", "bad.csv", "--keep", "--apply"])
            .refuses(&["bad.csv", words]);
    }
    assert_eq!(room.log_of(&id), before);
}
