//! The vector operations for any processor, written without special instructions.

use std::{array, ptr};

use bytemuck::cast;
use half::f16;

use super::Simd;

/// Plain arithmetic on four floats, which the compiler turns into the target's baseline vector
/// instructions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

/// The SSE type serves only as a container. If sums are held in arrays, the compiler splits them
/// between registers and shuffles them at every step.
#[cfg(target_arch = "x86_64")]
type Four = std::arch::x86_64::__m128;
#[cfg(not(target_arch = "x86_64"))]
type Four = [f32; 4];

#[inline(always)]
fn lanewise(a: Four, b: Four, operation: impl Fn(f32, f32) -> f32) -> Four {
    let a: [f32; 4] = cast(a);
    let b: [f32; 4] = cast(b);
    cast::<[f32; 4], _>(array::from_fn(|i| operation(a[i], b[i])))
}

impl Simd for Portable {
    type Vector = Four;
    const LANES: usize = 4;
    const SUMS: usize = 9;

    #[inline(never)]
    fn enter(self, kernel: impl FnOnce()) {
        kernel();
    }

    #[inline(always)]
    fn splat(self, value: f32) -> Four {
        cast([value; 4])
    }

    #[inline(always)]
    fn add(self, a: Four, b: Four) -> Four {
        lanewise(a, b, |a, b| a + b)
    }

    // `f32::mul_add` would be a library call on a processor without the instruction.
    #[inline(always)]
    fn mul_add(self, a: Four, b: Four, c: Four) -> Four {
        self.add(lanewise(a, b, |a, b| a * b), c)
    }

    #[inline(always)]
    fn relu6(self, a: Four) -> Four {
        lanewise(a, self.splat(6.0), |a, most| a.clamp(0.0, most))
    }

    #[inline(always)]
    fn prefetch(self, _: *const u8) {}

    #[inline(always)]
    unsafe fn load(self, from: *const f32, lanes: usize) -> Four {
        let mut value = self.splat(0.0);
        // SAFETY: the caller vouches for `lanes` floats, and they fit in `value`.
        unsafe { ptr::copy_nonoverlapping(from, (&raw mut value).cast(), lanes) };
        value
    }

    #[inline(always)]
    unsafe fn load_half_precision(self, from: *const f16) -> Four {
        // SAFETY: the caller vouches for four half-precision numbers.
        cast(unsafe { from.cast::<[f16; 4]>().read() }.map(f16::to_f32))
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut f32, lanes: usize, value: Four) {
        // SAFETY: the caller vouches for `lanes` floats, and `value` has as many.
        unsafe { ptr::copy_nonoverlapping((&raw const value).cast(), to, lanes) };
    }
}
