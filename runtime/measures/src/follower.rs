//! Follows one person's body from frame to frame.

use std::time::Duration;

use body::{Floor, Limb, Sensing, Side, Skeleton};

use crate::Measures;
use crate::arm_use::ArmUse;
use crate::bones::{Bone, Bones, LIMBS};
use crate::jitter::Jitter;
use crate::peaks::Peaks;
use crate::proportions::Proportions;
use crate::steadying::{Frame, Mender, Window};
use crate::upright::Upright;

/// What has been learnt of one person through one kind of sensing, and their peaks so far.
#[derive(Clone, Debug)]
pub struct Follower {
    pub sensing: Sensing,
    left_out: Vec<Limb>,
    last_time: Option<Duration>,
    proportions: Proportions,
    mender: Mender,
    window: Window,
    jitters: [Jitter; 4],
    upright: Upright,
    arms: [ArmUse; 2],
    peaks: Peaks,
}

/// A frame that comes sooner than this after the last is the same one again.
const SHORTEST_INTERVAL: Duration = Duration::from_millis(1);
/// With frames as far apart as this, movement cannot be told from jitter.
const SLOW_INTERVAL: Duration = Duration::from_millis(110);
/// Frames that are further apart than this say nothing of each other.
const LONGEST_INTERVAL: Duration = Duration::from_millis(600);

impl Follower {
    pub fn new(sensing: Sensing, left_out: &[Limb]) -> Self {
        Self {
            sensing,
            left_out: left_out.into(),
            last_time: None,
            proportions: Proportions::new(),
            mender: Mender::default(),
            window: Window::default(),
            jitters: LIMBS.map(Jitter::new),
            upright: Upright::new(),
            arms: Side::BOTH.map(ArmUse::new),
            peaks: Peaks::default(),
        }
    }

    /// Takes in the frame at `time`, in which the person may not have been seen.
    pub fn see(&mut self, time: Duration, skeleton: Option<&Skeleton>) {
        let mut dt = match self.last_time {
            Some(last_time) => time.saturating_sub(last_time),
            None => Duration::MAX,
        };
        if dt < SHORTEST_INTERVAL {
            return;
        }
        if dt > LONGEST_INTERVAL {
            self.mender = Mender::default();
            self.window = Window::default();
            dt = Duration::ZERO;
        }
        self.last_time = Some(time);

        let bones = skeleton.map_or_else(Bones::default, |skeleton| self.bones_of(skeleton));
        if bones[Bone::Trunk].is_some() {
            self.peaks.seen += dt;
        }
        for jitter in &mut self.jitters {
            jitter.see(&bones);
        }
        let mended = self.mender.mend(Frame { time, bones });
        let Some(mut steady) = mended.and_then(|frame| self.window.steady(frame)) else {
            return;
        };
        if self.sensing == Sensing::Measured && dt < SLOW_INTERVAL {
            for jitter in &self.jitters {
                jitter.straighten(&mut steady);
            }
        }
        self.read(&steady, skeleton.and_then(|skeleton| skeleton.floor));
        self.time_arms(dt, steady);
    }

    /// Takes in a lone picture, which has no other frames to be steadied by.
    pub fn see_still(&mut self, skeleton: &Skeleton) {
        let bones = self.bones_of(skeleton);
        self.read(&bones, skeleton.floor);
    }

    /// What has been measured since the peaks were last forgotten.
    pub fn measures(&self) -> Measures {
        let flat = self.sensing == Sensing::Estimated;
        self.peaks.measures(flat, &self.left_out)
    }

    /// Begins the peaks afresh, and keeps what has been learnt of the person and the camera.
    pub fn forget_peaks(&mut self) {
        self.peaks = Peaks::default();
    }

    /// The length of the person's trunk, if it has been measured in depth.
    pub fn trunk_m(&self) -> Option<f32> {
        self.proportions.usual_m(Bone::Trunk)
    }

    fn bones_of(&mut self, skeleton: &Skeleton) -> Bones {
        let mut bones = Bones::in_view(skeleton);
        for &limb in &self.left_out {
            bones.remove(limb);
        }
        // A flat picture's scale is guessed anew in each frame, so it has no usual lengths.
        if self.sensing == Sensing::Measured {
            self.proportions.learn_and_repair(&mut bones);
        }
        self.proportions.believable(&bones)
    }

    fn read(&mut self, bones: &Bones, floor: Option<Floor>) {
        if self.sensing == Sensing::Estimated {
            return self.peaks.add_flat(bones);
        }
        self.upright.see(bones, floor);
        self.peaks.add_measured(bones, self.upright.up());
    }

    fn time_arms(&mut self, dt: Duration, mut bones: Bones) {
        if self.sensing == Sensing::Estimated {
            // Guessed depth wanders far enough to pass for movement.
            bones = Bones::from_fn(|bone| Some(bones[bone]?.with_z(0.0)));
        }
        for (arm, total) in self.arms.iter_mut().zip(&mut self.peaks.arm_use) {
            if let Some(added) = arm.see(dt, &bones) {
                *total.get_or_insert_default() += added;
            }
        }
    }
}
