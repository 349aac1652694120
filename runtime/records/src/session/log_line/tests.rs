use std::fs;
use std::path::{Path, PathBuf};

use game::{Event, Means, NoteValue};
use serde_json::{Map, Value};

use super::{Depth, Entry, LogLine};
use crate::session::LOG;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/formats");

fn logs_under(folder: &Path) -> Vec<PathBuf> {
    let mut logs = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            logs.extend(logs_under(&path));
        } else if path.ends_with(LOG) {
            logs.push(path);
        }
    }
    logs
}

fn entry(line: &str) -> Entry {
    LogLine::parse(line, Depth::Talk).unwrap().entry
}

fn written_again(line: &str) -> String {
    serde_json::to_string(&LogLine::parse(line, Depth::Talk).unwrap()).unwrap()
}

#[test]
fn every_line_of_the_samples_is_known_and_is_written_as_it_was() {
    let mut unchanged = 0;
    for path in logs_under(Path::new(SAMPLES)) {
        let log = fs::read_to_string(&path).unwrap();
        // One sample ends in a line that a power cut tore.
        let (whole_lines, _) = log.rsplit_once('\n').unwrap();
        for line in whole_lines.lines() {
            let is_known = !matches!(
                entry(line),
                Entry::Unknown | Entry::Unread | Entry::HeardByOtherMeans { .. }
            );
            assert!(is_known, "{line}");

            let written = written_again(line);
            let old_fields: Map<String, Value> = serde_json::from_str(line).unwrap();
            let mut fields: Map<String, Value> = serde_json::from_str(&written).unwrap();
            if fields.len() == old_fields.len() {
                assert_eq!(written, line);
                unchanged += 1;
            } else {
                // The sample lacks some of the newer fields. The others must be as they were.
                fields.retain(|name, _| old_fields.contains_key(name));
                assert_eq!(Value::Object(fields).to_string(), line);
            }
        }
    }
    assert!(unchanged > 100, "only {unchanged} lines were compared");
}

#[test]
fn the_lines_that_no_sample_has_are_written_as_they_were() {
    let lines = [
        r#"{"t":0.0,"event":"session","format":1,"start":"2026-03-31T10:00:00.000+01:00","game":"g","game_hash":"0","child":"guest","source":"camera","simulated":false,"seed":1,"profile":{"tolerance":1.100000023841858},"therapist":null,"note":null,"judge":"j1","version":"0.1.0","after":"2199-01-01T09:00:00Z","kiosk":null}"#,
        r#"{"t":1.0,"event":"task-start","name":"tea","mode":"practice","help":"hint"}"#,
        r#"{"t":2.5,"event":"governor","network":"lite","drawing":0.5}"#,
        r#"{"t":3.0,"event":"error","message":"no such state"}"#,
        r#"{"t":9.0,"event":"end","reason":"quit","fps":29.9,"dropped":2,"latency_ms":{"median":12.0,"p99":30.5},"tracking_ms":{"median":9.1,"p99":21.0}}"#,
        r#"{"t":9.0,"event":"correction","trial":1,"helped":true,"by":"Lead","at":"2026-03-31T09:05:00Z","order":"2026-03-31T09:05:00.5Z"}"#,
        r#"{"t":9.0,"event":"moved","child":"c07","by":"Lead","at":"2026-03-31T09:06:00Z","order":"2026-03-31T09:06:00.5Z"}"#,
        r#"{"t":9.0,"event":"details","minutes":20.0,"by":"","at":"2026-03-31T09:07:00Z","order":"2026-03-31T09:07:00.5Z"}"#,
    ];
    for line in lines {
        assert_eq!(written_again(line), line);
    }
}

#[test]
fn what_a_later_version_adds_is_not_damage() {
    let new_event = entry(r#"{"t":1,"event":"waved","hand":"left"}"#);
    assert!(matches!(new_event, Entry::Unknown));
    let new_network = entry(r#"{"t":1,"event":"governor","network":"tiny","drawing":1}"#);
    assert!(matches!(new_network, Entry::Unknown));
    let new_field = entry(r#"{"t":1,"event":"said","text":"Hello","voice":2}"#);
    assert!(matches!(new_field, Entry::Game(Event::Said { text }) if text == "Hello"));
    let new_means = entry(r#"{"t":1,"event":"heard","text":"yes","by":"gaze"}"#);
    assert!(matches!(new_means, Entry::HeardByOtherMeans { by, .. } if by == "gaze"));
    let new_value = entry(r#"{"t":1,"event":"note","label":"a","value":[1,2]}"#);
    let as_text = NoteValue::Text("[1,2]".into());
    assert!(matches!(new_value, Entry::Game(Event::Note { value, .. }) if value == as_text));
}

#[test]
fn a_line_may_lack_what_no_figure_needs() {
    assert!(matches!(entry(r#"{"event":"session"}"#), Entry::Session(_)));
    let end = entry(r#"{"t":1,"event":"end","fps":30}"#);
    assert!(matches!(end, Entry::End { reason, speed: None } if reason.is_empty()));
    let heard = entry(r#"{"t":1,"event":"heard"}"#);
    assert!(matches!(heard, Entry::Game(Event::Heard { by, .. }) if by == Means::Voice));
    let moved = entry(r#"{"t":1,"event":"moved","child":"c07","at":"noon"}"#);
    assert!(matches!(moved, Entry::Amendment { stamp: None, .. }));
}

#[test]
fn a_line_that_lacks_what_its_kind_needs_is_damaged() {
    let lines = [
        r#"{"t":1,"event":"sai"#,
        r#"{"event":"said","text":"Hello"}"#,
        r#"{"t":1}"#,
        r#"{"t":1,"event":"trial","posture":"wave"}"#,
        r#"{"t":1,"event":"correction","score":2}"#,
    ];
    for line in lines {
        assert!(LogLine::parse(line, Depth::Trials).is_err(), "{line}");
    }
}
