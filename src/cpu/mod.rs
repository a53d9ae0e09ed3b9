//! Processor tiers, chosen at run time, and the kernels that differ between them.
//!
//! A tier is a zero-sized token that only detection can create. Hot code is written once, generic over [`Tier`], marks
//! its helpers `#[inline(always)]` and is entered through [`Tier::enter`], which switches the instruction set on.
//! All of the engine's `unsafe` code for speed is in this module.
#![allow(unsafe_code)]

#[cfg(target_arch = "aarch64")]
mod arm;
mod lanes;
pub mod sliders;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(target_arch = "aarch64")]
pub use arm::Neon;
pub use lanes::{PairWeights, Row, UNITS, WIDTH};
use once_cell::sync::Lazy;
#[cfg(target_feature = "simd128")]
pub use wasm::Simd128;
#[cfg(target_arch = "x86_64")]
pub use x86::{Avx2, Avx512};

/// Names the highest tier that may be used: `portable`, `avx2`, `avx512` or `neon`.
pub const TIER_VARIABLE: &str = "CARDSHARP_TIER";

/// Proof that the processor has an instruction set. Every tier computes the same results.
pub trait Tier: Copy + Send + Sync + 'static {
    /// Runs `work` with this tier's instructions. Mark the closure `#[inline(always)]`, or it is compiled without them.
    /// It is a real call, so `work` is compiled once however often its caller is inlined.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// The squares that a slider of the given [`sliders::Lines`] reaches.
    fn slide(self, lines: &sliders::Lines, occupied: u64) -> u64;

    /// Adds `row` to `sum`. Like all the row kernels, it wraps around.
    fn add(self, sum: &mut Row, row: &Row);

    fn subtract(self, sum: &mut Row, row: &Row);

    /// Sets `after` to `before + plus - minus`.
    fn combine<const N: usize>(self, after: &mut Row, before: &Row, plus: &Row, minus: [&Row; N]);

    /// The sum of the values, clipped to `0..=ceiling` and squared, times their weights. A clipped value times its
    /// weight must fit 16 bits.
    fn squared_dot(self, values: &Row, ceiling: i16, weights: &Row) -> i32;

    /// For each unit, the sum of all inputs times their weights.
    #[inline(always)]
    fn weigh_pairs<const N: usize>(self, pairs: &[[i16; 2]; N], weights: &[PairWeights; N]) -> [i32; UNITS] {
        lanes::weigh_pairs(pairs, weights)
    }

    /// Asks for `value` to be brought into the cache.
    #[inline(always)]
    fn prefetch<V>(self, _value: &V) {}
}

/// The tier that every processor has.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Tier for Portable {
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn slide(self, lines: &sliders::Lines, occupied: u64) -> u64 {
        sliders::MAGIC_TABLE[lines.magic_index(occupied)]
    }

    #[inline(always)]
    fn add(self, sum: &mut Row, row: &Row) {
        lanes::add(sum, row);
    }

    #[inline(always)]
    fn subtract(self, sum: &mut Row, row: &Row) {
        lanes::subtract(sum, row);
    }

    #[inline(always)]
    fn combine<const N: usize>(self, after: &mut Row, before: &Row, plus: &Row, minus: [&Row; N]) {
        lanes::combine(after, before, plus, minus);
    }

    #[inline(always)]
    fn squared_dot(self, values: &Row, ceiling: i16, weights: &Row) -> i32 {
        lanes::squared_dot(values, ceiling, weights)
    }
}

/// One of the tiers, known only at run time. [`with_tier!`](crate::with_tier) turns it into its token.
#[derive(Clone, Copy, Debug)]
pub enum AnyTier {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    #[cfg(target_feature = "simd128")]
    Simd128(Simd128),
}

impl AnyTier {
    /// Every tier that this processor has, slowest first.
    pub fn available() -> Vec<Self> {
        let tiers = [
            Some(Self::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(Self::Neon),
            #[cfg(target_feature = "simd128")]
            Some(Self::Simd128(Simd128)),
        ];
        tiers.into_iter().flatten().collect()
    }

    /// The fastest tier, or the one that [`TIER_VARIABLE`] names if the processor has it.
    pub fn best() -> Self {
        static BEST: Lazy<AnyTier> = Lazy::new(|| {
            let tiers = AnyTier::available();
            let wanted = std::env::var(TIER_VARIABLE).unwrap_or_default();
            let named = tiers.iter().find(|tier| tier.name().eq_ignore_ascii_case(&wanted));
            *named.unwrap_or(&tiers[tiers.len() - 1])
        });
        *BEST
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
            #[cfg(target_feature = "simd128")]
            Self::Simd128(_) => "simd128",
        }
    }
}

/// `with_tier!(AnyTier::best(), |tier| work(tier))` compiles the expression once for each tier and runs the right one.
#[doc(hidden)]
#[macro_export]
macro_rules! with_tier {
    ($any:expr, |$tier:ident| $body:expr) => {
        match $any {
            $crate::cpu::AnyTier::Portable($tier) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::AnyTier::Avx2($tier) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::AnyTier::Avx512($tier) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::cpu::AnyTier::Neon($tier) => $body,
            #[cfg(target_feature = "simd128")]
            $crate::cpu::AnyTier::Simd128($tier) => $body,
        }
    };
}

/// Asks for large pages behind memory that is about to be filled, which saves a table of megabytes most of its misses.
pub fn prefer_large_pages<T>(memory: &mut [std::mem::MaybeUninit<T>]) {
    const LARGE_PAGE: usize = 2 << 20;
    let (bytes, start) = (size_of_val(memory), memory.as_mut_ptr().cast::<u8>());
    let skipped = start.align_offset(LARGE_PAGE);
    if bytes >= skipped.saturating_add(LARGE_PAGE) {
        // SAFETY: the range lies inside `memory`, and the advice changes no content.
        #[cfg(target_os = "linux")]
        unsafe {
            libc::madvise(start.add(skipped).cast(), bytes - skipped, libc::MADV_HUGEPAGE);
        }
    }
}
