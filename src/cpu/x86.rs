//! The two fast tiers of x86-64.

use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch, _pext_u64};

use once_cell::sync::OnceCell;

use super::Tier;
use super::sliders::{self, Lines};

/// Filled before any token of this file exists.
static PEXT_TABLE: OnceCell<Box<sliders::Table>> = OnceCell::new();

macro_rules! x86_tier {
    ($(#[$doc:meta])* $name:ident: $($feature:tt),+) => {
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
                    let index = lines.offset + _pext_u64(occupied, lines.mask) as usize;
                    *PEXT_TABLE.get_unchecked().get_unchecked(index)
                }
            }

            #[inline(always)]
            fn prefetch<V>(self, value: &V) {
                // SAFETY: SSE is part of x86-64, and the address is that of a live value.
                unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
            }
        }
    };
}

x86_tier! {
    /// 256-bit vectors with BMI and POPCNT.
    Avx2: "avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt"
}

x86_tier! {
    /// 512-bit vectors on top of [`Avx2`].
    Avx512: "avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt", "avx512f", "avx512bw", "avx512vl"
}
