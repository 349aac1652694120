//! The strokes that a drafted movement must accept: Max's own, and those of its clip.

use super::body_in;
use super::measure::{Extent, Kind, Measure, Region};
use crate::{NormalisedBody, Side, Stance};

/// Strokes of one movement, each in order from the near end to the far end.
pub(super) struct Evidence<'a> {
    by_max: [Vec<NormalisedBody>; 1],
    /// A movement that was drawn has none of these.
    recorded: &'a [Vec<NormalisedBody>],
    /// The side that leads in the clip. Max leads with the left.
    leading: Side,
    resting: NormalisedBody,
}

/// What the evidence says of one measure.
#[derive(Clone, Copy)]
pub(super) struct Finding<'a> {
    pub measure: &'a Measure,
    pub by_max: Extent,
    /// Without a clip, this is Max's too.
    pub recorded: Extent,
    pub at_rest: f32,
}

/// A change of less than this size is no movement.
pub(super) const LEAST_SIZE: f32 = 1.5;
/// A region that an author has moved by this size was meant to move.
const DRAWN_SIZE: f32 = 8.0;
/// A recorded region that moves by less than this share of another only comes along, as arms do in a
/// march. The next person may keep it still.
const MOVING_SHARE: f32 = 0.6;
/// In a single trip in which the legs move by this size, and by this share of the arms, the arms only
/// keep the balance.
const KICK_SIZE: f32 = 20.0;
const KICK_SHARE: f32 = 0.35;
/// How many steps Max's stroke is measured in.
const STEPS: u8 = 8;

impl<'a> Evidence<'a> {
    /// Max goes between `ends` with his left side leading.
    pub fn new(ends: [Stance; 2], recorded: &'a [Vec<NormalisedBody>], leading: Side) -> Self {
        let [near, far] = ends;
        let amounts = (0..=STEPS).map(|step| f32::from(step) / f32::from(STEPS));
        let bodies = amounts.map(|amount| body_in(&near.blend(&far, amount)));
        Self {
            by_max: [bodies.collect()],
            recorded,
            leading,
            resting: body_in(&Stance::rest()),
        }
    }

    /// Whether the clip goes there and back only once.
    pub fn is_one_recorded_trip(&self) -> bool {
        self.recorded.len() == 2
    }

    /// The regions that make the movement.
    pub fn moving_regions(&self) -> Vec<Region> {
        let size = |region| self.largest(region).map_or(0.0, |finding| finding.size());
        let greatest = Region::SEPARATE.map(size).into_iter().fold(0.0, f32::max);
        let least = match self.recorded {
            [] => DRAWN_SIZE.min(greatest),
            _ => MOVING_SHARE * greatest,
        };
        let is_kick = self.is_one_recorded_trip()
            && size(Region::Legs) >= KICK_SIZE.max(KICK_SHARE * greatest);
        let moves = |&region: &Region| {
            if is_kick && region != Region::Trunk {
                region == Region::Legs
            } else {
                size(region) >= least.max(LEAST_SIZE)
            }
        };
        Region::SEPARATE.into_iter().filter(moves).collect()
    }

    /// `None` if the clip does not show the joints for `measure`.
    pub fn finding<'m>(&self, measure: &'m Measure) -> Option<Finding<'m>> {
        let by_max = measure.extent(&self.by_max, Side::Left)?;
        let recorded = match self.recorded {
            [] => by_max,
            strokes => measure.extent(strokes, self.leading)?,
        };
        Some(Finding {
            measure,
            by_max,
            recorded,
            at_rest: measure.on(&self.resting, Side::Left)?,
        })
    }

    pub fn findings(&self, region: Region) -> Vec<Finding<'static>> {
        let measures = Measure::all().iter().filter(|it| it.region == region);
        measures.filter_map(|it| self.finding(it)).collect()
    }

    /// The measure of `region` that changes most.
    pub fn largest(&self, region: Region) -> Option<Finding<'static>> {
        let findings = self.findings(region).into_iter();
        findings.max_by(|a, b| a.size().total_cmp(&b.size()))
    }

    pub fn between_hands(&self, kind: Kind) -> Option<Finding<'static>> {
        let mut findings = self.findings(Region::Hands).into_iter();
        findings.find(|finding| finding.measure.kind == kind)
    }
}

impl Finding<'_> {
    /// The change from end to end that both Max and the clip show.
    pub fn change(&self) -> f32 {
        let by_max = self.by_max.change().abs();
        by_max.min(self.recorded.change().abs())
    }

    pub fn size(&self) -> f32 {
        self.change() * self.measure.weight
    }

    /// The widest that the measure ranges in a stroke of Max's or of the clip's.
    pub fn range(&self) -> f32 {
        self.by_max.range().max(self.recorded.range())
    }
}
