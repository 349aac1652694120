//! The inner loops, written once over [`Simd`].
//!
//! Each kernel is a safe function: it checks its slices once, then loops over raw pointers.

#![expect(
    unsafe_code,
    reason = "vector instructions, and inner loops without bounds checks"
)]
#![expect(
    clippy::needless_range_loop,
    reason = "constant ranges unroll, so that the arrays stay in registers"
)]

mod blend;
mod copy;
mod depthwise;
mod multiply;
#[cfg(not(target_family = "wasm"))]
mod portable;
mod simd;
#[cfg(target_family = "wasm")]
mod simd128;
mod sparse;
mod target;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use blend::{Tap, blend};
pub(super) use copy::copy;
pub(super) use depthwise::{RowRing, depthwise, has_depthwise};
pub(super) use multiply::{MAX_VECTORS, Pixels, multiply};
#[cfg(not(target_family = "wasm"))]
pub(super) use portable::Portable;
pub(super) use simd::{SQUARE, Simd};
#[cfg(target_family = "wasm")]
pub(super) use simd128::Portable;
pub(super) use sparse::{ChannelGroup, apply_epilogue, transpose};
pub(super) use target::{Epilogue, Target};
#[cfg(target_arch = "x86_64")]
pub(super) use x86::{Avx2, Avx512};

/// The most pixels that a kernel works on at once. Eight sums in flight hide the latency of a
/// multiply-add, and eight pointers fit the integer registers.
pub(super) const MAX_PIXELS: usize = 8;

/// Cuts `0..count` into runs of at most `$most` pixels, as even as can be, and evaluates `$body`
/// for each with its start in `$first` and its length in the constant `$n`.
macro_rules! in_runs {
    ($count:expr, $most:expr, |$first:ident, $n:ident| $body:expr) => {
        in_runs!(@ $count, $most, $first, $n, $body, 8 7 6 5 4 3 2 1)
    };
    (@ $count:expr, $most:expr, $first:ident, $n:ident, $body:expr, $($len:literal)+) => {{
        let mut $first = 0;
        while $first < $count {
            let left = $count - $first;
            let len = if left >= 2 * $most { $most } else if left > $most { left.div_ceil(2) } else { left };
            match len {
                $($len if $len <= $most => {
                    const $n: usize = $len;
                    $body
                })+
                _ => unreachable!(),
            }
            $first += len;
        }
    }};
}
pub(super) use in_runs;
