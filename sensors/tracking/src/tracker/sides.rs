//! Puts left and right back when the network confuses them for a moment.

use super::landmarks::*;

/// The memory needed to notice that left and right have changed places.
#[derive(Default)]
pub struct SideCorrector {
    previous: Option<[Landmark; COUNT]>,
    /// The number of frames in a row in which the network has been overruled.
    overruled: u32,
}

/// Pairs that change places together. Halves of the body come first, then limbs alone.
const GROUPS: [&[[usize; 2]]; 5] = [
    &[
        SHOULDERS,
        ELBOWS,
        WRISTS,
        LITTLE_KNUCKLES,
        INDEX_KNUCKLES,
        THUMBS,
    ],
    &[HIPS, KNEES, ANKLES, HEELS, TOES],
    &[ELBOWS, WRISTS, LITTLE_KNUCKLES, INDEX_KNUCKLES, THUMBS],
    &[KNEES, ANKLES, HEELS, TOES],
    &FACE,
];
/// A group is judged by its first pairs, which are nearest the trunk and move least between frames.
const JUDGED_PAIRS: usize = 2;
/// Two points have changed places if exchanging them leaves under this share of their movement.
const BETTER_FIT: f32 = 0.5;
/// Less movement than this, in body sizes for each point, is jitter.
const JITTER: f32 = 0.015;
/// If the network insists for more frames than this, it was the earlier frames that were wrong.
const MAX_OVERRULED_FRAMES: u32 = 3;

impl SideCorrector {
    /// Puts back whatever has changed sides since the last frame. `size` is the body's, in pixels.
    pub fn correct(&mut self, points: &mut [Landmark; COUNT], size: f32) {
        let mut overruled = false;
        if self.overruled < MAX_OVERRULED_FRAMES
            && let Some(previous) = &self.previous
        {
            for group in GROUPS {
                if !has_swapped(&group[..JUDGED_PAIRS], previous, points, size) {
                    continue;
                }
                overruled = true;
                for &[left, right] in group {
                    points.swap(left, right);
                }
            }
            if overruled {
                // The network took front for back, so its depths are no good either.
                for (point, before) in points.iter_mut().zip(previous) {
                    point.world.z = before.world.z;
                }
            }
        }
        self.overruled = if overruled { self.overruled + 1 } else { 0 };
        self.previous = Some(*points);
    }
}

fn has_swapped(
    pairs: &[[usize; 2]],
    before: &[Landmark; COUNT],
    now: &[Landmark; COUNT],
    size: f32,
) -> bool {
    let moved = |from: usize, to: usize| before[from].pixel.distance(now[to].pixel);
    pairs.iter().all(|&[left, right]| {
        let as_given = moved(left, left) + moved(right, right);
        as_given > 2.0 * JITTER * size
            && moved(left, right) + moved(right, left) < BETTER_FIT * as_given
    })
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;

    /// A body 300 pixels in size, with its two sides `width` apart.
    fn body(width: f32) -> [Landmark; COUNT] {
        let mut points = [Landmark::default(); COUNT];
        for &[left, right] in GROUPS.into_iter().flatten() {
            points[left].pixel = Vec2::new(width / 2.0, left as f32 * 9.0);
            points[right].pixel = Vec2::new(-width / 2.0, left as f32 * 9.0);
        }
        points
    }

    fn corrected(sides: &mut SideCorrector, mut points: [Landmark; COUNT]) -> [Landmark; COUNT] {
        sides.correct(&mut points, 300.0);
        points
    }

    #[test]
    fn one_frame_with_left_and_right_swapped_does_not_show() {
        let mut sides = SideCorrector::default();
        for width in [60.0, 60.0, -60.0, 60.0] {
            assert_eq!(corrected(&mut sides, body(width)), body(60.0));
        }
    }

    #[test]
    fn limbs_that_swap_alone_are_put_back() {
        for group in GROUPS {
            let mut sides = SideCorrector::default();
            let mut swapped = body(60.0);
            for &[left, right] in group {
                swapped.swap(left, right);
            }
            corrected(&mut sides, body(60.0));
            assert_eq!(corrected(&mut sides, swapped), body(60.0));
        }
    }

    #[test]
    fn a_wrong_first_frame_is_soon_given_up() {
        let mut sides = SideCorrector::default();
        corrected(&mut sides, body(-60.0));
        let seen: Vec<_> = (0..8).map(|_| corrected(&mut sides, body(60.0))).collect();
        assert!(seen[4..].iter().all(|points| *points == body(60.0)));
    }

    #[test]
    fn somebody_who_turns_round_is_followed_without_delay() {
        let mut sides = SideCorrector::default();
        for step in 0..=30 {
            let turning = body(60.0 * (step as f32 * 6.0 + 2.0).to_radians().cos());
            assert_eq!(corrected(&mut sides, turning), turning);
        }
    }
}
