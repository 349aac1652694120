//! Where the spots are, and where people stand among them.
//!
//! A spot is a direction from the camera, so it needs no depth, and a child may stand near or far.

use body::{Joint, Person, Sensing, Side};

/// How far from the camera the spots' places are given, in metres.
pub const DISTANCE_M: f32 = 2.6;

/// Somebody is on a spot within this share of the gap between two spots.
const ON_SPOT: f32 = 0.42;
/// Nobody joins from further off than this, where depth is measured.
const FURTHEST_M: f32 = 3.8;
/// A trunk of this length, from the neck to the hips, is that of somebody about 155 cm tall.
const ADULT_TRUNK_M: f32 = 0.45;
/// Somebody stands over another if they are this much further off, and this many times their size.
const BEHIND_M: f32 = 0.35;
const TALLER: f32 = 1.15;
/// Without depth, they are further off if their feet are this much higher for each metre away.
const BEHIND_SLOPE: f32 = 0.04;

/// Where one person stands.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    pub person: u32,
    /// Their direction, as the X that it has at [`DISTANCE_M`].
    pub x: f32,
    /// Their distance and the length of their trunk, where depth is measured.
    measured_m: Option<(f32, f32)>,
    /// How far their head and their lower ankle are above the camera, for each metre away.
    slopes: Option<(f32, f32)>,
}

/// The X of the spot at `place`, at [`DISTANCE_M`]. The screen is a mirror, so the first spot has
/// the greatest.
pub fn x_of(place: usize, players: usize) -> f32 {
    ((players as f32 - 1.0) / 2.0 - place as f32) * gap_m(players)
}

/// Four spots only just fit in a webcam's view.
fn gap_m(players: usize) -> f32 {
    match players {
        ..=2 => 1.2,
        3 => 0.95,
        _ => 0.8,
    }
}

impl Standing {
    pub fn of(person: &Person) -> Option<Self> {
        let skeleton = &person.skeleton;
        let centre = skeleton.centre().filter(|centre| centre.z < 0.0)?;
        let trunk = skeleton.get(Joint::Neck).zip(skeleton.get(Joint::Pelvis));
        let measured_trunk = trunk.filter(|_| skeleton.sensing == Sensing::Measured);
        let slope = |joint| skeleton.get(joint).map(|at| at.y / -centre.z);
        let ankles = Side::BOTH.map(|side| slope(Joint::Ankle(side)));
        let lower_ankle = ankles.into_iter().flatten().reduce(f32::min);
        Some(Self {
            person: person.id,
            x: centre.x / -centre.z * DISTANCE_M,
            measured_m: measured_trunk.map(|(neck, pelvis)| (-centre.z, neck.distance(pelvis))),
            slopes: slope(Joint::Head).zip(lower_ankle),
        })
    }

    /// Where they are along the row: 0 on the first spot, and 1.5 between the second and third.
    pub fn along_row(&self, players: usize) -> f32 {
        (x_of(0, players) - self.x) / gap_m(players)
    }

    /// How far they are from the spot at `place`, to either side.
    pub fn off_spot_m(&self, place: usize, players: usize) -> f32 {
        (self.x - x_of(place, players)).abs()
    }

    /// The outer spots reach to the edges of the picture.
    pub fn is_on_spot(&self, place: usize, players: usize) -> bool {
        let leftmost = x_of(0, players);
        let within_row = self.x.clamp(-leftmost, leftmost);
        (within_row - x_of(place, players)).abs() <= ON_SPOT * gap_m(players)
    }

    pub fn is_too_far(&self) -> bool {
        self.measured_m
            .is_some_and(|(distance, _)| distance > FURTHEST_M)
    }

    /// Only depth can tell an adult who is alone from a child.
    pub fn is_adult_sized(&self) -> bool {
        self.measured_m
            .is_some_and(|(_, trunk)| trunk >= ADULT_TRUNK_M)
    }

    /// Whether they are both further off and taller than `other`, as an adult who helps is.
    pub fn stands_over(&self, other: &Self) -> bool {
        if let Some((own, others)) = self.measured_m.zip(other.measured_m) {
            return own.0 > others.0 + BEHIND_M && own.1 > others.1 * TALLER;
        }
        let Some(((head, feet), (other_head, other_feet))) = self.slopes.zip(other.slopes) else {
            return false;
        };
        feet > other_feet + BEHIND_SLOPE && head > other_head
    }
}
