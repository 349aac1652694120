//! Judges whoever is in front of the webcam against a sketch, as the wall would in a trial that
//! never ends.

use std::time::Duration;

use body::{Allowance, Limb, Posture};
use game::content::Library;
use game::{LONGEST_STEP, Profile};
use perception::{Perceiver, Request, TrialRequest};
use serde::Serialize;
use ts_rs::TS;

use super::Sketch;
use crate::webcam::Sighting;

pub struct Tryout {
    posture: Posture,
    /// The postures and movements that must not be taken for this one.
    rivals: Vec<Posture>,
    perceiver: Perceiver,
    /// When the last frame was captured.
    latest: Option<Duration>,
    repetitions: u32,
}

/// What the judge makes of the player now.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TryoutVerdict {
    /// The camera sees the limbs that matter.
    is_in_view: bool,
    /// How much of the hold or the movement has been done, from 0 to 1.
    progress: f32,
    /// The score of a posture that has been held long enough, or of a movement that was just made.
    score: Option<u8>,
    /// The player's own limb that is furthest from a posture.
    limb: Option<Limb>,
    /// How many times it has been done in all.
    repetitions: u32,
}

/// The sketch may have no name yet, and no file can have this one.
const NAME: &str = "this posture";

impl Tryout {
    pub fn new(sketch: &Sketch, library: &Library) -> Result<Self, String> {
        let written = sketch.write().ok_or(sketch.what_to_drag())?;
        let posture = Posture::from_ron(NAME, &written.text).map_err(|it| it.to_string())?;
        let is_rival = |it: &&Posture| it.name != sketch.name && posture.rivals.contains(&it.name);
        let rivals = library.postures().filter(is_rival).cloned().collect();
        Ok(Self {
            posture,
            rivals,
            perceiver: Perceiver::default(),
            latest: None,
            repetitions: 0,
        })
    }

    pub fn see(&mut self, sighting: &Sighting) -> TryoutVerdict {
        let now = sighting.time();
        let before = self.latest.replace(now).unwrap_or(now);
        let dt = now.saturating_sub(before).min(LONGEST_STEP);
        let request = request(&self.posture, &self.rivals);
        let senses = sighting.senses(0);
        let percept = self.perceiver.perceive(dt, &senses, 0, &request);
        self.repetitions += percept.posture(&self.posture.name).new_repetitions;

        let trial = percept.trial.unwrap_or_default();
        let earned = trial.held.filter(|_| trial.is_done);
        let limb = match earned {
            _ if self.posture.is_movement() => None,
            Some(verdict) => Some(verdict.worst),
            None => trial.wrong_limb.map(|(limb, _)| limb),
        };
        TryoutVerdict {
            is_in_view: trial.is_in_view,
            progress: trial.progress,
            score: earned.map(|verdict| verdict.score()),
            limb,
            repetitions: self.repetitions,
        }
    }
}

/// Asks for `posture` as a game would of a guest.
fn request<'a>(posture: &'a Posture, rivals: &'a [Posture]) -> Request<'a> {
    let trial = TrialRequest {
        serial: 0,
        posture: Some(posture),
        allowance: Allowance::default(),
        // A posture counts even if the player was already in it.
        follows_on: true,
    };
    Request {
        postures: rivals.iter().chain([posture]).collect(),
        allowance: Allowance::default(),
        led_by: Vec::new(),
        hold: Duration::from_secs_f64(Profile::default().hold_s),
        seated: false,
        wants_cursor: false,
        wants_qualities: false,
        wants_body: false,
        trial: Some(trial),
        following: None,
    }
}
