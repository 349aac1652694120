//! Measures a body at one moment of a movement.

use super::Allowance;
use crate::posture::{Check, Movement};
use crate::{Limb, NormalisedBody, Posture, Side};

/// A body at one moment, with what it is measured against.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub posture: &'a Posture,
    pub movement: &'a Movement,
    pub body: &'a NormalisedBody,
    pub sides: &'a [Side],
    pub allowance: &'a Allowance,
}

/// When both sides move together, the weaker needs only this share of the smallest accepted swing.
const WEAKER_SIDE: f32 = 0.6;

impl Moment<'_> {
    /// The measurements, in the order of `StrokeCounter::values`. `None` unless everything that
    /// matters is in view.
    pub fn values(&self) -> Option<Vec<f32>> {
        let is_in_view = |&side: &Side| self.posture.can_be_seen(self.body, side);
        if !self.sides.iter().all(is_in_view) {
            return None;
        }
        let mut values = vec![0.0];
        for (check, side) in self.on_each_side(&self.movement.swings) {
            values.push(self.measure(check, side)?);
        }
        let rhythm: f32 = values.get(1..=self.sides.len())?.iter().sum();
        values[0] = rhythm * self.movement.reach.signum() / self.sides.len() as f32;
        for (check, side) in self.on_each_side(&self.movement.steady) {
            values.push(self.measure(check, side).unwrap_or(0.0));
        }
        Some(values)
    }

    fn measure(&self, check: &Check, side: Side) -> Option<f32> {
        check.measure(self.body, side, &self.posture.shown)
    }

    /// The limb whose swing sets the rhythm.
    pub fn rhythm_limb(&self) -> Option<Limb> {
        let swing = self.movement.swings.first()?;
        Some(swing.limb(*self.sides.first()?))
    }

    /// The smallest accepted change in the swing at `index`, on this body.
    pub fn least_swing(&self, index: usize) -> f32 {
        let Some(swing) = self.movement.swings.get(index) else {
            return 0.0;
        };
        // Only the swing that sets the rhythm may be faint.
        let faint = if index == 0 {
            self.movement.faint
        } else {
            None
        };
        let share = faint.unwrap_or(1.0) / self.allowance.tolerance;
        swing.least_change(self.body) * share
    }

    /// A limb that has moved too little in this stroke, or too much.
    pub fn limb_out_of_range(&self, ranges: &[[f32; 2]]) -> Option<Limb> {
        let mut changes = ranges.iter().skip(1).map(|[low, high]| high - low);
        let slack = if self.sides.len() > 1 {
            WEAKER_SIDE
        } else {
            1.0
        };
        for (at, (check, side)) in self.on_each_side(&self.movement.swings).enumerate() {
            if changes.next()? < slack * self.least_swing(at / self.sides.len()) {
                return Some(check.limb(side));
            }
        }
        self.straying_limb(ranges, 1.0)
    }

    /// A limb that has changed by more than `room` times what a steady check allows.
    pub fn straying_limb(&self, ranges: &[[f32; 2]], room: f32) -> Option<Limb> {
        let swings = self.movement.swings.len() * self.sides.len();
        let changes = ranges.iter().skip(1 + swings).map(|[low, high]| high - low);
        for ((check, side), change) in self.on_each_side(&self.movement.steady).zip(changes) {
            if change > check.limit() * room * self.allowance.tolerance {
                return Some(check.limb(side));
            }
        }
        None
    }

    /// The limb of the first of `checks` that does not hold.
    pub fn failing_limb(&self, checks: &[Check]) -> Option<Limb> {
        for (check, side) in self.on_each_side(checks) {
            let limb = check.limb(side);
            if self.allowance.left_out.contains(&limb) {
                continue;
            }
            if let Some(measured) = self.measure(check, side)
                && !self.admits(check, measured)
            {
                return Some(limb);
            }
        }
        None
    }

    /// Whether `measured` passes `check`. A raised tolerance widens the margin that Max's own pose
    /// leaves, as it does for a posture.
    fn admits(&self, check: &Check, measured: f32) -> bool {
        let tolerance = self.allowance.tolerance;
        if check.error(measured, check.limit()) <= tolerance {
            return true;
        }
        let shown = &self.posture.shown;
        let ideal = check.measure(shown, Side::Left, shown);
        tolerance > 1.0 && ideal.is_some_and(|ideal| check.error(measured, ideal) <= tolerance)
    }

    fn on_each_side<'c>(&self, checks: &'c [Check]) -> impl Iterator<Item = (&'c Check, Side)> {
        checks
            .iter()
            .flat_map(|check| self.sides.iter().map(move |&side| (check, side)))
    }
}
