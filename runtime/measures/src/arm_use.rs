//! When an arm is in use: while its wrist is on the move, or the arm is held up.

use std::time::Duration;

use body::{Limb, Side, smoothing_factor};
use glam::{Quat, Vec3};

use crate::bones::{Bone, Bones};

/// Follows one arm.
#[derive(Clone, Debug)]
pub struct ArmUse {
    side: Side,
    /// Where the wrist came to rest, or was last counted as moving. It is from the shoulder.
    last_place: Option<Vec3>,
    /// How long the arm has been followed since then.
    uncounted: Duration,
}

/// A wrist has moved once it is this many trunk lengths from where it was, which is 7 cm on a
/// child. Jitter never adds up to that, because it goes nowhere.
const MOVE: f32 = 0.2;
/// The most time that one such move counts for. The rest of the wait for it was rest.
const LONGEST_MOVE: Duration = Duration::from_millis(500);
/// The place from which a move is measured settles on a resting wrist over about this many seconds,
/// so that neither drift nor one unlucky frame leaves it off to one side.
const SETTLING_S: f32 = 2.0;
/// An arm on a tray or an armrest is lifted by less than this many degrees.
const HELD_UP_DEG: f32 = 65.0;

impl ArmUse {
    pub fn new(side: Side) -> Self {
        Self {
            side,
            last_place: None,
            uncounted: Duration::ZERO,
        }
    }

    /// Takes in the last `dt`, and gives the time of use that this adds. `None` if the arm is not
    /// seen.
    pub fn see(&mut self, dt: Duration, bones: &Bones) -> Option<Duration> {
        let trunk = bones[Bone::Trunk]?;
        let [upper_arm, forearm] = bones.limb(Limb::arm(self.side))?;
        // An arm that is only carried along by a leaning trunk is not in use.
        let make_upright = Quat::from_rotation_arc(trunk.try_normalize()?, Vec3::Y);
        let wrist = make_upright * (upper_arm + forearm);
        let last_place = *self.last_place.get_or_insert(wrist);
        self.uncounted += dt;

        let has_moved = wrist.distance(last_place) > MOVE * trunk.length();
        let is_held_up = upper_arm.angle_between(-trunk).to_degrees() > HELD_UP_DEG;
        if !has_moved && !is_held_up {
            self.last_place = Some(last_place.lerp(wrist, smoothing_factor(dt, SETTLING_S)));
            return Some(Duration::ZERO);
        }
        self.last_place = Some(wrist);
        Some(std::mem::take(&mut self.uncounted).min(LONGEST_MOVE))
    }
}
