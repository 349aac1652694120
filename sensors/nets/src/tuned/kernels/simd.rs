//! The vector operations that the kernels are written in, whatever the instruction set.

use half::f16;

/// The side of the squares of floats that [`Simd::transpose`] works on.
pub(crate) const SQUARE: usize = 8;

/// One instruction set. Holding a value proves that the processor has it.
pub(crate) trait Simd: Copy {
    type Vector: Copy;
    const LANES: usize;
    /// How many sums a tile may keep in registers, beside its operands.
    const SUMS: usize;

    /// Runs `kernel` with the instructions enabled. The kernel and all that it calls must be
    /// `#[inline(always)]`, or each instruction becomes a function call.
    fn enter(self, kernel: impl FnOnce());

    fn splat(self, value: f32) -> Self::Vector;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a * b + c`
    fn mul_add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector;
    fn relu6(self, a: Self::Vector) -> Self::Vector;

    /// Asks for the cache line at `address` to be brought into the second-level cache. The address
    /// need not be valid.
    fn prefetch(self, address: *const u8);

    /// Reads the first `lanes` lanes. The others are zero.
    ///
    /// # Safety
    /// `lanes` is at most `LANES`, and that many floats can be read at `from`.
    unsafe fn load(self, from: *const f32, lanes: usize) -> Self::Vector;

    /// Reads a whole vector of half-precision numbers.
    ///
    /// # Safety
    /// `LANES` half-precision numbers can be read at `from`.
    unsafe fn load_half_precision(self, from: *const f16) -> Self::Vector;

    /// Writes the first `lanes` lanes.
    ///
    /// # Safety
    /// `lanes` is at most `LANES`, and that many floats can be written at `to`.
    unsafe fn store(self, to: *mut f32, lanes: usize, value: Self::Vector);

    /// Transposes a [`SQUARE`] of floats. Each pitch is the distance between rows.
    ///
    /// # Safety
    /// The square can be read at `from`, and written at `to`.
    #[inline(always)]
    unsafe fn transpose(self, from: *const f32, from_pitch: usize, to: *mut f32, to_pitch: usize) {
        for row in 0..SQUARE {
            for column in 0..SQUARE {
                // SAFETY: the caller meets this function's safety requirements.
                unsafe { *to.add(column * to_pitch + row) = *from.add(row * from_pitch + column) };
            }
        }
    }
}
