//! Asking for the PIN.

use std::time::Instant;

use anyhow::Result;
use records::tr_format;
use records::translation::tr;
use stage::Panel;

use super::Menu;
use super::page::ClosePage;
use crate::pin::{Answer, Pin};
use crate::prompter::{Exit, Field, panel};

impl Menu {
    /// Returns `Ok` only once the PIN has been given. If none is set, it asks for a new one.
    pub(super) fn unlock(&mut self) -> Result<()> {
        let mut remark = tr("If it is forgotten, type the recovery code.");
        let mut stored = Pin::load(&self.data)?;
        while !self.is_unlocked {
            let Some(pin) = &mut stored else {
                return self.choose_new_pin();
            };
            self.wait_until(self.last_wrong_pin + pin.wait())?;
            let typed = self.ask_for_pin(tr("PIN"), &[remark])?;
            if typed.is_empty() {
                return Err(Exit::Back.into());
            }
            match pin.answer(&typed, &self.data)? {
                Answer::Right => self.is_unlocked = true,
                Answer::Recovery => self.choose_new_pin()?,
                Answer::Wrong => {
                    self.last_wrong_pin = Instant::now();
                    remark = tr("That was not the PIN.");
                }
            }
        }
        Ok(())
    }

    pub(super) fn choose_new_pin(&mut self) -> Result<()> {
        let pin = self.ask_for_new_pin_twice()?;
        let code = Pin::set(&pin, &self.data)?;
        self.is_unlocked = true;
        let code = tr_format!("Recovery code: {code}", code);
        let advice = tr(
            "It opens the menu if the PIN is forgotten, and is never shown again. \
             Keep it away from this room.",
        );
        self.prompter.tell(tr("Write this down"), &[&code, advice])
    }

    fn ask_for_new_pin_twice(&mut self) -> Result<String> {
        let mut remark =
            tr("It guards children's records and what is installed. Give 4 to 10 digits.");
        loop {
            let pin = self.ask_for_pin(tr("Choose a PIN"), &[remark])?;
            if Pin::check(&pin).is_err() {
                remark = tr("A PIN is 4 to 10 digits.");
                continue;
            }
            let repeated = self.ask_for_pin(tr("The same again"), &[])?;
            if repeated == pin {
                return Ok(pin);
            }
            remark = tr("The two were not the same. Start again.");
        }
    }

    fn ask_for_pin(&mut self, title: &str, lines: &[&str]) -> Result<String> {
        self.prompter.ask(title, lines, Field::Pin, String::new())
    }

    /// Shows a countdown until the next try is allowed. If `time` has passed, nothing is shown.
    fn wait_until(&mut self, time: Instant) -> Result<()> {
        let mut count_down = |panel: &mut Panel| {
            let Some(left) = time.checked_duration_since(Instant::now()) else {
                return Err(ClosePage.into());
            };
            let seconds = left.as_secs() + 1;
            panel.lines = vec![tr_format!("The next try is in {seconds} seconds.", seconds)];
            Ok(())
        };
        let panel = panel(tr("Too many wrong tries"), &[], [(tr("Back"), "")]);
        match self.prompter.choose_live(panel, &mut count_down) {
            Ok(_) => Err(Exit::Back.into()),
            Err(error) if error.is::<ClosePage>() => Ok(()),
            Err(error) => Err(error),
        }
    }
}
