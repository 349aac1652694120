//! Starts a posture or a movement from a recorded body: a session on the wall, a Kinect's file, or
//! what the page's tracker has seen.

use std::ops::Range;
use std::time::Duration;

use body::draft::{self, Clip, Wanted};
use body::{Build, Figure, FromClip, Skeleton, Stance};
use serde::Serialize;
use ts_rs::TS;

use crate::files::{self, Opened, SessionArchive, SessionEntry};
use crate::postures::Sketch;
use crate::webcam::Sighting;

/// The clip that is open, which is kept only while the therapist chooses a stretch of it.
#[derive(Default)]
pub struct Clips {
    sessions: Option<SessionArchive>,
    clip: Clip,
    /// The time of each moment of the clip in seconds, and the stance then.
    stances: Vec<(f32, Stance)>,
}

/// What a file that was offered as a clip turned out to be.
#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum OpenedClip {
    Clip(ClipChart),
    /// A zip of sessions that needs another password.
    Locked,
    Sessions {
        sessions: Vec<SessionEntry>,
    },
}

/// An overview of a clip, to choose a stretch by.
#[derive(Serialize, TS)]
pub struct ClipChart {
    length_s: f32,
    /// How much the body moves in each equal part of the clip, from 0 to 1.
    activity: Vec<f32>,
    /// The stretch to offer first: the whole of a short clip, and the liveliest part of a long one.
    stretch_s: [f32; 2],
    /// The longest stretch that can be used.
    longest_s: f32,
}

/// What was made of a stretch.
#[derive(Serialize, TS)]
pub struct SketchFromClip {
    sketch: Sketch,
    summary: String,
}

/// Moments that are closer together than this are thinned out. The wall steps 60 times a second.
const LEAST_INTERVAL: Duration = Duration::from_millis(25);
const MOST_BARS: usize = 240;
const SHORTEST_BAR_S: f32 = 0.15;
/// Activity is the change of stance over this many moments, in which jitter counts for little.
const ACTIVITY_MOMENTS: usize = 5;
/// The length of the stretch that is offered of a long clip, in seconds.
const OFFERED_S: f32 = 8.0;
/// A figure is shown for this long after it was last seen, in seconds.
const LINGERING_S: f32 = 0.5;

const HOW_TO_RECORD: &str = "make the movement in front of the wall during any game, export that \
                             session's report to a stick, and choose its zip here";

impl Clips {
    pub fn open(
        &mut self,
        name: &str,
        bytes: Vec<u8>,
        password: String,
    ) -> Result<OpenedClip, String> {
        *self = Self::default();
        let failed = |problem: String| format!("cannot use \"{name}\": {problem}");
        if kinect::is_skeleton_name(name) {
            let rows = kinect::parse(&bytes).map_err(failed)?;
            let sightings = rows.into_iter().map(|row| (row.time, row.skeleton));
            return self
                .take_in(sightings)
                .map(OpenedClip::Clip)
                .map_err(failed);
        }
        if !name.to_lowercase().ends_with(".zip") {
            return Err(failed(format!(
                "it is not a video, a session or a Kinect's file; {HOW_TO_RECORD}"
            )));
        }
        match files::open(name, bytes, password, &mut self.sessions, &mut Vec::new())? {
            Opened::Locked => Ok(OpenedClip::Locked),
            Opened::Sessions { sessions } => Ok(OpenedClip::Sessions { sessions }),
            Opened::Game(_) => Err(failed(format!(
                "it is a game, not a session; {HOW_TO_RECORD}"
            ))),
        }
    }

    /// Takes one session of the zip that was opened as the clip.
    pub fn choose_session(&mut self, id: &str) -> Result<ClipChart, String> {
        let sessions = self.sessions.as_mut().ok_or("choose the zip again")?;
        let recording = sessions.recording(id)?;
        let failed = |problem: String| format!("cannot use this session: {problem}");
        let sightings = pack::sightings(&recording[..]).map_err(|it| failed(it.to_string()))?;
        self.take_in(sightings).map_err(failed)
    }

