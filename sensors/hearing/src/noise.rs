//! White noise that is the same every time.

#[derive(Default)]
pub struct Noise(u64);

impl Noise {
    /// The next sample, from -1 to 1.
    pub fn sample(&mut self) -> f32 {
        // This is Knuth's linear congruential generator, whose high bits are the most random.
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005);
        self.0 = self.0.wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 40) as f32 / (1 << 23) as f32 - 1.0
    }
}
