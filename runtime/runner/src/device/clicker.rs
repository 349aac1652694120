//! The keys that a presenter's clicker has been found to send.

use anyhow::{Result, bail};
use game::Action;

use super::Device;

/// The three buttons that are enough for the whole menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClickerButton {
    Forward,
    Back,
    /// It chooses in the menu, and pauses during play.
    Choose,
}

impl ClickerButton {
    pub const ALL: [Self; 3] = [Self::Forward, Self::Back, Self::Choose];

    /// Whether giving `key` to this button would leave a keyboard unable to work the menu.
    fn would_spoil_keyboard(self, key: &str) -> bool {
        let is_for_pin = key == "BACKSPACE" || key.parse::<u8>().is_ok();
        let needed = match self {
            Self::Forward => &["ENTER", "ESCAPE", "ARROWUP"][..],
            Self::Back => &["ENTER", "ESCAPE", "ARROWDOWN"],
            Self::Choose => &["ARROWUP", "ARROWDOWN"],
        };
        is_for_pin || needed.contains(&key)
    }
}

impl Device {
    pub fn clicker_keys(&self, button: ClickerButton) -> &[String] {
        match button {
            ClickerButton::Forward => &self.clicker_forward_keys,
            ClickerButton::Back => &self.clicker_back_keys,
            ClickerButton::Choose => &self.clicker_choose_keys,
        }
    }

    pub fn clicker_keys_mut(&mut self, button: ClickerButton) -> &mut Vec<String> {
        match button {
            ClickerButton::Forward => &mut self.clicker_forward_keys,
            ClickerButton::Back => &mut self.clicker_back_keys,
            ClickerButton::Choose => &mut self.clicker_choose_keys,
        }
    }

    /// The button that has been found to send `key`.
    pub fn clicker_button(&self, key: &str) -> Option<ClickerButton> {
        let sends_key =
            |button: &ClickerButton| self.clicker_keys(*button).iter().any(|it| it == key);
        ClickerButton::ALL.into_iter().find(sends_key)
    }

    /// Whether `key` has no use that keeps `button` from having it.
    pub fn is_free_for(&self, button: ClickerButton, key: &String) -> bool {
        let is_therapists = match self.action(key) {
            Some(Action::Pause) => button != ClickerButton::Choose,
            Some(_) => true,
            None => self.menu_keys.contains(key),
        };
        let is_other_buttons = self
            .clicker_button(key)
            .is_some_and(|owner| owner != button);
        !is_therapists && !is_other_buttons && !button.would_spoil_keyboard(key)
    }

    /// Any name is accepted, since clickers send keys that no keyboard has.
    pub(super) fn check_clicker(&self) -> Result<()> {
        for button in ClickerButton::ALL {
            for key in self.clicker_keys(button) {
                if !self.is_free_for(button, key) {
                    bail!(
                        "the key \"{key}\" has another use, so that clicker button cannot have it; take it away"
                    );
                }
            }
        }
        Ok(())
    }
}
