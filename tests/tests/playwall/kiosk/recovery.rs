//! Whatever fails, the wall goes on.

use std::fs;
use std::io::Write;
use std::os::unix::net::UnixDatagram;
use std::time::Instant;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::Value;

use super::{Kiosk, plug, starting_with};
use crate::support::{Room, asking_for};
use crate::waiting::{LONGEST_COMMAND, PATIENCE, wait_for_exit, wait_until};

#[test]
fn a_game_that_keeps_failing_ends_kindly_gives_its_line_and_is_set_aside() {
    let room = Room::new();
    // No simulated child can tell which key this waits for, so the mistake gets past them.
    starting_with(
        &room,
        "var none = 0;\nState \"A\" { BeginTrial(\"a\"); EndTrial(\"matched\");\n when (\"\" + PressedButton == \"X\") { Note(\"n\", 1 / none); } }",
    );
    let mut kiosk = Kiosk::start(&room, "--source puppet:able");
    for _ in 0..3 {
        kiosk.says("trial 1 saved");
        kiosk.press("X").says("own/game.acta:3");
    }
    kiosk.says("has been set aside");
    kiosk.first_menu();
    assert!(kiosk.shows("[\"Game\",\"mimesis\"]") && kiosk.shows("needs a look"));
    kiosk
        .choose("Machine's health", "set aside")
        .choose("The game own", "Line 3");
    let log = room.log(&format!("data/sessions/{}/log.jsonl", room.ids("")[0]));
    assert!(log.reason() == "script-error" && log.said()[0].contains("Thank you"));
}

#[test]
fn a_game_in_which_the_program_keeps_dying_is_set_aside_but_not_one_that_is_stopped() {
    let room = Room::new();
    starting_with(
        &room,
        r#"State "A" { BeginTrial("a"); when (Time == 0.5) { EndTrial("matched"); } }"#,
    );
    for is_killed in [false, false, false, true, true, true] {
        let mut kiosk = Kiosk::start(&room, "--source puppet:able");
        kiosk.says("trial 1 saved: a,");
        if is_killed {
            kiosk.process.0.kill().unwrap();
        }
    }
    assert!(
        Kiosk::start(&room, "")
            .first_menu()
            .shows("[\"Game\",\"mimesis\"]")
    );
    assert_eq!(room.ids("--cut-short").len(), 3);
}

#[test]
fn the_watchdog_is_fed_and_play_begins_when_a_missing_model_turns_up() {
    let room = Room::new();
    let watchdog = UnixDatagram::bind(room.path("notify")).unwrap();
    watchdog.set_read_timeout(Some(PATIENCE)).unwrap();
    starting_with(&room, &asking_for("arms-up"));
    let mut command = Kiosk::command(&room, "--headless --source sim:able --models models");
    command
        .env("NOTIFY_SOCKET", room.path("notify"))
        .env("WATCHDOG_USEC", "800000");
    let mut kiosk = Kiosk::spawn(command, None);
    kiosk.says("models fetch");
    let mut word = [0; 10];
    assert!((0..3).all(|_| watchdog.recv(&mut word).is_ok() && word == *b"WATCHDOG=1"));
    std::os::unix::fs::symlink(nets::Store::default_dir(), room.path("models")).unwrap();
    assert!(
        !kiosk.says("trial 1 saved").contains("models fetch"),
        "a lasting fault is logged once"
    );
}

#[test]
fn with_its_window_hidden_the_game_and_the_log_go_on_and_the_picture_returns() {
    let room = Room::new();
    let (_server, display) = crate::window::display();
    starting_with(
        &room,
        r#"State "A" { BeginTrial("a"); when (PressedButton == "X") { EndTrial("matched"); NextState = "A"; } }"#,
    );
    let mut kiosk = Kiosk::spawn(
        Kiosk::command(&room, "--window --source puppet:silent"),
        Some(display.clone()),
    );
    let grab = || {
        room.tool(&format!(
            "ffmpeg -f x11grab -i {display} -frames:v 1 -s 32x18 -pix_fmt gray -f rawvideo -"
        ))
    };
    let wait_for_picture = |is_wanted: bool| {
        let what = if is_wanted {
            "the picture is there"
        } else {
            "the picture has gone"
        };
        wait_until(what, || {
            grab().iter().any(|&light| light > 100) == is_wanted
        });
    };
    wait_for_picture(true);
    assert!(kiosk.xdotool(&["search", "--name", "Playwall", "windowunmap", "--sync"]));
    wait_for_picture(false);
    kiosk.display = None;
    wait_until("the first trial is open", || {
        room.logs().any(|log| log.contains("\"event\":\"state\""))
    });
    for number in 1..=3 {
        kiosk.press("X").says(&format!("trial {number} saved"));
    }
    kiosk.display = Some(display.clone());
    assert!(kiosk.xdotool(&[
        "search",
        "--name",
        "Playwall",
        "windowsize",
        "700",
        "500",
        "windowmap",
        "--sync"
    ]));
    wait_for_picture(true);
}

