//! Facial expressions, and how blinking and speech change them.

use glam::FloatExt;
use serde::Deserialize;

use crate::{Mouth, animation::pseudo_random};

/// What a face is doing. `content/max/moods.ron` explains the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Expression {
    pub lids: f32,
    pub droop: f32,
    pub squint: f32,
    pub stare: f32,
    pub gaze_x: f32,
    pub gaze_y: f32,
    pub brow_raise: f32,
    pub brow_worry: f32,
    pub brow_skew: f32,
    pub smile: f32,
    pub mouth_open: f32,
    pub mouth_width: f32,
    pub blush: f32,
    pub tilt: f32,
    pub nod: f32,
}

/// There is one blink in each period of this many seconds, at a moment that varies.
const BLINK_EVERY_S: f64 = 3.7;
const BLINK_S: f32 = 0.2;

impl Expression {
    /// The expression `amount` of the way to `other`.
    pub fn toward(self, other: Self, amount: f32) -> Self {
        macro_rules! blend {
            ($($field:ident),*) => { Self { $($field: self.$field.lerp(other.$field, amount)),* } };
        }
        blend!(
            lids,
            droop,
            squint,
            stare,
            gaze_x,
            gaze_y,
            brow_raise,
            brow_worry,
            brow_skew,
            smile,
            mouth_open,
            mouth_width,
            blush,
            tilt,
            nod
        )
    }

    /// This expression with the blinks and small movements of the eyes that belong to `time_s`.
    pub fn with_eye_movements(mut self, time_s: f64) -> Self {
        let period = (time_s / BLINK_EVERY_S).floor();
        let into_period_s = (time_s - period * BLINK_EVERY_S) as f32;
        let since_blink_s = into_period_s - 1.2 - 2.0 * pseudo_random(period as u32, 0);
        self.lids *= ((since_blink_s / BLINK_S * 2.0 - 1.0).abs() * 1.25 - 0.25).clamp(0.0, 1.0);
        self.gaze_x += 0.012 * ((time_s * 0.9).sin() as f32 * 6.0).clamp(-1.0, 1.0);
        self
    }

    /// This expression with the lips that speech asks for. The mood's smile stays in their corners.
    pub fn speaking(mut self, mouth: Mouth) -> Self {
        let [open, wide, round] = [mouth.open, mouth.wide, mouth.round]
            .map(|amount| if amount > 0.0 { amount.min(1.0) } else { 0.0 });
        let speech = ((open + wide + round) * 4.0).min(1.0);
        self.mouth_open = self
            .mouth_open
            .lerp(0.03 + 0.27 * open + 0.04 * wide + 0.07 * round, speech);
        self.mouth_width = self
            .mouth_width
            .lerp((0.23 + 0.1 * wide).lerp(0.1, round), speech);
        self.smile *= 1.0 - 0.9 * round;
        self.brow_raise += 0.025 * open;
        self
    }
}
