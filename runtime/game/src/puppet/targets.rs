//! How a simulated child goes for a target: with a hand or a foot, or by stepping or leaning. They
//! watch their figure and correct, as a real child does.

use std::time::Duration;

use body::{Build, Side, Stance};
use glam::{Quat, Vec2, Vec3};
use perception::MirrorPose;

use super::aim::bend_arm;
use super::{Puppet, Temper};
use crate::game::PlayerView;
use crate::play::playfield::{BodyParts, Sprite};
use crate::vocabulary::{Part, Toucher};

/// Directions are as the screen shows them.
#[derive(Clone, Debug, Default)]
pub(super) struct Reaching {
    /// Each hand's place from its shoulder, in arm lengths. `None` while it hangs.
    hands: [Option<Vec2>; 2],
    /// How far each leg is swung to the right, in radians.
    legs: [f32; 2],
    /// How far the child has stepped to the right, in metres, and leans to it, in radians.
    stepped_m: f32,
    lean: f32,
    /// The number of the target that they are looking at, and how long they have been.
    seen: Option<(u32, Duration)>,
}

/// What one child's body can do.
struct Ability {
    reaction: Duration,
    /// How far each hand gets from its shoulder, in arm lengths.
    reach: [f32; 2],
    /// Multiplies every speed.
    pace: f32,
    /// How far they step to either side, in metres.
    stride_m: f32,
}

const HANGING: Vec2 = Vec2::new(0.0, -0.97);
/// Top speeds: a hand's in arm lengths, a step's in metres, and a lean's or a leg's in radians.
const HAND_SPEED: f32 = 2.2;
const STEP_SPEED: f32 = 0.55;
const SWING_SPEED: f32 = 0.7;
/// The child makes up this share of what is left in each second.
const CORRECTION: f32 = 5.0;
const MOST_LEAN: f32 = 0.42;
const MOST_LEG: f32 = 0.9;

impl Puppet {
    /// Moves toward the oldest target that is theirs to touch, or with none, back to rest.
    pub(super) fn go_for_target(&mut self, dt: Duration, view: PlayerView) {
        let Some(ability) = ability(self).filter(|_| !self.is_wandering()) else {
            self.reaching = Reaching::default();
            return;
        };
        let playfield = view.playfield();
        let oldest = match view.waiting_for() {
            None => playfield.sprites.oldest_target_for(view.place),
            Some(other) if self.temper == Temper::OutOfTurn => {
                playfield.sprites.oldest_target_for(other.place)
            }
            Some(_) => None,
        };
        let reaching = &mut self.reaching;
        let target = oldest.and_then(|oldest| reaching.notice(dt, oldest, &ability));
        let dt_s = dt.as_secs_f32() * ability.pace;
        let body = view.body();
        let part = target.and_then(|target| part_for(target, view));

        for side in Side::BOTH {
            let goal = |wanted: Part| target.filter(|_| part == Some(wanted)).map(Sprite::centre);
            reaching.move_hand(dt_s, side, goal(Part::Hand(side)), body, &ability);
            reaching.move_leg(dt_s, side, goal(Part::Foot(side)), body);
        }
        if let (Some(target), Some(Part::Head | Part::Chest)) = (target, part) {
            let carried = playfield.sprites.carried_by(view.place).next();
            let here = carried
                .map(|(it, _)| it.centre())
                .or(body.place(Part::Chest));
            let off_m = here.map_or(0.0, |here| target.destination().x - here.x);
            let off_m = off_m / body.gain().unwrap_or(1.0);
            reaching.shift(dt_s, off_m, self.seated, &ability, &self.build);
        } else if body.gain().is_none() {
            reaching.straighten(dt_s);
        }
    }
}

impl Reaching {
    pub fn stepped_m(&self) -> f32 {
        self.stepped_m
    }

    pub fn apply(&self, stance: &mut Stance, build: &Build) {
        stance.trunk *= Quat::from_rotation_z(self.lean);
        for side in Side::BOTH {
            if let Some(hand) = self.hands[side.index()] {
                // A hand passes in front of the body, the more so the nearer it is.
                let forward = 0.1 + 0.35 * (1.0 - hand.length());
                bend_arm(stance, side, build, hand.extend(forward));
            }
            let swing = Quat::from_rotation_z(-self.legs[side.index()]);
            let bones = &mut stance.legs[side.index()];
            *bones = bones.map(|bone: Vec3| swing * bone);
        }
    }

