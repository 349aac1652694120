//! The posture editor: a figure to drag, the file that it makes, and what the judge would pass.

use body::draft::{self, Options};
use body::{Allowance, Build, Figure, Joint, Limb, NormalisedBody, Posture, Side, Stance};
use game::content::Library;
use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A posture that is being drawn.
#[derive(Serialize, Deserialize, TS)]
pub struct Sketch {
    name: String,
    stance: Stance,
    #[serde(flatten)]
    wishes: Options,
}

/// A joint pulled toward a point.
#[derive(Deserialize, TS)]
pub struct Drag {
    stance: Stance,
    /// The joint's index in [`Joint::ALL`].
    joint: usize,
    /// The point, in metres. Its axes are right and up in the front view, and forward and up in the
    /// side view.
    #[ts(as = "[f32; 2]")]
    to: Vec2,
    from_side: bool,
    /// Whether the limb on the other side of the body mirrors this one.
    both: bool,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ListedPosture {
    name: String,
    is_movement: bool,
}

/// What a sketch comes to.
#[derive(Serialize, TS)]
pub struct Drafted {
    figure: Figure,
    matters: Vec<Limb>,
    /// The name as a script would write it.
    name: Option<String>,
    /// The posture's file.
    text: Option<String>,
    /// Why the posture cannot be saved yet.
    problem: Option<String>,
    /// Why it may not work well in play.
    doubt: Option<String>,
    examples: Vec<Judged>,
    child: Judged,
}

/// A figure, and what the judge makes of it.
#[derive(Serialize, TS)]
struct Judged {
    figure: Figure,
    score: Option<u8>,
    /// The limb that is furthest from the posture.
    limb: Option<Limb>,
}

/// How far the examples are from the posture, in degrees.
const EXAMPLE_ERRORS_DEG: [f32; 4] = [10.0, 22.0, 36.0, 55.0];

pub fn list(library: &Library) -> Vec<ListedPosture> {
    library
        .postures()
        .map(|posture| ListedPosture {
            name: posture.name.clone(),
            is_movement: posture.is_movement(),
        })
        .collect()
}

fn figure(stance: &Stance) -> Figure {
    Figure::new(&Build::standard(), stance)
}

impl Sketch {
    /// Starts from the posture of this name, or if there is none, from standing at ease.
    pub fn of(name: &str, library: &Library) -> Self {
        let Some(posture) = library.posture(name) else {
            return Self {
                name: name.into(),
                stance: Stance::rest(),
                wishes: Options {
                    description: String::new(),
                    command: String::new(),
                    matters: None,
                    room: 1.0,
                },
            };
        };
        Self {
            name: name.into(),
            stance: posture.stance(&Build::standard(), Side::Left),
            wishes: Options {
                description: posture.description.clone(),
                command: posture.command.clone(),
                matters: Some(posture.limbs()),
                room: draft::room(posture),
            },
        }
    }

    /// Returns the posture's file, anything that is wrong with it, some examples with their scores,
    /// and the score of the stance `child`.
    pub fn describe(&self, child: &Stance, library: &Library) -> Drafted {
        let text = draft::draft(
            &NormalisedBody::of_figure(&figure(&self.stance)),
            &self.wishes,
        );
        let name = draft::name(&self.name);
        let posture = text
            .as_ref()
            .map(|text| Posture::from_ron(name.as_deref().unwrap_or("this posture"), text));
        let lacks_sentence =
            self.wishes.description.trim().is_empty() || self.wishes.command.trim().is_empty();
        let problem = match &posture {
            None => Some("drag an arm, a leg or the head, or tick what matters".into()),
            Some(Err(error)) => Some(error.to_string()),
            _ if self.name.trim().is_empty() => Some("give it a name".into()),
            _ if lacks_sentence => Some("write its two sentences".into()),
            _ => name.clone().err(),
        };
        let posture = posture.and_then(Result::ok);
        let judged = |stance: &Stance| {
            let body = NormalisedBody::of_figure(&figure(stance));
            let verdict = posture
                .as_ref()
                .and_then(|posture| posture.judge(&body, &Allowance::default()));
            Judged {
                figure: figure(stance),
                score: verdict.map(|verdict| verdict.score()),
                limb: verdict.map(|verdict| verdict.worst),
            }
        };
        let passes_at_rest = judged(&Stance::rest()).score > Some(0);
        let doubt = if passes_at_rest {
            Some(
                "a child who only stands there would pass; move a limb that matters further".into(),
            )
        } else {
            posture
                .as_ref()
                .and_then(|posture| library.confusion(posture))
        };
        let examples = if posture.is_some() {
            self.examples().iter().map(judged).collect()
        } else {
            Vec::new()
        };
        Drafted {
            figure: figure(&self.stance),
            matters: self.matters(),
            name: name.ok(),
            text,
            problem,
            doubt,
            examples,
            child: judged(child),
        }
    }