/// The process's memory in kB, and how many files and threads it has.
fn usage(kiosk: &Kiosk) -> Option<[usize; 3]> {
    let process = format!("/proc/{}", kiosk.process.0.id());
    let status = fs::read_to_string(format!("{process}/status")).ok()?;
    let field = |name| {
        status
            .lines()
            .find_map(|line| line.strip_prefix(name))?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    };
    Some([
        field("RssAnon:")?,
        fs::read_dir(format!("{process}/fd")).ok()?.count(),
        field("Threads:")?,
    ])
}

#[test]
fn a_day_of_children_keys_sticks_and_faults_leaves_memory_and_handles_flat() {
    let room = Room::new();
    let mut kiosk = Kiosk::start(&room, "--source puppet:visitors --fast --hours 24");
    let mut chance = Pcg32::seed_from_u64(24);
    // The day may end at any moment, so a key may find nobody there, and a screen may never come.
    let press = |kiosk: &mut Kiosk, keys: &str| _ = writeln!(kiosk.keyboard, "{keys}");
    let dismiss = |kiosk: &mut Kiosk, title: &str| {
        let has_come = kiosk.comes(title, |screen| screen["title"] == title);
        press(kiosk, "ESCAPE");
        usize::from(has_come && kiosk.comes("play", Value::is_null))
    };
    let mut samples = Vec::new();
    let mut said = String::new();
    let mut pauses = 0;
    let mut sticks = 0;
    let deadline = Instant::now() + LONGEST_COMMAND;
    while let Some(line) = kiosk.diagnostics.next() {
        assert!(
            Instant::now() < deadline,
            "the day did not end; the screen is {}",
            kiosk.screen
        );
        if !line.starts_with("trial ") {
            said += &format!("{line}\n");
        }
        samples.extend(usage(&kiosk));
        match chance.next_u32() % 120 {
            0..10 => press(
                &mut kiosk,
                ["F6", "F7", "F8", "F9", "F10"][chance.next_u32() as usize % 5],
            ),
            10..12 => {
                press(&mut kiosk, "F5");
                pauses += dismiss(&mut kiosk, "Paused");
            }
            12..14 => press(&mut kiosk, "F2\nF3\n0\nQ"),
            14 => {
                let name = sticks.to_string();
                let games = [
                    ("broken.acta", "State {"),
                    ("fine.acta", "State \"A\" { EndSession(); }"),
                ];
                plug(&room, &name, &games);
                sticks += dismiss(&mut kiosk, "Games on the stick");
                fs::remove_dir_all(room.path("sticks").join(name)).unwrap();
            }
            15..17 => room.write(
                "data/device.ron",
                if samples.len() % 2 == 0 {
                    "(volume: ?)"
                } else {
                    "()"
                },
            ),
            17..19 => {
                _ = fs::rename(
                    room.path("data/played"),
                    room.path(format!("lost-{}", samples.len())),
                )
            }
            _ => {}
        }
    }
    assert!(
        wait_for_exit(&mut kiosk.process.0).success() && !said.contains("panicked"),
        "{said}"
    );
    assert!(
        pauses > 10 && sticks > 5,
        "{pauses} pauses and {sticks} sticks"
    );

    let listed = room.listed("");
    assert!(
        listed.len() > 200 && listed.iter().all(|it| it["cut_short"] == false),
        "{} sessions",
        listed.len()
    );
    for trace in [
        "camera-failed",
        "\"left\"",
        "\"action\":\"pause\"",
        "\"action\":\"skip\"",
        "\"finished\"",
    ] {
        assert!(room.logs().any(|log| log.contains(trace)), "{trace}");
    }
    let median = |samples: &[[usize; 3]], of: usize| {
        let mut values: Vec<_> = samples.iter().map(|it| it[of]).collect();
        values.sort();
        values[values.len() / 2]
    };
    let quarter = samples.len() / 4;
    let [early, late] = [&samples[quarter..2 * quarter], &samples[3 * quarter..]]
        .map(|part| [0, 1, 2].map(|of| median(part, of)));
    println!(
        "{} sessions, {pauses} pauses, {sticks} sticks; kB, files and threads: {early:?} early, {late:?} late",
        listed.len()
    );
    assert!(
        late[0] < early[0] + 4000 && late[1] <= early[1] + 1 && late[2] <= early[2],
        "{early:?} then {late:?}"
    );
}