    /// Takes what the tracker saw through the webcam, or in a video, as the clip.
    pub fn take_sightings(&mut self, sightings: Vec<Sighting>) -> Result<ClipChart, String> {
        let moment = |it: Sighting| (it.time(), it.player.map(|person| person.skeleton));
        self.take_in(sightings.into_iter().map(moment))
    }

    /// The person at a time, if they were in view.
    pub fn figure(&self, at_s: f32) -> Option<Figure> {
        let after = self.stances.partition_point(|(time_s, _)| *time_s <= at_s);
        let (time_s, stance) = self.stances.get(after.saturating_sub(1))?;
        let is_in_view = (at_s - time_s).abs() <= LINGERING_S;
        is_in_view.then(|| Figure::new(&Build::standard(), stance))
    }

    pub fn sketch(
        &self,
        [from_s, to_s]: [f32; 2],
        wanted: Option<Wanted>,
    ) -> Result<SketchFromClip, String> {
        let to_s = to_s.min(from_s + Clip::LONGEST.as_secs_f32());
        let stretch = self.clip.stretch(from_s..=to_s);
        let made = FromClip::new("", &stretch, wanted, &Sketch::blank("").wishes)
            .map_err(|problem| format!("in this stretch {problem}"))?;
        Ok(SketchFromClip {
            sketch: Sketch::of(&made.posture, Some(made.text)),
            summary: made.summary,
        })
    }

    fn take_in(
        &mut self,
        sightings: impl Iterator<Item = (Duration, Option<Skeleton>)>,
    ) -> Result<ClipChart, String> {
        self.clip = Clip::default();
        let mut latest: Option<Duration> = None;
        for (time, skeleton) in sightings {
            if latest.is_none_or(|latest| time.saturating_sub(latest) >= LEAST_INTERVAL) {
                self.clip.see(time, skeleton.as_ref());
                latest = Some(time);
            }
        }
        let times_s = self.clip.moments().map(|(time_s, _)| time_s);
        self.stances = times_s.zip(self.clip.stances()).collect();
        let (last_s, _) = self
            .stances
            .last()
            .ok_or(body::ClipError::Nobody.to_string())?;
        Ok(self.chart(last_s.max(SHORTEST_BAR_S)))
    }

    fn chart(&self, length_s: f32) -> ClipChart {
        let bars = ((length_s / SHORTEST_BAR_S) as usize).clamp(1, MOST_BARS);
        let bar_s = length_s / bars as f32;
        let starts_s = (0..bars).map(|bar| bar as f32 * bar_s);
        let amounts: Vec<f32> = starts_s.map(|it| self.activity(it..it + bar_s)).collect();
        let most = amounts.iter().copied().fold(f32::EPSILON, f32::max);
        let longest_s = Clip::LONGEST.as_secs_f32();
        let stretch_s = if length_s <= longest_s {
            [0.0, length_s]
        } else {
            let liveliness =
                |from_s: &u32| self.activity(*from_s as f32..*from_s as f32 + OFFERED_S) as u32;
            let from_s = (0..(length_s - OFFERED_S) as u32).max_by_key(liveliness);
            let from_s = from_s.unwrap_or(0) as f32;
            [from_s, from_s + OFFERED_S]
        };
        ClipChart {
            length_s,
            activity: amounts.iter().map(|amount| amount / most).collect(),
            stretch_s,
            longest_s,
        }
    }

    /// How much the bones turn within these seconds, in all.
    fn activity(&self, seconds: Range<f32>) -> f32 {
        let index_of = |at_s: f32| self.stances.partition_point(|(time_s, _)| *time_s < at_s);
        let turn_deg = |at: usize| {
            let (_, earlier) = &self.stances[at.saturating_sub(ACTIVITY_MOMENTS)];
            draft::difference_deg(earlier, &self.stances[at].1)
        };
        (index_of(seconds.start)..index_of(seconds.end))
            .map(turn_deg)
            .sum()
    }
}
