//! Says how well a body is doing a posture.

mod attempt;
mod hold;
mod strokes;

use serde::{Deserialize, Serialize};

pub use self::attempt::PostureAttempt;
use self::hold::Hold;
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

/// What the judge makes allowance for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Allowance {
    /// Every check's room is this many times the usual.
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

    /// The posture is being done, at least approximately.
    pub fn accepted(&self) -> bool {
        self.score() > 0
    }
}

impl Posture {
    /// Judges one moment of a posture; [`PostureAttempt`] follows movements too. `None` means that the camera cannot tell, which is not the same as wrong.
    pub fn judge(&self, body: &NormalisedBody, allowance: &Allowance) -> Option<Verdict> {
        let led_by = |side| self.judge_side(body, side, allowance);
        if self.both_sides {
            let usable = Side::BOTH
                .into_iter()
                .filter(|&side| self.can_lead(side, allowance));
            let halves: Vec<Verdict> = usable.map(led_by).collect::<Option<_>>()?;
            let worse = halves
                .into_iter()
                .min_by(|a, b| a.quality.total_cmp(&b.quality))?;
            return Some(Verdict {
                side: None,
                ..worse
            });
        }
        let mut best: Option<Verdict> = None;
        let mut unseen = false;
        for side in self.sides(allowance) {
            match led_by(side) {
                Some(verdict) if best.is_none_or(|best| verdict.quality > best.quality) => {
                    best = Some(verdict)
                }
                Some(_) => {}
                None => unseen = true,
            }
        }
        // The side that is out of view may be the one that is doing it.
        best.filter(|best| best.accepted() || !unseen)
    }

    /// The sides that a player with this allowance may lead with. With none, they cannot do the posture.
    pub fn sides(&self, allowance: &Allowance) -> impl Iterator<Item = Side> {
        let asked =
            move |side| !self.has_a_side() || allowance.side.is_none_or(|only| only == side);
        Side::BOTH
            .into_iter()
            .filter(move |&side| asked(side) && self.can_lead(side, allowance))
    }

    /// Whether one of the two could pass for the other when it is done exactly as Max does it.
    pub fn is_confused_with(&self, other: &Posture) -> bool {
        let accepts = |judge: &Posture, done: &Posture| {
            judge
                .judge(&done.shown, &Allowance::default())
                .is_some_and(|verdict| verdict.accepted())
        };
        !self.is_movement()
            && !other.is_movement()
            && (accepts(self, other) || accepts(other, self))
    }

    fn can_be_seen(&self, body: &NormalisedBody, side: Side) -> bool {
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
        let errors = self
            .checks
            .iter()
            .zip(&self.ideals)
            .filter_map(|(check, &ideal)| {
                let limb =
                    Some(check.limb(side)).filter(|limb| !allowance.left_out.contains(limb))?;
                Some((
                    check.error(check.measure(body, side, &self.shown)?, ideal),
                    limb,
                ))
            });
        let (error, worst) = errors.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Verdict {
            quality: quality(error / allowance.tolerance),
            side: Some(side),
            worst,
        })
    }
}

/// Falls in a line to 0.5 at the limit and never quite reaches 0, so that two poor tries still compare.
fn quality(error: f32) -> f32 {
    if error <= 1.0 {
        1.0 - error / 2.0
    } else {
        0.5 / (error * error)
    }
}
