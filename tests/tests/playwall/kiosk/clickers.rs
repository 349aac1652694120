//! Presenters' clickers, before and after their buttons have been learned.

use std::io::Write;

use super::{Kiosk, PIN, starting_with};
use crate::support::Room;
use crate::waiting::wait_until;

impl Kiosk {
    /// Presses a key that makes text, which the window reports first as text and then by its name.
    pub(super) fn press_letter(&mut self, letter: &str) -> &mut Self {
        writeln!(self.keyboard, "type {letter}").unwrap();
        self.press(letter)
    }

    /// From play to the screen that waits for the first button.
    fn begins_to_learn(&mut self) -> &mut Self {
        self.first_menu()
            .choose("First-start guide", "Go through")
            .choose("Clicker", "Teach the wall")
            .press("Return")
            .reaches("Press forward")
    }
}

#[test]
fn a_blank_button_that_sends_b_pauses_and_chooses_and_a_keyboard_still_types_b() {
    let room = Room::new();
    let mut kiosk = Kiosk::start(&room, "--source puppet:still");
    kiosk.press_letter("b").sees("Paused");
    kiosk.press_letter("b").plays();
    kiosk.first_menu().press_letter("b");
    kiosk.until("the row Back", |screen| {
        screen["rows"][screen["selected"].as_u64().unwrap() as usize][0] == "Back"
    });
    kiosk.choose("Therapist", "each new session");
    for letter in ["b", "o", "b", "."] {
        kiosk.press_letter(letter);
    }
    kiosk.press("Return").sees(r#"["Therapist","bob."]"#);
}

#[test]
fn a_game_that_uses_b_keeps_it() {
    let room = Room::new();
    let script =
        r#"State "A" { BeginTrial("a"); when (PressedButton == "B") { EndTrial("matched"); } }"#;
    starting_with(&room, script);
    let mut kiosk = Kiosk::start(&room, "--source puppet:still");
    wait_until("the trial is open", || {
        room.logs().any(|log| log.contains("\"event\":\"state\""))
    });
    kiosk.press_letter("b").says("matched");
}

#[test]
fn a_play_button_means_the_same_each_time() {
    let room = Room::new();
    let mut kiosk = Kiosk::start(&room, "--source puppet:still");
    kiosk.first_menu().choose("Play", "play");
    kiosk.press("Shift F5").sees("Paused");
    kiosk.press("Prior Escape").reaches("PIN");
    // The digits 2, 4, 6 and 8 are each two rows below the last.
    assert_eq!(PIN, "2468");
    kiosk
        .press(&"Next Next Shift F5 Next Next Escape ".repeat(2))
        .press(&"Prior ".repeat(8))
        .press("Shift F5")
        .sees("Who is playing");
    kiosk.press("Next Next Escape").reaches("Game");
    // Once a keyboard has been used, Escape goes back again.
    kiosk.press("Down Escape").sees("Who is playing");
}

#[test]
fn learned_buttons_are_stored_and_work_the_pause_card_and_the_menu() {
    let room = Room::new();
    let mut kiosk = Kiosk::start(&room, "--source puppet:still");
    kiosk
        .begins_to_learn()
        .press("F10")
        .until("a refusal", |screen| {
            screen.to_string().contains("another use")
        })
        // An arrow that would then move the wrong way is refused as well.
        .press("ArrowUp ArrowUp KEY583 KEY584")
        .until("a refusal", |screen| {
            screen.to_string().contains("two different")
        })
        .press("KEY583 KEY583 ArrowLeft ArrowLeft Shift F13 Escape")
        .sees("knows these buttons now");
    let stored = room.text("data/device.ron");
    for line in [
        r#"clicker_forward_keys: ["KEY583"]"#,
        r#"clicker_back_keys: ["ARROWLEFT"]"#,
        r#"clicker_choose_keys: ["F13", "ESCAPE"]"#,
    ] {
        assert!(stored.contains(line), "{stored}");
    }
    drop(kiosk);

    let mut kiosk = Kiosk::start(&room, "--source puppet:still");
    kiosk.press("F13").sees("Paused");
    kiosk.press("ArrowLeft Escape").reaches("PIN");
    kiosk.types(PIN).sees("Who is playing");
    kiosk.press("KEY583 KEY583 F13").reaches("Game");
}

#[test]
fn learning_can_be_given_up_and_a_key_with_another_use_is_a_mistake_in_the_file() {
    let room = Room::new();
    room.write("data/device.ron", r#"(clicker_back_keys: ["f1"])"#);
    let mut kiosk = Kiosk::start(&room, "--source puppet:still");
    kiosk.says("the key \"F1\" has another use");
    kiosk
        .begins_to_learn()
        .press("Next Next Escape")
        .sees("Nothing was changed");
    assert!(!room.text("data/device.ron").contains("PAGEDOWN"));
}
