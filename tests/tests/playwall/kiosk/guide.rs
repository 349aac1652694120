//! The first-start guide, gone through as a caretaker would.

use std::fs;
use std::process::Command;

use serde_json::Value;

use super::{Kiosk, PIN, plug};
use crate::records::formats::room_with;
use crate::support::{Room, json_lines};
use crate::waiting::wait_until;

/// The form of XKB's own list.
const KEYBOARDS: &str = "! model\n  pc105   Generic 105-key PC\n\n! layout\n  us      English (US)\n  \
                         de      German\n  fr      French\n  custom  A custom Layout\n\n\
                         ! variant\n  bepo    fr: French (BEPO)\n";

/// The kiosk with the environment that the service and its start script give it.
fn service_command(room: &Room, more: &str) -> Command {
    fs::create_dir_all(room.path("run")).unwrap();
    let setting = |file: &str, usual: &str| {
        let line = fs::read_to_string(room.path("data").join(file));
        line.unwrap_or(usual.into()).trim().to_owned()
    };
    let mut command = Kiosk::command(room, more);
    command
        .env("RUNTIME_DIRECTORY", room.path("run"))
        .env("XKB_DEFAULT_LAYOUT", setting("keyboard", "us"))
        .env("TZ", setting("timezone", "Europe/London"));
    command
}

fn start_service(room: &Room, more: &str) -> Kiosk {
    room.write("xkb/rules/evdev.lst", KEYBOARDS);
    let mut command = service_command(room, &format!("--headless {more}"));
    command.env("XKB_CONFIG_ROOT", room.path("xkb"));
    Kiosk::spawn(command, None)
}

