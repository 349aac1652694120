//! Max speaks through each loudspeaker in turn, until he is heard.

use anyhow::Result;
use audio::{DEFAULT_DEVICE, DeviceKind};
use records::tr_format;
use records::translation::{percentage, tr};
use runner::device::Device;

use super::{unless_back, went_on};
use crate::channels::Order;
use crate::menu::Menu;
use crate::prompter::{Exit, beside_max, panel};

impl Menu {
    pub(super) fn find_loudspeaker(&mut self) -> Result<()> {
        loop {
            let speakers = speakers_from(&self.device.speaker);
            let was_heard = self.try_speakers(&speakers);
            self.prompter.order(Order::EndSoundCheck);
            if was_heard? {
                return Ok(());
            }
            let (title, cause) = if speakers.is_empty() {
                (
                    tr("No loudspeaker"),
                    tr("The wall has found no loudspeaker."),
                )
            } else {
                (
                    tr("Max was not heard"),
                    tr("That was every loudspeaker that the wall has found."),
                )
            };
            let lines = [
                cause,
                tr(
                    "Check that the television is on an HDMI cable, is not muted, and has its volume \
                     up. Or plug in USB loudspeakers. Then try again.",
                ),
                tr("Without sound, Max's words still appear on the screen."),
            ];
            let rows = [(tr("Try again"), ""), (tr("Skip"), "")];
            if self.prompter.choose_or_back(panel(title, &lines, rows))? == 1 {
                return Ok(());
            }
        }
    }

    /// Keeps the first of `speakers` that is heard, and returns whether one was.
    fn try_speakers(&mut self, speakers: &[(String, String)]) -> Result<bool> {
        let usual = DeviceKind::Speaker.chosen(DEFAULT_DEVICE);
        let mut at = 0;
        while let Some((id, name)) = speakers.get(at) {
            let line = tr_format!(
                "Loudspeaker {number} of {total}:",
                number = at + 1,
                total = speakers.len()
            );
            match unless_back(self.is_heard(id, &[&line, name]))? {
                Some(true) => {
                    // "default" goes on working when a cable is moved to another socket.
                    let is_usual = usual.is_some_and(|(usual_id, _)| usual_id == *id);
                    self.save_device(Device {
                        speaker: if is_usual { DEFAULT_DEVICE } else { id }.into(),
                        ..self.device.clone()
                    })?;
                    return Ok(true);
                }
                Some(false) => at += 1,
                None => at = at.checked_sub(1).ok_or(Exit::Back)?,
            }
        }
        Ok(false)
    }

    fn is_heard(&mut self, id: &str, lines: &[&str]) -> Result<bool> {
        let words = self.language.words.clone();
        loop {
            self.prompter
                .order(Order::CheckSound(id.into(), words.clone().into()));
            let volume = percentage((self.device.volume * 100.0).round());
            let rows = [
                (tr("Yes"), ""),
                (tr("No"), ""),
                (tr("Say it again"), ""),
                (tr("Volume"), &volume),
            ];
            let question = beside_max(panel(tr("Can you hear Max?"), lines, rows));
            self.prompter.forget_rows();
            match self.prompter.choose_or_back(question)? {
                0 => return Ok(true),
                1 => return Ok(false),
                2 => {}
                _ => {
                    went_on(self.choose_volume())?;
                }
            }
        }
    }
}

/// The ID and name of every loudspeaker, beginning with the one that `setting` means.
fn speakers_from(setting: &str) -> Vec<(String, String)> {
    let kind = DeviceKind::Speaker;
    let mut speakers = Vec::from_iter(kind.chosen(setting));
    for (id, name) in kind
        .chosen(DEFAULT_DEVICE)
        .into_iter()
        .chain(kind.devices())
    {
        if speakers.iter().all(|(listed, _)| *listed != id) {
            speakers.push((id, name));
        }
    }
    speakers
}
