//! Quantiles of a stream of numbers, in constant memory.

/// How often each value has come, to the nearest step.
#[derive(Clone, Debug)]
pub struct Histogram {
    least: f32,
    step: f32,
    counts: [u32; BINS],
    total: u32,
}

const BINS: usize = 101;

impl Histogram {
    /// A value outside the range counts as the nearer end of it.
    pub fn new(least: f32, most: f32) -> Self {
        Self {
            least,
            step: (most - least) / (BINS - 1) as f32,
            counts: [0; BINS],
            total: 0,
        }
    }

    pub fn add(&mut self, value: f32) {
        let bin = ((value - self.least) / self.step).round() as usize;
        self.counts[bin.min(BINS - 1)] += 1;
        self.total += 1;
    }

    pub fn median(&self) -> Option<f32> {
        self.quantile(0.5)
    }

    /// The value below which this `share` of all have been. `None` before the first.
    pub fn quantile(&self, share: f32) -> Option<f32> {
        let wanted = (self.total as f32 * share) as u32;
        let mut so_far = 0;
        for (bin, count) in self.counts.iter().enumerate() {
            so_far += count;
            if so_far > wanted {
                return Some(self.least + bin as f32 * self.step);
            }
        }
        None
    }
}
