//! What keys mean in the menu. The window cannot tell a clicker from a keyboard, and the two share
//! some keys, so the keys before decide.

use game::Package;
use runner::device::{ClickerButton, Device};

/// What a key does in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Navigation {
    Up,
    Down,
    Choose,
    Back,
}

/// Follows the keys, and knows whether they are coming from a clicker.
pub struct KeyReader {
    device: Device,
    is_clicker_in_use: bool,
    /// How many times F5 has come since the last Escape or keyboard key. Many clickers have a play
    /// button that sends F5 and Escape by turns, so after exactly one F5, Escape is that button.
    f5_count: u32,
}

/// What the blank-screen and play buttons send on a clicker that Linux knows by name.
const REMAPPED_BUTTONS: [&str; 2] = ["DISPLAYTOGGLE", "PRESENTATION"];
/// What a blank-screen button gives if it is not ".". Some send B. The French, Turkish and
/// Azerbaijani layouts turn the American full stop, which the rest send, into the other three.
const OTHER_BLANK_KEYS: [&str; 4] = ["B", ":", "Ç", "Ş"];
/// Children's switches send these, so they never open the pause card.
pub const SWITCH_KEYS: [&str; 2] = ["SPACE", "ENTER"];
/// Somebody at a keyboard works the menu with these too, so they do not show that a clicker is in
/// use.
const SHARED_KEYS: [&str; 9] = [
    "ARROWUP",
    "ARROWDOWN",
    "ARROWLEFT",
    "ARROWRIGHT",
    "ENTER",
    "SPACE",
    "TAB",
    "F5",
    ".",
];

/// Whether `key` opens the pause card while `game` is being played.
pub fn opens_pause_card(key: &String, device: &Device, game: Option<&Package>) -> bool {
    if key == "ESCAPE" || device.pause_keys.contains(key) {
        return true;
    }
    if let Some(button) = device.clicker_button(key) {
        return button == ClickerButton::Choose && !SWITCH_KEYS.contains(&key.as_str());
    }
    if OTHER_BLANK_KEYS.contains(&key.as_str()) {
        let blank_button_pauses = device.pause_keys.iter().any(|key| key == ".");
        let is_games = game.is_some_and(|game| game.may_read_key(key));
        return blank_button_pauses && !is_games && device.action(key).is_none();
    }
    REMAPPED_BUTTONS.contains(&key.as_str())
}

/// Whether `key` is only ever held with another, as when a play button sends Shift and F5.
pub fn is_modifier(key: &str) -> bool {
    ["SHIFT", "CONTROL", "ALT", "ALTGRAPH", "SUPER", "META"].contains(&key)
}

impl KeyReader {
    pub fn new(device: &Device) -> Self {
        Self {
            device: device.clone(),
            is_clicker_in_use: false,
            f5_count: 0,
        }
    }

    pub fn use_device(&mut self, device: &Device) {
        self.device = device.clone();
    }

    pub fn is_clicker_in_use(&self) -> bool {
        self.is_clicker_in_use
    }

    /// Takes the keys for a clicker's until one of them shows otherwise.
    pub fn assume_clicker(&mut self) {
        self.is_clicker_in_use = true;
    }

    pub fn note_keyboard(&mut self) {
        self.is_clicker_in_use = false;
        self.forget_play_button();
    }

    /// Has the next Escape go back, whatever came before it.
    pub fn forget_play_button(&mut self) {
        self.f5_count = 0;
    }

    /// Takes in a key that has been acted on elsewhere.
    pub fn note(&mut self, key: &str) {
        self.read(key, false);
    }

    /// What `key` does in a list. With `begins_a_row`, a keyboard would jump to that row.
    pub fn in_list(&mut self, key: &str, begins_a_row: bool) -> Option<Navigation> {
        self.read(key, begins_a_row).or(match key {
            "SPACE" | "ARROWRIGHT" => Some(Navigation::Choose),
            "BACKSPACE" | "ARROWLEFT" => Some(Navigation::Back),
            _ => None,
        })
    }

    /// What `key` does while text is being entered.
    pub fn in_text(&mut self, key: &str) -> Option<Navigation> {
        self.read(key, true)
    }

    /// Whether this text came from a clicker's button, and so must not be typed.
    pub fn is_from_clicker(&self, typed: &str) -> bool {
        let key = if typed == " " {
            "SPACE".into()
        } else {
            typed.to_uppercase()
        };
        self.is_clicker_in_use && self.as_button(&key).is_some()
    }

