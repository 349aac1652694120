//! Whether two people are making the same shape at one moment.

use super::Take;
use super::features::Features;
use crate::{Allowance, Limb, NormalisedBody, Skeleton};

/// The shape that somebody is making, ready to be compared with another's.
#[derive(Clone, Debug)]
pub struct BodyShape {
    take: Take,
    allowance: Allowance,
}

/// Two shapes are alike from this agreement on. It was chosen on Kinder-Gator's takes, and
/// `docs/groups.md` gives the figures.
const LEAST_AGREEMENT: f32 = 0.85;
/// A smaller shape than this is somebody at rest. In those takes, rest has a size of under 2, and an
/// arm that is held out has at least 3.5.
const LEAST_SIZE: f32 = 2.5;

impl BodyShape {
    /// The shape of `skeleton`, whose normalised form is `body`. The allowance's `side` is not used.
    pub fn of(skeleton: &Skeleton, body: &NormalisedBody, allowance: &Allowance) -> Self {
        let mut take = Take::default();
        take.see(Take::MOMENT, Some((skeleton, body)));
        Self {
            take,
            allowance: allowance.clone(),
        }
    }

    /// Whether the two are the same or mirror images, at the greater of their tolerances. Only the
    /// limbs that both show and both can use are looked at, and those must not be at rest.
    pub fn is_like(&self, other: &Self) -> bool {
        self.is_same_as(other) || self.is_same_as(&other.mirrored())
    }

    fn is_same_as(&self, other: &Self) -> bool {
        let is_flat = self.take.is_flat() || other.take.is_flat();
        let [own, others] = [self, other].map(|shape| shape.features(is_flat));
        let [own, others] = [own.limited_to(&others), others.limited_to(&own)];
        let tolerance = self.allowance.tolerance.max(other.allowance.tolerance);
        let agreement = libm::powf(own.agreement(&others), 1.0 / tolerance);
        own.size().min(others.size()) >= LEAST_SIZE && agreement >= LEAST_AGREEMENT
    }

    fn features(&self, is_flat: bool) -> Features {
        let moments = Features::of(&self.take, is_flat, &self.allowance.left_out);
        moments.first().copied().unwrap_or_default()
    }

    fn mirrored(&self) -> Self {
        let left_out = self.allowance.left_out.iter().copied();
        Self {
            take: self.take.mirrored(),
            allowance: Allowance {
                left_out: left_out.map(Limb::opposite).collect(),
                ..self.allowance.clone()
            },
        }
    }
}
