//! How loud the microphone's sound is.

use std::time::Duration;

/// Rises at once and falls slowly, so that a short word can be seen on a meter.
#[derive(Default)]
pub struct LevelMeter {
    level_db: Option<f32>,
    /// How long no samples have come.
    starved_for: Duration,
}

/// The level of samples that are all zero.
const SILENCE_DB: f32 = -100.0;
const FALL_DB_PER_S: f32 = 40.0;
/// A microphone that gives no samples for this long has gone.
const GONE_AFTER: Duration = Duration::from_secs(2);

impl LevelMeter {
    /// The root mean square, in decibels from full scale. `None` while no samples are coming.
    pub fn level_db(&self) -> Option<f32> {
        self.level_db
    }

    /// Takes the samples that came in the last `dt`.
    pub fn advance(&mut self, dt: Duration, samples: &[f32]) {
        if samples.is_empty() {
            self.starved_for += dt;
            if self.starved_for >= GONE_AFTER {
                self.level_db = None;
            }
            return;
        }
        let elapsed = std::mem::take(&mut self.starved_for) + dt;
        let fall_db = FALL_DB_PER_S * elapsed.as_secs_f32();
        let fallen_db = self.level_db.unwrap_or(SILENCE_DB) - fall_db;
        let energy: f32 = samples.iter().map(|sample| sample * sample).sum();
        let new_db = 10.0 * (energy / samples.len() as f32).log10();
        self.level_db = Some(new_db.max(fallen_db).clamp(SILENCE_DB, 0.0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_rises_at_once_falls_slowly_and_goes_with_the_microphone() {
        let mut meter = LevelMeter::default();
        let mut after = |ms: u64, samples: &[f32]| {
            meter.advance(Duration::from_millis(ms), samples);
            meter.level_db().map(f32::round)
        };
        assert_eq!(after(20, &[]), None);
        assert_eq!(after(20, &[0.0; 4]), Some(-100.0));
        assert_eq!(after(20, &[0.1, -0.1]), Some(-20.0));
        assert_eq!(after(250, &[]), Some(-20.0));
        assert_eq!(after(250, &[0.0; 4]), Some(-40.0));
        assert_eq!(after(2000, &[]), None);
    }
}
