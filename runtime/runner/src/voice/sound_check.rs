//! Max speaking through one loudspeaker, so that somebody can say whether they hear him.

use std::time::Duration;

use game::{Profile, Words};
use nets::Store;
use sound::{Effect, Output, Speaker, Status};

use crate::device::Device;

/// Plays a chime and a line, several times over. A television may sleep through the first time,
/// and the chime sounds even if the voice's model is missing.
pub struct SoundCheck {
    speaker: Speaker,
    speaker_id: String,
    line: String,
    status: Status,
    /// The ID of the last line that was asked for.
    line_id: u64,
    times_left: u32,
    /// The time until the line is next said. `None` while it is being said.
    wait: Option<Duration>,
}

const TIMES: u32 = 5;
/// The device needs a moment to open.
const FIRST_WAIT: Duration = Duration::from_millis(500);
const WAIT_BETWEEN: Duration = Duration::from_secs(2);

impl SoundCheck {
    pub fn start(speaker_id: &str, words: &Words, store: &Store) -> Self {
        let output = Output::Device(speaker_id.into());
        Self {
            speaker: Speaker::new(output, store.clone(), &words.language),
            speaker_id: speaker_id.into(),
            line: words.sound_check.clone(),
            status: Status::default(),
            line_id: 0,
            times_left: TIMES,
            wait: Some(FIRST_WAIT),
        }
    }

    pub fn speaker_id(&self) -> &str {
        &self.speaker_id
    }

    pub fn begin_again(&mut self) {
        self.speaker.stop_speaking();
        self.times_left = TIMES;
        self.wait = Some(Duration::ZERO);
    }

    /// Moves on by `dt`. Max is as loud as he would be for a guest.
    pub fn advance(&mut self, dt: Duration, device: &Device) {
        self.speaker
            .set_volume(Profile::default().loudness() * device.volume);
        self.status = super::poll(&mut self.speaker);
        self.wait = match self.wait {
            Some(wait) => Some(wait.saturating_sub(dt)),
            None if self.status.finished.contains(&self.line_id) => Some(WAIT_BETWEEN),
            None => None,
        };
        if self.wait == Some(Duration::ZERO) && self.times_left > 0 {
            self.times_left -= 1;
            self.line_id += 1;
            self.wait = None;
            self.speaker.effect(Effect::Appear);
            self.speaker.say(self.line_id, &self.line);
        }
    }

    pub fn mouth(&self) -> stage::Mouth {
        super::mouth(&self.status)
    }
}
