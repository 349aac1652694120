//! Keys, by the names that scripts use.

use std::collections::BTreeMap;

use winit::{
    event::KeyEvent,
    keyboard::{Key, KeyCode, NamedKey, NativeKeyCode, PhysicalKey},
};

use super::Input;

/// The keys that are down, each with the name that it had when it was pressed. The name is kept
/// because it changes if Shift comes up before the key does.
#[derive(Default)]
pub struct Keys(BTreeMap<PhysicalKey, String>);

/// Linux's codes for the play and blank-screen buttons of a clicker, once systemd's hardware
/// database has remapped them. winit has a name for neither.
const KEY_PRESENTATION: u32 = 0x1a9;
const KEY_DISPLAYTOGGLE: u32 = 0x1af;

impl Keys {
    /// The inputs that `event` amounts to. `synthetic` marks a key that was already down when focus
    /// came.
    pub fn take(&mut self, event: &KeyEvent, synthetic: bool) -> Vec<Input> {
        if !event.state.is_pressed() {
            return Vec::from_iter(self.0.remove(&event.physical_key).map(Input::Released));
        }
        if synthetic || event.repeat {
            return Vec::new();
        }
        self.press(
            event.physical_key,
            &event.logical_key,
            event.text.as_deref(),
        )
    }

    /// Lets go of every key.
    pub fn release_all(&mut self) -> impl Iterator<Item = Input> + use<> {
        std::mem::take(&mut self.0)
            .into_values()
            .map(Input::Released)
    }

    fn press(&mut self, physical: PhysicalKey, logical: &Key, text: Option<&str>) -> Vec<Input> {
        if self.0.contains_key(&physical) {
            return Vec::new();
        }
        let (name, text) = match keypad_character(physical, logical) {
            Some(character) => (character.to_owned(), Some(character)),
            None => (name(physical, logical), text),
        };
        self.0.insert(physical, name.clone());
        let mut inputs = Vec::new();
        if let Some(text) = text
            && !text.contains(char::is_control)
        {
            inputs.push(Input::Typed(text.to_owned()));
        }
        inputs.push(Input::Pressed(name));
        inputs
    }
}

/// What is printed on a key of the keypad. The kiosk's compositor starts with NumLock off, which
/// would make the digits into arrows and page keys.
fn keypad_character(physical: PhysicalKey, logical: &Key) -> Option<&'static str> {
    let PhysicalKey::Code(code) = physical else {
        return None;
    };
    Some(match code {
        KeyCode::Numpad0 => "0",
        KeyCode::Numpad1 => "1",
        KeyCode::Numpad2 => "2",
        KeyCode::Numpad3 => "3",
        KeyCode::Numpad4 => "4",
        KeyCode::Numpad5 => "5",
        KeyCode::Numpad6 => "6",
        KeyCode::Numpad7 => "7",
        KeyCode::Numpad8 => "8",
        KeyCode::Numpad9 => "9",
        // With NumLock on, the layout chooses between a full stop and a comma.
        KeyCode::NumpadDecimal if *logical == Key::Named(NamedKey::Delete) => ".",
        _ => return None,
    })
}

fn name(physical: PhysicalKey, logical: &Key) -> String {
    match logical {
        Key::Named(named) => format!("{named:?}").to_uppercase(),
        Key::Character(text) => text.to_uppercase(),
        Key::Unidentified(_) | Key::Dead(_) => physical_name(physical),
    }
}

/// Names a key to which the layout gives no meaning, so that it can still be used as a button.
fn physical_name(physical: PhysicalKey) -> String {
    // Despite its name, `Xkb` holds Linux's own code for the key.
    match physical {
        PhysicalKey::Code(KeyCode::NumpadEnter) => "ENTER".to_owned(),
        PhysicalKey::Code(code) => format!("{code:?}").to_uppercase(),
        PhysicalKey::Unidentified(NativeKeyCode::Xkb(code)) => match code {
            KEY_PRESENTATION => "PRESENTATION".to_owned(),
            KEY_DISPLAYTOGGLE => "DISPLAYTOGGLE".to_owned(),
            _ => format!("KEY{code}"),
        },
        PhysicalKey::Unidentified(_) => "UNKNOWN".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use winit::{keyboard::NativeKey, platform::scancode::PhysicalKeyExtScancode};

    use super::*;

    /// Presses the key that has this code in Linux.
    fn press(code: u32, logical: Key, text: Option<&str>) -> Vec<Input> {
        Keys::default().press(PhysicalKey::from_scancode(code), &logical, text)
    }

    fn typed(text: &str) -> [Input; 2] {
        [Input::Typed(text.into()), Input::Pressed(text.into())]
    }

    #[test]
    fn the_keypad_types_its_digits_whether_or_not_numlock_is_on() {
        let codes = [82, 79, 80, 81, 75, 76, 77, 71, 72, 73];
        for (digit, code) in codes.into_iter().enumerate() {
            let digit = digit.to_string();
            let arrow = Key::Named(NamedKey::ArrowDown);
            let character = Key::Character(digit.as_str().into());
            assert_eq!(press(code, arrow, None), typed(&digit));
            assert_eq!(press(code, character, Some(&digit)), typed(&digit));
        }
    }

    #[test]
    fn the_decimal_key_never_deletes_and_keeps_the_layouts_comma() {
        let delete = Key::Named(NamedKey::Delete);
        assert_eq!(press(83, delete.clone(), Some("\u{7f}")), typed("."));
        assert_eq!(press(83, Key::Character(",".into()), Some(",")), typed(","));
        assert_eq!(
            press(111, delete, Some("\u{7f}")),
            [Input::Pressed("DELETE".into())]
        );
    }

    #[test]
    fn a_clickers_remapped_buttons_and_any_other_unidentified_key_have_names() {
        for (code, name) in [
            (425, "PRESENTATION"),
            (431, "DISPLAYTOGGLE"),
            (583, "KEY583"),
            (183, "F13"),
            (240, "UNKNOWN"),
        ] {
            let logical = Key::Unidentified(NativeKey::Unidentified);
            assert_eq!(press(code, logical, None), [Input::Pressed(name.into())]);
        }
    }
}