    /// The limbs that the author ticked, or else those that have been moved.
    fn matters(&self) -> Vec<Limb> {
        match &self.wishes.matters {
            Some(limbs) => limbs.clone(),
            None => draft::moved_limbs(&NormalisedBody::of_figure(&figure(&self.stance))),
        }
    }

    /// Stances that show what the judge would pass. In order, they are the posture with its limbs
    /// turned further and further one way, its mirror image, the limbs turned the other way, and
    /// standing at ease.
    fn examples(&self) -> Vec<Stance> {
        let limbs = self.matters();
        let mut examples = Vec::new();
        for degrees in EXAMPLE_ERRORS_DEG {
            examples.push(self.turned(&limbs, -degrees));
        }
        examples.push(self.stance.mirrored());
        for degrees in EXAMPLE_ERRORS_DEG {
            examples.push(self.turned(&limbs, degrees));
        }
        examples.push(Stance::rest());
        examples
    }

    /// The stance with the first of `limbs`, and any arms among them, turned by `degrees`.
    fn turned(&self, limbs: &[Limb], degrees: f32) -> Stance {
        let mut stance = self.stance;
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
}

impl Drag {
    /// The stance after the drag. The bone that ends at the joint turns toward the point, and the
    /// bones beyond it turn with it.
    pub fn stance(&self) -> Stance {
        let mut stance = self.stance;
        let figure = figure(&self.stance);
        let end = Joint::ALL.get(self.joint).copied().unwrap_or(Joint::Head);
        let (root, side, first) = match end {
            Joint::Elbow(side) => (Joint::Shoulder(side), side, 0),
            Joint::Wrist(side) => (Joint::Elbow(side), side, 1),
            Joint::Knee(side) => (Joint::Hip(side), side, 0),
            Joint::Ankle(side) => (Joint::Knee(side), side, 1),
            _ => {
                let up = self.aim(figure.at(Joint::Pelvis), figure.at(Joint::Head));
                return Stance {
                    trunk: Quat::from_rotation_arc(Vec3::Y, up),
                    ..stance
                };
            }
        };
        let from = figure.at(root);
        let to = figure.at(end);
        let turn =
            Quat::from_rotation_arc((to - from).normalize_or(Vec3::NEG_Y), self.aim(from, to));
        let is_arm = matches!(end, Joint::Elbow(_) | Joint::Wrist(_));
        // An arm's bones are kept relative to the trunk, so its turn must be too.
        let turn = if is_arm {
            stance.trunk.inverse() * turn * stance.trunk
        } else {
            turn
        };
        let bones = if is_arm {
            &mut stance.arms[side.index()][..]
        } else {
            &mut stance.legs[side.index()][..]
        };
        for bone in &mut bones[first..] {
            *bone = (turn * *bone).normalize_or(Vec3::NEG_Y);
        }
        if self.both {
            let mirrored = stance.mirrored();
            let other = side.other().index();
            if is_arm {
                stance.arms[other] = mirrored.arms[other];
            } else {
                stance.legs[other] = mirrored.legs[other];
            }
        }
        stance
    }

    /// The new direction of the bone from `root` to `end`. In the front view the bone keeps its
    /// reach toward the viewer, so that a careless drag does not add any.
    fn aim(&self, root: Vec3, end: Vec3) -> Vec3 {
        let now = (end - root).normalize_or(Vec3::Y);
        let length = end.distance(root);
        let rest_of = |part: f32| (1.0 - part * part).max(0.0).sqrt();
        if self.from_side {
            let seen = ((self.to - Vec2::new(root.z, root.y)) / length).clamp_length_max(1.0);
            Vec3::new(rest_of(seen.length()).copysign(now.x), seen.y, seen.x).normalize_or(now)
        } else {
            let depth = now.z.clamp(-0.9, 0.9);
            let seen = (self.to - root.truncate()).normalize_or_zero() * rest_of(depth);
            seen.extend(depth).normalize_or(now)
        }
    }
}
