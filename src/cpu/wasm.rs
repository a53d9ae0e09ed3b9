//! The fast tier of WebAssembly.

use std::arch::wasm32::{self as arch, v128};

use super::sliders::Lines;
use super::{PairWeights, Portable, Row, Tier, UNITS, WIDTH, lanes};

const LANES: usize = 8;
/// Vectors in one round of a loop. A browser's compiler unrolls little by itself.
const UNROLLED: usize = 8;

/// 128-bit vectors. A module that uses them does not load without them, so there is nothing to detect.
#[derive(Clone, Copy, Debug)]
pub struct Simd128;

type Blocks = [[v128; UNROLLED]; WIDTH / LANES / UNROLLED];

#[inline(always)]
fn blocks(row: &Row) -> &Blocks {
    // SAFETY: a row has the size and at least the alignment of these vectors, and any bits are valid in both.
    unsafe { &*std::ptr::from_ref(row).cast() }
}

#[inline(always)]
fn blocks_mut(row: &mut Row) -> &mut Blocks {
    // SAFETY: as in `blocks`.
    unsafe { &mut *std::ptr::from_mut(row).cast() }
}

impl Tier for Simd128 {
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
        for (sums, more) in blocks_mut(sum).iter_mut().zip(blocks(row)) {
            for at in 0..UNROLLED {
                sums[at] = arch::i16x8_add(sums[at], more[at]);
            }
        }
    }

    #[inline(always)]
    fn subtract(self, sum: &mut Row, row: &Row) {
        for (sums, less) in blocks_mut(sum).iter_mut().zip(blocks(row)) {
            for at in 0..UNROLLED {
                sums[at] = arch::i16x8_sub(sums[at], less[at]);
            }
        }
    }

    #[inline(always)]
    fn combine<const N: usize>(self, after: &mut Row, before: &Row, plus: &Row, minus: [&Row; N]) {
        for (block, sums) in blocks_mut(after).iter_mut().enumerate() {
            for (at, sum) in sums.iter_mut().enumerate() {
                let more = arch::i16x8_add(blocks(before)[block][at], blocks(plus)[block][at]);
                *sum = minus.iter().fold(more, |sum, row| arch::i16x8_sub(sum, blocks(row)[block][at]));
            }
        }
    }

    #[inline(always)]
    fn squared_dot(self, values: &Row, ceiling: i16, weights: &Row) -> i32 {
        let (floor, ceiling) = (arch::i16x8_splat(0), arch::i16x8_splat(ceiling));
        let mut sum = arch::i32x4_splat(0);
        for (values, weights) in blocks(values).iter().zip(blocks(weights)) {
            for at in 0..UNROLLED {
                let active = arch::i16x8_min(arch::i16x8_max(values[at], floor), ceiling);
                sum = arch::i32x4_add(sum, arch::i32x4_dot_i16x8(arch::i16x8_mul(active, weights[at]), active));
            }
        }
        let halves = arch::i32x4_add(sum, arch::i32x4_shuffle::<2, 3, 0, 1>(sum, sum));
        arch::i32x4_extract_lane::<0>(halves).wrapping_add(arch::i32x4_extract_lane::<1>(halves))
    }

    #[inline(always)]
    fn weigh_pairs<const N: usize>(self, pairs: &[[i16; 2]; N], weights: &[PairWeights; N]) -> [i32; UNITS] {
        type Vectors = [v128; 2 * UNITS / LANES];
        let mut sums: Vectors = [arch::i32x4_splat(0); _];
        for (&pair, weights) in pairs.iter().zip(weights) {
            // SAFETY: the weights have the size and at least the alignment of these vectors, and any bits are valid in both.
            let weights = unsafe { &*std::ptr::from_ref(weights).cast::<Vectors>() };
            let pair = arch::i32x4_splat(lanes::joined(pair));
            for (sum, &weights) in sums.iter_mut().zip(weights) {
                *sum = arch::i32x4_add(*sum, arch::i32x4_dot_i16x8(pair, weights));
            }
        }
        // SAFETY: both have the same size, and any bits are valid in both.
        unsafe { std::mem::transmute::<Vectors, [i32; UNITS]>(sums) }
    }
}
