//! Skeleton files as spreadsheets save them, and the faults that they may have.

use std::io::Write;

use body::Side;
use glam::Vec3;

use super::*;

const CLEAN: &str = "\
t_ms,ShoulderLeftX,ShoulderLeftY,ShoulderLeftZ,ShoulderRightX,ShoulderRightY,ShoulderRightZ,HipLeftX,HipLeftY,HipLeftZ,HipRightX,HipRightY,HipRightZ
100,-150.5,400,2000,150,400,2000,-80,0,2000,80,0,2000
133,-151,401,2001,151,401,2001,-81,1,2001,81,1,2001
";

fn refusal(text: &str) -> String {
    parse(text.as_bytes()).unwrap_err()
}

#[test]
fn the_sensors_axes_become_ours() {
    let rows = parse(CLEAN.as_bytes()).unwrap();
    let first = rows[0].skeleton.as_ref().unwrap();
    assert_eq!(
        first.get(Joint::Shoulder(Side::Left)),
        Some(Vec3::new(0.1505, 0.4, -2.0))
    );
    assert_eq!(
        (first.get(Joint::Head), rows[1].time),
        (None, Duration::from_millis(33))
    );
}

#[test]
fn a_file_reads_the_same_however_a_spreadsheet_saved_it() {
    let lines = |change: fn(Vec<&str>) -> String| {
        CLEAN
            .lines()
            .map(|line| change(line.split(',').collect()) + "\n")
            .collect::<String>()
    };
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(CLEAN.as_bytes()).unwrap();
    let saved: [Vec<u8>; 12] = [
        CLEAN
            .replacen('\n', &format!("\nms{}\n", ",(mm)".repeat(12)), 1)
            .into(),
        CLEAN
            .replacen('\n', "\n# second take, 2 m away\n", 1)
            .into(),
        CLEAN.replace(',', ";").replace('.', ",").into(),
        format!("sep=;\n{}", CLEAN.replace(',', ";")).into(),
        format!("Take 3, \"Zoë,,,\n\n{CLEAN},,,\n\n").into(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into(),
        CLEAN
            .replace('\n', "\r")
            .replace(',', ", ")
            .to_uppercase()
            .into(),
        lines(|cells| cells.into_iter().rev().collect::<Vec<_>>().join(",")).into(),
        lines(|cells| format!("\"{}\",", cells.join("\",\"").replace('.', ","))).into(),
        lines(|cells| format!("note,{}", cells.join(","))).into(),
        format!("\u{feff}{}", CLEAN.replace(',', "\t"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        gzip.finish().unwrap(),
    ];
    for (at, bytes) in saved.iter().enumerate() {
        assert_eq!(parse(bytes), parse(CLEAN.as_bytes()), "form {at}");
    }
}

#[test]
fn lost_joints_are_unknown() {
    let rows = parse(
        CLEAN
            .replace("-80,0,2000", "0,0,0")
            .replace("-81,1,2001", ",,")
            .as_bytes(),
    )
    .unwrap();
    for row in rows {
        assert_eq!(row.skeleton.unwrap().get(Joint::Hip(Side::Left)), None);
    }
}

#[test]
fn a_spreadsheets_error_mark_loses_one_joint_and_not_the_row() {
    let rows = CLEAN
        .lines()
        .zip(["HeadX,HeadY,HeadZ", "#N/A,500,2000", "#DIV/0!,500,2000"]);
    let text: String = rows.map(|(row, head)| format!("{head},{row}\n")).collect();
    assert_eq!(parse(text.as_bytes()), parse(CLEAN.as_bytes()));
}

#[test]
fn each_fault_is_named() {
    let faults = [
        (
            CLEAN.replace('.', ","),
            "line 2 has 14 values for 13 columns",
        ),
        (
            CLEAN.replace("HipLeftY", "Other"),
            "no column called HipLeftY",
        ),
        (
            CLEAN.replace("HipLeftY", "HipLeftX"),
            "two columns called HipLeftX",
        ),
        (
            format!("Title\n{}", CLEAN.replace("401", "4 cm")),
            "line 4 has \"4 cm\" under ShoulderLeftY",
        ),
        (CLEAN.replace("133,", "50,"), "time on line 3"),
        (CLEAN.replace("133,", "100.033,"), "milliseconds"),
        (CLEAN.replace(",200", ",2.00"), "millimetres"),
        (CLEAN[..CLEAN.len() - 20].to_owned(), "cut short"),
        (CLEAN.lines().skip(1).collect(), "no header"),
        (CLEAN.lines().take(1).collect(), "no rows"),
        (String::new(), "empty"),
    ];
    for (text, cause) in faults {
        assert!(
            refusal(&text).contains(cause),
            "{cause}: {}",
            refusal(&text)
        );
    }
}

#[test]
fn an_endless_file_is_refused_at_the_limit() {
    assert!(
        read_within_limit(std::io::repeat(b'0'))
            .unwrap_err()
            .contains("64 MB")
    );
}