/// A room whose guide has reached `step`.
fn room_at(step: &str) -> Room {
    let room = Room::new();
    let memory = format!(r#"{{"format": 1, "guide_step": "{step}"}}"#);
    room.write("data/wall.json", memory);
    room
}

/// Waits for the kiosk to ask for the clock to be set, and gives the time that it asks for.
fn clock_request(room: &Room) -> String {
    wait_until("the clock is asked for", || {
        room.path("run/set-clock").exists()
    });
    room.text("run/set-clock")
}

impl Kiosk {
    #[track_caller]
    pub(super) fn reaches(&mut self, title: &str) -> &mut Self {
        self.until(title, |screen| screen["title"] == title)
    }

    #[track_caller]
    fn quits_well(&mut self) {
        assert!(!self.comes("the end", |_| false));
        assert!(self.process.0.wait().unwrap().success());
    }

    /// Chooses the row with this label, by a clicker whose third button sends `button`.
    #[track_caller]
    pub(super) fn clicks(&mut self, label: &str, button: &str) -> &mut Self {
        let is_on_it = |screen: &Value| {
            let selected = screen["selected"].as_u64().unwrap() as usize;
            screen["rows"][selected][0] == label
        };
        let mut moves = 0;
        while !is_on_it(&self.screen) {
            moves += 1;
            assert!(moves < 100, "no {label} in {}", self.screen);
            let before = self.screen["selected"].clone();
            self.press("Next")
                .until(label, |screen| screen["selected"] != before);
        }
        if button == "B" {
            self.press_letter("b")
        } else {
            self.press(button)
        }
    }

    /// From the PIN's last screen to the guide's, on a wall with nothing plugged in.
    #[track_caller]
    fn skips_every_device(&mut self) -> &mut Self {
        self.sees("plug in USB loudspeakers")
            .choose("Skip", "No microphone is working")
            .choose("Skip", "Plug the camera into")
            .choose("Skip", "set the zone later")
            .choose("Skip", "Teach the wall")
            .choose("Skip", "The wall is ready")
    }
}

#[test]
fn a_new_wall_is_set_up_with_one_restart_and_then_plays_in_its_language() {
    let room = Room::new();
    let mut kiosk = start_service(&room, "--source puppet:able");
    kiosk
        .sees("Welcome to Playwall")
        .choose("Español", "English (US)")
        .choose("Cambiar", "¿Qué teclado?");
    assert!(!kiosk.shows("custom") && !kiosk.shows("BEPO") && !kiosk.shows("Generic"));
    kiosk
        .choose("French", "Europe/London")
        .choose("Cambiar", "¿Qué región?")
        .choose("Europa", r#"["Paris","France"]"#)
        .choose("Paris", "La pantalla se va a apagar")
        .press("Return")
        .quits_well();
    assert_eq!(room.text("data/keyboard"), "fr\n");
    assert_eq!(room.text("data/timezone"), "Europe/Paris\n");

    let mut kiosk = start_service(&room, "--source puppet:able");
    kiosk
        .sees("Paso 4 de 10")
        .choose("Ajustar el reloj", "¿Qué año?")
        .choose("2032", "¿Qué mes?")
        .choose("febrero", "¿Qué día?");
    assert!(kiosk.shows("\"29\"") && !kiosk.shows("\"30\""));
    kiosk
        .choose("29", "¿Qué hora?")
        .choose("14", "¿Qué minuto?")
        .choose("Volver", "¿Qué hora?")
        .choose("15", "¿Qué minuto?")
        .clicks("05", "Return");
    let asked: jiff::Timestamp = "2032-02-29T15:05+01:00".parse().unwrap();
    assert_eq!(clock_request(&room), format!("{}\n", asked.as_second()));
    fs::remove_file(room.path("run/set-clock")).unwrap();
    // The request has gone, but this machine's clock has not changed.
    kiosk
        .sees("el sistema lo ha rechazado")
        .choose("Omitir", "Elija un PIN");
    kiosk
        .types(PIN)
        .types(PIN)
        .sees("Código de recuperación")
        .press("Return");
    kiosk.sees("No hay altavoz");
    for next in [
        "Paso 7",
        "No hay imagen",
        "más tarde",
        "Paso 10",
        "está lista",
    ] {
        kiosk.choose("Omitir", next);
    }
    assert_eq!(room.logs().count(), 0, "no session begins behind the guide");

    kiosk.choose("Jugar", "play");
    wait_until("Max greets in Spanish", || {
        room.logs().any(|log| log.contains("Soy Max"))
    });
    drop(kiosk);
    let log = json_lines(&room.logs().next().unwrap());
    assert_eq!(log[0]["game"], "mimesis");
    assert_eq!(log[0]["profile"]["language"], "es");
    room.does("replay last");

    // Even with its PIN taken away, a wall that has been set up plays by itself.
    room.does("pin --reset");
    let mut kiosk = start_service(&room, "");
    kiosk.press("F5").until("any screen", |_| true);
    assert_eq!(kiosk.screen["title"], "En pausa");
}

#[test]
fn a_clicker_alone_gets_through_and_nothing_restarts_if_nothing_changed() {
    let room = Room::new();
    let mut kiosk = start_service(&room, "--source puppet:silent");
    kiosk.reaches("Language").clicks("English", "B");
    kiosk.reaches("Keyboard").clicks("Keep it", "B");
    kiosk.reaches("Time zone").clicks("Choose another", "B");
    kiosk.reaches("Which region?").clicks("Europe", "B");
    kiosk.reaches("Its first letter").clicks("L", "B");
    kiosk.reaches("Which city?").clicks("London", "B");
    kiosk.reaches("Date and time").clicks("That is right", "B");
    for title in ["Choose a PIN", "The same again"] {
        kiosk.reaches(title);
        for digit in PIN.chars() {
            kiosk.clicks(&digit.to_string(), "B");
        }
        kiosk.clicks("Done", "B");
    }
    kiosk.reaches("Write this down").clicks("OK", "B");
    for title in [
        "No loudspeaker",
        "Microphone",
        "Camera",
        "Play zone",
        "Clicker",
    ] {
        kiosk.reaches(title).clicks("Skip", "B");
    }
    kiosk.reaches("The wall is ready").clicks("Play", "B");
    kiosk.plays().menu();
}

#[test]
fn every_step_can_be_gone_back_from() {
    let room = Room::new();
    let mut kiosk = start_service(&room, "--source puppet:silent");
    kiosk
        .reaches("Language")
        .press("Escape Return Return Return Return");
    kiosk.first_unlock();
    kiosk.skips_every_device();
    let titles = [
        "Clicker",
        "Play zone",
        "Camera",
        "Microphone",
        "No loudspeaker",
        "A PIN is set",
        "Date and time",
        "Time zone",
        "Keyboard",
        "Language",
    ];
    for title in titles {
        kiosk.back(&format!("\"title\":\"{title}\""));
    }
}

#[test]
fn after_a_power_cut_the_guide_carries_on_only_with_the_pin() {
    let room = room_at("pin");
    let mut kiosk = start_service(&room, "");
    kiosk.first_unlock();
    kiosk.sees("No loudspeaker").choose("Skip", "Step 7");
    kiosk.process.0.kill().unwrap();
    drop(kiosk);

    let mut kiosk = start_service(&room, "");
    kiosk
        .sees("Setting up is not finished")
        .choose("Carry on", "\"PIN\"")
        .types("1111")
        .sees("That was not the PIN")
        .press("Escape")
        .sees("Setting up is not finished")
        .choose("Carry on", "\"PIN\"")
        .types(PIN)
        .reaches("Microphone");
    drop(kiosk);

    let mut kiosk = start_service(&room, "");
    kiosk.sees("not finished").choose("Leave it", "play").menu();
    assert!(!room.text("data/wall.json").contains("guide_step"));
}

#[test]
fn an_upgraded_wall_plays_at_once_and_has_every_step_in_its_menu() {
    let room = room_with("1/data");
    let mut kiosk = start_service(&room, "--source puppet:silent");
    kiosk.press("F1").until("any screen", |_| true);
    assert_eq!(kiosk.screen["title"], "PIN");
    kiosk
        .types(PIN)
        .sees("Who is playing")
        .choose("First-start guide", "Go through every step");
    for (row, text) in [
        ("Go through", "Step 1 of 10"),
        ("Language", "Español"),
        ("Keyboard", "English (US)"),
        ("Time zone", "Europe/London"),
        ("Date and time", "Set the clock"),
        ("PIN", "A PIN is set"),
        ("Loudspeaker", "No loudspeaker"),
        ("Microphone", "No microphone"),
        ("Camera", "There is no picture"),
        ("Play zone", "Narrower"),
        ("Clicker", "Teach the wall"),
    ] {
        kiosk.choose(row, text).back("Go through every step");
    }
    kiosk
        .choose("Keyboard", "Keep it")
        .choose("Choose another", "German")
        .choose("German", "will go dark")
        .press("Return")
        .quits_well();
    assert_eq!(room.text("data/keyboard"), "de\n");
    start_service(&room, "--source puppet:silent").menu();
}

#[test]
fn a_wall_that_was_set_up_asks_only_once_about_a_guide_that_was_left_open() {
    let room = room_with("1/data");
    let memory = r#"{"format": 1, "is_set_up": true, "guide_step": "camera"}"#;
    room.write("data/wall.json", memory);
    start_service(&room, "--source puppet:silent").sees("Setting up is not finished");
    start_service(&room, "--source puppet:silent").menu();
}

#[test]
fn a_restart_ends_the_paused_session_properly() {
    let room = room_with("1/data");
    super::starting_with(&room, super::OPEN_ENDED);
    let mut kiosk = start_service(&room, "--source puppet:able");
    kiosk.says("trial 1 saved");
    kiosk
        .menu()
        .choose("First-start guide", "Go through")
        .choose("Keyboard", "Keep it")
        .choose("Choose another", "French")
        .choose("French", "will be ended and saved")
        .press("Return")
        .quits_well();
    let log = room.logs().find(|log| log.contains("\"own\"")).unwrap();
    assert_eq!(json_lines(&log).pop().unwrap()["reason"], "therapist");
}

#[test]
fn the_clock_is_set_only_if_the_system_answers() {
    let room = room_at("clock");
    room.write("data/timezone", "UTC");
    let mut kiosk = start_service(&room, "--source puppet:silent");
    let ask_for_the_present_time = |kiosk: &mut Kiosk| {
        kiosk
            .sees("Set the clock")
            .choose("Set the clock", "Which year?")
            .press(&"Return ".repeat(5));
    };
    ask_for_the_present_time(&mut kiosk);
    kiosk.sees("the system did not answer");
    assert!(!room.path("run/set-clock").exists());

    ask_for_the_present_time(kiosk.press("Return"));
    clock_request(&room);
    fs::remove_file(room.path("run/set-clock")).unwrap();
    kiosk
        .sees("That is right")
        .choose("That is right", "Choose a PIN");
}

#[test]
fn on_a_desktop_the_guide_stays_shut_and_leaves_the_systems_settings_alone() {
    let room = Room::new();
    let mut kiosk = Kiosk::start(&room, "--source puppet:silent");
    kiosk
        .first_menu()
        .choose("First-start guide", "Go through")
        .choose("Go through", "Español")
        .choose("Español", "ajustes del escritorio");
    for title in ["Zona horaria", "Fecha y hora"] {
        kiosk.press("Return").reaches(title);
        assert!(kiosk.shows("ajustes del escritorio"));
    }
    kiosk
        .press(&"Escape ".repeat(5))
        .sees(r#"["Idioma","Español"]"#);
    assert!(!room.path("data/keyboard").exists());
}

#[test]
fn the_last_screen_restores_a_backup_which_leaves_this_walls_settings_alone() {
    let old = Room::new();
    old.does("child add c07 --name Robin");
    old.write("data/keyboard", "de\n");
    old.write("data/timezone", "Europe/Berlin\n");
    old.write("password", "four unrelated words");
    old.does("backup --out backup.zip --password-file password");

    let room = Room::new();
    let mut kiosk = start_service(&room, "--source puppet:silent");
    kiosk.reaches("Language").press(&"Return ".repeat(4));
    kiosk.first_unlock();
    plug(&room, "a", &[]);
    fs::copy(old.path("backup.zip"), room.path("sticks/a/backup.zip")).unwrap();
    kiosk
        .skips_every_device()
        .choose("Restore a backup", "backup.zip")
        .choose("backup.zip", "password")
        .types("four unrelated words")
        .sees("Profiles restored: 1")
        .choose("OK", "The wall is ready")
        .choose("Play", "play");
    room.does("erase c07 --yes");
    assert_eq!(room.text("data/keyboard"), "us\n");
    assert_eq!(room.text("data/timezone"), "Europe/London\n");
}

#[test]
fn the_camera_is_judged_from_its_picture_and_the_zone_is_set_on_it() {
    let room = room_at("camera");
    let mut kiosk = start_service(&room, "--source sim:silent");
    kiosk.sees("a good height");
    assert!(kiosk.shows("level enough") && kiosk.shows("light is good") && !kiosk.shows("poor"));
    kiosk
        .choose("Next", "A player is 2.")
        .choose("Narrower", "25% to 75%")
        .choose("Next", "Teach the wall");
    assert!(
        room.text("data/device.ron")
            .contains("(left: 25, right: 75")
    );

    let room = room_at("camera");
    room.tool("ffmpeg -f lavfi -i color=0x181818:s=320x240:d=2 -c:v mjpeg dark.avi");
    let mut kiosk = start_service(&room, "--source dark.avi");
    kiosk.sees("too dark");
    assert!(kiosk.shows("A webcam cannot tell its height"));
}

/// Starts the service in a window, since without one it opens no sound device.
fn start_with_sound(room: &Room, display: &str) -> Kiosk {
    let mut command = service_command(room, "--window --source puppet:silent");
    command.env("DISPLAY", display);
    Kiosk::spawn(command, None)
}

#[test]
fn max_speaks_through_each_loudspeaker_until_he_is_heard() {
    let room = room_at("loudspeaker");
    let device = |name: &str, file: &str| {
        format!(
            r#"pcm.{name} {{ type plug hint.description "{file}" slave {{ format S16_LE rate 48000 channels 2
               pcm {{ type file file "{file}" slave.pcm.type null }} }} }}
            "#
        )
    };
    room.write(
        "no-sound.conf",
        device("!default", "usual") + &device("jack", "Jack"),
    );
    room.write("data/device.ron", r#"(speaker: "jack", microphone: "off")"#);
    let has_sounded = |file: &str| {
        let bytes = fs::read(room.path(file)).unwrap_or_default();
        bytes.iter().any(|&byte| byte != 0)
    };
    let (_server, display) = crate::window::display();
    let mut kiosk = start_with_sound(&room, &display);
    kiosk.reaches("Can you hear Max?");
    assert!(
        kiosk.shows("1 of 2") && kiosk.shows("Jack"),
        "{}",
        kiosk.screen
    );
    wait_until("the first loudspeaker sounds", || has_sounded("Jack"));
    assert!(!has_sounded("usual"));
    kiosk
        .choose("No", "2 of 2")
        .choose("No", "Max was not heard")
        .choose("Try again", "1 of 2")
        .choose("No", "2 of 2");
    wait_until("the second loudspeaker sounds", || has_sounded("usual"));
    kiosk.choose("Yes", "switched off");
    assert!(
        room.text("data/device.ron")
            .contains("speaker: \"default\"")
    );
}

#[test]
fn the_meter_follows_the_microphone() {
    let room = room_at("microphone");
    // A faint hum gives way to a tone at -20 dB, for half a second in every two.
    let sample = |at: u32| {
        let size: i16 = if at % 32_000 < 24_000 { 33 } else { 3277 };
        if at % 40 < 20 { size } else { -size }
    };
    let sound: Vec<_> = (0..16_000 * 300)
        .map(sample)
        .flat_map(i16::to_le_bytes)
        .collect();
    room.write("in.raw", sound);
    room.write(
        "no-sound.conf",
        r#"pcm.!default { type asym capture.pcm { type plug slave { format S16_LE rate 16000 channels 1
           pcm { type file file "/dev/null" infile "in.raw" slave.pcm.type null } } } }"#,
    );
    let (_server, display) = crate::window::display();
    let mut kiosk = start_with_sound(&room, &display);
    let meter = |screen: &Value| screen["meter"].as_f64().unwrap_or_default();
    kiosk
        .sees("loud enough for Max")
        .until("a high level", |screen| {
            (0.55..0.7).contains(&meter(screen))
        })
        .until("a low level", |screen| meter(screen) < 0.3)
        .choose("Next", "\"Camera\"");
}
