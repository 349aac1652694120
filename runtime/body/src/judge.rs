//! Says how well a body is doing a posture.

mod attempt;
mod circle;
mod hold;
mod jitter;
mod moment;
mod saved;
mod steadiness;
mod strokes;

use serde::{Deserialize, Serialize};

pub use self::attempt::PostureAttempt;
use self::hold::Hold;
pub use self::saved::SavedAttempt;
use crate::posture::Check;
use crate::{Limb, NormalisedBody, Posture, Side};

/// How well a body does a posture at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// From 0 to 1: 1 is the pose exactly, and 0.5 the edge of what is accepted.
    pub quality: f32,
    /// The player's own side that leads; `None` if the posture is the same on both.
    pub side: Option<Side>,
    /// The player's own limb that is furthest from right.
    pub worst: Limb,
}

/// How the judge is adapted to one player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Allowance {
    /// Multiplies the margin of error that each check allows.
    pub tolerance: f32,
    /// Limbs that are never looked at.
    pub left_out: Vec<Limb>,
    /// The side that must lead, if it matters.
    pub side: Option<Side>,
}

impl Default for Allowance {
    fn default() -> Self {
        Self {
            tolerance: 1.0,
            left_out: Vec::new(),
            side: None,
        }
    }
}

impl Verdict {
    /// The least quality that is accepted, with a score of 1.
    pub const APPROXIMATE: f32 = 0.5;
    /// The least quality that scores 2.
    pub const CORRECT: f32 = 0.68;

    /// 2 for correct, 1 for approximate, 0 for neither.
    pub fn score(&self) -> u8 {
        u8::from(self.quality >= Self::APPROXIMATE) + u8::from(self.quality >= Self::CORRECT)
    }

    /// Whether the posture is being done, at least approximately.
    pub fn accepted(&self) -> bool {
        self.score() > 0
    }
}

impl Posture {
    /// Judges one moment of a posture. `None` means that the camera cannot tell, which is not the
    /// same as wrong. To judge a hold or a movement over time, use [`PostureAttempt`].
    pub fn judge(&self, body: &NormalisedBody, allowance: &Allowance) -> Option<Verdict> {
        if self.both_sides {
            self.judge_both_sides(body, allowance)
        } else {
            self.judge_better_side(body, allowance)
        }
    }

    /// The sides that a player with this allowance may lead with. If there are none, the player
    /// cannot do the posture.
    pub fn sides(&self, allowance: &Allowance) -> impl Iterator<Item = Side> {
        let asked =
            move |side| !self.has_a_side() || allowance.side.is_none_or(|only| only == side);
        Side::BOTH
            .into_iter()
            .filter(move |&side| asked(side) && self.can_lead(side, allowance))
    }

    /// Whether the player has just done one of this posture's rivals, and done it well.
    /// `attempt_at` gives their attempt at the posture of a name.
    ///
    /// A player who is given a raised tolerance also gets the benefit of this doubt.
    pub fn is_outdone<'a>(
        &self,
        allowance: &Allowance,
        attempt_at: impl Fn(&str) -> Option<&'a PostureAttempt>,
    ) -> bool {
        let is_done_well = |attempt: &PostureAttempt| {
            attempt.is_done()
                && attempt
                    .verdict()
                    .is_some_and(|verdict| verdict.score() == 2)
        };
        let mut rivals = self.rivals.iter().filter(|rival| **rival != self.name);
        allowance.tolerance <= 1.0
            && rivals.any(|rival| attempt_at(rival).is_some_and(is_done_well))
    }

    /// Judges a posture that both sides do together. The worse side decides.
    fn judge_both_sides(&self, body: &NormalisedBody, allowance: &Allowance) -> Option<Verdict> {
        let mut halves = Vec::new();
        for side in Side::BOTH {
            if self.can_lead(side, allowance) {
                halves.push(self.judge_side(body, side, allowance)?);
            }
        }
        let worse = halves
            .into_iter()
            .min_by(|a, b| a.quality.total_cmp(&b.quality))?;
        Some(Verdict {
            side: None,
            ..worse
        })
    }

    /// Judges a posture that one side leads. The better of the permitted sides decides.
    fn judge_better_side(&self, body: &NormalisedBody, allowance: &Allowance) -> Option<Verdict> {
        let mut best: Option<Verdict> = None;
        let mut has_unseen_side = false;
        for side in self.sides(allowance) {
            let Some(verdict) = self.judge_side(body, side, allowance) else {
                has_unseen_side = true;
                continue;
            };
            if best.is_none_or(|best| verdict.quality > best.quality) {
                best = Some(verdict);
            }
        }
        let best = best?;
        if has_unseen_side && !best.accepted() {
            // The side that is out of view may be the one that is doing the posture.
            return None;
        }
        Some(best)
    }

    fn can_be_seen(&self, body: &NormalisedBody, side: Side) -> bool {
        if self.seen_from_front && body.is_side_on() {
            return false;
        }
        if self.needs_depth && !body.shows_forward_reach() {
            return false;
        }
        self.matters
            .iter()
            .all(|part| body.bones(part.limb(side)).is_some())
    }

    fn can_lead(&self, side: Side, allowance: &Allowance) -> bool {
        self.matters
            .iter()
            .all(|part| !allowance.left_out.contains(&part.limb(side)))
    }

    fn judge_side(
        &self,
        body: &NormalisedBody,
        side: Side,
        allowance: &Allowance,
    ) -> Option<Verdict> {
        if !self.can_be_seen(body, side) {
            return None;
        }
        let error_and_limb = |(at, check): (usize, &Check)| {
            let limb = check.limb(side);
            if allowance.left_out.contains(&limb) {
                return None;
            }
            let measured = check.measure(body, side, &self.shown)?;
            let tolerance = allowance.tolerance.min(self.most_tolerances[at]);
            Some((check.error(measured, self.ideals[at]) / tolerance, limb))
        };
        let errors = self.checks.iter().enumerate().filter_map(error_and_limb);
        let (error, worst) = errors.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Verdict {
            quality: quality(error),
            side: Some(side),
            worst,
        })
    }
}

/// Turns an error into a quality. The quality falls linearly to 0.5 at the check's limit. Beyond
/// that it never quite reaches 0, so that two poor tries can still be compared.
fn quality(error: f32) -> f32 {
    if error <= 1.0 {
        1.0 - error / 2.0
    } else {
        0.5 / (error * error)
    }
}
