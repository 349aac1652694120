//! Timing.

use std::time::{Duration, Instant};

use rustix::time::{ClockId, clock_gettime};

/// Times of one piece of work.
#[derive(Default)]
pub struct Laps(Vec<Duration>);

/// Does `work`, and gives the CPU time that this thread spent on it and the time that went by.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, [Duration; 2]) {
    let cpu = || Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default();
    let cpu_before = cpu();
    let began = Instant::now();
    let result = work();
    (result, [cpu() - cpu_before, began.elapsed()])
}

impl Laps {
    /// Does `work`, and keeps its CPU time.
    pub fn cpu<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (result, [cpu, _]) = timed(work);
        self.0.push(cpu);
        result
    }

    /// Does `work`, and keeps the time that went by.
    pub fn wall<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (result, [_, wall]) = timed(work);
        self.0.push(wall);
        result
    }

    /// The time that `share` of the laps stayed within, in milliseconds.
    pub fn ms(&mut self, share: f64) -> f64 {
        self.0.sort();
        let at = (self.0.len().saturating_sub(1) as f64 * share).round() as usize;
        self.0.get(at).map_or(0.0, |lap| lap.as_secs_f64() * 1000.0)
    }
}
