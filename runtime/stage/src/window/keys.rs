//! Keys, by the names that scripts use.

use std::collections::BTreeMap;

use winit::{
    event::KeyEvent,
    keyboard::{Key, PhysicalKey},
};

use super::Input;

/// The keys that are down, each with the name that it had when it was pressed. The name is kept
/// because it changes if Shift comes up before the key does.
#[derive(Default)]
pub struct Keys(BTreeMap<PhysicalKey, String>);

impl Keys {
    /// The input that `event` amounts to. `synthetic` marks a key that was already down when focus
    /// came.
    pub fn take(&mut self, event: &KeyEvent, synthetic: bool) -> Option<Input> {
        if !event.state.is_pressed() {
            return self.0.remove(&event.physical_key).map(Input::Released);
        }
        if synthetic || event.repeat || self.0.contains_key(&event.physical_key) {
            return None;
        }
        let name = name(&event.logical_key)?;
        self.0.insert(event.physical_key, name.clone());
        Some(Input::Pressed(name))
    }

    /// Lets go of every key.
    pub fn release_all(&mut self) -> impl Iterator<Item = Input> + use<> {
        std::mem::take(&mut self.0)
            .into_values()
            .map(Input::Released)
    }
}

fn name(key: &Key) -> Option<String> {
    match key {
        Key::Named(named) => Some(format!("{named:?}").to_uppercase()),
        Key::Character(text) => Some(text.to_uppercase()),
        Key::Unidentified(_) | Key::Dead(_) => None,
    }
}
