//! A posture or a movement: one small file that moves Max, moves the simulated child and drives the
//! judge.

mod check;
pub mod draft;
mod error;
mod movement;
mod names;
mod pose;
mod routine;
mod spot;

use serde::Deserialize;

pub(crate) use self::{check::Check, movement::Movement, names::Part, spot::Spot};
pub use self::{error::PostureError, names::Tag, pose::Pose, routine::Routine};
use crate::{Build, Figure, Limb, NormalisedBody, Side, Stance, parse_ron};

/// A pose to hold still in. If it has a `movement`, it is a pose to go in and out of instead.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Posture {
    /// The name that scripts and logs use, which is the name of the posture's file.
    #[serde(skip)]
    pub name: String,
    /// What Max says about himself while he shows the posture.
    pub description: String,
    /// What Max tells the child to do.
    pub command: String,
    /// What kind of posture it is.
    #[serde(default)]
    pub tags: Vec<Tag>,
    /// Whatever the file says of one side holds for the other too.
    #[serde(default)]
    pub both_sides: bool,
    /// The posture is left out of the default list, which is used when neither the script, the
    /// profile nor a plan names any postures.
    #[serde(default)]
    pub by_name_only: bool,
    pose: Pose,
    /// The posture cannot be judged on somebody who is seen from the side.
    #[serde(default)]
    pub(crate) seen_from_front: bool,
    /// The posture reaches toward the camera, so it cannot be judged from the front without depth.
    #[serde(default)]
    pub needs_depth: bool,
    /// How far the end of each limb that matters may wander while a posture is held.
    #[serde(default = "usual_steady_cm")]
    pub(crate) steady_cm: f32,
    /// The parts that must be in view for a verdict.
    pub(crate) matters: Vec<Part>,
    /// What must hold. With none, the parts that matter must point as they do in the pose.
    #[serde(default)]
    pub(crate) checks: Vec<Check>,
    #[serde(default)]
    pub(crate) movement: Option<Movement>,
    /// The postures and movements that explain the child's doings better, if they are done well.
    #[serde(default)]
    pub rivals: Vec<String>,
    /// What a child may also be seen to do while they do this. The log then names only this.
    #[serde(default)]
    pub includes: Vec<String>,
    /// The posture is built in and used by name only, and the game's script does not name it. So it
    /// is not volunteered as what the child is doing.
    #[serde(skip)]
    pub is_unasked: bool,
    /// What each check measures on the pose itself.
    #[serde(skip)]
    pub(crate) ideals: Vec<f32>,
    /// The most tolerance that each check can be given.
    #[serde(skip)]
    pub(crate) most_tolerances: Vec<f32>,
    /// The pose on the standard child, led by the left side.
    #[serde(skip)]
    pub(crate) shown: NormalisedBody,
}

/// How far a limb may point from the pose when the file lists no checks, in degrees.
const USUAL_TOLERANCE_DEG: f32 = 40.0;

fn usual_steady_cm() -> f32 {
    25.0
}

impl Posture {
    /// Reads a posture file, and makes sure that its own pose passes its checks.
    pub fn from_ron(name: &str, text: &str) -> Result<Self, PostureError> {
        let mut posture: Self =
            parse_ron(text).map_err(|(line, column, problem)| PostureError::Syntax {
                line,
                column,
                problem,
            })?;
        posture.name = name.to_owned();
        if posture.matters.is_empty() {
            return Err(PostureError::NothingMatters);
        }
        if !(2.0..=200.0).contains(&posture.steady_cm) {
            return Err(PostureError::Steady);
        }
        if posture.checks.is_empty() && !posture.is_movement() {
            let points = |&limb| Check::Points {
                limb,
                within_deg: USUAL_TOLERANCE_DEG,
            };
            posture.checks = posture.matters.iter().map(points).collect();
        }
        let build = Build::standard();
        posture.shown =
            NormalisedBody::of_figure(&Figure::new(&build, &posture.stance(&build, Side::Left)));
        posture.ideals = Check::ideals(&posture.checks, &posture.shown)?;
        posture.most_tolerances =
            Check::most_tolerances(&posture.checks, &posture.ideals, &posture.shown);
        let routine = posture.routine(&build, Side::Left);
        if let Some(movement) = &mut posture.movement {
            movement.prepare(&routine)?;
        }
        Ok(posture)
    }

    /// How a body of this build takes the posture, leading with `side`.
    pub fn stance(&self, build: &Build, side: Side) -> Stance {
        self.pose.stance(build, side, self.both_sides)
    }

    /// How a body of this build shows the posture from moment to moment, leading with `side`.
    pub fn routine(&self, build: &Build, side: Side) -> Routine {
        let far = self.stance(build, side);
        let Some(movement) = &self.movement else {
            return Routine::holding(far);
        };
        movement.routine(far, |pose| pose.stance(build, side, self.both_sides))
    }

    /// The limbs that must be in view when the left side leads.
    pub fn limbs(&self) -> Vec<Limb> {
        self.limbs_when_led_by(Side::Left)
    }

    pub(crate) fn limbs_when_led_by(&self, leading: Side) -> Vec<Limb> {
        let sides = &[leading, leading.other()][..if self.both_sides { 2 } else { 1 }];
        sides
            .iter()
            .flat_map(|&side| self.matters.iter().map(move |part| part.limb(side)))
            .collect()
    }

    /// Whether this is a movement to make, rather than a pose to hold.
    pub fn is_movement(&self) -> bool {
        self.movement.is_some()
    }

    /// Whether the posture is done on either the left or the right. Others use both sides, together
    /// or in turn.
    pub fn has_a_side(&self) -> bool {
        !self.both_sides && !self.tags.contains(&Tag::TwoSided)
    }

    /// Every kind that [`Posture::kinds`] can give.
    pub const KINDS: [&str; 6] = [
        "one-sided",
        "two-sided",
        "crosses-midline",
        "touches-body",
        "balance",
        "movement",
    ];

    /// The kinds by which reports and goals group this posture.
    pub fn kinds(&self) -> Vec<String> {
        // These are in the order of `KINDS`.
        let is_of_kind = [
            self.has_a_side(),
            !self.has_a_side(),
            self.tags.contains(&Tag::CrossesMidline),
            self.tags.contains(&Tag::TouchesBody),
            self.tags.contains(&Tag::Balance),
            self.is_movement(),
        ];
        let mut kinds = Vec::new();
        for (kind, applies) in Self::KINDS.into_iter().zip(is_of_kind) {
            if applies {
                kinds.push(kind.to_owned());
            }
        }
        kinds
    }

    /// Whether both feet leave the floor.
    pub fn jumps(&self) -> bool {
        self.pose.jumps() || self.movement.as_ref().is_some_and(Movement::jumps)
    }
}
