//! Keeps a sound device from running faster than real time.

use std::time::Duration;

/// Holds back a device that takes or gives samples as fast as they come, as ALSA's `null` does.
/// Such a device would otherwise keep a core busy and end every spoken line at once.
#[derive(Default)]
pub struct Throttle {
    /// How far the sound that has been handed over is ahead of the clock.
    lead: Duration,
}

/// How far a device may be ahead of the clock, which is room to fill its buffers.
const MOST_LEAD: Duration = Duration::from_millis(250);
/// No real device's clock is this much faster than the computer's, so a real device is never held
/// back for long.
const FASTEST_CLOCK_RATIO: f64 = 1.005;

impl Throttle {
    /// How long to wait after handing over `length` of sound, when the previous call was `elapsed`
    /// ago.
    pub fn delay(&mut self, elapsed: Duration, length: Duration) -> Duration {
        let delay = self
            .lead
            .saturating_sub(elapsed.mul_f64(FASTEST_CLOCK_RATIO));
        self.lead = delay + length;
        delay.saturating_sub(MOST_LEAD)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUFFER: Duration = Duration::from_millis(20);

    #[test]
    fn a_device_without_a_clock_is_held_to_real_time() {
        let mut throttle = Throttle::default();
        let mut delay = Duration::ZERO;
        let mut total = Duration::ZERO;
        for _ in 0..3000 {
            delay = throttle.delay(delay, BUFFER);
            total += delay;
        }
        assert!((59.0..60.0).contains(&total.as_secs_f64()), "{total:?}");
    }

    #[test]
    fn a_real_device_that_runs_a_little_fast_is_never_held() {
        let mut throttle = Throttle::default();
        assert!((0..1_000_000).all(|_| throttle.delay(BUFFER.mul_f64(0.999), BUFFER).is_zero()));
    }
}
