//! The vector operations in AVX-512 and AVX2.

use std::arch::x86_64::*;

use half::f16;

use super::Simd;

/// AVX-512, which has 32 registers of 16 lanes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx512f").then_some(Self(()))
    }

    #[inline(always)]
    fn mask(self, lanes: usize) -> __mmask16 {
        ((1_u32 << lanes) - 1) as __mmask16
    }
}

impl Simd for Avx512 {
    type Vector = __m512;
    const LANES: usize = 16;
    const SUMS: usize = 24;

    #[inline(always)]
    fn enter(self, kernel: impl FnOnce()) {
        #[target_feature(enable = "avx512f")]
        fn enabled(kernel: impl FnOnce()) {
            kernel();
        }
        // SAFETY: `self` proves that the instructions exist.
        unsafe { enabled(kernel) }
    }

    #[inline(always)]
    fn splat(self, value: f32) -> __m512 {
        // SAFETY: `self` proves that the instructions exist.
        unsafe { _mm512_set1_ps(value) }
    }

    #[inline(always)]
    fn add(self, a: __m512, b: __m512) -> __m512 {
        // SAFETY: `self` proves that the instructions exist.
        unsafe { _mm512_add_ps(a, b) }
    }

    #[inline(always)]
    fn mul_add(self, a: __m512, b: __m512, c: __m512) -> __m512 {
        // SAFETY: `self` proves that the instructions exist.
        unsafe { _mm512_fmadd_ps(a, b, c) }
    }

    #[inline(always)]
    fn relu6(self, a: __m512) -> __m512 {
        // SAFETY: `self` proves that the instructions exist.
        unsafe { _mm512_min_ps(_mm512_max_ps(a, self.splat(0.0)), self.splat(6.0)) }
    }

    #[inline(always)]
    fn prefetch(self, address: *const u8) {
        // SAFETY: a prefetch never faults.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(address.cast()) }
    }

    #[inline(always)]
    unsafe fn load(self, from: *const f32, lanes: usize) -> __m512 {
        // SAFETY: the caller vouches for `lanes` floats, and the mask keeps the load from touching
        // more.
        unsafe {
            if lanes == Self::LANES {
                _mm512_loadu_ps(from)
            } else {
                _mm512_maskz_loadu_ps(self.mask(lanes), from)
            }
        }
    }

    #[inline(always)]
    unsafe fn load_half_precision(self, from: *const f16) -> __m512 {
        // SAFETY: the caller vouches for a vector of half-precision numbers.
        unsafe { _mm512_cvtph_ps(_mm256_loadu_si256(from.cast())) }
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut f32, lanes: usize, value: __m512) {
        // SAFETY: the caller vouches for `lanes` floats, and the mask keeps the store from touching
        // more.
        unsafe {
            if lanes == Self::LANES {
                _mm512_storeu_ps(to, value)
            } else {
                _mm512_mask_storeu_ps(to, self.mask(lanes), value)
            }
        }
    }

    #[inline(always)]
    unsafe fn transpose(self, from: *const f32, from_pitch: usize, to: *mut f32, to_pitch: usize) {
        // SAFETY: `self` proves AVX, and the caller vouches for the squares.
        unsafe { transpose(from, from_pitch, to, to_pitch) }
    }
}

/// AVX2 with fused multiply-add, which has 16 registers of 8 lanes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let is_supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("f16c");
        is_supported.then_some(Self(()))
    }

    #[inline(always)]
    fn mask(self, lanes: usize) -> __m256i {
        // SAFETY: `self` proves that the instructions exist.
        unsafe {
            _mm256_cmpgt_epi32(
                _mm256_set1_epi32(lanes as i32),
                _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7),
            )
        }
    }
}

impl Simd for Avx2 {
    type Vector = __m256;
    const LANES: usize = 8;
    const SUMS: usize = 12;

