//! How promptly a session's frames were judged.

use std::time::Duration;

use records::{Percentiles, Speed};

use crate::people::Timing;

/// Counts frames and their delays. It takes the same memory however long it runs.
#[derive(Default)]
pub struct Meter {
    /// The time from a frame's capture to the game's decision.
    latency: Histogram,
    /// The tracker's part of that time.
    tracking: Histogram,
    dropped: u32,
    age: Duration,
}

/// How many times each tenth of a millisecond was seen. The last counts all that took longer.
#[derive(Default)]
struct Histogram(Vec<u32>);

const TENTHS: usize = 5000;

impl Meter {
    pub fn advance(&mut self, dt: Duration) {
        self.age += dt;
    }

    pub fn age(&self) -> Duration {
        self.age
    }

    pub fn frame(&mut self, latency: Duration, timing: &Timing) {
        self.latency.add(latency);
        self.tracking.add(timing.tracking);
        self.dropped += timing.arrival.dropped;
    }

    /// The figures for a log's last line; `None` if no frame was timed.
    pub fn summary(&self) -> Option<Speed> {
        Some(Speed {
            fps: (self.fps() * 10.0).round() / 10.0,
            dropped: self.dropped,
            latency_ms: self.latency.percentiles()?,
            tracking_ms: self.tracking.percentiles()?,
        })
    }

    /// The same figures as [`Meter::summary`], for the screen.
    pub fn line(&self) -> String {
        let [latency, tracking] =
            [&self.latency, &self.tracking].map(|histogram| histogram.ms(0.5).unwrap_or(0.0));
        format!(
            "{:.0} fps, {} dropped; tracking {tracking} ms, decided in {latency} ms",
            self.fps(),
            self.dropped
        )
    }

    fn fps(&self) -> f64 {
        f64::from(self.latency.0.iter().sum::<u32>()) / self.age.as_secs_f64().max(1e-3)
    }
}

impl Histogram {
    fn add(&mut self, time: Duration) {
        self.0.resize(TENTHS, 0);
        self.0[(time.as_micros() / 100).min(TENTHS as u128 - 1) as usize] += 1;
    }

    fn percentiles(&self) -> Option<Percentiles> {
        Some(Percentiles {
            median: self.ms(0.5)?,
            p99: self.ms(0.99)?,
        })
    }

    /// The time within which `share` of all the times lie.
    fn ms(&self, share: f64) -> Option<f64> {
        let wanted = share * f64::from(self.0.iter().sum::<u32>());
        let mut seen = 0;
        let tenths = self.0.iter().position(|count| {
            seen += count;
            f64::from(seen) >= wanted
        });
        Some(tenths? as f64 / 10.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::people::Arrival;

    #[test]
    fn the_summary_has_the_rate_the_drops_and_both_percentiles() {
        let mut meter = Meter::default();
        assert_eq!(meter.summary(), None);
        for frame in 1..=200 {
            let arrival = Arrival {
                captured: Duration::ZERO,
                dequeued: Duration::ZERO,
                dropped: u32::from(frame == 9),
                overdue: 0,
            };
            let timing = Timing {
                arrival,
                tracking: Duration::from_millis(7),
            };
            meter.frame(
                Duration::from_millis(if frame == 200 { 9000 } else { frame }),
                &timing,
            );
            meter.advance(Duration::from_millis(40));
        }
        let expected = Speed {
            fps: 25.0,
            dropped: 1,
            latency_ms: Percentiles {
                median: 100.0,
                p99: 198.0,
            },
            tracking_ms: Percentiles {
                median: 7.0,
                p99: 7.0,
            },
        };
        assert_eq!(meter.summary(), Some(expected));
    }
}
