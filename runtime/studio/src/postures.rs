//! The posture editor: a figure to drag, the file that it makes, and what the judge would pass.

use body::draft::{self, Wishes};
use body::{Allowance, Bearing, Build, Figure, Joint, Limb, Posture, Side, Stance};
use game::content::Library;
use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// A posture in the making.
#[derive(Serialize, Deserialize)]
pub struct Sketch {
    name: String,
    stance: Stance,
    #[serde(flatten)]
    wishes: Wishes,
}

/// A joint pulled toward a point.
#[derive(Deserialize)]
pub struct Drag {
    stance: Stance,
    /// Its place in [`Joint::ALL`].
    joint: usize,
    /// In metres: to the right and up from the front, or forward and up `from_side`.
    to: Vec2,
    from_side: bool,
    /// The other side does the same.
    both: bool,
}

/// How far the examples stray from the posture, in degrees.
const EXAMPLE_ERRORS_DEG: [f32; 4] = [10.0, 22.0, 36.0, 55.0];

pub fn list(library: &Library) -> Value {
    library
        .postures()
        .map(|it| json!({ "name": it.name, "isMovement": it.is_movement() }))
        .collect()
}

fn figure(stance: &Stance) -> Figure {
    Figure::new(&Build::standard(), stance)
}

impl Sketch {
    /// A start from the posture of that name, or from standing at ease.
    pub fn of(name: &str, library: &Library) -> Self {
        let from = library.posture(name);
        let wishes = Wishes {
            description: from.map(|it| it.description.clone()).unwrap_or_default(),
            command: from.map(|it| it.command.clone()).unwrap_or_default(),
            matters: from.map(Posture::limbs),
            room: from.map_or(1.0, draft::room),
        };
        let stance = from.map_or(Stance::rest(), |it| {
            it.stance(&Build::standard(), Side::Left)
        });
        Self {
            name: name.into(),
            stance,
            wishes,
        }
    }

    /// Its file, whatever is wrong with it, some examples with their scores, and the score of a `child`.
    pub fn describe(&self, child: &Stance, library: &Library) -> Value {
        let text = draft::draft(&Bearing::of_figure(&figure(&self.stance)), &self.wishes);
        let name = draft::name(&self.name);
        let posture = text
            .as_ref()
            .map(|text| Posture::from_ron(name.as_deref().unwrap_or("this posture"), text));
        let problem = match &posture {
            None => Some("drag an arm, a leg or the head, or tick what matters".into()),
            Some(Err(error)) => Some(error.to_string()),
            _ if self.name.trim().is_empty() => Some("give it a name".into()),
            _ if [&self.wishes.description, &self.wishes.command]
                .iter()
                .any(|it| it.trim().is_empty()) =>
            {
                Some("write its two sentences".into())
            }
            _ => name.clone().err(),
        };
        let posture = posture.and_then(Result::ok);
        let judged = |stance: &Stance| {
            let body = Bearing::of_figure(&figure(stance));
            let verdict = posture
                .as_ref()
                .and_then(|it| it.judge(&body, &Allowance::default()));
            json!({ "figure": figure(stance), "score": verdict.map(|it| it.score()), "limb": verdict.map(|it| it.worst) })
        };
        let passes_at_rest = judged(&Stance::rest())["score"].as_u64() > Some(0);
        let doubt = match &posture {
            _ if passes_at_rest => Some(
                "a child who only stands there would pass; move a limb that matters further".into(),
            ),
            posture => posture.as_ref().and_then(|it| library.confusion(it)),
        };
        json!({
            "figure": figure(&self.stance),
            "matters": self.matters(),
            "name": name.ok(),
            "text": text,
            "problem": problem,
            "doubt": doubt,
            "examples": self.examples().iter().filter(|_| posture.is_some()).map(judged).collect::<Value>(),
            "child": judged(child),
        })
    }

    fn matters(&self) -> Vec<Limb> {
        self.wishes
            .matters
            .clone()
            .unwrap_or_else(|| draft::moved_limbs(&Bearing::of_figure(&figure(&self.stance))))
    }

    /// The posture with its arms, or else one limb, turned by more and more, one way and the other; on the other side; and not at all.
    fn examples(&self) -> Vec<Stance> {
        let (matters, is_arm) = (self.matters(), |limb: &Limb| {
            matches!(limb, Limb::LeftArm | Limb::RightArm)
        });
        let strayed = |degrees: f32| {
            let mut stance = self.stance;
            for &limb in matters
                .iter()
                .filter(|it| is_arm(it) || Some(*it) == matters.first())
            {
                let side = if matches!(limb, Limb::LeftArm | Limb::LeftLeg) {
                    Side::Left
                } else {
                    Side::Right
                };
                let turn = Quat::from_rotation_z(degrees.to_radians() * side.sign());
                match limb {
                    Limb::Trunk => stance.trunk = turn * stance.trunk,
                    Limb::LeftArm | Limb::RightArm => {
                        stance.arms[side.index()] = stance.arms[side.index()].map(|it| turn * it)
                    }
                    _ => stance.legs[side.index()] = stance.legs[side.index()].map(|it| turn * it),
                }
            }
            stance
        };
        let [one_way, other_way] =
            [-1.0, 1.0].map(|sign| EXAMPLE_ERRORS_DEG.map(|degrees| strayed(sign * degrees)));
        [
            &one_way[..],
            &[self.stance.mirrored()],
            &other_way,
            &[Stance::rest()],
        ]
        .concat()
    }
}

impl Drag {
    /// The bone that ends at the joint turns toward the point, and those beyond it turn with it.
    pub fn stance(&self) -> Stance {
        let (mut stance, figure) = (self.stance, figure(&self.stance));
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
        let (from, to) = (figure.at(root), figure.at(end));
        let turn =
            Quat::from_rotation_arc((to - from).normalize_or(Vec3::NEG_Y), self.aim(from, to));
        let is_arm = matches!(end, Joint::Elbow(_) | Joint::Wrist(_));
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
        bones[first..]
            .iter_mut()
            .for_each(|bone| *bone = (turn * *bone).normalize_or(Vec3::NEG_Y));
        let (mirrored, other) = (stance.mirrored(), side.other().index());
        match (self.both, is_arm) {
            (true, true) => stance.arms[other] = mirrored.arms[other],
            (true, false) => stance.legs[other] = mirrored.legs[other],
            (false, _) => {}
        }
        stance
    }

    /// The new direction of the bone from `root` to `end`. From the front it keeps its reach toward the viewer, so
    /// that a careless drag makes none.
    fn aim(&self, root: Vec3, end: Vec3) -> Vec3 {
        let (now, length) = ((end - root).normalize_or(Vec3::Y), end.distance(root));
        let rest_of = |part: f32| (1.0 - part * part).max(0.0).sqrt();
        if self.from_side {
            let seen = ((self.to - Vec2::new(root.z, root.y)) / length).clamp_length_max(1.0);
            Vec3::new(rest_of(seen.length()).copysign(now.x), seen.y, seen.x).normalize_or(now)
        } else {
            let depth = now.z.clamp(-0.9, 0.9);
            ((self.to - root.truncate()).normalize_or_zero() * rest_of(depth))
                .extend(depth)
                .normalize_or(now)
        }
    }
}
