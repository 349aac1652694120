//! What can be measured, and what logs and commands call it.

use body::Side;

/// An angle whose greatest value is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Angle {
    /// The upper arm, from the trunk's downward line.
    Shoulder(Side),
    /// The bend of the elbow, where 0 is straight.
    Elbow(Side),
    /// The bend of the knee, where 0 is straight.
    Knee(Side),
    /// The trunk, from upright.
    TrunkLean,
}

/// A way in which an arm can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    Up,
    /// Halfway between up and out.
    UpOut,
    /// Sideways, away from the body.
    Out,
    /// Sideways, in front of the body.
    Across,
    Forward,
}

/// One arm's reach in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reach {
    pub side: Side,
    pub direction: Direction,
}

impl Angle {
    pub const ALL: [Angle; 7] = [
        Angle::Shoulder(Side::Left),
        Angle::Shoulder(Side::Right),
        Angle::Elbow(Side::Left),
        Angle::Elbow(Side::Right),
        Angle::Knee(Side::Left),
        Angle::Knee(Side::Right),
        Angle::TrunkLean,
    ];

    /// A name such as "left-shoulder".
    pub fn name(self) -> String {
        match self {
            Angle::Shoulder(side) => format!("{}-shoulder", side_name(side)),
            Angle::Elbow(side) => format!("{}-elbow", side_name(side)),
            Angle::Knee(side) => format!("{}-knee", side_name(side)),
            Angle::TrunkLean => "trunk-lean".into(),
        }
    }

    /// The least difference between two sessions, in degrees, that is more than the camera's error.
    ///
    /// These are minimal detectable changes. `docs/measures.md` gives the method.
    pub fn noise_degrees(self) -> f64 {
        match self {
            Angle::Shoulder(_) => 12.0,
            Angle::Elbow(_) => 18.0,
            Angle::Knee(_) => 12.0,
            Angle::TrunkLean => 9.0,
        }
    }
}

impl Direction {
    pub const ALL: [Direction; 5] = [
        Direction::Up,
        Direction::UpOut,
        Direction::Out,
        Direction::Across,
        Direction::Forward,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Direction::Up => "up",
            Direction::UpOut => "up-out",
            Direction::Out => "out",
            Direction::Across => "across",
            Direction::Forward => "forward",
        }
    }
}

impl Reach {
    /// The least difference between two sessions, in centimetres, that is more than the camera's
    /// error.
    pub const NOISE_CM: f64 = 7.0;

    /// Every direction of the left arm, and then of the right.
    pub fn all() -> impl Iterator<Item = Reach> {
        Side::BOTH
            .into_iter()
            .flat_map(|side| Direction::ALL.map(|direction| Reach { side, direction }))
    }

    /// A name such as "left-out".
    pub fn name(self) -> String {
        format!("{}-{}", side_name(self.side), self.direction.name())
    }
}

pub(crate) fn side_name(side: Side) -> &'static str {
    match side {
        Side::Left => "left",
        Side::Right => "right",
    }
}
