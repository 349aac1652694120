//! What is learnt of a player while they stand, for the moments when the sensor sees them badly.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::NormalisedBody;
use crate::{Limb, Sensing, Skeleton, smoothing_factor};

/// Turns one player's skeletons into bearings. A body that is folded up hides its own joints, but neither
/// its size nor the camera's tilt has changed since it stood.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Normaliser {
    /// The player's size, and the camera's tilt in radians.
    learnt: Option<(f32, f32)>,
}

const LEARNING_S: f32 = 1.0;
/// Somebody stands while their trunk and the bones of their legs are within about 25° of plumb.
const UPRIGHT_COSINE: f32 = 0.9;

impl Normaliser {
    /// The body in its own frame; `None` if too little of the trunk is known.
    pub fn see(&mut self, dt: Duration, skeleton: &Skeleton) -> Option<NormalisedBody> {
        let alone = NormalisedBody::of(skeleton)?;
        // A flat picture's scale and tilt are guessed anew in each frame, so there is nothing to keep.
        if skeleton.sensing == Sensing::Estimated {
            return Some(alone);
        }
        let is_plumb = |limb| {
            alone
                .bones(limb)
                .is_some_and(|bones| bones.iter().all(|it| it.y.abs() > UPRIGHT_COSINE))
        };
        if [Limb::Trunk, Limb::LeftLeg, Limb::RightLeg]
            .into_iter()
            .all(is_plumb)
        {
            let now = (alone.size(), super::tilt(skeleton).unwrap_or(0.0));
            let ((size, tilt), follow) =
                (self.learnt.unwrap_or(now), smoothing_factor(dt, LEARNING_S));
            self.learnt = Some((
                size + (now.0 - size) * follow,
                tilt + (now.1 - tilt) * follow,
            ));
        }
        self.learnt.map_or(Some(alone), |(size, tilt)| {
            NormalisedBody::with_size_and_tilt(skeleton, size, tilt)
        })
    }
}
