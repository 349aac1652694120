//! The 1€ filter (Casiez, Roussel and Vogel, 2012). It smooths a value strongly at rest, and
//! follows it promptly in motion.

use std::f32::consts::TAU;

/// The filter's memory of one number.
#[derive(Clone, Copy, Debug, Default)]
pub struct OneEuro {
    /// The previous value as it came in, or `None` before the first.
    raw: Option<f32>,
    smooth: f32,
    speed: f32,
}

#[derive(Clone, Copy)]
pub struct Tuning {
    /// The cut-off at rest.
    pub rest_hz: f32,
    /// How much each unit of speed adds to the cut-off.
    pub hz_per_speed: f32,
}

const SPEED_CUT_OFF_HZ: f32 = 1.0;

impl OneEuro {
    /// Smooths a value that came `dt_s` after the last. Speed is counted in `unit`s a second.
    pub fn filter(&mut self, value: f32, dt_s: f32, unit: f32, tuning: Tuning) -> f32 {
        let share = |hz: f32| 1.0 / (1.0 + 1.0 / (TAU * hz * dt_s));
        let Some(previous) = self.raw.replace(value) else {
            self.smooth = value;
            return value;
        };
        let speed = (value - previous) / unit / dt_s;
        self.speed += share(SPEED_CUT_OFF_HZ) * (speed - self.speed);
        let cut_off_hz = tuning.rest_hz + tuning.hz_per_speed * self.speed.abs();
        self.smooth += share(cut_off_hz) * (value - self.smooth);
        self.smooth
    }
}
