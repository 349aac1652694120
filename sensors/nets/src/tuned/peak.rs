//! Measures the peak arithmetic rate of one core, which benchmarks compare the networks with.

use std::hint::black_box;

use super::Isa;
use super::kernels::{Portable, Simd};

const ROUNDS: usize = 1_000_000;
/// Enough independent sums to fill every multiplier's pipeline, and few enough to stay in
/// registers.
const SUMS: usize = 12;

/// Does nothing but multiply and add for a few milliseconds, and returns the number of
/// multiply-adds.
pub fn multiply_adds() -> u64 {
    match Isa::chosen() {
        #[cfg(target_arch = "x86_64")]
        Isa::Avx512(simd) => spin(simd),
        #[cfg(target_arch = "x86_64")]
        Isa::Avx2(simd) => spin(simd),
        Isa::Portable => spin(Portable),
    }
}

fn spin<S: Simd>(simd: S) -> u64 {
    simd.enter(
        #[inline(always)]
        || {
            let mut sums = black_box([simd.splat(1.0); SUMS]);
            let half = black_box(simd.splat(0.5));
            for _ in 0..ROUNDS {
                for sum in &mut sums {
                    *sum = simd.mul_add(*sum, half, half);
                }
            }
            black_box(sums);
        },
    );
    (ROUNDS * SUMS * S::LANES) as u64
}
