//! Follows one person's body from frame to frame.

use std::time::Duration;

use body::{Floor, Limb, Sensing, Side, Skeleton};

use crate::Measures;
use crate::arm_use::ArmUse;
use crate::bones::{Bone, Bones, LIMBS};
use crate::jitter::Jitter;
use crate::peaks::Peaks;
use crate::proportions::Proportions;
use crate::repair::widen_shoulders;
use crate::steadying::{Frame, Mender, Window};
use crate::upright::Upright;

/// What has been learnt of one person through one kind of sensing, and their peaks so far.
#[derive(Clone, Debug)]
pub struct Follower {
    pub sensing: Sensing,
    left_out: Vec<Limb>,
    last_time: Option<Duration>,
    /// The first frames, until they have been measured.
    opening: Option<Vec<Sight>>,
    proportions: Proportions,
    mender: Mender,
    window: Window,
    jitters: [Jitter; 4],
    upright: Upright,
    arms: [ArmUse; 2],
    peaks: Peaks,
}

/// A frame that is yet to be measured.
#[derive(Clone, Copy, Debug)]
struct Sight {
    frame: Frame,
    /// The time since the frame before.
    dt: Duration,
    floor: Option<Floor>,
}

/// How many frames are learnt from before the first is measured.
const OPENING_FRAMES: usize = 60;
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
            opening: Some(Vec::new()),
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
        let dt = match self.last_time {
            Some(last_time) => time.saturating_sub(last_time),
            None => Duration::MAX,
        };
        if dt < SHORTEST_INTERVAL {
            return;
        }
        self.last_time = Some(time);
        let bones = skeleton.map_or_else(Bones::default, |skeleton| self.wanted_bones(skeleton));
        let sight = Sight {
            frame: Frame { time, bones },
            dt,
            floor: skeleton.and_then(|skeleton| skeleton.floor),
        };
        let Some(opening) = &mut self.opening else {
            return self.measure(sight);
        };
        opening.push(sight);
        if opening.len() == OPENING_FRAMES {
            self.measure_opening();
        }
    }

    /// Takes in a lone picture, which has no other frames to be steadied by.
    pub fn see_still(&mut self, skeleton: &Skeleton) {
        let bones = self.learn(self.wanted_bones(skeleton));
        self.read(bones, skeleton.floor);
    }

    /// Gives the peaks so far, and begins them afresh. What has been learnt of the person and the
    /// camera is kept.
    pub fn take_measures(&mut self) -> Measures {
        self.measure_opening();
        let flat = self.sensing == Sensing::Estimated;
        std::mem::take(&mut self.peaks).measures(flat, &self.left_out)
    }

    /// The length of the person's trunk, if it has been measured in depth.
    pub fn trunk_m(&self) -> Option<f32> {
        self.proportions.usual_m(Bone::Trunk)
    }

    fn wanted_bones(&self, skeleton: &Skeleton) -> Bones {
        let mut bones = Bones::in_view(skeleton);
        for &limb in &self.left_out {
            bones.remove(limb);
        }
        bones
    }

    /// Learns from all of the first frames before it measures any, so that no one of them decides
    /// what is usual.
    fn measure_opening(&mut self) {
        let opening = self.opening.take().unwrap_or_default();
        for sight in &opening {
            self.learn(sight.frame.bones);
        }
        for sight in opening {
            self.measure(sight);
        }
    }

    /// Learns the person's proportions and the sensor's jitter from `bones`, and gives those that
    /// are believable.
    fn learn(&mut self, mut bones: Bones) -> Bones {
        // A flat picture's scale is guessed anew in each frame, so it has no usual lengths.
        if self.sensing == Sensing::Measured {
            self.proportions.learn_and_repair(&mut bones);
        }
        let believable = self.proportions.believable(&bones);
        for jitter in &mut self.jitters {
            jitter.see(&believable);
        }
        believable
    }

    fn measure(
        &mut self,
        Sight {
            frame,
            mut dt,
            floor,
        }: Sight,
    ) {
        if dt > LONGEST_INTERVAL {
            self.mender = Mender::default();
            self.window = Window::default();
            dt = Duration::ZERO;
        }
        let bones = self.learn(frame.bones);
        if bones[Bone::Trunk].is_some() {
            self.peaks.seen += dt;
        }
        let mended = self.mender.mend(Frame { bones, ..frame });
        let Some(mut steady) = mended.and_then(|frame| self.window.steady(frame)) else {
            return;
        };
        if let Some(usual_m) = self.proportions.usual_m(Bone::Shoulders) {
            widen_shoulders(&mut steady, usual_m);
        }
        if self.sensing == Sensing::Measured && dt < SLOW_INTERVAL {
            for jitter in &self.jitters {
                jitter.straighten(&mut steady);
            }
        }
        self.read(steady, floor);
        self.time_arms(dt, steady);
    }

    fn read(&mut self, mut bones: Bones, floor: Option<Floor>) {
        if self.sensing == Sensing::Estimated {
            return self.peaks.add_flat(&bones);
        }
        self.upright.see(&bones, floor);
        bones[Bone::Trunk] = bones[Bone::Trunk].map(|trunk| self.upright.true_trunk(trunk));
        self.peaks.add_measured(&bones, self.upright.up());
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
