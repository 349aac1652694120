//! Posing a body: a [`Build`] in a [`Stance`] gives a [`Figure`].

mod build;
mod stance;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

pub use self::{build::Build, stance::Stance};
use crate::{Joint, Sensing, Side, Skeleton};

/// A posed body with every joint known, standing on the floor at the origin and facing +Z.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
pub struct Figure {
    /// The proportions that the figure was posed with.
    #[ts(skip)]
    pub build: Build,
    /// How the trunk is turned from upright and facing +Z.
    #[ts(skip)]
    pub trunk: Quat,
    /// How the head is turned from upright and facing +Z.
    #[ts(skip)]
    pub head: Quat,
    #[ts(as = "Vec<[f32; 3]>")]
    joints: [Vec3; Joint::COUNT],
}

/// A foot this far above the other, in leg lengths, carries none of the weight.
const WEIGHTLESS_LIFT: f32 = 0.12;

impl Figure {
    /// Poses `build`, with its lower foot on the floor unless the stance lifts it.
    pub fn new(build: &Build, stance: &Stance) -> Self {
        let trunk = stance.trunk;
        let head = trunk * stance.head;
        let mut figure = Self {
            build: *build,
            trunk,
            head,
            joints: [Vec3::ZERO; Joint::COUNT],
        };
        let neck = trunk * Vec3::Y * build.trunk;
        let skull = neck + (trunk * Vec3::Y + head * Vec3::Y).normalize_or(Vec3::Y) * build.neck;
        figure.place(Joint::Neck, neck);
        figure.place(Joint::Head, skull);
        figure.place(
            Joint::Nose,
            skull + head * Vec3::new(0.0, -0.15, 1.1) * build.head,
        );
        for side in Side::BOTH {
            figure.place_arm(side, stance);
            figure.place_leg(side, stance);
        }
        let pelvis = Vec3::Y * stance.lift * build.trunk - figure.footing();
        figure.moved(pelvis)
    }

    /// Where `joint` is.
    pub fn at(&self, joint: Joint) -> Vec3 {
        self.joints[joint.index()]
    }

    /// The same figure, standing somewhere else.
    pub fn moved(mut self, by: Vec3) -> Self {
        self.joints = self.joints.map(|joint| joint + by);
        self
    }

    /// What a perfect depth camera would see of the figure, given where its origin is from the
    /// camera.
    pub fn skeleton(&self, camera_from_figure: glam::Affine3A) -> Skeleton {
        let mut skeleton = Skeleton::new(Sensing::Measured);
        for joint in Joint::ALL {
            skeleton.set(
                joint,
                Some(camera_from_figure.transform_point3(self.at(joint))),
            );
        }
        skeleton
    }

    fn place(&mut self, joint: Joint, position: Vec3) -> Vec3 {
        self.joints[joint.index()] = position;
        position
    }

    fn place_arm(&mut self, side: Side, stance: &Stance) {
        let build = self.build;
        let trunk = self.trunk;
        let [upper, lower, hand] = stance.arms[side.index()].map(|direction| trunk * direction);
        let shoulder = self.at(Joint::Neck) + trunk * Vec3::X * side.sign() * build.shoulders / 2.0;
        let shoulder = self.place(Joint::Shoulder(side), shoulder);
        let elbow = self.place(Joint::Elbow(side), shoulder + upper * build.upper_arm);
        let wrist = self.place(Joint::Wrist(side), elbow + lower * build.forearm);
        self.place(Joint::Hand(side), wrist + hand * build.hand);
    }

    fn place_leg(&mut self, side: Side, stance: &Stance) {
        let build = self.build;
        let [upper, lower] = stance.legs[side.index()];
        let hip = self.place(Joint::Hip(side), Vec3::X * side.sign() * build.hips / 2.0);
        let knee = self.place(Joint::Knee(side), hip + upper * build.thigh);
        let ankle = self.place(Joint::Ankle(side), knee + lower * build.shin);
        let toes = Vec3::new(0.25 * side.sign(), 0.0, 1.0).normalize() * build.foot;
        self.place(
            Joint::Foot(side),
            ankle + toes - Vec3::Y * build.ankle * 0.6,
        );
    }

    /// The point of the floor that the figure stands on, relative to the pelvis. Keeping this point
    /// at the origin stops a planted foot from sliding.
    fn footing(&self) -> Vec3 {
        let [left, right] =
            Side::BOTH.map(|side| self.at(Joint::Ankle(side)) - self.at(Joint::Hip(side)));
        let lift = (left.y - right.y) / (WEIGHTLESS_LIFT * self.build.leg());
        let planted = left.lerp(right, 0.5 + lift.clamp(-1.0, 1.0) / 2.0);
        planted.with_y(left.y.min(right.y) - self.build.ankle)
    }
}
