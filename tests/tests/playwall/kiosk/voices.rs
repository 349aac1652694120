//! The wall makes lines for the Spanish and French voices by itself.

use super::{Kiosk, starting_with};
use crate::support::Room;

/// The real voice would starve at its low priority beside the other tests, so this one is damaged.
#[test]
fn the_wall_turns_to_a_games_lines_while_the_menu_is_open_and_reports_a_damaged_voice() {
    let room = Room::new();
    starting_with(
        &room,
        r#"State "A" { UseLanguage("es"); MaxSays("Hola."); }"#,
    );
    for name in [
        "kokoro-82m-v1.0.onnx",
        "kokoro-tokenizer.json",
        "em_alex.bin",
    ] {
        room.write(&format!("models/{name}"), "damaged");
    }
    let (_server, display) = crate::window::display();
    let mut command = Kiosk::command(&room, "--window --source puppet:silent --models models");
    command.env("DISPLAY", display);
    let mut kiosk = Kiosk::spawn(command, None);
    kiosk.press("F1").sees("Choose a PIN");
    let said = kiosk.says("lines could not be made");
    assert!(said.contains("is damaged or out of date"), "{said}");
}
