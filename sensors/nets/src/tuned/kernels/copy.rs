//! Copies of a few floats a pixel, which are too short to pay for a call to `memcpy` each.

use super::{Pixels, Simd, Target};

/// Writes the pixels of `input` to `target` as they are, without the target's epilogue.
pub(crate) fn copy<S: Simd>(simd: S, input: Pixels, target: Target) {
    let vectors = target.check::<S>();
    assert!(input.len == target.channels);
    input.check(target.pixels);
    simd.enter(
        #[inline(always)]
        || {
            let from = input.values.as_ptr();
            let to = target.values.as_mut_ptr();
            let pitch = target.pitch;
            for vector in 0..vectors {
                let lanes = S::LANES.min(input.len - vector * S::LANES);
                let plane = vector * target.plane;
                for pixel in 0..target.pixels {
                    // SAFETY: these lanes are channels of a pixel that input and target were
                    // checked to hold.
                    unsafe {
                        let value =
                            simd.load(from.add(pixel * input.pitch + vector * S::LANES), lanes);
                        simd.store(to.add(pixel * pitch + plane), lanes, value);
                    }
                }
            }
        },
    );
}
