//! A tune that has been read: its parts and their notes.

use std::time::Duration;

use crate::instrument::{Instrument, PLAYERS, Player};

/// Music or a sound effect, which is known to be within the limits.
#[derive(Clone, Debug)]
pub struct Tune {
    pub(crate) beats_a_minute: f64,
    pub(crate) parts: Vec<Part>,
}

/// What one instrument plays.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub player: &'static Player,
    pub level: f32,
    pub notes: Vec<Note>,
    /// The part's length, with any rests at its end.
    pub beats: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Note {
    /// The MIDI number, in which 60 is middle C.
    pub pitch: u8,
    pub start_beat: f64,
    pub beats: f64,
}

const MIDDLE_C: u8 = 60;
/// The semitones above C of the major pentatonic scale.
const PENTATONIC: [u8; 5] = [0, 2, 4, 7, 9];
const HIGHEST_STEP: u8 = 15;
const SINGLE_NOTE_SECONDS: f64 = 0.35;
/// Three thirds of a beat may add up to a hair less than one. That must not start another repeat.
const ROUNDING_BEATS: f64 = 1e-6;

impl Tune {
    /// One note of the C major pentatonic scale, from step 1 at middle C to step 15. A step beyond
    /// those is the nearest, and an unknown instrument is the marimba.
    pub fn single_note(step: u8, instrument: &str) -> Self {
        let player = Player::named(instrument).unwrap_or(&PLAYERS[0]);
        let above_first = step.clamp(1, HIGHEST_STEP) - 1;
        let mut pitch =
            MIDDLE_C + 12 * (above_first / 5) + PENTATONIC[usize::from(above_first % 5)];
        // A drum that is tuned as high as a flute no longer sounds like one.
        if player.instrument == Instrument::Drum {
            pitch -= 12;
        }
        let note = Note {
            pitch,
            start_beat: 0.0,
            beats: SINGLE_NOTE_SECONDS,
        };
        Self {
            beats_a_minute: 60.0,
            parts: vec![Part {
                player,
                level: 1.0,
                notes: vec![note],
                beats: note.beats,
            }],
        }
    }

    /// How long the longest part lasts. A sound rings on a little after that.
    pub fn length(&self) -> Duration {
        Duration::from_secs_f64(self.seconds(self.beats()))
    }

    pub(crate) fn beats(&self) -> f64 {
        self.parts.iter().map(|part| part.beats).fold(0.0, f64::max)
    }

    pub(crate) fn seconds(&self, beats: f64) -> f64 {
        beats * 60.0 / self.beats_a_minute
    }
}

impl Part {
    /// The part's notes, over and over, for as long as they start within `beats`.
    pub fn repeated(&self, beats: f64) -> impl Iterator<Item = Note> {
        let notes = self.notes.iter().cycle().enumerate();
        notes
            .map(|(index, note)| Note {
                start_beat: note.start_beat + (index / self.notes.len()) as f64 * self.beats,
                ..*note
            })
            .take_while(move |note| note.start_beat < beats - ROUNDING_BEATS)
    }
}
