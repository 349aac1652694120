//! The lengths and angles in which a draft describes a movement.

use std::sync::LazyLock;

use crate::posture::Check;
use crate::{Limb, NormalisedBody, Side, parse_ron};

/// Something that can be measured on a body, and the checks that put a limit on it.
pub(super) struct Measure {
    pub kind: Kind,
    pub region: Region,
    part: &'static str,
    than: &'static str,
    /// How much a change in this measure says about a movement, where a centimetre of a hand's
    /// height says 1. Feet move less than hands, and depth is sensed worse than height and width.
    pub weight: f32,
    check: Option<Check>,
}

/// The kind of check that takes a measure.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Above,
    Outside,
    Ahead,
    Apart,
    Steps,
    Rises,
    Bent,
}

/// The part of the body that a measure tells about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Region {
    Arm,
    OtherArm,
    /// One hand, measured from the other.
    Hands,
    Legs,
    Trunk,
}

/// How one measure changes in a stroke.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub near: f32,
    pub far: f32,
    pub low: f32,
    pub high: f32,
}

impl Measure {
    /// The measures in which strokes are looked for, and from which swings are chosen.
    pub fn all() -> &'static [Self] {
        use {Kind::*, Region::*};
        static ALL: LazyLock<Vec<Measure>> = LazyLock::new(|| {
            vec![
                Measure::new(Arm, Above, "hand", "shoulder", 1.0),
                Measure::new(Arm, Outside, "hand", "shoulder", 1.0),
                Measure::new(Arm, Ahead, "hand", "shoulder", 0.8),
                Measure::new(OtherArm, Above, "other hand", "other shoulder", 1.0),
                Measure::new(OtherArm, Outside, "other hand", "other shoulder", 1.0),
                Measure::new(OtherArm, Ahead, "other hand", "other shoulder", 0.8),
                Measure::new(Hands, Above, "hand", "other hand", 0.5),
                Measure::new(Hands, Ahead, "hand", "other hand", 0.4),
                Measure::new(Hands, Apart, "hand", "other hand", 0.5),
                Measure::new(Legs, Steps, "leg", "", 1.5),
                Measure::new(Legs, Outside, "ankle", "other ankle", 1.5),
                Measure::new(Legs, Ahead, "ankle", "other ankle", 0.75),
                Measure::new(Legs, Above, "pelvis", "other ankle", 2.5),
                Measure::new(Legs, Rises, "other ankle", "", 3.0),
                Measure::new(Trunk, Ahead, "neck", "pelvis", 2.5),
                Measure::new(Trunk, Outside, "neck", "pelvis", 2.5),
            ]
        });
        &ALL
    }

    /// `part` and `than` are places or limbs, as a file names them.
    pub fn new(
        region: Region,
        kind: Kind,
        part: &'static str,
        than: &'static str,
        weight: f32,
    ) -> Self {
        let mut measure = Self {
            kind,
            region,
            part,
            than,
            weight,
            check: None,
        };
        measure.check = parse_ron(&measure.at_least(0.0)).ok();
        measure
    }

    /// The measure's value on `body`, if the joints for it are in view.
    pub fn on(&self, body: &NormalisedBody, leading: Side) -> Option<f32> {
        let value = self.check.as_ref()?.measure(body, leading, body)?;
        // A height in the room is in the player's own centimetres, unlike every other length.
        if self.kind == Kind::Rises {
            Some(value / body.size())
        } else {
            Some(value)
        }
    }

    /// How the measure changes in a typical one of `strokes`, each of which runs from the near end
    /// to the far end.
    pub fn extent(&self, strokes: &[Vec<NormalisedBody>], leading: Side) -> Option<Extent> {
        let mut extents = Vec::new();
        for stroke in strokes {
            let seen = stroke.iter().filter_map(|body| self.on(body, leading));
            let values: Vec<f32> = seen.collect();
            if let (Some(&near), Some(&far)) = (values.first(), values.last()) {
                extents.push(Extent {
                    near,
                    far,
                    low: values.iter().copied().fold(near, f32::min),
                    high: values.iter().copied().fold(near, f32::max),
                });
            }
        }
        Some(Extent {
            near: median(extents.iter().map(|extent| extent.near))?,
            far: median(extents.iter().map(|extent| extent.far))?,
            low: median(extents.iter().map(|extent| extent.low))?,
            high: median(extents.iter().map(|extent| extent.high))?,
        })
    }

    /// The check that the measure is at least `limit`. Among a movement's swings and steady checks,
    /// the same text sets a limit on its change.
    pub fn at_least(&self, limit: f32) -> String {
        let Self { part, than, .. } = self;
        let limit = whole(limit);
        match self.kind {
            Kind::Above => format!("Above(part: {part:?}, than: {than:?}, by_cm: {limit})"),
            Kind::Outside => format!("Outside(part: {part:?}, than: {than:?}, by_cm: {limit})"),
            Kind::Ahead => format!("Ahead(part: {part:?}, than: {than:?}, by_cm: {limit})"),
            Kind::Apart => format!("Apart(part: {part:?}, from: {than:?}, by_cm: {limit})"),
            Kind::Steps => format!("Steps(limb: {part:?}, by_cm: {limit})"),
            Kind::Rises => format!("Rises(part: {part:?}, by_cm: {limit})"),
            Kind::Bent => format!("Bent(limb: {part:?}, by_deg: {limit})"),
        }
    }

    /// The check that the measure is at most `limit`, if a file can say that.
    pub fn at_most(&self, limit: f32) -> Option<String> {
        let Self { part, than, .. } = self;
        let within = whole(limit);
        let by = -within;
        Some(match self.kind {
            Kind::Above => format!("Below(part: {part:?}, than: {than:?}, by_cm: {by})"),
            Kind::Outside if self.region == Region::Legs => return None,
            Kind::Outside => format!("Outside(part: {than:?}, than: {part:?}, by_cm: {by})"),
            Kind::Ahead => format!("Ahead(part: {than:?}, than: {part:?}, by_cm: {by})"),
            Kind::Apart => format!("Near(part: {part:?}, to: {than:?}, within_cm: {within})"),
            Kind::Steps => format!("Steps(limb: \"other leg\", by_cm: {by})"),
            Kind::Rises => return None,
            Kind::Bent => format!("Straight(limb: {part:?}, within_deg: {within})"),
        })
    }
}

impl Region {
    /// The regions that can be judged or left alone, each by itself.
    pub const SEPARATE: [Self; 4] = [Self::Arm, Self::OtherArm, Self::Legs, Self::Trunk];

    pub fn is_arm(self) -> bool {
        matches!(self, Self::Arm | Self::OtherArm)
    }

    /// The body's own limbs that make up the region.
    pub fn limbs(self, leading: Side) -> Vec<Limb> {
        match self {
            Self::Arm => vec![Limb::arm(leading)],
            Self::OtherArm => vec![Limb::arm(leading.other())],
            Self::Hands => Side::BOTH.map(Limb::arm).into(),
            Self::Legs => Side::BOTH.map(Limb::leg).into(),
            Self::Trunk => vec![Limb::Trunk],
        }
    }
}

impl Extent {
    /// The change on the way out, which is negative if the measure falls.
    pub fn change(&self) -> f32 {
        self.far - self.near
    }

    pub fn range(&self) -> f32 {
        self.high - self.low
    }
}

pub(super) fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut sorted: Vec<f32> = values.collect();
    sorted.sort_by(f32::total_cmp);
    sorted.get(sorted.len() / 2).copied()
}

fn whole(number: f32) -> i32 {
    number.round() as i32
}
