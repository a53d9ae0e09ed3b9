//! The two fast tiers of x86-64.

use std::arch::x86_64 as arch;

use once_cell::sync::OnceCell;

use super::sliders::{self, Lines};
use super::{PairWeights, Row, Tier, UNITS, WIDTH, lanes};

/// Filled before any token of this file exists.
static PEXT_TABLE: OnceCell<Box<sliders::Table>> = OnceCell::new();

macro_rules! x86_tier {
    ($(#[$doc:meta])* $name:ident: $($feature:tt),+;
     $vector:ident: $splat:ident, $add:ident, $sub:ident, $max:ident, $min:ident, $times:ident, $pairs:ident, $widely:ident, $splat_widely:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        impl $name {
            pub(super) fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then(|| {
                    PEXT_TABLE.get_or_init(|| sliders::build(|lines, _, ordinal| lines.offset + ordinal));
                    Self(())
                })
            }

            const LANES: usize = size_of::<arch::$vector>() / size_of::<i16>();

            #[inline(always)]
            fn vectors(row: &Row) -> &[arch::$vector; WIDTH / Self::LANES] {
                // SAFETY: a row has the size and alignment of these vectors, and any bits are valid in both.
                unsafe { &*std::ptr::from_ref(row).cast() }
            }

            #[inline(always)]
            fn vectors_mut(row: &mut Row) -> &mut [arch::$vector; WIDTH / Self::LANES] {
                // SAFETY: as in `vectors`.
                unsafe { &mut *std::ptr::from_mut(row).cast() }
            }
        }

        impl Tier for $name {
            #[inline(always)]
            fn enter<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])+
                #[inline(never)]
                fn with_features<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: the token exists only if `detect` found every feature.
                unsafe { with_features(work) }
            }

            #[inline(always)]
            fn slide(self, lines: &Lines, occupied: u64) -> u64 {
                // SAFETY: `detect` found BMI2 and filled the table, in which every `Lines` owns one entry for each
                // subset of its mask, starting at its offset.
                unsafe {
                    let index = lines.offset + arch::_pext_u64(occupied, lines.mask) as usize;
                    *PEXT_TABLE.get_unchecked().get_unchecked(index)
                }
            }

            #[inline(always)]
            fn add(self, sum: &mut Row, row: &Row) {
                for (sum, &more) in Self::vectors_mut(sum).iter_mut().zip(Self::vectors(row)) {
                    // SAFETY: the token exists only if `detect` found every feature.
                    *sum = unsafe { arch::$add(*sum, more) };
                }
            }

            #[inline(always)]
            fn subtract(self, sum: &mut Row, row: &Row) {
                for (sum, &less) in Self::vectors_mut(sum).iter_mut().zip(Self::vectors(row)) {
                    // SAFETY: the token exists only if `detect` found every feature.
                    *sum = unsafe { arch::$sub(*sum, less) };
                }
            }

            #[inline(always)]
            fn combine<const N: usize>(self, after: &mut Row, before: &Row, plus: &Row, minus: [&Row; N]) {
                for at in 0..WIDTH / Self::LANES {
                    // SAFETY: the token exists only if `detect` found every feature.
                    unsafe {
                        let mut sum = arch::$add(Self::vectors(before)[at], Self::vectors(plus)[at]);
                        for row in minus {
                            sum = arch::$sub(sum, Self::vectors(row)[at]);
                        }
                        Self::vectors_mut(after)[at] = sum;
                    }
                }
            }

            #[inline(always)]
            fn squared_dot(self, values: &Row, ceiling: i16, weights: &Row) -> i32 {
                // SAFETY: the token exists only if `detect` found every feature, and a vector is as many `i32`.
                let parts: [i32; Self::LANES / 2] = unsafe {
                    let (floor, ceiling) = (arch::$splat(0), arch::$splat(ceiling));
                    let mut sum = floor;
                    for at in 0..WIDTH / Self::LANES {
                        let active = arch::$min(arch::$max(Self::vectors(values)[at], floor), ceiling);
                        sum = arch::$widely(sum, arch::$pairs(arch::$times(active, Self::vectors(weights)[at]), active));
                    }
                    std::mem::transmute::<arch::$vector, [i32; Self::LANES / 2]>(sum)
                };
                let mut total = 0_i32;
                for part in parts {
                    total = total.wrapping_add(part);
                }
                total
            }

            #[inline(always)]
            fn weigh_pairs<const N: usize>(self, pairs: &[[i16; 2]; N], weights: &[PairWeights; N]) -> [i32; UNITS] {
                type Vectors = [arch::$vector; 2 * UNITS / $name::LANES];
                // SAFETY: the token exists only if `detect` found every feature. The weights of a pair have the size and
                // alignment of these vectors, the sums their size, and any bits are valid in all three.
                unsafe {
                    let mut sums: Vectors = std::mem::zeroed();
                    for (&pair, weights) in pairs.iter().zip(weights) {
                        let pair = arch::$splat_widely(lanes::joined(pair));
                        for (sum, &weights) in sums.iter_mut().zip(&*std::ptr::from_ref(weights).cast::<Vectors>()) {
                            *sum = arch::$widely(*sum, arch::$pairs(pair, weights));
                        }
                    }
                    std::mem::transmute::<Vectors, [i32; UNITS]>(sums)
                }
            }

            #[inline(always)]
            fn prefetch<V>(self, value: &V) {
                // SAFETY: SSE is part of x86-64, and the address is that of a live value.
                unsafe { arch::_mm_prefetch::<{ arch::_MM_HINT_T0 }>(std::ptr::from_ref(value).cast()) }
            }
        }
    };
}

x86_tier! {
    /// 256-bit vectors with BMI and POPCNT.
    Avx2: "avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt";
    __m256i: _mm256_set1_epi16, _mm256_add_epi16, _mm256_sub_epi16, _mm256_max_epi16,
        _mm256_min_epi16, _mm256_mullo_epi16, _mm256_madd_epi16, _mm256_add_epi32, _mm256_set1_epi32
}

x86_tier! {
    /// 512-bit vectors on top of [`Avx2`].
    Avx512: "avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt", "avx512f", "avx512bw", "avx512vl";
    __m512i: _mm512_set1_epi16, _mm512_add_epi16, _mm512_sub_epi16, _mm512_max_epi16,
        _mm512_min_epi16, _mm512_mullo_epi16, _mm512_madd_epi16, _mm512_add_epi32, _mm512_set1_epi32
}
