//! Where a kernel's sums go, and what is done to them on the way.

use super::Simd;

/// What a layer does to its sums before it stores them, in place of the nodes after it. The order
/// is ReLU6, adding the residual if there is one, and ReLU6 again.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Epilogue {
    pub relu6: bool,
    /// Whether ReLU6 is applied after the residual has been added.
    pub relu6_of_sum: bool,
}

/// The channels of a run of pixels. Vector `v` of pixel `p` starts at `p * pitch + v * plane`.
pub(crate) struct Target<'a> {
    pub values: &'a mut [f32],
    pub pixels: usize,
    pub channels: usize,
    pub pitch: usize,
    pub plane: usize,
    pub epilogue: Epilogue,
    /// Values that are added to the result. They are laid out as `values` is.
    pub residual: Option<&'a [f32]>,
}

impl<'a> Target<'a> {
    /// A whole channels-last tensor.
    pub fn new<S: Simd>(
        values: &'a mut [f32],
        channels: usize,
        epilogue: Epilogue,
        residual: Option<&'a [f32]>,
    ) -> Self {
        Self {
            pixels: values.len() / channels,
            values,
            channels,
            pitch: channels,
            plane: S::LANES,
            epilogue,
            residual,
        }
    }

    /// The part of the target that has `pixels` pixels, from `first` on.
    pub fn pixels(&mut self, first: usize, pixels: usize) -> Target<'_> {
        Target {
            pixels,
            ..self.skip(first * self.pitch)
        }
    }

    /// The part of the target that has `channels` channels, from the start of `vector` on.
    pub fn channels(&mut self, vector: usize, channels: usize) -> Target<'_> {
        Target {
            channels,
            ..self.skip(vector * self.plane)
        }
    }

    fn skip(&mut self, floats: usize) -> Target<'_> {
        Target {
            values: &mut self.values[floats..],
            residual: self.residual.map(|all| &all[floats..]),
            ..*self
        }
    }

    /// Panics unless every channel of every pixel lies inside the slices. Returns the vectors in a
    /// pixel.
    #[inline(always)]
    pub(super) fn check<S: Simd>(&self) -> usize {
        assert!(self.pixels > 0 && self.channels > 0 && self.plane >= S::LANES);
        let last = self.channels - 1;
        let end = (self.pixels - 1) * self.pitch + last / S::LANES * self.plane + last % S::LANES;
        assert!(
            end < self.values.len() && self.residual.is_none_or(|residual| end < residual.len())
        );
        last / S::LANES + 1
    }

    /// Applies the epilogue to `sums` and writes them. They are `V` vectors, from `vector` on, of
    /// each of `P` pixels, from `pixel` on.
    ///
    /// # Safety
    /// [`check`](Self::check) has passed, and the target has those pixels and vectors.
    #[inline(always)]
    pub(super) unsafe fn put<S: Simd, const P: usize, const V: usize>(
        &mut self,
        simd: S,
        pixel: usize,
        vector: usize,
        mut sums: [[S::Vector; V]; P],
    ) {
        let start = pixel * self.pitch + vector * self.plane;
        let pitch = self.pitch;
        let plane = self.plane;
        let last_lanes = S::LANES.min(self.channels - (vector + V - 1) * S::LANES);
        if self.epilogue.relu6 {
            relu6(simd, &mut sums);
        }
        if let Some(residual) = self.residual {
            for p in 0..P {
                for v in 0..V {
                    let lanes = if v + 1 == V { last_lanes } else { S::LANES };
                    // SAFETY: these lanes are channels of the target, which `check` found inside
                    // `residual`.
                    let other = unsafe {
                        simd.load(residual.as_ptr().add(start + p * pitch + v * plane), lanes)
                    };
                    sums[p][v] = simd.add(sums[p][v], other);
                }
            }
            if self.epilogue.relu6_of_sum {
                relu6(simd, &mut sums);
            }
        }
        // SAFETY: these lanes are channels of the target, which `check` found inside `values`.
        unsafe {
            let to = self.values.as_mut_ptr().add(start);
            // The call is written twice, so that the usual case compiles without masks.
            if last_lanes == S::LANES {
                store(simd, &sums, to, [pitch, plane], S::LANES);
            } else {
                store(simd, &sums, to, [pitch, plane], last_lanes);
            }
        }
    }
}

#[inline(always)]
fn relu6<S: Simd, const P: usize, const V: usize>(simd: S, sums: &mut [[S::Vector; V]; P]) {
    for p in 0..P {
        for v in 0..V {
            sums[p][v] = simd.relu6(sums[p][v]);
        }
    }
}

/// # Safety
/// Every vector can be written at `to`. The last vector of each pixel has only `last_lanes` lanes.
#[inline(always)]
unsafe fn store<S: Simd, const P: usize, const V: usize>(
    simd: S,
    sums: &[[S::Vector; V]; P],
    to: *mut f32,
    [pitch, plane]: [usize; 2],
    last_lanes: usize,
) {
    for p in 0..P {
        for v in 0..V {
            let lanes = if v + 1 == V { last_lanes } else { S::LANES };
            // SAFETY: the caller meets this function's safety requirements.
            unsafe { simd.store(to.add(p * pitch + v * plane), lanes, sums[p][v]) };
        }
    }
}
