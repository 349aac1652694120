//! All the sprites on the stage, and the touches and arrivals that the script is still to hear of.

use std::collections::VecDeque;

use acta::Value;
use body::{Limb, Side};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::body_parts::BodyParts;
use super::places::is_first;
use super::sprite::{LARGE_CHANGE_S, Sprite, Target};
use crate::vocabulary::{Part, Toucher};
use crate::{Profile, WorkArm, scene};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Sprites {
    /// From back to front.
    all: Vec<Sprite>,
    /// How many sprites and targets there have been.
    made: u32,
    /// How long it will be until a large sprite may next appear, change or leave.
    rest_s: f32,
    /// A script hears of one touch and one arrival in each step, so the others wait.
    touched: VecDeque<Touched>,
    arrived: VecDeque<Value>,
    /// The part that made the last touch of which the script has heard.
    pub touched_with: Option<Part>,
    /// The place of the player who made it.
    #[serde(skip_serializing_if = "is_first")]
    touched_by: usize,
}

/// A target's name, the part that has touched it, and the place of the player whose part that is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Touched(
    Value,
    Part,
    #[serde(default, skip_serializing_if = "is_first")] usize,
);

/// A player has touched a target, which may be another's. A group's recordings store this, so its
/// fields keep their names.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Touch {
    /// The place of that player.
    pub player: usize,
    /// The sprite's serial number.
    pub serial: u32,
    /// The place of the only player who can win the target.
    pub owner: Option<usize>,
    /// It is not stored, since it tells where the player's part was.
    #[serde(skip)]
    pub centre: Vec2,
    pub part: Part,
    /// The part touched it itself, and not with something that it carries.
    pub is_direct: bool,
}

/// Something that can touch a target: a disc that has moved from one place to another in this step.
struct Probe {
    part: Part,
    from: Vec2,
    to: Vec2,
    radius: f32,
}

/// A new sprite beyond this many takes the place of the oldest that is neither a target nor large.
const MOST_SPRITES: usize = 160;
/// A part that seems to have moved further than this in one step has been mistracked, and touches
/// nothing on the way.
const LONGEST_SWEEP_M: f32 = 0.2;
/// A hand this near to a target is taken to be going for it.
const NEAR_M: f32 = 0.15;

impl Sprites {
    pub fn show(&mut self, name: Value, picture: String, centre: Vec2, height: f32) {
        self.hide(&name);
        if self.all.len() >= MOST_SPRITES {
            let worth = |it: &Sprite| (it.name.is_some(), it.target.is_some() || it.is_large());
            let least = (0..self.all.len()).min_by_key(|&at| worth(&self.all[at]));
            self.all.remove(least.unwrap_or_default());
        }
        self.made = self.made.wrapping_add(1);
        self.all
            .push(Sprite::new(name, self.made, picture, centre, height));
    }

    pub fn hide(&mut self, name: &Value) {
        if let Some(sprite) = self.named_mut(name) {
            sprite.dismiss();
        }
        // What is still to be reported of this sprite must not be taken for the next of its name.
        self.arrived.retain(|arrived| arrived != name);
    }

    pub fn hide_all(&mut self) {
        self.all.iter_mut().for_each(Sprite::dismiss);
        self.arrived.clear();
    }

    pub fn named(&self, name: &Value) -> Option<&Sprite> {
        self.all.iter().find(|it| it.name.as_ref() == Some(name))
    }

    pub fn named_mut(&mut self, name: &Value) -> Option<&mut Sprite> {
        let mut all = self.all.iter_mut();
        all.find(|it| it.name.as_ref() == Some(name))
    }

    /// Makes a target for the player at the place `owner`, or without one, for anybody.
    pub fn make_target(&mut self, name: &Value, toucher: Toucher, owner: Option<usize>) {
        self.made = self.made.wrapping_add(1);
        let number = self.made;
        if let Some(sprite) = self.named_mut(name) {
            sprite.target = Some(Target::new(toucher, owner, number));
        }
    }

    /// Of the targets that `player` can win, the one that has waited longest, with its number and
    /// whether they can touch it yet.
    pub fn oldest_target_for(&self, player: usize) -> Option<(&Sprite, u32, bool)> {
        let targets = self.all.iter().filter_map(|sprite| {
            let target = sprite.target.filter(|target| target.is_for(player))?;
            Some((sprite, target.number, target.is_armed_for(player)))
        });
        targets.min_by_key(|(_, number, _)| *number)
    }

    pub fn has_target_near(&self, place: Vec2) -> bool {
        let mut targets = self.all.iter().filter(|sprite| sprite.target.is_some());
        targets.any(|sprite| sprite.centre().distance(place) <= sprite.radius() + NEAR_M)
    }

    /// The sprites that the figure of `player` carries.
    pub fn carried_by(&self, player: usize) -> impl Iterator<Item = (&Sprite, Part)> {
        let live = self.all.iter().filter(|sprite| sprite.name.is_some());
        live.filter_map(move |sprite| Some((sprite, sprite.carrier(player)?)))
    }

    /// Puts what `player` carries at `centre`, where it stays until they are next seen.
    pub(super) fn put_down_for(&mut self, player: usize, centre: Vec2) {
        let all = self.all.iter_mut();
        for sprite in all.filter(|sprite| sprite.carrier(player).is_some()) {
            sprite.put_at(centre);
        }
    }

    pub fn advance(&mut self, dt_s: f32, bodies: &[&BodyParts]) {
        self.rest_s = (self.rest_s - dt_s).max(0.0);
        for sprite in &mut self.all {
            if sprite.advance(dt_s, bodies) {
                self.arrived.extend(sprite.name.clone());
            }
        }
        self.all.retain(|sprite| !sprite.is_gone());
    }

