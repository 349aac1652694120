//! What a script has put on the stage, besides Max.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::playfield::Playfield;
use super::rate_limited::RateLimited;
use crate::Team;
use crate::scene::Trail;

/// The pictures, music and other extras that a script controls. They are cleared when a session's
/// log closes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Props {
    pub picture: Option<String>,
    pub sign: Option<String>,
    /// The script's own trail, in place of the list's.
    pub trail: Option<Trail>,
    /// The script's own ring round each place: how full it is, and how much each second adds.
    pub rings: [Option<(f32, f32)>; Team::ALL.len()],
    /// What is playing: a file in the game, or Playwall's own tune.
    pub music: Option<Tune>,
    /// The word or the thing that the script hopes the child will choose.
    pub suggestion: acta::Value,
    pub playfield: Playfield,
    /// The picture and the sign, as they are shown.
    pub paced_pictures: RateLimited<[Option<String>; 2]>,
    pub paced_caption: RateLimited<Option<String>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tune(pub Option<String>);

impl Props {
    pub fn advance(&mut self, dt: Duration, caption: Option<&str>) {
        for (full, per_second) in self.rings.iter_mut().flatten() {
            *full = (*full + *per_second * dt.as_secs_f32()).min(1.0);
        }
        self.paced_pictures
            .follow(dt, [self.picture.clone(), self.sign.clone()]);
        self.paced_caption.follow(dt, caption.map(str::to_owned));
    }

    pub fn clear(&mut self) {
        self.picture = None;
        self.sign = None;
        self.trail = None;
        self.rings = Default::default();
        self.music = None;
        self.suggestion = acta::Value::default();
        self.playfield.clear();
    }
}
