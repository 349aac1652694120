//! Judges how much of the echo is still there after cancelling.

use std::collections::VecDeque;

use rustfft::num_complex::Complex32;

use super::power;
use super::room::Foretold;
use crate::quantile;

#[derive(Default)]
pub struct Trust {
    /// The foretold echo's power, which rises at once and dies away as a room does.
    ringing: f32,
    /// For each recent block with an echo, what was left as a share of it.
    leaks: VecDeque<f32>,
    /// The recent sums of echo times leftover, of the echo squared, and of the leftover squared.
    shared: f32,
    echo: f32,
    left: f32,
    /// The recent sums of the leftover's power, and of the part that no echo could account for.
    total: f32,
    foreign: f32,
}

/// The leak is judged from the last 4 s of echo, and from no less than 0.5 s.
const MOST_LEAKS: usize = 250;
const FEWEST_LEAKS: usize = 30;
/// The blocks in which somebody spoke seem to leak, so the leak is read off among the better ones.
const QUANTILE: f32 = 0.35;
/// Cancelling works if it leaves no more than this share of the echo's power.
const WORST_LEAK: f32 = 0.16;
/// A single block may leak this many times more than usual.
const HEADROOM: f32 = 10.0;
/// The share of its power that a slow room keeps from one block to the next.
const RINGING: f32 = 0.8;
/// How much of the recent sums is kept from one block to the next.
const MEMORY: f32 = 0.92;
const SHORT_MEMORY: f32 = 0.5;
const FOREIGN_SHARE: f32 = 0.35;
/// If the foretold echo explains this share of the leftover, it is itself wrong. A child's voice
/// has next to nothing in common with it.
const ALARMING: f32 = 0.3;

impl Trust {
    /// Takes in a block's foretold echo, and what was left after it was taken away. `noise` is the
    /// power that the microphone always has.
    pub fn observe(&mut self, foretold: &Foretold, left: &[f32], noise: f32) {
        let echo_power = power(&foretold.samples);
        let left_power = power(left);
        self.ringing = echo_power.max(RINGING * self.ringing);
        if echo_power > 0.5 * self.ringing && echo_power > 2.0 * noise {
            self.leaks
                .push_back((left_power - noise).max(0.0) / echo_power);
            if self.leaks.len() > MOST_LEAKS {
                self.leaks.pop_front();
            }
        }
        let products = foretold
            .samples
            .iter()
            .zip(left)
            .map(|(echo, left)| echo * left);
        self.shared = MEMORY * self.shared + products.sum::<f32>() / left.len() as f32;
        self.echo = MEMORY * self.echo + echo_power;
        self.left = MEMORY * self.left + left_power;
    }

    /// Takes in the spectrum of what was left of the block.
    pub fn compare(&mut self, foretold: &Foretold, left: &[Complex32]) {
        self.total *= SHORT_MEMORY;
        self.foreign *= SHORT_MEMORY;
        for (left, echo_power) in left.iter().zip(&foretold.powers) {
            self.total += left.norm_sqr();
            self.foreign += (left.norm_sqr() - echo_power).max(0.0);
        }
    }

    /// Whether much of the leftover lies at frequencies where the echo is weak, as another voice does.
    fn is_foreign(&self) -> bool {
        self.foreign > FOREIGN_SHARE * self.total
    }

    /// Whether the leftover is plainly the echo, as when the television has been turned up or has
    /// skipped some sound.
    pub fn is_alarmed(&self) -> bool {
        let is_considerable = self.left > WORST_LEAK * self.echo;
        is_considerable && self.shared.powi(2) > ALARMING * self.echo * self.left
    }

    /// The most power that the echo may have left in the last block, if cancelling works.
    pub fn ceiling(&self) -> Option<f32> {
        if self.leaks.len() < FEWEST_LEAKS {
            return None;
        }
        let leak = quantile(self.leaks.iter().copied(), QUANTILE)?;
        let ceiling = if self.is_foreign() {
            HEADROOM * leak * self.ringing
        } else {
            f32::INFINITY
        };
        (leak < WORST_LEAK).then_some(ceiling)
    }
}
