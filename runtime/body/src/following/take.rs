//! A stretch of one person's movement, ten moments to the second.

use std::ops::Range;
use std::time::Duration;

use glam::Vec3;

use crate::normalised::CM_PER_M;
use crate::{Joint, Limb, NormalisedBody, Sensing, Side, Skeleton, Stance};

/// What one body did over some time, whatever the rate of its frames.
#[derive(Clone, Debug, Default)]
pub struct Take {
    pub(super) moments: Vec<Moment>,
    /// How many moments came before the first that is kept.
    skipped: usize,
    /// Some of the body's depths were guessed from flat pictures.
    is_flat: bool,
    /// For each limb, the sum of its bones over the moment that is being gathered, and the seconds
    /// for which it was seen.
    gathered: [([Vec3; 2], f32); Limb::ALL.len()],
    gathered_for: Duration,
}

/// The two bones of each of [`Limb::ALL`] that was seen.
///
/// The trunk has only one bone. In place of a second, it has the sine of the shoulders' turn as X,
/// and the pelvis's height in the room as Y, in metres on the standard child.
pub(super) type Moment = [Option<[Vec3; 2]>; Limb::ALL.len()];

/// Arms are out if each upper arm is at least this far sideways, as a part of its length.
const OUT: f32 = 0.5;
/// An upper arm that points further up than this is doing more than giving a signal.
const RAISED: f32 = 0.35;
/// An upper arm is at rest within this distance of its resting direction, which is about 23°.
const RESTING: f32 = 0.4;
/// A signal lasts at most this many moments, and at least so many must follow it.
const LONGEST_SIGNAL: usize = 30;
const LEAST_AFTER_SIGNAL: usize = 8;

impl Take {
    /// The length of each moment.
    pub const MOMENT: Duration = Duration::from_millis(100);

    /// Adds the last `dt`: the skeleton, if one was seen, with its normalised body.
    pub fn see(&mut self, dt: Duration, seen: Option<(&Skeleton, &NormalisedBody)>) {
        let mut limbs = Moment::default();
        if let Some((skeleton, body)) = seen {
            limbs = Limb::ALL.map(|limb| bones(limb, skeleton, body));
            self.is_flat |= skeleton.sensing == Sensing::Estimated;
        }
        let mut left = dt;
        while !left.is_zero() {
            let part = left.min(Self::MOMENT - self.gathered_for);
            self.gather(part, &limbs);
            left -= part;
        }
    }

    /// Whether anybody was seen at all.
    pub fn shows_somebody(&self) -> bool {
        self.moments.iter().flatten().any(Option::is_some)
    }

    /// The part that lies within `span`, counted from the start of this take.
    pub fn part(&self, span: Range<Duration>) -> Self {
        let place = |time: Duration| {
            let moments = (time.as_millis() / Self::MOMENT.as_millis()) as usize;
            moments.min(self.moments.len())
        };
        self.of_moments(place(span.start)..place(span.end))
    }

    /// The take without the signal at its start, if it has one. People who are recorded by a depth
    /// sensor often stand with their arms out until it has found them, lower them, and only then
    /// begin.
    pub fn without_opening_signal(&self) -> Self {
        self.of_moments(self.end_of_signal().unwrap_or(0)..self.moments.len())
    }

    /// The take as a mirror would show it.
    pub(super) fn mirrored(&self) -> Self {
        let flip = |bones: [Vec3; 2]| bones.map(|bone| bone.with_x(-bone.x));
        let mut mirrored = self.clone();
        for moment in &mut mirrored.moments {
            *moment = Limb::ALL.map(|limb| moment[limb.opposite() as usize].map(flip));
        }
        mirrored
    }

    pub(super) fn is_flat(&self) -> bool {
        self.is_flat
    }

    /// When the first moment came, in seconds from the start of the take that this is a part of.
    pub(super) fn start_s(&self) -> f32 {
        self.skipped as f32 * Self::MOMENT.as_secs_f32()
    }

    fn of_moments(&self, places: Range<usize>) -> Self {
        Self {
            skipped: self.skipped + places.start,
            moments: self.moments.get(places).unwrap_or_default().to_vec(),
            is_flat: self.is_flat,
            ..Self::default()
        }
    }

    /// Adds `limbs` to the moment that is being gathered, and keeps that moment once it is whole.
    fn gather(&mut self, dt: Duration, limbs: &Moment) {
        let seconds = dt.as_secs_f32();
        for ((sums, seen_s), bones) in self.gathered.iter_mut().zip(limbs) {
            if let Some(bones) = bones {
                *sums = [0, 1].map(|bone| sums[bone] + bones[bone] * seconds);
                *seen_s += seconds;
            }
        }
        self.gathered_for += dt;
        if self.gathered_for < Self::MOMENT {
            return;
        }
        let mean = |(sums, seen_s): ([Vec3; 2], f32)| {
            if seen_s > 0.0 {
                Some(sums.map(|sum| sum / seen_s))
            } else {
                None
            }
        };
        self.moments
            .push(std::mem::take(&mut self.gathered).map(mean));
        self.gathered_for = Duration::ZERO;
    }

    /// The place of the first moment at rest, if the take begins with arms out and they only fall.
    fn end_of_signal(&self) -> Option<usize> {
        let upper_arms = |moment: &Moment| {
            let [left, right] = Side::BOTH.map(|side| moment[Limb::arm(side) as usize]);
            Some([left?[0], right?[0]])
        };
        let [left, right] = upper_arms(self.moments.first()?)?;
        if left.x < OUT || right.x > -OUT {
            return None;
        }
        let resting = Stance::rest().arms.map(|[upper, ..]| upper);
        let latest = self.moments.len().saturating_sub(LEAST_AFTER_SIGNAL);
        for place in 0..latest.min(LONGEST_SIGNAL) {
            let arms = upper_arms(&self.moments[place])?;
            if arms.iter().any(|arm| arm.y > RAISED) {
                return None;
            }
            if (0..2).all(|side| arms[side].distance(resting[side]) < RESTING) {
                return Some(place);
            }
        }
        None
    }
}

/// One limb's part of a [`Moment`].
fn bones(limb: Limb, skeleton: &Skeleton, body: &NormalisedBody) -> Option<[Vec3; 2]> {
    let mut bones = body.bones(limb)?;
    if limb == Limb::Trunk {
        // A normalised body always faces the front, so its turn is taken from the skeleton.
        let [left, right] = Side::BOTH.map(|side| skeleton.get(Joint::Shoulder(side)));
        let turn = body.as_sensed((left? - right?).normalize_or_zero()).z;
        let height = body.height_in_room(Vec3::ZERO) / CM_PER_M / body.size();
        bones[1] = Vec3::new(turn, height, 0.0);
    }
    if bones.iter().all(|bone| bone.is_finite()) {
        Some(bones)
    } else {
        None
    }
}
