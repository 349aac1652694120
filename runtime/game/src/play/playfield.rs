//! The place that a script makes round the child: its backdrop, sprites, targets, paint and shapes.
//!
//! Places are in metres from the origin of the child's figure. Recordings store a playfield as it
//! was when their session began, so the stored fields here and in the parts cannot be renamed.

mod body_parts;
mod paint;
mod shape;
mod sprite;
mod sprites;

use std::time::Duration;

use glam::Vec2;
use perception::BodyReading;
use serde::{Deserialize, Serialize};

pub(crate) use self::body_parts::BodyParts;
pub(crate) use self::paint::{Brush, Paint};
pub(crate) use self::shape::{Shape, ShapeLimits};
pub(crate) use self::sprite::Sprite;
pub(crate) use self::sprites::{Sprites, Touch};
use crate::Profile;
use crate::scene::{self, Burst};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Playfield {
    /// The place as the script last set it.
    pub place: Place,
    /// The place as it is shown, which follows that no faster than is comfortable.
    shown_place: Place,
    /// The backdrop that is fading out, and how much of it is left.
    old_backdrop: Option<(Option<String>, f32)>,
    pub body: BodyParts,
    pub sprites: Sprites,
    pub paint: Paint,
    /// Every shape of this session. The last is the one to make.
    pub shapes: Vec<Shape>,
    /// Max is still showing the last shape.
    pub shape_is_asked: bool,
    /// Max copies the child.
    pub max_mirrors: bool,
    #[serde(skip)]
    bursts: Vec<Burst>,
    #[serde(skip)]
    bursts_made: u32,
}

/// The backdrop, and where the figures stand in front of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub backdrop: Option<String>,
    pub is_centred: bool,
}

/// One backdrop fades into the next over this many seconds, and no third can cut that short.
const CROSS_FADE_S: f32 = 0.7;
/// A new burst beyond this many takes the place of the oldest.
const MOST_BURSTS: usize = 12;

impl Playfield {
    /// Moves everything on by `dt`, and returns the targets that the child has touched in it.
    pub fn advance(
        &mut self,
        dt: Duration,
        body: Option<&BodyReading>,
        profile: &Profile,
    ) -> Vec<Touch> {
        let dt_s = dt.as_secs_f32();
        self.change_place(dt_s);
        self.body.follow(dt, body);
        self.paint.advance(dt, &self.body, profile.calm);
        self.bursts.retain_mut(|burst| {
            burst.age_s += dt_s;
            burst.age_s < Burst::LENGTH_S
        });
        self.sprites.advance(dt_s, &self.body);
        let touches = self.sprites.touch(&self.body, profile);
        for touch in &touches {
            self.burst(touch.centre, None);
        }
        touches
    }

    pub fn burst(&mut self, centre: Vec2, picture: Option<String>) {
        if self.bursts.len() == MOST_BURSTS {
            self.bursts.remove(0);
        }
        self.bursts_made = self.bursts_made.wrapping_add(1);
        self.bursts.push(Burst {
            centre,
            picture,
            age_s: 0.0,
            serial: self.bursts_made,
        });
    }

    /// The shape that Max is showing.
    pub fn asked_shape(&self) -> Option<&Shape> {
        self.shapes.last().filter(|_| self.shape_is_asked)
    }

    /// Takes everything away but the place itself, which stays for the next child.
    pub fn clear(&mut self) {
        *self = Self {
            place: std::mem::take(&mut self.place),
            shown_place: std::mem::take(&mut self.shown_place),
            old_backdrop: self.old_backdrop.take(),
            ..Self::default()
        };
    }

    /// Whether the script has made no use of the playfield.
    pub fn is_unused(&self) -> bool {
        *self == Self::default()
    }

    pub fn scene(&self) -> scene::Playfield {
        let (old_backdrop, old_share) = self.old_backdrop.clone().unwrap_or_default();
        scene::Playfield {
            backdrop: self.shown_place.backdrop.clone(),
            old_backdrop,
            old_share,
            is_centred: self.shown_place.is_centred,
            travelled: self.body.travelled(),
            sprites: self.sprites.scene(),
            bursts: self.bursts.clone(),
            paint: self.paint.scene(),
        }
    }

    fn change_place(&mut self, dt_s: f32) {
        if let Some((_, left)) = &mut self.old_backdrop {
            *left -= dt_s / CROSS_FADE_S;
        }
        self.old_backdrop.take_if(|(_, left)| *left <= 0.0);
        if self.old_backdrop.is_none() && self.shown_place != self.place {
            let old = std::mem::replace(&mut self.shown_place, self.place.clone());
            self.old_backdrop = Some((old.backdrop, 1.0));
        }
    }
}
