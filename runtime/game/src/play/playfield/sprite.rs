//! One picture on the stage: where it is going, how it grows, and whether it is a target.

use acta::Value;
use body::Figure;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::body_parts::BodyParts;
use super::places::{MOST_OTHERS, are_unused, is_first};
use crate::easing::ease;
use crate::scene::{self, Animation};
use crate::vocabulary::{Part, Path, Toucher};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprite {
    /// What the script calls the sprite. `None` once it has begun to leave.
    pub(super) name: Option<Value>,
    pub(super) serial: u32,
    /// The picture as the script last set it.
    pub picture: String,
    /// The picture as it is shown. `None` until the sprite has begun to appear.
    shown_picture: Option<String>,
    /// How long it will be until another picture may be shown.
    rest_s: f32,
    centre: Vec2,
    height: f32,
    course: Option<Course>,
    /// The place of the player who carries it, while it is carried.
    #[serde(default, skip_serializing_if = "is_first")]
    bearer: usize,
    growth: Option<Change<f32>>,
    pub animation: Animation,
    pub is_flipped: bool,
    pub is_in_front: bool,
    pub hole: Option<Box<Figure>>,
    pub(super) target: Option<Target>,
    pub(super) touched_s: Option<f32>,
    /// How long it will be until the sprite leaves by itself.
    pub leaves_in_s: Option<f32>,
    /// How far it has appeared, and how far it has faded away, each from 0 to 1.
    appeared: f32,
    faded: Option<f32>,
}

