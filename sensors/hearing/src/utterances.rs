//! Finds the stretches of sound that stand out from what is round them.
//!
//! An utterance is built round its loudest moment, and ends once the sound has stayed well below
//! that. So the nearest voice is followed, and the room need never fall silent. All lengths here are
//! in moments of 16 ms.

mod stretch;

use std::ops::Range;

use self::stretch::Stretch;
use crate::moments::Moment;
use crate::{BLOCK, RATE};

#[derive(Default)]
pub struct UtteranceFinder {
    /// The number of moments since the last utterance ended.
    since_end: usize,
    /// The number of moments since anything was given out to be scored.
    since_given: usize,
    /// The number of moments since an answer was last accepted.
    since_answer: Option<usize>,
}

#[derive(Debug, PartialEq)]
pub struct Utterance {
    /// Its moments, with a little of what came before and after.
    pub span: Range<usize>,
    /// How long its loud part lasts.
    pub length_s: f32,
    pub kind: Kind,
    pub pause: Pause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It stands by itself, as an answer does.
    Alone,
    /// It follows closely on talk in the same voice.
    AfterTalk,
    /// It is a piece of something longer than any answer.
    Piece,
}

/// The pause that must follow an utterance, to show that it did not begin a sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pause {
    /// How many more moments it must last.
    left: usize,
    /// A voice that is louder than this breaks it.
    least_db: f32,
}

/// This much quiet ends a stretch. That is longer than the gap inside a word such as "eighteen",
/// and short enough that Max answers promptly.
const CLOSING: usize = 15;
/// An answer is followed by a pause of 0.35 s. If it has a man's pitch or none, the pause must be
/// 0.7 s. That outlasts the comma in "Yes, that's right", and the gap after the "s" of a slow "stop".
const SHORT_PAUSE: usize = 22;
const LONG_PAUSE: usize = 44;
const MANS_PITCH_HZ: f32 = 170.0;
/// An answer lasts at most 3 s.
const LONGEST: usize = 188;
/// Something longer is given out this often, in pieces of about this length.
const PIECE_EVERY: usize = 75;
const PIECE: usize = 100;

impl UtteranceFinder {
    /// Notes that the last utterance was an answer, so that no more of its sound is given out.
    pub fn note_answer(&mut self) {
        self.since_answer = Some(0);
    }

    /// Takes the kept `moments`, of which the last is new, and gives any utterance that it ends.
    pub fn follow(&mut self, moments: &[Moment]) -> Option<Utterance> {
        self.since_end += 1;
        self.since_given += 1;
        self.since_answer = self.since_answer.map(|since| since + 1);
        let now = moments.len();
        let stretch = Stretch::loudest(moments, now.saturating_sub(self.since_end.min(LONGEST)))?;
        let has_ended = now - stretch.last > CLOSING;
        if has_ended {
            self.since_end = 0;
        } else if self.since_given.min(now - stretch.start) < PIECE_EVERY {
            return None;
        }
        let is_answered = self
            .since_answer
            .is_some_and(|since| now - stretch.start > since + CLOSING);
        if is_answered || !stretch.may_be_words(moments) {
            return None;
        }
        self.since_given = 0;
        Some(Utterance::of(&stretch, moments, has_ended))
    }
}

impl Utterance {
    fn of(stretch: &Stretch, moments: &[Moment], has_ended: bool) -> Self {
        let length = stretch.last - stretch.start;
        let mut span = stretch.span(moments);
        if length > LONGEST {
            // The piece begins at a quiet moment, which is likely to lie between two words.
            let level = |at: &usize| moments[*at].level_db;
            let early = span.end - PIECE - PIECE / 4..span.end - PIECE + PIECE / 4;
            let quietest = early.min_by(|a, b| level(a).total_cmp(&level(b)));
            span.start = quietest.unwrap_or(span.start);
        }
        let kind = if length > LONGEST || !has_ended {
            Kind::Piece
        } else if stretch.follows_talk(moments) {
            Kind::AfterTalk
        } else {
            Kind::Alone
        };
        let pause = match stretch.pitch_hz(moments) {
            Some(pitch) if pitch >= MANS_PITCH_HZ => SHORT_PAUSE,
            _ => LONG_PAUSE,
        };
        Self {
            span,
            length_s: (length * BLOCK) as f32 / RATE as f32,
            kind,
            pause: Pause {
                left: pause - CLOSING,
                least_db: stretch.as_near_db(),
            },
        }
    }
}

impl Pause {
    /// What is left of the pause after `moment`, unless that breaks it.
    pub fn after(self, moment: &Moment) -> Option<Self> {
        let is_broken = moment.own_db() > self.least_db && moment.pitch_hz.is_some();
        let left = self.left.saturating_sub(1);
        (!is_broken).then_some(Self { left, ..self })
    }

    pub fn is_over(self) -> bool {
        self.left == 0
    }
}