    /// With `keyboard_wants_text`, a letter is a button only while a clicker is in use.
    fn read(&mut self, key: &str, keyboard_wants_text: bool) -> Option<Navigation> {
        if is_modifier(key) {
            return None;
        }
        if key == "ESCAPE" {
            return Some(self.read_escape());
        }
        if key == "F5" {
            self.f5_count = self.f5_count.saturating_add(1);
        }
        let is_text = key.chars().count() == 1 || key == "SPACE";
        let is_typed = is_text && keyboard_wants_text && !self.is_clicker_in_use;
        if !is_typed && let Some(navigation) = self.as_button(key) {
            self.is_clicker_in_use |= !SHARED_KEYS.contains(&key);
            return Some(navigation);
        }
        self.note_keyboard();
        match key {
            "ARROWUP" => Some(Navigation::Up),
            "ARROWDOWN" | "TAB" => Some(Navigation::Down),
            "ENTER" => Some(Navigation::Choose),
            _ => None,
        }
    }

    fn read_escape(&mut self) -> Navigation {
        let is_its_turn = std::mem::take(&mut self.f5_count) == 1;
        let is_learned = self.device.clicker_button("ESCAPE").is_some();
        if is_its_turn || (is_learned && self.is_clicker_in_use) {
            Navigation::Choose
        } else {
            Navigation::Back
        }
    }

    /// What `key` does if a clicker sent it. A learned button wins over what most clickers send.
    fn as_button(&self, key: &str) -> Option<Navigation> {
        match (self.device.clicker_button(key), key) {
            (Some(ClickerButton::Back), _) | (None, "PAGEUP") => Some(Navigation::Up),
            (Some(ClickerButton::Forward), _) | (None, "PAGEDOWN") => Some(Navigation::Down),
            (Some(ClickerButton::Choose), _) | (None, "F5" | ".") => Some(Navigation::Choose),
            (None, _) if OTHER_BLANK_KEYS.contains(&key) => Some(Navigation::Choose),
            (None, _) if REMAPPED_BUTTONS.contains(&key) => Some(Navigation::Choose),
            (None, _) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Navigation::{Back, Choose, Down};
    use super::*;

    /// What the last of `keys` does, in a list that has a row for every letter.
    fn last_of(keys: &str, device: &Device) -> Option<Navigation> {
        let mut reader = KeyReader::new(device);
        let mut last = None;
        for key in keys.split(' ') {
            last = reader.in_list(key, key.starts_with(char::is_alphabetic));
        }
        last
    }

    #[test]
    fn escape_chooses_only_when_it_is_a_play_buttons_turn() {
        for (keys, meaning) in [
            ("F5 ESCAPE", Choose),
            ("SHIFT F5 PAGEDOWN ESCAPE", Choose),
            ("F5 ESCAPE SHIFT F5 ESCAPE", Choose),
            ("ESCAPE", Back),
            ("PAGEDOWN ESCAPE", Back),
            ("F5 ARROWDOWN ESCAPE", Back),
            ("F5 F5 ESCAPE", Back),
            ("F5 ESCAPE ESCAPE", Back),
        ] {
            assert_eq!(last_of(keys, &Device::default()), Some(meaning), "{keys}");
        }
    }

    #[test]
    fn b_chooses_after_a_clickers_key_and_is_a_letter_after_a_keyboards() {
        let device = Device::default();
        assert_eq!(last_of("PAGEDOWN B", &device), Some(Choose));
        assert_eq!(last_of("PAGEDOWN SHIFT B", &device), Some(Choose));
        assert_eq!(last_of("PAGEDOWN ARROWDOWN B", &device), None);
    }

    #[test]
    fn the_blank_button_works_under_a_french_layout() {
        let device = Device::default();
        assert_eq!(last_of(":", &device), Some(Choose));
        assert!(opens_pause_card(&":".into(), &device, None));
    }

    #[test]
    fn settings_in_which_the_full_stop_does_not_pause_leave_b_alone_too() {
        let device = Device {
            pause_keys: vec!["F5".into()],
            ..Device::default()
        };
        assert!(!opens_pause_card(&"B".into(), &device, None));
    }

    #[test]
    fn learned_buttons_win_and_leave_a_keyboard_its_escape() {
        let device = Device {
            clicker_forward_keys: vec!["ARROWRIGHT".into()],
            clicker_back_keys: vec!["KEY583".into()],
            clicker_choose_keys: vec!["F5".into(), "ESCAPE".into()],
            ..Device::default()
        };
        assert_eq!(last_of("ARROWRIGHT", &device), Some(Down));
        assert_eq!(last_of("KEY583 ESCAPE", &device), Some(Choose));
        assert_eq!(last_of("KEY583 ENTER ESCAPE", &device), Some(Back));
    }
}
