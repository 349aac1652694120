//! Skeleton files and depth folders, as people really save them.

use body::{Joint, Side};
use vision::CameraSetup;

use crate::drawn::Extra;
use crate::support::{Room, asking_for, json_lines};
use crate::tracking::record;

/// A Kinect file as rows of cells: somebody who raises their left arm `amount(t)` of the way.
pub fn table(seconds: u32, amount: impl Fn(f32) -> f32) -> Vec<Vec<String>> {
    let joints = || {
        [Joint::Head]
            .into_iter()
            .chain(Joint::ALL.into_iter().skip(4))
    };
    let names = joints().flat_map(|joint| {
        ["X", "Y", "Z"].map(|axis| format!("{joint:?}{axis}").replace(['(', ')'], ""))
    });
    let row = |frame: u32| {
        let child = Extra::child().doing("one-arm-up", Side::Left, amount(frame as f32 / 30.0));
        let skeleton = child
            .figure()
            .skeleton(child.camera_from_figure(&CameraSetup::default()));
        let mm = joints()
            .map(|joint| skeleton.get(joint).unwrap() * 1000.0)
            .flat_map(|at| [-at.x, at.y, -at.z]);
        mm.map(|value| format!("{value:.1}")).collect()
    };
    [names.collect()]
        .into_iter()
        .chain((0..seconds * 30).map(row))
        .collect()
}

pub fn joined(rows: &[Vec<String>], between: &str) -> String {
    rows.iter().map(|row| row.join(between) + "\n").collect()
}

/// What `see` makes of a file, without its name.
fn seen(room: &Room, file: &str) -> serde_json::Value {
    let mut line = json_lines(&room.run(&["see", file]).ok()).remove(0);
    line["file"].take();
    line
}

#[test]
fn a_skeleton_file_reads_the_same_however_a_spreadsheet_saved_it() {
    let room = Room::new();
    let rows = table(2, |t| t * 2.0 - 1.0);
    room.write("clean.csv", joined(&rows, ","));
    let clean = seen(&room, "clean.csv");
    assert!(
        clean["seen"][0]["name"] == "one-arm-up"
            && clean["seen"][0]["side"] == "left"
            && clean["distance_m"] == 2.2,
        "{clean}"
    );

    let reversed: Vec<Vec<_>> = rows
        .iter()
        .map(|row| row.iter().rev().cloned().collect())
        .collect();
    let european = joined(&rows, ";").replace('.', ",");
    let saved = [
        joined(&reversed, ","),
        format!("\u{feff}Take 7; left arm\n\n{european}").replace('\n', "\r\n"),
        joined(&rows, "\t"),
        european,
    ];
    for text in saved {
        room.write("SAVED.CSV", text);
        assert_eq!(seen(&room, "SAVED.CSV"), clean);
    }
    room.write("mixed.csv", joined(&rows, ",").replace('.', ","));
    room.run(&["see", "mixed.csv"])
        .refuses(&["line 2", "decimal commas"]);
}

#[test]
fn a_posture_that_was_held_before_it_was_shown_counts_only_when_it_is_taken_afresh() {
    let room = Room::new();
    room.write("up.acta", asking_for("one-arm-up"));
    room.write("all-along.csv", joined(&table(2, |_| 1.0), ","));
    let log = room.play("up.acta", "all-along.csv", &["--models", "none"]);
    assert_eq!(
        (log.trials(), &log.all("trial")[0]["reason"]),
        (vec!["unscorable 1".into()], &"already-held".into())
    );

    room.write(
        "afresh.csv",
        joined(&table(6, |t| (t - 3.0).abs() * 2.0 - 1.0), ","),
    );
    let log = room.play("up.acta", "afresh.csv", &[]);
    assert_eq!(log.trials(), ["matched 1"]);
    assert!((3.3..3.7).contains(&log.all("trial")[0]["response_s"].as_f64().unwrap()));
}

#[test]
fn where_the_side_matters_the_other_side_is_a_miss() {
    let room = Room::new();
    room.write("up.acta", asking_for("one-arm-up"));
    room.write("left.csv", joined(&table(3, |t| t - 1.0), ","));
    room.run(&["child", "add", "c", "--side", "mirrored"]).ok();
    let outcomes: std::collections::BTreeSet<_> = (0..8)
        .map(|seed| {
            room.play(
                "up.acta",
                "left.csv",
                &["--child", "c", "--seed", &seed.to_string()],
            )
        })
        .map(|log| format!("{} {}", log.all("trial")[0]["shown_side"], log.trials()[0]))
        .collect();
    assert_eq!(
        outcomes,
        [r#""left" missed 1"#.into(), r#""right" matched 1"#.into()].into()
    );
}

#[test]
fn a_depth_folder_reads_the_same_with_other_names_and_a_macs_litter() {
    let room = Room::new();
    record(&room, "clean", 0.4, |t| {
        vec![
            Extra {
                at_m: [0.0, 2.0 + t],
                ..Extra::child()
            }
            .doing("arms-up", Side::Left, 1.0),
        ]
    });
    let clean = seen(&room, "clean");
    assert!(
        clean["frames"] == 12 && (clean["distance_m"].as_f64().unwrap() - 2.18).abs() < 0.1,
        "{clean}"
    );
    let read = |path: &str| std::fs::read(room.path(path)).unwrap();
    for frame in 0..12 {
        room.write(
            &format!("mac/RGB/rgb_{frame}.PNG"),
            read(&format!("clean/color/{frame:05}.png")),
        );
        room.write(
            &format!("mac/Depth/{frame:03}.png"),
            read(&format!("clean/depth/{frame:05}.png")),
        );
    }
    room.write("mac/RGB/._rgb_0.PNG", [0, 5]);
    room.write("mac/RGB/Thumbs.db", [0]);
    room.write(
        "mac/lens.json",
        [&b"\xef\xbb\xbf"[..], &read("clean/camera.json")].concat(),
    );
    assert_eq!(seen(&room, "mac"), clean);

    room.write("mac/Depth/000.png", read("clean/color/00000.png"));
    room.run(&["see", "mac"]).refuses(&["000.png", "16-bit"]);
    room.write("clean/camera.json", "{}");
    room.run(&["see", "clean"])
        .refuses(&["camera.json", "intrinsic_matrix"]);
    room.run(&["see", "clean/color"])
        .refuses(&["color and depth"]);
}
