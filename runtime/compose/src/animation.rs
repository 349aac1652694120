//! Curves and repeatable random numbers, with which the stage animates things.

/// Rises smoothly from 0 to 1 as `x` goes from `from` to `to`.
pub fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Grows from 0 to 1 as `t` does, with a little overshoot.
pub fn ease_out_back(t: f32) -> f32 {
    let left = t.clamp(0.0, 1.0) - 1.0;
    1.0 + left * left * (2.2 * left + 1.2)
}

/// A sine wave from -1 to 1 that stays exact however long the game has run.
pub fn sine_wave(time_s: f64, period_s: f64) -> f32 {
    ((time_s / period_s).fract() as f32 * std::f32::consts::TAU).sin()
}

/// A number from 0 to 1 that looks random and depends only on `seed` and `draw`.
pub fn pseudo_random(seed: u32, draw: u32) -> f32 {
    let stir = |bits: u32| (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    let mixed = stir(seed.wrapping_add(0x9e37_79b9)) ^ draw.wrapping_mul(0x85eb_ca6b);
    let top_24_bits = stir(stir(mixed)) >> 8;
    top_24_bits as f32 / (1 << 24) as f32
}
