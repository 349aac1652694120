//! One row of a bilinear resize.

use super::{Simd, Target};

/// The two neighbours of a position along one axis, and their shares.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tap {
    pub at: [usize; 2],
    pub shares: [f32; 2],
}

/// Fills `target` from two `rows` of pixels, which have as many channels as the target. `shares`
/// weighs the two rows, and `columns` says which pixels of a row each output pixel mixes.
pub(crate) fn blend<S: Simd>(
    simd: S,
    rows: [&[f32]; 2],
    shares: [f32; 2],
    columns: &[Tap],
    mut target: Target,
) {
    let vectors = target.check::<S>();
    let channels = target.channels;
    let width = rows[0].len().min(rows[1].len()) / channels;
    assert!(
        columns.len() == target.pixels
            && columns.iter().all(|tap| tap.at[0].max(tap.at[1]) < width)
    );
    simd.enter(
        #[inline(always)]
        || {
            for (pixel, tap) in columns.iter().enumerate() {
                let mut corners = [(rows[0].as_ptr(), simd.splat(0.0)); 4];
                for i in 0..4 {
                    let corner = rows[i / 2].as_ptr().wrapping_add(tap.at[i % 2] * channels);
                    corners[i] = (corner, simd.splat(shares[i / 2] * tap.shares[i % 2]));
                }
                for vector in 0..vectors {
                    let mut sum = simd.splat(0.0);
                    let lanes = S::LANES.min(channels - vector * S::LANES);
                    // SAFETY: these lanes are channels of pixels that the rows and the target were
                    // checked to hold.
                    unsafe {
                        for (corner, share) in corners {
                            sum = simd.mul_add(
                                simd.load(corner.add(vector * S::LANES), lanes),
                                share,
                                sum,
                            );
                        }
                        target.put(simd, pixel, vector, [[sum]]);
                    }
                }
            }
        },
    );
}
