//! The greatest of each reading, and the sum of each time.

use std::collections::BTreeMap;
use std::time::Duration;

use body::{Limb, Side};
use glam::Vec3;

use crate::bones::Bones;
use crate::names::side_name;
use crate::reading::{degrees, in_the_picture, reach_cm};
use crate::results::to_a_tenth;
use crate::{Angle, Measures, Reach};

#[derive(Clone, Debug, Default)]
pub struct Peaks {
    pub seen: Duration,
    /// In the order of [`Side::BOTH`].
    pub arm_use: [Option<Duration>; 2],
    degrees: BTreeMap<Angle, f32>,
    reaches: BTreeMap<Reach, Furthest>,
    /// The network's rough guess at each angle, while a flat picture could not show it.
    out_of_plane: BTreeMap<Angle, f32>,
}

#[derive(Clone, Copy, Debug)]
struct Furthest {
    reach_cm: f32,
    lean_deg: Option<f32>,
}

/// If a joint seems to have gone this many degrees further than a flat picture could show, its peak
/// is unknown. A squat toward the camera would otherwise read as straight knees.
const MISSED_DEG: f32 = 30.0;

impl Peaks {
    /// Takes in one moment that was measured in depth, where an upright trunk points `up`.
    pub fn add_measured(&mut self, bones: &Bones, up: Vec3) {
        for angle in Angle::ALL {
            raise(&mut self.degrees, angle, degrees(bones, angle, up));
        }
        for reach in Reach::all() {
            let best_cm = self.reaches.get(&reach).map(|best| best.reach_cm);
            if let Some(reach_cm) = reach_cm(bones, reach, up)
                && Some(reach_cm) > best_cm
            {
                let lean_deg = degrees(bones, Angle::TrunkLean, up);
                self.reaches.insert(reach, Furthest { reach_cm, lean_deg });
            }
        }
    }

    /// Takes in one moment of a flat picture.
    pub fn add_flat(&mut self, bones: &Bones) {
        let shown = in_the_picture(bones);
        for angle in Angle::ALL {
            match degrees(&shown, angle, Vec3::Y) {
                None => raise(
                    &mut self.out_of_plane,
                    angle,
                    degrees(bones, angle, Vec3::Y),
                ),
                in_plane => raise(&mut self.degrees, angle, in_plane),
            }
        }
    }

    /// The peaks as they are logged, with a name for everything that could have been measured.
    pub fn measures(&self, flat: bool, left_out: &[Limb]) -> Measures {
        let rounded = |value: Option<f32>| value.map(|value| to_a_tenth(value.into()));
        let has_lean = !left_out.contains(&Limb::Trunk);
        let mut measures = Measures {
            flat,
            seen_s: to_a_tenth(self.seen.as_secs_f64()),
            ..Measures::default()
        };
        for angle in Angle::ALL {
            let is_wanted = has_lean || angle != Angle::TrunkLean;
            let peak = self.peak(angle).filter(|_| is_wanted);
            measures.degrees.insert(angle.name(), rounded(peak));
        }
        for reach in Reach::all() {
            let furthest = self.reaches.get(&reach);
            let reach_cm = rounded(furthest.map(|furthest| furthest.reach_cm));
            let lean_deg = rounded(furthest.and_then(|furthest| furthest.lean_deg));
            measures.reach_cm.insert(reach.name(), reach_cm);
            let lean_deg = lean_deg.filter(|_| has_lean);
            measures.lean_at_reach.insert(reach.name(), lean_deg);
        }
        for side in Side::BOTH {
            let use_s = self.arm_use[side.index()].map(|time| to_a_tenth(time.as_secs_f64()));
            measures.arm_use_s.insert(side_name(side).into(), use_s);
        }
        measures
    }

    fn peak(&self, angle: Angle) -> Option<f32> {
        let peak = *self.degrees.get(&angle)?;
        let guess = self.out_of_plane.get(&angle);
        let was_missed = guess.is_some_and(|guess| guess - peak > MISSED_DEG);
        (!was_missed).then_some(peak)
    }
}

fn raise(peaks: &mut BTreeMap<Angle, f32>, angle: Angle, degrees: Option<f32>) {
    if let Some(degrees) = degrees {
        let peak = peaks.entry(angle).or_insert(degrees);
        *peak = peak.max(degrees);
    }
}
