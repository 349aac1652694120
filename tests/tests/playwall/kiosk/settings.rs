//! `device.ron` and `doctor`.

use super::{Kiosk, plug};
use crate::support::{Ran, Room};

const SETTINGS: &str = "// Zoë’s room\n(\n    source: \"puppet:silent\",\n    volume: 0.5,\n)\n";

/// The source that play uses, and what it said.
fn played(room: &Room) -> (String, String) {
    let ran = room.run(&["play", "--headless", "--fast", "--models", "none"]);
    (
        room.log(&ran.out).0[0]["source"].as_str().unwrap().into(),
        ran.err,
    )
}

#[test]
fn the_file_is_read_however_it_was_saved() {
    let forms: [(&str, Vec<u8>); 6] = [
        (
            "device.ron",
            format!("\u{feff}{}", SETTINGS.replace('\n', "\r\n")).into(),
        ),
        ("device.ron", SETTINGS.replace('\n', "\r").into()),
        (
            "device.ron",
            format!("\u{feff}{SETTINGS}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
        ),
        (
            "device.ron",
            SETTINGS
                .chars()
                .map(|c| if c == '’' { 0x92 } else { c as u8 })
                .collect(),
        ),
        (
            "device.ron",
            SETTINGS
                .replace("\"p", "“p")
                .replace("t\"", "t”")
                .replace(": ", ":\u{a0}")
                .into(),
        ),
        ("DEVICE.RON.txt", SETTINGS.into()),
    ];
    for (name, bytes) in forms {
        let room = Room::new();
        room.write(&format!("data/{name}"), bytes);
        assert_eq!(played(&room), ("puppet:silent".into(), String::new()));
    }
}

#[test]
fn a_bad_file_is_reported_and_the_last_good_one_is_used() {
    let room = Room::new();
    room.write("data/device.ron", SETTINGS);
    played(&room);
    let faults = [
        ("volume: 0,5", "device.ron:4:"),
        ("volume: 50.0", "from 0 to 1"),
        ("volme: 0.5", "volme"),
        ("format: 2", "newer"),
        ("skip_keys: [\"F6\"]", "given twice"),
        ("skip_keys: [\"PgDn\"]", "no key called"),
        ("zone: (left: 60, right: 40, furthest_m: 3)", "zone"),
    ];
    for (line, cause) in faults {
        room.write(
            "data/device.ron",
            SETTINGS
                .replace("silent", "able")
                .replace("volume: 0.5", line),
        );
        let (source, said) = played(&room);
        assert!(
            source == "puppet:silent" && said.contains(cause) && said.contains("last good"),
            "{said}"
        );
    }
}

#[test]
fn the_menu_sets_the_volume_and_the_zone_and_takes_settings_from_a_stick() {
    let room = Room::new();
    room.write("data/device.ron", "(volume: loud)");
    let mut kiosk = Kiosk::start(&room, "--source sim:silent");
    kiosk.says("usual settings are in use");
    kiosk
        .first_menu()
        .choose("Sound and camera", "Volume")
        .choose("Volume", "\"now\"")
        .choose("40%", "Play zone");
    kiosk.choose("Play zone", "A player is 2.");
    kiosk
        .choose("Narrower", "Narrower")
        .press("Return Return Return Down Down Return Return Return Return")
        .sees("Nobody is in the zone");
    kiosk.press("Escape").sees("20% to 40%");
    let stored = room.text("data/device.ron");
    assert!(
        stored.contains("volume: 0.4,")
            && stored.contains("(left: 20, right: 40, furthest_m: 3.8)")
            && stored.contains("// From 0 to 1")
    );
    assert_eq!(room.text("data/device.bad.ron"), "(volume: loud)");

    plug(&room, "a", &[("device.ron", "(pause_keys: [\"b\"])")]);
    kiosk
        .back("Who is playing")
        .choose("Stick", "Restore")
        .choose("Take settings", "new settings")
        .press("Return Escape Escape")
        .plays();
    kiosk.press("B").sees("Paused");
}

#[test]
fn doctor_gives_a_remedy_for_each_thing_that_is_wrong() {
    let room = Room::new();
    room.write("data/device.ron", "(source: \"camera:no such camera\")");
    room.stored("c1", "2199-01-01", "m");
    let Ran { code, out, .. } = room.run(&["doctor", "--models", "none"]);
    let line = |part: &str| {
        out.lines()
            .find(|line| line[9..].starts_with(part))
            .unwrap()
    };
    let found = [
        ("models", "models fetch"),
        ("camera", "problem"),
        ("depth", "mend"),
        ("sound", "plug"),
        ("microphone", "plug"),
        ("clock", "set the date"),
    ];
    assert!(
        code == 1
            && found
                .iter()
                .all(|(part, remedy)| line(part).contains(remedy) && !line(part).starts_with("ok")),
        "{out}"
    );
    assert!(line("disk").contains("free") && !line("GPU").starts_with("problem"));
    room.write("data/device.ron", "(source: \"sim:able\")");
    room.does("doctor");
}

#[test]
fn a_retention_period_erases_older_sessions_only_once_that_is_confirmed() {
    let room = Room::new();
    room.stored("c07", "2001-03-01", "m");
    let today = jiff::ZonedDateTime::now().date();
    let recent = room.stored("c07", &today.to_string(), "m");
    let mut kiosk = Kiosk::start(&room, "");
    kiosk
        .first_menu()
        .choose("Stick", "until they are erased")
        .choose("Keep sessions", "for 2 years")
        .choose("for 2 years", "This erases 1 session now")
        .choose("No", "Back up");
    assert_eq!(room.ids("").len(), 2);
    assert!(room.does("retention").contains("until they are erased"));
    kiosk
        .choose("Keep sessions", "for 2 years")
        .choose("for 2 years", "This erases")
        .choose("Yes", r#"["Keep sessions","for 2 years"]"#);
    assert_eq!(room.ids(""), [recent]);
    assert!(room.does("retention").contains("for 732 days"));
}
