//! Learning a clicker's buttons by having them pressed.

use std::time::Duration;

use anyhow::Result;
use records::tr_format;
use records::translation::tr;
use runner::device::{ClickerButton, Device};
use stage::{Mark, Panel};

use super::unless_back;
use crate::menu::Menu;
use crate::navigation::SWITCH_KEYS;
use crate::prompter::{Exit, panel};

/// Every key counts as a button while the wall is learning, so waiting is one of the ways out.
const PATIENCE: Duration = Duration::from_secs(30);

/// What a row of the step's screen does.
#[derive(Clone, Copy)]
enum Row {
    Learn,
    Forget,
    GoOn,
}

impl Menu {
    pub(super) fn set_up_clicker(&mut self) -> Result<()> {
        let mut remark = tr(
            "A presenter's clicker lets the therapist pause and work the menu from \
             beside the child. Plug in its receiver, and switch it on.",
        );
        loop {
            let is_learned = !self.device.clicker_choose_keys.is_empty();
            let learn = (tr("Teach the wall its buttons"), Row::Learn);
            let forget = (tr("Forget these buttons"), Row::Forget);
            let (rows, findings) = if is_learned {
                (
                    vec![(tr("Next"), Row::GoOn), learn, forget],
                    findings(&self.device),
                )
            } else {
                (vec![learn, (tr("Skip"), Row::GoOn)], Vec::new())
            };
            let screen = Panel {
                findings,
                ..panel(
                    tr("Clicker"),
                    &[remark],
                    rows.iter().map(|&(label, _)| (label, "")),
                )
            };
            self.prompter.forget_rows();
            let (_, chosen) = rows[self.prompter.choose_or_back(screen)?];
            match chosen {
                Row::Learn => match unless_back(self.learn_buttons())? {
                    Some(device) => {
                        self.save_device(device)?;
                        self.prompter.key_reader.assume_clicker();
                        remark = tr("The wall knows these buttons now. Try them on this list.");
                    }
                    None => {
                        remark = tr(
                            "Nothing was changed. If the clicker does nothing, check its \
                             receiver, its switch and its battery.",
                        );
                    }
                },
                Row::Forget => {
                    self.save_device(without_clicker(&self.device))?;
                    remark =
                        tr("The buttons are forgotten. Most clickers work without being taught.");
                }
                Row::GoOn => return Ok(()),
            }
        }
    }

    /// Gives the settings with all three buttons in them.
    fn learn_buttons(&mut self) -> Result<Device> {
        let mut device = without_clicker(&self.device);
        for button in ClickerButton::ALL {
            *device.clicker_keys_mut(button) = self.learn_button(button, &device)?;
        }
        Ok(device)
    }

    /// Has the button pressed twice, since one that chooses may send two keys by turns.
    fn learn_button(&mut self, button: ClickerButton, device: &Device) -> Result<Vec<String>> {
        let mut remark = tr("Press it twice.");
        loop {
            let first = self.capture_button(button, remark, device)?;
            if !device.is_free_for(button, &first) {
                remark = tr("That one has another use. Press a different button, twice.");
                continue;
            }
            let again = if first == "ESCAPE" {
                tr("And once more. Esc again gives up.")
            } else {
                tr("And once more.")
            };
            let second = self.capture_button(button, again, device)?;
            if first == second {
                if first == "ESCAPE" {
                    return Err(Exit::Back.into());
                }
                return Ok(vec![first]);
            }
            if button == ClickerButton::Choose && device.is_free_for(button, &second) {
                return Ok(vec![first, second]);
            }
            remark = tr("Those were two different buttons. Press the same one twice.");
        }
    }

    fn capture_button(
        &mut self,
        button: ClickerButton,
        remark: &str,
        device: &Device,
    ) -> Result<String> {
        let (title, description) = match button {
            ClickerButton::Forward => (
                tr("Press forward"),
                tr("This is the button for the next slide."),
            ),
            ClickerButton::Back => (
                tr("Press back"),
                tr("This is the button for the slide before."),
            ),
            ClickerButton::Choose => (
                tr("Press a third button"),
                tr("This one will choose, and pause play. The blank-screen button is a good one."),
            ),
        };
        let screen = Panel {
            findings: findings(device),
            hint: tr("To give up, press Esc on a keyboard, or wait half a minute.").into(),
            ..panel(title, &[description, remark], [])
        };
        let key = self.prompter.capture_key(screen, PATIENCE)?;
        let key = key.ok_or(Exit::Back)?;
        // Only the third button may send Escape, as one of its two keys.
        if key == "ESCAPE" && button != ClickerButton::Choose {
            return Err(Exit::Back.into());
        }
        Ok(key)
    }
}

fn without_clicker(device: &Device) -> Device {
    let mut device = device.clone();
    for button in ClickerButton::ALL {
        device.clicker_keys_mut(button).clear();
    }
    device
}

/// A line for each button, with the keys that it sends.
fn findings(device: &Device) -> Vec<(Mark, String)> {
    let finding = |button: ClickerButton| {
        let job = match button {
            ClickerButton::Forward => tr("Forward moves down"),
            ClickerButton::Back => tr("Back moves up"),
            ClickerButton::Choose => tr("The third button chooses and pauses"),
        };
        let keys = device.clicker_keys(button);
        let quoted: Vec<_> = keys.iter().map(|key| tr_format!("“{key}”", key)).collect();
        let sends = match &quoted[..] {
            [first, second] => tr_format!("{first} and {second}", first, second),
            other => other.join(", "),
        };
        let is_switch = keys.iter().any(|key| SWITCH_KEYS.contains(&key.as_str()));
        if keys.is_empty() {
            (Mark::Unknown, format!("{job}."))
        } else if button == ClickerButton::Choose && is_switch {
            let text = tr_format!(
                "The third button chooses. It cannot pause, since games use {sends}.",
                sends
            );
            (Mark::Poor, text)
        } else {
            (
                Mark::Good,
                tr_format!("{job}. It sends {sends}.", job, sends),
            )
        }
    };
    ClickerButton::ALL.map(finding).into()
}
