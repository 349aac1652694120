//! What one child's recording keeps of another player: the judge's readings, and no body.

use crate::body_reading::{BodyReading, Measured};
use crate::mirror::MirrorPose;
use crate::percepts::{Hands, PlayerPercept, PresenceReading};

/// Every stand-in is this far from the camera, in metres.
const DISTANCE_M: f64 = 2.5;

impl PlayerPercept {
    /// The same readings, of a figure that stands at rest on its spot and is alike for everybody.
    pub fn stand_in(&self) -> Self {
        let presence = PresenceReading {
            distance_m: self.presence.distance_m.map(|_| DISTANCE_M),
            ..self.presence
        };
        Self {
            presence,
            hands: Hands::default(),
            body: self.body.map(|body| standing_body(body.has_legs)),
            mirror: MirrorPose::default(),
            ..self.clone()
        }
    }
}

fn standing_body(has_legs: bool) -> BodyReading {
    let measured = Measured {
        across_m: 0.0,
        scale: 1.0,
        has_legs,
    };
    BodyReading::new(&MirrorPose::default().figure(), 0.0, measured)
}
