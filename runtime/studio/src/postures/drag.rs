//! Turns a bone toward the point that its joint is dragged to.

use body::{Build, Figure, Joint, Stance};
use glam::{Quat, Vec2, Vec3};
use serde::Deserialize;
use ts_rs::TS;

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

impl Drag {
    /// The stance after the drag. The bone that ends at the joint turns toward the point, and the
    /// bones beyond it turn with it.
    pub fn stance(&self) -> Stance {
        let mut stance = self.stance;
        let figure = Figure::new(&Build::standard(), &self.stance);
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
