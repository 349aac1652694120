//! Shapes for the whole body: making one up within a child's limits, and judging their copy.
//!
//! A shape lies flat, as a hole in a wall does. Its sides are those of the child's figure, which is
//! a mirror image.

use body::{Allowance, Figure, Joint, Limb, NormalisedBody, Posture, Side, Stance, Tag};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use perception::{BodyReading, MirrorPose};
use serde::{Deserialize, Serialize};
use world::Chance;

use crate::{Profile, WorkArm};

/// Each angle is in degrees, outward from hanging straight down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shape {
    /// The upper arm and the forearm of each side. `None` is an arm at rest.
    arms: [Option<[f32; 2]>; 2],
    /// How far the trunk leans to the figure's left.
    lean: f32,
    /// A leg that is held out to the side.
    leg: Option<(Side, f32)>,
}

/// What a shape may ask of one child, or of all in a group.
pub(crate) struct ShapeLimits<'a> {
    pub profile: &'a Profile,
    /// The postures and movements that the profile forbids.
    pub forbidden: Vec<&'a Posture>,
    /// The camera sees the child's legs.
    pub has_legs: bool,
    /// Each player's own profile, and where "stop" stands beside their figure.
    pub stops: Vec<(&'a Profile, Vec2)>,
}

/// From these difficulties on, a shape may have two unlike arms, a bent elbow, a lean, and a leg.
const UNLIKE_ARMS_FROM: f32 = 0.25;
const ELBOWS_FROM: f32 = 0.45;
const LEANS_FROM: f32 = 0.65;
const LEGS_FROM: f32 = 0.8;
/// An upper arm is lifted between these angles. The easiest shapes go no higher than `EASY_ARM`.
const LOWEST_ARM: f32 = 50.0;
const EASY_ARM: f32 = 110.0;
const HIGHEST_ARM: f32 = 158.0;
const HIGHEST_ARMS_FROM: f32 = 0.5;
/// A shape is new if some limb is this many degrees from where it was in each earlier one.
const LEAST_NOVELTY: f32 = 12.0;
/// The most unlike of this many drawn shapes is taken.
const CANDIDATES: usize = 24;
/// At most this many are drawn to find that many which the profile allows.
const MOST_DRAWS: usize = 200;
/// A shape that is this near to a forbidden posture, in the judge's tolerance, is forbidden too.
const FORBIDDEN_MARGIN: f32 = 1.25;
/// A shape keeps both hands this far from the middle of "stop", or holding it would end the game.
const CLEAR_OF_STOP_M: f32 = 0.18;
/// How far each limb may be from the shape at the usual tolerance, in degrees.
const ARM_ALLOWED: f32 = 32.0;
const RESTING_ALLOWED: f32 = 50.0;
const LEAN_ALLOWED: f32 = 14.0;
const LEG_ALLOWED: f32 = 18.0;
/// However high the tolerance, a limb must come this share of the way from rest to the shape.
const LEAST_SHARE: f32 = 0.3;

impl Shape {
    /// Makes up a shape that is unlike the `earlier` ones. Once the kinds of shape that belong to
    /// `difficulty` are used up, the next kinds are let in, but the arms go no higher for that. A
    /// child whose profile rules every shape out gets standing at ease.
    pub fn invent(
        difficulty: f32,
        limits: &ShapeLimits,
        earlier: &[Shape],
        chance: &mut Chance,
    ) -> Self {
        let share_of_height = (difficulty / HIGHEST_ARMS_FROM).min(1.0);
        let highest_arm = EASY_ARM + (HIGHEST_ARM - EASY_ARM) * share_of_height;
        let by_novelty = |a: &Self, b: &Self| a.novelty(earlier).total_cmp(&b.novelty(earlier));
        let mut best = None;
        for at_least in [0.0, UNLIKE_ARMS_FROM, ELBOWS_FROM, LEANS_FROM] {
            let difficulty = difficulty.max(at_least);
            let draw = |_| Self::draw(difficulty, highest_arm, limits, chance);
            let drawn = (0..MOST_DRAWS).map(draw);
            let allowed = drawn.filter(|shape| shape.is_allowed(limits));
            best = allowed.take(CANDIDATES).chain(best).max_by(by_novelty);
            if best.is_some_and(|shape| shape.novelty(earlier) >= LEAST_NOVELTY) {
                break;
            }
        }
        best.unwrap_or_default()
    }

