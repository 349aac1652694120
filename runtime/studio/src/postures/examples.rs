//! Right and wrong copies of a posture or a movement, and what the judge makes of each.

use std::time::Duration;

use body::draft::{self, Pace};
use body::{Allowance, Build, Figure, Limb, Posture, Side, Stance};
use glam::Quat;
use serde::Serialize;
use ts_rs::TS;

/// A figure, and what the judge makes of it.
#[derive(Serialize, TS)]
pub struct Judged {
    figure: Figure,
    pub score: Option<u8>,
    /// The limb that is furthest from the posture.
    limb: Option<Limb>,
    /// How this copy of a movement differs from Max's, which one picture cannot show.
    how: Option<&'static str>,
}

/// How far the examples of a posture are from it, in degrees.
const ERRORS_DEG: [f32; 4] = [10.0, 22.0, 36.0, 55.0];
/// The examples of a movement: how each differs, its share of Max's size, and its share of his speed.
const VARIATIONS: [(&str, f32, f32); 7] = [
    ("as Max does it", 1.0, 1.0),
    ("⅔ of the size", 0.67, 1.0),
    ("half the size", 0.5, 1.0),
    ("⅕ of the size", 0.2, 1.0),
    ("twice as quick", 1.0, 2.0),
    ("half as quick", 1.0, 0.5),
    ("very slowly", 1.0, 0.125),
];
/// A movement whose near end is within this of rest starts from rest, in degrees.
const FROM_REST_DEG: f32 = 25.0;

impl Judged {
    /// A child who holds `stance`. There is no verdict without a posture.
    pub fn holding(stance: &Stance, posture: Option<&Posture>) -> Self {
        let body = draft::body_in(stance);
        let verdict = posture.and_then(|posture| posture.judge(&body, &Allowance::default()));
        Self {
            figure: Figure::new(&Build::standard(), stance),
            score: verdict.map(|verdict| verdict.score()),
            limb: verdict.map(|verdict| verdict.worst),
            how: None,
        }
    }
}

/// In order, these are `stance` with its `limbs` turned further and further one way, its mirror
/// image, the limbs turned the other way, and standing at ease.
pub fn of_hold(posture: &Posture, stance: Stance, limbs: &[Limb]) -> Vec<Judged> {
    let mut stances = Vec::new();
    stances.extend(ERRORS_DEG.map(|degrees| turned(stance, limbs, -degrees)));
    stances.push(stance.mirrored());
    stances.extend(ERRORS_DEG.map(|degrees| turned(stance, limbs, degrees)));
    stances.push(Stance::rest());
    let judged = |stance| Judged::holding(stance, Some(posture));
    stances.iter().map(judged).collect()
}

/// The movement as it is led by `side`, at other sizes and speeds, on the other side, and not made at
/// all. Each is pictured at its far end.
pub fn of_movement(posture: &Posture, pace: Pace, side: Side) -> Vec<Judged> {
    let build = Build::standard();
    let routine = posture.routine(&build, side);
    let near = routine.start();
    let far = posture.stance(&build, side);
    let starts_from_rest = draft::difference_deg(&near, &Stance::rest()) < FROM_REST_DEG;
    let centre = near.blend(&far, if starts_from_rest { 0.0 } else { 0.5 });
    let length = routine.length() + Duration::from_secs_f32(pace.round_s());
    let judged = |how, pictured: Stance, score| Judged {
        figure: Figure::new(&build, &pictured),
        score: Some(score),
        limb: None,
        how: Some(how),
    };

    let mut examples = Vec::new();
    for (how, size, speed) in VARIATIONS {
        let stance_at = |age: Duration| centre.blend(&routine.at(age.mul_f32(speed)), size);
        let score = posture.score_of(length.div_f32(speed), stance_at);
        examples.push(judged(how, centre.blend(&far, size), score));
    }
    let mirrored = posture.score_of(length, |age| routine.at(age).mirrored());
    examples.push(judged("on the other side", far.mirrored(), mirrored));
    for (how, stance) in [("held still", far), ("only standing", Stance::rest())] {
        examples.push(judged(how, stance, posture.score_of(length, |_| stance)));
    }
    examples
}

/// The stance with the first of `limbs`, and any arms among them, turned by `degrees`.
fn turned(mut stance: Stance, limbs: &[Limb], degrees: f32) -> Stance {
    for &limb in limbs {
        let is_arm = matches!(limb, Limb::LeftArm | Limb::RightArm);
        if !is_arm && limb != limbs[0] {
            continue;
        }
        let side = if matches!(limb, Limb::LeftArm | Limb::LeftLeg) {
            Side::Left
        } else {
            Side::Right
        };
        let turn = Quat::from_rotation_z(degrees.to_radians() * side.sign());
        let index = side.index();
        if limb == Limb::Trunk {
            stance.trunk = turn * stance.trunk;
        } else if is_arm {
            stance.arms[index] = stance.arms[index].map(|bone| turn * bone);
        } else {
            stance.legs[index] = stance.legs[index].map(|bone| turn * bone);
        }
    }
    stance
}