    #[inline(always)]
    fn enter(self, kernel: impl FnOnce()) {
        #[target_feature(enable = "avx2,fma,f16c")]
        fn enabled(kernel: impl FnOnce()) {
            kernel();
        }
        // SAFETY: `self` proves that the instructions exist.
        unsafe { enabled(kernel) }
    }

    #[inline(always)]
    fn splat(self, value: f32) -> __m256 {
        // SAFETY: `self` proves that the instructions exist.
        unsafe { _mm256_set1_ps(value) }
    }

    #[inline(always)]
    fn add(self, a: __m256, b: __m256) -> __m256 {
        // SAFETY: `self` proves that the instructions exist.
        unsafe { _mm256_add_ps(a, b) }
    }

    #[inline(always)]
    fn mul_add(self, a: __m256, b: __m256, c: __m256) -> __m256 {
        // SAFETY: `self` proves that the instructions exist.
        unsafe { _mm256_fmadd_ps(a, b, c) }
    }

    #[inline(always)]
    fn relu6(self, a: __m256) -> __m256 {
        // SAFETY: `self` proves that the instructions exist.
        unsafe { _mm256_min_ps(_mm256_max_ps(a, self.splat(0.0)), self.splat(6.0)) }
    }

    #[inline(always)]
    fn prefetch(self, address: *const u8) {
        // SAFETY: a prefetch never faults.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(address.cast()) }
    }

    #[inline(always)]
    unsafe fn load(self, from: *const f32, lanes: usize) -> __m256 {
        // SAFETY: the caller vouches for `lanes` floats, and the mask keeps the load from touching
        // more.
        unsafe {
            if lanes == Self::LANES {
                _mm256_loadu_ps(from)
            } else {
                _mm256_maskload_ps(from, self.mask(lanes))
            }
        }
    }

    #[inline(always)]
    unsafe fn load_half_precision(self, from: *const f16) -> __m256 {
        // SAFETY: the caller vouches for a vector of half-precision numbers.
        unsafe { _mm256_cvtph_ps(_mm_loadu_si128(from.cast())) }
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut f32, lanes: usize, value: __m256) {
        // SAFETY: the caller vouches for `lanes` floats, and the mask keeps the store from touching
        // more.
        unsafe {
            if lanes == Self::LANES {
                _mm256_storeu_ps(to, value)
            } else {
                _mm256_maskstore_ps(to, self.mask(lanes), value)
            }
        }
    }

    #[inline(always)]
    unsafe fn transpose(self, from: *const f32, from_pitch: usize, to: *mut f32, to_pitch: usize) {
        // SAFETY: `self` proves AVX, and the caller vouches for the squares.
        unsafe { transpose(from, from_pitch, to, to_pitch) }
    }
}

/// # Safety
/// The processor has AVX. Eight rows of eight floats can be read at `from`, and written at `to`.
#[inline(always)]
unsafe fn transpose(from: *const f32, from_pitch: usize, to: *mut f32, to_pitch: usize) {
    // SAFETY: the caller meets this function's safety requirements.
    unsafe {
        for left in [0, 4] {
            // Loading a row's half beside that of the row four below saves shuffling across a
            // vector's halves.
            let mut rows = [_mm256_setzero_ps(); 4];
            for r in 0..4 {
                let upper = from.add(r * from_pitch + left);
                rows[r] = _mm256_loadu2_m128(upper.add(4 * from_pitch), upper);
            }
            let low = [
                _mm256_unpacklo_ps(rows[0], rows[1]),
                _mm256_unpacklo_ps(rows[2], rows[3]),
            ];
            let high = [
                _mm256_unpackhi_ps(rows[0], rows[1]),
                _mm256_unpackhi_ps(rows[2], rows[3]),
            ];
            for (column, [a, b]) in [(left, low), (left + 2, high)] {
                _mm256_storeu_ps(to.add(column * to_pitch), _mm256_shuffle_ps::<0x44>(a, b));
                _mm256_storeu_ps(
                    to.add((column + 1) * to_pitch),
                    _mm256_shuffle_ps::<0xEE>(a, b),
                );
            }
        }
    }
}