    /// The shape as a body takes it from `rest`.
    pub fn stance(&self, rest: Stance) -> Stance {
        let direction = |side: Side, degrees: f32| {
            let (sin, cos) = libm::sincosf(degrees.to_radians());
            Vec3::new(sin * side.sign(), -cos, 0.0)
        };
        let mut stance = rest;
        stance.trunk = Quat::from_rotation_z(-self.lean.to_radians());
        for side in Side::BOTH {
            if let Some([upper, lower]) = self.arms[side.index()] {
                stance.arms[side.index()] = [upper, lower, lower].map(|it| direction(side, it));
            }
        }
        if let Some((side, degrees)) = self.leg {
            stance.legs[side.index()] = [direction(side, degrees); 2];
        }
        stance
    }

    /// The child's figure in the shape.
    pub fn figure(&self, profile: &Profile) -> Figure {
        Figure::new(&MirrorPose::build(), &self.stance(profile.rest()))
    }

    /// How well `body` makes the shape, from 0 to 1, and the figure's limb that is furthest out.
    pub fn fit(&self, body: &BodyReading, profile: &Profile) -> (f32, Limb) {
        let goal = self.figure(profile);
        let rest = Self::default().figure(profile);
        let left_out = profile.allowance(None).left_out;
        let mut worst = (1.0, Limb::Trunk);
        for limb in Limb::ALL {
            let Some((allowed, is_moved)) = self.allowed(limb) else {
                continue;
            };
            if left_out.contains(&limb.opposite()) {
                continue;
            }
            let mut allowed = allowed * profile.tolerance;
            if is_moved {
                let from_rest = degrees_off(limb, &goal, |joint| rest.at(joint).xy());
                allowed = allowed.min((1.0 - LEAST_SHARE) * from_rest);
            }
            let off = degrees_off(limb, &goal, |joint| body.at(joint));
            let quality = (1.0 - off / allowed / 2.0).max(0.0);
            if quality < worst.0 {
                worst = (quality, limb);
            }
        }
        worst
    }

    /// How far `limb` may be out, and whether the shape moves it. `None` if it does not matter.
    fn allowed(&self, limb: Limb) -> Option<(f32, bool)> {
        let arm = |side: Side| match self.arms[side.index()] {
            Some(_) => (ARM_ALLOWED, true),
            None => (RESTING_ALLOWED, false),
        };
        match limb {
            Limb::LeftArm => Some(arm(Side::Left)),
            Limb::RightArm => Some(arm(Side::Right)),
            Limb::Trunk if self.lean == 0.0 => Some((RESTING_ALLOWED, false)),
            Limb::Trunk => Some((LEAN_ALLOWED, true)),
            Limb::LeftLeg | Limb::RightLeg => {
                let is_out = self.leg.is_some_and(|(side, _)| Limb::leg(side) == limb);
                is_out.then_some((LEG_ALLOWED, true))
            }
        }
    }

