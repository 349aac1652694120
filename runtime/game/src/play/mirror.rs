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
    /// The figure's stance, which is already mirrored.
    stance: Stance,
    foresight: PosePredictor,
    /// Where across the room the child usually stands, in metres; the figure sways as they leave
    /// it.
    home_x: Option<f32>,
    sway: f32,
    /// How high their lower ankle has lately been, in metres; when it is well above that, they are
    /// in the air.
    ground: Option<f32>,
}

/// The figure is smoothed over this time. It is too short to be felt, and long enough to hide the
/// jumps between one prediction and the next.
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
        let lift = self.update_lift(dt, body);
        let mut seen = self.foresight.follow(dt, body.stance().mirrored(), lag);
        seen.lift = lift;
        if seated {
            seen = seen.seated();
        }
        self.stance = self.stance.blend(&seen, follow);
        let Some(x) = skeleton.get(Joint::Pelvis).map(|pelvis| pelvis.x) else {
            return;
        };
        // Someone who walks on drags their home along, so the figure is never stuck at the end of
        // its travel.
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

    fn posed(&self, stance: &Stance) -> Figure {
        Figure::new(&Self::build(), stance).moved(Vec3::X * self.sway)
    }
}
