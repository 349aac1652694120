//! The sound round one peak, and what surrounds it. All lengths are in moments of 16 ms.

use std::ops::Range;

use crate::moments::{Moment, Source, level_below, middle_pitch, noise_db};

/// The moments round one peak that are loud enough to belong to it.
pub struct Stretch {
    pub start: usize,
    /// The last moment that is loud enough to keep the stretch open.
    pub last: usize,
    peak_db: f32,
    /// The level above which a moment belongs to the stretch.
    edge_db: f32,
    /// Whether what came before rose and fell, as talk does.
    is_in_talk: bool,
}

/// A peak must be this far above the room's noise.
const ABOVE_NOISE_DB: f32 = 8.0;
/// The edge lies a little above the background, but within this range below the peak.
const ABOVE_BACKGROUND_DB: f32 = 3.0;
const SHALLOWEST_DB: f32 = 12.0;
const DEEPEST_DB: f32 = 28.0;
/// A stretch is closed by sound that is this far below its peak, so that it need not wait for a
/// room to stop ringing.
const CLOSING_DB: f32 = 22.0;
/// Talk that is further than this below the peak does not matter.
const FAINTEST_TALK_DB: f32 = 35.0;
/// A hiss is at least this far above the room's noise.
const HISS_DB: f32 = 12.0;
/// The background is what was heard from 2.5 s to 0.6 s before the peak.
const BACKGROUND: Range<usize> = 38..156;
/// A stretch reaches back over gaps up to this long, so that a word is joined to its sentence.
const LONGEST_GAP: usize = 19;
/// A word has at least 0.08 s of loud sound.
const SHORTEST: usize = 5;
/// Whisper hears a word better with its soft edges, such as the "s" of a slow "stop". It hears worse
/// with somebody else's talk.
const LEAD_IN: usize = 24;
const LEAD_IN_AMID_TALK: usize = 6;
const LEAD_OUT: usize = 9;
/// An utterance has a moment in which the voice detector finds speech this probable. That misses
/// some children, so a pitch for 0.13 s will do as well.
const SPEECH_PROBABILITY: f32 = 0.2;
const VOICED: usize = 8;
/// Sound that begins or ends this near to Max's uncancelled voice may be his.
const NEAR_MAX: usize = 3;
/// Talk is 0.8 s of speech in the 2.5 s before an utterance, which went on into the last second of
/// those.
const TALK: usize = 50;
const TALK_WITHIN: usize = 156;
const LONGEST_PAUSE: usize = 62;
/// Two sounds are in the same voice if their levels and pitches are this near.
const SAME_LEVEL_DB: f32 = 9.0;
const SAME_PITCH_RATIO: f32 = 1.5;

impl Stretch {
    /// The stretch round the loudest of the `moments` from `first` on, unless that is only noise.
    pub fn loudest(moments: &[Moment], first: usize) -> Option<Self> {
        let level = |at: usize| moments[at].own_db();
        let peak = (first..moments.len()).max_by(|&a, &b| level(a).total_cmp(&level(b)))?;
        let peak_db = level(peak);
        let noise_db = noise_db(moments);
        if peak_db < noise_db + ABOVE_NOISE_DB {
            return None;
        }
        let before = peak.saturating_sub(BACKGROUND.end)..peak.saturating_sub(BACKGROUND.start);
        // A long "sss" that leads up to the peak is the word's own, and no part of the background.
        let is_hiss = |it: &&Moment| it.pitch_hz.is_none() && it.level_db > noise_db + HISS_DB;
        let before = &moments[before];
        let hiss = before.iter().rev().take_while(is_hiss).count();
        let background_db = level_below(&before[..before.len() - hiss], 0.9).max(noise_db);
        let depth_db = peak_db - background_db - ABOVE_BACKGROUND_DB;
        let depth_db = depth_db.clamp(SHALLOWEST_DB, DEEPEST_DB);
        let edge_db = (peak_db - depth_db).max(noise_db + ABOVE_BACKGROUND_DB);
        let closing_db = edge_db.max(peak_db - CLOSING_DB);
        let last = (peak..moments.len()).rfind(|&at| level(at) > closing_db)?;
        let mut start = peak;
        while let Some(earlier) =
            (start.saturating_sub(LONGEST_GAP)..start).find(|&at| level(at) > edge_db)
        {
            start = earlier;
        }
        Some(Self {
            start,
            last,
            peak_db,
            edge_db,
            is_in_talk: background_db > (noise_db + ABOVE_NOISE_DB).max(peak_db - FAINTEST_TALK_DB),
        })
    }

