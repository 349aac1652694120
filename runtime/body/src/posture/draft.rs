//! Writes a posture file from somebody who is holding the posture.

use std::fmt::Write;

use glam::Vec3;

use super::{Check, Part, Posture, Spot, check::degrees_between};
use crate::{Joint, Limb, NormalisedBody, Side, Stance};

/// A limb or trunk that points further than this from rest is part of the posture, in degrees.
const ARM_MOVED_DEG: f32 = 32.0;
const LEG_MOVED_DEG: f32 = 25.0;
const TRUNK_MOVED_DEG: f32 = 25.0;
/// Two limbs that differ by less than this are meant to be alike.
const ALIKE_DEG: f32 = 25.0;
const TOUCH_CM: f32 = 9.0;
const ARM_ROOM_DEG: f32 = 30.0;
const OTHER_ROOM_DEG: f32 = 20.0;
const TOUCH_ROOM_CM: f32 = 14.0;
const LIMBS: [Limb; 5] = [
    Limb::LeftArm,
    Limb::RightArm,
    Limb::LeftLeg,
    Limb::RightLeg,
    Limb::Trunk,
];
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

/// How far `body` is from standing at ease: 1 or more if there is a posture to draft.
pub fn boldness(body: &NormalisedBody) -> f32 {
    LIMBS
        .map(|limb| departure(body, limb))
        .into_iter()
        .fold(0.0, f32::max)
}

/// The limbs that are far enough from rest to be meant.
pub fn moved_limbs(body: &NormalisedBody) -> Vec<Limb> {
    LIMBS
        .into_iter()
        .filter(|&limb| departure(body, limb) >= 1.0)
        .collect()
}

