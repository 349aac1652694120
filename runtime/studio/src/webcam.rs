//! What the page's tracker has seen. No picture ever comes to the engine.

use std::time::Duration;

use body::{Joint, Person, Side, Skeleton};
use game::{Senses, ViewTrouble};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What the tracker made of one frame.
#[derive(Deserialize, TS)]
pub struct Sighting {
    /// When the frame was captured.
    time_ms: u64,
    #[ts(type = "unknown")]
    pub player: Option<Person>,
    /// While there is no player, a figure that has not yet moved.
    #[ts(type = "unknown")]
    motionless: Option<Person>,
    #[ts(type = "\"too-dark\" | \"lens-covered\" | null")]
    trouble: Option<ViewTrouble>,
}

/// How well the camera sees the player.
#[derive(Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Framing {
    TooDark,
    LensCovered,
    Nobody,
    Motionless,
    TooClose,
    HeadHidden,
    FeetHidden,
    Whole,
}

/// Somebody who is nearer than this is still at the keyboard, or has no room in the picture for
/// their arms.
const NEAREST_M: f32 = 1.2;

impl Sighting {
    pub fn time(&self) -> Duration {
        Duration::from_millis(self.time_ms)
    }

    /// The senses that the wall would have of this frame, `lag_ms` after its capture.
    pub fn senses(&self, lag_ms: u16) -> Senses {
        let senses = Senses {
            people: self.player.iter().cloned().collect(),
            lag_ms,
            view_trouble: self.trouble,
            ..Senses::default()
        };
        senses.rounded()
    }

    pub fn framing(&self) -> Framing {
        if let Some(player) = &self.player {
            return Framing::of(&player.skeleton);
        }
        match self.trouble {
            Some(ViewTrouble::TooDark) => Framing::TooDark,
            Some(ViewTrouble::LensCovered) => Framing::LensCovered,
            None if self.motionless.is_some() => Framing::Motionless,
            None => Framing::Nobody,
        }
    }
}

impl Framing {
    fn of(skeleton: &Skeleton) -> Self {
        let is_hidden = |joint| skeleton.get(joint).is_none();
        let is_near = skeleton.distance_m().is_none_or(|it| it < NEAREST_M);
        if is_near || is_hidden(Joint::Pelvis) {
            Self::TooClose
        } else if is_hidden(Joint::Head) {
            Self::HeadHidden
        } else if Side::BOTH.map(Joint::Ankle).into_iter().all(is_hidden) {
            Self::FeetHidden
        } else {
            Self::Whole
        }
    }
}
