//! The place that a script makes round the child: its backdrop, sprites, targets, paint and shapes.
//!
//! Places are in metres from the origin of the child's figure, or from the middle of a group's row.
//! Recordings store a playfield as it was when their session began, so the stored fields here and in
//! the parts cannot be renamed.

mod body_parts;
mod paint;
mod places;
mod shape;
mod sprite;
mod sprites;

use std::time::Duration;

use glam::Vec2;
use perception::BodyReading;
use serde::{Deserialize, Serialize};

pub(crate) use self::body_parts::BodyParts;
pub(crate) use self::paint::{Brush, Paint};
use self::places::{MOST_OTHERS, are_unused};
pub(crate) use self::shape::{Shape, ShapeLimits};
pub(crate) use self::sprite::Sprite;
pub(crate) use self::sprites::{Sprites, Touch};
use super::lane::Lane;
use crate::Profile;
use crate::scene::{self, Burst, Group};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Playfield {
    /// The place as the script last set it.
    pub place: Place,
    /// The place as it is shown, which follows that no faster than is comfortable.
    shown_place: Place,
    /// The backdrop that is fading out, and how much of it is left.
    old_backdrop: Option<(Option<String>, f32)>,
    /// The first player's body.
    body: BodyParts,
    #[serde(skip_serializing_if = "are_unused")]
    other_bodies: [BodyParts; MOST_OTHERS],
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
    /// Moves everything on by `dt`, given each player's body and profile. Returns the touches that
    /// have begun, each of which is still to be [awarded](Self::award).
    pub fn advance(
        &mut self,
        dt: Duration,
        players: &[(Option<&BodyReading>, &Profile)],
    ) -> Vec<Touch> {
        let dt_s = dt.as_secs_f32();
        self.change_place(dt_s);
        for (place, (reading, _)) in players.iter().enumerate() {
            let lane = Lane::of(place, players.len());
            self.body_of_mut(place).follow(dt, *reading, lane);
        }
        let [second, third, fourth] = &self.other_bodies;
        let bodies = [&self.body, second, third, fourth];
        let is_calm = players.iter().any(|(_, profile)| profile.calm);
        self.paint.advance(dt, &bodies, is_calm);
        self.bursts.retain_mut(|burst| {
            burst.age_s += dt_s;
            burst.age_s < Burst::LENGTH_S
        });
        self.sprites.advance(dt_s, &bodies);
        let mut touches = Vec::new();
        for (place, (_, profile)) in players.iter().enumerate() {
            touches.extend(self.sprites.find_touches(place, bodies[place], profile));
        }
        touches
    }

    /// Lets `touch` win its target, with sparkles. Returns false if it cannot.
    pub fn award(&mut self, touch: &Touch) -> bool {
        let is_won = self.sprites.award(touch);
        if is_won {
            self.burst(touch.centre, None);
        }
        is_won
    }

    pub fn body_of(&self, place: usize) -> &BodyParts {
        match place.checked_sub(1) {
            Some(other) => &self.other_bodies[other],
            None => &self.body,
        }
    }

    pub fn body_of_mut(&mut self, place: usize) -> &mut BodyParts {
        match place.checked_sub(1) {
            Some(other) => &mut self.other_bodies[other],
            None => &mut self.body,
        }
    }

    /// Forgets all that tells where the body of the player at `place` is, among `count`.
    pub fn forget_body(&mut self, place: usize, count: usize) {
        self.body_of_mut(place).forget();
        self.paint.lift_brushes_of(place);
        self.sprites.put_down_for(place, Group::spot(place, count));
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
            travelled: if self.body.has_lane() {
                0.0
            } else {
                self.body.travelled()
            },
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