    /// Shows what the script has just changed. Large sprites change together, and then rest.
    pub fn show_changes(&mut self) {
        let may_change_large = self.rest_s == 0.0;
        for sprite in self.all.iter_mut().filter(|it| it.has_change_to_show()) {
            if !sprite.is_large() {
                sprite.show_change();
            } else if may_change_large {
                sprite.show_change();
                self.rest_s = LARGE_CHANGE_S;
            }
        }
    }

    /// Finds the targets that `player` has begun to touch in this step.
    pub(super) fn find_touches(
        &mut self,
        player: usize,
        body: &BodyParts,
        profile: &Profile,
    ) -> Vec<Touch> {
        let mut touches = Vec::new();
        if body.reading().is_none() {
            return touches;
        }
        for at in 0..self.all.len() {
            let Some(mut target) = self.all[at].target else {
                continue;
            };
            let probes = self.probes(target.toucher, player, body, profile);
            let sprite = &mut self.all[at];
            let probe = probes.into_iter().find(|probe| probe.touches(sprite));
            if let Some(probe) = &probe
                && target.is_armed_for(player)
            {
                touches.push(Touch {
                    player,
                    serial: sprite.serial,
                    owner: target.owner,
                    centre: sprite.centre(),
                    part: probe.part,
                    is_direct: target.toucher != Toucher::Carried,
                });
            }
            target.arm_for(player, probe.is_none());
            sprite.target = Some(target);
        }
        touches
    }

    /// A stored `touch`, at the place where its sprite is now. `None` if there is no such sprite.
    pub fn placed(&self, touch: &Touch) -> Option<Touch> {
        let sprite = self.all.iter().find(|it| it.serial == touch.serial)?;
        Some(Touch {
            centre: sprite.centre(),
            ..*touch
        })
    }

    /// Lets `touch` win its sprite, which is then a target no more. Returns false if the target is
    /// another's, or has just been won.
    pub(super) fn award(&mut self, touch: &Touch) -> bool {
        let Some(sprite) = self.all.iter_mut().find(|it| it.serial == touch.serial) else {
            return false;
        };
        let won = sprite.target.take_if(|target| target.is_for(touch.player));
        let Some(name) = won.and(sprite.name.clone()) else {
            return false;
        };
        sprite.touched_s = Some(0.0);
        self.touched
            .push_back(Touched(name, touch.part, touch.player));
        true
    }

    /// The name of the next touched target that the script is to hear of.
    pub fn next_touched(&mut self) -> Option<Value> {
        let Touched(name, part, player) = self.touched.pop_front()?;
        self.touched_with = Some(part);
        self.touched_by = player;
        Some(name)
    }

    /// The place of the player who made the last touch of which the script has heard.
    pub fn touched_by(&self) -> Option<usize> {
        self.touched_with.map(|_| self.touched_by)
    }

    /// The name of the next sprite whose arrival the script is to hear of.
    pub fn next_arrived(&mut self) -> Option<Value> {
        self.arrived.pop_front()
    }

    pub fn scene(&self) -> Vec<scene::Sprite> {
        self.all.iter().filter_map(Sprite::scene).collect()
    }

    fn probes(
        &self,
        toucher: Toucher,
        player: usize,
        body: &BodyParts,
        profile: &Profile,
    ) -> Vec<Probe> {
        if toucher == Toucher::Carried {
            let probe = |(sprite, part): (&Sprite, Part)| Probe {
                part,
                from: sprite.centre(),
                to: sprite.centre(),
                radius: sprite.radius(),
            };
            return self.carried_by(player).map(probe).collect();
        }
        let probe = |part: Part| {
            let to = body.place(part)?;
            let before = body.place_before(part);
            let from = before.filter(|before| before.distance(to) <= LONGEST_SWEEP_M);
            Some(Probe {
                part,
                from: from.unwrap_or(to),
                to,
                radius: radius_of(part),
            })
        };
        let parts = toucher.parts(profile);
        parts.into_iter().filter_map(probe).collect()
    }
}

impl Toucher {
    /// The parts with which the child with this `profile` can touch a target.
    pub fn parts(self, profile: &Profile) -> Vec<Part> {
        let left_out = profile.allowance(None).left_out;
        let to_work = profile.work_arm.and_then(WorkArm::side);
        let is_asked_for = |side: &Side| {
            !left_out.contains(&Limb::arm(*side)) && to_work.is_none_or(|only| only == *side)
        };
        let hands = Side::BOTH.into_iter().filter(is_asked_for).map(Part::Hand);
        let has_leg = |side: &Side| !left_out.contains(&Limb::leg(*side));
        let feet = Side::BOTH.into_iter().filter(has_leg).map(Part::Foot);
        match self {
            Toucher::Hand => hands.collect(),
            Toucher::OneHand(side) => vec![Part::Hand(side)],
            Toucher::Foot => feet.collect(),
            Toucher::Head => vec![Part::Head],
            Toucher::Body => hands.chain(feet).chain([Part::Head, Part::Chest]).collect(),
            Toucher::Carried => Vec::new(),
        }
    }
}

impl Probe {
    fn touches(&self, sprite: &Sprite) -> bool {
        let sweep = self.to - self.from;
        let to_sprite = sprite.centre() - self.from;
        let along = to_sprite.dot(sweep) / sweep.length_squared().max(f32::EPSILON);
        let nearest = self.from + sweep * along.clamp(0.0, 1.0);
        nearest.distance(sprite.centre()) <= sprite.radius() + self.radius
    }
}

/// How far round its joint a part of the figure reaches, in metres.
fn radius_of(part: Part) -> f32 {
    match part {
        Part::Hand(_) => 0.03,
        Part::Shoulder(_) | Part::Foot(_) => 0.06,
        Part::Head | Part::Chest => 0.12,
    }
}
