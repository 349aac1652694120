//! The vector operations in WebAssembly, which a browser translates for its own processor.

use std::arch::wasm32::*;

use half::f16;

use super::{SQUARE, Simd};

/// WebAssembly's vectors of four lanes, with the multiply-add of relaxed SIMD. A browser that lacks
/// either refuses the whole module.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Simd for Portable {
    type Vector = v128;
    const LANES: usize = 4;
    // Chromium has 15 registers to give out on x86. With twelve sums it spills some, and a frame
    // takes half as long again.
    const SUMS: usize = 9;

    #[inline(always)]
    fn enter(self, kernel: impl FnOnce()) {
        #[target_feature(enable = "simd128,relaxed-simd")]
        #[inline(never)]
        fn enabled(kernel: impl FnOnce()) {
            kernel();
        }
        enabled(kernel);
    }

    #[inline(always)]
    fn splat(self, value: f32) -> v128 {
        f32x4_splat(value)
    }

    #[inline(always)]
    fn add(self, a: v128, b: v128) -> v128 {
        f32x4_add(a, b)
    }

    // The browser fuses this if the processor can.
    #[inline(always)]
    fn mul_add(self, a: v128, b: v128, c: v128) -> v128 {
        f32x4_relaxed_madd(a, b, c)
    }

    // The plain minimum and maximum take several instructions each, because of their rules for NaN.
    #[inline(always)]
    fn relu6(self, a: v128) -> v128 {
        f32x4_pmin(f32x4_pmax(a, self.splat(0.0)), self.splat(6.0))
    }

    #[inline(always)]
    fn prefetch(self, _: *const u8) {}

    #[inline(always)]
    unsafe fn load(self, from: *const f32, lanes: usize) -> v128 {
        // SAFETY: the caller vouches for `lanes` floats, and no more are read.
        unsafe {
            if lanes == Self::LANES {
                return v128_load(from.cast());
            }
            let lane = |at: usize| if at < lanes { *from.add(at) } else { 0.0 };
            f32x4(lane(0), lane(1), lane(2), 0.0)
        }
    }

    #[inline(always)]
    unsafe fn load_half_precision(self, from: *const f16) -> v128 {
        // SAFETY: the caller vouches for four half-precision numbers.
        let [a, b, c, d] = unsafe { from.cast::<[f16; 4]>().read() }.map(f16::to_f32);
        f32x4(a, b, c, d)
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut f32, lanes: usize, value: v128) {
        // SAFETY: the caller vouches for `lanes` floats, and no more are written.
        unsafe {
            if lanes == Self::LANES {
                return v128_store(to.cast(), value);
            }
            if lanes > 0 {
                *to = f32x4_extract_lane::<0>(value);
            }
            if lanes > 1 {
                *to.add(1) = f32x4_extract_lane::<1>(value);
            }
            if lanes > 2 {
                *to.add(2) = f32x4_extract_lane::<2>(value);
            }
        }
    }

    #[inline(always)]
    unsafe fn transpose(self, from: *const f32, from_pitch: usize, to: *mut f32, to_pitch: usize) {
        for top in (0..SQUARE).step_by(Self::LANES) {
            for left in (0..SQUARE).step_by(Self::LANES) {
                // SAFETY: this quarter lies within the squares that the caller vouches for.
                unsafe {
                    let mut rows = [self.splat(0.0); 4];
                    for r in 0..4 {
                        rows[r] = v128_load(from.add((top + r) * from_pitch + left).cast());
                    }
                    let columns = interleaved(interleaved(rows));
                    for c in 0..4 {
                        v128_store(to.add((left + c) * to_pitch + top).cast(), columns[c]);
                    }
                }
            }
        }
    }
}

/// Takes floats from the square's upper and lower half in turn. Doing so twice transposes it.
#[inline(always)]
fn interleaved([a, b, c, d]: [v128; 4]) -> [v128; 4] {
    [
        i32x4_shuffle::<0, 4, 1, 5>(a, c),
        i32x4_shuffle::<2, 6, 3, 7>(a, c),
        i32x4_shuffle::<0, 4, 1, 5>(b, d),
        i32x4_shuffle::<2, 6, 3, 7>(b, d),
    ]
}