/// The room that a posture was drafted with, as its first check shows; 1 for one that was written otherwise.
pub fn room(posture: &Posture) -> f32 {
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

/// The most that any bone turns between two moments, in degrees.
pub fn difference_deg(a: &NormalisedBody, b: &NormalisedBody) -> f32 {
    let [a, b] = [a, b].map(NormalisedBody::stance);
    let arms = (0..2).map(|at| widest_angle_deg(&a.arms[at], &b.arms[at]));
    let legs = (0..2).map(|at| widest_angle_deg(&a.legs[at], &b.legs[at]));
    arms.chain(legs).fold(
        degrees_between(a.trunk * Vec3::Y, b.trunk * Vec3::Y),
        f32::max,
    )
}

/// What the author of a posture says about it.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Options {
    pub description: String,
    pub command: String,
    /// The limbs to judge. With `None`, those that have moved.
    pub matters: Option<Vec<Limb>>,
    /// Every check's room is this many times the usual.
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

/// The text of a posture file for what `body` is doing, unless nothing in that matters.
pub fn draft(
    body: &NormalisedBody,
    Options {
        description,
        command,
        matters: chosen,
        room,
    }: &Options,
) -> Option<String> {
    let within = |usual: f32| (usual * room).round();
    let counts = |limb| {
        chosen
            .as_ref()
            .map_or(departure(body, limb) >= 1.0, |chosen| {
                chosen.contains(&limb)
            })
    };
    let activity = |side| departure(body, Limb::arm(side)) + departure(body, Limb::leg(side));
    let leading = if activity(Side::Right) > activity(Side::Left) {
        Side::Right
    } else {
        Side::Left
    };
    let seen = body.stance();
    let stance = if leading == Side::Left {
        seen
    } else {
        seen.mirrored()
    };
    let (other, moved) = (stance.mirrored(), |limb| {
        departure(body, limb) >= 1.0 || counts(limb)
    });
    let is_alike = |limb: fn(Side) -> Limb, a: &[Vec3], b: &[Vec3]| {
        let [left, right] = Side::BOTH.map(limb);
        (!moved(left) && !moved(right))
            || (widest_angle_deg(a, b) < ALIKE_DEG
                && (chosen.is_none() || counts(left) == counts(right)))
    };
    let both_sides = is_alike(Limb::arm, &stance.arms[0], &other.arms[0])
        && is_alike(Limb::leg, &stance.legs[0], &other.legs[0])
        && (stance.trunk * Vec3::Y).x.abs() < 0.25;

    let (mut pose, mut checks, mut matters) = (String::new(), Vec::new(), Vec::new());
    let mut tags = Vec::from_iter(both_sides.then_some("two-sided"));
    let halves = [("", leading, stance), ("other ", leading.other(), other)];
    for (prefix, side, half) in halves.into_iter().take(if both_sides { 1 } else { 2 }) {
        let limbs = [
            ("arm", Limb::arm(side), &half.arms[0][..2]),
            ("leg", Limb::leg(side), &half.legs[0][..]),
        ];
        for (name, limb, bones) in limbs {
            let name = format!("{prefix}{name}");
            if moved(limb) {
                let touch = touched_spot(body, side).filter(|_| limb == Limb::arm(side));
                let field = name.replace(' ', "_");
                let spot = touch.map_or(String::new(), |spot| format!(", touch: {spot:?}"));
                let (upper, lower) = (direction_text(bones[0]), direction_text(bones[1]));
                writeln!(
                    pose,
                    "        {field}: (upper: {upper}, lower: {lower}{spot}),"
                )
                .ok()?;
                if !counts(limb) {
                    continue;
                }
                checks.push(match touch {
                    Some(spot) => {
                        tags.push("touches-body");
                        let to = format!("{prefix}{spot}").replace("other other ", "");
                        format!(
                            "Near(part: \"{prefix}hand\", to: {to:?}, within_cm: {})",
                            within(TOUCH_ROOM_CM)
                        )
                    }
                    None => format!(
                        "Points(limb: {name:?}, within_deg: {})",
                        within(if limb == Limb::arm(side) {
                            ARM_ROOM_DEG
                        } else {
                            OTHER_ROOM_DEG
                        })
                    ),
                });
                matters.push(name);
            } else if limb == Limb::arm(side) && moved(limb.opposite()) && chosen.is_none() {
                checks.push(format!("Points(limb: {name:?}, within_deg: 55)"));
            }
        }
    }
    if moved(Limb::Trunk) {
        writeln!(
            pose,
            "        trunk: {},",
            direction_text(stance.trunk * Vec3::Y)
        )
        .ok()?;
    }
    if counts(Limb::Trunk) {
        checks.push(format!(
            "Points(limb: \"trunk\", within_deg: {})",
            within(OTHER_ROOM_DEG)
        ));
        matters.push("trunk".into());
    }
    tags.push(if matters.iter().any(|part| part.ends_with("leg")) {
        "balance"
    } else {
        "seated"
    });
    tags.dedup();
    let checks: String = checks
        .iter()
        .map(|check| format!("        {check},\n"))
        .collect();
    (!matters.is_empty()).then(|| {
        format!(
            "(\n    description: {description:?},\n    command: {command:?},\n    tags: {tags:?},\n    \
             both_sides: {both_sides},\n    pose: (\n{pose}    ),\n    matters: {matters:?},\n    \
             checks: [\n{checks}    ],\n)\n"
        )
    })
}

/// How far a limb is from rest, where 1 is far enough to be meant. One that is out of view is at rest.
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

/// The greater angle between the first two bones of each.
fn widest_angle_deg(a: &[Vec3], b: &[Vec3]) -> f32 {
    a.iter()
        .zip(b)
        .take(2)
        .map(|(&a, &b)| degrees_between(a, b))
        .fold(0.0, f32::max)
}

fn touched_spot(body: &NormalisedBody, side: Side) -> Option<&'static str> {
    let hand = body.joint(Joint::Hand(side))? * 100.0;
    let gap = |name: &'static str| {
        Some((
            body.gap(Spot::try_from(name.to_owned()).ok()?.on(body, side)? - hand),
            name,
        ))
    };
    let nearest = TOUCHABLE
        .into_iter()
        .filter_map(gap)
        .min_by(|a, b| a.0.total_cmp(&b.0));
    nearest
        .filter(|(gap, _)| *gap <= TOUCH_CM)
        .map(|(_, name)| name)
}

/// A direction on the left of the body, as a file says it.
fn direction_text(direction: Vec3) -> String {
    let axes = [
        (direction.y, "up", "down"),
        (direction.x, "out", "across"),
        (direction.z, "forward", "back"),
    ];
    let word = |(amount, more, less): (f32, &str, &str)| {
        (amount.abs() >= 0.05).then(|| {
            format!(
                "{}: {:.2}",
                if amount > 0.0 { more } else { less },
                amount.abs()
            )
        })
    };
    format!(
        "({})",
        axes.into_iter()
            .filter_map(word)
            .collect::<Vec<_>>()
            .join(", ")
    )
}

pub use self::Options as Wishes; // RENAMED
