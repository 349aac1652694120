//! The child's figure, as a mirror would show it.

use std::time::Duration;

use body::{
    Build, Figure, Joint, Limb, NormalisedBody, Posture, Side, Skeleton, Stance, smoothing_factor,
};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::pose_predictor::PosePredictor;
use crate::scene::{Hint, Reflection};

/// Follows the player with a figure of a standard size.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Mirror {
    /// Already mirrored.
    stance: Stance,
    foresight: PosePredictor,
    /// Where across the room the child usually stands, in metres; the figure sways as they leave it.
    home_x: Option<f32>,
    sway: f32,
    /// How high their lower ankle has lately been, in metres; when it is well above that, they are in the air.
    ground: Option<f32>,
}

/// Short enough not to be felt, long enough to hide the seams between one guess ahead and the next.
const FOLLOWING_S: f32 = 0.02;
const SETTLING_S: f32 = 8.0;
const GROUND_S: f32 = 1.0;
const JITTER_M: f32 = 0.03;

impl Default for Mirror {
    fn default() -> Self {
        Self {
            stance: Stance::rest(),
            foresight: PosePredictor::new(),
            home_x: None,
            sway: 0.0,
            ground: None,
        }
    }
}

impl Mirror {
    /// The proportions of the figure.
    pub fn build() -> Build {
        Build::human(Reflection::HEIGHT_M)
    }

    pub fn update(
        &mut self,
        dt: Duration,
        skeleton: &Skeleton,
        body: &NormalisedBody,
        seated: bool,
        lag: Duration,
    ) {
        let follow = smoothing_factor(dt, FOLLOWING_S);
        let ankle = body.lower_ankle_m();
        self.ground = ankle.map(|now| {
            self.ground.map_or(now, |ground| {
                ground + (now - ground) * smoothing_factor(dt, GROUND_S)
            })
        });
        let risen = ankle
            .zip(self.ground)
            .map_or(0.0, |(now, ground)| (now - ground) / body.size() - JITTER_M);
        let seen = Stance {
            lift: (risen / Build::standard().trunk).clamp(0.0, 0.6),
            ..self.foresight.follow(dt, body.stance().mirrored(), lag)
        };
        self.stance = self
            .stance
            .blend(&if seated { seen.seated() } else { seen }, follow);
        let Some(x) = skeleton.get(Joint::Pelvis).map(|pelvis| pelvis.x) else {
            return;
        };
        // Someone who walks on drags their home along, so the figure is never stuck at the end of its travel.
        let reach = Reflection::SWAY_M * body.size();
        let home = self.home_x.unwrap_or(x).clamp(x - reach, x + reach);
        self.home_x = Some(home + (x - home) * smoothing_factor(dt, SETTLING_S));
        self.sway += ((home - x) / body.size() - self.sway) * follow;
    }

    pub fn figure(&self) -> Figure {
        self.posed(&self.stance)
    }

    /// The hint for the child's own `limb`, with where it belongs in `posture` if that is given.
    pub fn hint(&self, limb: Limb, posture: Option<(&Posture, Side)>) -> Hint {
        let limb = limb.opposite();
        let toward = posture.map(|(posture, leading)| {
            let goal = self.target(posture, leading, false);
            let joints = limb.joints();
            // An arm's goal hangs from the shoulder where it is now.
            let is_arm = matches!(limb, Limb::LeftArm | Limb::RightArm);
            let shift = if is_arm {
                self.figure().at(joints[0]) - goal.at(joints[0])
            } else {
                Vec3::ZERO
            };
            joints.map(|joint| goal.at(joint) + shift)
        });
        Hint { limb, toward }
    }

    /// The figure as it would be in `posture`, if the child led with their own `leading` side.
    pub fn target(&self, posture: &Posture, leading: Side, seated: bool) -> Figure {
        let stance = posture.stance(&Self::build(), leading.other());
        self.posed(&if seated { stance.seated() } else { stance })
    }

    fn posed(&self, stance: &Stance) -> Figure {
        Figure::new(&Self::build(), stance).moved(Vec3::X * self.sway)
    }
}