/// What makes a sprite move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Course {
    Sent(Change<Vec2>, Path),
    /// It is carried by this part, at this offset.
    Carried(Part, Vec2),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Change<T> {
    from: T,
    to: T,
    age_s: f32,
    length_s: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Target {
    pub toucher: Toucher,
    /// The place of the only player who can win it. `None` if anybody can.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner: Option<usize>,
    /// The target has been seen with nothing of the first player's touching it. One that is put
    /// where a hand already is would otherwise be won for nothing.
    is_armed: bool,
    #[serde(default, skip_serializing_if = "are_unused")]
    is_armed_for_others: [bool; MOST_OTHERS],
    /// Counts targets, so that the oldest can be told.
    pub number: u32,
}

impl Target {
    pub fn new(toucher: Toucher, owner: Option<usize>, number: u32) -> Self {
        Self {
            toucher,
            owner,
            is_armed: false,
            is_armed_for_others: Default::default(),
            number,
        }
    }

    pub fn is_for(&self, player: usize) -> bool {
        self.owner.is_none_or(|owner| owner == player)
    }

    pub fn is_armed_for(&self, player: usize) -> bool {
        match player.checked_sub(1) {
            Some(other) => self.is_armed_for_others[other],
            None => self.is_armed,
        }
    }

    pub fn arm_for(&mut self, player: usize, is_armed: bool) {
        match player.checked_sub(1) {
            Some(other) => self.is_armed_for_others[other] = is_armed,
            None => self.is_armed = is_armed,
        }
    }
}

/// A sprite is touched within this share of its height from its middle.
const TOUCHING_SHARE: f32 = 0.35;
/// A taller sprite than this could make the screen flash, so it changes slowly.
const LARGE_M: f32 = 0.6;
/// How long a sprite takes to appear or to fade.
const SMALL_FADE_S: f32 = 0.25;
pub(super) const LARGE_CHANGE_S: f32 = 0.45;
/// Any sprite keeps a picture for this long, so it cannot flash three times in a second.
const SHORTEST_PICTURE_S: f32 = 0.2;
/// A leap rises by this share of its length, and by this many metres more.
const LEAP_SHARE: f32 = 0.25;
const LEAP_M: f32 = 0.15;

impl Sprite {
    pub(super) fn new(
        name: Value,
        serial: u32,
        picture: String,
        centre: Vec2,
        height: f32,
    ) -> Self {
        Self {
            name: Some(name),
            serial,
            picture,
            shown_picture: None,
            rest_s: 0.0,
            centre,
            height,
            course: None,
            bearer: 0,
            growth: None,
            animation: Animation::Still,
            is_flipped: false,
            is_in_front: false,
            hole: None,
            target: None,
            touched_s: None,
            leaves_in_s: None,
            appeared: 0.0,
            faded: None,
        }
    }

    pub fn centre(&self) -> Vec2 {
        self.centre
    }

    /// Where the sprite has been sent, or else where it is.
    pub fn destination(&self) -> Vec2 {
        match &self.course {
            Some(Course::Sent(change, _)) => change.to,
            _ => self.centre,
        }
    }

    pub fn toucher(&self) -> Option<Toucher> {
        self.target.map(|target| target.toucher)
    }

    /// The part with which `player` carries the sprite, if they do.
    pub fn carrier(&self, player: usize) -> Option<Part> {
        match self.course {
            Some(Course::Carried(part, _)) if self.bearer == player => Some(part),
            _ => None,
        }
    }

    pub(super) fn radius(&self) -> f32 {
        self.height * TOUCHING_SHARE
    }

    pub fn send(&mut self, to: Vec2, seconds: f32, path: Path) {
        let change = Change::new(self.centre, to, self.comfortable(seconds));
        self.course = Some(Course::Sent(change, path));
    }

    pub fn attach(&mut self, player: usize, part: Part, offset: Vec2) {
        self.bearer = player;
        self.course = Some(Course::Carried(part, offset));
    }

    /// Puts the sprite at `centre` at once.
    pub(super) fn put_at(&mut self, centre: Vec2) {
        self.centre = centre;
    }

    pub fn resize(&mut self, height: f32, seconds: f32) {
        let seconds = if height > LARGE_M && self.shown_picture.is_some() {
            seconds.max(LARGE_CHANGE_S)
        } else {
            self.comfortable(seconds)
        };
        self.growth = Some(Change::new(self.height, height, seconds));
    }

    /// Takes the sprite out of the script's reach. It will then fade.
    pub(super) fn dismiss(&mut self) {
        self.name = None;
        self.target = None;
    }

    /// Moves the sprite on. Returns true if it has just got to where it was sent.
    pub(super) fn advance(&mut self, dt_s: f32, bodies: &[&BodyParts]) -> bool {
        self.rest_s = (self.rest_s - dt_s).max(0.0);
        let fade = dt_s / self.fade_s();
        if self.shown_picture.is_some() {
            self.appeared = (self.appeared + fade).min(1.0);
        }
        if let Some(faded) = &mut self.faded {
            *faded += fade;
        }
        if let Some(touched_s) = &mut self.touched_s {
            *touched_s += dt_s;
        }
        if let Some(left_s) = &mut self.leaves_in_s {
            *left_s -= dt_s;
        }
        if self.leaves_in_s.take_if(|left_s| *left_s <= 0.0).is_some() {
            self.dismiss();
        }
        if let Some(growth) = &mut self.growth {
            let progress = growth.advance(dt_s);
            self.height = growth.from + (growth.to - growth.from) * ease(progress);
            if progress == 1.0 {
                self.growth = None;
            }
        }
        self.follow_course(dt_s, bodies)
    }

    /// Whether the script has changed the sprite in a way that is now due to be shown.
    pub(super) fn has_change_to_show(&self) -> bool {
        match self.name {
            Some(_) => self.rest_s == 0.0 && self.shown_picture.as_ref() != Some(&self.picture),
            None => self.faded.is_none(),
        }
    }

    pub(super) fn show_change(&mut self) {
        if self.name.is_some() {
            self.shown_picture = Some(self.picture.clone());
            self.rest_s = SHORTEST_PICTURE_S;
        } else {
            self.faded.get_or_insert(0.0);
        }
    }

    pub(super) fn is_large(&self) -> bool {
        self.height > LARGE_M
    }

    pub(super) fn is_gone(&self) -> bool {
        let was_never_shown = self.name.is_none() && self.shown_picture.is_none();
        was_never_shown || self.faded.is_some_and(|faded| faded >= 1.0)
    }

    pub(super) fn scene(&self) -> Option<scene::Sprite> {
        Some(scene::Sprite {
            picture: self.shown_picture.clone()?,
            centre: self.centre,
            height: self.height,
            serial: self.serial,
            appeared: self.appeared,
            faded: self.faded.unwrap_or(0.0),
            animation: self.animation,
            is_flipped: self.is_flipped,
            is_in_front: self.is_in_front,
            is_target: self.target.is_some(),
            player: self.target.and_then(|target| target.owner),
            touched_s: self.touched_s,
            hole: self.hole.clone(),
        })
    }

    fn follow_course(&mut self, dt_s: f32, bodies: &[&BodyParts]) -> bool {
        match &mut self.course {
            None => false,
            Some(Course::Carried(part, offset)) => {
                let body = bodies.get(self.bearer);
                if let Some(place) = body.and_then(|body| body.place(*part)) {
                    self.centre = place + *offset;
                }
                false
            }
            Some(Course::Sent(change, path)) => {
                let progress = change.advance(dt_s);
                let Change { from, to, .. } = *change;
                self.centre = match path {
                    Path::Smooth => from.lerp(to, ease(progress)),
                    Path::Steady => from.lerp(to, progress),
                    Path::Leap => {
                        let top = LEAP_M + LEAP_SHARE * from.distance(to);
                        let risen = 4.0 * top * progress * (1.0 - progress);
                        from.lerp(to, progress) + Vec2::Y * risen
                    }
                };
                if progress == 1.0 {
                    self.course = None;
                }
                progress == 1.0
            }
        }
    }

    fn fade_s(&self) -> f32 {
        if self.is_large() {
            LARGE_CHANGE_S
        } else {
            SMALL_FADE_S
        }
    }

    /// The time that a change takes, if the script has asked for `seconds`.
    fn comfortable(&self, seconds: f32) -> f32 {
        if self.is_large() && self.shown_picture.is_some() {
            seconds.max(LARGE_CHANGE_S)
        } else {
            seconds
        }
    }
}

impl<T> Change<T> {
    fn new(from: T, to: T, length_s: f32) -> Self {
        Self {
            from,
            to,
            age_s: 0.0,
            length_s,
        }
    }

    /// Moves time on, and returns how much of the change is done, from 0 to 1.
    fn advance(&mut self, dt_s: f32) -> f32 {
        self.age_s += dt_s;
        if self.age_s >= self.length_s {
            1.0
        } else {
            self.age_s / self.length_s
        }
    }
}