    fn draw(difficulty: f32, highest_arm: f32, limits: &ShapeLimits, chance: &mut Chance) -> Self {
        let profile = limits.profile;
        let left_out = profile.allowance(None).left_out;
        let can_use = |limb: Limb| !left_out.contains(&limb.opposite());
        let mut between = |least: f32, most: f32| least + (most - least) * chance.fraction() as f32;

        let mut arms = [(); 2].map(|()| {
            let upper = between(LOWEST_ARM, highest_arm);
            let is_bent = difficulty >= ELBOWS_FROM && between(0.0, 1.0) < difficulty;
            // A low arm bends up, and a high one over the head or back down.
            let bend = match (is_bent, upper < 110.0 || between(0.0, 1.0) < 0.5) {
                (false, _) => 0.0,
                (true, true) => between(40.0, 90.0).min(215.0 - upper),
                (true, false) => -between(45.0, 70.0),
            };
            Some([upper, upper + bend])
        });
        if difficulty < UNLIKE_ARMS_FROM {
            arms[1] = arms[0];
        }
        let side = Side::BOTH[usize::from(between(0.0, 1.0) < 0.5)];
        let lone_arm = match profile.work_arm {
            Some(WorkArm::Both) => None,
            Some(one) => one.side().map(Side::other),
            None => Some(side),
        };
        if let Some(lone_arm) = lone_arm.filter(|side| can_use(Limb::arm(*side)))
            && between(0.0, 1.0) < 0.45 - 0.4 * difficulty
        {
            arms[lone_arm.other().index()] = None;
        }
        for side in Side::BOTH {
            if !can_use(Limb::arm(side)) {
                arms[side.index()] = None;
            }
        }

        let has_no_arms = arms == [None; 2];
        let mut shape = Self {
            arms,
            ..Self::default()
        };
        let is_leaning = has_no_arms || (difficulty >= LEANS_FROM && between(0.0, 1.0) < 0.5);
        let may_balance = limits.has_legs
            && Side::BOTH.into_iter().all(|side| can_use(Limb::leg(side)))
            && !limits.forbids(Tag::Balance);
        if is_leaning && can_use(Limb::Trunk) {
            shape.lean = side.sign() * between(17.0, 24.0);
        } else if difficulty >= LEGS_FROM && may_balance {
            shape.leg = Some((side, between(28.0, 38.0)));
        }
        shape
    }

    fn is_allowed(&self, limits: &ShapeLimits) -> bool {
        for &(profile, stop) in &limits.stops {
            let figure = self.figure(profile);
            let hands = Side::BOTH.map(|side| figure.at(Joint::Hand(side)).xy());
            if hands.iter().any(|it| it.distance(stop) < CLEAR_OF_STOP_M) {
                return false;
            }
        }
        let body = NormalisedBody::of_figure(&self.figure(limits.profile));
        let allowance = Allowance {
            tolerance: FORBIDDEN_MARGIN,
            ..Allowance::default()
        };
        let mut held = limits.forbidden.iter().filter(|it| !it.is_movement());
        !held.any(|posture| {
            let verdict = posture.judge(&body, &allowance);
            verdict.is_some_and(|verdict| verdict.accepted())
        })
    }

    /// How far the shape is from the nearest `earlier` one. The latest counts as twice as near, so
    /// that two running are never much alike.
    fn novelty(&self, earlier: &[Self]) -> f32 {
        let distances = earlier.iter().map(|other| self.distance(other));
        let from_latest = earlier.last().map(|last| self.distance(last) / 2.0);
        distances.chain(from_latest).fold(f32::MAX, f32::min)
    }

    /// The largest angle by which two shapes differ.
    fn distance(&self, other: &Self) -> f32 {
        let pairs = self.angles().into_iter().zip(other.angles());
        let differences = pairs.map(|(mine, theirs)| (mine - theirs).abs());
        differences.fold(0.0, f32::max)
    }

    fn angles(&self) -> [f32; 6] {
        let [[a, b], [c, d]] = self.arms.map(Option::unwrap_or_default);
        let leg = self.leg.map_or(0.0, |(side, out)| side.sign() * out);
        [a, b, c, d, self.lean, leg]
    }
}

impl ShapeLimits<'_> {
    fn forbids(&self, tag: Tag) -> bool {
        self.forbidden.iter().any(|it| it.tags.contains(&tag))
    }
}

/// About how many degrees `limb` is from where `goal` has it. It goes by where the joints are on
/// the screen, so an arm that points at the camera is not mistaken for one that is held out.
fn degrees_off(limb: Limb, goal: &Figure, place: impl Fn(Joint) -> Vec2) -> f32 {
    /// The middle joint is harder to place than the end, so it counts for less.
    const MIDDLE_WEIGHT: f32 = 0.7;
    let [root, middle, end] = match limb.joints() {
        [root, middle, Joint::Wrist(side)] => [root, middle, Joint::Hand(side)],
        [root, neck, Joint::Head] => [root, neck, neck],
        joints => joints,
    };
    let off = |joint: Joint, length: f32| {
        let wanted = (goal.at(joint) - goal.at(root)).xy();
        (wanted.distance(place(joint) - place(root)) / length).to_degrees()
    };
    let upper = goal.at(middle).distance(goal.at(root));
    let whole = upper + goal.at(end).distance(goal.at(middle));
    off(end, whole).max(MIDDLE_WEIGHT * off(middle, upper))
}
