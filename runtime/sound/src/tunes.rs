//! Makes sounds for the mixer from tunes, which are written as text.

use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use tune::{Playing, Tune};

use crate::Error;

/// Checks a tune's file. One that passes will play, both as a sound and as music.
pub fn check_tune(bytes: &[u8]) -> Result<(), Error> {
    Tune::read(bytes)?;
    Ok(())
}

pub(crate) fn synthesise(tune: &Tune, playing: Playing) -> StaticSoundData {
    let frames = tune.render(playing).into_iter();
    StaticSoundData {
        sample_rate: tune::SAMPLE_RATE,
        frames: frames
            .map(|[left, right]| Frame::new(left, right))
            .collect(),
        settings: Default::default(),
        slice: None,
    }
}
