//! The child's figure, as a mirror would show it.

use std::time::Duration;

use body::{Build, Figure, Joint, Limb, NormalisedBody, Side, Skeleton, Stance, smoothing_factor};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::body_reading::{BodyReading, Measured};
use crate::pose_predictor::PosePredictor;

/// How the child's figure stands at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MirrorPose {
    /// The stance, which is already mirrored.
    stance: Stance,
    /// How far the figure has moved sideways, in metres.
    sway: f32,
}

impl Default for MirrorPose {
    fn default() -> Self {
        Mirror::default().pose()
    }
}

impl MirrorPose {
    /// How tall the figure stands, in metres.
    pub const HEIGHT_M: f32 = 1.1;
    /// How far the figure may move sideways, in metres.
    pub const SWAY_M: f32 = 0.2;

    /// The proportions of the figure, which are the same for every child.
    pub fn build() -> Build {
        Build::human(Self::HEIGHT_M)
    }

    /// The stance, which is already mirrored.
    pub fn stance(&self) -> Stance {
        self.stance
    }

    pub fn figure(&self) -> Figure {
        self.figure_in(&self.stance)
    }

    /// The figure where it stands now, but in another stance.
    pub fn figure_in(&self, stance: &Stance) -> Figure {
        Figure::new(&Self::build(), stance).moved(Vec3::X * self.sway)
    }

    pub(crate) fn hand_places(&self) -> Option<[Vec2; 2]> {
        let figure = self.figure();
        finite(Side::BOTH.map(|side| figure.at(Joint::Hand(side)).xy()))
    }

    pub(crate) fn reaches(&self) -> Option<[Vec2; 2]> {
        let figure = self.figure();
        let reach = |side| figure.at(Joint::Hand(side)) - figure.at(Joint::Shoulder(side));
        finite(Side::BOTH.map(|side| reach(side).xy() / figure.build.arm()))
    }
}

/// A skeleton that makes no sense can give places that are no numbers. They cannot be stored.
fn finite(points: [Vec2; 2]) -> Option<[Vec2; 2]> {
    if points.iter().all(|point| point.is_finite()) {
        Some(points)
    } else {
        None
    }
}

/// Follows the player with a figure of a standard size.
#[derive(Clone, Debug)]
pub(crate) struct Mirror {
    /// The figure's stance, which is already mirrored.
    pub(crate) stance: Stance,
    pub(crate) predictor: PosePredictor,
    /// Where across the room the child usually stands, in metres; the figure sways as they leave
    /// it.
    pub(crate) home_x: Option<f32>,
    pub(crate) sway: f32,
    /// How high their lower ankle has lately been, in metres; when it is well above that, they are
    /// in the air.
    pub(crate) ground: Option<f32>,
    pub(crate) measured: Option<Measured>,
}

/// The figure is smoothed over this time. It is too short to be felt, and long enough to hide the
/// jumps between one prediction and the next.
const FOLLOWING_S: f32 = 0.02;
const SETTLING_S: f32 = 8.0;
/// A game may magnify the child's steps, so their place in the room is smoothed for longer.
const ACROSS_S: f32 = 0.08;
const SCALE_S: f32 = 1.0;
const GROUND_S: f32 = 1.0;
const JITTER_M: f32 = 0.03;

impl Default for Mirror {
    fn default() -> Self {
        Self {
            stance: Stance::rest(),
            predictor: PosePredictor::new(),
            home_x: None,
            sway: 0.0,
            ground: None,
            measured: None,
        }
    }
}

impl Mirror {
    pub fn update(
        &mut self,
        dt: Duration,
        skeleton: &Skeleton,
        body: &NormalisedBody,
        seated: bool,
        lag: Duration,
    ) {
        let follow = smoothing_factor(dt, FOLLOWING_S);
        let lift = self.update_lift(dt, body);
        let mut seen = self.predictor.follow(dt, body.stance().mirrored(), lag);
        seen.lift = lift;
        if seated {
            seen = seen.seated();
        }
        self.stance = self.stance.blend(&seen, follow);
        self.measure(dt, skeleton, body);
        let Some(x) = skeleton.get(Joint::Pelvis).map(|pelvis| pelvis.x) else {
            return;
        };
        // Someone who walks on drags their home along, so the figure is never stuck at the end of
        // its travel.
        let reach = MirrorPose::SWAY_M * body.size();
        let home = self.home_x.unwrap_or(x).clamp(x - reach, x + reach);
        self.home_x = Some(home + (x - home) * smoothing_factor(dt, SETTLING_S));
        self.sway += ((home - x) / body.size() - self.sway) * follow;
    }

    pub fn pose(&self) -> MirrorPose {
        MirrorPose {
            stance: self.stance,
            sway: self.sway,
        }
    }

    /// Where the figure's joints are. `None` until the child has been measured.
    pub fn body(&self) -> Option<BodyReading> {
        let figure = Figure::new(&MirrorPose::build(), &self.stance);
        Some(BodyReading::new(&figure, self.sway, self.measured?))
    }

    fn measure(&mut self, dt: Duration, skeleton: &Skeleton, body: &NormalisedBody) {
        let Some(chest) = skeleton.get(Joint::Neck) else {
            return;
        };
        let has_leg = |side| body.bones(Limb::leg(side)).is_some();
        let now = Measured {
            across_m: -chest.x,
            scale: body.size() * Build::standard().arm() / MirrorPose::build().arm(),
            has_legs: Side::BOTH.into_iter().all(has_leg),
        };
        if !(now.across_m.is_finite() && now.scale.is_finite()) {
            return;
        }
        let smoothed = self.measured.get_or_insert(now);
        smoothed.across_m += (now.across_m - smoothed.across_m) * smoothing_factor(dt, ACROSS_S);
        smoothed.scale += (now.scale - smoothed.scale) * smoothing_factor(dt, SCALE_S);
        smoothed.has_legs = now.has_legs;
    }

    /// Follows the level of the ground, and returns how far the child is above it, in trunk
    /// lengths.
    fn update_lift(&mut self, dt: Duration, body: &NormalisedBody) -> f32 {
        let Some(ankle_m) = body.lower_ankle_m() else {
            self.ground = None;
            return 0.0;
        };
        let ground_m = match self.ground {
            Some(ground_m) => ground_m + (ankle_m - ground_m) * smoothing_factor(dt, GROUND_S),
            None => ankle_m,
        };
        self.ground = Some(ground_m);
        let risen_m = (ankle_m - ground_m) / body.size() - JITTER_M;
        (risen_m / Build::standard().trunk).clamp(0.0, 0.6)
    }
}
