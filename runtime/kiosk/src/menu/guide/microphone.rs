//! The microphone, with a meter that shows what it picks up.

use anyhow::Result;
use audio::DeviceKind;
use records::tr_format;
use records::translation::tr;
use runner::device::NO_MICROPHONE;
use stage::{Mark, Panel};

use super::went_on;
use crate::menu::Menu;
use crate::menu::settings::sound_device_label;
use crate::prompter::panel;

/// What the microphone has picked up since the screen opened.
#[derive(Default)]
struct Heard {
    /// The room's own noise, which is the lowest level above silence.
    noise_db: Option<f32>,
    has_heard_voice: bool,
}

// Levels are in decibels from full scale. They are estimates, and were not tuned in real rooms.
const METER_FOOT_DB: f32 = -60.0;
/// A microphone that is on picks up more than this in any room.
const SILENT_DB: f32 = -85.0;
const FAINTEST_VOICE_DB: f32 = -45.0;
const VOICE_ABOVE_NOISE_DB: f32 = 10.0;
/// Above this, the peaks of speech are cut off.
const TOO_LOUD_DB: f32 = -6.0;

impl Menu {
    pub(super) fn check_microphone(&mut self) -> Result<()> {
        let status = self.prompter.channels.status.clone();
        loop {
            let setting = self.device.microphone.clone();
            let mut heard = Heard::default();
            let mut name = None;
            let mut refresh = |panel: &mut Panel| {
                let level_db = status.lock().microphone_db;
                let Some(level_db) = level_db else {
                    name = None;
                    show_absence(panel, &setting);
                    return Ok(());
                };
                let name = name
                    .get_or_insert_with(|| sound_device_label(DeviceKind::Microphone, &setting));
                show_level(panel, name, level_db);
                panel.findings = vec![heard.judge(level_db)];
                Ok(())
            };
            self.prompter.forget_rows();
            let rows = [(tr("Next"), ""), (tr("Choose another microphone"), "")];
            let screen = panel(tr("Microphone"), &[], rows);
            if self.prompter.choose_live_or_back(screen, &mut refresh)? == 0 {
                return Ok(());
            }
            went_on(self.pick_microphone(tr("Which microphone?")))?;
        }
    }
}

fn show_level(panel: &mut Panel, name: &str, level_db: f32) {
    panel.lines = vec![
        tr_format!("The wall is listening through: {name}", name),
        tr("Stand where the child will play, and say a few words in an ordinary voice.").into(),
    ];
    let share = (1.0 - level_db / METER_FOOT_DB).clamp(0.0, 1.0);
    panel.meter = Some((share * 100.0).round() / 100.0);
    panel.rows[0].0 = tr("Next").into();
}

fn show_absence(panel: &mut Panel, setting: &str) {
    let finding = if setting == NO_MICROPHONE {
        (
            Mark::Unknown,
            tr("The microphone is switched off. To use one, choose it below."),
        )
    } else {
        (
            Mark::Poor,
            tr(
                "No microphone is working. Plug in a USB one, or choose another. The meter then moves \
                 within a few seconds.",
            ),
        )
    };
    panel.lines =
        vec![tr("Without one, children answer with their hands, a key or a switch.").into()];
    panel.meter = Some(0.0);
    panel.findings = vec![(finding.0, finding.1.into())];
    panel.rows[0].0 = tr("Skip").into();
}

impl Heard {
    /// Takes in the present level, and says how the microphone is doing.
    fn judge(&mut self, level_db: f32) -> (Mark, String) {
        if level_db > SILENT_DB {
            let noise_db = self.noise_db.map_or(level_db, |noise| noise.min(level_db));
            self.noise_db = Some(noise_db);
            self.has_heard_voice |=
                level_db > FAINTEST_VOICE_DB.max(noise_db + VOICE_ABOVE_NOISE_DB);
        }
        let (mark, text) = if level_db > TOO_LOUD_DB {
            (
                Mark::Poor,
                tr("That is too loud. Move the microphone further off, or turn it down."),
            )
        } else if self.has_heard_voice {
            (Mark::Good, tr("That is loud enough for Max."))
        } else if self.noise_db.is_none() {
            (
                Mark::Poor,
                tr("There is only silence. Look for a mute button on the microphone."),
            )
        } else {
            (
                Mark::Unknown,
                tr(
                    "No voice yet. If the meter hardly moves, bring the microphone nearer to the \
                     child, and away from fans and loudspeakers.",
                ),
            )
        };
        (mark, text.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(levels_db: &[f32]) -> String {
        let mut heard = Heard::default();
        let findings = levels_db.iter().map(|&level_db| heard.judge(level_db));
        findings.collect::<Vec<_>>().pop().unwrap().1
    }

    #[test]
    fn a_voice_must_rise_above_the_rooms_noise() {
        assert!(after(&[-60.0, -35.0, -60.0]).contains("loud enough"));
        assert!(after(&[-100.0, -30.0, -29.0, -31.0]).contains("No voice"));
        assert!(after(&[-75.0, -55.0]).contains("No voice"));
        assert!(after(&[-100.0, -100.0]).contains("mute"));
        assert!(after(&[-60.0, -2.0]).contains("too loud"));
    }
}
