//! What makes a posture a movement: going to and fro between two poses.

use serde::Deserialize;

use super::{Check, Pose, PostureError, Routine};
use crate::{Build, Figure, NormalisedBody, Side, Stance};

/// The `movement` part of a file. A movement goes to and fro between a near end and a far end. The
/// file's own `pose` and `checks` describe the far end.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Movement {
    /// The pose at the near end.
    #[serde(default)]
    pub from: Pose,
    /// The poses half-way out and half-way back, if the movement does not go straight.
    #[serde(default)]
    pub via: Option<Via>,
    /// What must have held shortly before a stroke out.
    #[serde(default)]
    pub start_checks: Vec<Check>,
    /// What must hold on coming back to the near end.
    #[serde(default)]
    pub from_checks: Vec<Check>,
    /// What must change in every stroke, each by at least its number. The first sets the rhythm.
    pub swings: Vec<Check>,
    /// The first two swings must go round together, in a loop that is at least this round. A circle
    /// is 1. Once round counts as two strokes.
    #[serde(default)]
    pub roundness: Option<f32>,
    /// Strokes that are only this share of the first swing count a little, if they keep time.
    #[serde(default)]
    pub faint: Option<f32>,
    /// What must change by less than its number in a stroke.
    #[serde(default)]
    pub steady: Vec<Check>,
    /// What must hold all the way.
    #[serde(default)]
    pub throughout: Vec<Check>,
    /// How many strokes in a row complete the movement. There and back is two.
    pub strokes: u32,
    /// The longest that a stroke, or the wait for the next, may take.
    pub slowest_s: f32,
    /// How long Max takes over a stroke.
    pub beat_s: f32,
    /// How long Max rests at the near end.
    #[serde(default)]
    pub pause_s: f32,
    /// How much the first swing changes as Max goes out: negative if it falls.
    #[serde(skip)]
    pub reach: f32,
}

/// The poses that a movement passes between its two ends.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Via {
    out: Pose,
    back: Pose,
}

impl Movement {
    /// Makes sure that a child who moved as Max does in `routine` would be accepted, and works out
    /// `reach`.
    pub fn prepare(&mut self, routine: &Routine) -> Result<(), PostureError> {
        let build = Build::standard();
        let bodies: Vec<NormalisedBody> = routine
            .stances()
            .map(|stance| NormalisedBody::of_figure(&Figure::new(&build, &stance)))
            .collect();
        let near = &bodies[0];
        let far = &bodies[1];
        let is_time = |seconds: f32| (0.1..=30.0).contains(&seconds);
        let are_times =
            is_time(self.beat_s) && is_time(self.slowest_s) && (0.0..=30.0).contains(&self.pause_s);
        // Max's pause falls between two strokes only if there are more than two.
        let longest_gap_s = self.beat_s + self.pause_s * f32::from(self.strokes > 2);
        if !are_times || !(1..=20).contains(&self.strokes) || longest_gap_s > self.slowest_s {
            return Err(PostureError::Rhythm);
        }
        Check::ideals(&self.from_checks, near)?;
        Check::ideals(&self.start_checks, near)?;
        for body in &bodies {
            Check::ideals(&self.throughout, body)?;
        }
        if let Some(roundness) = self.roundness {
            let can_go_round = self.swings.len() >= 2 && self.via.is_some();
            if !can_go_round || !(0.1..=0.95).contains(&roundness) {
                return Err(PostureError::Roundness);
            }
        }
        let change = |check: &Check| {
            Some(check.measure(far, Side::Left, far)? - check.measure(near, Side::Left, far)?)
        };
        let range = |check: &Check| {
            let mut low = f32::INFINITY;
            let mut high = f32::NEG_INFINITY;
            for body in &bodies {
                let measured = check.measure(body, Side::Left, far)?;
                low = low.min(measured);
                high = high.max(measured);
            }
            Some(high - low)
        };
        let falls_short = |check: &Check| {
            !range(check).is_some_and(|range| (0.5..=range).contains(&check.limit()))
        };
        let strays = |check: &Check| !range(check).is_some_and(|range| range < check.limit());
        let is_faint_out_of_range = self
            .faint
            .is_some_and(|faint| !(0.1..=1.0).contains(&faint));
        if is_faint_out_of_range
            || self.swings.iter().any(falls_short)
            || self.steady.iter().any(strays)
        {
            return Err(PostureError::Swings);
        }
        self.reach = self
            .swings
            .first()
            .and_then(change)
            .ok_or(PostureError::Swings)?;
        Ok(())
    }

    /// Whether both feet leave the floor anywhere but at the far end.
    pub fn jumps(&self) -> bool {
        let jumps_on_the_way = |via: &Via| via.out.jumps() || via.back.jumps();
        self.from.jumps() || self.via.as_ref().is_some_and(jumps_on_the_way)
    }

    /// The movement on a body that is in the stance `far` at the far end, and takes each other pose
    /// as `stance_of` says.
    pub fn routine(&self, far: Stance, stance_of: impl Fn(&Pose) -> Stance) -> Routine {
        let halves = |via: &Via| [stance_of(&via.out), stance_of(&via.back)];
        Routine {
            ends: [stance_of(&self.from), far],
            via: self.via.as_ref().map(halves),
            beat_s: self.beat_s,
            pause_s: self.pause_s,
            rounds: self.strokes.div_ceil(2),
        }
    }
}
