//! Writes a posture file from somebody who is holding the posture. The modules below do the same for
//! a movement, and find either in a clip.

mod clip;
mod evidence;
pub mod fields;
mod limits;
mod measure;
mod movement;
mod outline;
mod rhythm;
mod study;

use glam::Vec3;

pub use self::clip::{Clip, Shown, Wanted};
pub use self::movement::{Pace, ToAndFro};
use super::{Check, Part, Posture, Spot, check::degrees_between};
use crate::{Build, Figure, Joint, Limb, NormalisedBody, Side, Stance};

/// A limb or trunk that points further than this from rest is part of the posture, in degrees.
const ARM_MOVED_DEG: f32 = 32.0;
const LEG_MOVED_DEG: f32 = 25.0;
const TRUNK_MOVED_DEG: f32 = 25.0;
/// Two limbs that differ by less than this are meant to be alike.
const ALIKE_DEG: f32 = 25.0;
/// A hand that is this near to a spot is touching it.
const TOUCH_CM: f32 = 9.0;
/// This and the next two are the usual margins of error in a draft's checks.
const ARM_ROOM_DEG: f32 = 30.0;
const OTHER_ROOM_DEG: f32 = 20.0;
const TOUCH_ROOM_CM: f32 = 14.0;
/// A limb that is this near to rest is left out of a pose that was drawn, in degrees.
const AT_REST_DEG: f32 = 3.0;
/// A hand that is this far past the middle of the body has crossed it. One on the nose, or in a
/// clap, has not.
const CROSSED_CM: f32 = 4.0;
const TOUCHABLE: [&str; 9] = [
    "crown",
    "nose",
    "ear",
    "chest",
    "tummy",
    "waist",
    "knee",
    "other shoulder",
    "other elbow",
];

/// The standard child in `stance`, as a perfect sensor would see them.
pub fn body_in(stance: &Stance) -> NormalisedBody {
    NormalisedBody::of_figure(&Figure::new(&Build::standard(), stance))
}

/// How far `body` is from standing at ease: 1 or more if there is a posture to draft.
pub fn departure_from_rest(body: &NormalisedBody) -> f32 {
    Limb::ALL
        .map(|limb| departure(body, limb))
        .into_iter()
        .fold(0.0, f32::max)
}

/// The limbs that are far enough from rest to be part of the posture.
pub fn moved_limbs(body: &NormalisedBody) -> Vec<Limb> {
    Limb::ALL
        .into_iter()
        .filter(|&limb| departure(body, limb) >= 1.0)
        .collect()
}

/// The [`Options::room`] that a posture was drafted with, worked out from its first check. This is
/// 1 if that check is of a kind that drafts do not use.
pub fn room(posture: &Posture) -> f32 {
    if posture.is_movement() {
        return movement::room(posture).unwrap_or(1.0);
    }
    match posture.checks.first() {
        Some(Check::Points {
            limb: Part::Arm(_),
            within_deg,
        }) => within_deg / ARM_ROOM_DEG,
        Some(Check::Points { within_deg, .. }) => within_deg / OTHER_ROOM_DEG,
        Some(Check::Near { within_cm, .. }) => within_cm / TOUCH_ROOM_CM,
        _ => 1.0,
    }
}

/// The most that any bone turns between two stances, in degrees.
pub fn difference_deg(a: &Stance, b: &Stance) -> f32 {
    let trunk = degrees_between(a.trunk * Vec3::Y, b.trunk * Vec3::Y);
    let arms = (0..2).map(|side| widest_angle_deg(&a.arms[side], &b.arms[side]));
    let legs = (0..2).map(|side| widest_angle_deg(&a.legs[side], &b.legs[side]));
    arms.chain(legs).fold(trunk, f32::max)
}

/// What the author of a posture says about it.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize, ts_rs::TS)]
pub struct Options {
    pub description: String,
    pub command: String,
    /// The limbs to judge. With `None`, those that have moved.
    pub matters: Option<Vec<Limb>>,
    /// Multiplies the margin of error that each check allows.
    pub room: f32,
}

