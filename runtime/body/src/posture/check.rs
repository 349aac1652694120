//! The things that must be true of a body in a posture.

use glam::Vec3;
use serde::Deserialize;

use super::{Part, PostureError, Spot};
use crate::{Build, Figure, Limb, NormalisedBody, Side, Stance};

/// One thing that must hold. Lengths are centimetres on the standard child, and scale with the
/// player.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Check {
    /// The limb points as it does in the pose.
    Points {
        limb: Part,
        within_deg: f32,
    },
    /// The elbow or knee is bent, or the trunk leans, by at least this much.
    Bent {
        limb: Part,
        by_deg: f32,
    },
    /// The elbow or knee is straight, or the trunk upright.
    Straight {
        limb: Part,
        within_deg: f32,
    },
    Near {
        part: Spot,
        to: Spot,
        within_cm: f32,
    },
    Apart {
        part: Spot,
        from: Spot,
        by_cm: f32,
    },
    /// A negative `by_cm` lets the part be that far below.
    Above {
        part: Spot,
        than: Spot,
        by_cm: f32,
    },
    /// A negative `by_cm` lets the part be that far above.
    Below {
        part: Spot,
        than: Spot,
        by_cm: f32,
    },
    /// The part is further out to its own side.
    Outside {
        part: Spot,
        than: Spot,
        by_cm: f32,
    },
    /// The part is further forward.
    Ahead {
        part: Spot,
        than: Spot,
        by_cm: f32,
    },
    /// Neither place is more than this above the other.
    Level {
        part: Spot,
        with: Spot,
        within_cm: f32,
    },
    /// Neither place is more than this in front of the other.
    Abreast {
        part: Spot,
        with: Spot,
        within_cm: f32,
    },
    /// The leg is raised more than the other leg. The height of its ankle and the bend of its knee
    /// are added together.
    Steps {
        limb: Part,
        by_cm: f32,
    },
    /// The part's height in the room. Only its change means anything, so this belongs among a
    /// movement's swings.
    Rises {
        part: Spot,
        by_cm: f32,
    },
    /// The shoulders are turned away from the camera, toward the leading side.
    Turns {
        by_deg: f32,
    },
}

/// The least room between a pose and its limit that quality is spread over, in degrees or
/// centimetres.
const LEAST_SLACK: f32 = 6.0;
/// However far the tolerance is raised, standing at ease has this much more error than is accepted.
const MARGIN_FROM_REST: f32 = 0.2;

impl Check {
    /// What each check measures on the pose that it belongs to. Fails if the pose does not pass
    /// them all.
    pub fn ideals(checks: &[Check], shown: &NormalisedBody) -> Result<Vec<f32>, PostureError> {
        let mut ideals = Vec::new();
        for (index, check) in checks.iter().enumerate() {
            let measured = check.measure(shown, Side::Left, shown).unwrap_or(f32::NAN);
            let room = check.room(measured);
            if !room.is_finite() || room < 0.0 {
                return Err(PostureError::FailsItself {
                    number: index + 1,
                    measured,
                    limit: check.limit(),
                });
            }
            ideals.push(measured);
        }
        Ok(ideals)
    }

    /// The most tolerance that each check can be given. The check that best tells the pose from
    /// standing at ease must go on doing so. Otherwise a child who stood still would always be in
    /// the posture already, and none of their tries could be scored.
    pub fn most_tolerances(checks: &[Check], ideals: &[f32], shown: &NormalisedBody) -> Vec<f32> {
        let rest = NormalisedBody::of_figure(&Figure::new(&Build::standard(), &Stance::rest()));
        let error_at_rest = |(check, &ideal): (&Check, &f32)| {
            let measured = check.measure(&rest, Side::Left, shown);
            measured.map_or(0.0, |measured| check.error(measured, ideal))
        };
        let errors = checks.iter().zip(ideals).map(error_at_rest);
        let mut most = vec![f32::INFINITY; checks.len()];
        if let Some((telling, error)) = errors.enumerate().max_by(|a, b| a.1.total_cmp(&b.1))
            && error > 1.0
        {
            most[telling] = (error - MARGIN_FROM_REST).max(1.0);
        }
        most
    }

    /// How far `measured` is from `ideal`: 0 there or beyond it, and 1 at the limit.
    pub fn error(&self, measured: f32, ideal: f32) -> f32 {
        (1.0 - self.room(measured) / self.room(ideal).max(LEAST_SLACK)).max(0.0)
    }

