//! Blind scores from a stick.

use super::languages::room_in;
use super::{Kiosk, PIN, plug};
use crate::support::{Room, json_lines};

/// A scores file as the page saves it, with a score for each digit.
fn sheet(session: &str, scorer: &str, scores: &str) -> String {
    let rows = (1..).zip(scores.chars());
    let rows = rows.map(|(trial, score)| format!("{session},{scorer},{trial},{score}\n"));
    "session,scorer,trial,score\n".to_owned() + &rows.collect::<String>()
}

fn events(room: &Room, id: &str, event: &str) -> Vec<serde_json::Value> {
    let mut lines = json_lines(&room.log_of(id));
    lines.retain(|line| line["event"] == event);
    lines
}

#[test]
fn scores_are_matched_kept_and_compared_and_change_a_verdict_only_when_accepted() {
    let room = Room::with_zoe();
    let id = room.stored("c07", "2020-03-01", "mmmxxx");
    room.stored("c07", "2020-03-08", "mmmxxx");
    let mut kiosk = Kiosk::start(&room, "");
    kiosk.first_menu().choose("Play", "play");
    let files = [
        ("back/scores-a.csv", &*sheet(&id, "A", "220010")),
        ("other.CSV", "Trial;Score\r\n1;2\r\n2;0\r\n3;0\r\n4;0\r\n"),
    ];
    plug(&room, "a", &files);
    kiosk
        .sees("Read blind scores")
        .choose("Read blind scores", "\"PIN\"")
        .types(PIN)
        .sees("Scores on the stick")
        .choose("1 Mar 10:00  Zoë", "A and the judge agree on 4 of 6 (66%).");
    assert!(
        kiosk.shows("Kappa is 0.33: fair agreement."),
        "{}",
        kiosk.screen
    );
    assert!(kiosk.shows(r#"["3. p3","A: missed; the judge: matched"]"#));
    assert_eq!(events(&room, &id, "scores").len(), 1);
    kiosk
        .choose("By posture", "P3: 0 of 1 (0%)")
        .back("Accept all")
        .choose("Accept all", "This corrects 2 trials")
        .choose("No", "By posture");
    assert!(events(&room, &id, "correction").is_empty());

    kiosk
        .choose("3.", "Watch it")
        .choose("Accept what A said", "corrected to missed");
    assert_eq!(events(&room, &id, "correction").len(), 1);
    kiosk
        .choose("Accept all", "This corrects 1 trial")
        .choose("Yes", "corrected to approximate");
    assert!(kiosk.shows("4 of 6") && !kiosk.shows("Accept all"));
    assert_eq!(events(&room, &id, "correction")[1]["trial"], 5);

    kiosk
        .back("Scores on the stick")
        .opens("other.CSV", "Which session?")
        .choose("1 Mar", "other and the judge agree on 2 of 4")
        .press("Escape Escape")
        .sees("Games on the stick")
        .choose("Therapist's menu", "Who is playing")
        .opens("Sessions", "Sessions")
        .choose("1 Mar", "2 scorers")
        .choose("Blind scoring", "A and the judge")
        .choose("other and A", "Kappa is 0.50");
    assert!(kiosk.shows(r#"["2. p2","other: missed; A: matched"]"#));
}

#[test]
fn a_bad_file_gives_its_cause_and_remedy_in_french_and_nothing_is_kept() {
    let room = room_in("fr");
    let id = room.stored("guest", "2020-03-01", "mx");
    let mut kiosk = Kiosk::start(&room, "");
    kiosk.press("F1").sees("Choisissez un code PIN");
    kiosk.types(PIN).types(PIN).sees("Notez ceci");
    kiosk.choose("OK", "Qui joue");
    let files = [
        ("seven.csv", &*sheet(&id, "A", "27")),
        ("away.csv", &*sheet("20190101-100000-x", "A", "2")),
        ("long.csv", &*sheet(&id, "A", "222")),
    ];
    plug(&room, "a", &files);
    kiosk
        .choose("Clé USB", "Lire des notes")
        .choose("Lire des notes", "Notes sur la clé USB");
    for (row, remedy) in [
        ("seven.csv", "écrivez 2, 1 ou 0"),
        ("away.csv", "apportez-le au mur"),
        ("1 mars", "vérifiez le numéro et la séance"),
    ] {
        kiosk
            .choose(row, remedy)
            .choose("OK", "Notes sur la clé USB");
    }
    assert!(events(&room, &id, "scores").is_empty());
}
