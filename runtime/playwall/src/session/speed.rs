//! Watching play's speed: for the governor, for the log and for the therapist's key.

use std::time::Duration;

use serde_json::{Value, json};

use super::governor::{Governor, Level};
use super::meter::Meter;
use crate::eyes::Timing;

pub struct Speed {
    governor: Governor,
    session: Meter,
    /// The second that is going by, and what was made of the one before.
    second: Meter,
    line: String,
    /// The line is on the screen.
    pub is_shown: bool,
}

impl Speed {
    pub fn new(draws: bool) -> Self {
        let (session, second) = Default::default();
        Self {
            governor: Governor::new(draws),
            session,
            second,
            line: "measuring…".into(),
            is_shown: false,
        }
    }

    pub fn level(&self) -> Level {
        self.governor.level()
    }

    /// Takes in a step, which ended at `now` on the monotonic clock and may have judged a new frame.
    /// True if the level has changed.
    pub fn step(
        &mut self,
        dt: Duration,
        now: Duration,
        frame: Option<Timing>,
        late_pictures: u32,
    ) -> bool {
        if let Some(timing) = frame {
            let latency = now.saturating_sub(timing.captured);
            self.governor.frame(latency, timing.dropped);
            [&mut self.session, &mut self.second]
                .into_iter()
                .for_each(|meter| meter.frame(latency, &timing));
        }
        [&mut self.session, &mut self.second]
            .into_iter()
            .for_each(|meter| meter.advance(dt));
        if self.second.age() >= Duration::from_secs(1) {
            let Level { detail, lite } = self.level();
            let network = if lite { "lite" } else { "full" };
            self.line = format!(
                "{}; {network} network, drawn at {:.0}%",
                std::mem::take(&mut self.second).line(),
                detail * 100.0
            );
        }
        self.governor.advance(dt, late_pictures).is_some()
    }

    /// Measures a new session from nothing.
    pub fn restart(&mut self) {
        self.session = Meter::default();
    }

    pub fn summary(&self) -> Option<Value> {
        self.session.summary()
    }

    /// The log's line for the present level.
    pub fn level_line(&self, t: f64) -> Value {
        let Level { detail, lite } = self.level();
        let detail = (f64::from(detail) * 100.0).round() / 100.0;
        json!({ "t": t, "event": "governor", "network": if lite { "lite" } else { "full" }, "drawing": detail })
    }

    pub fn has_stepped_down(&self) -> bool {
        self.level()
            != Level {
                detail: 1.0,
                lite: false,
            }
    }

    /// What was made of the last second.
    pub fn latest(&self) -> &str {
        &self.line
    }

    pub fn line(&self) -> Option<String> {
        self.is_shown.then(|| self.line.clone())
    }
}