/// What scripts will call a posture that its author calls `text`.
pub fn name(text: &str) -> Result<String, String> {
    let name = text
        .split_whitespace()
        .collect::<Vec<_>>()
        .join("-")
        .to_lowercase();
    let is_plain = name
        .chars()
        .all(|c| c.is_alphanumeric() || "-_".contains(c));
    if name.is_empty() || name.len() > 60 || !is_plain || ["words", "world"].contains(&&*name) {
        return Err(format!(
            "\"{text}\" cannot be a posture's name; use up to 60 letters, digits and dashes, such as teapot"
        ));
    }
    Ok(name)
}

/// The text of a posture file for what `body` is doing. `None` if there is no limb to judge.
pub fn draft(body: &NormalisedBody, options: &Options) -> Option<String> {
    write(body, None, options)
}

/// The same for a stance that was drawn. A person's slight lean is chance, but a drawn one is
/// meant. So Max shows every limb as it was drawn, even if it is too near to rest to be judged.
pub fn draft_drawn(stance: &Stance, options: &Options) -> Option<String> {
    write(&body_in(stance), Some(stance), options)
}

fn write(body: &NormalisedBody, drawn: Option<&Stance>, options: &Options) -> Option<String> {
    let mut draft = Draft {
        body,
        options,
        pose: String::new(),
        checks: Vec::new(),
        matters: Vec::new(),
        tags: Vec::new(),
    };
    // A file describes the leading side as if it were the left.
    let activity = |side| departure(body, Limb::arm(side)) + departure(body, Limb::leg(side));
    let stance = drawn.copied().unwrap_or_else(|| body.stance());
    let (leading, stance) = if activity(Side::Right) > activity(Side::Left) {
        (Side::Right, stance.mirrored())
    } else {
        (Side::Left, stance)
    };
    let both_sides = draft.is_symmetric(&stance);
    if both_sides {
        draft.tags.push("two-sided");
    }
    draft.add_side("", leading, &stance);
    if !both_sides {
        draft.add_side("other ", leading.other(), &stance.mirrored());
    }
    draft.add_trunk(&stance);
    if drawn.is_some() {
        draft.add_slight_poses(leading, &stance, both_sides);
    }
    let crosses = |(own, side): (Side, Side)| {
        draft.is_judged(Limb::arm(own)) && crosses_midline(&stance, side)
    };
    let arms = [(leading, Side::Left), (leading.other(), Side::Right)];
    if arms.into_iter().any(crosses) {
        draft.tags.push("crosses-midline");
    }
    draft.finish(both_sides)
}

/// A posture file that is being put together.
struct Draft<'a> {
    body: &'a NormalisedBody,
    options: &'a Options,
    /// The lines inside `pose: ( … )`.
    pose: String,
    checks: Vec<String>,
    matters: Vec<String>,
    tags: Vec<&'static str>,
}

