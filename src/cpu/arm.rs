//! The fast tier of 64-bit ARM.

use std::arch::aarch64 as arch;

use super::sliders::Lines;
use super::{Portable, Row, Tier, WIDTH};

const LANES: usize = 8;
/// Sums that run side by side, since each addition takes several cycles.
const CHAINS: usize = 4;

/// 128-bit vectors.
#[derive(Clone, Copy, Debug)]
pub struct Neon(());

impl Neon {
    pub(super) fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }
}

#[inline(always)]
fn vectors(row: &Row) -> &[arch::int16x8_t; WIDTH / LANES] {
    // SAFETY: a row has the size and at least the alignment of these vectors, and any bits are valid in both.
    unsafe { &*std::ptr::from_ref(row).cast() }
}

#[inline(always)]
fn vectors_mut(row: &mut Row) -> &mut [arch::int16x8_t; WIDTH / LANES] {
    // SAFETY: as in `vectors`.
    unsafe { &mut *std::ptr::from_mut(row).cast() }
}

impl Tier for Neon {
    /// NEON is part of the targets' baseline, so there is nothing to switch on.
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn slide(self, lines: &Lines, occupied: u64) -> u64 {
        Portable.slide(lines, occupied)
    }

    #[inline(always)]
    fn add(self, sum: &mut Row, row: &Row) {
        for (sum, &more) in vectors_mut(sum).iter_mut().zip(vectors(row)) {
            // SAFETY: the token exists only if `detect` found NEON.
            *sum = unsafe { arch::vaddq_s16(*sum, more) };
        }
    }

    #[inline(always)]
    fn subtract(self, sum: &mut Row, row: &Row) {
        for (sum, &less) in vectors_mut(sum).iter_mut().zip(vectors(row)) {
            // SAFETY: the token exists only if `detect` found NEON.
            *sum = unsafe { arch::vsubq_s16(*sum, less) };
        }
    }

    #[inline(always)]
    fn combine<const N: usize>(self, after: &mut Row, before: &Row, plus: &Row, minus: [&Row; N]) {
        for at in 0..WIDTH / LANES {
            // SAFETY: the token exists only if `detect` found NEON.
            unsafe {
                let mut sum = arch::vaddq_s16(vectors(before)[at], vectors(plus)[at]);
                for row in minus {
                    sum = arch::vsubq_s16(sum, vectors(row)[at]);
                }
                vectors_mut(after)[at] = sum;
            }
        }
    }

    #[inline(always)]
    fn squared_dot(self, values: &Row, ceiling: i16, weights: &Row) -> i32 {
        // SAFETY: the token exists only if `detect` found NEON.
        unsafe {
            let (floor, ceiling) = (arch::vdupq_n_s16(0), arch::vdupq_n_s16(ceiling));
            let mut sums = [[arch::vdupq_n_s32(0); 2]; CHAINS];
            for first in (0..WIDTH / LANES).step_by(CHAINS) {
                for (at, [low, high]) in (first..).zip(&mut sums) {
                    let active = arch::vminq_s16(arch::vmaxq_s16(vectors(values)[at], floor), ceiling);
                    let weighted = arch::vmulq_s16(active, vectors(weights)[at]);
                    *low = arch::vmlal_s16(*low, arch::vget_low_s16(weighted), arch::vget_low_s16(active));
                    *high = arch::vmlal_high_s16(*high, weighted, active);
                }
            }
            sums.as_flattened().iter().fold(0, |total, &sum| total.wrapping_add(arch::vaddvq_s32(sum)))
        }
    }

    #[inline(always)]
    fn prefetch<V>(self, value: &V) {
        // SAFETY: a prefetch changes no memory, register or flag. The intrinsic for it is not yet stable.
        unsafe {
            std::arch::asm!("prfm pldl1keep, [{}]", in(reg) std::ptr::from_ref(value), options(nostack, readonly, preserves_flags));
        }
    }
}
