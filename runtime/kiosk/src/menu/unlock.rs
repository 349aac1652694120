//! Asking for the PIN.

use std::time::Instant;

use anyhow::Result;

use super::Menu;
use crate::pin::{Answer, Pin};
use crate::prompter::{Exit, Field, panel};

impl Menu {
    /// Goes on only once the PIN has been given. The first therapist to come chooses it.
    pub(super) fn unlock(&mut self) -> Result<()> {
        let mut remark = "If it is forgotten, type the recovery code.";
        let mut stored = Pin::load(&self.data)?;
        while !self.is_unlocked {
            let Some(pin) = &mut stored else {
                return self.new_pin();
            };
            self.wait_until(self.last_wrong_pin + pin.wait())?;
            let typed = self
                .prompter
                .ask("PIN", &[remark], Field::Pin, String::new())?;
            if typed.is_empty() {
                return Err(Exit::Back.into());
            }
            match pin.answer(&typed, &self.data)? {
                Answer::Right => self.is_unlocked = true,
                Answer::Recovery => self.new_pin()?,
                Answer::Wrong => {
                    self.last_wrong_pin = Instant::now();
                    remark = "That was not the PIN.";
                }
            }
        }
        Ok(())
    }

    pub(super) fn new_pin(&mut self) -> Result<()> {
        let mut remark = "It guards children's records and what is installed. Give 4 to 10 digits.";
        let pin = loop {
            let pin = self
                .prompter
                .ask("Choose a PIN", &[remark], Field::Pin, String::new())?;
            if Pin::check(&pin).is_err() {
                remark = "A PIN is 4 to 10 digits.";
            } else if self
                .prompter
                .ask("The same again", &[], Field::Pin, String::new())?
                != pin
            {
                remark = "The two were not the same. Start again.";
            } else {
                break pin;
            }
        };
        let code = Pin::set(&pin, &self.data)?;
        self.is_unlocked = true;
        self.prompter.tell("Write this down", &[&format!("Recovery code: {code}"), "It opens the menu if the PIN is forgotten, and is never shown again. Keep it away from this room."])
    }

    fn wait_until(&mut self, time: Instant) -> Result<()> {
        let counted = self.prompter.choose(
            panel("Too many wrong tries", &[], [("Back", "")]),
            |panel| {
                let left = time
                    .checked_duration_since(Instant::now())
                    .ok_or(super::page::Done)?;
                panel.lines = vec![format!(
                    "The next try is in {} seconds.",
                    left.as_secs() + 1
                )];
                Ok(())
            },
        );
        match counted {
            Err(error) if error.is::<super::page::Done>() => Ok(()),
            other => other.and(Err(Exit::Back.into())),
        }
    }
}