impl Draft<'_> {
    fn is_judged(&self, limb: Limb) -> bool {
        match &self.options.matters {
            Some(chosen) => chosen.contains(&limb),
            None => departure(self.body, limb) >= 1.0,
        }
    }

    fn is_posed(&self, limb: Limb) -> bool {
        departure(self.body, limb) >= 1.0 || self.is_judged(limb)
    }

    fn margin(&self, usual: f32) -> f32 {
        (usual * self.options.room).round()
    }

    /// Whether one description will do for both sides of the body.
    fn is_symmetric(&self, stance: &Stance) -> bool {
        let is_alike = |limb: fn(Side) -> Limb, a: &[Vec3], b: &[Vec3]| {
            let [left, right] = Side::BOTH.map(limb);
            if !self.is_posed(left) && !self.is_posed(right) {
                return true;
            }
            let is_judged_alike =
                self.options.matters.is_none() || self.is_judged(left) == self.is_judged(right);
            widest_angle_deg(a, b) < ALIKE_DEG && is_judged_alike
        };
        let mirrored = stance.mirrored();
        is_alike(Limb::arm, &stance.arms[0], &mirrored.arms[0])
            && is_alike(Limb::leg, &stance.legs[0], &mirrored.legs[0])
            && (stance.trunk * Vec3::Y).x.abs() < 0.25
    }

    /// Adds the arm and the leg on the body's `side`, which `stance` has on its left. The file puts
    /// `prefix` before their names.
    fn add_side(&mut self, prefix: &str, side: Side, stance: &Stance) {
        self.add_arm(prefix, side, &stance.arms[0]);
        self.add_leg(prefix, side, &stance.legs[0]);
    }

    fn add_arm(&mut self, prefix: &str, side: Side, bones: &[Vec3]) {
        let arm = Limb::arm(side);
        let name = format!("{prefix}arm");
        if !self.is_posed(arm) {
            // A loose check on the resting arm keeps two raised arms from passing for one.
            if self.is_posed(arm.opposite()) && self.options.matters.is_none() {
                self.checks
                    .push(format!("Points(limb: {name:?}, within_deg: 55)"));
            }
            return;
        }
        let touch = touched_spot(self.body, side);
        self.add_limb_pose(&name, bones, touch);
        if !self.is_judged(arm) {
            return;
        }
        let Some(spot) = touch else {
            self.judge_direction(name, ARM_ROOM_DEG);
            return;
        };
        let to = format!("{prefix}{spot}").replace("other other ", "");
        let within_cm = self.margin(TOUCH_ROOM_CM);
        self.checks.push(format!(
            "Near(part: \"{prefix}hand\", to: {to:?}, within_cm: {within_cm})"
        ));
        self.tags.push("touches-body");
        self.matters.push(name);
    }

    fn add_leg(&mut self, prefix: &str, side: Side, bones: &[Vec3]) {
        let leg = Limb::leg(side);
        let name = format!("{prefix}leg");
        if self.is_posed(leg) {
            self.add_limb_pose(&name, bones, None);
        }
        if self.is_judged(leg) {
            self.judge_direction(name, OTHER_ROOM_DEG);
        }
    }

    fn add_trunk(&mut self, stance: &Stance) {
        if self.is_posed(Limb::Trunk) {
            let direction = direction_text(stance.trunk * Vec3::Y);
            self.pose += &format!("        trunk: {direction},\n");
        }
        if self.is_judged(Limb::Trunk) {
            self.judge_direction("trunk".into(), OTHER_ROOM_DEG);
        }
    }

    /// Adds to the pose each part of `stance` that the file would otherwise put elsewhere: at rest,
    /// or with `both_sides`, where the leading side has it.
    fn add_slight_poses(&mut self, leading: Side, stance: &Stance, both_sides: bool) {
        let rest = Stance::rest();
        let mirrored = stance.mirrored();
        let arms: [&[Vec3]; 3] = [&stance.arms[0], &mirrored.arms[0], &rest.arms[0]];
        let legs: [&[Vec3]; 3] = [&stance.legs[0], &mirrored.legs[0], &rest.legs[0]];
        let pairs = [
            ("arm", Limb::arm(leading), arms),
            ("leg", Limb::leg(leading), legs),
        ];
        for (name, limb, [own, other, at_rest]) in pairs {
            if !self.is_posed(limb) && widest_angle_deg(own, at_rest) >= AT_REST_DEG {
                self.add_limb_pose(name, own, None);
            }
            let is_written = !both_sides && self.is_posed(limb.opposite());
            let implied = if both_sides { own } else { at_rest };
            if !is_written && widest_angle_deg(other, implied) >= AT_REST_DEG {
                self.add_limb_pose(&format!("other {name}"), other, None);
            }
        }
        let back = stance.trunk * Vec3::Y;
        if !self.is_posed(Limb::Trunk) && degrees_between(back, Vec3::Y) >= AT_REST_DEG {
            self.pose += &format!("        trunk: {},\n", direction_text(back));
        }
    }

    fn add_limb_pose(&mut self, name: &str, bones: &[Vec3], touch: Option<&str>) {
        let field = name.replace(' ', "_");
        let upper = direction_text(bones[0]);
        let lower = direction_text(bones[1]);
        let touch = touch.map_or(String::new(), |spot| format!(", touch: {spot:?}"));
        self.pose += &format!("        {field}: (upper: {upper}, lower: {lower}{touch}),\n");
    }

    /// Makes the limb called `name` matter, and checks where it points.
    fn judge_direction(&mut self, name: String, usual_deg: f32) {
        let within_deg = self.margin(usual_deg);
        self.checks
            .push(format!("Points(limb: {name:?}, within_deg: {within_deg})"));
        self.matters.push(name);
    }

    fn finish(self, both_sides: bool) -> Option<String> {
        let Self {
            options,
            pose,
            checks,
            matters,
            mut tags,
            ..
        } = self;
        if matters.is_empty() {
            return None;
        }
        let uses_a_leg = matters.iter().any(|part| part.ends_with("leg"));
        tags.push(if uses_a_leg { "balance" } else { "seated" });
        tags.dedup();
        let checks: String = checks
            .iter()
            .map(|check| format!("        {check},\n"))
            .collect();
        let description = fields::quoted(&options.description);
        let command = fields::quoted(&options.command);
        Some(format!(
            "(\n    description: {description},\n    command: {command},\n    tags: {tags:?},\n    \
             both_sides: {both_sides},\n    pose: (\n{pose}    ),\n    matters: {matters:?},\n    \
             checks: [\n{checks}    ],\n)\n"
        ))
    }
}