    /// The check's degrees or centimetres on `body`, if the joints for it are known.
    pub fn measure(
        &self,
        body: &NormalisedBody,
        leading: Side,
        shown: &NormalisedBody,
    ) -> Option<f32> {
        let offset = |part: Spot, from: Spot| {
            if part.is_on_upper_body() || from.is_on_upper_body() {
                Some(part.on(body, leading)? - from.on(body, leading)?)
            } else {
                Some(part.on_even_legs(body, leading)? - from.on_even_legs(body, leading)?)
            }
        };
        // A child who leans in a wheelchair still has their hands above their shoulders.
        let along_trunk = |part: Spot, from: Spot| {
            let offset = offset(part, from)?;
            if part.is_on_upper_body() && from.is_on_upper_body() {
                Some(body.trunk().inverse() * offset)
            } else {
                Some(offset)
            }
        };
        match *self {
            Check::Points { limb, .. } => {
                let flip = Vec3::new(leading.sign(), 1.0, 1.0);
                let wanted = shown
                    .bones(limb.limb(Side::Left))?
                    .map(|bone| body.as_sensed(bone * flip));
                Some(pointing_error(body.bones(limb.limb(leading))?, wanted))
            }
            Check::Bent { limb, .. } | Check::Straight { limb, .. } => {
                let [upper, lower] = body.bones(limb.limb(leading))?;
                let straight = if limb == Part::Trunk { Vec3::Y } else { upper };
                Some(degrees_between(straight, lower))
            }
            Check::Near { part, to: from, .. } | Check::Apart { part, from, .. } => {
                Some(body.gap(offset(part, from)?))
            }
            Check::Above { part, than, .. } => Some(along_trunk(part, than)?.y),
            Check::Below { part, than, .. } => Some(-along_trunk(part, than)?.y),
            Check::Outside { part, than, .. } => {
                Some(along_trunk(part, than)?.x * part.side(leading).sign())
            }
            Check::Ahead { part, than, .. } => Some(along_trunk(part, than)?.z),
            Check::Level { part, with, .. } => Some(along_trunk(part, with)?.y.abs()),
            Check::Abreast { part, with, .. } => Some(along_trunk(part, with)?.z.abs()),
            Check::Turns { .. } => Some(body.heading_deg() * leading.sign()),
            Check::Steps { limb, .. } => {
                let height = |limb: Limb| {
                    let [root, middle, end] =
                        limb.joints().map(|joint| body.joint_on_even_legs(joint));
                    Some((end?.y + middle?.z - root?.midpoint(end?).z) * 100.0)
                };
                Some(height(limb.limb(leading))? - height(limb.limb(leading).opposite())?)
            }
            Check::Rises { part, .. } => Some(body.height_in_room(part.on(body, leading)?)),
        }
    }

    /// The limb that has to move if the check fails.
    pub fn limb(&self, leading: Side) -> Limb {
        match *self {
            Check::Points { limb, .. }
            | Check::Bent { limb, .. }
            | Check::Straight { limb, .. }
            | Check::Steps { limb, .. } => limb.limb(leading),
            Check::Near { part, .. }
            | Check::Apart { part, .. }
            | Check::Above { part, .. }
            | Check::Below { part, .. }
            | Check::Ahead { part, .. }
            | Check::Rises { part, .. }
            | Check::Level { part, .. }
            | Check::Abreast { part, .. }
            | Check::Outside { part, .. } => part.limb(leading),
            Check::Turns { .. } => Limb::Trunk,
        }
    }

    /// The smallest accepted change on `body`, when the check is one of a movement's swings.
    /// Heights in the room are the only measurements that are not normalised, so their limit is
    /// scaled to the player.
    pub fn least_change(&self, body: &NormalisedBody) -> f32 {
        if matches!(self, Check::Rises { .. }) {
            self.limit() * body.size()
        } else {
            self.limit()
        }
    }

    /// The degrees or centimetres that the file gives for this check.
    pub fn limit(&self) -> f32 {
        match *self {
            Check::Points {
                within_deg: limit, ..
            }
            | Check::Straight {
                within_deg: limit, ..
            }
            | Check::Bent { by_deg: limit, .. }
            | Check::Near {
                within_cm: limit, ..
            }
            | Check::Level {
                within_cm: limit, ..
            }
            | Check::Abreast {
                within_cm: limit, ..
            }
            | Check::Turns { by_deg: limit }
            | Check::Apart { by_cm: limit, .. }
            | Check::Above { by_cm: limit, .. }
            | Check::Below { by_cm: limit, .. }
            | Check::Ahead { by_cm: limit, .. }
            | Check::Steps { by_cm: limit, .. }
            | Check::Rises { by_cm: limit, .. }
            | Check::Outside { by_cm: limit, .. } => limit,
        }
    }

    /// How far `measured` is on the right side of the limit.
    fn room(&self, measured: f32) -> f32 {
        match self {
            Check::Points { .. }
            | Check::Straight { .. }
            | Check::Near { .. }
            | Check::Level { .. }
            | Check::Abreast { .. } => self.limit() - measured,
            _ => measured - self.limit(),
        }
    }
}

/// How far a limb points from where it should, in degrees. The direction of the whole limb counts
/// fully. Each bone counts less, since a soft elbow is no mistake.
fn pointing_error(seen: [Vec3; 2], wanted: [Vec3; 2]) -> f32 {
    const BONE_WEIGHT: f32 = 0.65;
    let whole = degrees_between(seen[0] + seen[1], wanted[0] + wanted[1]);
    let worst_bone = degrees_between(seen[0], wanted[0]).max(degrees_between(seen[1], wanted[1]));
    whole.max(worst_bone * BONE_WEIGHT)
}

pub(super) fn degrees_between(a: Vec3, b: Vec3) -> f32 {
    libm::atan2f(a.cross(b).length(), a.dot(b)).to_degrees()
}
