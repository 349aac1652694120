//! Describes each 16 ms of the microphone's sound: how loud it is, and whether it is a voice.

mod pitch;
mod speech;

use std::collections::VecDeque;

use nets::Store;

use self::speech::SpeechDetector;
use crate::{BLOCK, Error, RATE, power, quantile};

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// The level in decibels from full scale, without any rumble.
    pub level_db: f32,
    pub pitch_hz: Option<f32>,
    /// The voice detector's probability of speech.
    pub speech: f32,
    pub source: Source,
}

/// Whose sound a moment is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Room,
    /// It is no louder than what is left of the loudspeaker's echo.
    Echo,
    /// Max is speaking, and his echo cannot be taken out.
    Max,
}

/// The last few seconds of sound, with the moment that each block of it makes.
pub struct Moments {
    detector: SpeechDetector,
    moments: VecDeque<Moment>,
    samples: VecDeque<f32>,
    /// The last two blocks, without their rumble.
    window: Vec<f32>,
    /// The state of each of the two filters that find the rumble.
    rumble: [f32; 2],
}

/// The number of moments that are kept, which is 5.6 s.
const KEPT: usize = 350;
/// The level of samples that are all zero.
pub const SILENCE_DB: f32 = -120.0;
/// How quickly each filter follows the samples. This cuts below about 130 Hz.
const RUMBLE_RATE: f32 = 0.05;

impl Moments {
    pub fn load(store: &Store) -> Result<Self, Error> {
        Ok(Self {
            detector: SpeechDetector::load(store)?,
            moments: VecDeque::new(),
            samples: VecDeque::new(),
            window: vec![0.0; 2 * BLOCK],
            rumble: [0.0; 2],
        })
    }

    /// Drops all that has been heard.
    pub fn reset(&mut self) {
        self.detector.reset();
        self.moments.clear();
        self.samples.clear();
        self.window.fill(0.0);
        self.rumble = [0.0; 2];
    }

    /// Takes in the next block. `ceiling` is the most power that may be an echo's, or `None` if Max
    /// drowns it.
    pub fn push(&mut self, block: &[f32], ceiling: Option<f32>) -> Result<(), Error> {
        self.window.drain(..BLOCK);
        for &(mut sample) in block {
            for rumble in &mut self.rumble {
                *rumble += RUMBLE_RATE * (sample - *rumble);
                sample -= *rumble;
            }
            self.window.push(sample);
        }
        let window_power = power(&self.window);
        let source = match ceiling {
            Some(ceiling) if window_power >= ceiling => Source::Room,
            Some(_) => Source::Echo,
            None => Source::Max,
        };
        if self.moments.len() == KEPT {
            self.moments.pop_front();
            self.samples.drain(..BLOCK);
        }
        self.samples.extend(block);
        self.moments.push_back(Moment {
            level_db: (10.0 * window_power.log10()).max(SILENCE_DB),
            pitch_hz: pitch::of(&self.window),
            speech: self.detector.push(block)?,
            source,
        });
        self.moments.make_contiguous();
        Ok(())
    }

    /// The moments that are kept, oldest first.
    pub fn all(&self) -> &[Moment] {
        self.moments.as_slices().0
    }

    /// The samples of some of [`all`](Self::all).
    pub fn samples(&self, moments: std::ops::Range<usize>) -> Vec<f32> {
        let samples = self
            .samples
            .range(moments.start * BLOCK..moments.end * BLOCK);
        samples.copied().collect()
    }
}

impl Moment {
    /// The level of what is not the loudspeaker's.
    pub fn own_db(&self) -> f32 {
        match self.source {
            Source::Room => self.level_db,
            Source::Echo | Source::Max => SILENCE_DB,
        }
    }
}

/// The level that the given `share` of the room's `moments` are below. A muted microphone's zeros
/// say nothing of the room, and are left out.
pub fn level_below(moments: &[Moment], share: f32) -> f32 {
    let heard = moments.iter().filter(|moment| moment.source != Source::Max);
    let levels = heard
        .map(|moment| moment.level_db)
        .filter(|&level| level > SILENCE_DB);
    quantile(levels, share).unwrap_or(SILENCE_DB)
}

/// The level of the room's steady noise. The first second of sound may be all one word, so until
/// there is more, the room is taken to be silent.
pub fn noise_db(moments: &[Moment]) -> f32 {
    let sounding = moments.iter().filter(|moment| moment.level_db > SILENCE_DB);
    if sounding.count() < RATE as usize / BLOCK {
        return SILENCE_DB;
    }
    level_below(moments, 0.1)
}

/// The middle pitch of those `moments` that are louder than `least_db`.
pub fn middle_pitch(moments: &[Moment], least_db: f32) -> Option<f32> {
    let loud = moments.iter().filter(|moment| moment.own_db() > least_db);
    quantile(loud.filter_map(|moment| moment.pitch_hz), 0.5)
}