/// How far a limb is from rest, where 1 is far enough to be part of the posture. A limb that is out
/// of view counts as at rest.
fn departure(body: &NormalisedBody, limb: Limb) -> f32 {
    let rest = Stance::rest();
    body.bones(limb).map_or(0.0, |bones| match limb {
        Limb::LeftArm => widest_angle_deg(&bones, &rest.arms[0]) / ARM_MOVED_DEG,
        Limb::RightArm => widest_angle_deg(&bones, &rest.arms[1]) / ARM_MOVED_DEG,
        Limb::LeftLeg => widest_angle_deg(&bones, &rest.legs[0]) / LEG_MOVED_DEG,
        Limb::RightLeg => widest_angle_deg(&bones, &rest.legs[1]) / LEG_MOVED_DEG,
        Limb::Trunk => degrees_between(bones[0], Vec3::Y) / TRUNK_MOVED_DEG,
    })
}

/// Whether the hand on `side` is on the other side of the trunk.
fn crosses_midline(stance: &Stance, side: Side) -> bool {
    let figure = Figure::new(&Build::standard(), stance);
    let from_pelvis = figure.at(Joint::Hand(side)) - figure.at(Joint::Pelvis);
    let outward_m = (stance.trunk.inverse() * from_pelvis).x * side.sign();
    outward_m * 100.0 < -CROSSED_CM
}

/// Compares two limbs by their first two bones, and returns the greater angle.
fn widest_angle_deg(a: &[Vec3], b: &[Vec3]) -> f32 {
    a.iter()
        .zip(b)
        .take(2)
        .map(|(&a, &b)| degrees_between(a, b))
        .fold(0.0, f32::max)
}

/// The name of the nearest spot that the hand on `side` is touching.
fn touched_spot(body: &NormalisedBody, side: Side) -> Option<&'static str> {
    let hand = body.joint(Joint::Hand(side))? * 100.0;
    let gap_to = |name: &'static str| {
        let spot = Spot::try_from(name.to_owned()).ok()?;
        let gap_cm = body.gap(spot.on(body, side)? - hand);
        Some((gap_cm, name))
    };
    let gaps = TOUCHABLE.into_iter().filter_map(gap_to);
    let (gap_cm, name) = gaps.min_by(|a, b| a.0.total_cmp(&b.0))?;
    if gap_cm <= TOUCH_CM { Some(name) } else { None }
}

/// A direction on the left of the body, as a file says it.
fn direction_text(direction: Vec3) -> String {
    let axes = [
        (direction.y, "up", "down"),
        (direction.x, "out", "across"),
        (direction.z, "forward", "back"),
    ];
    let mut parts = Vec::new();
    for (amount, positive, negative) in axes {
        if amount.abs() >= 0.05 {
            let word = if amount > 0.0 { positive } else { negative };
            parts.push(format!("{word}: {:.2}", amount.abs()));
        }
    }
    format!("({})", parts.join(", "))
}