    /// Whether this is speech of its own, and not a click, Max's voice, or the end of something
    /// louder.
    pub fn may_be_words(&self, moments: &[Moment]) -> bool {
        let own = &moments[self.start..=self.last];
        let loud = own.iter().filter(|moment| moment.own_db() > self.edge_db);
        let has_louder = own
            .iter()
            .any(|it| it.own_db() > self.peak_db + SHALLOWEST_DB);
        let has_speech = moments[self.start..]
            .iter()
            .any(|it| it.speech >= SPEECH_PROBABILITY);
        let voiced = loud.clone().filter(|moment| moment.pitch_hz.is_some());
        let is_voice = has_speech || voiced.count() >= VOICED;
        let around = self.start.saturating_sub(NEAR_MAX)..moments.len().min(self.last + NEAR_MAX);
        let touches_max = moments[around].iter().any(|it| it.source == Source::Max);
        // If the echo outweighs the rest, Whisper might hear Max in it.
        let nearby = &moments[self.start.saturating_sub(LEAD_IN)..];
        let is_in_echo = energy(nearby, Source::Echo) > energy(nearby, Source::Room);
        loud.count() >= SHORTEST && is_voice && !has_louder && !touches_max && !is_in_echo
    }

    /// A voice that is louder than this is as near as the stretch's own.
    pub fn as_near_db(&self) -> f32 {
        self.peak_db - SHALLOWEST_DB
    }

    /// The moments that Whisper is to hear. They stop short of Max's uncancelled voice.
    pub fn span(&self, moments: &[Moment]) -> Range<usize> {
        let is_max = |at: &usize| moments[*at].source == Source::Max;
        let lead = if self.is_in_talk {
            LEAD_IN_AMID_TALK
        } else {
            LEAD_IN
        };
        let earliest = self.start.saturating_sub(lead);
        let latest = moments.len().min(self.last + LEAD_OUT);
        let start = (earliest..self.start)
            .rfind(is_max)
            .map_or(earliest, |at| at + 1);
        start..(self.last..latest).find(is_max).unwrap_or(latest)
    }

    pub fn pitch_hz(&self, moments: &[Moment]) -> Option<f32> {
        middle_pitch(&moments[self.start..=self.last], self.edge_db)
    }

    /// Whether the same voice was talking until just before this.
    pub fn follows_talk(&self, moments: &[Moment]) -> bool {
        let before = &moments[self.start.saturating_sub(TALK_WITHIN)..self.start];
        let least_db = self.peak_db - CLOSING_DB;
        let is_talk = |moment: &Moment| moment.own_db() > least_db && moment.speech > 0.5;
        let has_talk = before.iter().filter(|moment| is_talk(moment)).count() >= TALK;
        let is_recent = before.iter().rev().take(LONGEST_PAUSE).any(is_talk);
        let is_as_loud = before
            .iter()
            .any(|it| it.own_db() > self.peak_db - SAME_LEVEL_DB);
        let is_higher = match (self.pitch_hz(moments), middle_pitch(before, least_db)) {
            (Some(own), Some(talk)) => own > SAME_PITCH_RATIO * talk,
            _ => false,
        };
        has_talk && is_recent && is_as_loud && !is_higher
    }
}

/// The sum of the powers of those `moments` that come from `source`.
fn energy(moments: &[Moment], source: Source) -> f32 {
    let own = moments.iter().filter(|moment| moment.source == source);
    own.map(|moment| 10f32.powf(moment.level_db / 10.0)).sum()
}
