//! Notices a voice that makes any sound at all: a word, a hum, a squeal or a babble.

use crate::moments::{Moment, level_below, middle_pitch, noise_db};

/// A sound must have a pitch for this many moments of 16 ms in a row. It is reported again each
/// time that it has gone on for as long again.
const SHORTEST: usize = 7;
const ABOVE_NOISE_DB: f32 = 12.0;
/// A sound is taken for the child's if its pitch is above that of most adults' talk.
const CHILDS_PITCH_HZ: f32 = 235.0;
/// A lower sound must be this much louder than what was heard until half a second before.
const ABOVE_TALK_DB: f32 = 10.0;
const ONSET: usize = 32;
/// The levels whose loudness is 0 and 1.
const SOFTEST_DB: f32 = -55.0;
const LOUDEST_DB: f32 = -10.0;

#[derive(Default)]
pub struct Vocalising {
    /// How many of the latest moments have had a pitch.
    run: usize,
}

impl Vocalising {
    /// Takes the kept `moments`, of which the last is new. If that completes a sound of the child's
    /// voice, this gives its loudness from 0 to 1.
    pub fn follow(&mut self, moments: &[Moment]) -> Option<f32> {
        let least_db = noise_db(moments) + ABOVE_NOISE_DB;
        let newest = moments.last()?;
        let is_voiced = newest.pitch_hz.is_some() && newest.own_db() > least_db;
        self.run = if is_voiced { self.run + 1 } else { 0 };
        if self.run < SHORTEST {
            return None;
        }
        self.run = 0;
        let sound = moments.last_chunk::<SHORTEST>()?;
        let level_db = level_below(sound, 0.8);
        let earlier = &moments[..moments.len().saturating_sub(ONSET)];
        let is_nearer = level_db > level_below(earlier, 0.9) + ABOVE_TALK_DB;
        let is_high = middle_pitch(sound, least_db)? > CHILDS_PITCH_HZ;
        let loudness = (level_db - SOFTEST_DB) / (LOUDEST_DB - SOFTEST_DB);
        (is_nearer || is_high).then_some(loudness.clamp(0.0, 1.0))
    }
}
