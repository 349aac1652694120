//! Range of movement and reach: the `measure` command, and the same in a session's log.

mod sessions;
pub mod takes;

use body::Side;
use serde_json::{Value, json};

use self::takes::{Errors, Movement, Take};
use crate::drawn::Extra;
use crate::recordings::{joined, table};
use crate::support::{Room, json_lines};
use crate::tracking::record;

fn number(value: &Value) -> f64 {
    value
        .as_f64()
        .unwrap_or_else(|| panic!("{value} is no number"))
}

#[test]
fn each_file_gets_a_line_and_a_bad_one_does_not_stop_the_others() {
    let room = Room::new();
    let rows = table(1, |t| t * 2.0);
    room.write("left.csv", joined(&rows, ","));
    room.write("blink.csv", joined(&rows[..4], ","));
    room.write("notes.csv", "nothing,to,see\n");
    let files = ["left.csv", "notes.csv", "blink.csv"];
    let ran = room.run(&[&["measure", "--models", "none"], &files[..]].concat());
    let [left, blink]: [Value; 2] = json_lines(&ran.out).try_into().unwrap();
    assert!(
        ran.err
            .contains("nobody could be measured in \"blink.csv\"")
    );
    ran.refuses(&["notes.csv", "no header"]);

    let names: Vec<&String> = left["degrees"].as_object().unwrap().keys().collect();
    let expected =
        "left-elbow left-knee left-shoulder right-elbow right-knee right-shoulder trunk-lean";
    assert_eq!(names, expected.split(' ').collect::<Vec<_>>());
    assert_eq!(
        (&left["file"], &left["flat"]),
        (&json!("left.csv"), &json!(false))
    );
    assert!(number(&left["degrees"]["left-shoulder"]) > 150.0, "{left}");
    assert!(number(&left["reach_cm"]["left-up"]) > 30.0, "{left}");
    assert_eq!(left["reach_cm"].get("right-up"), Some(&Value::Null));
    assert_eq!(blink["degrees"].get("left-shoulder"), Some(&Value::Null));

    let mirrored = room.json(&["measure", "--mirrored", "left.csv"]);
    assert_eq!(
        mirrored["reach_cm"]["right-up"],
        left["reach_cm"]["left-up"]
    );
}

#[test]
fn a_depth_folder_has_reach_and_a_picture_from_it_is_flat() {
    let room = Room::new();
    let child = Extra::child().doing("arms-out", Side::Left, 1.0);
    record(&room, "take", 0.7, |t| {
        let at_m = [0.15 - 0.3 * t, 2.2];
        vec![Extra { at_m, ..child }]
    });
    let pictures = std::fs::read_dir(room.path("take/color")).unwrap();
    let picture = pictures.map(|entry| entry.unwrap().path()).min().unwrap();
    let printed = room.run(&["measure", "take", picture.to_str().unwrap()]);
    let [in_depth, flat]: [Value; 2] = json_lines(&printed.ok()).try_into().unwrap();
    for line in [&in_depth, &flat] {
        let degrees = number(&line["degrees"]["right-shoulder"]);
        assert!((degrees - 90.0).abs() < 10.0, "{line}");
    }
    let reach_cm = number(&in_depth["reach_cm"]["right-out"]);
    assert!(
        in_depth["flat"] == false && (reach_cm - 36.0).abs() < 5.0,
        "{in_depth}"
    );
    assert!(
        flat["flat"] == true && flat["reach_cm"]["right-out"].is_null(),
        "{flat}"
    );
}

#[test]
fn a_picture_of_nobody_is_flat_and_has_no_values() {
    let room = Room::new();
    let picture = image::RgbImage::from_fn(64, 48, |x, y| [x as u8 * 4, y as u8 * 5, 128].into());
    picture.save(room.path("wall.png")).unwrap();
    let line = room.json(&["measure", "wall.png"]);
    assert_eq!(line["flat"], true);
    assert_eq!(line["degrees"].get("trunk-lean"), Some(&Value::Null));
}

#[test]
fn a_few_drawn_children_are_measured_truly_through_the_tracker() {
    let mut errors = Errors::default();
    let movements = [
        Movement::ElbowsBent,
        Movement::LeanSideways,
        Movement::Squat,
    ];
    for (movement, seed) in movements.into_iter().zip(1000..) {
        let take = Take::new(movement, seed);
        errors.add(&take.truth(), &take.measured(seed));
    }
    assert!(errors.degrees_p90(|_, _| true) <= 8.0, "{errors:?}");
    assert!(errors.reach_p90(|_| true) <= 5.0, "{errors:?}");
}
