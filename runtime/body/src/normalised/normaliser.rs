//! Learns a player's size and the camera's tilt while the player stands, for the moments when the
//! sensor sees them badly.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::NormalisedBody;
use crate::{Limb, Sensing, Skeleton, smoothing_factor};

/// Normalises one player's skeletons, frame after frame. A body that is folded up hides its own
/// joints, but neither its size nor the camera's tilt has changed since it stood.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Normaliser {
    /// The player's size, and the camera's tilt in radians.
    learnt: Option<(f32, f32)>,
}

const LEARNING_S: f32 = 1.0;
/// Somebody stands while their trunk and the bones of their legs are within about 25° of plumb.
const UPRIGHT_COSINE: f32 = 0.9;

impl Normaliser {
    /// Normalises the next skeleton. `None` if too little of the trunk is known.
    pub fn see(&mut self, dt: Duration, skeleton: &Skeleton) -> Option<NormalisedBody> {
        let from_this_frame = NormalisedBody::of(skeleton)?;
        // A flat picture's scale and tilt are guessed anew in each frame, so there is nothing to
        // keep.
        if skeleton.sensing == Sensing::Estimated {
            return Some(from_this_frame);
        }
        if is_standing(&from_this_frame) {
            let tilt = super::tilt(skeleton).unwrap_or(0.0);
            self.learn(dt, from_this_frame.size(), tilt);
        }
        match self.learnt {
            Some((size, tilt)) => NormalisedBody::with_size_and_tilt(skeleton, size, tilt),
            None => Some(from_this_frame),
        }
    }

    fn learn(&mut self, dt: Duration, size_now: f32, tilt_now: f32) {
        let (size, tilt) = self.learnt.get_or_insert((size_now, tilt_now));
        let factor = smoothing_factor(dt, LEARNING_S);
        *size += (size_now - *size) * factor;
        *tilt += (tilt_now - *tilt) * factor;
    }
}

fn is_standing(body: &NormalisedBody) -> bool {
    let is_plumb = |limb| {
        body.bones(limb)
            .is_some_and(|bones| bones.iter().all(|bone| bone.y.abs() > UPRIGHT_COSINE))
    };
    [Limb::Trunk, Limb::LeftLeg, Limb::RightLeg]
        .into_iter()
        .all(is_plumb)
}
