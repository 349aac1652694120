//! Timing.

use std::time::{Duration, Instant};

use rustix::time::{ClockId, clock_gettime};

/// How long one piece of work took.
pub struct Timing {
    /// The CPU time that this thread spent on it.
    pub cpu: Duration,
    /// The time that went by.
    pub elapsed: Duration,
}

/// The times of many runs of the same piece of work.
#[derive(Default)]
pub struct Samples {
    times: Vec<Duration>,
}

/// Does `work`, and returns its result and how long it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Timing) {
    let cpu_before = thread_cpu_time();
    let began = Instant::now();
    let result = work();
    let timing = Timing {
        cpu: thread_cpu_time() - cpu_before,
        elapsed: began.elapsed(),
    };
    (result, timing)
}

fn thread_cpu_time() -> Duration {
    Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default()
}

/// The CPU time that all of the program's threads have spent.
pub fn process_cpu_time() -> Duration {
    Duration::try_from(clock_gettime(ClockId::ProcessCPUTime)).unwrap_or_default()
}

impl Samples {
    pub fn add(&mut self, time: Duration) {
        self.times.push(time);
    }

    /// Does `work`, and keeps its CPU time.
    pub fn measure_cpu<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (result, timing) = timed(work);
        self.times.push(timing.cpu);
        result
    }

    /// Does `work`, and keeps the time that went by.
    pub fn measure_elapsed<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (result, timing) = timed(work);
        self.times.push(timing.elapsed);
        result
    }

    pub fn mean_ms(&self) -> f64 {
        let total: Duration = self.times.iter().sum();
        total.as_secs_f64() * 1000.0 / self.times.len() as f64
    }

    pub fn median_ms(&mut self) -> f64 {
        self.quantile_ms(0.5)
    }

    /// The time that `share` of the runs stayed within, in milliseconds.
    pub fn quantile_ms(&mut self, share: f64) -> f64 {
        self.times.sort();
        let last = self.times.len().saturating_sub(1);
        let index = (last as f64 * share).round() as usize;
        self.times
            .get(index)
            .map_or(0.0, |time| time.as_secs_f64() * 1000.0)
    }
}