    /// The oldest target, once the child has had time to react to it. One that has appeared under
    /// their hand makes them draw back first.
    fn notice<'a>(
        &mut self,
        dt: Duration,
        (target, number, is_armed): (&'a Sprite, u32, bool),
        ability: &Ability,
    ) -> Option<&'a Sprite> {
        let seen_for = match self.seen {
            Some((seen, so_far)) if seen == number => so_far + dt,
            _ => Duration::ZERO,
        };
        self.seen = Some((number, seen_for));
        (is_armed && seen_for >= ability.reaction).then_some(target)
    }

    fn move_hand(
        &mut self,
        dt_s: f32,
        side: Side,
        goal: Option<Vec2>,
        body: &BodyParts,
        ability: &Ability,
    ) {
        let hand = &mut self.hands[side.index()];
        let now = hand.unwrap_or(HANGING);
        let Some((goal, seen)) = goal.zip(body.place(Part::Hand(side))) else {
            let next = now.move_towards(HANGING, HAND_SPEED * dt_s);
            *hand = (next != HANGING).then_some(next);
            return;
        };
        let off = (goal - seen) / MirrorPose::build().arm();
        let wanted = now + (off * CORRECTION).clamp_length_max(HAND_SPEED) * dt_s;
        let possible = wanted.clamp_length_max(ability.reach[side.index()]);
        *hand = Some(now.move_towards(possible, 2.0 * HAND_SPEED * dt_s));
    }

    fn move_leg(&mut self, dt_s: f32, side: Side, goal: Option<Vec2>, body: &BodyParts) {
        let swing = &mut self.legs[side.index()];
        let off = match goal.zip(body.place(Part::Foot(side))) {
            Some((goal, seen)) => (goal.x - seen.x) / MirrorPose::build().leg(),
            None => -*swing,
        };
        *swing += (off * CORRECTION).clamp(-SWING_SPEED, SWING_SPEED) * dt_s;
        *swing = swing.clamp(-MOST_LEG, MOST_LEG);
    }

    fn straighten(&mut self, dt_s: f32) {
        let most = SWING_SPEED * dt_s;
        self.lean -= self.lean.clamp(-most, most);
    }

    /// Moves the child's chest toward a place that is `off_m` to their right.
    fn shift(&mut self, dt_s: f32, off_m: f32, seated: bool, ability: &Ability, build: &Build) {
        if seated {
            let speed = (off_m / build.trunk * CORRECTION).clamp(-SWING_SPEED, SWING_SPEED);
            self.lean = (self.lean + speed * dt_s).clamp(-MOST_LEAN, MOST_LEAN);
        } else {
            let speed = (off_m * CORRECTION).clamp(-STEP_SPEED, STEP_SPEED);
            let stride_m = ability.stride_m;
            self.stepped_m = (self.stepped_m + speed * dt_s).clamp(-stride_m, stride_m);
        }
    }
}

/// `None` for a child who does not go for targets.
fn ability(child: &Puppet) -> Option<Ability> {
    let able = Ability {
        reaction: Duration::from_millis(500),
        reach: [0.99; 2],
        pace: 1.0,
        stride_m: 0.55,
    };
    match child.temper {
        Temper::Able
        | Temper::Wanders
        | Temper::Leaves
        | Temper::TakesABreak
        | Temper::Late
        | Temper::OutOfTurn => Some(able),
        Temper::NeedsHelp => Some(Ability {
            reaction: Duration::from_millis(1600),
            reach: [0.8; 2],
            pace: 0.5,
            stride_m: 0.22,
        }),
        Temper::WeakLeft => Some(Ability {
            reach: [0.64, 0.88],
            pace: 0.75,
            stride_m: 0.35,
            ..able
        }),
        Temper::Learner(_) => Some(Ability {
            reach: [child.learner.as_ref()?.left_reach(), able.reach[1]],
            ..able
        }),
        Temper::Still | Temper::Silent | Temper::Visitors | Temper::Mover => None,
    }
}

/// The part with which the child goes for `target`. The chest stands for moving the whole body.
fn part_for(target: &Sprite, view: PlayerView) -> Option<Part> {
    let carried = view.playfield().sprites.carried_by(view.place);
    let body = view.body();
    let parts = match target.toucher()? {
        Toucher::Body | Toucher::Carried if body.gain().is_some() => vec![Part::Chest],
        Toucher::Body => Toucher::Hand.parts(view.profile()),
        Toucher::Carried => carried.map(|(_, part)| part).collect(),
        other => other.parts(view.profile()),
    };
    // The part on the target's side of the body is the nearer.
    let chest = body.place(Part::Chest)?;
    let near_side = if target.destination().x < chest.x {
        Side::Left
    } else {
        Side::Right
    };
    let is_near = |part: &&Part| [Part::Hand(near_side), Part::Foot(near_side)].contains(part);
    parts.iter().find(is_near).or(parts.first()).copied()
}
