//! Tells a person from a poster or a piece of furniture, by whether they have ever moved.
//!
//! Neither the landmarks nor the pixels can say so alone. The network's landmarks wander over a
//! table that never moves, and a shadow changes the pixels of a poster. So a joint counts as having
//! moved only if the picture has changed with it.

use std::time::Duration;

use super::{
    candidate::Candidate,
    landmarks::{Landmarks, MAIN_JOINTS},
    outline::Outline,
    sketch::{Comparison, Sketch},
};

/// What is known of whether a figure is alive.
pub struct Life(Stage);

enum Stage {
    /// The figure has not been seen to move.
    Unproven {
        first_seen: Duration,
        earlier: Glimpse,
        /// The number of frames in a row that have differed from the `earlier` one by a movement.
        moving_frames: u32,
    },
    /// The figure seemed to move after a long stillness, as a poster does when somebody passes in
    /// front of it. A poster then goes back to looking just as it did.
    OnProbation {
        still: Glimpse,
        changed_for: Duration,
        unchanged_for: Duration,
    },
    Alive,
}

/// The figure and the room at one moment.
#[derive(Clone)]
struct Glimpse {
    time: Duration,
    sketch: Sketch,
    landmarks: Landmarks,
    outline: Outline,
}

/// A frame is compared with one that is at most this old, so that slow changes of light add up to
/// nothing.
const LONGEST_MEMORY: Duration = Duration::from_secs(3);
const MOVING_FRAMES: u32 = 2;
// The next distances are in body sizes.
/// A sway moves several joints by at least this much.
const SWAY: f32 = 0.01;
const SWAYING_JOINTS: usize = 3;
/// A gesture moves one joint by at least this much.
const GESTURE: f32 = 0.05;
/// If the camera itself is moving, a joint must move this far against the rest of the body.
const LARGE_GESTURE: f32 = 0.1;
/// A joint of a plainly human figure that moves this far needs a change at only one of its places.
const SWEEP: f32 = 0.15;
/// The camera has moved if this share of the edges in the room have.
const MOVED_CAMERA_SHARE: f32 = 0.15;
/// A figure that was still for this long before it moved is put on probation.
const LONG_STILLNESS: Duration = Duration::from_secs(1);
/// Probation ends well once the figure has looked different for this long in all.
const PASSES_AFTER: Duration = Duration::from_secs(4);
/// It ends badly once the figure has looked as it did before for this long on end.
const FAILS_AFTER: Duration = Duration::from_secs(1);

impl Life {
    /// The life of a figure that has just been `found`, in the frame at `time`.
    pub fn unproven(found: &Candidate, sketch: &Sketch, time: Duration) -> Self {
        Self(Stage::Unproven {
            first_seen: time,
            earlier: Glimpse::new(found, sketch, time),
            moving_frames: 0,
        })
    }

    /// The life of somebody who needs no proof.
    pub fn vouched_for() -> Self {
        Self(Stage::Alive)
    }

    pub fn has_moved(&self) -> bool {
        !matches!(self.0, Stage::Unproven { .. })
    }

    /// Whether there is no need to watch any longer.
    pub fn is_certain(&self) -> bool {
        matches!(self.0, Stage::Alive)
    }

    /// Whether the figure has been watched for a good while by `now`, and has never moved.
    pub fn seems_lifeless(&self, now: Duration) -> bool {
        matches!(self.0, Stage::Unproven { first_seen, .. } if now >= first_seen + LONG_STILLNESS)
    }

    /// Takes in what was `found` of the figure at `time`, which is `dt` after it was last seen.
    pub fn observe(&mut self, found: &Candidate, sketch: &Sketch, time: Duration, dt: Duration) {
        let was_long_still = self.seems_lifeless(time);
        match &mut self.0 {
            Stage::Unproven {
                earlier,
                moving_frames,
                ..
            } => {
                let has_moved =
                    found.landmarks.is_clear() && earlier.differs_by_a_move(found, sketch);
                *moving_frames = if has_moved { *moving_frames + 1 } else { 0 };
                if *moving_frames >= MOVING_FRAMES && was_long_still {
                    self.0 = Stage::OnProbation {
                        still: earlier.clone(),
                        changed_for: Duration::ZERO,
                        unchanged_for: Duration::ZERO,
                    };
                } else if *moving_frames >= MOVING_FRAMES {
                    self.0 = Stage::Alive;
                } else if !has_moved && time.abs_diff(earlier.time) > LONGEST_MEMORY {
                    *earlier = Glimpse::new(found, sketch, time);
                }
            }
            Stage::OnProbation {
                still,
                changed_for,
                unchanged_for,
            } => {
                if still.is_unchanged(found, sketch) {
                    *unchanged_for += dt;
                } else {
                    *changed_for += dt;
                    *unchanged_for = Duration::ZERO;
                }
                if *changed_for >= PASSES_AFTER {
                    self.0 = Stage::Alive;
                } else if *unchanged_for >= FAILS_AFTER {
                    self.0 = Stage::Unproven {
                        first_seen: still.time.min(time.saturating_sub(LONG_STILLNESS)),
                        earlier: Glimpse::new(found, sketch, time),
                        moving_frames: 0,
                    };
                }
            }
            Stage::Alive => {}
        }
    }
}

impl Glimpse {
    fn new(found: &Candidate, sketch: &Sketch, time: Duration) -> Self {
        Self {
            time,
            sketch: sketch.clone(),
            landmarks: found.landmarks.clone(),
            outline: found.outline.clone(),
        }
    }

    /// Whether the figure that has now been `found` has moved since this glimpse of it.
    fn differs_by_a_move(&self, found: &Candidate, sketch: &Sketch) -> bool {
        let Some(comparison) = Comparison::new(&self.sketch, sketch) else {
            return false;
        };
        let both = [&self.landmarks, &found.landmarks];
        let is_plain = both.iter().all(|landmarks| landmarks.is_plain());
        let mut swaying = 0;
        let mut furthest = 0.0f32;
        let mut furthest_against_body = 0.0f32;
        for joint in MAIN_JOINTS {
            let [from, to] = both.map(|landmarks| landmarks.points[joint].pixel);
            let has_changed = |pixel| comparison.has_changed_at(pixel) == Some(true);
            let distance = from.distance(to) / found.landmarks.size();
            // A dark sleeve may leave no trace on the dark place that it has come from.
            let has_left_a_trace = if is_plain && distance >= SWEEP {
                has_changed(from) || has_changed(to)
            } else {
                has_changed(from) && has_changed(to)
            };
            if !has_left_a_trace {
                continue;
            }
            swaying += usize::from(distance >= SWAY);
            furthest = furthest.max(distance);
            let [from, to] = both.map(|landmarks| landmarks.place_in_body(joint));
            furthest_against_body = furthest_against_body.max(from.distance(to));
        }
        if swaying < SWAYING_JOINTS && furthest < GESTURE {
            return false;
        }
        let is_on_figure = |pixel| self.outline.covers(pixel) || found.outline.covers(pixel);
        furthest_against_body >= LARGE_GESTURE
            || comparison.share_of_edges_changed(is_on_figure) < MOVED_CAMERA_SHARE
    }

    /// Whether the figure that has now been `found` looks in every part as it did in this glimpse.
    fn is_unchanged(&self, found: &Candidate, sketch: &Sketch) -> bool {
        let Some(comparison) = Comparison::new(&self.sketch, sketch) else {
            return false;
        };
        [&self.outline, &found.outline]
            .iter()
            .all(|outline| comparison.share_changed(&outline.points) == Some(0.0))
    }
}
