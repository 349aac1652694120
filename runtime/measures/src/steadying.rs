//! Takes wild frames out of a run of bones, and then averages what is left over a moment.

use std::collections::VecDeque;
use std::time::Duration;

use glam::Vec3;

use crate::bones::{Bone, Bones};

/// The bones in one of the camera's frames.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub time: Duration,
    pub bones: Bones,
}

/// Mends a bone that jumps away, or goes missing, for a single frame.
#[derive(Clone, Debug, Default)]
pub struct Mender {
    /// The frame before last, and the last.
    earlier: [Option<Frame>; 2],
}

/// The frames of the last moment.
#[derive(Clone, Debug, Default)]
pub struct Window {
    frames: VecDeque<Frame>,
}

/// A bone has jumped if its end is this many of its own lengths from where it was in the frames on
/// either side. That is a turn of 17°.
const JUMP: f32 = 0.3;
/// In a quick movement those two frames are twice as far from each other as from the one between.
/// Round a jump they are no more than this many times as far.
const RETURN: f32 = 1.33;
/// A peak is the average over this long, which is nine frames at 30 a second.
const MOMENT: Duration = Duration::from_millis(290);
/// With fewer frames, none could be set aside as the highest or lowest.
const FEWEST_FRAMES: usize = 3;

impl Mender {
    /// Gives the frame before `next`, now that it can be compared with both its neighbours.
    pub fn mend(&mut self, next: Frame) -> Option<Frame> {
        let [before, middle] = self.earlier;
        self.earlier = [middle, Some(next)];
        let (before, middle) = before.zip(middle)?;
        let bones = Bones::from_fn(|bone| {
            let [before, middle, next] = [before, middle, next].map(|frame| frame.bones[bone]);
            let Some((before, next)) = before.zip(next) else {
                return middle;
            };
            match middle {
                Some(middle) if !has_jumped(before, middle, next) => Some(middle),
                _ => Some(before.midpoint(next)),
            }
        });
        Some(Frame { bones, ..middle })
    }
}

fn has_jumped(before: Vec3, middle: Vec3, next: Vec3) -> bool {
    let length = before.length().midpoint(next.length());
    let jump = middle.distance(before).min(middle.distance(next));
    jump > JUMP * length && before.distance(next) < RETURN * jump
}

impl Window {
    /// Adds a frame, and gives the average of the moment that it ends. `None` until a whole moment
    /// has been seen.
    pub fn steady(&mut self, frame: Frame) -> Option<Bones> {
        let interval = self.frames.back().map(|last| frame.time - last.time);
        self.frames.push_back(frame);
        while self.frames.len() > FEWEST_FRAMES && self.span() > MOMENT {
            self.frames.pop_front();
        }
        if self.span() + interval? <= MOMENT {
            return None;
        }
        Some(Bones::from_fn(|bone| self.average(bone)))
    }

    fn span(&self) -> Duration {
        match (self.frames.front(), self.frames.back()) {
            (Some(first), Some(last)) => last.time - first.time,
            _ => Duration::ZERO,
        }
    }

    /// The mean of each coordinate, without its highest and lowest values. `None` unless the bone
    /// is known in every frame, since the frames beside a gap are often as bad as those in it.
    fn average(&self, bone: Bone) -> Option<Vec3> {
        let seen = || self.frames.iter().filter_map(|frame| frame.bones[bone]);
        let count = seen().count();
        if count < self.frames.len().max(FEWEST_FRAMES) {
            return None;
        }
        let extremes = seen().reduce(Vec3::min)? + seen().reduce(Vec3::max)?;
        Some((seen().sum::<Vec3>() - extremes) / (count - 2) as f32)
    }
}
