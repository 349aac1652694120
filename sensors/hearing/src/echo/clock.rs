//! Follows the loudspeaker's clock, which runs a little faster or slower than the microphone's.
//!
//! A foretold echo that is slightly early or late leaves its own slope behind. That measures the
//! error in every block, and a Kalman filter follows both the offset and its drift.

use rustfft::num_complex::Complex32;

use crate::BLOCK;

pub struct Clock {
    /// What to add to a heard sample's number to get that of the played one.
    offset: f64,
    /// How much the offset changes with each block.
    drift: f64,
    offset_variance: f64,
    drift_variance: f64,
    covariance: f64,
}

/// Clocks differ by up to about 200 parts in a million.
const USUAL_DRIFT: f64 = 200e-6 * BLOCK as f64;
/// How much the variances grow with each block.
const OFFSET_WANDER: f64 = 1e-4;
const DRIFT_WANDER: f64 = 3e-8;
/// Neighbouring frequencies and blocks mostly share their errors, so each counts for only this much.
const INDEPENDENCE: f64 = 0.03;

impl Clock {
    pub fn new(offset: i64) -> Self {
        Self {
            offset: offset as f64,
            drift: 0.0,
            offset_variance: 0.0,
            drift_variance: USUAL_DRIFT.powi(2),
            covariance: 0.0,
        }
    }

    pub fn offset(&self) -> f64 {
        self.offset
    }

    /// Moves to an offset that is right to within a sample or two. The drift is kept.
    pub fn jump(&mut self, offset: i64) {
        self.offset = offset as f64;
        self.offset_variance = 1.0;
        self.covariance = 0.0;
    }

    /// Moves on by one block.
    pub fn advance(&mut self) {
        self.offset += self.drift;
        self.offset_variance += 2.0 * self.covariance + self.drift_variance + OFFSET_WANDER;
        self.covariance += self.drift_variance;
        self.drift_variance += DRIFT_WANDER;
    }

    /// Corrects the offset by how much of the echo's `slope` is in the `error`. Each frequency
    /// counts for less, the more power was `expected` there anyway.
    pub fn correct(&mut self, slope: &[Complex32], error: &[Complex32], expected: &[f32]) {
        let mut pull = 0.0;
        let mut information = 0.0;
        for ((slope, error), expected) in slope.iter().zip(error).zip(expected) {
            pull += f64::from((slope.conj() * error).re / expected);
            information += f64::from(slope.norm_sqr() / expected);
        }
        pull *= INDEPENDENCE;
        information *= INDEPENDENCE;
        let caution = 1.0 + information * self.offset_variance;
        self.offset += self.offset_variance * pull / caution;
        self.drift += self.covariance * pull / caution;
        self.drift_variance -= self.covariance.powi(2) * information / caution;
        self.covariance /= caution;
        self.offset_variance /= caution;
    }
}
