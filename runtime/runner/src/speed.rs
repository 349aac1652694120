//! Measures how well the machine keeps up with play. The governor acts on the figures, the log
//! keeps them, and a key shows them.

mod governor;
mod meter;

use std::time::Duration;

use records::{Entry, LogLine, Network, Quality, Speed};

use self::governor::{Governor, Level};
use self::meter::Meter;
use crate::people::Timing;

pub struct SpeedMonitor {
    governor: Governor,
    session: Meter,
    /// Measures the second that is going by.
    second: Meter,
    /// The figures of the second before, in words.
    line: String,
    /// The line is on the screen.
    pub is_shown: bool,
}

impl SpeedMonitor {
    pub fn new(draws: bool) -> Self {
        Self {
            governor: Governor::new(draws),
            session: Meter::default(),
            second: Meter::default(),
            line: "measuring…".into(),
            is_shown: false,
        }
    }

    pub fn level(&self) -> Level {
        self.governor.level()
    }

    /// Takes in a step, which ended at `now` on the monotonic clock and may have judged a new
    /// frame. True if the level has changed.
    pub fn step(
        &mut self,
        dt: Duration,
        now: Duration,
        frame: Option<Timing>,
        late_pictures: u32,
    ) -> bool {
        if let Some(timing) = frame {
            let arrival = timing.arrival;
            // Less detail does nothing for the time that a frame spends in the camera and the
            // cable. The log has the whole delay, since that is what the child meets.
            let own_delay = now.saturating_sub(arrival.dequeued);
            self.governor.frame(own_delay, arrival.overdue);
            let latency = now.saturating_sub(arrival.captured);
            for meter in [&mut self.session, &mut self.second] {
                meter.frame(latency, &timing);
            }
        }
        for meter in [&mut self.session, &mut self.second] {
            meter.advance(dt);
        }
        if self.second.age() >= Duration::from_secs(1) {
            let Level { detail, lite } = self.level();
            let network = if lite { "lite" } else { "full" };
            let figures = std::mem::take(&mut self.second).line();
            self.line = format!(
                "{figures}; {network} network, drawn at {:.0}%",
                detail * 100.0
            );
        }
        self.governor.advance(dt, late_pictures).is_some()
    }

    /// Measures a new session from nothing.
    pub fn restart(&mut self) {
        self.session = Meter::default();
    }

    pub fn summary(&self) -> Option<Speed> {
        self.session.summary()
    }

    /// The log's line for the present level.
    pub fn level_line(&self, t: f64) -> LogLine {
        let Level { detail, lite } = self.level();
        let entry = Entry::Governor(Quality {
            network: if lite { Network::Lite } else { Network::Full },
            drawing: (f64::from(detail) * 100.0).round() / 100.0,
        });
        LogLine { t, entry }
    }

    pub fn has_stepped_down(&self) -> bool {
        self.level()
            != Level {
                detail: 1.0,
                lite: false,
            }
    }

    /// The figures of the last whole second, in words.
    pub fn latest(&self) -> &str {
        &self.line
    }
}
