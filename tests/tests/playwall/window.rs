//! A real window, on a display of the test's own.

use std::process::{Command, Stdio};

use crate::support::{Ends, Ran, Room};
use crate::waiting::{Lines, output_of, wait_until};

/// A server, and its name.
pub fn display() -> (Ends, String) {
    let mut command = Command::new("Xvfb");
    command.args(["-displayfd", "1", "-noreset", "-screen", "0", "960x540x24"]);
    let mut server = Ends(command.stdout(Stdio::piped()).spawn().unwrap());
    let number = Lines::of(server.0.stdout.take().unwrap())
        .next()
        .expect("Xvfb has started");
    (server, format!(":{number}"))
}

#[test]
fn a_window_opens_and_its_keys_answer_and_quit() {
    let (_server, display) = display();
    let room = Room::new();
    room.write(
        "keys.acta",
        r#"State "Ask" { when (SpeechRecognized == "yes") { Note("answer", "yes"); } when (Time == 100) { EndSession(); } }"#,
    );
    let mut command = room.command(&["play", "keys.acta", "--source", "puppet:silent", "--window"]);
    let mut game = command
        .env("DISPLAY", &display)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let xdotool = |keys: &[&str]| {
        let mut command = Command::new("xdotool");
        command
            .args([
                "search",
                "--name",
                "Playwall",
                "windowfocus",
                "--sync",
                "key",
                "--window",
                "0",
            ])
            .args(keys);
        output_of(command.env("DISPLAY", &display));
    };
    let has_answered = || room.logs().any(|log| log.contains("answer"));
    // Keys are pressed until they take effect, so the test needs no guess at how long a window
    // takes to open.
    wait_until("a key has answered, and Escape has ended play", || {
        xdotool(&[if has_answered() { "Escape" } else { "y" }]);
        game.try_wait().unwrap().is_some()
    });
    let ran = Ran::from(game.wait_with_output().unwrap());
    assert!(!ran.err.contains("without a picture"), "{}", ran.err);
    let log = room.log(&ran.ok());
    assert_eq!(
        (&log.all("heard")[0]["by"], log.reason()),
        (&"key".into(), "quit")
    );
}
